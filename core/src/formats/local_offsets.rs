//! The offsets from UTC that a file states for its visits and trips, for the records that it writes in UTC.
//!
//! Google's iOS export writes visits in local time, and the points of its paths with `Z`, in any order.

use std::collections::{BTreeMap, HashMap};

use jiff::SignedDuration;
use jiff::tz::Offset;

use super::hindsight::FileId;
use super::limits::LOCAL_OFFSETS;
use crate::Instant;

/// An offset says nothing of a time that is further off, unless it is also stated on the other side of that time.
const REACH: SignedDuration = SignedDuration::from_hours(24);

/// It lasts over all passes, so that a second pass knows the offsets that come later in the file.
#[derive(Default)]
pub struct LocalOffsets {
    files: HashMap<FileId, Stated>,
    count: usize,
}

#[derive(Default)]
struct Stated {
    offsets: BTreeMap<Instant, Offset>,
    has_local_time: bool,
}

impl LocalOffsets {
    /// Notes the offset at `time`, and gives whether that may change what [`Self::near`] has answered.
    pub fn note(&mut self, file: &FileId, time: Instant, offset: Offset) -> bool {
        if self.count >= LOCAL_OFFSETS {
            return false;
        }
        let stated = self.files.entry(file.clone()).or_default();
        if stated.offsets.contains_key(&time) {
            return false;
        }
        self.count += 1;
        stated.offsets.insert(time, offset);
        stated.has_local_time |= offset != Offset::UTC;
        stated.has_local_time
    }

    /// The offset that the file states nearest to `time`.
    pub fn near(&self, file: &FileId, time: Instant) -> Option<Offset> {
        let offsets = &self.files.get(file)?.offsets;
        let before = offsets.range(..=time).next_back();
        let after = offsets.range(time..).next();
        let (&nearest, &offset) = before.into_iter().chain(after).min_by_key(|&(&at, _)| (at - time).abs())?;
        let is_on_both_sides = before.zip(after).is_some_and(|(before, after)| before.1 == after.1);
        (is_on_both_sides || (nearest - time).abs() <= REACH).then_some(offset)
    }
}
