//! An edit keeps to its evidence, whatever the rules and the answers. The rules are tried at every half-hour and every
//! spot, before and after, so nothing here relies on the search's own account of what an edit does.

use fastrand::Rng;
use thereabouts_core::audit::{Answer, Stretch, observations};
use thereabouts_core::learn::defaults::draft;
use thereabouts_core::policy::{ANYONE, Day, Group, Kind, PlaceRef, Policy, TimeOfDay, Window};

use crate::*;

const SEEDS: u64 = 300;
const CONTACTS: [&str; 6] = ["Ana", "Ben", "Cleo", "Dev", "Eve", "Finn"];
const GROUPS: [&str; 3] = ["Family", "Friends", "Colleagues"];
const CAFE: Point = Point { lat: 48.26, lon: 16.37 };
const UNNAMED: Point = Point { lat: 48.28, lon: 16.37 };
const SPOTS: [Point; 7] = [HOME, OFFICE, CLINIC, BAR, CAFE, UNNAMED, NOWHERE];
/// Three hours to either side, half of a gap that is too short to keep, and the rounding to half-hours.
const FURTHEST_MINUTES: i64 = 3 * 60 + 90 + 30;

fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.u32(..items.len() as u32) as usize].clone()
}

fn random_rule(rng: &mut Rng) -> Rule {
    let places =
        [Kind::Home.into(), Kind::Food.into(), Kind::Health.into(), PlaceRef::named("Office"), PlaceRef::named("Bar")];
    let audiences = [&GROUPS[..], &GROUPS, &CONTACTS[..2], &[ANYONE]].concat();
    let mut rule = Rule::new(pick(rng, &Precision::ALL), pick(rng, &audiences));
    let other = pick(rng, &GROUPS).to_owned();
    if rng.u8(..4) == 0 && rule.who != [ANYONE] && !rule.who.contains(&other) {
        rule.who.push(other);
    }
    if rng.u8(..3) == 0 {
        let days = pick(rng, &[&Day::ALL[..], &Day::WEEKDAYS, &Day::WEEKEND]);
        let from = rng.u16(..24);
        rule.when = vec![Window::new(days, TimeOfDay::hour(from), TimeOfDay::hour((from + rng.u16(2..14)) % 24 + 1))];
    }
    match rng.u8(..4) {
        0 => rule.not_at = vec![pick(rng, &places)],
        1 => rule.at = vec![pick(rng, &places)],
        _ if rule.hides() => rule.at = vec![pick(rng, &places)],
        _ => {}
    }
    rule
}

fn random_story(rng: &mut Rng) -> Story {
    let mut story = Story::new("");
    let policy = &mut story.0.policy;
    policy.contacts = CONTACTS.map(String::from).into();
    let members = |rng: &mut Rng| CONTACTS.into_iter().filter(|_| rng.u8(..5) < 2).map(String::from).collect();
    policy.groups = GROUPS.map(|name| Group { name: name.into(), members: members(rng) }).into();
    policy.places.push(Place::new("Cafe", Some(Kind::Food), CAFE));
    story.0.unnamed.push(Place::new("1", None, UNNAMED));
    for _ in 0..rng.u8(..6) {
        story.apply(&Change::AddRule { rule: random_rule(rng) });
    }
    for day in 0..14 {
        let outing = pick(rng, &SPOTS[2..]);
        let stays = [(0..8, HOME), (9..17, OFFICE), (18..20, outing), (21..24, HOME)];
        story.0.routine.extend(stays.map(|(hours, point)| stint(day, hours, point)));
    }
    story.0.now = at(14, 0);
    // With few groups in the answers, the others are bystanders.
    let groups: Vec<&str> = (0..rng.u8(1..=3)).map(|_| pick(rng, &[&GROUPS[..], &[ANYONE]].concat())).collect();
    for serial in 1..=rng.i64(1..=10) {
        let group = pick(rng, &groups);
        let said = random_evidence(rng, &story.0, group, serial);
        story.0.observations.extend(said);
    }
    story
}

/// One answer or verdict about `group`, of any kind.
fn random_evidence(rng: &mut Rng, snapshot: &EvidenceSnapshot, group: &str, serial: i64) -> Vec<Observation> {
    let members = snapshot.policy.members_asked_as(group);
    let stay = pick(rng, &snapshot.routine);
    let precision = pick(rng, &Precision::ALL[1..]);
    let half = Span { end: stay.span.middle(), ..stay.span };
    let answer = match rng.u8(..7) {
        0 => Answer::PartGroup { allowed: members.iter().filter(|_| rng.bool()).cloned().collect(), precision },
        1 => Answer::PartTime { allowed: vec![half], precision },
        2 => Answer::Mixed { allowed: vec![Stretch { span: half, precision }], exceptions: vec![] },
        3 | 4 => Answer::Deny,
        _ => Answer::Allow { precision },
    };
    let said = observations(&stay, group, &answer, &members, (snapshot.now, serial));
    let follow_up = pick(rng, &[None, None, None, Some(FollowUp::AlwaysHere), Some(FollowUp::ChangedMind)]);
    match said.first() {
        Some(first) if !members.is_empty() && rng.u8(..3) == 0 => {
            let span = Span { start: half.end, end: half.end };
            vec![Observation {
                person: Person::contact(pick(rng, &members)),
                span,
                basis: Basis::Verdict,
                ..first.clone()
            }]
        }
        _ => said.into_iter().map(|one| Observation { follow_up, ..one }).collect(),
    }
}

/// A decision that differs.
#[derive(Debug)]
struct Difference {
    person: Person,
    point: Point,
    time: Instant,
    before: Precision,
    after: Precision,
}

fn differences(books: &[Rulebook; 2]) -> Vec<Difference> {
    let mut found = vec![];
    for point in SPOTS {
        let located = books.each_ref().map(|book| book.locate(point, Some(Observation::STINT_ACCURACY)));
        let contacts = CONTACTS.into_iter().map(Person::contact);
        for person in contacts.chain(GROUPS.map(Person::of_group)) {
            for time in (0..336).map(|slot| at(0, 0) + SignedDuration::from_mins(30 * slot + 15)) {
                let [before, after] =
                    [0, 1].map(|side| books[side].decide(&person, time, &Zone::utc(), &located[side]).precision);
                found.extend((before != after).then(|| Difference {
                    person: person.clone(),
                    point,
                    time,
                    before,
                    after,
                }));
            }
        }
    }
    found
}

fn groups_of(policy: &Policy, person: &Person) -> Vec<String> {
    let Person::Contact { name } = person else { return vec![person.name().into()] };
    let groups: Vec<String> = policy.groups_of(name).map(String::from).collect();
    if groups.is_empty() { vec![ANYONE.into()] } else { groups }
}

fn minute_of_day(time: Instant) -> i64 {
    time.seconds() / 60 % 1440
}

fn holds_at_all_hours(one: &Observation) -> bool {
    one.follow_up == Some(FollowUp::AlwaysHere) && one.basis == Basis::Whole
}

fn is_night(time: Instant) -> bool {
    !(6 * 60..22 * 60).contains(&minute_of_day(time))
}

fn check_reach(snapshot: &EvidenceSnapshot, difference: &Difference, context: &str) {
    let Difference { person, point, time, before, after } = difference;
    let policy = &snapshot.policy;
    let own_groups = groups_of(policy, person);
    let shares_a_group = |one: &&Observation| groups_of(policy, &one.person).iter().any(|it| own_groups.contains(it));
    let about_them: Vec<&Observation> = snapshot.observations.iter().filter(shares_a_group).collect();
    let is_empty_group = policy.group(person.name()).is_some_and(|group| group.members.is_empty());
    assert!(!about_them.is_empty() || (is_empty_group && after < before), "a bystander: {difference:?} {context}");
    if after < before {
        return;
    }
    let allowing: Vec<&Observation> = about_them.into_iter().filter(|one| one.wanted >= *after).collect();
    let is_near = |moment: Instant| {
        let apart = (minute_of_day(moment) - minute_of_day(*time)).abs();
        apart.min(1440 - apart) <= FURTHEST_MINUTES
    };
    let is_general = |one: &&Observation| !holds_at_all_hours(one);
    let reaches_the_hour =
        allowing.iter().any(|one| if is_general(one) { one.moments().any(is_near) } else { one.point == *point });
    assert!(reaches_the_hour, "too far in time: {difference:?} {context}");

    let here: Vec<&&Observation> = allowing.iter().filter(|one| one.point == *point).collect();
    let is_alike =
        |one: &&Observation| is_general(one) && [one.point, *point].iter().all(|it| [BAR, CAFE].contains(it));
    let places = SPOTS.iter().filter(|spot| allowing.iter().any(|one| is_general(one) && one.point == **spot)).count();
    let reaches_the_place = match *point {
        HOME if is_night(*time) => here.iter().any(|one| holds_at_all_hours(one) || one.moments().any(is_night)),
        HOME | CLINIC => !here.is_empty(),
        _ => !here.is_empty() || allowing.iter().any(is_alike) || places >= 3,
    };
    assert!(reaches_the_place, "too far in place: {difference:?} {context}");
}

/// Checks a suggestion's or a draft's change, and gives what it does.
fn check_change(snapshot: &EvidenceSnapshot, change: &Change, breaks: &Tally, context: &str) -> Vec<Difference> {
    let after = snapshot.policy.changed(change, snapshot.now).unwrap();
    let books = [snapshot.policy.clone(), after].map(|policy| Rulebook::new(policy).unwrap());
    let differences = differences(&books);
    differences.iter().for_each(|difference| check_reach(snapshot, difference, context));
    let is_broken = |one: &&Observation| one.wrong_moments(&books[1]) > one.wrong_moments(&books[0]);
    let mut broken: Vec<i64> = snapshot.observations.iter().filter(is_broken).map(|one| one.serial).collect();
    broken.dedup();
    assert!(broken.len() <= breaks.count as usize, "it does not say that it goes against {broken:?} {context}");
    differences
}

fn check_headline(policy: &Policy, headline: &str, differences: &[Difference], context: &str) {
    let begins = |starts: &[&str]| starts.iter().any(|start| headline.starts_with(start));
    let is_limit = headline.starts_with("Show") && headline.contains(" only ");
    let promises_no_gain = is_limit || begins(&["Hide", "Stop showing", "Take"]);
    let promises_no_loss =
        !is_limit && !headline.contains("instead of") && begins(&["Also", "Show", "Stop hiding", "Put"]);
    for difference @ Difference { person, before, after, .. } in differences {
        let is_untrue = if after > before { promises_no_gain } else { promises_no_loss };
        assert!(!is_untrue, "the headline is untrue of {difference:?} {context}");
        let mut names = groups_of(policy, person);
        names.iter_mut().filter(|name| *name == ANYONE).for_each(|name| *name = "everyone else".into());
        names.extend([person.name().into(), "all contacts".into()]);
        assert!(names.iter().any(|name| headline.contains(name)), "{person:?} is not named {context}");
    }
}

#[test]
fn every_suggestion_and_draft_keeps_to_its_evidence_and_says_what_it_does() {
    let mut suggestions = 0;
    let mut drafts = 0;
    for seed in 0..SEEDS {
        let story = random_story(&mut Rng::with_seed(seed));
        let snapshot = &story.0;
        let rules = story.sentences(&snapshot.policy.rules);
        for proposal in story.suggestions(&[]) {
            let headline = story.headline(&proposal);
            let context = format!("(seed {seed}: {headline}: {} from {rules:#?})", story.text(&proposal));
            let differences = check_change(snapshot, &proposal.change, &proposal.breaks, &context);
            check_headline(&snapshot.policy, &headline, &differences, &context);
            assert!(proposal.fixes.count > 0, "it follows no answer {context}");
            suggestions += 1;
        }
        if let Some(draft) = draft(snapshot, &TaskHandle::default()).unwrap() {
            let context = format!("(seed {seed}: the draft {:#?} from {rules:#?})", story.sentences(&draft.rules));
            check_change(snapshot, &draft.change, &draft.breaks, &context);
            drafts += 1;
        }
    }
    assert!(
        suggestions > SEEDS / 2 && drafts > SEEDS / 10,
        "only {suggestions} suggestions and {drafts} drafts were tried"
    );
}
