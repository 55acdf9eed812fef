<PropertySet name="this">
  <Property name="healAmount" value="120"/>
  <Property name="given" value="0"/>

  <Effect name="water" file="water.fx.ron" offset="0 1 0"/>

  <Interaction name="heal" with="machine" delay="1200">
    <Requirement check="actor.health &lt; actor.maxHealth"/>
    <Modifier target="given" value="given + Min(healAmount, actor.maxHealth - actor.health)"/>
    <Modifier target="actor.health" value="Min(actor.health + healAmount, actor.maxHealth)"/>

    <Play when="started" file="mending.fx.ron" on="actor"/>
    <Play file="sparkle.fx.ron" on="actor" offset="0 0.8 0"/>
  </Interaction>
</PropertySet>
