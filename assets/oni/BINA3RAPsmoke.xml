<?xml version="1.0" encoding="utf-8"?>
<!-- Swells and fades. -->
<Oni>
    <Particle Name="smoke">
        <Options>
            <Lifetime>0</Lifetime>
            <Decorative>true</Decorative>
        </Options>
        <Properties>
            <HasVelocity>true</HasVelocity>
        </Properties>
        <Appearance>
            <TexGeom>puff</TexGeom>
            <Scale>size</Scale>
            <Rotation>angle</Rotation>
            <Alpha>0.55</Alpha>
            <Tint>185 185 195</Tint>
        </Appearance>
        <Variables>
            <Float Name="size"><Random Min="0.6" Max="0.9" /></Float>
            <Float Name="angle"><Random Min="0" Max="360" /></Float>
        </Variables>
        <Events>
            <Update>
                <AnimateLinear>
                    <Target>size</Target>
                    <Rate>2</Rate>
                </AnimateLinear>
                <MoveLine />
            </Update>
            <Create>
                <FadeOut>
                    <TimeToDie><Random Min="0.9" Max="1.4" /></TimeToDie>
                </FadeOut>
            </Create>
        </Events>
    </Particle>
</Oni>
