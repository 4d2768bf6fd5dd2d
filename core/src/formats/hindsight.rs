//! Facts about a file that showed only after its records had been handed on. The next pass knows them from the start.

use std::collections::{HashMap, HashSet};
use std::mem;

use super::limits::REREAD_FILES;
use super::record::too_large;
use crate::error::ensure;
use crate::skip::SkipReason;
use crate::{AgentError, Result};

/// The number of a file among those of the import, followed by its number in each archive that it lies in. Unlike
/// names, these are unique.
pub type FileId = Vec<usize>;

/// What is known of one file.
#[derive(Clone, Default, PartialEq)]
pub struct Known {
    pub is_month_first: bool,
    /// Whether it runs backwards from within the hour that repeats in autumn.
    pub is_newest_first: bool,
    /// Why its records are no history, though they look like one.
    pub unfit: Option<SkipReason>,
    /// Why none of it may be used.
    pub refusal: Option<AgentError>,
}

#[derive(Default)]
pub struct Hindsight {
    files: HashMap<FileId, Known>,
    /// The names of the files that an archive's index lists as virtual rides.
    virtual_rides: HashSet<String>,
    has_met_history: bool,
    has_news: bool,
}

impl Hindsight {
    pub fn of(&self, id: &FileId, name: &str) -> Known {
        let known = self.files.get(id).cloned().unwrap_or_default();
        let listed = self.virtual_rides.contains(name).then_some(SkipReason::VirtualRide);
        Known { unfit: known.unfit.or(listed), ..known }
    }

    /// Notes something about a file whose records have already been handed on.
    pub fn learn(&mut self, id: &FileId, change: impl FnOnce(&mut Known)) -> Result<()> {
        self.check_room()?;
        let known = self.files.entry(id.clone()).or_default();
        let before = known.clone();
        change(known);
        self.has_news |= *known != before;
        Ok(())
    }

    /// Notes that records have been handed on which another pass would read differently.
    pub fn ask_for_another_pass(&mut self) {
        self.has_news = true;
    }

    pub fn list_virtual_ride(&mut self, name: &str) -> Result<()> {
        self.check_room()?;
        self.has_news |= self.virtual_rides.insert(name.to_owned()) && self.has_met_history;
        Ok(())
    }

    /// Notes that records have been handed on. If an index later lists a virtual ride, another pass is then needed.
    pub fn meet_history(&mut self) {
        self.has_met_history = true;
    }

    /// Whether this pass has handed on records that it would now read otherwise.
    pub fn has_news(&self) -> bool {
        self.has_news
    }

    pub fn take_news(&mut self) -> bool {
        mem::take(&mut self.has_news)
    }

    fn check_room(&self) -> Result<()> {
        ensure!(
            self.files.len() + self.virtual_rides.len() < REREAD_FILES,
            too_large(format_args!("more than {REREAD_FILES} files have to be left out or read again"))
        );
        Ok(())
    }
}
