//! The simulated owners, the baseline and the mining do what the experiments take them to do.

use std::process::Command;

use thereabouts_core::learn::defaults::{Defaults, Profile, ReadyMade, Requester, starting_choices};
use thereabouts_core::policy::{Kind, Place, PlaceRef, Precision, Rule, Rulebook};
use thereabouts_study::baseline::RandomSearch;
use thereabouts_study::owner::{Owner, UntidyOwner};
use thereabouts_study::sparing_trial::by_ten_cards;
use thereabouts_study::trial::{Asking, Learner, audit_all, by_audits, by_requests};
use thereabouts_study::untidy_trial::by_untidy_audits;

#[test]
fn a_diary_has_no_gap_and_a_first_attempt_is_as_right_as_was_asked() {
    for seed in 0..8 {
        let diary = Owner::situated(seed, 30).unwrap().diary;
        assert!(
            diary
                .windows(2)
                .all(|pair| pair[0].span.end == pair[1].span.start && pair[1].span.start < pair[1].span.end)
        );
        let owner = Owner::weekly(seed, 0.6).unwrap();
        assert!((owner.score(&owner.first, &owner.diary).unwrap().accuracy - 0.6).abs() <= 0.02);
    }
}

#[test]
fn the_random_search_learns_and_the_agents_search_learns_more() {
    let after_a_month = |learner| {
        let last = |seed| by_requests(&Owner::weekly(seed, 0.6).unwrap(), seed, learner, 30).unwrap()[15].accuracy;
        (0..3).map(last).sum::<f64>() / 3.0
    };
    let paper = after_a_month(Learner::Paper(RandomSearch { neighbours: 1000, moves: 1 }));
    assert!(paper > 0.68 && after_a_month(Learner::Thereabouts) > paper + 0.08);
}

#[test]
fn ten_days_of_questions_teach_each_way_of_life() {
    for seed in 0..4 {
        let (scores, _) = by_audits(&Owner::situated(seed, 38).unwrap(), seed, Asking::Ranked, 10).unwrap();
        assert!(scores[10].accuracy > 0.93, "owner {seed}: {:?}", scores[10]);
    }
}

#[test]
fn an_untidy_life_has_many_rare_places_and_is_learnt_before_and_after_a_change_of_mind() {
    let untidy = UntidyOwner::new(0).unwrap();
    let visits = |place: &Place| untidy.owner.diary.iter().filter(|one| one.point == place.point()).count();
    assert!(untidy.owner.wish.policy().places.iter().filter(|place| visits(place) == 1).count() >= 5);
    assert!(untidy.opens.len() < 35);
    assert_ne!(untidy.owner.wish.policy().rules, untidy.later_wish.policy().rules);
    let scores = by_untidy_audits(untidy, 0, Asking::Ranked).unwrap().scores;
    assert!(scores[1..].iter().all(|score| score.accuracy > 0.85), "{scores:?}");
}

#[test]
fn ten_cards_improve_on_the_choices_at_pairing_and_most_suggestions_are_wanted() {
    let outcomes: Vec<_> =
        (0..6).map(|seed| by_ten_cards(&UntidyOwner::new(seed).unwrap().owner, seed).unwrap()).collect();
    let gained: f64 = outcomes.iter().map(|outcome| outcome.after.accuracy - outcome.before.accuracy).sum();
    let accepted: usize = outcomes.iter().map(|outcome| outcome.accepted).sum();
    let turned_down: usize = outcomes.iter().map(|outcome| outcome.turned_down).sum();
    assert!(outcomes.iter().all(|outcome| outcome.cards <= 10));
    assert!(gained > 0.0 && accepted > turned_down, "{outcomes:#?}");
}

#[test]
fn profiles_of_two_kinds_of_owner_are_mined_into_their_two_policies() {
    let folder = tempfile::tempdir().unwrap();
    let mut mine = Command::new(env!("CARGO_BIN_EXE_study"));
    mine.arg("mine");
    for seed in 0..12 {
        let mut owner = Owner { slips: 0.0, ..Owner::situated(seed, 15).unwrap() };
        let mut wish = owner.first.clone();
        let rule = Rule::new(Precision::Exact, "Colleagues");
        wish.rules = vec![if seed % 3 == 0 {
            Rule { at: vec![Kind::Home.into()], ..rule }
        } else {
            Rule { not_at: vec![Kind::Home.into()], ..rule }
        }];
        owner.wish = Rulebook::new(wish).unwrap();
        let path = folder.path().join(seed.to_string());
        std::fs::write(&path, serde_json::to_vec(&Profile::of(&audit_all(&owner, seed, 14))).unwrap()).unwrap();
        mine.arg(path);
    }
    let output = mine.output().unwrap();
    let mined = Defaults::parse(&output.stdout).unwrap();
    let for_colleagues = mined.defaults.iter().filter(|default| default.requester == Requester::Colleagues);
    let shapes: Vec<_> = for_colleagues.map(|default| ((12.0 * default.part).round(), default.shared.len())).collect();
    assert_eq!(shapes, [(8.0, 108), (4.0, 12)]);
    let snapshot = audit_all(&Owner::situated(0, 1).unwrap(), 0, 0);
    let choices = starting_choices(&snapshot, "Colleagues", Requester::Colleagues, &mined).unwrap();
    let mined = choices.iter().filter(|choice| matches!(choice.kind, ReadyMade::Mined { .. }));
    let at_home = Rule {
        at: vec![PlaceRef::OfKind { kind: Kind::Home }],
        not_at: vec![PlaceRef::OfKind { kind: Kind::Health }],
        ..Rule::new(Precision::Exact, "Colleagues")
    };
    assert_eq!(mined.flat_map(|choice| &choice.rules).collect::<Vec<_>>(), [&at_home]);
}

#[test]
fn a_file_that_is_no_profile_is_named_and_nothing_is_mined() {
    let output = Command::new(env!("CARGO_BIN_EXE_study")).args(["mine", "Cargo.toml"]).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && output.stdout.is_empty());
    assert!(said.contains("Cargo.toml") && said.contains("not a profile"), "{said}");
}

#[test]
fn one_command_draws_every_plot() {
    let folder = tempfile::tempdir().unwrap();
    let mut tables = vec![];
    thereabouts_study::experiments::run(1, folder.path(), &mut tables).unwrap();
    for name in ["weeks", "variants", "neighbours", "moves", "questions", "defaults", "granularity", "caution"] {
        assert!(std::fs::read_to_string(folder.path().join(name).with_extension("svg")).unwrap().contains("<polyline"));
    }
    assert!(!String::from_utf8(tables).unwrap().contains("NaN"));
}
