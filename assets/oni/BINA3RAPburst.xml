<?xml version="1.0" encoding="utf-8"?>
<!-- A flash, with sparks and smoke. -->
<Oni>
    <Particle Name="burst">
        <Options>
            <Lifetime>0</Lifetime>
            <Decorative>true</Decorative>
        </Options>
        <Appearance>
            <TexGeom>mote</TexGeom>
            <Scale>size</Scale>
            <Tint>255 170 70</Tint>
        </Appearance>
        <Variables>
            <Float Name="size">9</Float>
        </Variables>
        <Emitters>
            <Emitter>
                <Class>spark</Class>
                <Flags />
                <Probability>1</Probability>
                <Copies>60</Copies>
                <Direction>
                    <Random />
                </Direction>
                <Speed>
                    <Uniform>
                        <Speed><Random Min="15" Max="55" /></Speed>
                    </Uniform>
                </Speed>
                <Orientation>Velocity</Orientation>
                <OrientationUp>LocalPosZ</OrientationUp>
            </Emitter>
            <Emitter>
                <Class>smoke</Class>
                <Flags />
                <Probability>1</Probability>
                <Copies>25</Copies>
                <Direction>
                    <Random />
                </Direction>
                <Speed>
                    <Uniform>
                        <Speed><Random Min="2" Max="8" /></Speed>
                    </Uniform>
                </Speed>
                <Orientation>Velocity</Orientation>
                <OrientationUp>LocalPosZ</OrientationUp>
            </Emitter>
        </Emitters>
        <Events>
            <Update>
                <AnimateLinear>
                    <Target>size</Target>
                    <Rate>30</Rate>
                </AnimateLinear>
            </Update>
            <Create>
                <EmitParticles>
                    <Emitter>0</Emitter>
                    <Particles>1</Particles>
                </EmitParticles>
                <EmitParticles>
                    <Emitter>1</Emitter>
                    <Particles>1</Particles>
                </EmitParticles>
                <FadeOut>
                    <TimeToDie>0.35</TimeToDie>
                </FadeOut>
            </Create>
        </Events>
    </Particle>
</Oni>
