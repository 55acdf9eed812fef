<?xml version="1.0" encoding="utf-8"?>
<!-- A white splash, to be tinted. -->
<Oni>
    <Texture>
        <Flags>HasMipMaps DisableUWrap DisableVWrap</Flags>
        <Format>RGBA</Format>
        <Image>TXMPscar.tga</Image>
    </Texture>
</Oni>
