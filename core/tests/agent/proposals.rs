//! Ana proposes arrivals or a trip to Ben. Only he can switch either on.

use thereabouts_core::policy::{Exposure, Kind, Lifted, Name, TimeOfDay};

use crate::*;

fn school() -> Place {
    Place::new("School", Some(Kind::School), Point::from_e7(521_100_000, 51_214_567))
}

fn proposed(ben: &Phone, ana: &Phone, ntfy: &Ntfy, place: &Place) -> Proposal {
    ben.wait(minutes(1));
    ana.mail().propose_place("Ben", place, &ana.now()).unwrap();
    ntfy.sync(&[ana, ben]);
    ben.knows("Ana").proposals.pop().unwrap()
}

#[test]
fn a_proposal_switches_nothing_on_and_a_no_sends_nothing() {
    let (ben, ana, ntfy) = ben_and_ana();
    ana.mail().propose_arrivals("Ben", "\u{202e}Gym\n", &ana.now()).unwrap();
    assert!(matches!(ana.knows("Ben").own_proposals[0].asked, Asked::Queued { .. }));
    ntfy.sync(&[&ana, &ben]);
    let Contact { proposals, updates, .. } = ben.knows("Ana");
    assert_eq!((&*proposals[0].name, &proposals[0].place, updates), ("Gym", &None, Updates::Never));
    assert_eq!(ben.notified(), ["Ana would like to know when you arrive"]);
    ben.mail().dismiss_proposal("Ana", proposals[0].id, &ben.now()).unwrap();
    assert_eq!((ntfy.posts_by(&ben), ben.knows("Ana").proposals), (0, vec![]));
    assert!(matches!(ana.knows("Ben").own_proposals[0].asked, Asked::Sent { .. }));
}

#[test]
fn a_yes_adds_the_circle_to_the_chosen_places_and_ends_the_wait() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.contacts().tell_arrivals("Ana", &["Home".into()], &ben.now()).unwrap();
    let Proposal { id, place, .. } = proposed(&ben, &ana, &ntfy, &school());
    assert_eq!((place, ben.rules().policy().unwrap().place("School")), (Some(school()), None));
    ben.mail().accept_proposal("Ana", id, &ben.now(), None).unwrap();
    assert_eq!(ben.knows("Ana").arrivals, ["Home", "School"]);
    assert_eq!(ben.mail().accept_proposal("Ana", id, &ben.now(), None), Err(AgentError::Stale));
    ntfy.sync(&[&ben, &ana]);
    assert_eq!(
        (ana.knows("Ben").own_proposals, ana.mail().told_places("Ben").unwrap()),
        (vec![], vec!["School".into()])
    );
}

#[test]
fn a_yes_is_for_the_circle_that_was_shown_and_not_for_one_that_has_replaced_it() {
    let (ben, ana, ntfy) = ben_and_ana();
    let shown = proposed(&ben, &ana, &ntfy, &school());
    proposed(&ben, &ana, &ntfy, &Place::new("School", None, north(HOME, 9000.0)));
    assert_eq!(ben.mail().accept_proposal("Ana", shown.id, &ben.now(), None), Err(AgentError::Stale));
}

#[test]
fn his_own_place_there_is_told_under_her_name_whatever_he_calls_it() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.change(Change::SetPlace { place: Place::new("Lyceum", None, north(school().point(), 30.0)) });
    ben.stay(HOME, hours(1));
    let proposal = proposed(&ben, &ana, &ntfy, &school());
    ben.mail().accept_proposal("Ana", proposal.id, &ben.now(), None).unwrap();
    ben.change(Change::Rename { old: Name::Place { name: "Lyceum".into() }, new: "Prison".into() });
    ntfy.ride(&ben, HOME, school().point(), 10);
    ntfy.rest(&ben, school().point(), 4);
    ntfy.sync(&[&ana]);
    assert_eq!([ben.knows("Ana").arrivals, ana.notified()].concat(), ["Prison", "Ben has arrived at School"]);
}

#[test]
fn a_yes_at_the_place_itself_is_word_that_he_is_there() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.stay(school().point(), minutes(20));
    ana.mail().expect("Ben", "school", TimeOfDay::hour(15), &[], &ana.now()).unwrap();
    let proposal = proposed(&ben, &ana, &ntfy, &school());
    ben.mail().accept_proposal("Ana", proposal.id, &ben.now(), None).unwrap();
    ntfy.sync(&[&ben, &ana]);
    ana.wait(hours(3));
    assert_eq!(ana.state().overdue, []);
}

#[test]
fn a_circle_at_the_door_of_a_hidden_place_is_previewed_as_a_gain() {
    let ben = ben_and_ana().0;
    let exposures = |metres| {
        let place = Place::new("Café", None, north(CLINIC, metres));
        ben.preview(&Change::SetPlace { place }, &ben.now()).unwrap().exposures
    };
    assert!(matches!(&exposures(250.0)[..], [Exposure::Door { place, .. }] if place == "Clinic"));
    assert_eq!(exposures(600.0), []);
}

#[test]
fn a_proposal_neither_moves_a_place_nor_stands_for_a_hidden_one() {
    let (ben, ana, ntfy) = ben_and_ana();
    let name_for = |place| proposed(&ben, &ana, &ntfy, &place).place.unwrap().name;
    assert_eq!(name_for(Place::new("Home", None, school().point())), "Home (2)");
    assert_eq!(name_for(Place::new("Bakery", None, CLINIC)), "Bakery");
}

#[test]
fn asking_for_a_trip_starts_none_and_is_settled_by_one_or_lapses() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    let waits = || (ana.knows("Ben").own_proposals.len(), ben.knows("Ana").asks_for_trip);
    let propose = || {
        ana.mail().propose_trip("Ben", &ana.now()).unwrap();
        ntfy.sync(&[&ana, &ben]);
        assert_eq!((waits(), ben.state().trips), ((1, true), vec![]));
    };
    propose();
    assert_eq!(ben.notified(), ["Ana would like to follow your trip"]);
    ben.stay(HOME, hours(1));
    assert_eq!(waits(), (0, false));

    propose();
    ben.mail().start_trip(&["Ana".into()], ben.time() + hours(1), None, &ben.now(), None, Lifted::default()).unwrap();
    ntfy.sync(&[&ben, &ana]);
    assert_eq!(waits(), (0, false));
}
