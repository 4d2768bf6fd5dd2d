//! Fills the daily queue of questions.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::evidence::{evidence_snapshot, occasions, recent_stints, routine_stints};
use super::offers::{ChosenFrom, Serial};
use super::{Learning, tables};
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::agent::settings::Settings;
use crate::agent::{history, rules};
use crate::audit::Occasion;
use crate::learn::{EvidenceSnapshot, RECALLED_FOR, rank_questions};
use crate::store::Stored;
use crate::track::{KnownPlace, known_places};
use crate::{Instant, Now, Result, Span, TaskHandle};

/// Whether the latest ranking found stays to ask about, and none of them worth asking.
#[derive(Default, Serialize, Deserialize)]
struct NothingToAsk(bool);

impl Stored for NothingToAsk {
    const KEY: &'static str = "nothing_to_ask";
}

#[uniffi::export]
impl Learning {
    /// Whether the rules have settled: no question is worth asking, and no edit worth suggesting.
    pub fn has_settled(&self) -> Result<bool> {
        self.install.read(|tx| {
            let NothingToAsk(nothing_to_ask) = tx.db.get()?;
            Ok(nothing_to_ask && tables(tx).offered_suggestions()?.is_empty())
        })
    }

    /// The named places, and the others of the last eight weeks. Unlike [`History::places`](crate::History::places),
    /// this does not grow with the history.
    pub fn routine_places(&self, now: &Now) -> Result<Vec<KnownPlace>> {
        self.install.read(|tx| Ok(known_places(&rules::rulebook(tx)?.policy().places, &routine_stints(tx, now)?)))
    }

    /// Chooses the questions to offer: what is left of today's number, and `extra` more. It returns at once if
    /// nothing has changed since it last did.
    #[uniffi::method(default(extra = 0))]
    pub fn choose_questions(&self, now: &Now, task: &TaskHandle, extra: u32) -> Result<()> {
        history::cut_all(&self.install, |_| {})?;
        let work = self.install.read(|tx| {
            let stints = recent_stints(tx, RECALLED_FOR, now)?;
            let since = Span { start: stints.first().map_or(now.time, |stint| stint.span.start), ..Span::ALL };
            let asked: Vec<Span> = tables(tx).closed_questions(since)?.into_iter().map(|(_, span, _)| span).collect();
            let left = tx.db.get::<Settings>()?.questions_a_day.saturating_sub(tables(tx).count_closed(now.today()?)?);
            let places = known_places(&rules::rulebook(tx)?.policy().places, &stints);
            let candidates = occasions(tx, &stints, &places, &asked, now)?;
            let most = (left.saturating_add(extra) as usize).min(candidates.len());
            let inputs = ChosenFrom(Some(digest_of_inputs(tx, &candidates, [most, extra as usize], now)?));
            if tx.db.get::<ChosenFrom>()? == inputs {
                return Ok(None);
            }
            Ok(Some(((most > 0).then(|| evidence_snapshot(tx, now)).transpose()?, candidates, most, inputs)))
        })?;
        let Some((snapshot, candidates, most, inputs)) = work else { return Ok(()) };
        let rank = |snapshot: &EvidenceSnapshot| rank_questions(snapshot, &candidates, most, task);
        let mut ranked = snapshot.as_ref().map_or(Ok(vec![]), rank)?;
        let nothing_to_ask = snapshot.map(|snapshot| ranked.is_empty() && !snapshot.observations.is_empty());
        // An owner who asks for more gets the latest stays, even if they would teach little.
        let latest = (0..candidates.len()).rev().filter(|at| !ranked.contains(at) && !candidates[*at].is_trip);
        let more: Vec<usize> = latest.take((extra as usize).saturating_sub(ranked.len())).collect();
        ranked.extend(more);
        self.install.write_lightly(|tx| {
            if let Some(nothing_to_ask) = nothing_to_ask {
                tx.db.put(&NothingToAsk(nothing_to_ask))?;
            }
            let mut chosen = vec![];
            for occasion in ranked.into_iter().map(|at| &candidates[at]) {
                // It may have been forgotten during the ranking.
                let stints = history::named_stints(
                    tx,
                    Span { start: occasion.span.start - SignedDuration::from_secs(1), ..occasion.span },
                )?;
                chosen.extend((!stints.is_empty()).then_some(occasion));
            }
            tx.tell(Event::Questions);
            tx.db.put(&inputs)?;
            tables(tx).offer_questions(&chosen)
        })
    }
}

/// A digest of all that a ranking depends on. As for a search, the mere passing of time counts only by the day.
fn digest_of_inputs(tx: &Tx<'_>, candidates: &[Occasion], counts: [usize; 2], now: &Now) -> Result<u64> {
    let Serial(serial) = tx.db.get()?;
    let times: Vec<_> = candidates.iter().map(|it| [it.span.start, it.span.end].map(Instant::millis)).collect();
    let disclosures: Vec<_> = tables(tx).latest_disclosures()?.into_iter().map(Instant::millis).collect();
    let stints = routine_stints(tx, now)?.len();
    let inputs = (serial, rules::policy_version(tx)?, now.today()?.start.millis(), stints, counts, times, disclosures);
    Ok(BuildHasherDefault::<DefaultHasher>::default().hash_one(inputs))
}
