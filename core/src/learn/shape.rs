//! Rules as sets of cells, and the decisions that several of them make together.

use std::ops::{BitAnd, BitOr, Not};

use super::slots::Slots;
use crate::policy::Precision;

/// A set of situations, with one bit for each.
pub(super) type Situations = u64;

/// The situation of trips, and of every unlabelled place that is not told apart.
pub(super) const ELSEWHERE: usize = 0;

pub(super) fn each_situation(mut set: Situations) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let next = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        next
    })
}

/// A rule without its audience: its level, and the slots and situations that it covers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Shape {
    /// What it grants. `Nothing` hides.
    pub level: Precision,
    pub slots: Slots,
    pub situations: Situations,
}

/// What the rules do for one person in one situation through the week.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Outcome {
    /// For each level, the slots in which a rule of that level holds.
    holds: [Slots; 4],
}

impl Outcome {
    pub fn of<'a>(shapes: impl IntoIterator<Item = &'a Shape>, situation: usize) -> Self {
        let mut outcome = Self::default();
        for shape in shapes.into_iter().filter(|shape| shape.situations >> situation & 1 == 1) {
            outcome.holds[shape.level as usize] |= shape.slots;
        }
        outcome
    }

    /// The same decisions without a hide rule, so that any of them can be raised.
    pub fn unhidden(&self) -> Self {
        Self { holds: self.holds.map(|slots| slots & !self.hidden()) }
    }

    pub fn hidden(&self) -> Slots {
        self.holds[0]
    }

    /// For each level, the slots in which the person gets exactly that level.
    #[inline]
    pub fn levels(&self) -> [Slots; 4] {
        resolve(self.holds)
    }
}

/// The slots in which two sets of decisions give different levels.
pub(super) fn differing(these: &[Slots; 4], those: &[Slots; 4]) -> Slots {
    (1..4).fold(Slots::NONE, |all, level| all | (these[level] ^ those[level]))
}

/// The slots in which `these` decisions give a finer level than `those`.
pub(super) fn finer(these: &[Slots; 4], those: &[Slots; 4]) -> Slots {
    (these[1] & those[0]) | (these[2] & (those[0] | those[1])) | (these[3] & !those[3])
}

/// Turns the slots in which a rule of each level holds into the slots in which each level is given. A hide rule wins,
/// and otherwise the finest precision does.
#[inline(always)]
pub(super) fn resolve<T>([hidden, city, area, exact]: [T; 4]) -> [T; 4]
where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T> + Not<Output = T>,
{
    [hidden | !(city | area | exact), city & !(hidden | area | exact), area & !(hidden | exact), exact & !hidden]
}
