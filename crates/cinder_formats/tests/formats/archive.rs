//! `.kpf` archives, sound and otherwise.

use std::io::{Cursor, Write};

use cinder_effect::Diagnostic;
use cinder_formats::{
    MemoryFiles,
    archive::{self, Archive, MAX_DIRECTORY_BYTES},
};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

type InMemory = Archive<Cursor<Vec<u8>>>;

/// Offsets of fields in an entry of the directory.
const PACKED_SIZE: usize = 20;
const SIZE: usize = 24;
const HEADER_START: usize = 42;

fn build(fill: impl FnOnce(&mut ZipWriter<Cursor<Vec<u8>>>)) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    fill(&mut zip);
    zip.finish().unwrap().into_inner()
}

/// Each file holds its own name, many times over.
fn pack_with(options: SimpleFileOptions, names: &[&str]) -> Vec<u8> {
    build(|zip| {
        for name in names {
            zip.start_file(name, options).unwrap();
            zip.write_all(&content(name)).unwrap();
        }
    })
}

fn pack(names: &[&str]) -> Vec<u8> {
    pack_with(SimpleFileOptions::default(), names)
}

fn content(name: &str) -> Vec<u8> {
    name.repeat(100).into_bytes()
}

/// Changes a field of the directory's `nth` entry.
fn falsify(mut bytes: Vec<u8>, nth: usize, field: usize, value: u32) -> Vec<u8> {
    let mut entries = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"PK\x01\x02"));
    let at = entries.nth(nth).unwrap() + field;
    bytes[at..at + 4].copy_from_slice(&value.to_le_bytes());
    bytes
}

fn open(bytes: Vec<u8>) -> Result<InMemory, Diagnostic> {
    Archive::open("game.kpf", Ok(Cursor::new(bytes)))
}

#[track_caller]
fn assert_refused(bytes: Vec<u8>, cause: &str) {
    let error = open(bytes).err().expect("it opened");
    assert!(error.file == "game.kpf" && error.message.contains(cause), "{error}");
}

#[test]
fn stored_deflated_and_zip64_files_are_read_by_their_exact_paths() {
    let plain = SimpleFileOptions::default();
    for options in
        [plain, plain.compression_method(CompressionMethod::Stored), plain.large_file(true)]
    {
        let archive = open(pack_with(options, &["fx/a.kfx", r"fx\b.kfx", "./c.txt"])).unwrap();
        assert!(archive.paths().eq(["c.txt", "fx/a.kfx", "fx/b.kfx"]));
        assert_eq!(archive.read("fx/b.kfx").unwrap().unwrap(), content(r"fx\b.kfx"));
        assert!(archive.read("FX/a.kfx").is_none() && archive.read("fx").is_none());
        assert_eq!(archive.warning(), None);
    }
}

#[test]
fn folders_are_listed_whether_or_not_they_have_entries() {
    let archive =
        open(pack(&["fx/", "fx/a", "fx/sub/b", "fx/sub/c", "fx/sub0", "fx.txt"])).unwrap();
    let listed = |folder| -> Vec<_> {
        archive.list(folder).into_iter().map(|entry| (entry.name, entry.is_folder)).collect()
    };
    assert_eq!(listed(""), [("fx.txt".into(), false), ("fx".into(), true)]);
    assert_eq!(listed("fx"), [("a".into(), false), ("sub".into(), true), ("sub0".into(), false)]);
    assert!(archive.has_folder("fx/sub") && !archive.has_folder("fx/a"));
}

#[test]
fn links_and_names_that_lead_outside_are_left_out_with_one_warning() {
    let options = SimpleFileOptions::default();
    let bytes = build(|zip| {
        for name in ["../up", r"fx\..\..\up", "fx/../b", "/top", r"\top", r"C:\top", "kept"] {
            zip.start_file(name, options).unwrap();
        }
        zip.add_symlink("link", "../up", options).unwrap();
    });
    let archive = open(bytes).unwrap();
    assert!(archive.paths().eq(["kept"]));
    let warning = archive.warning().unwrap();
    assert!(warning.message.ends_with("left out: 7, such as `../up`"), "{warning}");
}

#[test]
fn an_entry_that_lies_about_its_size_fails_and_the_rest_are_read() {
    for (size, cause) in
        [(10, "its stated 10 bytes"), (5000, "its stated 5000 bytes"), (65 << 20, "64 MiB")]
    {
        let archive = open(falsify(pack(&["a", "b"]), 0, SIZE, size)).unwrap();
        let error = archive.read("a").unwrap().unwrap_err().to_string();
        assert!(error.starts_with("`a` in game.kpf") && error.contains(cause), "{error}");
        assert_eq!(archive.read("b").unwrap().unwrap(), content("b"));
    }
}

#[test]
fn an_archive_that_would_unpack_to_too_much_is_refused_unread() {
    let names = ["a", "b", "c", "d", "e"];
    let bytes = (0..5).fold(pack(&names), |bytes, nth| falsify(bytes, nth, SIZE, 60 << 20));
    assert_refused(bytes, "unpack to 300 MiB, and the limit for its size is 256 MiB");
}

#[test]
fn entries_that_share_their_bytes_are_refused() {
    assert_refused(falsify(pack(&["a", "b"]), 1, HEADER_START, 0), "overlap");
    assert_refused(falsify(pack(&["a", "b"]), 0, PACKED_SIZE, 60), "overlap");
}

#[test]
fn what_is_not_an_archive_is_refused_without_searching_all_of_it() {
    assert_refused(Vec::new(), "not a ZIP file");
    assert_refused(b"Rar!\x1a\x07 and so on".to_vec(), "not a ZIP file");
    assert_refused(vec![0; MAX_DIRECTORY_BYTES as usize + 1], "directory is over 16 MiB");
}

#[test]
fn a_damaged_archive_never_gives_wrong_bytes() {
    let whole = pack(&["fx/a", "fx/b"]);
    (0..whole.len()).for_each(|length| assert_refused(whole[..length].to_vec(), "damaged"));
    let mut random = StdRng::seed_from_u64(1);
    for _ in 0..1000 {
        let mut bytes = whole.clone();
        bytes[random.random_range(0..whole.len())] = random.random();
        if let Some(Ok(read)) = open(bytes).ok().and_then(|archive| archive.read("fx/b")) {
            assert_eq!(read, content("fx/b"));
        }
    }
}

#[test]
fn a_games_mods_come_before_its_own_archive_and_later_names_first() {
    let names = ["Game.KPF", "other.kpf", "Mods/a.kpf", "Mods/B.KPF", "Mods/c.zip", "Mods/d/e.kpf"];
    let files =
        names.iter().fold(MemoryFiles::default(), |all, name| all.with(&format!("t/{name}"), ""));
    let found = futures_lite::future::block_on(archive::of_game(&files, "t"));
    assert_eq!(found, ["t/Mods/B.KPF", "t/Mods/a.kpf", "t/Game.KPF"]);
}
