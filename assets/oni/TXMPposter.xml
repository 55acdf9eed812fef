<?xml version="1.0" encoding="utf-8"?>
<!-- A warning sign. -->
<Oni>
    <Texture>
        <Flags>HasMipMaps DisableUWrap DisableVWrap</Flags>
        <Format>RGBA</Format>
        <Image>TXMPposter.tga</Image>
    </Texture>
</Oni>
