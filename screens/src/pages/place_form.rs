//! The fields that a new place and a known one share: its name, its kind and its circle.

use askama::Template;
use askama::filters::HtmlSafe;
use thereabouts_core::policy::{Kind, Place};
use thereabouts_core::{Metres, Point, Problem};
use thereabouts_wording::{Wording, capitalised};

use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::Choices;

const RADII: [f64; 7] = [50.0, 100.0, 150.0, 250.0, 500.0, 1000.0, 2000.0];

#[derive(Template)]
#[template(path = "place_fields.html")]
pub struct PlaceFields {
    words: Wording,
    pub name: String,
    /// Names to choose from while typing.
    nearby: Vec<String>,
    /// The script keeps this in step with the circle on the map.
    point: Option<Point>,
    kind: Choices,
    radius: Choices,
}

impl PlaceFields {
    pub fn new(cx: &Cx<'_>, point: Option<Point>, radius: Metres, kind: Option<Kind>) -> Self {
        // The place's own radius takes the place of a choice that reads the same.
        let reads_otherwise = |&other: &f64| cx.words.distance(Metres(other)) != cx.words.distance(radius);
        let mut radii: Vec<f64> = RADII.into_iter().filter(reads_otherwise).chain([radius.0]).collect();
        radii.sort_by(f64::total_cmp);
        Self {
            words: cx.words.clone(),
            name: String::new(),
            nearby: vec![],
            point,
            kind: kind_menu(cx, "kind", kind),
            radius: Choices::menu("radius", cx.say("place-radius"))
                .of(radii.into_iter().map(|it| (it, cx.words.distance(Metres(it)))), |&it| it == radius.0),
        }
    }

    /// Filled in with the name and the kind that the stays there propose, or else with those of the map.
    pub fn proposed(cx: &Cx<'_>, point: Point, radius: Metres, proposed_kind: Option<Kind>) -> Self {
        let poi = cx.app.atlas.standing_at(point);
        let kind = proposed_kind.or(poi.as_ref().and_then(|poi| poi.kind));
        let name = proposed_kind.map(|kind| capitalised(&cx.words.kind(kind))).or(poi.map(|poi| poi.name));
        let nearby = cx.app.atlas.nearby(point).into_iter().map(|poi| poi.name).collect();
        Self { name: name.unwrap_or_default(), nearby, ..Self::new(cx, Some(point), radius, kind) }
    }
}

pub fn kind_menu(cx: &Cx<'_>, name: impl Into<String>, kind: Option<Kind>) -> Choices {
    let kinds = Kind::ALL.map(|kind| (kind.word(), cx.say("place-kind-label").with("kind", kind.word())));
    let kinds = [("", cx.say("place-not-set"))].into_iter().chain(kinds);
    Choices::menu(name, cx.say("place-kind")).of(kinds, |&word| word == kind.map_or("", Kind::word))
}

/// The place that the sent form describes, under `name`. It lies at `otherwise` if the form gives no position.
pub fn read(cx: &Cx<'_>, name: &str, otherwise: Option<Point>) -> Result<Place> {
    let point = match cx.fields.has("lat") {
        true => Point { lat: cx.fields.get("lat")?, lon: cx.fields.get("lon")? },
        false => otherwise.ok_or_else(|| Failure::form("", cx.say("place-needs-position")))?,
    };
    Ok(Place { radius: Metres(cx.fields.get("radius")?), ..Place::new(name, cx.fields.optional("kind")?, point) })
}

/// The same for a place that has no name yet. Under a name that is in use, it would move the other place.
pub fn read_new(cx: &Cx<'_>, otherwise: Option<Point>) -> Result<Place> {
    let name = cx.fields.text("name");
    if cx.agent.rules().policy()?.place(name).is_some() {
        return Err(Problem::NameIsTaken { name: name.into() }.into());
    }
    read(cx, name, otherwise)
}

impl HtmlSafe for PlaceFields {}
