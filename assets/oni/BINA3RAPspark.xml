<?xml version="1.0" encoding="utf-8"?>
<!-- A falling streak. -->
<Oni>
    <Particle Name="spark">
        <Options>
            <Lifetime>0</Lifetime>
            <Decorative>true</Decorative>
        </Options>
        <Properties>
            <HasVelocity>true</HasVelocity>
        </Properties>
        <Appearance>
            <DisplayType>Beam</DisplayType>
            <TexGeom>mote</TexGeom>
            <Scale>1.3</Scale>
            <UseSeparateYScale>true</UseSeparateYScale>
            <YScale>0.3</YScale>
            <Tint>tint</Tint>
        </Appearance>
        <Variables>
            <Color Name="tint"><Random Min="255 150 50" Max="255 245 200" /></Color>
        </Variables>
        <Events>
            <Update>
                <MoveGravity>
                    <Fraction>0.6</Fraction>
                </MoveGravity>
                <MoveLine />
            </Update>
            <Create>
                <FadeOut>
                    <TimeToDie><Random Min="0.3" Max="0.7" /></TimeToDie>
                </FadeOut>
            </Create>
        </Events>
    </Particle>
</Oni>
