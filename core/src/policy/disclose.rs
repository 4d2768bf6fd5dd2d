//! The one way in which a position becomes something that may leave the phone.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::pause::FRESH_FOR;
use super::rulebook::Clause;
use super::{Action, Decision, Located, Pause, Person, Place, Precision, Reason, Rulebook, Ruling, Zones};
use crate::fix::ASSUMED_ACCURACY;
use crate::{Bounds, Circle, Fix, Instant, Metres, Now, Point, Source};

/// A position this recent is where the owner is now, so a new fix would add nothing.
pub(crate) const JUST_TAKEN: SignedDuration = SignedDuration::from_mins(2);
/// How fast, in metres a second, and how far the owner may have walked since an unconfirmed fix.
const DRIFT_SPEED: f64 = 1.0;
const MOST_DRIFT: f64 = 300.0;
/// A coarse answer's age is rounded up to this many seconds.
const COARSE_AGE_STEP: u32 = 15 * 60;

/// Exactly what an asker gets.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, uniffi::Record)]
pub struct Location {
    /// The fix, or the middle of its cell.
    #[serde(flatten)]
    pub point: Point,
    /// Exact, area or city.
    pub precision: Precision,
    /// How old the position was when the answer was made, in seconds.
    pub age: u32,
    /// The fix's accuracy. Only an exact answer has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<Metres>,
    /// The battery's level in percent. Only an exact answer has one, and only if the owner allows it for the contact.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[uniffi(default = None)]
    pub battery: Option<u8>,
}

/// A [`Location`] that may be sealed. Only [`disclose`] makes one.
pub(crate) struct Disclosure(Location);

impl Disclosure {
    pub fn location(&self) -> Location {
        self.0
    }

    /// A battery's level changes too finely to go with a coarse answer.
    pub fn with_battery(self, percent: Option<u8>) -> Self {
        Self(Location { battery: percent.filter(|_| self.0.precision == Precision::Exact), ..self.0 })
    }
}

/// What is known of where the owner is.
#[derive(Clone)]
pub(crate) struct Whereabouts {
    /// The newest sound fix.
    pub point: Point,
    pub accuracy: Option<Metres>,
    pub taken: Instant,
    /// When and in which zone it was taken, or the stint that it belongs to was last confirmed.
    pub seen: Now,
    /// Whether the owner is believed to be there still. If not, it is only the last known position, as after a gap.
    pub is_current: bool,
    /// Newer fixes that were too poor to answer with, and spots that the phone has not surely left. These only narrow.
    pub doubts: Vec<Circle>,
    /// Earlier positions where the owner may still be, since the newest fix may be a false jump. The rules must allow
    /// these too.
    pub rivals: Vec<Circle>,
    pub rest: Rest,
    /// The name of the health spot that the owner has stopped at, if they have. It may be empty.
    pub health_spot: Option<String>,
    /// The point whose cell a coarse answer gives. It is held while the owner stays, whatever the jitter.
    pub anchor: Point,
    /// The moments just after `seen` at which the owner changed the policy. A share or a resume that was confirmed at
    /// one of them was meant for this position.
    pub confirmations: Vec<Instant>,
}

/// How settled the owner is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rest {
    Moving,
    /// At rest, but not yet for long enough to make a stint.
    Resting,
    /// At the very spot of the stint with this middle.
    InStint(Point),
}

impl Whereabouts {
    /// What one fix says by itself.
    pub fn of_fix(fix: &Fix, now: &Now) -> Self {
        Self {
            point: fix.point,
            accuracy: fix.accuracy,
            taken: fix.time,
            seen: Now { time: fix.time, zone: fix.zone.clone().unwrap_or_else(|| now.zone.clone()) },
            is_current: true,
            doubts: vec![],
            rivals: vec![],
            rest: Rest::Moving,
            health_spot: None,
            anchor: fix.point,
            confirmations: vec![],
        }
    }

    /// What would be known if the owner were now in a stint at `point`.
    pub fn of_stint(point: Point, now: &Now) -> Self {
        let fix = Fix { time: now.time, point, accuracy: Some(Metres(0.0)), source: Source::Unknown, zone: None };
        Self { rest: Rest::InStint(point), ..Self::of_fix(&fix, now) }
    }

    /// The fix that an exact `location` was made from at `now`.
    pub fn of_location(location: &Location, now: &Now) -> Self {
        let Location { point, accuracy, age, .. } = *location;
        // The age has been rounded up to a whole second.
        let time = now.time - SignedDuration::from_millis((i64::from(age) * 1000 - 999).max(0));
        Self::of_fix(&Fix { time, point, accuracy, source: Source::Unknown, zone: None }, now)
    }

    /// Whether it may be given at `now`.
    pub fn is_fresh(&self, now: &Now) -> bool {
        self.is_current && (SignedDuration::ZERO..=FRESH_FOR).contains(&(now.time - self.seen.time))
    }
}

/// What authorises a position to leave the phone.
#[derive(Clone, Copy)]
pub(crate) enum Authority<'a> {
    /// The rules and the quiet zones, as they apply to this contact, whether they have asked or not.
    Rules(&'a Rulebook, &'a Zones, &'a str),
    /// The rules, for telling the contact that the owner came to this place or left it at that time. It shows the place
    /// alone, and only to someone who may see exactly there.
    Crossing(&'a Rulebook, &'a str, &'a Place, Instant),
    /// The owner's own, confirmed act.
    Owner(Precision),
    /// The owner's call for help, for which a position of any age is better than none.
    CallForHelp,
}

/// Decides for the moment `at`, which is `now` unless the request is dated earlier.
pub(crate) fn disclose(
    authority: Authority<'_>,
    known: Option<&Whereabouts>,
    at: &Now,
    now: Instant,
) -> (Decision, Option<Disclosure>) {
    let fresh = known.filter(|known| known.is_fresh(at));
    let decision = match authority {
        Authority::Rules(book, zones, contact) => by_the_rules(book, zones, contact, fresh, at, now),
        Authority::Crossing(book, contact, place, time) => return disclose_place(book, contact, place, time, at),
        Authority::CallForHelp => {
            let location = known.and_then(|known| reduce(known, Precision::Exact, at));
            let sent = Decision { precision: Precision::Exact, reason: Reason::SentByOwner };
            return (location.map_or(Decision::silence(Reason::NoFix), |_| sent), location.map(Disclosure));
        }
        Authority::Owner(_) if fresh.is_none() => Decision::silence(Reason::NoFix),
        Authority::Owner(precision) => Decision { precision, reason: Reason::SentByOwner },
    };
    let location = fresh.and_then(|known| reduce(known, decision.precision, at));
    (decision, location.map(Disclosure))
}

fn disclose_place(
    book: &Rulebook,
    contact: &str,
    place: &Place,
    time: Instant,
    now: &Now,
) -> (Decision, Option<Disclosure>) {
    let decision = match book.policy().pause {
        Some(pause) if pause.holds(now.time) || pause.may_cover(time, now.time) => Decision::silence(Reason::Paused),
        _ => {
            let decide = |at: &Now| book.what_if(contact, at, place.point(), Some(Metres(0.0)));
            std::cmp::min_by_key(decide(now), decide(&now.at(time)), |decision| decision.precision)
        }
    };
    let age = (now.time - time).as_secs().max(0) as u32;
    let location = Location {
        point: place.point(),
        precision: Precision::Exact,
        age,
        accuracy: Some(place.radius),
        battery: None,
    };
    match decision.precision {
        Precision::Exact => (decision, Some(Disclosure(location))),
        Precision::Nothing => (decision, None),
        _ => (Decision::silence(Reason::NoRule), None),
    }
}

fn by_the_rules(
    book: &Rulebook,
    zones: &Zones,
    contact: &str,
    fresh: Option<&Whereabouts>,
    at: &Now,
    now: Instant,
) -> Decision {
    let pause = book.policy().pause;
    if !book.policy().has_contact(contact) {
        return Decision::silence(Reason::Stranger);
    }
    if pause.is_some_and(|pause| pause.holds(now) || pause.withholds(at.time, now)) {
        return Decision::silence(Reason::Paused);
    }
    let Some(known) = fresh else { return Decision::silence(Reason::NoFix) };
    let decision = judge_with_protections(book, zones, &Person::contact(contact), known, at);
    let is_resumed_here =
        |pause: &Pause| pause.is_resumed && pause.until.is_some_and(|it| known.confirmations.contains(&it));
    match pause.is_some_and(|pause| pause.withholds(known.seen.time, now) && !is_resumed_here(&pause)) {
        true if decision.precision > Precision::Nothing => Decision::silence(Reason::NotAtFixTime),
        _ => decision,
    }
}

/// If a health spot or a quiet zone gives less than the rules would, it is named as the reason, so that learning
/// ignores the request.
fn judge_with_protections(book: &Rulebook, zones: &Zones, person: &Person, known: &Whereabouts, at: &Now) -> Decision {
    let mut decision = judge(book, person, known, at, |located| located);
    let lifts_zones = matches!(&decision.reason, Reason::Shared { rules } if rules.iter().any(|rule| rule.lifts_zones));
    if known.health_spot.is_some() {
        let precision = judge(book, person, known, at, Located::at_health_spot).precision;
        if precision < decision.precision {
            decision = Decision { precision, reason: Reason::AtHealthSpot };
        }
    }
    if decision.precision == Precision::Exact && !lifts_zones {
        let precision = zones.allow(known, book, person, at);
        if precision < decision.precision {
            decision = Decision { precision, reason: Reason::NearHiddenPlace };
        }
    }
    decision
}

/// The rules must allow it now, at the fix's time, and wherever else the owner may be. The coarsest result holds.
/// `narrowed` adds what is known of the fix besides the named places.
fn judge(
    book: &Rulebook,
    person: &Person,
    known: &Whereabouts,
    now: &Now,
    narrowed: fn(Located) -> Located,
) -> Decision {
    let accuracy = known.accuracy.unwrap_or(ASSUMED_ACCURACY);
    let drift = ((now.time - known.seen.time).as_secs_f64() * DRIFT_SPEED).min(MOST_DRIFT);
    let fixed = narrowed(book.locate(known.point, Some(accuracy)));
    // The last good fix may be from the door of a hidden place that the owner has since entered. So the older it is,
    // the further from it a condition that narrows sharing holds.
    let mut drifted = narrowed(book.locate(known.point, Some(Metres(accuracy.0 + drift))));
    let mut for_sharing = Located { surely: fixed.surely.clone(), possibly: drifted.possibly.clone() };
    for doubt in &known.doubts {
        // Capped, or one cell-tower fix would touch every place in town.
        let reach = Metres(doubt.radius.0.min(MOST_DRIFT));
        let pointed_at = book.locate(doubt.point, Some(reach)).places_only();
        drifted.possibly.extend(&pointed_at);
        for_sharing.possibly.extend(&pointed_at);
    }
    let holds = |clause: &Clause| clause.holds_at(if clause.action == Action::Hide { &drifted } else { &for_sharing });
    let mut present = book.decide_where(person, now.time, &now.zone, holds);
    for rival in &known.rivals {
        let there = book.decide(person, now.time, &now.zone, &book.locate(rival.point, Some(rival.radius)));
        if there.precision < present.precision {
            present = there;
        }
    }
    let minute = known.seen.zone.minute_of_week(known.seen.time);
    let held_then = |clause: &Clause| {
        let is_in_term = clause.term.contains(known.seen.time) || known.confirmations.contains(&clause.term.start);
        is_in_term && clause.week.contains(minute) && clause.holds_at(&fixed)
    };
    match book.decide_among(person, held_then) {
        past if past.precision >= present.precision => book.explain(&present),
        Ruling { precision: Precision::Nothing, .. } => Decision::silence(Reason::NotAtFixTime),
        past => book.explain(&past),
    }
}

fn reduce(known: &Whereabouts, precision: Precision, now: &Now) -> Option<Location> {
    let age = (now.time - known.seen.time).as_secs_f64().ceil() as u32;
    if precision == Precision::Exact {
        return Some(Location { point: known.point, precision, age, accuracy: known.accuracy, battery: None });
    }
    let point = cell(known.anchor, precision)?.middle();
    Some(Location {
        point,
        precision,
        age: age.max(1).next_multiple_of(COARSE_AGE_STEP),
        accuracy: None,
        battery: None,
    })
}

/// The cell of the fixed grid that holds `point`: geohash 6 for an area, 4 for a city, and none otherwise.
#[uniffi::export]
pub fn cell(point: Point, precision: Precision) -> Option<Bounds> {
    let length = match precision {
        Precision::Area => 6,
        Precision::City => 4,
        Precision::Exact | Precision::Nothing => return None,
    };
    // The grid's far edges belong to no cell.
    let inside = geohash::Coord { x: point.lon.min(179.999_999), y: point.lat.min(89.999_999) };
    let cell = geohash::decode_bbox(&geohash::encode(inside, length).ok()?).ok()?;
    let corner = |corner: geohash::Coord| Point { lat: corner.y, lon: corner.x };
    Some(Bounds { south_west: corner(cell.min()), north_east: corner(cell.max()) })
}
