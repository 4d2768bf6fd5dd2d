//! The limits on a file, and the readers that enforce them underneath the parsers.

use std::cell::{Cell, OnceCell};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom};

use super::record::too_large;
use crate::error::ensure;
use crate::{AgentError, Result, Site};

pub const MB: u64 = 1 << 20;
const GB: u64 = 1 << 30;

/// Takeout's largest parts have 50 GB.
const FILE_BYTES: u64 = 64 * GB;
/// By how much a file may grow when unpacked. Ten years of Google's Records unpack to 2 or 3 GB.
const UNPACKED_BYTES: u64 = 16 * GB;
/// The most that a file may expand when unpacked. Histories compress by a factor of 10 to 40. Deflate can reach 1,000,
/// but only in a decompression bomb.
const UNPACKED_RATIO: u64 = 200;
/// Any file may unpack to this size, in addition to what the ratio allows.
const UNPACKED_GRACE: u64 = 64 * MB;
/// How deeply archives may be nested.
pub const ARCHIVE_DEPTH: usize = 3;
/// A zip's list of files is held in memory up to this size. A zip with a longer one is read without it.
pub const ZIP_LIST_BYTES: u64 = 8 * MB;
/// The headers of one file in a tar archive, including its long name.
pub const TAR_HEADER_BYTES: u64 = MB;
/// How many files of one import may turn out, after they were read, to need another reading.
pub const REREAD_FILES: usize = 20_000;
/// How many devices, tracks and files of one import are compared with each other.
pub const RECORDERS: usize = 20_000;
/// How many starts and ends of visits and trips are remembered for their offsets. Ten years have about 50,000.
pub const LOCAL_OFFSETS: usize = 500_000;
/// One row of a table or line of a log.
pub const ROW_BYTES: u64 = MB;
/// One JSON record, or one tag or text of XML.
pub const RECORD_BYTES: u64 = 8 * MB;
/// Keys and values in one JSON record.
pub const JSON_VALUES: usize = 500_000;
/// Open XML elements.
pub const XML_DEPTH: usize = 64;
/// The name of an XML element.
pub const XML_NAME_BYTES: usize = 256;
/// How many times a KML track may list before their positions.
pub const TRACK_BACKLOG: usize = 1_000_000;

/// How packed data is damaged.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Breakage {
    /// It ends early. What came before is right.
    CutShort,
    /// It cannot be unpacked, or has a wrong checksum. What came before may be wrong.
    Corrupt,
}

/// State that all the readers of one file share. Each reader is owned by a parser, so this is the only way to learn
/// what happened in it.
#[derive(Default)]
pub struct Guard {
    callers_error: OnceCell<AgentError>,
    fatal: Cell<bool>,
    unpack_limit: Cell<u64>,
    /// Bytes unpacked so far.
    unpacked: Cell<u64>,
    breakage: Cell<Option<Breakage>>,
}

impl Guard {
    /// Checks the size of `file`, and wraps it so that its errors are remembered.
    pub fn watch<R: Read + Seek>(&self, mut file: R) -> Result<Watched<'_, R>> {
        let size = file.seek(SeekFrom::End(0))?;
        ensure!(size <= FILE_BYTES, too_large(format_args!("the file is larger than {} GB", FILE_BYTES / GB)));
        self.unpack_limit.set((UNPACKED_GRACE + size * UNPACKED_RATIO).min(size + UNPACKED_BYTES));
        Ok(Watched { file: BufReader::with_capacity(1 << 16, file), guard: self })
    }

    /// Wraps a decompressor so that its output counts against the limit, and ends where it is damaged.
    pub fn unpack<R: Read>(&self, decoder: R) -> Unpacked<'_, UntilDamage<'_, R>> {
        Unpacked { decoder: self.end_at_damage(decoder), guard: self }
    }

    /// Wraps packed data so that it ends where it is damaged. The parsers then get all that comes before.
    pub fn end_at_damage<R: Read>(&self, reader: R) -> UntilDamage<'_, R> {
        UntilDamage { reader, guard: self, has_broken: false }
    }

    pub fn note(&self, breakage: Breakage) {
        self.breakage.update(|worst| worst.max(Some(breakage)));
    }

    /// Whether the file that is being read has ended because it is damaged.
    pub fn is_broken(&self) -> bool {
        self.breakage.get().is_some()
    }

    pub fn take_breakage(&self) -> Option<Breakage> {
        self.breakage.take()
    }

    /// Remembers an error of the caller's file or sink.
    pub fn blame_caller(&self, error: AgentError) -> AgentError {
        self.fatal.set(true);
        self.callers_error.get_or_init(|| error).clone()
    }

    pub fn callers_error(&self) -> Result<()> {
        self.callers_error.get().cloned().map_or(Ok(()), Err)
    }

    /// Whether a failure has occurred that must stop the import, even if it arose in an archive entry that is not
    /// location history.
    pub fn has_failed(&self) -> bool {
        self.fatal.get()
    }

    fn fail(&self, error: AgentError) -> io::Error {
        self.fatal.set(true);
        io::Error::other(error)
    }
}

/// The caller's file.
pub struct Watched<'a, R> {
    file: BufReader<R>,
    guard: &'a Guard,
}

impl<R> Watched<'_, R> {
    fn remember(&self, error: io::Error) -> io::Error {
        // A damaged zip asks to seek to places that do not exist, which is no fault of the caller's.
        if error.kind() == ErrorKind::InvalidInput && !error.get_ref().is_some_and(|inner| inner.is::<AgentError>()) {
            return error;
        }
        io::Error::other(self.guard.blame_caller(error.into()))
    }
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.file.read(buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted && error.get_ref().is_none() => {}
                result => return result.map_err(|error| self.remember(error)),
            }
        }
    }
}

impl<R: Seek> Seek for Watched<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to).map_err(|error| self.remember(error))
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file.stream_position().map_err(|error| self.remember(error))
    }
}

/// Packed data up to the place where it is damaged.
pub struct UntilDamage<'a, R> {
    reader: R,
    guard: &'a Guard,
    has_broken: bool,
}

impl<R: Read> Read for UntilDamage<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.has_broken {
            return Ok(0);
        }
        match self.reader.read(buffer) {
            Err(error) if !self.guard.has_failed() => {
                let is_cut_short = error.kind() == ErrorKind::UnexpectedEof;
                self.guard.note(if is_cut_short { Breakage::CutShort } else { Breakage::Corrupt });
                self.has_broken = true;
                Ok(0)
            }
            result => result,
        }
    }
}

/// The output of a decompressor.
pub struct Unpacked<'a, R> {
    decoder: R,
    guard: &'a Guard,
}

impl<R: Read> Read for Unpacked<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Guard { unpacked, unpack_limit, .. } = self.guard;
        let count = self.decoder.read(buffer)?;
        unpacked.update(|bytes| bytes + count as u64);
        if unpacked.get() > unpack_limit.get() {
            let limit = unpack_limit.get() / MB;
            let detail = format_args!("the archive unpacks to more than {limit} MB, the limit for one of its size");
            return Err(self.guard.fail(too_large(detail)));
        }
        Ok(count)
    }
}

/// How much a parser may read before it must have finished a record, which bounds what it buffers.
#[derive(Default)]
pub struct Ration {
    limit: Cell<u64>,
    pub used: Cell<u64>,
}

impl Ration {
    /// Starts a record of at most `limit` bytes.
    pub fn renew(&self, limit: u64) {
        self.limit.set(limit);
        self.used.set(0);
    }

    pub fn is_spent(&self) -> bool {
        self.used.get() > self.limit.get()
    }

    pub fn of<R>(&self, reader: R) -> Rationed<'_, R> {
        Rationed { reader, ration: self, last_byte: None, has_ended: false }
    }
}

/// Decoded text that is valid UTF-8, with a limit on the bytes read for each record.
pub type Text<'a> = BufReader<Rationed<'a, &'a mut dyn Read>>;

/// Gives `take` each line with its number.
pub fn for_each_line(mut text: Text, ration: &Ration, mut take: impl FnMut(u64, &str) -> Result<()>) -> Result<()> {
    let mut line = String::new();
    for number in 1.. {
        line.clear();
        ration.renew(ROW_BYTES);
        if text.read_line(&mut line).map_err(|error| AgentError::from(error).at(Site::line(number)))? == 0 {
            break;
        }
        take(number, &line)?;
    }
    Ok(())
}

/// A reader that fails once its [`Ration`] is spent.
pub struct Rationed<'a, R> {
    reader: R,
    ration: &'a Ration,
    /// The last byte read so far.
    pub last_byte: Option<u8>,
    pub has_ended: bool,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ration.is_spent() {
            let limit = self.ration.limit.get() / MB;
            return Err(io::Error::other(too_large(format_args!("a record is longer than {limit} MB"))));
        }
        let count = self.reader.read(buffer)?;
        self.ration.used.update(|bytes| bytes + count as u64);
        self.has_ended = count == 0;
        self.last_byte = buffer[..count].last().copied().or(self.last_byte);
        Ok(count)
    }
}

impl<R: Seek> Seek for Rationed<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reader.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.reader.stream_position()
    }
}
