//! Bounds the work of opening an archive. The ZIP reader would search all of a file for its
//! directory, and start again at each false one.

use std::{
    io::{self, BufReader, Read, Seek, SeekFrom},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

/// A reader that fails once it has given a number of bytes.
pub(super) struct Metered<R> {
    file: BufReader<R>,
    left: Arc<AtomicU64>,
}

/// Controls a [`Metered`] that has been handed over.
pub(super) struct Meter(Arc<AtomicU64>);

impl<R: Read> Metered<R> {
    pub fn new(file: R, limit: u64) -> (Self, Meter) {
        let left = Arc::new(AtomicU64::new(limit));
        (Self { file: BufReader::new(file), left: left.clone() }, Meter(left))
    }
}

impl Meter {
    /// Ends the limit, and returns whether it was kept to.
    pub fn lift(self) -> bool {
        self.0.swap(u64::MAX, Relaxed) > 0
    }
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.left.load(Relaxed);
        if left == 0 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let length = self.file.read(buffer)?;
        self.left.store(left.saturating_sub(length as u64), Relaxed);
        Ok(length)
    }
}

impl<R: Seek> Seek for Metered<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }

    /// Keeps the buffer, which a seek throws away.
    fn stream_position(&mut self) -> io::Result<u64> {
        self.file.stream_position()
    }
}
