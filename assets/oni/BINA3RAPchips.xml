<?xml version="1.0" encoding="utf-8"?>
<!-- Sparks that fly off a surface. -->
<Oni>
    <Particle Name="chips">
        <Options>
            <Lifetime>0.1</Lifetime>
            <Decorative>true</Decorative>
        </Options>
        <Properties>
            <HasOrientation>true</HasOrientation>
        </Properties>
        <Appearance>
            <Invisible>true</Invisible>
        </Appearance>
        <Emitters>
            <Emitter>
                <Class>spark</Class>
                <Flags />
                <Probability>1</Probability>
                <Copies>10</Copies>
                <Direction>
                    <Cone>
                        <Angle>70</Angle>
                        <CenterBias>0</CenterBias>
                    </Cone>
                </Direction>
                <Speed>
                    <Uniform>
                        <Speed><Random Min="8" Max="24" /></Speed>
                    </Uniform>
                </Speed>
                <Orientation>Velocity</Orientation>
                <OrientationUp>LocalPosZ</OrientationUp>
            </Emitter>
        </Emitters>
        <Events>
            <Create>
                <EmitParticles>
                    <Emitter>0</Emitter>
                    <Particles>1</Particles>
                </EmitParticles>
            </Create>
        </Events>
    </Particle>
</Oni>
