<?xml version="1.0" encoding="utf-8"?>
<!-- Each Pulse fires a bullet along +Y. -->
<Oni>
    <Particle Name="rifle">
        <Options>
            <Lifetime>0</Lifetime>
        </Options>
        <Properties>
            <HasOrientation>true</HasOrientation>
            <HasAttachmentMatrix>true</HasAttachmentMatrix>
            <HasDamageOwner>true</HasDamageOwner>
        </Properties>
        <Appearance>
            <Invisible>true</Invisible>
        </Appearance>
        <Emitters>
            <Emitter>
                <Class>bullet</Class>
                <Flags />
                <Probability>1</Probability>
                <Copies>1</Copies>
                <Direction>
                    <Cone>
                        <Angle>7</Angle>
                        <CenterBias>-1</CenterBias>
                    </Cone>
                </Direction>
                <Speed>
                    <Uniform>
                        <Speed>160</Speed>
                    </Uniform>
                </Speed>
                <Orientation>Velocity</Orientation>
                <OrientationUp>LocalPosZ</OrientationUp>
            </Emitter>
        </Emitters>
        <Events>
            <Pulse>
                <EmitParticles>
                    <Emitter>0</Emitter>
                    <Particles>1</Particles>
                </EmitParticles>
            </Pulse>
        </Events>
    </Particle>
</Oni>
