<?xml version="1.0" encoding="utf-8"?>
<!-- A decal to place on a wall. Its player sets its scale along X and Y. -->
<Oni>
    <Particle Name="poster">
        <Options>
            <Lifetime>0</Lifetime>
        </Options>
        <Properties>
            <HasOrientation>true</HasOrientation>
            <HasDecalState>true</HasDecalState>
        </Properties>
        <Appearance>
            <DisplayType>Decal</DisplayType>
            <TexGeom>poster</TexGeom>
            <Scale>5</Scale>
        </Appearance>
    </Particle>
</Oni>
