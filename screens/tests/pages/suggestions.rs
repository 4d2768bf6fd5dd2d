//! The card of a suggestion, and what its buttons do.

use thereabouts_core::TaskHandle;
use thereabouts_core::audit::{Answer, FollowUp, Reply};
use thereabouts_core::policy::Kind;

use crate::phone::Phone;

/// The owner has said that Friends should never see them at the office, which has no name yet.
fn after_one_refusal() -> Phone {
    let phone = Phone::lived_in(
        "contacts = ['Ana', 'Ben']
        groups = { Friends = ['Ana'], Colleagues = ['Ben'] }
        rules = [{ action = 'share', who = ['Friends'] }, { action = 'share', who = ['Colleagues'], at = ['kind:work'] }]",
    );
    let learning = phone.agent.learning();
    let question = learning.question_about(phone.agent.history().stints(None).unwrap()[1].id).unwrap().id;
    let reply = Reply { follow_up: Some(FollowUp::AlwaysHere), ..Reply::new(question, "Friends", Answer::Deny) };
    learning.answer(&[reply], &phone.now).unwrap();
    learning.search(&phone.now, &TaskHandle::default()).unwrap();
    phone
}

#[test]
fn a_suggestion_about_a_place_opens_with_its_map_and_draws_no_week() {
    let html = after_one_refusal().get("suggestions");
    let order =
        ["<figure class=\"map", " at Work</h2>", "class=\"effects", ">Accept<"].map(|part| html.find(part).unwrap());
    assert!(order.is_sorted() && !html.contains("class=\"week"));
}

#[test]
fn a_kind_that_would_show_the_spot_to_others_is_asked_about_first() {
    let phone = after_one_refusal();
    let form = phone.find("suggestions", "accept?");
    let (sheet, _) = phone.confirm(&form, &[("name", "Office"), ("kind-0", "work")]);
    assert!(sheet.contains("Colleagues"), "{sheet}");
    assert_eq!(phone.agent.rules().policy().unwrap().places[0].kind, Some(Kind::Work));

    let phone = after_one_refusal();
    let reply = phone.post(&phone.find("suggestions", "accept?"), &[("name", "Clinic"), ("kind-0", "health")]);
    assert!(reply["sheet"].is_null());
    assert_eq!(phone.agent.rules().policy().unwrap().places[0].kind, Some(Kind::Health));
}

#[test]
fn dismiss_can_be_undone() {
    let phone = after_one_refusal();
    let offered = || phone.agent.learning().suggestions().unwrap().into_iter().map(|it| it.change).collect::<Vec<_>>();
    let first = offered().remove(0);
    phone.post(&phone.find("suggestions", "dismiss?"), &[]);
    assert!(!offered().contains(&first));
    phone.post(&phone.find("rules", "dismiss-undo?"), &[]);
    assert!(offered().contains(&first));
}

#[test]
fn a_rule_in_force_stays_so_when_it_is_given_a_kind_of_place_that_is_not_marked() {
    let phone = Phone::lived_in(
        "contacts = ['Ana']
        places = [{ name = 'Office', kind = 'work', lat = 48.22234, lon = 16.37654, radius = 100 }]
        rules = [{ action = 'share', who = ['Ana'], at = ['kind:work'] }]",
    );
    let in_force = || phone.agent.rules().policy().unwrap().rules;
    let fields = [("precision", "exact"), ("who", "Ana"), ("times", "all"), ("places", "some"), ("at", "kind:work")];
    let form = phone.find("rules", "rule?k");
    let with_school = [&fields[..], &[("at", "kind:school")]].concat();
    phone.post(&form, &with_school);
    assert_eq!(in_force()[0].at.len(), 2);

    let (sheet, _) = phone.confirm(&phone.find("rules", "rule?k"), &[&fields[..], &[("not-at", "kind:home")]].concat());
    assert!(sheet.contains("goes on sharing there"));
    assert_eq!(in_force()[0].not_at, [Kind::Home.into()]);
}
