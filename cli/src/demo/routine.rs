//! Where the simulated owner is at each moment, and the fixes that a phone would take of it.

use anyhow::{Context, Result};
use fastrand::Rng;
use jiff::civil::Weekday;
use jiff::{SignedDuration, ToSpan};
use thereabouts_core::{Fix, Instant, Metres, Now, Point, Source, Span};

/// A place that the owner goes to and has not named.
const PARK: Point = Point { lat: 52.1042, lon: 5.1395 };
const JOURNEY: SignedDuration = SignedDuration::from_mins(18);

pub struct Routine {
    pub days: Vec<Span>,
    /// When the owner sets out for each place, in order.
    departures: Vec<(Instant, Point)>,
}

/// The hours at which the owner sets out on a day, and where to.
fn plan(weekday: Weekday, random: &mut Rng) -> Vec<(f64, &'static str)> {
    let working = |evening: &[(f64, &'static str)], random: &mut Rng| {
        let lunch: &[_] = if random.f64() < 0.4 { &[(12.2, "Canal café"), (13.3, "Office")] } else { &[] };
        [&[(8.3, "Office")], lunch, evening].concat()
    };
    match weekday {
        Weekday::Monday | Weekday::Thursday => working(&[(17.3, "Climbing gym"), (19.6, "Home")], random),
        Weekday::Wednesday if random.bool() => working(&[(15.5, "Clinic"), (16.9, "Home")], random),
        Weekday::Friday => working(&[(17.2, "Canal café"), (20.8, "Home")], random),
        Weekday::Saturday => vec![(10.4, "Market"), (12.0, "Canal café"), (13.8, "Home")],
        Weekday::Sunday => vec![(13.0, "park"), (15.6, "Home")],
        _ => working(&[(17.5, "Market"), (18.4, "Home")], random),
    }
}

impl Routine {
    /// For `before` days up to `today`, and `after` days from it.
    pub fn new(today: &Now, before: usize, after: usize, random: &mut Rng) -> Result<Self> {
        let policy = super::wish::wish()?;
        let date = today.zone.wall_clock(today.time).date();
        let at = |name| policy.place(name).map_or(PARK, |place| place.point());
        let mut days = vec![];
        let mut departures = vec![(Instant::EARLIEST, at("Home"))];
        for date in date.checked_sub((before as i64).days()).context("the date")?.series(1.day()).take(before + after) {
            let day = today.zone.day(date)?;
            for (hour, name) in plan(date.weekday(), random) {
                departures
                    .push((day.start + SignedDuration::from_secs_f64((hour + 0.3 * random.f64()) * 3600.0), at(name)));
            }
            days.push(day);
        }
        Ok(Self { days, departures })
    }

    /// Where the owner is, and whether on the way. Journeys turn one corner, as streets make them.
    fn whereabouts(&self, time: Instant) -> (Point, bool) {
        let next = self.departures.partition_point(|&(departure, _)| departure <= time).max(1);
        let (departure, to) = self.departures[next - 1];
        let (_, from) = self.departures[next.saturating_sub(2)];
        let corner = from.towards(Point { lat: from.lat, lon: to.lon }, 0.7);
        match (time - departure).as_secs_f64() / JOURNEY.as_secs_f64() {
            part if part < 0.5 => (from.towards(corner, 2.0 * part), true),
            part if part < 1.0 => (corner.towards(to, 2.0 * part - 1.0), true),
            _ => (to, false),
        }
    }

    pub fn position(&self, time: Instant) -> Point {
        self.whereabouts(time).0
    }

    /// A fix every minute on the way, and every five otherwise.
    pub fn fixes(&self, span: Span, random: &mut Rng) -> Vec<Fix> {
        let fix = |minute: i64| {
            let time = Instant::from_seconds(minute * 60);
            let (point, is_moving) = self.whereabouts(time);
            let point = point.travel(360.0 * random.f64(), Metres(12.0 * random.f64()));
            let fix = Fix { time, point, accuracy: Some(Metres(15.0)), source: Source::Gps, zone: None };
            (is_moving || minute % 5 == 0).then_some(fix)
        };
        (span.start.seconds() / 60 + 1..=span.end.seconds() / 60).filter_map(fix).collect()
    }
}
