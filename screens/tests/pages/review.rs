//! Questions and verdicts, with their forms sent as a browser would send them.

use serde_json::Value;
use thereabouts_core::audit::{Answer, FollowUp, Question};
use thereabouts_core::policy::{Change, Precision};
use thereabouts_core::{Fix, Instant, Metres, Point, Request, Source, Span, TaskHandle};

use crate::forms::FAMILY;
use crate::phone::{HOME, OFFICE, Phone, attributes};

const SHARED: &str = r#"rules = [{ action = "share", who = ["Family"] }]"#;
const BY_THE_HOUR: &str = r#"rules = [
    { action = "share", precision = "city", who = ["Family"] },
    { action = "share", who = ["Family"], when = [{ from = "10:02", to = "11:00" }] },
    { action = "hide", who = ["Ben"], when = [{ from = "12:00", to = "13:00" }] },
    { action = "share", precision = "city", who = ["anyone"], when = [{ from = "09:31", to = "14:07" }] },
]"#;

/// The fields that the form for answering sends if nothing is touched.
fn untouched(html: &str) -> Vec<(String, String)> {
    let form = html.split("action=\"answer?").nth(1).unwrap().split("</form>").next().unwrap();
    let mut name = String::new();
    let mut fields = vec![];
    for tag in form.split('<').map(|piece| piece.split('>').next().unwrap()) {
        name = attributes(tag, "name").pop().unwrap_or(name);
        if tag.ends_with(" checked") || tag.ends_with(" selected") || tag.contains("type=\"hidden\"") {
            fields.push((name.clone(), attributes(tag, "value").pop().unwrap_or("on".into())));
        }
    }
    fields
}

impl Phone {
    /// The page of the first stay at the office, and its question.
    fn office_day(&self) -> (String, Question) {
        let stint = self.agent.history().stints(None).unwrap().remove(1);
        (format!("stay?id={}", stint.id.0), self.agent.learning().question_about(stint.id).unwrap())
    }

    /// Sends the card on `page` with these fields changed. `family` is the first group's precision.
    fn send_card(&self, page: &str, changed: &[(&str, &str)]) -> Value {
        let filled_in = untouched(&self.get(page));
        let family = &filled_in.iter().find(|(name, _)| name.starts_with("precision-")).unwrap().0;
        let changed = changed.iter().map(|&(name, value)| (if name == "family" { family } else { name }, value));
        let fields: Vec<_> = changed.chain(filled_in.iter().map(|(name, value)| (&**name, &**value))).collect();
        self.post(&self.find(page, "answer?"), &fields)
    }

    fn undo_answer(&self) {
        assert!(self.post(&self.find("rules", "answer-undo?"), &[])["go"].is_string());
    }
}

#[test]
fn a_card_that_is_left_as_it_is_records_what_the_rules_did() {
    let phone = Phone::lived_in(&format!("{FAMILY}{BY_THE_HOUR}")).with_someone_else();
    let (page, asked) = phone.office_day();
    assert!(matches!(asked.expected[..], [Answer::Mixed { .. }, Answer::PartTime { .. }]));
    assert!(phone.get(&page).contains("City from 09:00 to 10:02, exact location from 10:02 to 11:00"));
    assert!(phone.send_card(&page, &[])["sheet"].is_null());
    let given: Vec<Answer> = phone.office_day().1.given.into_iter().map(|reply| reply.answer).collect();
    assert_eq!(given, asked.expected);
    assert!(phone.get("answers").contains("Your rules agreed with 1 of 1 answer"));
}

#[test]
fn a_card_from_before_a_change_of_rules_does_not_agree_with_the_new_ones() {
    let phone = Phone::lived_in(&format!("{FAMILY}{BY_THE_HOUR}"));
    let seen = phone.agent.rules().version().unwrap().to_string();
    let rule = phone.agent.rules().policy().unwrap().rules.remove(2);
    phone.agent.apply(&Change::RemoveRule { rule }, &phone.now, None).unwrap();
    assert!(phone.send_card(&phone.office_day().0, &[("version", &seen)])["error"].is_string());
    assert_eq!(phone.office_day().1.given, []);
}

#[test]
fn a_refusal_is_stored_at_once_and_its_follow_up_outlasts_saving_again() {
    let choices = [("here", Some(FollowUp::AlwaysHere)), ("changed", Some(FollowUp::ChangedMind)), ("once", None)];
    let phone = Phone::lived_in(&format!("{FAMILY}{SHARED}")).with_someone_else();
    let page = phone.office_day().0;
    for (choice, follow_up) in choices {
        let reply = phone.send_card(&page, &[("family", "none")]);
        assert!(reply["sheet"].as_str().unwrap().contains("This has changed for Family") && reply["go"].is_string());
        assert_eq!(phone.office_day().1.given[0].answer, Answer::Deny);
        phone.send_card(&page, &[("confirmed", choice)]);
        assert!(phone.get(&page).contains(&format!("value=\"{choice}\" selected")), "the card shows the choice");
        assert!(phone.send_card(&page, &[])["sheet"].is_null());
        let given = phone.office_day().1.given;
        let kept = |group: &str| given.iter().find(|it| it.group.as_deref() == Some(group)).unwrap();
        assert_eq!((kept("Family").follow_up, kept("Family").just_once), (follow_up, choice == "once"));
        assert_eq!((kept("anyone").follow_up, kept("anyone").just_once), (None, false));
        phone.send_card(&page, &[("do", "withdraw")]);
    }
}

#[test]
fn a_follow_up_does_not_pass_to_another_answer() {
    let phone = Phone::lived_in(&format!("{FAMILY}{SHARED}"));
    let page = phone.office_day().0;
    phone.send_card(&page, &[("family", "none")]);
    phone.send_card(&page, &[("confirmed", "here")]);
    assert!(phone.send_card(&page, &[("family", "city")])["sheet"].is_string());
    assert_eq!(phone.office_day().1.given[0].follow_up, None);
}

#[test]
fn undo_brings_back_the_question_or_the_earlier_answer() {
    let phone = Phone::lived_in(FAMILY);
    let queue = phone.agent.learning().questions().unwrap();
    let id = queue[0].id;
    let page = format!("question?id={}", id.0);
    for action in ["", "skip", "not-there"] {
        phone.send_card(&page, &[("do", action)]);
        assert_eq!(phone.agent.learning().questions().unwrap(), queue[1..]);
        phone.undo_answer();
        assert_eq!(phone.agent.learning().questions().unwrap(), queue);
    }
    phone.send_card(&page, &[("family", "city")]);
    for change in [("family", "exact"), ("do", "not-there"), ("do", "withdraw")] {
        phone.send_card(&page, &[change]);
        phone.undo_answer();
        let given = phone.agent.learning().question(id).unwrap().given;
        assert_eq!(given.iter().map(|reply| reply.answer.precision()).max(), Some(Precision::City));
    }
}

#[test]
fn a_spot_is_told_by_an_earlier_stay_and_named_on_its_card() {
    let phone = Phone::lived_in(FAMILY);
    let page = format!("stay?id={}", phone.agent.history().stints(None).unwrap()[3].id.0);
    assert!(phone.get(&page).contains("You were here on Mon 3 May too."));
    phone.post(&phone.find(&page, "question-place?"), &[("name", "Office"), ("radius", "100")]);
    assert!(phone.get(&page).contains("<h2>Office</h2>"));
}

#[test]
fn everyone_else_has_a_line_only_if_there_is_anyone_else() {
    let phone = Phone::lived_in("contacts = ['Ana']\ngroups = { Family = ['Ana'] }");
    let page = phone.office_day().0;
    assert!(!phone.get(&page).contains("Everyone else"));
    assert!(phone.with_someone_else().get(&page).contains("Everyone else"));
}

#[test]
fn a_proposed_home_is_called_so_on_its_card_and_in_the_log() {
    let phone = Phone::lived_in(&format!("contacts = ['Ana']\ngroups = {{ Family = ['Ana'] }}\n{SHARED}"));
    let night = phone.agent.history().stints(None).unwrap()[2].id;
    assert!(phone.get(&format!("stay?id={}", night.0)).contains("<h2>Probably your home</h2>"));
    phone.agent.request(&[Request { contact: "Ana".into(), time: phone.now.time }], &phone.now).unwrap();
    assert!(phone.get("log").contains("Probably your home"));
}

#[test]
fn your_answers_says_what_was_answered() {
    let phone = Phone::lived_in(&format!("{FAMILY}{SHARED}"));
    let page = phone.office_day().0;
    assert!(!phone.get("rules").contains("action=\"draft"), "there is nothing to draft from");
    phone.send_card(&page, &[("family", "none")]);
    phone.send_card(&page, &[("confirmed", "here")]);
    assert!(phone.get("answers").contains("Family: nothing (Always here)"));
}

#[test]
fn an_answered_trip_is_on_the_timeline() {
    let phone = Phone::new();
    let start: Instant = "2027-05-05T08:00:00Z".parse().unwrap();
    let fix = |minute: i64| {
        let way = (minute - 60).clamp(0, 30) as f64 / 30.0;
        let point = Point { lat: HOME.lat + 10.0 * way * (OFFICE.lat - HOME.lat), ..HOME };
        let time = Instant::from_seconds(start.seconds() + 60 * minute);
        Fix { time, point, accuracy: Some(Metres(10.0)), source: Source::Gps, zone: None }
    };
    phone.agent.record((0..180).map(fix).collect(), &phone.now).unwrap();
    phone.agent.learning().choose_questions(&phone.now, &TaskHandle::default(), 9).unwrap();
    let trip = phone.agent.learning().questions().unwrap().into_iter().find(|it| it.occasion.is_trip).unwrap();
    phone.send_card(&format!("question?id={}", trip.id.0), &[]);
    assert_eq!(phone.agent.learning().answered_questions(Span::ALL, 9).unwrap().len(), 1);
    assert!(phone.get(&phone.find("timeline", "question?")).contains("This trip"));
}

#[test]
fn wrong_and_then_save_records_nothing() {
    let phone = Phone::lived_in(&format!("{FAMILY}{SHARED}"));
    phone.agent.request(&[Request { contact: "Ana".into(), time: phone.now.time }], &phone.now).unwrap();
    let verdict = || phone.agent.mail().log(1, None).unwrap()[0].verdict.map(|verdict| verdict.wanted);
    let wrong = attributes(&phone.get("log"), "href").into_iter().find(|it| it.contains("wrong")).unwrap();
    let html = phone.get(&wrong);
    assert!(!html.contains(" checked") && !html.contains("value=\"exact\""));
    let form = phone.find(&wrong, "verdict?");
    assert_eq!(phone.post(&form, &[])["error"], "Choose what they should have got.");
    assert_eq!(verdict(), None);

    phone.post(&form, &[("wanted", "city")]);
    assert_eq!(verdict(), Some(Precision::City));
    phone.post(&phone.find("rules", "verdict?"), &[]);
    assert_eq!(verdict(), None);
}
