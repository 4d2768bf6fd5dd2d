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
    pub fn erase(&self, erasure: &Erasure, now: &Now) -> Result<ErasureSummary> {
        finish_erasing(&self.install)?;
        erase_as_of(&self.install, erasure, now)
    }
}

pub(super) fn count_erasure(install: &Install, erasure: &Erasure, now: &Now) -> Result<ErasureSummary> {
    cut_all(install, |_| {})?;
    install.read_aside(|tx| plan_erasure(tx, erasure, now)).map(|(summary, _)| summary)
}

/// Finishes an erasure that was cut short, so that what is left of it gets into no export or backup.
pub(super) fn finish_erasing(install: &Install) -> Result<()> {
    let Unfinished(Some((erasure, time, zone))) = install.read(|tx| tx.db.get())? else { return Ok(()) };
    let erasure = install.read(|tx| tx.db.directory())?.with_names(erasure);
    match erase_as_of(install, &erasure, &Now { time, zone }) {
        // The place has been removed since.
        Err(AgentError::Invalid { .. }) => install.write_lightly(|tx| tx.db.put(&Unfinished(None))),
        other => other.map(drop),
    }
}

/// The latest time that an erasure can take anything from.
fn latest_reached(erasure: &Erasure, asked: &Now) -> Instant {
    match erasure {
        Erasure::OlderThan { days } => asked.time - SignedDuration::from_hours(24 * i64::from(*days)),
        _ => Instant::LATEST,
    }
}

/// `asked` may lie in the past, so it is not taken for a reading of the clock.
pub(super) fn erase_as_of(install: &Install, erasure: &Erasure, asked: &Now) -> Result<ErasureSummary> {
    let summary = exclusively(install, || {
        cut_all(install, |_| {})?;
        let (summary, plan) = install.read_aside(|tx| plan_erasure(tx, erasure, asked))?;
        install.write_durably(|tx| {
            if *erasure == Erasure::Everything {
                tx.report(Happening::ErasingEverything { now: asked.clone() });
            }
            tx.report(Happening::Erasing { until: latest_reached(erasure, asked) });
            Ok(())
        })?;
        match (erasure, plan) {
            (_, Some(plan)) => carry_out(install, erasure, &plan, asked)?,
            (Erasure::Import { id }, None) => {
                install.write_durably(|tx| {
                    tables(tx).count_import(*id, false)?;
                    tables(tx).forget_unanswered()?;
                    owe_scrub(tx)
                })?;
                sweep(install)?;
            }
            (_, None) => {
                install.write_durably(|tx| forget_everything(tx, asked))?;
                remove_folder(&install.folder.join(SET_ASIDE))?;
            }
        }
        Ok(ErasureSummary { is_scrub_owed: !scrub_if_possible(install), ..summary })
    })?;
    install.announce_everything();
    Ok(summary)
}

fn carry_out(install: &Install, erasure: &Erasure, plan: &Plan, asked: &Now) -> Result<()> {
    // What is recorded between a kill and the second try is not what the owner asked to forget.
    let again = match erasure {
        Erasure::Time { span } if span.start < asked.time => {
            Erasure::Time { span: Span { end: span.end.min(asked.time), ..*span } }
        }
        other => other.clone(),
    };
    install.write_durably(|tx| {
        keep_doubt(tx, asked)?;
        plan.blackouts(tx, asked)?.into_iter().try_for_each(|span| tables(tx).add_blackout(span))?;
        tx.db.put(&Unfinished(Some((tx.db.directory()?.with_ids(again), asked.time, asked.zone.clone()))))?;
        owe_scrub(tx)
    })?;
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
    tx.db.put(&Settings { logging, conventions, ..Settings::default() })?;
    owe_scrub(tx)
}
