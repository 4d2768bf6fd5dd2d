//! Stints gather into places, and the pattern of stays proposes home and work.

use std::cmp::Reverse;

use jiff::SignedDuration;
use rstar::RTree;
use rstar::primitives::GeomWithData;
use serde::Serialize;

use super::{Stint, StintId};
use crate::policy::{Kind, Place};
use crate::{Instant, Metres, Point};

/// Home and work are where the owner lives now, so only the latest weeks count. Three weeks in a new flat then outweigh
/// the old one, and two in a hotel do not.
const HABIT: SignedDuration = SignedDuration::from_hours(5 * 7 * 24);
/// Few people stay this long at work, but someone who works nights does so at home.
const LONG_STAY_MINUTES: u32 = 13 * 60;
/// Two nights, or two working days.
const LEAST_HOURS: u32 = 10;

/// A place that the owner has named, or has stayed at.
#[derive(Clone, Debug, PartialEq, Serialize, uniffi::Record)]
pub struct KnownPlace {
    /// The first stint there, by which an unnamed place is referred to.
    pub first_stint: Option<StintId>,
    /// Its name, once it has one.
    pub name: Option<String>,
    /// Its kind, once it has one.
    pub kind: Option<Kind>,
    /// Home or work, where the pattern of stays suggests it and no place has that kind yet.
    pub proposed_kind: Option<Kind>,
    /// Its middle.
    #[serde(flatten)]
    pub point: Point,
    /// Its radius.
    pub radius: Metres,
    /// How many stints were there.
    pub stints: u32,
    /// How long they lasted together.
    pub minutes: u32,
    /// When the latest ended.
    pub last_seen: Option<Instant>,
}

/// Where each unnamed place began, with the index of its tally.
type Beginnings = RTree<GeomWithData<[f64; 3], usize>>;

struct Tally {
    place: KnownPlace,
    hours: u32,
    /// The hours that only a home has many of: at night, or in long stays.
    homely_hours: u32,
    office_hours: u32,
}

impl Tally {
    fn new(name: Option<String>, kind: Option<Kind>, point: Point, radius: Metres) -> Self {
        let place = KnownPlace {
            first_stint: None,
            name,
            kind,
            proposed_kind: None,
            point,
            radius,
            stints: 0,
            minutes: 0,
            last_seen: None,
        };
        Self { place, hours: 0, homely_hours: 0, office_hours: 0 }
    }

    fn add(&mut self, stint: &Stint, is_recent: bool) {
        let place = &mut self.place;
        let minutes = stint.span.duration().as_mins() as u32;
        place.stints += 1;
        place.minutes += minutes;
        place.last_seen = place.last_seen.max(Some(stint.span.end));
        if place.name.is_none() {
            place.point = place.point.towards(stint.point, f64::from(minutes) / f64::from(place.minutes.max(1)));
        }
        if !is_recent {
            return;
        }
        let zone = stint.zone_of_place();
        for passed in (30..minutes).step_by(60) {
            let hour = zone.minute_of_week(stint.span.start + SignedDuration::from_mins(passed.into())) / 60;
            self.hours += 1;
            self.homely_hours += u32::from(hour % 24 < 6 || minutes >= LONG_STAY_MINUTES);
            self.office_hours += u32::from(hour / 24 < 5 && (9..17).contains(&(hour % 24)));
        }
    }
}

/// The named places and those that `stints` (oldest first, with their places' names) add, most lived-in first.
pub(crate) fn known_places(named: &[Place], stints: &[Stint]) -> Vec<KnownPlace> {
    let (mut tallies, _) = gather(named, stints);
    // A night worker has more nights at work, but more hours at home.
    propose(&mut tallies, Kind::Home, |tally| if tally.homely_hours >= LEAST_HOURS { tally.hours } else { 0 });
    propose(&mut tallies, Kind::Work, |tally| tally.office_hours);
    let mut places: Vec<KnownPlace> = tallies.into_iter().map(|tally| tally.place).collect();
    // A middle may go into a policy file, where more digits than a fix has would be noise.
    for place in places.iter_mut().filter(|place| place.name.is_none()) {
        let (lat, lon) = place.point.to_e7();
        place.point = Point::from_e7(lat, lon);
    }
    places.sort_by_key(|place| Reverse(place.minutes));
    places
}

/// Those of `stints` that [`known_places`] counts towards the same place as the stint `one`.
pub(crate) fn at_same_place(named: &[Place], stints: Vec<Stint>, one: StintId) -> Vec<Stint> {
    let (_, places) = gather(named, &stints);
    let wanted = stints.iter().position(|stint| stint.id == one).map(|at| places[at]);
    stints.into_iter().zip(places).filter(|&(_, place)| Some(place) == wanted).map(|(stint, _)| stint).collect()
}

/// A tally for each place, and for each stint the index of its tally.
///
/// The longest stints go first, so that a place forms where the time was spent and takes in the halts at its doors.
fn gather(named: &[Place], stints: &[Stint]) -> (Vec<Tally>, Vec<usize>) {
    let mut places = vec![0; stints.len()];
    let mut tallies: Vec<Tally> =
        named.iter().map(|p| Tally::new(Some(p.name.clone()), p.kind, p.point(), p.radius)).collect();
    let mut unnamed = Beginnings::new();
    let recent = stints.last().map_or(Instant::LATEST, |stint| stint.span.end - HABIT);
    let mut longest_first: Vec<_> = stints.iter().enumerate().collect();
    longest_first.sort_by_key(|(_, stint)| Reverse(stint.span.duration()));
    for (nth, stint) in longest_first {
        let by_name = stint.place.as_ref().and_then(|name| named.iter().position(|place| place.name == *name));
        let at = by_name.or_else(|| nearest(&unnamed, &tallies, stint.point)).unwrap_or_else(|| {
            unnamed.insert(GeomWithData::new(stint.point.in_space(), tallies.len()));
            tallies.push(Tally::new(None, None, stint.point, Place::USUAL_RADIUS));
            tallies.len() - 1
        });
        tallies[at].add(stint, stint.span.end > recent);
        places[nth] = at;
    }
    for (stint, &at) in stints.iter().zip(&places) {
        tallies[at].place.first_stint.get_or_insert(stint.id);
    }
    (tallies, places)
}

/// The unnamed place whose middle is nearest to `point`, if that is within the usual radius.
fn nearest(unnamed: &Beginnings, tallies: &[Tally], point: Point) -> Option<usize> {
    // A middle moves as stints are added, so the search reaches further than the place does.
    let found = unnamed.locate_within_distance(point.in_space(), (2.0 * Place::USUAL_RADIUS.0).powi(2));
    let distances = found.map(|entry| (entry.data, tallies[entry.data].place.point.distance(point)));
    let near = distances.filter(|&(_, distance)| distance <= Place::USUAL_RADIUS);
    near.min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0)).map(|(at, _)| at)
}

fn propose(tallies: &mut [Tally], kind: Kind, hours: impl Fn(&Tally) -> u32) {
    if tallies.iter().any(|tally| tally.place.kind == Some(kind)) {
        return;
    }
    let free = tallies.iter_mut().filter(|tally| tally.place.kind.or(tally.place.proposed_kind).is_none());
    if let Some(best) = free.filter(|tally| hours(tally) >= LEAST_HOURS).max_by_key(|tally| hours(tally)) {
        best.place.proposed_kind = Some(kind);
    }
}
