<?xml version="1.0" encoding="utf-8"?>
<!-- Pulses red. Start turns it a steady green, and Stop red again. -->
<Oni>
    <Particle Name="door_light">
        <Options>
            <Lifetime>0</Lifetime>
        </Options>
        <Appearance>
            <TexGeom>mote</TexGeom>
            <Scale>size</Scale>
            <Tint>tint</Tint>
        </Appearance>
        <Variables>
            <Float Name="size">4</Float>
            <PingPongState Name="rising">0</PingPongState>
            <Color Name="tint">255 40 30</Color>
        </Variables>
        <Events>
            <Update>
                <AnimatePingPong>
                    <Target>size</Target>
                    <State>rising</State>
                    <Min>3</Min>
                    <Max>5</Max>
                    <Rate>5</Rate>
                </AnimatePingPong>
            </Update>
            <Start>
                <SetVariable>
                    <Target>tint</Target>
                    <Value>40 255 80</Value>
                </SetVariable>
                <SetVariable>
                    <Target>size</Target>
                    <Value>5</Value>
                </SetVariable>
                <DisableNow>
                    <Action>0</Action>
                </DisableNow>
            </Start>
            <Stop>
                <SetVariable>
                    <Target>tint</Target>
                    <Value>255 40 30</Value>
                </SetVariable>
                <EnableNow>
                    <Action>0</Action>
                </EnableNow>
            </Stop>
        </Events>
    </Particle>
</Oni>
