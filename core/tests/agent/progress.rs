//! How often the rules agreed with Ben.

use crate::learning::ALLOW;
use crate::*;

/// Agreed and answered, newest week first.
fn weeks(ben: &Phone) -> Vec<(u32, u32)> {
    ben.learning().progress(&ben.now()).unwrap().iter().map(|week| (week.agreed, week.answers)).collect()
}

#[test]
fn rules_get_no_credit_for_answers_that_came_before_them() {
    let ben = Phone::with_rules(&[]);
    assert_eq!(weeks(&ben), []);
    let wish = [("Family", ALLOW), ("Colleagues", Answer::Deny), (ANYONE, Answer::Deny)];
    ben.says(ben.visit(OFFICE).id, &wish);
    ben.set_rules(&[SHARE_WITH_FAMILY]);
    assert_eq!(weeks(&ben), [(0, 1)]);

    ben.wait(days(14));
    ben.says(ben.visit(HOME).id, &wish);
    ben.says(ben.visit(CLINIC).id, &[("Family", Answer::Deny)]);
    ben.learning().answer(&[Reply::not_there(ben.visit(OFFICE).id)], &ben.now()).unwrap();
    assert_eq!(weeks(&ben), [(1, 2), (0, 1)]);
}

#[test]
fn a_verdict_counts_in_the_week_in_which_it_was_first_given() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    ben.stay(OFFICE, hours(1));
    let verdict = |name| Verdict { request: ben.asked_by(name).id, wanted: Precision::Exact, just_once: false };
    let verdicts = ["Ana", "Cleo"].map(verdict);
    ben.learning().judge(&verdicts, &ben.now()).unwrap();
    ben.wait(days(7));
    ben.learning().judge(&verdicts, &ben.now()).unwrap();
    assert_eq!(weeks(&ben), [(1, 2)]);
    assert!(ben.learning().progress(&ben.now()).unwrap()[0].span.end < ben.time());
}
