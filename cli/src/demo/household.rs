//! The demo's simulated contacts, who between them use every feature.

use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use jiff::SignedDuration;
use thereabouts_core::policy::{Change, Kind, Lifted, Place, Precision};
use thereabouts_core::{Instant, Metres, Point};

use super::person::{OWNER, Person};
use crate::network::Network;

const ANAS_SPOT: Point = Point { lat: 52.0916, lon: 5.1222 };
const SCHOOL: Point = Point { lat: 52.1018, lon: 5.1403 };
/// Elif cycles in a wide circle around this point.
const PARK: Point = Point { lat: 52.0785, lon: 5.1390 };
/// Each contact who stays put, where they are, and what their rules give the owner.
const AT_REST: [(&str, Point, Precision); 5] = [
    ("Ana", ANAS_SPOT, Precision::Exact),
    ("Ben", Point { lat: 41.3874, lon: 2.1686 }, Precision::Area),
    ("Cleo", Point { lat: 38.7223, lon: -9.1393 }, Precision::City),
    ("Dev", Point { lat: 52.3702, lon: 4.8952 }, Precision::Nothing),
    ("Finn", SCHOOL, Precision::Exact),
];
/// How long Ana takes to notice a call for help.
const NOTICES_WITHIN: Duration = Duration::from_secs(4);

pub struct Household {
    at_rest: Vec<(Person, Point)>,
    elif: Person,
    began: Instant,
}

impl Household {
    /// Pairs everyone with the owner, and plays the last quarter of an hour.
    pub fn gather(own: &Network, folder: &Path) -> Result<Self> {
        let now = own.clock.now();
        let began = now.time - SignedDuration::from_mins(15);
        let meet = |(name, point, precision)| Ok((Person::new(name, folder, own, OWNER, precision)?, point));
        let at_rest = AT_REST.into_iter().map(meet).collect::<Result<Vec<_>>>()?;
        let household = Self { at_rest, elif: Person::new("Elif", folder, own, OWNER, Precision::Exact)?, began };
        let [ana, ben, _, _, finn] = [0, 1, 2, 3, 4].map(|nth| &household.at_rest[nth].0);

        ana.network.agent.contacts().tell_battery(OWNER, true, &now)?;
        ana.network.agent.mail().propose_place(OWNER, &Place::new("Park", Some(Kind::Leisure), PARK), &now)?;
        own.agent.contacts().set_helper("Ana", true, &now)?;

        Person::new("Gus", folder, &ben.network, "Ben", Precision::Area)?.network.serve(false, |_| {});
        ben.network.agent.contacts().introduce(OWNER, "Gus", &now)?;

        finn.network.agent.apply(
            &Change::SetPlace { place: Place::new("School", Some(Kind::School), SCHOOL) },
            &now,
            None,
        )?;
        finn.network.agent.contacts().tell_arrivals(OWNER, &["School".into()], &now)?;
        let until = now.time + SignedDuration::from_hours(2);
        household.elif.network.agent.mail().start_trip(
            &[OWNER.into()],
            until,
            None,
            &now.at(began),
            None,
            Lifted::default(),
        )?;
        for minute in 0..15 {
            let time = began + SignedDuration::from_mins(minute);
            finn.was_at(SCHOOL.travel(180.0, Metres(80.0 * (5 - minute).max(0) as f64)), time)?;
            household.elif.was_at(household.elifs_spot(time), time)?;
        }
        household.take_fixes(now.time)?;
        ["Ana", "Ben"].iter().try_for_each(|name| own.agent.mail().ask(name, &now, false))?;
        Ok(household)
    }

    fn elifs_spot(&self, time: Instant) -> Point {
        PARK.travel((time - self.began).as_secs_f64() / 6.0 % 360.0, Metres(1200.0))
    }

    pub fn take_fixes(&self, time: Instant) -> Result<()> {
        self.at_rest.iter().try_for_each(|(person, point)| person.was_at(*point, time))?;
        self.elif.was_at(self.elifs_spot(time), time)
    }

    /// From here on everyone answers, and Ana responds to a call for help.
    pub fn listen(&self) {
        let everyone = self.at_rest.iter().map(|(person, _)| person).chain([&self.elif]);
        everyone.for_each(|person| person.network.serve(false, |_| {}));
        let Network { agent, clock } = self.at_rest[0].0.network.clone();
        thread::spawn(move || {
            while agent.mail().acknowledge_call(OWNER, &clock.now()).is_ok() {
                thread::sleep(NOTICES_WITHIN);
            }
        });
    }
}
