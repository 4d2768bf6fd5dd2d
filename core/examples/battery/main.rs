//! Replays traces through the sensor plan, and reports the fixes that it takes and the stints that it still
//! finds: `cargo run -p thereabouts-core --example battery -- TRACE...`.
//!
//! A trace is any history file. Its true stays are beside it in `NAME.stays.csv`, as `start,end,lat,lon`.

mod common;
mod score;
mod trace;

use common::{Result, at};
use jiff::SignedDuration;
use score::Score;
use thereabouts_core::track::{Battery, Stint};
use thereabouts_core::{Agent, Fix, Metres, Source};
use trace::Trace;

const STEADY: SignedDuration = SignedDuration::from_secs(30);

#[derive(Clone, Copy, Debug)]
enum Sampler {
    /// Every fix that the trace has.
    AsRecorded,
    /// A GPS fix every 30 seconds.
    Steady,
    /// As advised, on a phone that wakes when it has moved as far as advised.
    Advised,
    /// As advised, by the interval alone.
    AdvisedWithoutWaking,
}

/// How many fixes were attempted. An attempt costs power even if it gives no fix.
#[derive(Default)]
struct Spent {
    gps: usize,
    network: usize,
}

/// Simulates a network fix, since the traces are mostly GPS. It is moved by up to 40 m, and its accuracy is at best 40
/// m.
fn by_network(fix: Fix, random: &mut fastrand::Rng) -> Fix {
    let point = fix.point.travel(360.0 * random.f64(), Metres(40.0 * random.f64()));
    Fix { point, accuracy: fix.accuracy.map(|it| Metres(it.0.max(40.0))), source: Source::Network, ..fix }
}

fn follow_advice(agent: &Agent, trace: &Trace, wakes: bool, spent: &mut Spent) -> Result<()> {
    let mut time = trace.days.start;
    let mut random = fastrand::Rng::with_seed(1);
    while time < trace.days.end {
        let advice = agent.sampling(Battery::Fine, &at(time))?;
        let due = time + SignedDuration::from_secs(advice.interval.into());
        let woken = advice.fence.filter(|_| wakes).and_then(|fence| trace.moves(time, due, fence.radius));
        time = woken.unwrap_or(due);
        *if advice.gps { &mut spent.gps } else { &mut spent.network } += 1;
        let fix = trace.fix_at(time).map(|fix| if advice.gps { fix } else { by_network(fix, &mut random) });
        agent.record(fix.into_iter().collect(), &at(time))?;
    }
    Ok(())
}

fn replay(sampler: Sampler, trace: &Trace, spent: &mut Spent) -> Result<Vec<Stint>> {
    let folder = tempfile::tempdir()?;
    let agent = Agent::new(&folder.path().to_string_lossy(), None)?;
    let end = at(trace.days.end);
    match sampler {
        Sampler::AsRecorded => spent.gps += agent.record(trace.fixes.clone(), &end)? as usize,
        Sampler::Steady => {
            let times = (0..).map(|nth| trace.days.start + STEADY * nth).take_while(|&time| time < end.time);
            agent.record(times.inspect(|_| spent.gps += 1).filter_map(|time| trace.fix_at(time)).collect(), &end)?;
        }
        Sampler::Advised => follow_advice(&agent, trace, true, spent)?,
        Sampler::AdvisedWithoutWaking => follow_advice(&agent, trace, false, spent)?,
    }
    Ok(agent.history().stints(None)?)
}

fn main() -> Result<()> {
    let read = |path: String| Trace::read(&path).map_err(|error| format!("{path}: {error}").into());
    let traces: Vec<Trace> = std::env::args().skip(1).map(read).collect::<Result<_>>()?;
    if traces.is_empty() {
        return Err("name one or more traces".into());
    }
    let days = traces.iter().map(|trace| trace.days.duration().as_hours() / 24).sum::<i64>() as usize;
    println!("{days} days\n{:22} {:>10} {:>14} {:>6}", "", "GPS a day", "network a day", "F1");
    for sampler in [Sampler::AsRecorded, Sampler::Steady, Sampler::Advised, Sampler::AdvisedWithoutWaking] {
        let mut spent = Spent::default();
        let mut score = Score::default();
        for trace in &traces {
            score.add(&replay(sampler, trace, &mut spent)?, trace);
        }
        println!(
            "{:22} {:10} {:14} {:6.3}",
            format!("{sampler:?}"),
            spent.gps / days,
            spent.network / days,
            score.f1()
        );
    }
    Ok(())
}
