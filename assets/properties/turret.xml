<PropertySet name="this">
  <Property name="power" value="2"/>
  <Property name="hits" value="0"/>

  <Effect name="gun" file="bolt.fx.ron" offset="0 0 -1" direction="0 0 -1" waits="true"/>

  <Interaction name="fire" with="this">
    <Send event="Start" effect="gun"/>
  </Interaction>
</PropertySet>
