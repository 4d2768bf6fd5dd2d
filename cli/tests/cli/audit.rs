//! Answering questions, one by one and as lines, and what follows from that.

use crate::*;

/// Each answer to the question about a stint, without the question's id.
fn given(ben: &Install, stint: u32) -> Value {
    let mut given = ben.json(&format!("audit list --stint {stint}"))[0]["given"].take();
    for reply in given.as_array_mut().unwrap() {
        reply.as_object_mut().unwrap().remove("question");
    }
    given
}

#[test]
fn the_interview_takes_hours_names_and_agreement_and_asks_again_after_a_slip() {
    let ben = Install::lived_in();
    let output = ben.output("audit --stint 2", "maybe\ny 10:00-12:00\ncity Eve\ncity Cleo once\n");
    let asked = String::from_utf8(output.stderr).unwrap();
    says(&asked, "09:00 to 16:50 at 52.11360, 5.18250 (place 2, 7 stints, work?)");
    says(&asked, "That is not one of the answers.");
    says(&asked, "\"Eve\" is neither in this group nor hours");
    let morning = json!([{ "start": "2026-03-02T10:00:00Z", "end": "2026-03-02T12:00:00Z" }]);
    let expected = json!([
        { "group": "Family", "answer": "part_time", "allowed": morning, "precision": "exact", "just_once": false },
        { "group": "Colleagues", "answer": "part_group", "allowed": ["Cleo"], "precision": "city", "just_once": true },
    ]);
    assert_eq!(given(&ben, 2), expected);
}

#[test]
fn a_question_that_is_left_halfway_stores_nothing_and_stays_on_offer() {
    let ben = Install::lived_in();
    let questions = ben.json("audit list");
    says(&ben.pipe("audit", "y\n"), "Answered 0 questions.");
    assert_eq!(ben.json("audit list"), questions);
    says(&ben.pipe("audit", "s\nx\nq\n"), "Answered 1 question.");
    let left = ben.json("audit list");
    assert!(left.as_array().unwrap().iter().all(|it| it["id"] != questions[0]["id"] && it["id"] != questions[1]["id"]));
}

#[test]
fn ben_answers_accepts_a_suggestion_and_ana_is_then_answered() {
    let ben = Install::lived_in();
    ben.pipe("audit --more 5", "y\nn\n".repeat(10));
    assert_eq!(ben.gives("Ana"), "none");
    let best = ben.json("suggest list")[0].take();
    says(best["text"].as_str().unwrap(), "Family");
    ben.run(&format!("suggest accept {}", best["id"]));
    assert_eq!([ben.gives("Ana"), ben.gives("Cleo")], ["exact", "none"]);
    says(&ben.fails(&format!("suggest accept {}", best["id"]), ""), "The rules have changed");
}

#[test]
fn answers_as_lines_are_stored_all_or_none() {
    let ben = Install::lived_in();
    let id = ben.json("audit list --stint 2")[0]["id"].take();
    let good = json!({ "question": id, "group": "Family", "answer": "allow", "precision": "area" });
    let bad = json!({ "question": id, "group": "Colleagues", "answer": "part_time" });
    says(&ben.fails("audit answer", &format!("{good}\n{bad}\n")), "line 2");
    assert_eq!(given(&ben, 2), json!([]));
    ben.pipe("audit answer", good.to_string());
    assert_eq!(given(&ben, 2)[0]["precision"], "area");
}

/// Family sees the city, and from 10:00 to 12:00 the exact position. Ana herself sees nothing.
fn with_mixed_rules() -> Install {
    let ben = Install::lived_in();
    let policy = r#"contacts = ["Ana", "Cleo"]
        groups = { Family = ["Ana"], Colleagues = ["Cleo"] }
        rules = [
            { action = "share", precision = "city", who = ["Family"] },
            { action = "share", who = ["Family"], when = [{ from = "10:00", to = "12:00" }] },
            { action = "hide", who = ["Ana"] },
        ]"#;
    ben.write("policy.toml", policy);
    ben.run("policy set policy.toml");
    ben
}

#[test]
fn enter_agrees_with_the_rules_hour_by_hour_and_person_by_person() {
    let ben = with_mixed_rules();
    let asked = String::from_utf8(ben.output("audit --stint 2", "\n\n\n").stderr).unwrap();
    says(
        &asked,
        "city from 09:00 to 10:00, exact location from 10:00 to 12:00 and city from 12:00 to 16:50; Ana: nothing",
    );
    let family = given(&ben, 2)[0].take();
    let hours = json!({ "start": "2026-03-02T10:00:00Z", "end": "2026-03-02T12:00:00Z", "precision": "exact" });
    assert_eq!(family["allowed"][1], hours);
    assert_eq!(family["exceptions"], json!([{ "contact": "Ana", "allowed": [] }]));
    says(&ben.run("audit progress"), "Your rules agreed with 1 of 1 answer");
    says(&ben.run("audit answered"), "09:00 to 16:50");
}

#[test]
fn the_interview_follows_up_a_refusal_and_lines_can_say_the_same() {
    let ben = with_mixed_rules();
    let asked = String::from_utf8(ben.output("audit --stint 2", "n\ny\na\n").stderr).unwrap();
    says(&asked, "Your answer for Family differs from your rules.");
    assert_eq!(given(&ben, 2)[1]["follow_up"], "always_here");
    let id = ben.json("audit answered")[0]["id"].take();
    let line = json!({ "question": id, "group": "Family", "answer": "deny", "follow_up": "changed_mind" });
    ben.pipe("audit answer", line.to_string());
    assert_eq!(given(&ben, 2)[1]["follow_up"], "changed_mind");
    assert_eq!(ben.json("audit progress")[0]["agreed"], 0);
}
