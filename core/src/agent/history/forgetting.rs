//! Carrying an erasure out, in short steps, so that requests are answered and fixes recorded meanwhile.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::cutting::cut_all;
use super::erasure::{Erasure, ErasureSummary};
use super::erasure_plan::{Plan, TICK, find_traces, former_places, plan_erasure, without_place};
use super::exclusive::{exclusively, sweep};
use super::scrubbing::{owe_scrub, scrub_if_possible};
use super::whereabouts::keep_doubt;
use super::{History, tables};
use crate::agent::folder::{SET_ASIDE, remove_folder};
use crate::agent::happening::Happening;
use crate::agent::install::{Install, Tx};
use crate::agent::rules;
use crate::agent::settings::Settings;
use crate::store::{Origin, Stored};
use crate::{AgentError, Instant, Now, Result, Span, Zone};

/// So many of the rows that a search has found are erased in one transaction.
const TRACES_A_STEP: usize = 500;

/// The erasure that is under way, with the time and zone of asking. One that a kill cuts short is done again.
#[derive(Default, Serialize, Deserialize)]
struct Unfinished(Option<(Erasure, Instant, Zone)>);

impl Stored for Unfinished {
    const KEY: &'static str = "unfinished_erasure";
}

#[uniffi::export]
impl History {
    /// What [`Self::erase`] would take. Nothing is changed. Hosts show it first.
    pub fn preview_erasure(&self, erasure: &Erasure, now: &Now) -> Result<ErasureSummary> {
        count_erasure(&self.install, erasure, now)
    }

    /// Erases for good, leaves no trace in the file, and says what went. This takes seconds for years of history.
    ///
    /// An error means that none of it was erased. If the disk fills once it has begun, the summary says that it
    /// [is unfinished](ErasureSummary::is_unfinished).
    pub fn erase(&self, erasure: &Erasure, now: &Now) -> Result<ErasureSummary> {
        finish_erasing(&self.install)?;
        erase_as_of(&self.install, erasure, now).map(|(summary, _)| summary)
    }

    /// Finishes an erasure that a full disk or a kill has cut short, if there is one. Housekeeping does so too.
    pub fn finish_erasure(&self) -> Result<()> {
        finish_erasing(&self.install)
    }
}

pub(super) fn count_erasure(install: &Install, erasure: &Erasure, now: &Now) -> Result<ErasureSummary> {
    cut_all(install, |_| {})?;
    install.read_aside(|tx| plan_erasure(tx, erasure, now)).map(|(summary, _)| summary)
}

/// Finishes an erasure that was cut short, so that what is left of it gets into no export or backup.
pub(super) fn finish_erasing(install: &Install) -> Result<()> {
    let Unfinished(Some((erasure, time, zone))) = install.read(|tx| tx.db.get())? else { return Ok(()) };
    let erasure = install.read(|tx| tx.db.names_by_id())?.with_names(erasure);
    match erase_as_of(install, &erasure, &Now { time, zone }) {
        // The place has been removed since.
        Err(AgentError::Invalid { .. }) => install.write_lightly(|tx| tx.db.put(&Unfinished(None))),
        Err(error) | Ok((_, Some(error))) => Err(error),
        Ok((_, None)) => Ok(()),
    }
}

/// The latest time that an erasure can take anything from.
fn latest_reached(erasure: &Erasure, asked: &Now) -> Instant {
    match erasure {
        Erasure::OlderThan { days } => asked.time - SignedDuration::from_hours(24 * i64::from(*days)),
        _ => Instant::LATEST,
    }
}

/// Gives what goes, and the error that left it unfinished, if one did. `asked` may lie in the past, so it is not taken
/// for a reading of the clock.
pub(super) fn erase_as_of(
    install: &Install,
    erasure: &Erasure,
    asked: &Now,
) -> Result<(ErasureSummary, Option<AgentError>)> {
    let outcome = exclusively(install, || {
        cut_all(install, |_| {})?;
        let (summary, plan) = install.read_aside(|tx| plan_erasure(tx, erasure, asked))?;
        install.in_little_room(|| install.write_durably(|tx| begin(tx, erasure, plan.as_ref(), asked)))?;
        // From here on the erasure is certain, so an error would tell the owner that their history is still there.
        let finish = || match (erasure, &plan) {
            (_, Some(plan)) => carry_out(install, erasure, plan, asked),
            (Erasure::Import { .. }, None) => sweep(install),
            (_, None) => remove_folder(&install.folder.join(SET_ASIDE)),
        };
        let failure = install.in_little_room(finish).err();
        let is_unfinished = failure.is_some();
        let is_scrub_owed = is_unfinished || !scrub_if_possible(install);
        Ok((ErasureSummary { is_unfinished, is_scrub_owed, ..summary }, failure))
    })?;
    install.announce_everything();
    Ok(outcome)
}

/// The one transaction that commits the install to an erasure.
fn begin(tx: &Tx<'_>, erasure: &Erasure, plan: Option<&Plan>, asked: &Now) -> Result<()> {
    if *erasure == Erasure::Everything {
        tx.report(Happening::ErasingEverything { now: asked.clone() });
    }
    tx.report(Happening::Erasing { until: latest_reached(erasure, asked) });
    // The mail needs the pairings to tell helpers that a call is over, so it must hear before they go.
    tx.settle()?;
    match (erasure, plan) {
        (_, Some(plan)) => note_unfinished(tx, erasure, plan, asked)?,
        (Erasure::Import { id }, None) => {
            tables(tx).count_import(*id, false)?;
            tables(tx).forget_unanswered()?;
        }
        (_, None) => forget_everything(tx, asked)?,
    }
    owe_scrub(tx)
}

fn note_unfinished(tx: &Tx<'_>, erasure: &Erasure, plan: &Plan, asked: &Now) -> Result<()> {
    // What is recorded between a kill and the second try is not what the owner asked to forget.
    let again = match erasure {
        Erasure::Time { span } if span.start < asked.time => {
            Erasure::Time { span: Span { end: span.end.min(asked.time), ..*span } }
        }
        other => other.clone(),
    };
    keep_doubt(tx, asked)?;
    plan.blackouts(tx, asked)?.into_iter().try_for_each(|span| tables(tx).add_blackout(span))?;
    tx.db.put(&Unfinished(Some((tx.db.directory()?.with_ids(again), asked.time, asked.zone.clone()))))
}

/// It does no harm to run this again after a failure.
fn carry_out(install: &Install, erasure: &Erasure, plan: &Plan, asked: &Now) -> Result<()> {
    let mut cuts = &plan.cuts[..];
    while !cuts.is_empty() {
        install.give_way();
        cuts = install.write_lightly(|tx| tables(tx).erase_some(cuts, asked))?;
        install.give_way();
        cut_all(install, |_| {})?;
    }
    // Searched for only now, since a request may have been answered meanwhile from a fix that has now gone.
    let (traces, former_places) = install.read_aside(|tx| Ok((find_traces(tx, plan)?, former_places(tx, plan)?)))?;
    for batch in traces.chunks(TRACES_A_STEP) {
        install.give_way();
        install.write_lightly(|tx| tables(tx).erase_traces(batch))?;
    }
    install.write_durably(|tx| {
        former_places.iter().try_for_each(|name| rules::forget_place_name(tx, name))?;
        if let Erasure::Place { name } = erasure {
            forget_name(tx, name, asked)?;
        }
        tx.db.put(&Unfinished(None))?;
        owe_scrub(tx)
    })
}

fn forget_name(tx: &Tx<'_>, name: &str, now: &Now) -> Result<()> {
    let name = rules::rulebook(tx)?.policy().place_spelling(name);
    let Some(without) = without_place(tx, &name, now)? else { return Ok(()) };
    rules::put_in_force(tx, without, Origin::Owner, now)?;
    rules::forget_place_name(tx, &name)
}

fn forget_everything(tx: &Tx<'_>, asked: &Now) -> Result<()> {
    let Settings { logging, conventions, .. } = tx.db.get()?;
    tables(tx).forget_everything()?;
    tables(tx).add_blackout(Span { end: asked.time + TICK, ..Span::ALL })?;
    tx.db.put(&Settings { logging, conventions, ..Settings::default() })
}
