//! Tar archives. Nothing is written to disk, so links, devices and the paths of files do no harm.

use std::io::{self, Read};

use tar::{Archive, EntryType, Header};

use super::super::collector::Collector;
use super::super::file;
use super::super::limits::{Ration, TAR_HEADER_BYTES};
use super::super::record::{Outcome, damaged};
use super::member::{Exactly, ReadContent, drain};
use crate::{AgentError, Problem, Result};

const BLOCK_BYTES: u64 = 512;
/// What a file is called whose header is lost.
const UNKNOWN_NAME: &str = "?";

/// Whether `block` is a header, even a damaged one. The oldest kind of tar has no signature but its checksum.
pub fn is_tar(block: &[u8]) -> bool {
    has_signature(block) || is_sound_header(block)
}

fn has_signature(block: &[u8]) -> bool {
    matches!(block.get(257..265), Some(b"ustar\x0000" | b"ustar  \0"))
}

fn is_sound_header(block: &[u8]) -> bool {
    let Ok(block) = <[u8; 512]>::try_from(block) else { return false };
    let mut header = Header::new_old();
    *header.as_mut_bytes() = block;
    let written = header.cksum().ok();
    header.set_cksum();
    written.is_some() && written == header.cksum().ok()
}

/// Looks for each header itself, because the tar crate stops at the first end marker or damaged header, and does not
/// miss an end marker that is not there.
pub fn read(stream: &mut dyn Read, inner: ReadContent, out: &mut Collector) -> Result<Outcome> {
    let mut block = Vec::new();
    let mut is_at_end_marker = false;
    let mut is_lost = false;
    loop {
        block.clear();
        (&mut *stream).take(BLOCK_BYTES).read_to_end(&mut block)?;
        let is_blank = block.iter().all(|&byte| byte == 0);
        if (block.len() as u64) < BLOCK_BYTES {
            return if is_at_end_marker && block.trim_ascii().iter().all(|&byte| byte == 0) {
                Ok(Outcome::Foreign(Problem::ArchiveHasNoHistory))
            } else {
                Err(damaged("the tar archive is damaged or cut short"))
            };
        }
        is_at_end_marker = is_blank;
        if is_blank {
            continue;
        }
        let was_lost = is_lost;
        is_lost = !(is_sound_header(&block) && read_entry(&block, stream, inner, out)?);
        if is_lost && (!was_lost || has_signature(&block)) {
            file::read_member(&name_in(&block), out, |_| Err(damaged("its header in the tar archive is damaged")))?;
        }
    }
}

/// Reads the entry that begins with `header` up to the next block, and returns whether its headers made sense.
fn read_entry(header: &[u8], stream: &mut dyn Read, inner: ReadContent, out: &mut Collector) -> Result<bool> {
    let mut counted = stream.take(u64::MAX);
    let unread = read_file(&mut header.chain(&mut counted), inner, out)?;
    drain(&mut (&mut counted).take(unread.unwrap_or(0)))?;
    let padding = (BLOCK_BYTES - (u64::MAX - counted.limit()) % BLOCK_BYTES) % BLOCK_BYTES;
    drain(&mut counted.take(padding))?;
    Ok(unread.is_some())
}

/// Reads an entry if it is a file. Returns how many bytes of its data are left, unless its headers are damaged.
fn read_file(stream: &mut dyn Read, inner: ReadContent, out: &mut Collector) -> Result<Option<u64>> {
    // The tar crate holds a long name in memory, however long it claims to be.
    let ration = Ration::default();
    ration.renew(TAR_HEADER_BYTES);
    let mut archive = Archive::new(ration.of(stream));
    let mut entry = match archive.entries().map_err(unreadable)?.next() {
        Some(Ok(entry)) => entry,
        Some(Err(error)) => return error.downcast::<AgentError>().map_or(Ok(None), Err),
        None => return Ok(None),
    };
    if !matches!(entry.header().entry_type(), EntryType::Regular | EntryType::Continuous) {
        return Ok(entry.header().entry_size().ok());
    }
    ration.renew(u64::MAX);
    let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
    let mut content = Exactly { left: entry.size(), reader: &mut entry };
    file::read_member(&name, out, |out| inner(&mut out.guard.end_at_damage(&mut content), out))?;
    io::copy(&mut content, &mut io::sink()).map_err(unreadable)?;
    Ok(Some(0))
}

/// What is left of the name in a damaged header. Any other block is data, which must not be quoted.
fn name_in(block: &[u8]) -> String {
    let name = block.iter().take(100).take_while(|&&byte| byte != 0).copied().collect::<Vec<_>>();
    if has_signature(block) && !name.is_empty() { String::from_utf8_lossy(&name).into() } else { UNKNOWN_NAME.into() }
}

/// The tar crate's own text is dropped, since it quotes bytes of the file.
fn unreadable(error: io::Error) -> AgentError {
    error.downcast().unwrap_or_else(|_| damaged("the tar archive is damaged or cut short"))
}
