//! Searching for suggestions, and what the owner does with them.

use serde::{Deserialize, Serialize};

use super::evidence::evidence_snapshot;
use super::offers::{Serial, next_serial};
use super::suggestion::Suggestion;
use super::{Learning, tables};
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::agent::{history, rules};
use crate::learn::{Dismissal, Proposal, suggest};
use crate::policy::{Change, Policy};
use crate::store::{Origin, Stored, SuggestionId};
use crate::{AgentError, Now, Problem, Result, Subject, TaskHandle};

#[derive(Default, Serialize, Deserialize)]
struct Dismissals(Vec<Dismissal>);

impl Stored for Dismissals {
    const KEY: &'static str = "dismissals";
}

#[uniffi::export]
impl Learning {
    /// Looks for the edits that would best bring the rules to the owner's answers, and puts them on offer.
    pub fn search(&self, now: &Now, task: &TaskHandle) -> Result<()> {
        history::cut_all(&self.install, |_| {})?;
        let (snapshot, dismissed, Serial(serial)) =
            self.install.read(|tx| Ok((evidence_snapshot(tx, now)?, dismissals(tx)?, tx.db.get()?)))?;
        let proposals = suggest(&snapshot, &dismissed, task)?;
        self.install.write_lightly(|tx| {
            // What was found may quote an answer that has since been taken back or forgotten.
            let is_current = tx.db.get::<Serial>()?.0 == serial && is_like(tx, &snapshot.policy)?;
            let offered = tables(tx).offered_suggestions()?;
            if is_current && !offered.iter().map(|(_, proposal)| proposal).eq(&proposals) {
                tables(tx).offer_suggestions(&proposals, rules::policy_version(tx)?)?;
                tx.tell(Event::Suggestions);
            }
            Ok(())
        })
    }

    /// The suggestions on offer, best first, as [`Self::search`] left them. A change of lasting rules withdraws them.
    pub fn suggestions(&self) -> Result<Vec<Suggestion>> {
        let offered = self.install.read(|tx| tables(tx).offered_suggestions())?;
        Ok(offered.into_iter().map(|(id, proposal)| Suggestion::new(id, proposal)).collect())
    }

    /// One suggestion. One that was made for other rules fails as [`AgentError::Stale`].
    pub fn suggestion(&self, id: SuggestionId) -> Result<Suggestion> {
        Ok(Suggestion::new(id, self.install.read(|tx| current_suggestion(tx, id))?))
    }

    /// Makes a suggestion's change, or the owner's altered form of it, and gives the new version, for an undo. One
    /// that was made for other rules fails as [`AgentError::Stale`].
    #[uniffi::method(default(altered = None))]
    pub fn accept(&self, id: SuggestionId, now: &Now, altered: Option<Change>) -> Result<i64> {
        self.install.write(now, |tx| {
            let proposal = current_suggestion(tx, id)?;
            rules::apply_change(tx, &altered.unwrap_or(proposal.change), Origin::Suggestion, now)
        })
    }

    /// Puts a suggestion away, and others like it, until new evidence speaks for it.
    pub fn dismiss(&self, id: SuggestionId, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            let topic = stored_suggestion(tx, id)?.0.topic;
            let Serial(serial) = tx.db.get()?;
            let mut all = dismissals(tx)?;
            all.retain(|old| old.topic != topic);
            all.push(Dismissal { topic, serial });
            tx.db.put(&Dismissals(tx.db.directory()?.with_ids(all)))?;
            // So that a search which is under way does not bring it back.
            next_serial(tx)?;
            tx.tell(Event::Suggestions);
            tables(tx).withdraw_suggestion(id)
        })
    }
}

fn dismissals(tx: &Tx<'_>) -> Result<Vec<Dismissal>> {
    Ok(tx.db.directory()?.with_names(tx.db.get::<Dismissals>()?.0))
}

fn current_suggestion(tx: &Tx<'_>, id: SuggestionId) -> Result<Proposal> {
    let (proposal, version) = stored_suggestion(tx, id)?;
    let made_for = rules::policy_at(tx, version)?;
    if is_like(tx, &made_for)? { Ok(proposal) } else { Err(AgentError::Stale) }
}

fn stored_suggestion(tx: &Tx<'_>, id: SuggestionId) -> Result<(Proposal, i64)> {
    tables(tx).suggestion(id)?.ok_or(Problem::UnknownId { of: Subject::Suggestion, id: id.0 }.into())
}

/// Whether the policy in force differs from `other` in timed rules at most.
fn is_like(tx: &Tx<'_>, other: &Policy) -> Result<bool> {
    Ok(rules::rulebook(tx)?.policy().lasting() == other.lasting())
}
