//! The suggestions of the latest searches.

use serde::Serialize;

use crate::Result;
use crate::learn::Proposal;
use crate::store::columns::{Json, json};
use crate::store::{LearningTables, Stamp};

/// So many that are no longer on offer are kept, so that accepting one is refused as stale and not as unknown.
const KEPT: i64 = 50;

/// Names a suggestion for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct SuggestionId(pub i64);

uniffi::custom_newtype!(SuggestionId, i64);

impl LearningTables<'_> {
    /// Makes these, found for the policy's `version`, the suggestions on offer.
    pub fn offer_suggestions(self, proposals: &[Proposal], version: i64) -> Result<()> {
        self.run("UPDATE suggestions SET on_offer = 0", [])?;
        self.run("DELETE FROM suggestions WHERE id <= (SELECT max(id) FROM suggestions) - ?", [KEPT])?;
        let insert = "INSERT INTO suggestions (version, on_offer, proposal) VALUES (?, 1, ?)";
        proposals.iter().try_for_each(|proposal| self.run(insert, (version, Json(proposal))).map(drop))
    }

    /// Best first.
    pub fn offered_suggestions(self) -> Result<Vec<(SuggestionId, Proposal)>> {
        self.all("SELECT id, proposal FROM suggestions WHERE on_offer ORDER BY id", [], |row| {
            Ok((SuggestionId(row.get(0)?), json(row, 1)?))
        })
    }

    /// A suggestion, and the version of the policy that it was found for.
    pub fn suggestion(self, id: SuggestionId) -> Result<Option<(Proposal, i64)>> {
        self.one("SELECT proposal, version FROM suggestions WHERE id = ?", [id.0], |row| {
            Ok((json(row, 0)?, row.get(1)?))
        })
    }

    /// Suggestions are derived, and quote names, so they go when one changes. The next search finds them again.
    pub fn delete_suggestions(self) -> Result<()> {
        self.run("DELETE FROM suggestions", []).map(drop)
    }

    /// Deletes the suggestions that follow one answer or verdict. Returns whether there were any.
    pub(crate) fn delete_suggestions_that_follow(self, evidence: &Stamp) -> Result<bool> {
        let sql = "DELETE FROM suggestions WHERE ? IN (SELECT value FROM json_each(proposal, '$.answers'))";
        Ok(self.run(sql, [evidence.serial])? > 0)
    }

    pub fn set_on_offer(self, id: SuggestionId, is_on_offer: bool) -> Result<()> {
        self.run("UPDATE suggestions SET on_offer = ? WHERE id = ?", (is_on_offer, id.0)).map(drop)
    }
}
