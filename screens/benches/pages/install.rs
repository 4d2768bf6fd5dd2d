//! A simulated install with a year of history: 525,600 fixes, 1,095 answered stays and 3,650 requests.

use std::path::Path;

use jiff::SignedDuration;
use thereabouts_core::audit::{Answer, Reply};
use thereabouts_core::policy::{Change, Day, Group, Kind, Place, PlaceRef, Policy, Precision, Rule, TimeOfDay, Window};
use thereabouts_core::{Agent, Fix, Metres, Now, Point, Request, Settings, Source, TaskHandle};

use crate::Result;

/// How much the policy holds. Every contact is paired, and is in one group.
#[derive(Debug)]
pub struct Size {
    contacts: usize,
    groups: usize,
    places: usize,
    rules: u16,
}

pub const SIZES: [(&str, Size); 2] = [
    ("small", Size { contacts: 6, groups: 3, places: 10, rules: 6 }),
    ("large", Size { contacts: 100, groups: 10, places: 500, rules: 200 }),
];

/// Makes the install in `folder`, of an owner who lives at `middle`.
pub fn make(folder: &Path, size: &Size, middle: Point, now: &Now) -> Result<Agent> {
    let agent = Agent::new(&folder.to_string_lossy(), None)?;
    // One that an earlier run has left is used again.
    if agent.history().is_empty()? {
        live_a_year(&agent, size, middle, now)?;
        pair_all(&agent, now)?;
    }
    agent.catch_up(now, &TaskHandle::default())?;
    Ok(agent)
}

/// The places lie within 5 km, so many overlap. A quarter of the rules hide, and one in five is for a single contact.
fn policy(size: &Size, middle: Point, random: &mut fastrand::Rng) -> Policy {
    let contacts: Vec<String> = (0..size.contacts).map(|n| format!("Contact {n}")).collect();
    let members = contacts.chunks(size.contacts / size.groups);
    let groups = (0..).zip(members).map(|(n, it)| Group { name: format!("Group {n}"), members: it.into() }).collect();
    let spot = |random: &mut fastrand::Rng| middle.travel(360.0 * random.f64(), Metres(5000.0 * random.f64().sqrt()));
    let place = |n: usize| Place {
        radius: Metres(if n % 25 == 24 { 300.0 } else { 100.0 }),
        ..Place::new(format!("Place {n}"), Some(Kind::ALL[n % 9]), if n == 0 { middle } else { spot(random) })
    };
    let places = (0..size.places).map(place).collect();
    let rule = |n: u16| {
        let nth = usize::from(n);
        let precision = Precision::ALL[(nth + 1) % 4];
        let who = match nth % 5 {
            4 => format!("Contact {}", nth * 7 % size.contacts),
            _ => format!("Group {}", nth / 5 % size.groups),
        };
        let at = match nth % 12 {
            0 | 6 => vec![],
            3 | 9 => vec![Kind::ALL[2 + nth % 7].into()],
            _ => vec![PlaceRef::named(format!("Place {nth}"))],
        };
        let (from, to) = (TimeOfDay::hour(n % 12), TimeOfDay::hour(12 + n % 11));
        Rule { when: vec![Window::new(&Day::ALL[..=nth % 7], from, to)], at, ..Rule::new(precision, who) }
    };
    Policy { groups, places, rules: (0..size.rules).map(rule).collect(), contacts, ..Policy::default() }
}

fn live_a_year(agent: &Agent, size: &Size, middle: Point, now: &Now) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let policy = policy(size, middle, &mut random);
    let start = now.time - SignedDuration::from_hours(365 * 24);
    let fix = |minute: i64| {
        // Home, work, and then somewhere else each day, now and then without a name.
        let evening = policy.places[(minute / 1440) as usize % size.places]
            .point()
            .travel(0.0, Metres(300.0 * (minute / 1440 % 2) as f64));
        let point = [middle, policy.places[1].point(), evening][(minute % 1440 / 480) as usize];
        let point = point.travel(360.0 * random.f64(), Metres(20.0 * random.f64()));
        Fix {
            time: start + SignedDuration::from_mins(minute + 1),
            point,
            accuracy: Some(Metres(15.0)),
            source: Source::Gps,
            zone: None,
        }
    };
    agent.record((0..365 * 1440).map(fix).collect(), now)?;
    agent.apply(&Change::Replace { policy: policy.clone() }, now, None)?;
    agent.set_settings(&Settings { set_up: true, ..Settings::default() }, now)?;
    let request = |n: i64| Request {
        contact: policy.contacts[n as usize % size.contacts].clone(),
        time: start + SignedDuration::from_mins(144 * n + 9),
    };
    agent.request(&(0..3650).map(request).collect::<Vec<_>>(), now)?;
    let stints = agent.history().stints(None)?;
    let mut replies = vec![];
    for stint in &stints[..stints.len() - 5] {
        let question = agent.learning().question_about(stint.id)?.id;
        let answer = if stint.place.is_some() { Answer::Allow { precision: Precision::Area } } else { Answer::Deny };
        replies.extend(policy.groups.iter().map(|it| Reply::new(question, &it.name, answer.clone())));
    }
    Ok(agent.learning().answer(&replies, &now.at(now.time - SignedDuration::from_hours(24)))?)
}

/// Pairs every contact by hand. One other install plays them all.
fn pair_all(agent: &Agent, now: &Now) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let other = Agent::new(&folder.path().to_string_lossy(), None)?;
    for name in &agent.rules().policy()?.contacts {
        let carry = |from: &Agent, to: &Agent| {
            to.mail().receive_by_hand(&from.mail().messages_to_carry(name, now)?.join("\n"), now)?;
            from.mail().mark_carried(name, now)
        };
        other.contacts().join(name, &agent.contacts().invite(name, now)?, now)?;
        carry(&other, agent)?;
        carry(agent, &other)?;
        let code = agent.contacts().get(name, now)?.code.ok_or("no code")?;
        for (from, to) in [(agent, &other), (&other, agent)] {
            from.contacts().confirm(name, &code, now)?;
            carry(from, to)?;
        }
    }
    Ok(())
}
