//! Spots without a name, in words.

use thereabouts_core::Point;
use thereabouts_core::policy::{Place, Policy};
use thereabouts_core::track::KnownPlace;
use thereabouts_maps::{Bearing, bearing, town_near};

use crate::context::Cx;
use crate::failure::Result;

/// The words for positions, on a page that has many.
pub struct Whereabouts<'a> {
    cx: &'a Cx<'a>,
    pub policy: Policy,
    unnamed: Vec<KnownPlace>,
}

impl<'a> Whereabouts<'a> {
    pub fn new(cx: &'a Cx<'a>) -> Result<Self> {
        let mut unnamed = cx.agent.learning().routine_places(cx.now)?;
        unnamed.retain(|place| place.name.is_none());
        Ok(Self { cx, policy: cx.agent.rules().policy()?, unnamed })
    }

    /// The place of the last weeks that holds `point`, if it has no name.
    pub fn unnamed_at(&self, point: Point) -> Option<&KnownPlace> {
        self.unnamed.iter().find(|place| place.point.is_within(place.radius, point))
    }

    /// What to call a spot that has no name. The shop next door would be a misleading name for the owner's home.
    pub fn title(&self, point: Point) -> String {
        match self.unnamed_at(point).and_then(|place| place.proposed_kind) {
            Some(kind) => self.cx.say("spot-probably").with("kind", kind.word()).into(),
            None => self.cx.stand_in_name(point, &self.policy.places),
        }
    }
}

impl Cx<'_> {
    /// "1.2 km north-east of Home", or "Around Barcelona".
    pub fn spot(&self, point: Point, places: &[Place]) -> String {
        match (bearing(point, places), town_near(point)) {
            (Some(Bearing { place, direction: None, .. }), _) => self.say("spot-at-place").with("name", &place.name),
            (Some(Bearing { place, distance, direction: Some(direction) }), _) => self
                .say("spot-from-place")
                .with("distance", self.words.distance(distance))
                .with("direction", direction)
                .with("name", &place.name),
            (None, Some(town)) => self.say("spot-around-town").with("town", town),
            (None, None) => self.say("spot-unnamed"),
        }
        .into()
    }

    /// What the owner would recognise an unnamed spot by: what the map has there, or else where it lies.
    pub fn stand_in_name(&self, point: Point, places: &[Place]) -> String {
        let near = self
            .app
            .atlas
            .nearby(point)
            .into_iter()
            .next()
            .map(|poi| self.say("spot-near").with("name", poi.name).into());
        near.unwrap_or_else(|| self.spot(point, places))
    }

    pub fn network(&self, point: Point) -> Result<Option<String>> {
        Ok(self.agent.history().network_at(point)?.map(|ssid| self.say("spot-network").with("name", ssid).into()))
    }
}
