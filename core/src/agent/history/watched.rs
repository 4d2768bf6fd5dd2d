//! A file that is read under a task.

use std::fs::File;
use std::io::{self, Read, Seek};

use crate::TaskHandle;

/// A file that reports how much of it has been read, and stops once the task is cancelled.
pub(super) struct Watched<'a, F> {
    pub file: File,
    pub read: u64,
    pub task: &'a TaskHandle,
    pub report: F,
}

impl<F: Fn(u64)> Read for Watched<'_, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.task.check().map_err(io::Error::other)?;
        let count = self.file.read(buffer)?;
        self.read += count as u64;
        (self.report)(self.read);
        Ok(count)
    }
}

impl<F> Seek for Watched<'_, F> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
