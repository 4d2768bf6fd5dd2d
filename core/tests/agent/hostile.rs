//! Whoever runs the relay can repeat, alter and invent messages, and a contact can ask without end.

use crate::relay::Kept;
use crate::*;

/// Every row but the small pieces of state, among which is how far the relay has been read.
fn rows(phone: &Phone) -> Vec<String> {
    phone.rows().into_iter().filter(|row| !row.starts_with("state")).collect()
}

impl Ntfy {
    fn plant(&self, like: &Kept, text: String, time: Instant) {
        self.kept.borrow_mut().push(Kept { url: like.url.clone(), text, time });
    }
}

#[test]
fn a_replayed_request_gets_nothing_also_after_a_restart() {
    let (mut ben, ana, ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    ntfy.ask_ben(&ana);
    let request = ntfy.latest();
    assert_eq!(ntfy.posts_by(&ben), 1);
    for _ in 0..2 {
        ben.stay(OFFICE, hours(1));
        ntfy.plant(&request, request.text.clone(), ben.time());
        assert_eq!((ntfy.posts_by(&ben), ben.lines().len()), (0, 1));
        assert_eq!(ben.mail().receive_by_hand(&request.text, &ben.now()).unwrap()[0].arrival, Arrival::Spent);
        ben = ben.restart();
    }
}

#[test]
fn truncated_altered_oversized_reflected_and_strangers_messages_leave_no_row() {
    let (ben, ana, ntfy) = ben_and_ana();
    let (_, eve, other_ntfy) = ben_and_ana();
    other_ntfy.ask_ben(&eve);
    ben.stay(HOME, hours(1));
    ben.mail().ask("Ana", &ben.now(), false).unwrap();
    ntfy.send(&ben);
    let reflected = ntfy.latest().text;
    ntfy.ask_ben(&ana);
    let request = ntfy.kept.borrow_mut().pop().unwrap();
    let text = &request.text;
    let altered =
        |at: usize| format!("{}{}{}", &text[..at], if &text[at..=at] == "A" { "B" } else { "A" }, &text[at + 1..]);
    let others = [text.repeat(2), text.repeat(3000), reflected, other_ntfy.latest().text];
    let before = (rows(&ben), ben.rows().len());
    for text in (0..text.len()).flat_map(|at| [text[..at].into(), altered(at)]).chain(others) {
        ntfy.plant(&request, text, ben.time());
    }
    assert_eq!(ntfy.posts_by(&ben), 0);
    assert_eq!((rows(&ben), ben.rows().len()), before);
    ntfy.plant(&request, request.text.clone(), ben.time());
    assert_eq!(ntfy.posts_by(&ben), 1, "the real one is still answered");
}

#[test]
fn a_flood_from_ana_stops_adding_rows_and_none_of_it_can_be_replayed() {
    for (point, answers) in [(HOME, 6), (CLINIC, 0)] {
        let (ben, ana, ntfy) = ben_and_ana();
        ben.stay(point, hours(1));
        let flood = || {
            let answers = (0..50).inspect(|_| ntfy.ask_ben(&ana)).map(|_| ntfy.posts_by(&ben)).sum::<usize>();
            (answers, ben.rows().len(), ana.rows().len())
        };
        let [first, second, third] = [flood(), flood(), flood()];
        assert_eq!((first.0, second.0, third), (answers, 0, second));
        let counted = || ben.lines().iter().map(|line| line.count).sum::<u32>();
        assert_eq!(counted(), 150);
        ben.stay(HOME, hours(2));
        ntfy.kept.borrow_mut().iter_mut().for_each(|kept| kept.time = ben.time());
        assert_eq!((ntfy.posts_by(&ben), counted()), (0, 150));
    }
}

#[test]
fn an_old_answer_that_is_played_again_does_not_replace_a_newer_one() {
    let (ben, ana, ntfy) = ben_and_ana();
    let [old, _] = [HOME, OFFICE].map(|point| {
        ben.stay(point, hours(1));
        ben.mail().send_now("Ana", Precision::Exact, &ben.now()).unwrap();
        ntfy.sync(&[&ben, &ana]);
        ntfy.latest()
    });
    ntfy.plant(&old, old.text.clone(), ben.time());
    ntfy.sync(&[&ana]);
    assert_eq!(ana.heard_from("Ben"), Some(OFFICE));
}

#[test]
fn a_message_dated_years_ahead_does_not_make_ben_skip_what_follows() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    ntfy.ask_ben(&ana);
    ntfy.plant(&ntfy.latest(), "hello".into(), ben.time() + days(5000));
    ntfy.sync(&[&ben]);
    ntfy.ask_ben(&ana);
    assert_eq!(ntfy.posts_by(&ben), 1);
}
