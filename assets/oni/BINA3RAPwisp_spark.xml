<?xml version="1.0" encoding="utf-8"?>
<!-- A golden speck that twinkles as it slows. -->
<Oni>
    <Particle Name="wisp_spark">
        <Options>
            <Lifetime><Random Min="0.9" Max="1.6" /></Lifetime>
            <Decorative>true</Decorative>
        </Options>
        <Properties>
            <HasVelocity>true</HasVelocity>
        </Properties>
        <Appearance>
            <DisplayType>Sprite</DisplayType>
            <TexGeom>mote</TexGeom>
            <Scale>size</Scale>
            <Alpha><Random Min="0.6" Max="1" /></Alpha>
            <Tint>tint</Tint>
        </Appearance>
        <Variables>
            <Float Name="size"><Random Min="0.25" Max="0.5" /></Float>
            <Color Name="tint"><Random Min="255 200 90" Max="255 255 220" /></Color>
        </Variables>
        <Events>
            <Update>
                <MoveResistance>
                    <Resistance>0.8</Resistance>
                    <MinimumVelocity>2</MinimumVelocity>
                </MoveResistance>
                <MoveLine />
            </Update>
            <Lifetime>
                <FadeOut>
                    <TimeToDie>0.5</TimeToDie>
                </FadeOut>
            </Lifetime>
        </Events>
    </Particle>
</Oni>
