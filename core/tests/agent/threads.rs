//! Several threads on one agent, and several agents on one file.

use std::thread;

use crate::*;

#[test]
fn recording_importing_asking_and_searching_at_once_lose_nothing_and_keep_the_limit() {
    let ben = learning::taught();
    ben.set_rules(&[SHARE_WITH_FAMILY]);
    let now = ben.now();
    let second = Agent::new(&ben.path_of(""), None).unwrap();
    let count =
        || ben.history().export_history(&ben.path_of("all"), formats::ExportFormat::Csv, &task(), None, None).unwrap();
    let before = count();
    thread::scope(|scope| {
        for (nth, agent) in (0..).zip([&*ben, &*ben, &second, &second]) {
            let now = &now;
            scope.spawn(move || {
                for step in 1..=25 {
                    let time = now.time - SignedDuration::from_millis(100 * step + nth);
                    agent.record(vec![fix(time, HOME, 10.0)], now).unwrap();
                    agent.request(&[Request { contact: "Ana".into(), time: now.time }], now).unwrap();
                }
            });
        }
        scope.spawn(|| ben.import(&phone::table(now.time - days(60), 25_000, OFFICE)).unwrap());
        scope.spawn(|| ben.catch_up(&now, &task()).unwrap());
    });
    assert_eq!(count() - before, 25_100);
    let lines: Vec<_> = ben.lines().iter().map(|line| (line.location.is_some(), line.count)).collect();
    assert_eq!(lines, [vec![(true, 1); 6], vec![(false, 94)]].concat());
    assert_eq!((ben.stays().len(), ben.history().check_integrity()), (15, Ok(())));
}

#[test]
fn a_pause_made_through_another_agent_holds_at_once() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    ben.stay(HOME, hours(1));
    assert!(ben.asked_by("Ana").location.is_some());
    Agent::new(&ben.path_of(""), None).unwrap().apply(&Change::Pause { until: None }, &ben.now(), None).unwrap();
    assert_eq!(ben.asked_by("Ana").decision.reason, Reason::Paused);
}
