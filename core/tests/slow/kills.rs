//! The process is killed 200 times at random moments. The file always opens, and holds all that was acknowledged.
//!
//! The victim is this test's own binary, run again with a job in its environment.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use crate::learning::{reply, taught};
use crate::*;

const TEST: &str = "kills::two_hundred_kills_lose_nothing_that_was_acknowledged";
const JOB: &str = "THEREABOUTS_TEST_JOB";
const ACKNOWLEDGED: &str = "acknowledged";
/// More than one batch.
const IMPORTED: u64 = 10_500;

/// Step `n` takes `count` from `n` to `n + 1`, or does nothing at all.
struct Job {
    step: fn(&Agent, u64, &str),
    count: fn(&Agent) -> u64,
    /// A kill falls within so many microseconds of the first acknowledgement.
    within: u64,
}

fn now() -> Now {
    phone::start().at(phone::start().time + days(3000))
}

fn fixes_in(agent: &Agent, span: Span) -> u64 {
    let file = tempfile::NamedTempFile::new().unwrap();
    agent
        .history()
        .export_history(file.path().to_str().unwrap(), formats::ExportFormat::Csv, &task(), Some(span), None)
        .unwrap()
}

fn later() -> Instant {
    phone::start().time + days(10)
}

const RECORDING: Job = Job {
    step: |agent, n, _| {
        let fixes = (0..3).map(|nth| fix(later() + minutes(n as i64 * 3 + nth), HOME, 10.0));
        agent.record(fixes.collect(), &now()).unwrap();
    },
    count: |agent| whole(fixes_in(agent, Span { start: later(), ..Span::ALL }), 3),
    within: 10_000,
};

const IMPORTING: Job = Job {
    step: |agent, n, folder| {
        let path = format!("{folder}/history.csv");
        let start = Instant::EARLIEST + minutes((n * IMPORTED) as i64);
        fs::write(&path, phone::table(start, IMPORTED as i64, OFFICE)).unwrap();
        agent.history().import_files(&[path], &now(), &task()).unwrap();
    },
    count: |agent| {
        let imports = whole(fixes_in(agent, Span { end: phone::start().time, ..Span::ALL }), IMPORTED);
        assert_eq!(imports, agent.history().imports().unwrap().len() as u64);
        imports
    },
    within: 120_000,
};

/// The count is the length of the allowed stretch, which two groups are given together.
const ANSWERING: Job = Job {
    step: |agent, n, _| {
        let start = agent.learning().question(QuestionId(1)).unwrap().occasion.span.start;
        let allowed = vec![Span { start, end: start + SignedDuration::from_secs(n as i64 + 1) }];
        let answer = Answer::PartTime { allowed, precision: Precision::Exact };
        agent
            .learning()
            .answer(&["Family", "Colleagues"].map(|it| reply(QuestionId(1), it, answer.clone())), &now())
            .unwrap();
    },
    count: |agent| {
        let given = agent.learning().question(QuestionId(1)).unwrap().given;
        let seconds = given.iter().map(|reply| match &reply.answer {
            Answer::PartTime { allowed, .. } => allowed[0].duration().as_secs() as u64,
            _ => 0,
        });
        whole(seconds.sum(), 2)
    },
    within: 10_000,
};

/// Accepts the suggestion and undoes it, in turn.
const ACCEPTING: Job = Job {
    step: |agent, n, _| match n % 2 {
        0 => _ = agent.learning().accept(SuggestionId(1), &now(), None).unwrap(),
        _ => _ = agent.rules().undo(n as i64 + 1, &now(), None).unwrap(),
    },
    count: |agent| {
        let steps = agent.rules().revisions(1, None).unwrap()[0].version as u64 - 1;
        assert_eq!(agent.rules().policy().unwrap().rules.is_empty(), steps.is_multiple_of(2));
        steps
    },
    within: 10_000,
};

const JOBS: [Job; 4] = [RECORDING, IMPORTING, ANSWERING, ACCEPTING];

fn whole(rows: u64, in_a_step: u64) -> u64 {
    assert_eq!(rows % in_a_step, 0, "a step was stored in part");
    rows / in_a_step
}

/// Works until it is killed, or until nobody reads what it prints.
fn be_the_victim(order: &str) {
    let [job, first, folder] = order.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("a job has three parts") };
    let agent = Agent::new(folder, None).unwrap();
    for n in first.parse::<u64>().unwrap().. {
        println!("\n{ACKNOWLEDGED} {n}");
        (JOBS[job.parse::<usize>().unwrap()].step)(&agent, n, folder);
    }
}

/// Gives the count that the victim had acknowledged when it died.
fn run_and_kill(order: String, after: Duration) -> u64 {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args([TEST, "--exact", "--nocapture"]).env(JOB, order);
    let mut victim = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(victim.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut counts = lines.filter_map(|line| line.strip_prefix(ACKNOWLEDGED)?.trim().parse().ok());
    let first = counts.next().unwrap();
    thread::sleep(after);
    let has_ended = victim.try_wait().unwrap().is_some();
    victim.kill().unwrap();
    // A victim that has panicked may still be alive at the kill, and one that has crashed says nothing.
    let complaint = String::from_utf8(victim.wait_with_output().unwrap().stderr).unwrap();
    assert!(!has_ended && complaint.is_empty(), "the victim failed by itself: {complaint}");
    counts.fold(first, u64::max)
}

#[test]
fn two_hundred_kills_lose_nothing_that_was_acknowledged() {
    if let Ok(order) = env::var(JOB) {
        return be_the_victim(&order);
    }
    let template = taught();
    let mut random = fastrand::Rng::with_seed(5);
    // Changing an answer withdraws the suggestions that follow it, so none may follow the one that a job changes.
    template.learning().withdraw_answers(QuestionId(1), &template.now()).unwrap();
    assert_ne!(template.suggested(), []);
    let template = template.restart();
    for _ in 0..10 {
        let folder = tempfile::tempdir().unwrap();
        fs::copy(template.database(), folder.path().join("thereabouts.db")).unwrap();
        let path = folder.path().to_str().unwrap();
        let mut counts = [0; 4];
        for (nth, job) in JOBS.iter().enumerate().cycle().take(20) {
            let after = Duration::from_micros(random.u64(..job.within));
            let acknowledged = run_and_kill(format!("{nth} {} {path}", counts[nth]), after);
            let agent = Agent::new(path, None).unwrap();
            agent.history().check_integrity().unwrap();
            counts[nth] = (job.count)(&agent);
            assert!((acknowledged..=acknowledged + 1).contains(&counts[nth]), "job {nth}: {acknowledged}, {counts:?}");
        }
        let agent = Agent::new(path, None).unwrap();
        agent.housekeeping(&now()).unwrap();
        assert_eq!(JOBS.map(|job| (job.count)(&agent)), counts);
        assert_eq!(
            agent.history().stints(Some(Span { end: phone::start().time, ..Span::ALL })).unwrap().len() as u64,
            counts[1].min(1)
        );
    }
}
