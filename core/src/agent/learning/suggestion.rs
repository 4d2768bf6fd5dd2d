//! A suggestion as callers see it.

use std::collections::HashMap;

use crate::error::ensure;
use crate::learn::{EditStep, EditSummary, NewPlace, Proposal, Tally};
use crate::policy::{Change, Kind, Mentions, Place, Policy, Sort};
use crate::store::SuggestionId;
use crate::{Problem, Result};

/// One edit of the rules, with its evidence. [`Agent::preview`](crate::Agent::preview) of its change says who would
/// newly see what.
#[derive(Clone, Debug, PartialEq, uniffi::Record)]
pub struct Suggestion {
    /// Its id.
    pub id: SuggestionId,
    /// The edit as the owner would think of it.
    pub summary: EditSummary,
    /// The edit as a change of the policy.
    pub change: Change,
    /// The answers that it would put right.
    pub fixes: Tally,
    /// The answers that it would get wrong.
    pub breaks: Tally,
    /// Those of the people whom it shares less with who would still see more, by other rules.
    pub still_seeing_more: Vec<String>,
    /// The unnamed places that it is about, which its change adds.
    pub new_places: Vec<NewPlace>,
}

impl Suggestion {
    pub(super) fn new(id: SuggestionId, proposal: Proposal) -> Self {
        let Proposal { summary, change, fixes, breaks, still_seeing_more, new_places, .. } = proposal;
        Self { id, summary, change, fixes, breaks, still_seeing_more, new_places }
    }

    /// Gives the owner's own `names` to the first of the places that it would add to `policy`. A name that another place
    /// has is refused, since accepting would then move that place.
    pub fn give_names(&mut self, names: &[String], policy: &Policy) -> Result<()> {
        let mut taken = policy.clone();
        let mut chosen = vec![];
        for (nth, place) in self.new_places.iter().enumerate() {
            let name = names.get(nth).map_or(place.name.as_str(), |name| name.trim());
            ensure!(taken.place(name).is_none(), Problem::NameIsTaken { name: name.into() });
            taken.places.push(Place::new(name, None, place.point));
            chosen.push(name.to_owned());
        }
        let mut chosen = chosen.into_iter();
        self.name_new_places(|_| chosen.next().unwrap_or_default());
        Ok(())
    }

    /// Gives `kinds` to the first of the places that it would add. A kind can change what others see, so preview the
    /// change afterwards.
    pub fn give_kinds(&mut self, kinds: &[Option<Kind>]) {
        let Change::Together { changes } = &mut self.change else { return };
        for (new, &kind) in self.new_places.iter().zip(kinds) {
            for change in changes.iter_mut() {
                if let Change::SetPlace { place } = change
                    && place.name == new.name
                {
                    place.kind = kind;
                }
            }
        }
    }

    /// Names the places that it would add. Accept the suggestion with its `change` afterwards.
    pub fn name_new_places(&mut self, mut name: impl FnMut(&NewPlace) -> String) {
        let Change::Together { changes } = &mut self.change else { return };
        let mut names = HashMap::new();
        for place in &mut self.new_places {
            let new = name(place);
            names.insert(std::mem::replace(&mut place.name, new.clone()), new);
        }
        for change in changes.iter_mut() {
            if let Change::SetPlace { place } = change
                && let Some(new) = names.get(&place.name)
            {
                place.name.clone_from(new);
            }
        }
        let in_change = changes.iter_mut().filter_map(|change| match change {
            Change::AddRule { rule } | Change::ReplaceRule { new: rule, .. } => Some(rule),
            _ => None,
        });
        let EditSummary { step, added, .. } = &mut self.summary;
        let in_step = match step {
            EditStep::Rules { part, finer_part, .. } => finer_part.iter_mut().chain([part]).collect(),
            EditStep::Join { .. } | EditStep::Leave { .. } | EditStep::Precision { .. } => vec![],
        };
        let in_summary = added.iter_mut().chain(in_step);
        for rule in in_change.chain(in_summary) {
            rule.each_name(&mut |sort, mention| {
                if let Some(new) = names.get(mention).filter(|_| sort == Sort::Place) {
                    mention.clone_from(new);
                }
            });
        }
    }
}
