//! The agent's speed and size, at one week and at ten years: `cargo bench -p thereabouts-core --bench agent`.
//! With `-- followers` it stops after the first part, which takes seconds. With `-- requests` it answers
//! requests on one week's install and does nothing else, for counting instructions.
//!
//! It wants a worst case and a peak of memory, which criterion does not give. Installs go to `TMPDIR`, so a folder in
//! memory leaves the disk's sync out.

mod followers;
mod history;
mod host;
mod install;

use std::error::Error;
use std::time::{Duration, Instant};
use std::{fs, thread};

use install::Install;
use thereabouts_core::{Agent, Erasure, TaskHandle};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const ROUNDS: usize = 300;
const PASSPHRASE: &str = "four quite random words";

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(Duration, T)> {
    let start = Instant::now();
    work().map(|result| (start.elapsed(), result))
}

fn report(label: &str, mut times: Vec<Duration>) {
    times.sort();
    let at = |part: f64| times[((times.len() - 1) as f64 * part) as usize].as_secs_f64() * 1e3;
    println!("{label:44} median {:7.3} ms, 99% {:7.3}, worst {:7.3} (of {})", at(0.5), at(0.99), at(1.0), times.len());
}

/// Linux alone says.
fn peak_memory() -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().to_owned()))
}

/// This thread's time on a processor, in seconds, which other work on the machine does not add to. Linux alone says.
fn processor_time() -> f64 {
    let stats = fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    stats.split(' ').next().and_then(|nanos| nanos.parse().ok()).unwrap_or(f64::NAN) / 1e9
}

fn imported(days: i64) -> Result<Install> {
    let install = Install::new()?;
    let file = history::write(install.now.time, days)?;
    let before = processor_time();
    let (taken, fixes) = timed(|| install.import(&file))?;
    let worked = processor_time() - before;
    let install = install.reopened()?;
    println!(
        "import of {days:4} days: {fixes:7} fixes, {:5} stints, {:7.0} fixes/s ({:.0} by processor time), \
         {:.1} bytes a fix, peak so far {}",
        install.agent.history().stints(None)?.len(),
        fixes as f64 / taken.as_secs_f64(),
        fixes as f64 / worked,
        install.size()? as f64 / fixes as f64,
        peak_memory().unwrap_or("unknown".into())
    );
    Ok(install)
}

/// The installs take turns, so that whatever else the machine does falls on all alike.
fn everyday_calls(installs: &mut [(&str, Install)]) -> Result<()> {
    let mut times = vec![[vec![], vec![], vec![]]; installs.len()];
    for _ in 0..ROUNDS {
        for ((_, install), [open, record, answer]) in installs.iter_mut().zip(&mut times) {
            open.push(timed(|| Ok(install.open()?.status(&install.now)?))?.0);
            record.push(timed(|| install.record_an_hour_later())?.0);
            let request = install.next_request()?;
            answer.push(timed(|| request.answer())?.0);
        }
    }
    for ((name, _), times) in installs.iter().zip(times) {
        for (call, times) in
            ["open and read the status", "record a fix", "open a request, seal its answer"].iter().zip(times)
        {
            report(&format!("{name}: {call}"), times);
        }
    }
    Ok(())
}

/// A request comes every 20 ms for as long as `work` runs.
fn requests_behind(label: &str, install: &mut Install, work: impl FnOnce() -> Result<()> + Send) -> Result<()> {
    thread::scope(|scope| {
        let worker = scope.spawn(work);
        let mut times = vec![];
        while !worker.is_finished() {
            let request = install.next_request()?;
            times.push(timed(|| request.answer())?.0);
            thread::sleep(Duration::from_millis(20));
        }
        report(label, times);
        worker.join().map_err(|_| "the work panicked")?
    })
}

fn behind_an_import(label: &str, has_own_connection: bool) -> Result<()> {
    let mut install = Install::new()?;
    install.record_an_hour_later()?;
    let now = install.now.clone();
    let file = history::write(install.now.time, 3650)?;
    let agent = if has_own_connection { install.open()?.into() } else { install.agent.clone() };
    let paths = [file.display().to_string()];
    requests_behind(label, &mut install, || {
        Ok(agent.history().import_files(&paths, &now, &TaskHandle::default()).map(drop)?)
    })
}

fn behind_a_search(install: &mut Install) -> Result<()> {
    install.answer_questions(300)?;
    install.record_an_hour_later()?;
    let agent = install.agent.clone();
    let now = install.now.clone();
    let search = |_| Agent::catch_up(&agent, &now, &TaskHandle::default());
    requests_behind("a request behind a search", install, || Ok((0..10).try_for_each(search)?))
}

/// Runs `work`, and prints how long it took and the most memory that the process held meanwhile.
fn measured(label: &str, work: impl FnOnce() -> Result<()>) -> Result<()> {
    // This resets the peak, on Linux.
    _ = fs::write("/proc/self/clear_refs", "5");
    let held = peak_memory().unwrap_or("unknown".into());
    let (taken, ()) = timed(work)?;
    let peak = peak_memory().unwrap_or("unknown".into());
    println!("{label:44} {:.1} s, peak {peak}, of which {held} were held before", taken.as_secs_f64());
    Ok(())
}

/// The office is where the owner is on every day of the history.
fn forgetting_and_restoring(days: i64) -> Result<()> {
    let mut install = imported(days)?;
    install.fill_log(days)?;
    install.record_an_hour_later()?;
    let agent = install.agent.clone();
    let now = install.now.clone();
    let backup = tempfile::NamedTempFile::new()?.into_temp_path();
    let path = backup.to_string_lossy();
    agent.history().back_up(&path, PASSPHRASE.into(), &TaskHandle::default(), None)?;
    let forget = || Ok(agent.history().erase(&Erasure::Place { name: "Office".into() }, &now).map(drop)?);
    measured(&format!("forgetting a daily place of {days} days"), || {
        requests_behind("a request behind that forgetting", &mut install, forget)
    })?;
    measured(&format!("restoring {days} days"), || {
        Ok(agent.history().restore(&path, PASSPHRASE.into(), &now, &TaskHandle::default(), true)?)
    })
}

fn requests_alone() -> Result<()> {
    let week = imported(7)?;
    week.fill_log(7)?;
    everyday_calls(&mut [("one week", week)])
}

fn main() -> Result<()> {
    if std::env::args().any(|argument| argument == "requests") {
        return requests_alone();
    }
    followers::during_a_stay()?;
    followers::among_health_spots()?;
    followers::under_a_large_policy()?;
    followers::many_askers()?;
    if std::env::args().any(|argument| argument == "followers") {
        return Ok(());
    }
    let week = imported(7)?;
    let _ = imported(365)?;
    let decade = imported(3650)?;
    week.fill_log(7)?;
    decade.fill_log(3650)?;
    let mut installs = [("one week", week), ("ten years", decade)];
    everyday_calls(&mut installs)?;
    behind_an_import("a request behind an import", false)?;
    behind_an_import("the same, on another connection", true)?;
    behind_a_search(&mut imported(365)?)?;
    [365, 1825, 3650].into_iter().try_for_each(forgetting_and_restoring)
}
