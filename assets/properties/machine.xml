<Container name="this">
  <PropertySet name="this">
    <Property name="name" type="string" value="GenerateName(Random(4, 7))"/>
    <Property name="maxHealth" value="100"/>
    <Property name="health" value="maxHealth"/>
    <Property name="armour" value="0"/>

    <!-- How damage looks. -->
    <Effect name="smoke" file="smoke.fx.ron" offset="0.3 1.85 -0.1">
      <Parameter name="harm" value="1 - health / maxHealth"/>
    </Effect>

    <!-- What a hit does. -->
    <OnDamage kind="bolt" run="shot"/>
    <Interaction name="shot" with="turret">
      <Modifier target="health" value="Max(0, health - hit.amount * turret.power + armour)"/>
      <Modifier target="turret.hits" value="turret.hits + 1"/>
      <Play file="strike.fx.ron" on="hit"/>
      <Send event="Cough" effect="smoke" check="health &lt; maxHealth / 2"/>
    </Interaction>
  </PropertySet>

  <PropertySet name="armoured" extends="this">
    <Property name="maxHealth" value="150"/>
    <Property name="armour" value="4"/>
  </PropertySet>
</Container>
