//! Owners who begin with the choices of pairing, and give a handful of answers.

use thereabouts_core::audit::{Answer, observations};
use thereabouts_core::learn::defaults::draft;
use thereabouts_core::policy::Precision::{Area, Exact, Nothing};

use crate::*;

/// Family exact, Friends the area, and Colleagues at the office, after twelve days with evenings at the bar.
fn paired() -> Story {
    let mut story = Story::new("");
    for (group, members) in
        [("Family", &["Ana", "Ben"][..]), ("Friends", &["Cleo", "Dev", "Eve"]), ("Colleagues", &["Finn"])]
    {
        story.apply(&Change::SetGroup { name: group.into(), members: vec![] });
        for &name in members {
            story.apply(&Change::SetContact { name: name.into(), groups: vec![group.into()] });
        }
    }
    let at_the_office = Rule { at: vec!["Office".parse().unwrap()], ..Rule::new(Exact, "Colleagues") };
    story.0.policy.rules = vec![Rule::new(Exact, "Family"), Rule::new(Area, "Friends"), at_the_office];
    story.0.unnamed.push(Place::new("1", None, NOWHERE));
    for day in 0..12 {
        let stays = [(0..8, HOME), (9..17, OFFICE), (18..20, BAR), (21..24, HOME)];
        story.0.routine.extend(stays.map(|(hours, point)| stint(day, hours, point)));
    }
    story.0.now = at(12, 0);
    story
}

impl Story {
    fn judges(&mut self, contact: &str, hour: i64, point: Point, wanted: Precision) {
        self.says(contact, &stint(9, hour..hour, point), wanted);
        self.0.routine.pop();
        self.0.observations.last_mut().unwrap().basis = Basis::Verdict;
    }

    fn allows_only(&mut self, group: &str, allowed: &[&str], occasion: &Occasion) {
        let answer = Answer::PartGroup { allowed: allowed.iter().map(|&name| name.into()).collect(), precision: Exact };
        let members = self.0.policy.members_asked_as(group);
        let said = observations(occasion, group, &answer, &members, (self.0.now, self.serial() + 1));
        self.0.observations.extend(said);
    }

    /// The story after each of the suggestions on offer.
    fn after_each(&self) -> Vec<Self> {
        let after = |proposal: Proposal| {
            let mut story = Self(self.0.clone());
            story.apply(&proposal.change);
            story
        };
        self.suggestions(&[]).into_iter().map(after).collect()
    }
}

#[test]
fn one_verdict_about_an_evening_out_changes_that_and_nothing_else() {
    let mut story = paired();
    story.judges("Eve", 19, BAR, Exact);
    let outcomes = story.after_each();
    assert_eq!(outcomes[0].gives("Eve", 19, BAR), Exact);
    for after in outcomes {
        assert_eq!(
            [after.gives("Eve", 3, HOME), after.gives("Cleo", 19, BAR), after.gives("Ana", 3, HOME)],
            [Area, Area, Exact]
        );
    }
}

#[test]
fn one_wrong_about_one_friend_at_home_leaves_the_other_friends_their_days() {
    let mut story = paired();
    story.judges("Eve", 22, HOME, Nothing);
    let outcomes = story.after_each();
    assert_eq!(outcomes[0].gives("Eve", 22, HOME), Nothing);
    assert!(outcomes.iter().all(|after| after.gives("Cleo", 12, OFFICE) == Area));
}

#[test]
fn nobody_is_hidden_by_putting_them_in_a_group() {
    let mut story = paired();
    story.apply(&Change::AddRule { rule: Rule { at: vec!["Bar".parse().unwrap()], ..Rule::new(Nothing, "Friends") } });
    story.judges("Ben", 19, BAR, Nothing);
    let headlines: Vec<String> = story.suggestions(&[]).iter().map(|proposal| story.headline(proposal)).collect();
    assert_eq!(headlines, ["Hide Bar from Ben"]);
}

#[test]
fn a_spot_is_not_hidden_from_the_one_who_was_allowed_there() {
    let mut story = paired();
    for visit in [9, 11].map(|day| stint(day, 20..21, NOWHERE)) {
        story.says("Friends", &visit, Nothing);
        story.allows_only("Family", &["Ana"], &visit);
    }
    assert!(story.after_each().iter().all(|after| after.gives("Ana", 20, NOWHERE) == Exact));
    story.settle();
    assert_eq!(["Ana", "Ben", "Eve"].map(|who| story.gives(who, 20, NOWHERE)), [Exact, Nothing, Nothing]);
}

#[test]
fn refusals_at_two_places_take_away_those_places_and_no_more() {
    for (who, follow_up) in [("Family", None), ("Family", Some(FollowUp::AlwaysHere)), ("Ana", None)] {
        let mut story = paired();
        story.says(who, &stint(9, 18..20, BAR), Nothing);
        story.says(who, &stint(10, 20..21, NOWHERE), Nothing);
        story.0.observations.iter_mut().for_each(|one| one.follow_up = follow_up);
        story.settle();
        let given = [BAR, NOWHERE, HOME].map(|point| story.gives("Ana", 19, point));
        assert_eq!(given, [Nothing, Nothing, Exact], "{who} {follow_up:?}");
    }
}

#[test]
fn refusing_half_of_a_stay_leaves_the_other_half() {
    let mut story = paired();
    let day = stint(11, 9..17, OFFICE);
    let answer = Answer::PartTime { allowed: vec![stint(11, 9..13, OFFICE).span], precision: Exact };
    story.0.observations = observations(&day, "Colleagues", &answer, &["Finn".into()], (story.0.now, 1));
    story.settle();
    assert_eq!([story.gives("Finn", 10, OFFICE), story.gives("Finn", 15, OFFICE)], [Exact, Nothing]);
}

#[test]
fn a_group_that_sees_by_a_rule_for_all_contacts_can_be_hidden_from_alone() {
    let mut story = paired();
    story.0.policy.rules = vec![Rule::new(Area, "anyone")];
    story.lives(9..11, "Colleagues", |_| Nothing);
    story.settle();
    assert_eq!(["Finn", "Eve"].map(|who| story.gives(who, 12, OFFICE)), [Nothing, Area]);
}

#[test]
fn answers_about_everyone_else_are_followed_without_touching_any_group() {
    for follow_up in [None, Some(FollowUp::AlwaysHere)] {
        let mut story = paired();
        story.apply(&Change::SetContact { name: "Hal".into(), groups: vec![] });
        story.lives(9..11, "anyone", |_| Area);
        story.0.observations.iter_mut().for_each(|one| one.follow_up = follow_up);
        story.settle();
        assert_eq!(["Hal", "Finn"].map(|who| story.gives(who, 19, BAR)), [Area, Nothing], "{follow_up:?}");
    }
}

#[test]
fn hiding_from_one_group_goes_against_an_answer_that_allowed_a_members_other_group() {
    let mut story = paired();
    story.apply(&Change::SetContact { name: "Ben".into(), groups: vec!["Family".into(), "Friends".into()] });
    story.says("Family", &stint(11, 9..17, OFFICE), Exact);
    story.says("Friends", &stint(11, 9..17, OFFICE), Nothing);
    story.follows_up(FollowUp::AlwaysHere);
    let offered = story.suggestions(&[]);
    assert!(!offered.is_empty());
    for (proposal, after) in offered.iter().zip(story.after_each()) {
        assert_eq!(proposal.breaks.count, u32::from(after.gives("Ben", 12, OFFICE) < Exact));
    }
}

#[test]
fn a_draft_repeats_nothing_that_the_rules_which_stay_give_already() {
    let mut story = paired();
    [9, 10].into_iter().for_each(|day| story.says("Eve", &stint(day, 18..20, BAR), Exact));
    let rules = draft(&story.0, &TaskHandle::default()).unwrap().unwrap().rules;
    assert_eq!(rules.iter().map(|rule| rule.action.precision()).collect::<Vec<_>>(), [Exact]);
}

#[test]
fn a_draft_tells_the_members_of_a_group_apart() {
    for (group, allowed, refused) in [("Friends", &["Cleo", "Dev"][..], "Eve"), ("Family", &["Ana"], "Ben")] {
        let mut story = paired();
        story.0.routine.clone()[..16].iter().for_each(|stay| story.allows_only(group, allowed, stay));
        story.apply(&draft(&story.0, &TaskHandle::default()).unwrap().unwrap().change);
        assert!(allowed.iter().all(|who| story.gives(who, 12, OFFICE) == Exact), "{group}");
        assert_eq!([story.gives(refused, 12, OFFICE), story.gives("Finn", 12, OFFICE)], [Nothing, Exact], "{group}");
    }
}

#[test]
fn a_draft_without_a_rule_is_not_offered() {
    let mut story = Story::new("");
    story.lives(0..3, "Family", |_| Nothing);
    assert_eq!(draft(&story.0, &TaskHandle::default()).unwrap(), None);
}

#[test]
fn a_first_visit_that_contacts_could_see_is_the_first_question() {
    let mut story = paired();
    let visit = stint(11, 20..21, NOWHERE);
    story.0.routine.push(visit.clone());
    let first = |story: &Story| {
        let candidates = &story.0.routine[40..];
        rank_questions(&story.0, candidates, 3, &TaskHandle::default())
            .unwrap()
            .first()
            .map(|&at| candidates[at].clone())
    };
    assert_eq!(first(&story).as_ref(), Some(&visit));
    // With a good record, it takes a contact who really saw the owner there.
    story.0.outcomes = vec![(story.0.now, true); 12];
    assert_ne!(first(&story).as_ref(), Some(&visit));
    story.0.disclosures.push(visit.span.middle());
    assert_eq!(first(&story), Some(visit));
}
