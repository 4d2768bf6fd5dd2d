//! Reads the files of one import, in as many passes as it takes.
//!
//! Some facts show only after the records that they concern: that the dates put the month first, that a ride was
//! virtual, that a checksum is wrong, that a device lay at home. Holding records back until then would take unbounded
//! memory. So a pass hands on what it finds, and where that turns out wrong, the caller discards it and reads again.
//! Most imports take one pass.

use std::io::{Read, Seek};
use std::mem;

use super::collector::{Collector, Shared, Sink};
use super::devices::Devices;
use super::limits::Guard;
use super::omission::Omissions;
use super::record::Outcome;
use super::tally::Tally;
use super::{archive, file};
use crate::{Now, Problem, Result};

/// What a pass over all files came to.
pub enum Pass {
    /// The sink was given the right records.
    Final {
        omissions: Omissions,
        /// Whether all of them came from our own exports, whose fixes have been cut into stints already.
        is_export: bool,
    },
    /// The caller must discard what the sink was given, and read the same files again in the same order.
    Again,
}

pub struct Reader<'a> {
    now: &'a Now,
    shared: Shared,
    files: usize,
    tally: Tally,
}

impl<'a> Reader<'a> {
    /// `own_devices` names the people, devices or files that the owner has said are theirs.
    pub fn new(now: &'a Now, own_devices: &[String]) -> Self {
        let devices = Devices::new(own_devices);
        let shared = Shared { devices, ..Shared::default() };
        Self { now, shared, files: 0, tally: Tally::default() }
    }

    /// Reads a file that the owner has named, and fails unless it is a history.
    pub fn read(&mut self, name: &str, file: impl Read + Seek, sink: Sink) -> Result<()> {
        let (outcome, tally) = self.collect(sink, |out| {
            let mut file = out.guard.watch(file)?;
            file::read(name, out, |out| archive::read(&mut file, out))
        })?;
        if !self.shared.hindsight.has_news() && !tally.has_set_aside() {
            tally.check(outcome)?;
        }
        self.tally.add(tally);
        Ok(())
    }

    /// Reads a file that was found in a folder. Like one in an archive, it may be anything.
    pub fn read_found(&mut self, name: &str, file: impl Read + Seek, sink: Sink) -> Result<()> {
        let ((), tally) = self.collect(sink, |out| {
            let mut file = out.guard.watch(file)?;
            file::read_member(name, out, |out| archive::read(&mut file, out))
        })?;
        self.tally.add(tally);
        Ok(())
    }

    /// Ends a pass. Fails if no file had a usable record, or if the owner has to say which device is theirs.
    pub fn end_pass(&mut self) -> Result<Pass> {
        let Shared { hindsight, devices, omissions, .. } = &mut self.shared;
        let omissions = mem::take(omissions);
        let tally = mem::take(&mut self.tally);
        self.files = 0;
        let mut must_repeat = hindsight.take_news();
        if !must_repeat {
            // Each file that was named has been checked by itself, so without any record or fault it was a folder.
            tally.check(Outcome::Foreign(Problem::FolderHasNoHistory))?;
            must_repeat = devices.choose()?;
        }
        devices.begin_pass();
        Ok(if must_repeat { Pass::Again } else { Pass::Final { omissions, is_export: !tally.has_uncut_history } })
    }

    fn collect<T>(&mut self, sink: Sink, read: impl FnOnce(&mut Collector) -> Result<T>) -> Result<(T, Tally)> {
        let guard = Guard::default();
        let mut out = Collector::new(self.now, &guard, &mut self.shared, self.files, sink);
        self.files += 1;
        let outcome = read(&mut out);
        // Parsers reword, wrap and sometimes swallow errors, so an error of the caller's file or sink is taken from
        // the guard, which kept the original.
        guard.callers_error()?;
        Ok((outcome?, out.tally))
    }
}
