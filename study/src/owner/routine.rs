//! Four ways of life, and the diary of stints and trips that each leaves.

use fastrand::Rng;
use thereabouts_core::audit::Occasion;
use thereabouts_core::policy::{Kind, Place};
use thereabouts_core::{Metres, Point, Span, Zone};

use super::clock::at;
use super::random::{between, pick};

/// The middle of the simulated town, which is at no place.
pub const TOWN: Point = Point { lat: 47.0, lon: 9.0 };

/// How an owner spends the week.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    /// Weekdays at work, at hours of their own.
    Office,
    /// Four days on and two off, in early, late and night shifts by turns.
    Shifts,
    /// A timetable of classes, an evening job, and late nights.
    Student,
    /// Mostly at home, with errands and the odd day at work.
    Homebound,
}

/// The kind of place (None for somewhere new), the hour of arriving and the hours stayed.
type Outing = (Option<Kind>, f64, f64);

impl Life {
    /// Every way of life.
    pub const ALL: [Self; 4] = [Self::Office, Self::Shifts, Self::Student, Self::Homebound];

    /// The kind of place where they work or study.
    pub fn workplace(self) -> Kind {
        if self == Self::Student { Kind::School } else { Kind::Work }
    }

    /// Their places, a kilometre or more apart.
    pub fn places(self) -> Vec<Place> {
        use Kind::*;
        let kinds = [Home, Work, Food, Food, Shop, Leisure, Leisure, Residence, Health];
        let kinds = kinds.into_iter().chain((self == Self::Student).then_some(School));
        let place = |(nth, kind): (u32, Kind)| {
            Place::new(format!("Place {nth}"), Some(kind), TOWN.travel(36.0 * f64::from(nth), Metres(2000.0)))
        };
        (1..).zip(kinds).map(place).collect()
    }

    /// The day's work or classes. `habit` keeps an owner's starting time alike from day to day, and `timetable` repeats
    /// every week.
    fn duties(self, rng: &mut Rng, day: u32, habit: f64, timetable: &mut Rng) -> Vec<Outing> {
        let duty = Some(self.workplace());
        let is_weekday = day % 7 < 5;
        let start = 7.0 + 3.0 * habit + between(rng, -0.4, 0.4);
        match self {
            Self::Office if is_weekday && rng.f64() < 0.3 => {
                vec![(duty, start, 3.5), (Some(Kind::Food), start + 3.7, 0.7), (duty, start + 4.6, 4.0)]
            }
            Self::Office if is_weekday => vec![(duty, start, between(rng, 7.5, 9.5))],
            Self::Shifts if day % 6 < 4 => {
                vec![(duty, [6.0, 14.0, 22.0][(day / 6 + (3.0 * habit) as u32) as usize % 3], 8.2)]
            }
            Self::Student if is_weekday => {
                let classes = (duty, f64::from(timetable.u8(8..14)), f64::from(timetable.u8(2..6)));
                [classes].into_iter().chain((timetable.f64() < 0.3).then_some((Some(Kind::Work), 19.0, 4.0))).collect()
            }
            Self::Homebound if is_weekday && timetable.f64() < 0.3 => vec![(duty, start + 1.0, 6.0)],
            _ => vec![],
        }
    }

    fn pastime(self, rng: &mut Rng) -> Outing {
        let latest = if self == Self::Student { 23.5 } else { 21.0 };
        match rng.u8(..20) {
            0 => (Some(Kind::Health), between(rng, 8.0, 18.0), between(rng, 0.5, 1.2)),
            1..5 => (Some(Kind::Shop), between(rng, 9.0, 20.0), between(rng, 0.3, 1.0)),
            5..9 => (Some(Kind::Leisure), between(rng, 7.0, 21.0), between(rng, 1.0, 2.5)),
            9..13 => (Some(Kind::Food), between(rng, 12.0, latest), between(rng, 1.0, 3.0)),
            13..16 => (Some(Kind::Residence), between(rng, 14.0, latest), pick(rng, &[2.0, 3.0, 4.0, 12.0])),
            _ => (None, between(rng, 9.0, latest), between(rng, 0.5, 4.0)),
        }
    }
}

/// `days` of stints at `places`, of which the first is home, with a trip between each two.
pub fn diary(rng: &mut Rng, life: Life, places: &[Place], days: u32) -> Vec<Occasion> {
    const TRIP: f64 = 0.2;
    let habit = rng.f64();
    let timetable = rng.u64(..);
    let mut outings: Vec<Outing> = vec![];
    for day in 0..days {
        let duties = life.duties(rng, day, habit, &mut Rng::with_seed(timetable.wrapping_add(u64::from(day % 7))));
        for (kind, hour, hours) in duties.into_iter().chain((0..rng.u8(1..=3)).map(|_| life.pastime(rng))) {
            let start = 24.0 * f64::from(day) + hour;
            let is_clear = |&(_, other, length): &Outing| start + hours + 0.15 < other || other + length + 0.15 < start;
            if outings.iter().rev().take(12).all(is_clear) {
                outings.push((kind, start, hours));
            }
        }
    }
    outings.sort_by(|a, b| a.1.total_cmp(&b.1));
    let occasion = |start, end, point, is_trip| Occasion {
        span: Span { start: at(start), end: at(end) },
        point,
        zone: Zone::utc(),
        is_trip,
    };
    let mut diary = vec![];
    let mut free = 0.0;
    for (kind, start, hours) in outings {
        let travel = between(rng, TRIP, 3.0 * TRIP);
        if start - free > 3.0 * travel {
            let home = if diary.is_empty() { free } else { free + travel };
            diary.extend((home > free).then(|| occasion(free, home, TOWN, true)));
            free = start - travel;
            diary.push(occasion(home, free, places[0].point(), false));
        }
        let known: Vec<Point> = places.iter().filter(|place| place.kind == kind).map(Place::point).collect();
        let point = if known.is_empty() {
            TOWN.travel(360.0 * rng.f64(), Metres(between(rng, 3000.0, 9000.0)))
        } else {
            pick(rng, &known)
        };
        diary.extend([occasion(free, start, TOWN, true), occasion(start, start + hours, point, false)]);
        free = start + hours;
    }
    diary
}
