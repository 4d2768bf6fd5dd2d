//! What a fix and an answer cost while people follow the owner, and when many ask at once.

use jiff::SignedDuration;
use tempfile::TempDir;
use thereabouts_core::exchange::Relay;
use thereabouts_core::policy::{ANYONE, Change, HealthSpot, Kind, Lifted, Place, Precision, Rule};
use thereabouts_core::track::Battery;
use thereabouts_core::{Agent, Fix, Metres, Now, Settings, Source, Zone};

use crate::history::HOME;
use crate::host::{Host, exchange};
use crate::{ROUNDS, Result, report, timed};

const FIX_EVERY: SignedDuration = SignedDuration::from_secs(10);

/// An owner who shares with all their contacts, and stays at home.
struct Household {
    owner: Agent,
    contacts: Vec<Agent>,
    now: Now,
    random: fastrand::Rng,
    _folder: TempDir,
}

impl Household {
    fn new(contacts: usize, stay: SignedDuration) -> Result<Self> {
        let folder = TempDir::new()?;
        let now = Now { time: "2026-03-02T00:00:00Z".parse()?, zone: Zone::utc() };
        let open = |name: &str| -> Result<Agent> {
            let agent = Agent::new(&folder.path().join(name).to_string_lossy(), None)?;
            agent.mail().set_relay(Some(Relay { url: "https://relay.example".into(), token: None }), &now)?;
            Ok(agent)
        };
        let owner = open("owner")?;
        owner.set_settings(&Settings { answers_an_hour: 10_000, answers_a_day: 10_000, ..owner.settings()? }, &now)?;
        let shop = Place::new("Shop", Some(Kind::Shop), HOME.travel(0.0, Metres(900.0)));
        for place in [Place::new("Home", Some(Kind::Home), HOME), shop] {
            owner.apply(&Change::SetPlace { place }, &now, None)?;
        }
        owner.apply(&Change::AddRule { rule: Rule::new(Precision::Exact, ANYONE) }, &now, None)?;
        let pair = |nth| -> Result<Agent> {
            let name = format!("Contact {nth}");
            let contact = open(&name)?;
            contact.contacts().join("Owner", &owner.contacts().invite(&name, &now)?, &now)?;
            exchange([&contact, &owner], &now)?;
            let code = owner.contacts().get(&name, &now)?.code.ok_or("pairing failed")?;
            owner.contacts().confirm(&name, &code, &now).and(contact.contacts().confirm("Owner", &code, &now))?;
            exchange([&contact, &owner], &now).map(|()| contact)
        };
        let contacts = (0..contacts).map(pair).collect::<Result<_>>()?;
        let mut household = Self { owner, contacts, now, random: fastrand::Rng::with_seed(1), _folder: folder };
        let fixes = (0..stay.as_secs() / FIX_EVERY.as_secs()).map(|_| household.next_fix()).collect();
        household.owner.record(fixes, &household.now)?;
        Ok(household)
    }

    /// Two are told of arrivals, one is kept updated, and one follows a trip.
    fn followed(stay: SignedDuration) -> Result<Self> {
        let household = Self::new(4, stay)?;
        let Self { owner, now, .. } = &household;
        for name in ["Contact 0", "Contact 1"] {
            owner.contacts().tell_arrivals(name, &["Home".into(), "Shop".into()], now)?;
        }
        owner.contacts().keep_updated("Contact 2", true, now)?;
        let until = now.time + SignedDuration::from_hours(5);
        owner.mail().start_trip(&["Contact 3".into()], until, Some("Shop".into()), now, None, Lifted::default())?;
        Ok(household)
    }

    fn next_fix(&mut self) -> Fix {
        self.now.time = self.now.time + FIX_EVERY;
        let point = HOME.travel(360.0 * self.random.f64(), Metres(15.0 * self.random.f64()));
        Fix { time: self.now.time, point, accuracy: Some(Metres(10.0)), source: Source::Gps, zone: None }
    }

    /// The time from the requests of so many contacts, which come at once, to the last of their answers.
    fn time_answers(&self, askers: usize) -> Result<std::time::Duration> {
        let mut lines = String::new();
        for contact in &self.contacts[..askers] {
            contact.mail().ask("Owner", &self.now, false)?;
            lines += &Host::new(contact, &self.now)?.take_posts();
        }
        let host = Host::new(&self.owner, &self.now)?;
        host.take_posts();
        let (taken, ()) = timed(|| {
            host.receive(&lines, &self.now);
            Ok(())
        })?;
        if host.take_posts().lines().count() == askers { Ok(taken) } else { Err("an answer is missing".into()) }
    }
}

/// The two installs take turns, so that whatever else the machine does falls on both alike.
pub fn during_a_stay() -> Result<()> {
    let mut runs = vec![];
    for (label, hours) in [("two hours", 2), ("30 days", 30 * 24)] {
        runs.push((label, Household::followed(SignedDuration::from_hours(hours))?, [vec![], vec![], vec![]]));
    }
    for _ in 0..ROUNDS {
        for (_, household, [record, plan, answer]) in &mut runs {
            let fixes = vec![household.next_fix()];
            let Household { owner, now, .. } = &*household;
            record.push(timed(|| Ok(owner.record(fixes, now)?))?.0);
            plan.push(timed(|| Ok(owner.sampling(Battery::Fine, now)?))?.0);
            answer.push(household.time_answers(1)?);
        }
    }
    for (label, _, times) in runs {
        for (call, times) in ["a fix", "the sensor plan", "an answer"].iter().zip(times) {
            report(&format!("four followers, {label}: {call}"), times);
        }
    }
    Ok(())
}

/// A large city has some ten thousand hospitals and practices. They lie evenly within 20 km, and ten places are hidden.
pub fn among_health_spots() -> Result<()> {
    let mut runs = vec![];
    for count in [0, 20_000] {
        let mut household = Household::new(1, SignedDuration::from_hours(2))?;
        let Household { owner, now, random, .. } = &mut household;
        let mut somewhere = || HOME.travel(360.0 * random.f64(), Metres(20_000.0 * random.f64().sqrt()));
        for nth in 0..10 {
            let place = Place::new(format!("Clinic {nth}"), Some(Kind::Health), somewhere());
            owner.apply(&Change::SetPlace { place }, now, None)?;
        }
        let rule = Rule { at: vec![Kind::Health.into()], ..Rule::new(Precision::Nothing, ANYONE) };
        owner.apply(&Change::AddRule { rule }, now, None)?;
        let spots: Vec<_> =
            (0..count).map(|_| HealthSpot { name: "A practice".into(), outline: vec![somewhere()] }).collect();
        let (taken, ()) = timed(|| Ok(owner.rules().add_health_spots("City", "1", &spots)?))?;
        println!("storing {count} health spots: {:.0} ms", taken.as_secs_f64() * 1e3);
        runs.push((count, household, vec![]));
    }
    for _ in 0..ROUNDS {
        for (_, household, times) in &mut runs {
            let fixes = vec![household.next_fix()];
            household.owner.record(fixes, &household.now)?;
            times.push(household.time_answers(1)?);
        }
    }
    runs.into_iter().for_each(|(count, _, times)| report(&format!("an answer among {count} health spots"), times));
    Ok(())
}

/// 100 paired contacts, 500 places within 5 km, and 200 rules, each of which hides one place from one contact.
pub fn under_a_large_policy() -> Result<()> {
    let mut household = Household::new(100, SignedDuration::from_hours(2))?;
    let Household { owner, now, random, .. } = &mut household;
    let mut policy = owner.rules().policy()?;
    for nth in 2..500 {
        let point = HOME.travel(360.0 * random.f64(), Metres(1000.0 + 4000.0 * random.f64().sqrt()));
        let place = Place::new(format!("Place {nth}"), None, point);
        let rule = Rule { who: vec![format!("Contact {}", nth % 100)], ..Rule::hiding(&place.name) };
        policy.rules.extend((policy.rules.len() < 200).then_some(rule));
        policy.places.push(Place { radius: Metres(if nth % 25 == 0 { 300.0 } else { 100.0 }), ..place });
    }
    owner.apply(&Change::Replace { policy }, now, None)?;
    let (mut record, mut answer) = (vec![], vec![]);
    for _ in 0..ROUNDS {
        let fixes = vec![household.next_fix()];
        record.push(timed(|| Ok(household.owner.record(fixes, &household.now)?))?.0);
        answer.push(household.time_answers(1)?);
    }
    report("a large policy: a fix", record);
    report("a large policy: an answer", answer);
    Ok(())
}

pub fn many_askers() -> Result<()> {
    for askers in [10, 30, 100] {
        let mut household = Household::new(askers, SignedDuration::from_hours(2))?;
        let mut round = |_| {
            let fixes = vec![household.next_fix()];
            household.owner.record(fixes, &household.now)?;
            household.time_answers(askers)
        };
        report(&format!("answering {askers} askers"), (0..15).map(&mut round).collect::<Result<_>>()?);
    }
    Ok(())
}
