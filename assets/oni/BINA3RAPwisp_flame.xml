<?xml version="1.0" encoding="utf-8"?>
<!-- Rises, shrinks and cools from the tint of the wisp to violet. -->
<Oni>
    <Particle Name="wisp_flame">
        <Options>
            <Lifetime><Random Min="1.1" Max="1.3" /></Lifetime>
            <Decorative>true</Decorative>
        </Options>
        <Properties>
            <HasVelocity>true</HasVelocity>
        </Properties>
        <Appearance>
            <DisplayType>Sprite</DisplayType>
            <TexGeom>mote</TexGeom>
            <Scale>size</Scale>
            <Alpha>alpha</Alpha>
            <Tint>tint</Tint>
        </Appearance>
        <Variables>
            <Float Name="size"><Random Min="1.3" Max="1.8" /></Float>
            <Float Name="alpha">0</Float>
            <Color Name="tint">255 255 255</Color>
        </Variables>
        <Events>
            <Update>
                <MoveDrift>
                    <Acceleration>1.6</Acceleration>
                    <MaxSpeed>14</MaxSpeed>
                    <SidewaysDecay>2.2</SidewaysDecay>
                    <DirX>0</DirX>
                    <DirY>1</DirY>
                    <DirZ>0</DirZ>
                    <Space>1</Space>
                </MoveDrift>
                <MoveLine />
                <AnimateToValue>
                    <Target>alpha</Target>
                    <Rate>2.5</Rate>
                    <Value>0.55</Value>
                </AnimateToValue>
                <AnimateToValue>
                    <Target>size</Target>
                    <Rate>-0.6</Rate>
                    <Value>0.4</Value>
                </AnimateToValue>
                <ColorInterpolate>
                    <Target>tint</Target>
                    <Color0>tint</Color0>
                    <Color1>160 50 255</Color1>
                    <Amount>0.0234375</Amount>
                </ColorInterpolate>
            </Update>
            <Lifetime>
                <FadeOut>
                    <TimeToDie>0.55</TimeToDie>
                </FadeOut>
            </Lifetime>
        </Events>
    </Particle>
</Oni>
