//! The terms in which one owner's wishes can be compared with another's: no coordinates, names or dates.

use serde::{Deserialize, Serialize};

use crate::error::ensure;
use crate::policy::{ANYONE, Kind};
use crate::{AgentError, Result};

/// The first part of the day begins at this hour, so that six parts of four hours fit their names.
const FIRST_HOUR: u8 = 2;

/// A division of the day into equal parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parts {
    hours: u8,
}

impl Parts {
    /// Late night (from 02:00), morning, midday, afternoon, evening and night.
    pub const SIX: Self = Self { hours: 4 };

    /// Parts of `hours` each.
    pub fn of_hours(hours: u8) -> Result<Self> {
        ensure!(
            24u8.is_multiple_of(hours),
            AgentError::malformed(format_args!("a day cannot be cut into parts of {hours} hours"))
        );
        Ok(Self { hours })
    }

    /// How many there are in a day.
    pub fn count(self) -> u8 {
        24 / self.hours
    }

    /// The part that holds an hour of the day.
    pub fn at(self, hour: u8) -> u8 {
        (hour + 24 - FIRST_HOUR) % 24 / self.hours
    }

    /// Every cell, in the order of [`Self::index`].
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let days = Cell::places().flat_map(|place| [(place, false), (place, true)]);
        days.flat_map(move |(place, weekend)| (0..self.count()).map(move |part| Cell { place, weekend, part }))
    }

    /// Where `cell` comes among [`Self::cells`].
    pub fn index(self, cell: Cell) -> usize {
        let place = cell.place.map_or(0, |kind| kind as usize + 1);
        (2 * place + usize::from(cell.weekend)) * usize::from(self.count()) + usize::from(cell.part)
    }
}

/// A kind of place on a kind of day in a part of the day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cell {
    /// The kind of place, or `None` outside every place that has a kind.
    pub place: Option<Kind>,
    /// Saturday or Sunday.
    pub weekend: bool,
    /// The part of the day, counted from 0.
    pub part: u8,
}

impl Cell {
    /// Unlabelled, then each kind.
    pub fn places() -> impl Iterator<Item = Option<Kind>> {
        std::iter::once(None).chain(Kind::ALL.map(Some))
    }
}

/// The kind of people that a group holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Requester {
    Family,
    Friends,
    Colleagues,
    Anyone,
    Other,
}

impl Requester {
    /// Every kind.
    pub const ALL: [Self; 5] = [Self::Family, Self::Friends, Self::Colleagues, Self::Anyone, Self::Other];

    /// A guess from a group's English name. It orders choices and labels a profile, and never decides what is shared.
    pub fn of(group: &str) -> Self {
        let name = group.to_lowercase();
        let has = |stems: &[&str]| stems.iter().any(|stem| name.contains(stem));
        match () {
            () if group == ANYONE => Self::Anyone,
            () if has(&["friend"]) => Self::Friends,
            () if has(&["famil", "parent", "relative"]) => Self::Family,
            () if has(&["colleague", "work", "office", "class", "universit"]) => Self::Colleagues,
            () => Self::Other,
        }
    }

    /// Its word in files and titles.
    pub fn word(self) -> &'static str {
        ["family", "friends", "colleagues", "anyone", "other"][self as usize]
    }
}
