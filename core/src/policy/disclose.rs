//! The one way in which a position becomes something that may leave the phone.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::pause::FRESH_FOR;
use super::rulebook::Clause;
use super::{Action, Decision, Located, Pause, Person, Place, Precision, Reason, Rulebook, Ruling};
use crate::fix::ASSUMED_ACCURACY;
use crate::{Bounds, Circle, Fix, Instant, Metres, Now, Point, Source};

/// A position this recent is where the owner is now, so a new fix would add nothing.
pub(crate) const JUST_TAKEN: SignedDuration = SignedDuration::from_mins(2);
/// How fast, in metres a second, and how far the owner may have walked since an unconfirmed fix.
const DRIFT_SPEED: f64 = 1.0;
const MOST_DRIFT: f64 = 300.0;
/// A coarse answer's age is rounded up to this many seconds.
const COARSE_AGE_STEP: u32 = 15 * 60;
/// Nothing is sent unasked from a cell that comes this close to a hidden place.
const QUIET_WITHIN: Metres = Metres(500.0);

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
    /// If not, it is no more than the last position known, as after a gap.
    pub is_current: bool,
    /// Newer fixes that were too poor to answer with, and spots that the phone has not surely left. These only narrow.
    pub doubts: Vec<Circle>,
    /// Where the owner may still be, since the newest fix has not earned belief. The rules must allow these too.
    pub rivals: Vec<Circle>,
    /// The point whose cell a coarse answer gives. It is held while the owner stays, whatever the jitter.
    pub anchor: Point,
    /// The moments just after `seen` at which the owner changed the policy. A share or a resume that was confirmed at
    /// one of them was meant for this position.
    pub confirmations: Vec<Instant>,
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
            anchor: fix.point,
            confirmations: vec![],
        }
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

/// On whose word a position leaves.
#[derive(Clone, Copy)]
pub(crate) enum Authority<'a> {
    /// The rules, as they apply to this contact.
    Rules(&'a Rulebook, &'a str),
    /// The same for a position that is sent unasked. The point is where the owner has just left, if they have.
    Update(&'a Rulebook, &'a str, Option<Point>),
    /// The same for an answer that leaves long after its request, at a moment that the asker did not choose.
    LateAnswer(&'a Rulebook, &'a str),
    /// The rules, for telling the contact that the owner came to this place or left it at that time. It shows the place
    /// alone, and only to someone who may see exactly there.
    Crossing(&'a Rulebook, &'a str, &'a Place, Instant),
    /// The owner's own, confirmed act.
    Owner(Precision),
    /// The owner's call for help, for which a position of any age is better than none.
    CallForHelp,
}

/// Decides for the moment `at`. That is `now`, but for a request that is dated earlier.
pub(crate) fn disclose(
    authority: Authority<'_>,
    known: Option<&Whereabouts>,
    at: &Now,
    now: Instant,
) -> (Decision, Option<Disclosure>) {
    let fresh = known.filter(|known| known.is_fresh(at));
    let decision = match authority {
        Authority::Rules(book, contact) => by_the_rules(book, contact, fresh, at, now),
        Authority::Update(book, contact, left) => {
            let decision = by_the_rules(book, contact, fresh, at, now);
            let mut spots = fresh.into_iter().flat_map(|known| [known.point, known.anchor]).chain(left);
            let is_quiet = spots.any(|spot| is_in_quiet_zone(book, contact, spot, decision.precision, at));
            if is_quiet { Decision::silence(Reason::NearHiddenPlace) } else { decision }
        }
        Authority::LateAnswer(book, contact) => match by_the_rules(book, contact, fresh, at, now) {
            // A refusal by the rules keeps its reason, since that is final.
            refusal if refusal.precision == Precision::Nothing => refusal,
            _ => return disclose(Authority::Update(book, contact, None), known, at, now),
        },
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

fn by_the_rules(book: &Rulebook, contact: &str, fresh: Option<&Whereabouts>, at: &Now, now: Instant) -> Decision {
    let pause = book.policy().pause;
    if !book.policy().has_contact(contact) {
        return Decision::silence(Reason::Stranger);
    }
    if pause.is_some_and(|pause| pause.holds(now) || pause.withholds(at.time, now)) {
        return Decision::silence(Reason::Paused);
    }
    let Some(known) = fresh else { return Decision::silence(Reason::NoFix) };
    let decision = judge(book, &Person::contact(contact), known, at);
    let is_resumed_here =
        |pause: &Pause| pause.is_resumed && pause.until.is_some_and(|it| known.confirmations.contains(&it));
    match pause.is_some_and(|pause| pause.withholds(known.seen.time, now) && !is_resumed_here(&pause)) {
        true if decision.precision > Precision::Nothing => Decision::silence(Reason::NotAtFixTime),
        _ => decision,
    }
}

/// Whether the area cell around `spot` comes close to a place where a rule keeps `contact` from seeing `precision`.
///
/// The zone is made of whole cells, since the edge of a circle would point at its middle.
fn is_in_quiet_zone(book: &Rulebook, contact: &str, spot: Point, precision: Precision, at: &Now) -> bool {
    let person = Person::contact(contact);
    let area = cell(spot, Precision::Area).unwrap_or(Bounds::of(spot));
    book.policy().places.iter().any(|place| {
        let middle = place.point();
        let shown_there = || book.decide(&person, at.time, &at.zone, &book.locate(middle, Some(Metres(0.0)))).precision;
        middle.is_within(Metres(place.radius.0 + QUIET_WITHIN.0), area.nearest_to(middle))
            && book.rules_for(&person).iter().any(|&rule| book.policy().rules[rule].protects(place))
            && shown_there() < precision
    })
}

/// The rules must allow it now, at the fix's time, and wherever else the owner may be. The coarsest result holds.
fn judge(book: &Rulebook, person: &Person, known: &Whereabouts, now: &Now) -> Decision {
    let accuracy = known.accuracy.unwrap_or(ASSUMED_ACCURACY);
    let drift = ((now.time - known.seen.time).as_secs_f64() * DRIFT_SPEED).min(MOST_DRIFT);
    let fixed = book.locate(known.point, Some(accuracy));
    // The last good fix before a hidden place is its doorstep, so whatever narrows sharing reaches further with age.
    let mut drifted = book.locate(known.point, Some(Metres(accuracy.0 + drift)));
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
