<?xml version="1.0" encoding="utf-8"?>
<!-- A white glow that adds light. -->
<Oni>
    <Texture>
        <Flags>HasMipMaps DisableUWrap DisableVWrap AdditiveBlend</Flags>
        <Format>RGBA</Format>
        <Image>TXMPmote.tga</Image>
    </Texture>
</Oni>
