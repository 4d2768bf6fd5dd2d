//! Records the fixes of a post, which may be late, repeated or dated by a clock that is not this computer's.

use std::thread;

use jiff::SignedDuration;
use thereabouts_core::{Agent, Fix, Instant, Span};

use super::apps::Entry;
use super::refusal::Refusal;
use crate::clock::Clock;

/// Two good clocks differ by less. The post waits that long, since a changed time would make a repeat a new fix.
const WAITED_FOR: SignedDuration = SignedDuration::from_secs(5);
/// Up to here either clock may be the wrong one, so the app is left to send the fix again. One that is further ahead
/// would hold up the app's queue for too long.
const MOST_AHEAD: SignedDuration = SignedDuration::from_hours(24);
/// The agent takes a battery's level to be of now.
const BATTERY_COUNTS_FOR: SignedDuration = SignedDuration::from_mins(5);

/// Gives whether any fix was left out as invalid. A refused post may have been recorded in part, which its repeat
/// makes whole.
pub fn record(agent: &Agent, clock: &Clock, entries: Vec<Entry>) -> Result<bool, Refusal> {
    let arrival = clock.now().time;
    let mut has_invalid = false;
    let mut fixes: Vec<(Fix, Option<u8>)> = vec![];
    let mut rests: Vec<Span> = vec![];
    for entry in entries {
        match entry {
            Entry::Fix(fix, battery) if (Instant::EARLIEST..=arrival + MOST_AHEAD).contains(&fix.time) => {
                fixes.push((fix, battery));
            }
            Entry::Fix(..) | Entry::Invalid => has_invalid = true,
            Entry::Still(span) if span.end <= arrival + WAITED_FOR => rests.push(span),
            Entry::Still(_) | Entry::Other => {}
        }
    }
    let leads = fixes.iter().map(|(fix, _)| fix.time - arrival);
    if let Some(lead) = leads.filter(|lead| lead.is_positive() && *lead <= WAITED_FOR).max() {
        thread::sleep(lead.unsigned_abs());
    }
    let now = clock.now();
    let (past, ahead): (Vec<_>, Vec<_>) = fixes.into_iter().partition(|(fix, _)| now.believes(fix.time));
    // The level goes first, because a fix can send an answer at once.
    if let Some((fix, Some(percent))) = past.iter().max_by_key(|(fix, _)| fix.time)
        && now.time - rests.last().map_or(fix.time, |rest| rest.end) <= BATTERY_COUNTS_FOR
    {
        agent.history().record_battery(*percent, &now)?;
    }
    if !past.is_empty() {
        agent.record(past.into_iter().map(|(fix, _)| fix).collect(), &now)?;
    }
    for Span { start, end } in rests {
        agent.history().confirm_stint_during(Span { start, end: end.min(now.time) }, &now)?;
    }
    if ahead.is_empty() { Ok(has_invalid) } else { Err(Refusal::AheadOfClock) }
}
