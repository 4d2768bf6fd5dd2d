//! Arrivals and trips agree with the timeline, however the fixes come.

use crate::*;

/// Ben's way, in metres north of his home, and the fixes that it gives.
struct Way {
    time: Instant,
    at: f64,
    fixes: Vec<Fix>,
}

impl Way {
    fn from_home(ben: &Phone) -> Self {
        Self { time: ben.time(), at: 0.0, fixes: vec![] }
    }

    fn report(&mut self, after: SignedDuration, metres: f64, accuracy: f64) {
        self.time = self.time + after;
        self.fixes.push(fix(self.time, north(HOME, metres), accuracy));
    }

    /// With a fix every half minute.
    fn go(mut self, to: f64, length: i64) -> Self {
        for nth in 1..=2 * length {
            self.report(minutes(1) / 2, self.at + (to - self.at) * nth as f64 / (2 * length) as f64, 10.0);
        }
        Self { at: to, ..self }
    }

    /// With a fix a minute, which scatter by a part of their error.
    fn rest(mut self, length: i64, accuracy: f64) -> Self {
        for nth in 0..length {
            self.report(minutes(1), self.at + (nth % 3 - 1) as f64 * accuracy / 4.0, accuracy);
        }
        self
    }

    fn silence(self, length: SignedDuration) -> Self {
        Self { time: self.time + length, ..self }
    }

    /// What Ana hears if the fixes come so many at a time: the place, whether it is an arrival, and when.
    fn heard(&self, (ben, ana, ntfy): &(Phone, Phone, Ntfy), at_a_time: usize) -> Vec<(String, bool, Instant)> {
        let deliver = |batch: &[Fix]| {
            ben.wait((batch[batch.len() - 1].time - ben.time()).max(SignedDuration::ZERO));
            ben.record(batch.to_vec(), &ben.now()).unwrap();
            let has_posted = ntfy.posts_by(ben) > 0;
            ntfy.sync(&[ana]);
            let answer = ana.knows("Ben").answer.filter(|_| has_posted)?;
            answer.crossing.clone().map(|crossing| (crossing.place, crossing.has_arrived, answer.seen()))
        };
        self.fixes.chunks(at_a_time).filter_map(deliver).collect()
    }

    fn told(&self, household: &(Phone, Phone, Ntfy)) -> Vec<String> {
        let word = |(place, has_arrived, _)| format!("{} {place}", if has_arrived { "at" } else { "left" });
        self.heard(household, 1).into_iter().map(word).collect()
    }
}

/// Ben is at home, and tells Ana of places that are given by a name, metres north and a radius.
fn watching(places: &[(&str, f64, f64)]) -> (Phone, Phone, Ntfy) {
    let (ben, ana, ntfy) = ben_and_ana();
    for &(name, metres, radius) in places {
        let place = Place { radius: Metres(radius), ..Place::new(name, None, north(HOME, metres)) };
        ben.change(Change::SetPlace { place });
    }
    ben.stay(HOME, hours(1));
    let names: Vec<String> = places.iter().map(|place| place.0.into()).collect();
    ben.contacts().tell_arrivals("Ana", &names, &ben.now()).unwrap();
    (ben, ana, ntfy)
}

const SCHOOL: (&str, f64, f64) = ("School", 2000.0, 100.0);

#[test]
fn a_crossing_has_the_same_time_however_the_fixes_are_batched_or_delayed() {
    let heard = |at_a_time, delay| {
        let household = watching(&[SCHOOL]);
        let way = Way::from_home(&household.0).go(2000.0, 5).rest(15, 10.0).go(0.0, 5).rest(5, 10.0);
        household.0.wait(delay);
        way.heard(&household, at_a_time)
    };
    let one_by_one = heard(1, hours(0));
    assert_eq!(one_by_one.iter().map(|(_, has_arrived, _)| *has_arrived).collect::<Vec<_>>(), [true, false]);
    assert_eq!([heard(7, hours(0)), heard(1, hours(3))], [one_by_one.clone(), one_by_one.clone()]);
    assert_eq!(heard(1000, hours(3)), one_by_one[1..]);
}

#[test]
fn poor_fixes_indoors_make_an_arrival_even_under_a_rule_for_that_place_alone() {
    let household = watching(&[SCHOOL]);
    let at_school = Rule { at: vec![PlaceRef::named("School")], ..Rule::new(Precision::Exact, "Family") };
    household.0.change(Change::ReplaceRule { old: Rule::new(Precision::Exact, "Family"), new: at_school });
    let way = Way::from_home(&household.0).go(1800.0, 4);
    assert_eq!(Way { at: 2000.0, ..way }.rest(20, 120.0).told(&household), ["at School"]);
}

#[test]
fn a_phone_that_falls_silent_on_arriving_tells_of_the_stay_once_it_wakes() {
    let household = watching(&[SCHOOL]);
    let way = Way::from_home(&household.0).go(2000.0, 5);
    let arrived = way.time;
    let heard = way.silence(hours(6)).go(0.0, 5).heard(&household, 1);
    assert_eq!((&heard[0], heard[1].1), (&("School".into(), true, arrived), false));
}

#[test]
fn a_frozen_position_that_the_timeline_rejects_is_no_departure_and_no_update() {
    let household = watching(&[SCHOOL]);
    let (ben, _, ntfy) = &household;
    let cleo = ben.another();
    ntfy.pair((ben, "Ben"), (&cleo, "Cleo"));
    ben.change(Change::AddRule { rule: Rule::new(Precision::Exact, "Cleo") });
    assert_eq!(Way::from_home(ben).go(2000.0, 5).rest(30, 10.0).told(&household), ["at School"]);
    ben.contacts().keep_updated("Cleo", true, &ben.now()).unwrap();
    ntfy.posts_by(ben);
    let lines = ben.lines().len();
    let mut way = Way { at: 2000.0, ..Way::from_home(ben) };
    (0..6).for_each(|_| way.report(minutes(1), 1600.0, 150.0));
    assert_eq!((way.rest(10, 10.0).told(&household), ben.lines().len()), (vec![], lines));
}

#[test]
fn of_nested_places_the_inner_is_told_on_arriving() {
    let village = ("Village", 2200.0, 1500.0);
    for places in [[SCHOOL, village], [village, SCHOOL]] {
        let household = watching(&places);
        assert_eq!(Way::from_home(&household.0).go(2000.0, 5).rest(10, 10.0).told(&household), ["at School"]);
    }
}

#[test]
fn a_departure_and_an_arrival_that_one_fix_begins_are_both_news() {
    let household = watching(&[SCHOOL, ("Pool", 2250.0, 80.0)]);
    let mut way = Way::from_home(&household.0).go(2000.0, 5).rest(10, 10.0);
    way.at = 2250.0;
    assert_eq!(way.rest(5, 10.0).told(&household), ["at School", "left School", "at Pool"]);
}

#[test]
fn a_visit_during_a_pause_is_not_told_when_its_fixes_come_afterwards_whatever_the_clock_said() {
    for [at_pause, at_resume] in [[0, 0], [1, 0], [0, -1]] {
        let mut household = watching(&[SCHOOL]);
        let way = Way::from_home(&household.0).go(2000.0, 5).rest(15, 10.0).go(0.0, 5);
        let ben = &mut household.0;
        ben.ahead = days(at_pause);
        ben.change(Change::Pause { until: None });
        ben.wait(hours(1));
        ben.ahead = days(at_resume);
        ben.change(Change::Resume);
        ben.ahead = days(0);
        assert_eq!(way.heard(&household, 1000), []);
    }
}

#[test]
fn a_trip_ends_at_a_goal_that_lies_within_one_batch_and_shows_nothing_after_it() {
    let household = watching(&[SCHOOL]);
    let (ben, ana, ntfy) = &household;
    ben.contacts().tell_arrivals("Ana", &[], &ben.now()).unwrap();
    ben.mail()
        .start_trip(&["Ana".into()], ben.time() + hours(5), Some("School".into()), &ben.now(), None, Lifted::default())
        .unwrap();
    ntfy.sync(&[ben, ana]);
    Way::from_home(ben).go(2000.0, 5).rest(15, 10.0).go(5000.0, 5).rest(5, 10.0).heard(&household, 1000);
    let trip = ana.knows("Ben").trip.unwrap();
    assert!(trip.is_over && trip.path.iter().all(|point| point.distance(HOME) < Metres(10.0)));
}

#[test]
fn naming_large_grounds_makes_a_stint_of_the_hours_walked_there_and_removing_them_undoes_it() {
    let ben = Phone::with_rules(&[]);
    let way = (0..10).fold(Way::from_home(&ben).go(4700.0, 10), |way, _| way.go(5300.0, 9).go(4700.0, 9));
    ben.wait(hours(4));
    ben.record(way.go(0.0, 10).fixes, &ben.now()).unwrap();
    let hours_stayed = || ben.stays().iter().map(|(span, _)| span.duration().as_hours()).collect::<Vec<_>>();
    assert!(hours_stayed().is_empty());
    let zoo = Place { radius: Metres(500.0), ..Place::new("Zoo", None, north(HOME, 5000.0)) };
    ben.change(Change::SetPlace { place: zoo });
    assert_eq!(hours_stayed(), [3]);
    ben.change(Change::RemovePlace { name: "Zoo".into() });
    assert!(hours_stayed().is_empty());
}

#[test]
fn an_imported_file_makes_no_departure_whether_the_phones_own_fix_is_fresh_or_not() {
    for silence in [minutes(20), hours(5)] {
        let household = watching(&[SCHOOL]);
        let (ben, _, ntfy) = &household;
        assert_eq!(Way::from_home(ben).go(2000.0, 5).rest(10, 10.0).told(&household), ["at School"]);
        ben.wait(silence);
        ben.import(&phone::table(ben.time() - minutes(4), 4, OFFICE)).unwrap();
        ben.history().confirm_stint(ben.time() - days(1), &ben.now()).unwrap();
        assert_eq!(ntfy.posts_by(ben), 0);
    }
}

#[test]
fn an_imported_stay_between_the_phones_own_fixes_is_no_arrival() {
    let household = watching(&[SCHOOL]);
    let ben = &household.0;
    ben.wait(hours(2));
    ben.import(&phone::table(ben.time() - hours(1), 30, north(HOME, 2000.0))).unwrap();
    assert_eq!(Way::from_home(ben).rest(10, 10.0).told(&household), [""; 0]);
}

#[test]
fn late_fixes_tell_of_nothing_from_before_the_place_was_chosen_or_the_rule_made() {
    let afterthoughts: [fn(&Phone, bool); 2] = [
        |ben, on| ben.contacts().tell_arrivals("Ana", &["School".into()][..usize::from(on)], &ben.now()).unwrap(),
        |ben, on| {
            let rule = Rule::new(Precision::Exact, "Family");
            ben.change(if on { Change::AddRule { rule } } else { Change::RemoveRule { rule } });
        },
    ];
    for switch in afterthoughts {
        let household = watching(&[SCHOOL]);
        let ben = &household.0;
        switch(ben, false);
        let way = Way::from_home(ben).go(2000.0, 5).rest(15, 10.0).go(0.0, 5);
        ben.wait(hours(4));
        switch(ben, true);
        assert_eq!(way.told(&household), [""; 0]);
    }
}

#[test]
fn an_arrival_is_not_told_if_the_error_of_its_fixes_reaches_a_hidden_place() {
    let household = watching(&[SCHOOL]);
    let ben = &household.0;
    ben.change(Change::SetPlace { place: Place::new("Doctor", Some(Kind::Health), north(HOME, 2245.0)) });
    let way = Way { at: 2000.0, ..Way::from_home(ben).go(1500.0, 4) };
    assert_eq!(way.rest(20, 165.0).told(&household), [""; 0]);
}

#[test]
fn one_tower_in_the_circle_after_a_gap_makes_no_departure() {
    let household = watching(&[SCHOOL]);
    let ben = &household.0;
    ben.history().record_gap(&ben.now()).unwrap();
    let mut way = Way { at: 2400.0, ..Way::from_home(ben) };
    way.report(minutes(20), 2000.0, 450.0);
    assert_eq!(way.rest(10, 10.0).told(&household), [""; 0]);
}

#[test]
fn a_stay_that_a_fast_clock_has_dated_is_not_told_again_when_its_time_comes() {
    let mut household = watching(&[SCHOOL]);
    household.0.ahead = hours(1);
    let visit = Way::from_home(&household.0).go(2000.0, 5).rest(8, 10.0).go(1000.0, 3).rest(2, 10.0);
    visit.told(&household);
    assert_eq!(household.0.lines().len(), 2);
    household.0.ahead = hours(0);
    let mut way = Way { at: 1000.0, ..Way::from_home(&household.0) }.rest(2, 10.0);
    way = way.silence(minutes(90)).rest(10, 10.0);
    way.told(&household);
    assert_eq!(household.0.lines().len(), 2);
}
