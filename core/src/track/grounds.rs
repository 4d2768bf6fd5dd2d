//! Named places that are large enough to spend hours walking about in, such as a zoo, a park or a campus.

use serde::{Deserialize, Serialize};

use crate::policy::{Place, Policy};
use crate::{Metres, Point};

/// An ordinary stint covers a smaller place.
const SMALLEST: Metres = Metres(150.0);
/// A larger circle stands for a district or a town, and the stays within it are kept apart.
const LARGEST: Metres = Metres(1000.0);

/// Tells one set of grounds from another, and says nothing of where they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GroundsId(usize);

/// All that the cutter needs to know of the named places. When it changes, the stints have to be cut again.
#[derive(PartialEq)]
pub(crate) struct Grounds(Policy);

fn is_grounds(place: &Place) -> bool {
    SMALLEST < place.radius && place.radius <= LARGEST
}

impl Grounds {
    pub fn of(policy: &Policy) -> Self {
        let grounds: Vec<&Place> = policy.places.iter().filter(|place| is_grounds(place)).collect();
        let touches_grounds =
            |place: &&Place| grounds.iter().any(|it| it.circle().comes_within(Metres(0.0), &place.circle()));
        let unnamed = |place: &Place| Place { name: String::new(), kind: None, ..*place };
        let places = policy.places.iter().filter(touches_grounds).map(unnamed).collect();
        Self(Policy { places, ..Policy::default() })
    }

    /// The grounds that `point` is on. A named place within them is no part of them.
    pub fn at(&self, point: Point) -> Option<GroundsId> {
        let place = self.0.place_at(point).filter(|place| is_grounds(place))?;
        self.0.places.iter().position(|other| other == place).map(GroundsId)
    }
}
