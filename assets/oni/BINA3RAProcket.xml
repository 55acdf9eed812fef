<?xml version="1.0" encoding="utf-8"?>
<!-- Turns toward the nearest character, and bursts on whatever it hits. -->
<Oni>
    <Particle Name="rocket">
        <Options>
            <Lifetime>4</Lifetime>
            <CollideWithWalls>true</CollideWithWalls>
            <CollideWithChars>true</CollideWithChars>
            <CollisionRadius>1</CollisionRadius>
        </Options>
        <Properties>
            <HasVelocity>true</HasVelocity>
            <HasOrientation>true</HasOrientation>
            <HasDamageOwner>true</HasDamageOwner>
            <HasAttractor>true</HasAttractor>
        </Properties>
        <Appearance>
            <TexGeom>mote</TexGeom>
            <Scale><Random Min="1.8" Max="2.6" /></Scale>
            <Tint>255 200 120</Tint>
        </Appearance>
        <Attractor>
            <Target>Characters</Target>
            <MaxDistance>200</MaxDistance>
        </Attractor>
        <Emitters>
            <Emitter>
                <Class>smoke</Class>
                <Flags>InitiallyOn</Flags>
                <Probability>1</Probability>
                <Copies>1</Copies>
                <Rate>
                    <Continous>
                        <Interval>0.012</Interval>
                    </Continous>
                </Rate>
                <Direction>
                    <Random />
                </Direction>
                <Speed>
                    <Uniform>
                        <Speed>1.2</Speed>
                    </Uniform>
                </Speed>
                <Orientation>Velocity</Orientation>
                <OrientationUp>LocalPosZ</OrientationUp>
            </Emitter>
        </Emitters>
        <Events>
            <Update>
                <AttractHoming>
                    <TurnSpeed>130</TurnSpeed>
                    <PredictPosition>1</PredictPosition>
                    <HorizontalOnly>0</HorizontalOnly>
                </AttractHoming>
                <MoveLine />
            </Update>
            <HitWall>
                <ImpactEffect>
                    <ImpactType>rocket</ImpactType>
                    <ImpactModifier>1</ImpactModifier>
                </ImpactEffect>
                <Explode />
            </HitWall>
            <HitCharacter>
                <Explode />
            </HitCharacter>
            <Explode>
                <DamageBlast>
                    <Damage>30</Damage>
                    <StunDamage>10</StunDamage>
                    <KnockBack>5</KnockBack>
                    <Radius>20</Radius>
                    <FallOff>1</FallOff>
                    <DamageType>5</DamageType>
                    <SelfImmune>1</SelfImmune>
                    <DamageEnvironment>1</DamageEnvironment>
                </DamageBlast>
                <CollisionEffect>
                    <Effect>burst</Effect>
                    <WallOffset>1</WallOffset>
                    <Orientation>0</Orientation>
                    <Attach>0</Attach>
                </CollisionEffect>
                <Die />
            </Explode>
        </Events>
    </Particle>
</Oni>
