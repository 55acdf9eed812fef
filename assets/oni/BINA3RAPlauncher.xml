<?xml version="1.0" encoding="utf-8"?>
<!-- Each Pulse fires a rocket along +Y. -->
<Oni>
    <Particle Name="launcher">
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
                <Class>rocket</Class>
                <Flags />
                <Probability>1</Probability>
                <Copies>1</Copies>
                <Speed>
                    <Uniform>
                        <Speed>60</Speed>
                    </Uniform>
                </Speed>
                <Orientation>LocalPosY</Orientation>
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
