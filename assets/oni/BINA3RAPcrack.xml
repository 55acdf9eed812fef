<?xml version="1.0" encoding="utf-8"?>
<!-- The mark of a bullet on glass. -->
<Oni>
    <Particle Name="crack">
        <Options>
            <Lifetime>20</Lifetime>
        </Options>
        <Properties>
            <HasOrientation>true</HasOrientation>
            <HasDecalState>true</HasDecalState>
        </Properties>
        <Appearance>
            <DisplayType>Decal</DisplayType>
            <TexGeom>scar</TexGeom>
            <Scale>0.9</Scale>
            <Tint>215 240 255</Tint>
            <MaxDecals>20</MaxDecals>
            <DecalFadeFrames>30</DecalFadeFrames>
        </Appearance>
    </Particle>
</Oni>
