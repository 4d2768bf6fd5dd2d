//! Maps, and spots in words.

use askama::Template;
use askama::filters::HtmlSafe;
use thereabouts_core::policy::{Location, Place, cell};
use thereabouts_core::{Metres, Point, Span};
use thereabouts_maps::{Bearing, Mark, Scene, bearing, town_near};
use thereabouts_wording::Wording;

use super::{Html, icon};
use crate::context::Cx;
use crate::failure::Result;

pub const LANDMARK_WITHIN: Metres = Metres(5000.0);

#[derive(Template)]
#[template(path = "parts/map.html")]
pub struct Map {
    words: Wording,
    svg: Html,
    attribution: Option<String>,
    /// The form that opens the spot in the phone's map app.
    open: Option<String>,
}

impl Map {
    pub const SHORT: u32 = 164;
    pub const TALL: u32 = 280;

    /// `marks` among the owner's places.
    pub fn new(cx: &Cx<'_>, label: impl Into<String>, height: u32, marks: Vec<Mark>) -> Result<Self> {
        let context =
            cx.agent.rules().policy()?.places.iter().map(circle).filter(|mark| !marks.contains(mark)).collect();
        Self::draw(cx, Scene { label: label.into(), height, marks, context, ..Scene::default() })
    }

    pub fn pin(cx: &Cx<'_>, point: Point) -> Result<Self> {
        let pin = Mark::Pin { point, accuracy: None, label: None };
        let marks = [pin].into_iter().chain(cx.landmark(point)?).collect();
        Ok(Self::new(cx, cx.say("map-stay-label"), Self::SHORT, marks)?.opening(cx, point))
    }

    pub fn trip(cx: &Cx<'_>, span: Span, midpoint: Point) -> Result<Self> {
        let marks = vec![
            Mark::Path { points: cx.agent.history().path(span)? },
            Mark::Pin { point: midpoint, accuracy: None, label: None },
        ];
        Self::new(cx, cx.say("map-trip-label"), Self::SHORT, marks)
    }

    /// An answer: a pin if it is exact, and otherwise its cell's outline.
    pub fn answer(cx: &Cx<'_>, label: impl Into<String>, location: &Location, shows_places: bool) -> Result<Self> {
        let Location { point, precision, accuracy, .. } = *location;
        let outline = cell(point, precision).map(|bounds| Mark::Cell { bounds });
        let exact = outline.is_none().then_some(point);
        let marks = vec![outline.unwrap_or(Mark::Pin { point, accuracy, label: None })];
        let map = match shows_places {
            true => Self::new(cx, label, Self::TALL, marks.into_iter().chain(cx.landmark(point)?).collect())?,
            false => Self::draw(cx, Scene { label: label.into(), height: Self::TALL, marks, ..Scene::default() })?,
        };
        // A map app would put a pin in the middle of the cell.
        Ok(exact.into_iter().fold(map, |map, point| map.opening(cx, point)))
    }

    fn draw(cx: &Cx<'_>, scene: Scene) -> Result<Self> {
        let zoom = cx.fields.optional("zoom")?.unwrap_or(0);
        let drawing = cx.app.atlas.draw(&Scene { zoom, miles: cx.words.uses_miles(), ..scene });
        Ok(Self { words: cx.words.clone(), svg: Html(drawing.svg), attribution: drawing.attribution, open: None })
    }

    pub fn opening(self, cx: &Cx<'_>, point: Point) -> Self {
        Self { open: cx.is_phone().then(|| format!("open-map?lat={}&lon={}", point.lat, point.lon)), ..self }
    }
}

fn circle(place: &Place) -> Mark {
    Mark::Place { point: place.point(), radius: place.radius, name: place.name.clone() }
}

impl Cx<'_> {
    /// The nearest of the owner's places, to get one's bearings by where no map file has streets.
    pub fn landmark(&self, point: Point) -> Result<Option<Mark>> {
        let has_streets = self.app.atlas.files().iter().any(|file| file.bounds.with(point) == file.bounds);
        let places = self.agent.rules().policy()?.places;
        let away = |place: &Place| place.point().distance(point).0;
        let nearest = places.iter().min_by(|a, b| away(a).total_cmp(&away(b)));
        Ok(nearest.filter(|place| !has_streets && away(place) <= LANDMARK_WITHIN.0).map(circle))
    }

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

impl HtmlSafe for Map {}
