<?xml version="1.0" encoding="utf-8"?>
<!-- Passes through glass, and stops at any other wall. -->
<Oni>
    <Particle Name="bullet">
        <Options>
            <Lifetime>1</Lifetime>
            <CollideWithWalls>true</CollideWithWalls>
            <CollideWithChars>true</CollideWithChars>
        </Options>
        <Properties>
            <HasVelocity>true</HasVelocity>
            <HasDamageOwner>true</HasDamageOwner>
        </Properties>
        <Appearance>
            <DisplayType>Beam</DisplayType>
            <TexGeom>mote</TexGeom>
            <Scale>5</Scale>
            <UseSeparateYScale>true</UseSeparateYScale>
            <YScale>0.6</YScale>
            <Tint>255 235 160</Tint>
        </Appearance>
        <Events>
            <Update>
                <MoveLine />
            </Update>
            <HitWall>
                <ImpactEffect>
                    <ImpactType>bullet</ImpactType>
                    <ImpactModifier>3</ImpactModifier>
                </ImpactEffect>
                <StopIfBreakable />
                <Die />
            </HitWall>
            <HitCharacter>
                <DamageChar>
                    <Damage>5</Damage>
                    <StunDamage>0</StunDamage>
                    <KnockBack>0</KnockBack>
                    <DamageType>0</DamageType>
                    <SelfImmune>1</SelfImmune>
                    <CanHitMultiple>0</CanHitMultiple>
                </DamageChar>
                <Die />
            </HitCharacter>
        </Events>
    </Particle>
</Oni>
