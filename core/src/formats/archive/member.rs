//! What the readers of archives have in common.

use std::io::{self, ErrorKind, Read};

use super::super::collector::Collector;
use super::super::record::Outcome;
use crate::Result;

/// Reads the content of one file of an archive, which may be an archive again.
pub type ReadContent<'a> = &'a dyn Fn(&mut dyn Read, &mut Collector) -> Result<Outcome>;

/// Whether a file of this name makes the zip that holds it a spreadsheet.
pub fn is_part_of_spreadsheet(name: &str) -> bool {
    name == "xl/workbook.xml"
}

/// Reads past what is left of `stream`, which also makes a decompressor check its checksum.
pub fn drain(stream: &mut dyn Read) -> Result<()> {
    io::copy(stream, &mut io::sink())?;
    Ok(())
}

/// A part of an archive whose size is known. Unlike [`io::Take`], it fails if the archive ends first.
pub struct Exactly<R> {
    pub reader: R,
    pub left: u64,
}

impl<R: Read> Read for Exactly<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.by_ref().take(self.left).read(buffer)?;
        if count == 0 && self.left > 0 && !buffer.is_empty() {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        self.left -= count as u64;
        Ok(count)
    }
}
