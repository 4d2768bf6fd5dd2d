//! Maps.
//!
//! A page has one map that can be moved. The script redraws it by asking for the same page again with the fields
//! `map-lat`, `map-lon`, `map-zoom`, `map-width` and `map-height`, so a page need do nothing to take part.

use askama::Template;
use askama::filters::HtmlSafe;
use thereabouts_core::policy::{Location, Place, cell};
use thereabouts_core::{Circle, Metres, Point, Span};
use thereabouts_maps::{Mark, Scene, Viewport};
use thereabouts_wording::Wording;

use super::position::open_form;
use super::{Html, Streets, icon};
use crate::context::Cx;
use crate::failure::Result;

pub const LANDMARK_WITHIN: Metres = Metres(5000.0);
const THUMBNAIL_PIXELS: u32 = 72;

#[derive(Template)]
#[template(path = "parts/map.html")]
pub struct Map {
    words: Wording,
    svg: Html,
    /// A short map lets a finger scroll the page, and is dragged only when it fills the screen.
    is_tall: bool,
    viewport: Option<Viewport>,
    attribution: Option<String>,
    streets: Option<Streets>,
    /// The form that opens the spot in a map app.
    open: Option<String>,
    editing: Option<Editing>,
}

/// A place's circle, which the script draws from the page's form and lets the owner drag.
struct Editing {
    /// Whether the map moves under the circle. Otherwise the circle is dragged by its middle.
    stays_in_middle: bool,
    /// The radius that the owner has dragged to, in words, which the script cannot make itself.
    radius_label: String,
}

impl Map {
    pub const SHORT: u32 = 164;
    pub const TALL: u32 = 280;

    /// `marks`, all fitted into view, among the owner's places.
    pub fn new(cx: &Cx<'_>, label: impl Into<String>, height: u32, marks: Vec<Mark>) -> Result<Self> {
        let context =
            cx.agent.rules().policy()?.places.iter().map(circle).filter(|mark| !marks.contains(mark)).collect();
        Self::draw(cx, Scene { label: label.into(), height, marks, context, ..Scene::default() })
    }

    /// The same without the owner's places.
    pub fn bare(cx: &Cx<'_>, label: impl Into<String>, height: u32, marks: Vec<Mark>) -> Result<Self> {
        Self::draw(cx, Scene { label: label.into(), height, marks, ..Scene::default() })
    }

    /// The mark for an answer: a pin if it is exact, and otherwise its cell's outline.
    pub fn mark_of(location: &Location, label: Option<String>) -> Mark {
        let Location { point, precision, accuracy, .. } = *location;
        match cell(point, precision) {
            Some(bounds) => Mark::Cell { bounds, label },
            None => Mark::Pin { point, accuracy, label },
        }
    }

    pub fn pin(cx: &Cx<'_>, point: Point) -> Result<Self> {
        let marks = with_landmark(cx, pin(point), point, &cx.agent.rules().policy()?.places);
        Ok(Self::new(cx, cx.say("map-stay-label"), Self::SHORT, marks)?.opening(point))
    }

    /// The circles of `places`, which need not be the owner's yet.
    pub fn of_places(cx: &Cx<'_>, places: &[Place]) -> Result<Self> {
        let mut marks: Vec<Mark> = places.iter().map(circle).collect();
        if let [place] = places {
            marks = with_landmark(cx, circle(place), place.point(), &cx.agent.rules().policy()?.places);
        }
        Self::new(cx, cx.say("place-map-label"), Self::SHORT, marks)
    }

    pub fn trip(cx: &Cx<'_>, span: Span, midpoint: Point) -> Result<Self> {
        let marks = vec![Mark::Path { points: cx.agent.history().path(span)? }, pin(midpoint)];
        Self::new(cx, cx.say("map-trip-label"), Self::SHORT, marks)
    }

    pub fn answer(cx: &Cx<'_>, label: impl Into<String>, location: &Location, shows_places: bool) -> Result<Self> {
        let mark = Self::mark_of(location, None);
        if !shows_places {
            return Self::bare(cx, label, Self::TALL, vec![mark]);
        }
        Self::new(cx, label, Self::TALL, with_landmark(cx, mark, location.point, &cx.agent.rules().policy()?.places))
    }

    /// A place within its quiet zone, if it has one.
    pub fn of_zone(cx: &Cx<'_>, place: &Place, zone: impl Into<Option<Circle>>) -> Result<Self> {
        let marks = zone.into().map(|circle| Mark::Zone { circle }).into_iter().chain([circle(place)]);
        Self::new(cx, cx.say("place-map-label"), Self::TALL, marks.collect())
    }

    /// A place whose middle and edge can be dragged. The page needs a form with `PlaceFields`.
    pub fn around_place(cx: &Cx<'_>, place: &Place, zone: Option<Circle>) -> Result<Self> {
        let map = Self::of_zone(cx, place, zone)?;
        // A map of a pole cannot be moved, so the script could not place the circle on it.
        if map.viewport.is_none() { Ok(map) } else { map.opening(place.point()).edited(cx, false) }
    }

    /// A map that is moved under the pin of a new place. Without a `start`, it shows the whole world.
    pub fn under_pin(cx: &Cx<'_>, start: Option<Point>) -> Result<Self> {
        let label = cx.say("place-map-label");
        let map = match start {
            Some(point) => Self::new(cx, label, Self::TALL, vec![circle(&Place::new("", None, point))])?,
            None => Self::new(cx, label, Self::TALL, vec![])?,
        };
        map.edited(cx, true)
    }

    fn edited(self, cx: &Cx<'_>, stays_in_middle: bool) -> Result<Self> {
        let radius_label =
            cx.fields.optional("map-radius")?.map(|it| cx.words.distance(Metres(it))).unwrap_or_default();
        Ok(Self { editing: Some(Editing { stays_in_middle, radius_label }), ..self })
    }

    fn opening(self, point: Point) -> Self {
        Self { open: Some(open_form(point)), ..self }
    }

    fn draw(cx: &Cx<'_>, scene: Scene) -> Result<Self> {
        let is_tall = scene.height > Self::SHORT;
        let drawing = cx.app.atlas.draw(&Scene {
            width: cx.fields.optional("map-width")?.unwrap_or(scene.width),
            height: cx.fields.optional("map-height")?.unwrap_or(scene.height),
            viewport: requested_viewport(cx)?,
            miles: cx.words.uses_miles(),
            ..scene
        });
        Ok(Self {
            words: cx.words.clone(),
            svg: Html(drawing.svg),
            is_tall,
            viewport: drawing.viewport,
            attribution: drawing.attribution,
            streets: drawing.viewport.and_then(|viewport| Streets::under_map(cx, viewport)),
            open: None,
            editing: None,
        })
    }
}

/// Where the owner has moved the page's map to, if they have.
pub fn requested_viewport(cx: &Cx<'_>) -> Result<Option<Viewport>> {
    let Some(zoom) = cx.fields.optional("map-zoom")? else { return Ok(None) };
    Ok(Some(Viewport { centre: Point { lat: cx.fields.get("map-lat")?, lon: cx.fields.get("map-lon")? }, zoom }))
}

/// A small map of a spot among `places`, for a row of a list.
pub fn thumbnail(cx: &Cx<'_>, point: Point, places: &[Place]) -> Html {
    let dot = Mark::Place { point, radius: Metres(0.0), name: String::new() };
    let has_streets = cx.app.atlas.has_streets(point);
    let nameless = |place: &Place| Mark::Place { point: place.point(), radius: place.radius, name: String::new() };
    let scene = Scene {
        width: THUMBNAIL_PIXELS,
        height: THUMBNAIL_PIXELS,
        // Without streets it takes some kilometres, and the named places in them, to tell one spot from the next.
        zoom: if has_streets { -1 } else { -7 },
        marks: vec![dot],
        context: places.iter().map(nameless).collect(),
        ..Scene::default()
    };
    Html(cx.app.atlas.draw(&scene).svg)
}

fn pin(point: Point) -> Mark {
    Mark::Pin { point, accuracy: None, label: None }
}

fn circle(place: &Place) -> Mark {
    Mark::Place { point: place.point(), radius: place.radius, name: place.name.clone() }
}

/// `mark`, and where no file has streets also the nearest of `places`, to get one's bearings by.
fn with_landmark(cx: &Cx<'_>, mark: Mark, point: Point, places: &[Place]) -> Vec<Mark> {
    let away = |place: &Place| place.point().distance(point).0;
    let nearest = places.iter().min_by(|a, b| away(a).total_cmp(&away(b)));
    let landmark = nearest.filter(|place| away(place) <= LANDMARK_WITHIN.0 && !cx.app.atlas.has_streets(point));
    [mark].into_iter().chain(landmark.map(circle)).collect()
}

impl Cx<'_> {
    /// Whether the script will use nothing of the page but its map, so that costly lists can be left out.
    pub fn wants_only_map(&self) -> bool {
        self.fields.has("map-only")
    }
}

impl HtmlSafe for Map {}
