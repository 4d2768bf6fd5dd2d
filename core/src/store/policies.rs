//! Every version of the policy.

use serde::{Deserialize, Serialize};

use super::Db;
use super::columns::{Json, json, optional_json};
use crate::policy::{Pause, Policy, Renaming};
use crate::{Instant, Result};

/// How a change of the policy came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// The owner made it.
    Owner,
    /// The owner accepted a suggestion.
    Suggestion,
    /// The owner undid another change.
    Undo,
    /// A backup was restored.
    Restore,
}

pub(crate) struct Version {
    pub number: i64,
    pub time: Instant,
    pub origin: Origin,
    pub policy: Policy,
    /// The new names that it gave. Each `new` follows later renamings, as the policy does.
    pub renamings: Vec<Renaming>,
}

impl Db<'_> {
    /// The number of the version in force, its JSON and its pause. A new install is at version 0.
    pub fn policy_text(self) -> Result<(i64, String, Option<Pause>)> {
        let sql = "SELECT version, policy, pause FROM policies ORDER BY version DESC LIMIT 1";
        let latest = self.one(sql, [], |row| Ok((row.get(0)?, row.get(1)?, optional_json(row, 2)?)))?;
        Ok(latest.unwrap_or((0, "{}".into(), None)))
    }

    pub fn add_policy(self, policy: &Policy, renamings: &[Renaming], origin: Origin, time: Instant) -> Result<i64> {
        self.value(
            "INSERT INTO policies (time, origin, policy, pause, renamings) VALUES (?, ?, ?, ?, ?) RETURNING version",
            (time, Json(origin), Json(policy), policy.pause.map(Json), Json(renamings)),
        )
    }

    /// At most `most` versions up to `number`, newest first.
    pub fn versions(self, number: i64, most: u32) -> Result<Vec<Version>> {
        let sql = "SELECT version, time, origin, policy, pause, renamings FROM policies
            WHERE version <= ? ORDER BY version DESC LIMIT ?";
        self.all(sql, (number, most), |row| {
            Ok(Version {
                number: row.get(0)?,
                time: row.get(1)?,
                origin: json(row, 2)?,
                policy: Policy { pause: optional_json(row, 4)?, ..json(row, 3)? },
                renamings: json(row, 5)?,
            })
        })
    }

    /// Whether any later version has another pause than the version `number`.
    pub fn has_pause_changed_since(self, number: i64) -> Result<bool> {
        let then = "SELECT pause FROM policies WHERE version = ?1";
        self.value(
            &format!("SELECT EXISTS (SELECT * FROM policies WHERE version > ?1 AND pause IS NOT ({then}))"),
            [number],
        )
    }

    /// Oldest first.
    pub(super) fn version_numbers(self) -> Result<Vec<i64>> {
        self.all("SELECT version FROM policies ORDER BY version", [], |row| row.get(0))
    }

    /// Calls `visit` with one version at a time, since all of them together can be large.
    pub fn each_version(self, mut visit: impl FnMut(Version) -> Result<()>) -> Result<()> {
        self.version_numbers()?
            .into_iter()
            .try_for_each(|it| self.versions(it, 1)?.into_iter().try_for_each(&mut visit))
    }

    /// Changes the policy and the renamings of every version, past ones too: for a new name, and for forgetting.
    pub(super) fn rewrite_versions(self, rewrite: impl Fn(&mut Version)) -> Result<()> {
        self.each_version(|mut version| {
            rewrite(&mut version);
            let row = (Json(&version.policy), Json(&version.renamings), version.number);
            self.run("UPDATE policies SET policy = ?, renamings = ? WHERE version = ?", row).map(drop)
        })
    }
}
