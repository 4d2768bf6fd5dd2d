//! Carrying an erasure out, in short steps, so that requests are answered and fixes recorded meanwhile.

use serde::{Deserialize, Serialize};

use super::erasure::Plan;
use super::{Agent, Erasure, ErasureSummary, Settings, Tx};
use crate::store::{Origin, Stored};
use crate::{AgentError, Now, Result, Span, Zone};

/// So many of the rows that a search has found are erased in one transaction.
const TRACES_A_STEP: usize = 500;

/// The erasure that is under way, with the time and zone of asking. One that a kill cuts short is done again.
#[derive(Default, Serialize, Deserialize)]
struct Unfinished(Option<(Erasure, crate::Instant, Zone)>);

impl Stored for Unfinished {
    const KEY: &'static str = "unfinished_erasure";
}

#[uniffi::export]
impl Agent {
    /// What [`Self::erase`] would take. Nothing is changed. Hosts show it first.
    pub fn preview_erasure(&self, erasure: &Erasure, now: &Now) -> Result<ErasureSummary> {
        self.cut_all(|_| {})?;
        self.read_aside(|tx| tx.work_out(erasure, now)).map(|(summary, _)| summary)
    }

    /// Erases for good, leaves no trace in the file, and says what went. This takes seconds for years of history.
    pub fn erase(&self, erasure: &Erasure, now: &Now) -> Result<ErasureSummary> {
        self.finish_erasing()?;
        self.erase_as_of(erasure, now)
    }
}

impl Agent {
    /// Finishes an erasure that was cut short, so that what is left of it gets into no export or backup.
    pub(super) fn finish_erasing(&self) -> Result<()> {
        let Unfinished(Some((erasure, time, zone))) = self.read(|tx| tx.db.get())? else { return Ok(()) };
        match self.erase_as_of(&erasure, &Now { time, zone }) {
            // The place has been removed or renamed since.
            Err(AgentError::Invalid { .. }) => self.write_lightly(|tx| tx.db.put(&Unfinished(None))),
            other => other.map(drop),
        }
    }

    /// `asked` may lie in the past, so it is not taken for a reading of the clock.
    pub(super) fn erase_as_of(&self, erasure: &Erasure, asked: &Now) -> Result<ErasureSummary> {
        let summary = self.alone(|| {
            self.cut_all(|_| {})?;
            let (summary, plan) = self.read_aside(|tx| tx.work_out(erasure, asked))?;
            match (erasure, plan) {
                (_, Some(plan)) => self.carry_out(erasure, &plan, asked)?,
                (Erasure::Import { id }, None) => {
                    self.write_durably(|tx| {
                        tx.db.count_import(*id, false)?;
                        tx.db.forget_unanswered()?;
                        tx.owe_scrub()
                    })?;
                    self.sweep()?;
                }
                (_, None) => {
                    self.write_durably(|tx| tx.forget_everything())?;
                    self.remove_set_aside()?;
                }
            }
            Ok(ErasureSummary { is_scrub_owed: !self.scrub_if_possible(), ..summary })
        })?;
        self.announce_everything();
        Ok(summary)
    }

    fn carry_out(&self, erasure: &Erasure, plan: &Plan, asked: &Now) -> Result<()> {
        // What is recorded between a kill and the second try is not what the owner asked to forget.
        let again = match erasure {
            Erasure::Time { span } if span.start < asked.time => {
                Erasure::Time { span: Span { end: span.end.min(asked.time), ..*span } }
            }
            other => other.clone(),
        };
        self.write_durably(|tx| {
            tx.keep_doubt(asked)?;
            tx.db.put(&Unfinished(Some((again, asked.time, asked.zone.clone()))))?;
            tx.owe_scrub()
        })?;
        let mut cuts = &plan.cuts[..];
        while !cuts.is_empty() {
            self.give_way();
            cuts = self.write_lightly(|tx| tx.db.erase_some(cuts, asked))?;
            self.give_way();
            self.cut_all(|_| {})?;
        }
        // Searched for only now, since a request may have been answered meanwhile from a fix that has now gone.
        let (traces, former_places) = self.read_aside(|tx| Ok((tx.traces(plan)?, tx.former_places(plan)?)))?;
        for batch in traces.chunks(TRACES_A_STEP) {
            self.give_way();
            self.write_lightly(|tx| tx.db.erase_traces(batch))?;
        }
        self.write_durably(|tx| {
            former_places.iter().try_for_each(|name| tx.db.forget_place_name(name))?;
            if let Erasure::Place { name } = erasure {
                tx.forget_name(name, asked)?;
            }
            tx.db.put(&Unfinished(None))?;
            tx.owe_scrub()
        })
    }
}

impl Tx<'_> {
    fn forget_name(&self, name: &str, now: &Now) -> Result<()> {
        let name = self.book()?.policy().place_spelling(name);
        let Some(without) = self.without_place(&name, now)? else { return Ok(()) };
        self.commit(&without, Origin::Owner, now)?;
        self.db.forget_place_name(&name)
    }

    fn forget_everything(&self) -> Result<()> {
        let Settings { logging, twelve_hour, miles, .. } = self.db.get()?;
        self.db.forget_everything()?;
        self.db.put(&Settings { logging, twelve_hour, miles, ..Settings::default() })?;
        self.owe_scrub()
    }
}
