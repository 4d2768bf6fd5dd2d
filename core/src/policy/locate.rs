//! Which places a fix is surely or possibly at, given its accuracy.

use super::place_index::PlaceIndex;
use super::{Kind, Place, PlaceRef};
use crate::fix::ASSUMED_ACCURACY;
use crate::{Metres, Point};

/// A [`PlaceRef`] as a number: the kinds, then unlabeled, then a policy's places in order.
pub(crate) type Tag = usize;

pub(crate) const UNLABELED: Tag = Kind::ALL.len();

pub(crate) fn tag(reference: &PlaceRef, places: &[Place]) -> Option<Tag> {
    match reference {
        PlaceRef::OfKind { kind } => Some(*kind as Tag),
        PlaceRef::Unlabeled => Some(UNLABELED),
        PlaceRef::Named { name } => places.iter().position(|place| place.name == *name).map(|at| UNLABELED + 1 + at),
    }
}

/// The places that a fix is surely at and those that it is possibly at, among one policy's places.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Located {
    pub(super) surely: Vec<Tag>,
    pub(super) possibly: Vec<Tag>,
}

impl Located {
    pub(super) fn new(places: &[Place], index: &PlaceIndex, point: Point, accuracy: Metres) -> Self {
        let near = index.near(point, accuracy).into_iter();
        Self::among(near.map(|at| (&places[at], UNLABELED + 1 + at)), point, accuracy)
    }

    /// At `place`, which is one of `places`, and at none of the smaller ones within it.
    pub(crate) fn at_place(places: &[Place], place: &Place) -> Self {
        let tagged = places.iter().zip(UNLABELED + 1..);
        Self::among(tagged.filter(|(other, _)| !place.encloses(other)), place.point(), Metres(0.0))
    }

    fn among<'a>(tagged: impl Iterator<Item = (&'a Place, Tag)>, point: Point, accuracy: Metres) -> Self {
        let mut located = Self::default();
        for (place, own_tag) in tagged {
            if !place.point().is_within(Metres(place.radius.0 + accuracy.0), point) {
                continue;
            }
            let tags = place.kind.map(|kind| kind as Tag).into_iter().chain([own_tag]);
            located.possibly.extend(tags.clone());
            if accuracy.0 <= place.radius.0.max(ASSUMED_ACCURACY.0) && place.point().is_within(place.radius, point) {
                located.surely.extend(tags);
            }
        }
        let has_kind = |tags: &[Tag]| tags.iter().any(|&tag| tag < UNLABELED);
        if !has_kind(&located.possibly) {
            located.surely.push(UNLABELED);
        }
        if !has_kind(&located.surely) {
            located.possibly.push(UNLABELED);
        }
        located
    }

    /// Outside every place.
    pub fn elsewhere() -> Self {
        Self { surely: vec![UNLABELED], possibly: vec![UNLABELED] }
    }

    /// At a place of `kind` that no rule names.
    pub(crate) fn at_kind(kind: Kind) -> Self {
        Self { surely: vec![kind as Tag], possibly: vec![kind as Tag] }
    }

    /// The same at a health place that only a map knows. That is never sure, so it can only narrow sharing.
    pub(super) fn at_health_spot(mut self) -> Self {
        self.possibly.push(Kind::Health as Tag);
        self
    }

    /// The places and kinds that it is possibly at. `kind:unlabeled` is left out, since nearly every poor fix may be
    /// there.
    pub(super) fn places_only(self) -> Vec<Tag> {
        self.possibly.into_iter().filter(|&tag| tag != UNLABELED).collect()
    }

    /// The places and kinds that it is surely at.
    pub(crate) fn surely(&self) -> &[Tag] {
        &self.surely
    }

    /// Whether it is surely, and whether possibly, at the place with this tag.
    pub(crate) fn is_at(&self, tag: Tag) -> (bool, bool) {
        (self.surely.contains(&tag), self.possibly.contains(&tag))
    }
}
