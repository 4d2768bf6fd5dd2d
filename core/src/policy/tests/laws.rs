use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::*;

const CONTACTS: [&str; 3] = ["Ana", "Ben", "Cleo"];

pub(super) fn near() -> impl Strategy<Value = Point> {
    (0.0..360.0, 0.0..400.0).prop_map(|(bearing, metres)| OFFICE.travel(bearing, Metres(metres)))
}

fn window() -> impl Strategy<Value = Window> {
    (subsequence(Day::ALL.to_vec(), 0..7), 0..1440u16, 1..1440u16).prop_map(|(days, from, length)| Window {
        days,
        from: TimeOfDay(from),
        to: TimeOfDay((from + length) % 1440),
    })
}

fn rule() -> impl Strategy<Value = Rule> {
    let who = subsequence(["Ana", "Ben", "Team", ANYONE].map(String::from).to_vec(), 1..3);
    let references = ["P0", "P1", "P2", "kind:home", "kind:health", "kind:unlabeled"].map(|text| text.parse().unwrap());
    let places = || subsequence(references.to_vec(), 0..2);
    let instant = || proptest::option::weighted(0.1, (0..7 * 86_400i64).prop_map(after_monday));
    (select(Precision::ALL.to_vec()), who, vec(window(), 0..3), places(), places(), instant(), instant()).prop_map(
        |(precision, who, when, at, not_at, since, until)| Rule {
            lifts_zones: false,
            id: None,
            action: precision.into(),
            who,
            when,
            at,
            not_at,
            since,
            until: until.filter(|_| until > since),
        },
    )
}

fn after_monday(seconds: i64) -> Instant {
    monday("00:00").time + jiff::SignedDuration::from_secs(seconds)
}

pub(super) fn policy() -> impl Strategy<Value = Policy> {
    let place = (near(), select(vec![None, Some(Kind::Home), Some(Kind::Health)]), 30.0..250.0);
    (vec(place, 3), subsequence(CONTACTS.map(String::from).to_vec(), 0..3), vec(rule(), 0..8)).prop_map(
        |(places, members, rules)| Policy {
            contacts: CONTACTS.map(String::from).to_vec(),
            groups: vec![Group { name: "Team".into(), members }],
            places: (places.into_iter().enumerate())
                .map(|(n, (point, kind, radius))| Place {
                    radius: Metres(radius),
                    ..Place::new(format!("P{n}"), kind, point)
                })
                .collect(),
            rules,
            ..Policy::default()
        },
    )
}

#[derive(Clone, Debug)]
struct Case {
    contact: &'static str,
    at: Now,
    point: Point,
    accuracy: f64,
}

fn case() -> impl Strategy<Value = Case> {
    let zone = select(vec!["UTC", "Asia/Kathmandu", "America/Los_Angeles"]);
    (select(CONTACTS.to_vec()), 0..7 * 86_400i64, zone, near(), 0.0..300.0).prop_map(
        |(contact, seconds, zone, point, accuracy)| Case {
            contact,
            at: Now { time: after_monday(seconds), zone: zone.parse().unwrap() },
            point,
            accuracy,
        },
    )
}

fn decide(policy: &Policy, case: &Case) -> Precision {
    Rulebook::new(policy.clone())
        .unwrap()
        .what_if(case.contact, &case.at, case.point, Some(Metres(case.accuracy)))
        .precision
}

/// Whether a rule matches, worked out the long way.
fn matches(policy: &Policy, rule: &Rule, case: &Case) -> bool {
    let away = |place: &Place| place.point().distance(case.point).0;
    let is_at = |place: &Place, surely: bool| match surely {
        true => away(place) <= place.radius.0 && case.accuracy <= place.radius.0.max(100.0),
        false => away(place) <= place.radius.0 + case.accuracy,
    };
    let holds = |reference: &PlaceRef, surely: bool| match reference {
        PlaceRef::Named { name } => is_at(policy.place(name).unwrap(), surely),
        PlaceRef::OfKind { kind } => policy.places.iter().any(|p| p.kind == Some(*kind) && is_at(p, surely)),
        PlaceRef::Unlabeled => !policy.places.iter().any(|p| p.kind.is_some() && is_at(p, !surely)),
    };
    let clock = case.at.zone.wall_clock(case.at.time);
    let minute = TimeOfDay(clock.hour() as u16 * 60 + clock.minute() as u16);
    let today = clock.weekday().to_monday_zero_offset() as usize;
    let is_open = |window: &Window| {
        let starts_on = |day: usize| window.days.is_empty() || window.days.contains(&Day::ALL[day % 7]);
        match window.from < window.to {
            true => starts_on(today) && window.from <= minute && minute < window.to,
            false => (starts_on(today) && window.from <= minute) || (starts_on(today + 6) && minute < window.to),
        }
    };
    rule.who.iter().any(|who| who == ANYONE || who == case.contact || policy.groups_of(case.contact).any(|g| g == who))
        && rule.since.is_none_or(|since| since <= case.at.time)
        && rule.until.is_none_or(|until| case.at.time < until)
        && (rule.when.is_empty() || rule.when.iter().any(is_open))
        && (rule.at.is_empty() || rule.at.iter().any(|place| holds(place, !rule.hides())))
        && !rule.not_at.iter().any(|place| holds(place, rule.hides()))
}

proptest! {
    #[test]
    fn a_matching_hide_wins_and_otherwise_the_finest_share(policy in policy(), cases in vec(case(), 20)) {
        for case in cases {
            let matching: Vec<_> = policy.rules.iter().filter(|rule| matches(&policy, rule, &case)).collect();
            let finest = matching.iter().map(|rule| rule.action.precision()).max().unwrap_or_default();
            let wanted = if matching.iter().any(|rule| rule.hides()) { Precision::Nothing } else { finest };
            prop_assert_eq!(decide(&policy, &case), wanted);
        }
    }

    #[test]
    fn no_share_rule_means_no_sharing(mut policy in policy(), case in case()) {
        policy.rules.retain(Rule::hides);
        prop_assert_eq!(decide(&policy, &case), Precision::Nothing);
    }

    #[test]
    fn a_stranger_gets_nothing_even_by_a_groups_name(policy in policy(), case in case(), contact in select(vec!["Eve", "Team", ANYONE])) {
        prop_assert_eq!(decide(&policy, &Case { contact, ..case }), Precision::Nothing);
    }

    #[test]
    fn order_never_matters(policy in policy(), case in case(), seed: u64) {
        let mut shuffled = policy.clone();
        fastrand::Rng::with_seed(seed).shuffle(&mut shuffled.rules);
        shuffled.places.reverse();
        prop_assert_eq!(decide(&shuffled, &case), decide(&policy, &case));
    }

    #[test]
    fn a_worse_fix_never_shares_more(policy in policy(), case in case(), worse in 0.0..500.0) {
        let poorer = Case { accuracy: case.accuracy + worse, ..case.clone() };
        prop_assert!(decide(&policy, &poorer) <= decide(&policy, &case));
    }

    #[test]
    fn a_policy_survives_both_file_formats(policy in policy()) {
        prop_assert_eq!(&parse_policy(policy_to_toml(&policy).unwrap().as_bytes()).unwrap(), &policy);
        prop_assert_eq!(&parse_policy(&serde_json::to_vec(&policy).unwrap()).unwrap(), &policy);
    }

    #[test]
    fn windows_survive_being_joined(windows in vec(window(), 1..5)) {
        let week = Week::of(&windows);
        prop_assert!(Week::of(&week.windows()) == week);
    }

    #[test]
    fn whoever_would_see_more_is_in_the_preview(before in policy(), other in policy(), cases in vec(case(), 20)) {
        let after = Policy { rules: other.rules, groups: other.groups, ..before.clone() };
        let [old, new] = [&before, &after].map(|policy| Rulebook::new(policy.clone()).unwrap());
        for case in cases.into_iter().map(|case| Case { accuracy: 0.0, ..case }) {
            if decide(&after, &case) > decide(&before, &case) {
                let now = case.at.at(after_monday(0));
                let gains = Preview::new(&old, &new, 1, &now).gains;
                prop_assert!(gains.iter().any(|gain| gain.who.contains(&Person::contact(case.contact))));
            }
        }
    }
}
