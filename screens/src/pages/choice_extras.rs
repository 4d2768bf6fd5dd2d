//! The settings that go with an answer to "What may they see?": updates, the battery, the limit and health places.
//!
//! Each answer has fields of its own, so that the page can propose other settings for each without a script.

use askama::Template;
use askama::filters::HtmlSafe;
use thereabouts_core::exchange::Feature;
use thereabouts_core::policy::{Kind, PlaceRef, Policy, Precision};
use thereabouts_core::{Contact, Problem, Updates};
use thereabouts_wording::Wording;

use super::offers::{Offer, Present};
use super::rule_form;
use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::{Choices, Switch, kind_by_name};

/// Arrivals at these keep a family's map current with a few messages a day.
const EVERYDAY_KINDS: [Kind; 3] = [Kind::Home, Kind::Work, Kind::School];

pub struct Extras {
    updates: Updates,
    tells_battery: bool,
    is_limited: bool,
    pub shows_health_places: bool,
}

#[derive(Template)]
#[template(path = "choice_extras.html")]
pub struct ExtrasFields {
    words: Wording,
    updates: Choices,
    places: Option<Choices>,
    switches: Vec<Switch>,
}

impl Extras {
    pub fn of(it: &Contact, present: Present) -> Self {
        Self {
            updates: it.updates.clone(),
            tells_battery: it.tells_battery,
            is_limited: it.is_limited,
            shows_health_places: matches!(present, Present::Offer { shows_health_places: true, .. }),
        }
    }

    /// "Where I am" is for a family, and so proposes more than the others.
    pub fn proposed(cx: &Cx<'_>, offer: &Offer, policy: &Policy) -> Self {
        let is_for_family = offer.precision == Precision::Exact && offer.at.is_none();
        let unmarked = policy.places.iter().filter(|place| place.kind.is_none());
        let everyday = unmarked.filter(|place| kind_by_name(&cx.words, &place.name, &EVERYDAY_KINDS).is_some());
        let places = everyday.map(|place| place.name.clone()).collect();
        Self {
            updates: if is_for_family {
                Updates::AtPlaces { places, kinds: EVERYDAY_KINDS.into() }
            } else {
                Updates::Never
            },
            tells_battery: is_for_family,
            is_limited: !is_for_family,
            shows_health_places: false,
        }
    }

    /// The fields under `offer`, or without one under the owner's own rules.
    pub fn fields(&self, cx: &Cx<'_>, offer: Option<&Offer>, it: &Contact, policy: &Policy) -> ExtrasFields {
        let name = |field: &str| field_name(offer.map_or(Present::OwnRules.value(), |offer| offer.value), field);
        let is_exact = offer.is_none_or(|offer| offer.precision == Precision::Exact);
        let has_places = is_exact && !it.lacks.contains(&Feature::Arrivals);
        let when = match self.updates {
            Updates::AtPlaces { .. } if has_places => "some",
            Updates::EveryStay => "all",
            _ => "never",
        };
        let whens = [
            Some(("never", cx.say("updates-never"))),
            has_places.then(|| ("some", cx.say("updates-at-places"))),
            Some(("all", cx.say("updates-every-stay"))),
        ];
        let switch = |field, title, detail, is_on| Switch::new(name(field), cx.say(title), cx.say(detail), is_on);
        let may_show_health = offer.is_some_and(|it| it.at.is_none()) && !policy.hides_health_places_from(&it.name);
        let switches = [
            (is_exact && !it.lacks.contains(&Feature::Battery))
                .then(|| switch("battery", "person-tell-battery", "person-tell-battery-detail", self.tells_battery)),
            Some(switch("unlimited", "choice-no-limit", "choice-no-limit-detail", !self.is_limited)),
            (may_show_health || self.shows_health_places).then(|| {
                switch("health", "show-health-places", "show-health-places-for-good", self.shows_health_places)
            }),
        ];
        ExtrasFields {
            words: cx.words.clone(),
            updates: Choices::segments(name("updates"), cx.say("updates"))
                .of(whens.into_iter().flatten(), |&it| it == when),
            places: has_places.then(|| self.places(cx, name("place"), policy)),
            switches: switches.into_iter().flatten().collect(),
        }
    }

    /// A place of an everyday kind is offered too, so that one can be chosen without the others of its kind.
    fn places(&self, cx: &Cx<'_>, field: String, policy: &Policy) -> Choices {
        let (names, kinds) = match &self.updates {
            Updates::AtPlaces { places, kinds } => (&places[..], &kinds[..]),
            _ => (&[][..], &[][..]),
        };
        let offered = Kind::ALL.into_iter().filter(|kind| EVERYDAY_KINDS.contains(kind) || kinds.contains(kind));
        let of_kind = |kind: Kind| (PlaceRef::from(kind), rule_form::label_of_kind(cx, kind));
        let named = policy.places.iter().map(|place| (PlaceRef::named(&place.name), place.name.clone()));
        let chosen = kinds.iter().map(|&kind| PlaceRef::from(kind)).chain(names.iter().map(PlaceRef::named));
        let chosen: Vec<String> = chosen.map(String::from).collect();
        let all = offered.map(of_kind).chain(named).map(|(place, label)| (String::from(place), label));
        Choices::chips(field, cx.say("arrivals-label")).of(all, |value| chosen.contains(value))
    }

    /// What the sent form has under the answer `value`.
    pub fn read(cx: &Cx<'_>, value: &str) -> Result<Self> {
        let has = |field| cx.fields.has(&field_name(value, field));
        let updates = match cx.fields.text(&field_name(value, "updates")) {
            "some" => read_places(cx, field_name(value, "place"))?,
            "all" => Updates::EveryStay,
            _ => Updates::Never,
        };
        Ok(Self {
            updates,
            tells_battery: has("battery"),
            is_limited: !has("unlimited"),
            shows_health_places: has("health"),
        })
    }

    /// Fails where [`Self::save`] would, so that no rule has changed by then.
    pub fn check(&self, it: &Contact, policy: &Policy) -> Result<()> {
        let Updates::AtPlaces { places, .. } = &self.updates else { return Ok(()) };
        match places.iter().find(|name| policy.place(name).is_none()) {
            Some(name) => Err(Problem::UnknownPlace { name: name.clone() }.into()),
            None if it.lacks.contains(&Feature::Arrivals) => {
                Err(Problem::ContactIsOutdated { name: it.name.clone() }.into())
            }
            None => Ok(()),
        }
    }

    pub fn save(&self, cx: &Cx<'_>, contact: &str) -> Result<()> {
        let contacts = cx.agent.contacts();
        contacts.tell_battery(contact, self.tells_battery, cx.now)?;
        contacts.set_limit(contact, self.is_limited, cx.now)?;
        Ok(contacts.set_updates(contact, &self.updates, cx.now)?)
    }
}

fn field_name(answer: &str, field: &str) -> String {
    format!("{answer}-{field}")
}

fn read_places(cx: &Cx<'_>, field: String) -> Result<Updates> {
    let (mut places, mut kinds) = (vec![], vec![]);
    for value in cx.fields.all(&field) {
        match value.parse()? {
            PlaceRef::Named { name } => places.push(name),
            PlaceRef::OfKind { kind } => kinds.push(kind),
            PlaceRef::Unlabeled => return Err(Failure::Gone),
        }
    }
    if places.is_empty() && kinds.is_empty() {
        return Err(Failure::form(field, cx.say("rule-form-needs-place")));
    }
    Ok(Updates::AtPlaces { places, kinds })
}

impl HtmlSafe for ExtrasFields {}
