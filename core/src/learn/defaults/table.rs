//! A canonical policy, as a precision for each cell, and the share rules that say the same.

use super::{Cell, Parts};
use crate::learn::fit_times::simplified;
use crate::policy::{Day, Kind, PlaceRef, Precision, Rule, TimeOfDay, Window};

/// What one audience gets in each cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    parts: Parts,
    levels: Vec<Precision>,
}

/// The hours of a weekday and of a weekend day, with one bit for each hour.
type Hours = [u32; 2];
/// A precision and a set of hours, with the places that get that precision in exactly those hours.
type Alike = ((Precision, Hours), Vec<Option<Kind>>);

impl Table {
    /// The table that gives `level` of each cell.
    pub fn new(parts: Parts, level: impl Fn(Cell) -> Precision) -> Self {
        Self { parts, levels: parts.cells().map(level).collect() }
    }

    /// What it gives in `cell`.
    pub fn get(&self, cell: Cell) -> Precision {
        self.levels[self.parts.index(cell)]
    }

    /// The table that gives `pick` of what this one and `other` give in each cell.
    #[must_use]
    pub fn combined(&self, other: &Self, pick: fn(Precision, Precision) -> Precision) -> Self {
        Self::new(self.parts, |cell| pick(self.get(cell), other.get(cell)))
    }

    /// Share rules for `who`: one for each precision and set of hours. Kinds that are not among `kinds` go unmentioned.
    /// Each rule leaves health places out, unless the table shares them in those very hours.
    pub fn rules(&self, who: &str, kinds: &[Kind]) -> Vec<Rule> {
        let mut sets: Vec<Alike> = vec![];
        let places = Cell::places().filter(|place| place.is_none_or(|kind| kinds.contains(&kind)));
        for (place, &level) in places.flat_map(|place| Precision::ALL[1..].iter().map(move |level| (place, level))) {
            let key = (level, self.hours(place, level));
            match sets.iter_mut().find(|(known, _)| *known == key) {
                Some((_, places)) => places.push(place),
                None if key.1 != [0, 0] => sets.push((key, vec![place])),
                None => {}
            }
        }
        let rule = |((level, hours), places): Alike| {
            let is_in = |kind: &Kind| places.contains(&Some(*kind));
            let (at, mut not_at): (Vec<Kind>, Vec<Kind>) = kinds.iter().copied().partition(is_in);
            let anywhere_else = places.contains(&None);
            not_at.retain(|&kind| anywhere_else && kind != Kind::Health);
            not_at.extend((!is_in(&Kind::Health)).then_some(Kind::Health));
            let refs = |kinds: Vec<Kind>| kinds.into_iter().map(PlaceRef::from).collect::<Vec<_>>();
            let mut at = if anywhere_else { vec![] } else { refs(at) };
            let mut not_at = refs(not_at);
            let every_other_kind = Kind::ALL.iter().all(|kind| *kind == Kind::Health || is_in(kind));
            if every_other_kind && !anywhere_else {
                at.clear();
                not_at.insert(0, PlaceRef::Unlabeled);
            }
            Rule { when: windows(hours), at, not_at, ..Rule::new(level, who) }
        };
        sets.into_iter().map(rule).collect()
    }

    fn hours(&self, place: Option<Kind>, level: Precision) -> Hours {
        let gives = |weekend, hour| self.get(Cell { place, weekend, part: self.parts.at(hour) }) == level;
        [false, true].map(|weekend| (0..24).fold(0, |hours, hour| hours | u32::from(gives(weekend, hour)) << hour))
    }
}

fn windows(hours: Hours) -> Vec<Window> {
    let mut windows = vec![];
    for (days, mut left) in [&Day::WEEKDAYS[..], &Day::WEEKEND].into_iter().zip(hours) {
        while left != 0 {
            let from = left.trailing_zeros();
            let to = from + (left >> from).trailing_ones();
            windows.push(Window::new(days, TimeOfDay::hour(from as u16), TimeOfDay::hour(to as u16)));
            left &= u32::MAX << to;
        }
    }
    simplified(windows)
}
