//! How long each page takes on a simulated year: 525,600 fixes, 1,095 answered stays, 3,650 requests, 50 paired contacts
//! in 5 groups, 200 places and 30 rules.
//! `cargo bench -p thereabouts-screens [-- MAP_FILE]` lives in the middle of that map.

use std::collections::{BTreeMap, VecDeque};
use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant as Moment};

use jiff::SignedDuration;
use thereabouts_core::audit::{Answer, Reply};
use thereabouts_core::policy::{Change, Day, Group, Kind, Place, PlaceRef, Policy, Precision, Rule, TimeOfDay, Window};
use thereabouts_core::{Agent, Fix, Metres, Now, Point, Request, Settings, Source, TaskHandle};
use thereabouts_maps::Atlas;
use thereabouts_screens::{Device, Host, HostAction, LocationAccess, PageRequest, Platform, Screens};
use thereabouts_wording::SystemLocale;

const RUNS: usize = 21;

struct Idle;

impl Host for Idle {
    fn perform(&self, _: HostAction) {}
}

fn policy(middle: Point, random: &mut fastrand::Rng) -> Policy {
    let contacts: Vec<String> = (0..50).map(|n| format!("Contact {n}")).collect();
    let group = |n: usize| Group { name: format!("Group {n}"), members: contacts[n * 10..][..10].into() };
    let spot = |random: &mut fastrand::Rng| middle.travel(360.0 * random.f64(), Metres(5000.0 * random.f64().sqrt()));
    let place =
        |n: usize| Place::new(format!("Place {n}"), Some(Kind::ALL[n % 9]), if n == 0 { middle } else { spot(random) });
    let rule = |n: u16| Rule {
        when: vec![Window::new(
            &Day::ALL[..=usize::from(n % 7)],
            TimeOfDay::hour(n % 12),
            TimeOfDay::hour(12 + n % 11),
        )],
        at: (!n.is_multiple_of(3)).then(|| PlaceRef::named(format!("Place {n}"))).into_iter().collect(),
        ..Rule::new(Precision::ALL[usize::from(n % 4)], format!("Group {}", n % 5))
    };
    let groups = (0..5).map(group).collect();
    let places = (0..200).map(place).collect();
    let rules = (0..30).map(rule).collect();
    Policy { groups, places, rules, contacts, ..Policy::default() }
}

fn live_a_year(agent: &Agent, middle: Point, now: &Now) -> Result<(), Box<dyn Error>> {
    let mut random = fastrand::Rng::with_seed(1);
    let policy = policy(middle, &mut random);
    let start = now.time - SignedDuration::from_hours(365 * 24);
    let fix = |minute: i64| {
        // Home, work, and then somewhere else each day, now and then without a name.
        let evening = policy.places[(minute / 1440) as usize % 200]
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
        contact: policy.contacts[n as usize % 50].clone(),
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
fn pair_all(agent: &Agent, now: &Now) -> Result<(), Box<dyn Error>> {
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

/// Times a change that shares more, which is compared with the rules before it for the safety record.
fn widen(agent: &Agent, now: &Now) -> Result<(), Box<dyn Error>> {
    let rule = Rule::new(Precision::Exact, "Group 0");
    let mut times = vec![];
    for _ in 0..RUNS {
        let started = Moment::now();
        agent.apply(&Change::AddRule { rule: rule.clone() }, now, None)?;
        times.push(started.elapsed());
        agent.apply(&Change::RemoveRule { rule: rule.clone() }, now, None)?;
    }
    times.sort();
    println!("\n{:>7.1} ms  adding a share rule", times[RUNS / 2].as_secs_f64() * 1e3);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let now = Now { time: "2027-05-05T23:00:00Z".parse()?, zone: "UTC".parse()? };
    let atlas = Atlas::open(&folder.path().join("maps"))?;
    std::env::args().skip(1).filter(|it| !it.starts_with("--")).try_for_each(|file| atlas.add(file.as_ref(), "map"))?;
    let middle = atlas.files().first().map_or(Point { lat: 52.09, lon: 5.12 }, |file| file.bounds.middle());
    let path = folder.path().to_string_lossy();
    let agent = Arc::new(Agent::new(&path, None)?);
    live_a_year(&agent, middle, &now)?;
    pair_all(&agent, &now)?;
    agent.catch_up(&now, &TaskHandle::default())?;
    let platform = Platform::Android;
    let location = LocationAccess::Always;
    let device = Device {
        platform,
        location,
        notifications: true,
        runs_in_background: true,
        can_lock: true,
        locale: SystemLocale::default(),
        system: String::new(),
        blocks_alarms: false,
        saves_battery: false,
    };
    let screens = Screens::new(agent.clone(), &path, device, Arc::new(Idle))?;
    screens.serve(&PageRequest { path: "/".into(), form: None }, &now);
    // That page has started a search on the worker thread.
    std::thread::sleep(Duration::from_secs(3));

    // The first link that is found to each page.
    let mut medians = BTreeMap::new();
    let mut open = VecDeque::from([String::new(), "welcome-start".into()]);
    while let Some(link) = open.pop_front() {
        let name = link.split('=').next().unwrap_or_default().to_owned();
        if medians.contains_key(&name) || name.contains('.') {
            continue;
        }
        let request = PageRequest { path: format!("/{link}"), form: None };
        let mut html = vec![];
        let mut times = [Duration::ZERO; RUNS].map(|_| {
            let started = Moment::now();
            html = screens.serve(&request, &now).body;
            started.elapsed()
        });
        times.sort();
        medians.insert(name, times[RUNS / 2]);
        let html = String::from_utf8(html)?;
        open.extend(html.split(" href=\"").skip(1).filter_map(|rest| rest.split('"').next()).map(str::to_owned));
    }
    medians.iter().for_each(|(name, median)| println!("{:>7.1} ms  /{name}", median.as_secs_f64() * 1e3));
    redraw(&screens, middle, &now);
    widen(&agent, &now)
}

/// Times what the script asks for when a map that fills a phone's screen comes to rest. Each of the runs looks at
/// another spot, on a spiral around `middle`, so some of them have new tiles to read.
fn redraw(screens: &Screens, middle: Point, now: &Now) {
    println!("\n median   slowest  redrawing 390 x 844 pixels");
    for (page, zoom) in
        ["timeline", "places"].into_iter().flat_map(|page| [16, 14, 12, 9, 6, 2].map(|zoom| (page, zoom)))
    {
        let metres_a_pixel = 78_184.0 * middle.lat.to_radians().cos() / f64::from(1 << zoom);
        let mut times: [Duration; RUNS] = std::array::from_fn(|run| {
            let Point { lat, lon } = middle.travel(100.0 * run as f64, Metres(10.0 * run as f64 * metres_a_pixel));
            let view = format!("map-lat={lat}&map-lon={lon}&map-zoom={zoom}&map-width=390&map-height=844");
            let request = PageRequest { path: format!("/{page}?live=yes&map-only=yes&{view}"), form: None };
            let started = Moment::now();
            assert_eq!(screens.serve(&request, now).status, 200);
            started.elapsed()
        });
        times.sort();
        let [median, slowest] = [times[RUNS / 2], times[RUNS - 1]].map(|time| time.as_secs_f64() * 1e3);
        println!("{median:>4.1} ms  {slowest:>5.1} ms  /{page} at zoom {zoom}");
    }
}
