//! Searching for suggestions, and what the owner does with them.

use serde::{Deserialize, Serialize};

use super::evidence::{evidence_snapshot, observations, routine_stints};
use super::offers::{Inputs, SearchedFrom, Serial, next_serial};
use super::questions::lasting_rulebook;
use super::suggestion::Suggestion;
use super::{Learning, tables};
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::agent::{history, rules};
use crate::learn::{NewPlace, PastSuggestion, Proposal, suggest};
use crate::policy::{Change, Policy};
use crate::store::{Origin, Stored, SuggestionId};
use crate::{AgentError, Now, Problem, Result, Subject, TaskHandle};

/// So many accepted suggestions are remembered. Older ones have long been overtaken by newer answers.
const ACCEPTED_KEPT: usize = 30;

/// The suggestions that the owner has dealt with, oldest first.
#[derive(Default, Serialize, Deserialize)]
struct Past(Vec<PastSuggestion>);

impl Stored for Past {
    const KEY: &'static str = "dismissals";
}

#[uniffi::export]
impl Learning {
    /// Looks for the edits that would best bring the rules to the owner's answers, and puts them on offer. It
    /// returns at once if nothing has changed since it last did.
    pub fn search(&self, now: &Now, task: &TaskHandle) -> Result<()> {
        history::cut_all(&self.install, |_| {})?;
        let work = self.install.read(|tx| {
            let Some(inputs) = new_inputs(tx, now)? else { return Ok(None) };
            Ok(Some((evidence_snapshot(tx, now)?, past_suggestions(tx)?, inputs)))
        })?;
        let Some((snapshot, past, inputs)) = work else { return Ok(()) };
        let proposals = suggest(&snapshot, &past, task)?;
        self.install.write_lightly(|tx| {
            // What was found may quote an answer that has since been taken back or forgotten.
            if tx.db.get::<Serial>()?.0 != inputs.serial || !is_like(tx, &snapshot.policy)? {
                return Ok(());
            }
            let offered = tables(tx).offered_suggestions()?;
            if !offered.iter().map(|(_, proposal)| proposal).eq(&proposals) {
                tables(tx).offer_suggestions(&proposals, rules::policy_version(tx)?)?;
                tx.tell(Event::Suggestions);
            }
            tx.db.put(&SearchedFrom(Some(inputs)))
        })
    }

    /// The suggestions on offer, best first, as [`Self::search`] left them. A change of lasting rules withdraws
    /// them all, and an answer that is changed or taken back withdraws those that follow it.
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
            let before = lasting_rulebook(tx)?;
            let change = altered.unwrap_or_else(|| proposal.change.clone());
            let version = rules::apply_change(tx, &change, Origin::Suggestion, now)?;
            let Serial(serial) = tx.db.get()?;
            let past = match is_as_suggested(&proposal, &change) {
                true => PastSuggestion::accepted(&proposal, serial),
                false => {
                    PastSuggestion::altered(&proposal, serial, &observations(tx)?, [&before, &lasting_rulebook(tx)?])
                }
            };
            remember(tx, past)?;
            Ok(version)
        })
    }

    /// Puts a suggestion away, and others with the same effect, until new evidence speaks for it.
    pub fn dismiss(&self, id: SuggestionId, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            let (proposal, _) = stored_suggestion(tx, id)?;
            let Serial(serial) = tx.db.get()?;
            remember(tx, PastSuggestion::dismissed(&proposal, serial))?;
            tx.tell(Event::Suggestions);
            tables(tx).set_on_offer(id, false)
        })
    }

    /// Undoes [`Self::dismiss`]. If the rules have changed since, the next search decides whether it is offered.
    pub fn undo_dismissal(&self, id: SuggestionId, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            let (proposal, version) = stored_suggestion(tx, id)?;
            let mut past = past_suggestions(tx)?;
            if past.extract_if(.., |one| one.is_dismissal_of(&proposal)).count() == 0 {
                return Ok(());
            }
            store_past(tx, past)?;
            tx.tell(Event::Suggestions);
            tables(tx).set_on_offer(id, is_like(tx, &rules::policy_at(tx, version)?)?)
        })
    }
}

impl Learning {
    /// Whether [`Self::search`] might find other suggestions than those on offer.
    pub fn is_search_due(&self, now: &Now) -> Result<bool> {
        self.install.read(|tx| Ok(tables(tx).has_evidence()? && new_inputs(tx, now)?.is_some()))
    }
}

/// What a search would start from, unless the last one started from the same.
fn new_inputs(tx: &Tx<'_>, now: &Now) -> Result<Option<Inputs>> {
    let Serial(serial) = tx.db.get()?;
    let inputs = Inputs { serial, day: now.today()?.start, stints: routine_stints(tx, now)?.len() };
    let SearchedFrom(last) = tx.db.get()?;
    Ok(Some(inputs).filter(|inputs| last.as_ref() != Some(inputs)))
}

fn past_suggestions(tx: &Tx<'_>) -> Result<Vec<PastSuggestion>> {
    Ok(tx.db.names_by_id()?.with_names(tx.db.get::<Past>()?.0))
}

fn remember(tx: &Tx<'_>, past: PastSuggestion) -> Result<()> {
    let mut all = past_suggestions(tx)?;
    all.push(past);
    if all.iter().filter(|past| past.is_accepted()).count() > ACCEPTED_KEPT {
        all.iter().position(PastSuggestion::is_accepted).map(|oldest| all.remove(oldest));
    }
    store_past(tx, all)
}

fn store_past(tx: &Tx<'_>, past: Vec<PastSuggestion>) -> Result<()> {
    // A search that has run or is under way knew the former past, so its result no longer holds.
    next_serial(tx)?;
    tx.db.put(&Past(tx.db.directory()?.with_ids(past)))
}

/// Whether `change` is the proposal's own, whatever names and kinds the owner has given to the places that it adds.
fn is_as_suggested(proposal: &Proposal, change: &Change) -> bool {
    let mut suggestion = Suggestion::new(SuggestionId(0), proposal.clone());
    let parts = if let Change::Together { changes } = change { &changes[..] } else { &[] };
    let as_added = |new: &NewPlace| {
        parts.iter().find_map(|part| match part {
            Change::SetPlace { place } if place.point() == new.point => Some(place),
            _ => None,
        })
    };
    suggestion.give_kinds(&proposal.new_places.iter().map(|new| as_added(new)?.kind).collect::<Vec<_>>());
    suggestion.name_new_places(|new| as_added(new).map(|place| place.name.clone()).unwrap_or_default());
    suggestion.change == *change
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
