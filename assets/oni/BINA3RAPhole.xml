<?xml version="1.0" encoding="utf-8"?>
<!-- A bullet hole. -->
<Oni>
    <Particle Name="hole">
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
            <Scale>1.1</Scale>
            <Tint>12 10 10</Tint>
            <MaxDecals>20</MaxDecals>
            <DecalFadeFrames>30</DecalFadeFrames>
        </Appearance>
    </Particle>
</Oni>
