//! A suggestion as callers see it.

use std::collections::HashMap;

use crate::learn::{EditStep, EditSummary, Proposal, Tally};
use crate::policy::{Change, Mentions, Sort};
use crate::store::SuggestionId;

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
}

impl Suggestion {
    pub(super) fn new(id: SuggestionId, Proposal { summary, change, fixes, breaks, .. }: Proposal) -> Self {
        Self { id, summary, change, fixes, breaks }
    }

    /// Names the places that it would add. `name` is given what each stands under: the word of its likely kind, or a
    /// number. Accept the suggestion with its `change` afterwards.
    pub fn name_new_places(&mut self, mut name: impl FnMut(&str) -> String) {
        let Change::Together { changes } = &mut self.change else { return };
        let mut names = HashMap::new();
        for change in changes.iter_mut() {
            if let Change::SetPlace { place } = change {
                let new = name(&place.name);
                names.insert(std::mem::replace(&mut place.name, new.clone()), new);
            }
        }
        let in_change = changes.iter_mut().filter_map(|change| match change {
            Change::AddRule { rule } | Change::ReplaceRule { new: rule, .. } => Some(rule),
            _ => None,
        });
        let in_summary = match &mut self.summary.step {
            EditStep::Add { rule }
            | EditStep::SplitOff { rule, .. }
            | EditStep::Replace { new: rule, .. }
            | EditStep::Merge { rule, .. } => Some(rule),
            EditStep::Join { .. } | EditStep::Leave { .. } | EditStep::Remove { .. } => None,
        };
        for rule in in_change.chain(in_summary) {
            rule.each_name(&mut |sort, mention| {
                if let Some(new) = names.get(mention).filter(|_| sort == Sort::Place) {
                    mention.clone_from(new);
                }
            });
        }
    }
}
