//! The `.oni` container, and checked reading of its bytes.

use super::{grammar::Keyword, note::Note};

const MAC_CHECKSUM: u64 = 0x0003_BCDF_23C1_3061;
const DESCRIPTORS: usize = 0x40;
const DESCRIPTOR_SIZE: usize = 20;
const PLACEHOLDER: u32 = 2;

/// A place in a file, from which little-endian fields are read.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    file: &'a [u8],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn skip(self, bytes: usize) -> Self {
        Self { at: self.at.saturating_add(bytes), ..self }
    }

    pub fn note(self, cause: impl ToString) -> Note {
        Note::new(self.at.min(self.file.len()), cause)
    }

    pub fn bytes(self, length: usize) -> Result<&'a [u8], Note> {
        self.file.get(self.at..).and_then(|rest| rest.get(..length)).ok_or_else(|| {
            self.note(format!("the file ends before the {length} bytes due at {:#x}", self.at))
        })
    }

    pub fn array<const N: usize>(self) -> Result<[u8; N], Note> {
        self.bytes(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    pub fn u16(self) -> Result<u16, Note> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(self) -> Result<u32, Note> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn f32(self) -> Result<f32, Note> {
        let number = f32::from_le_bytes(self.array()?);
        (number.is_finite().then_some(number))
            .ok_or_else(|| self.note(format!("`{number}` is not a finite number")))
    }

    /// Text that ends at a NUL, or with its field.
    pub fn name(self, length: usize) -> Result<String, Note> {
        let name = self.bytes(length)?.split(|&byte| byte == 0).next().unwrap_or_default();
        Ok(String::from_utf8_lossy(name).into_owned())
    }

    pub fn keyword<K: Keyword>(self, what: &str) -> Result<K, Note> {
        let id = self.u32()?;
        K::with_id(id).ok_or_else(|| self.note(format!("unknown {what} {id}")))
    }

    /// Checks a tag, as it is spelled in the file.
    pub fn require(self, tag: &[u8; 4], what: &str) -> Result<Self, Note> {
        let found = self.array()?;
        (found == *tag).then_some(self).ok_or_else(|| {
            let (tag, found) = (tag.escape_ascii(), found.escape_ascii());
            self.note(format!("not {what}: expected the tag `{tag}`, not `{found}`"))
        })
    }
}

pub(super) struct Container<'a>(Cursor<'a>);

impl<'a> Container<'a> {
    pub fn new(file: &'a [u8]) -> Result<Self, Note> {
        let start = Cursor { file, at: 0 };
        start.skip(0x08).require(b"23RV", "an `.oni` file")?;
        Ok(Self(start))
    }

    pub fn is_mac(&self) -> bool {
        self.0.file.starts_with(&MAC_CHECKSUM.to_le_bytes())
    }

    /// The data of the instance with this index, which must have this tag.
    pub fn instance(&self, index: u32, tag: &[u8; 4], what: &str) -> Result<Cursor<'a>, Note> {
        let count = self.0.skip(0x14);
        if index >= count.u32()? {
            return Err(count.note(format!("the file has no instance {index}")));
        }
        let descriptor = self.0.skip(DESCRIPTORS + index as usize * DESCRIPTOR_SIZE);
        if descriptor.require(tag, what)?.skip(16).u32()? & PLACEHOLDER != 0 {
            return Err(descriptor.note(format!("instance {index} is only a placeholder")));
        }
        self.in_table(0x20, descriptor.skip(4))
    }

    /// The place in the raw table that the field at `offset` gives.
    pub fn raw(&self, offset: Cursor) -> Result<Cursor<'a>, Note> {
        self.in_table(0x30, offset)
    }

    fn in_table(&self, header_field: usize, offset: Cursor) -> Result<Cursor<'a>, Note> {
        Ok(self.0.skip(self.0.skip(header_field).u32()? as usize).skip(offset.u32()? as usize))
    }
}
