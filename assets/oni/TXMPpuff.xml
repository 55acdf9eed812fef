<?xml version="1.0" encoding="utf-8"?>
<!-- A lump of smoke. -->
<Oni>
    <Texture>
        <Flags>HasMipMaps DisableUWrap DisableVWrap</Flags>
        <Format>RGBA</Format>
        <Image>TXMPpuff.tga</Image>
    </Texture>
</Oni>
