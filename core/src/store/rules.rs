//! Every version of the policy, and the names in it.

use serde::{Deserialize, Serialize};

use super::columns::{Json, json, optional_json};
use super::state::Stored;
use crate::policy::{Name, Policy, Renaming, RuleId, Sort};
use crate::store::RuleTables;
use crate::{Instant, Result, Span};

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
    /// The new names that it gave. Each `new` is the name as it is today.
    pub renamings: Vec<Renaming>,
}

/// The highest id that a rule has been given.
#[derive(Default, Serialize, Deserialize)]
struct LastRuleId(i64);

impl Stored for LastRuleId {
    const KEY: &'static str = "last_rule_id";
}

impl RuleTables<'_> {
    /// The times within `span` of the owner's latest few changes.
    pub fn times_of_changes(self, span: Span) -> Result<Vec<Instant>> {
        let sql =
            "SELECT time FROM (SELECT time FROM policies ORDER BY version DESC LIMIT 16) WHERE time BETWEEN ? AND ?";
        self.all(sql, (span.start, span.end), |row| row.get(0))
    }

    /// The first version that was made after the start of `span`, up to and including its end.
    pub fn first_version_during(self, span: Span) -> Result<Option<i64>> {
        self.value("SELECT min(version) FROM policies WHERE time > ? AND time <= ?", (span.start, span.end))
    }

    /// The number of the version in force, and its stamp, which no other policy has. A new install is at version 0.
    pub fn latest_version(self) -> Result<(i64, i64)> {
        let sql = "SELECT version, stamp FROM policies ORDER BY version DESC LIMIT 1";
        Ok(self.one(sql, [], |row| Ok((row.get(0)?, row.get(1)?)))?.unwrap_or_default())
    }

    /// Gives each new name and each new rule an id.
    pub fn add_policy(self, policy: &Policy, renamings: &[Renaming], origin: Origin, time: Instant) -> Result<i64> {
        let known = self.directory()?;
        let people = policy.people_names().map(|name| (Sort::People, name));
        let places = policy.places.iter().map(|place| (Sort::Place, &place.name));
        for (sort, name) in people.chain(places).filter(|(sort, name)| !known.of_sort(*sort).contains_key(*name)) {
            self.run("INSERT INTO names (is_place, name) VALUES (?, ?)", (sort == Sort::Place, name))?;
        }
        let sql = "INSERT INTO policies (time, origin, policy, stamp) VALUES (?, ?, '', random()) RETURNING version";
        let number = self.value(sql, (time, Json(origin)))?;
        self.write_version(Version { number, time, origin, policy: policy.clone(), renamings: renamings.to_vec() })?;
        Ok(number)
    }

    fn write_version(self, Version { number, policy, renamings, .. }: Version) -> Result<()> {
        let rule_ids = self.update(|LastRuleId(last)| {
            let mut ids: Vec<RuleId> = vec![];
            for rule in policy.rules.iter().chain(&policy.waiting) {
                ids.push(rule.id.filter(|id| !ids.contains(id)).unwrap_or_else(|| {
                    *last += 1;
                    RuleId(*last)
                }));
            }
            ids
        })?;
        let directory = self.directory()?;
        let pause = policy.pause.map(Json);
        let row =
            (Json(directory.with_ids(policy)), pause, Json(directory.with_ids(renamings)), Json(rule_ids), number);
        self.run("UPDATE policies SET policy = ?, pause = ?, renamings = ?, rule_ids = ? WHERE version = ?", row)
            .map(drop)
    }

    /// At most `most` versions up to `number`, newest first.
    pub fn versions(self, number: i64, most: u32) -> Result<Vec<Version>> {
        let names = self.names_by_id()?;
        let sql = "SELECT version, time, origin, policy, pause, renamings, rule_ids FROM policies
            WHERE version <= ? ORDER BY version DESC LIMIT ?";
        self.all(sql, (number, most), |row| {
            let mut policy = names.with_names(Policy { pause: optional_json(row, 4)?, ..json(row, 3)? });
            for (rule, id) in policy.rules.iter_mut().chain(&mut policy.waiting).zip(json::<Vec<RuleId>>(row, 6)?) {
                rule.id = Some(id);
            }
            let renamings = names.with_names(json(row, 5)?);
            Ok(Version { number: row.get(0)?, time: row.get(1)?, origin: json(row, 2)?, policy, renamings })
        })
    }

    /// A renaming of the version `number`, with the name that it gave at the time. Only today's name is stored with it,
    /// so that one is read from the next renaming.
    pub fn as_it_was_given(self, renaming: &Renaming, number: i64) -> Result<Renaming> {
        let sql = "SELECT renamings FROM policies WHERE version > ? AND renamings != '[]' ORDER BY version";
        let later = self.all(sql, [number], |row| json::<Vec<Renaming>>(row, 0))?.concat();
        let is_of_the_same = |next: &Renaming| next.old.sort() == renaming.old.sort() && next.new == renaming.new;
        let next = self.names_by_id()?.with_names(later).into_iter().find(is_of_the_same);
        Ok(Renaming {
            old: renaming.old.clone(),
            new: next.map_or(renaming.new.clone(), |next| next.old.text().into()),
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
    fn version_numbers(self) -> Result<Vec<i64>> {
        self.all("SELECT version FROM policies ORDER BY version", [], |row| row.get(0))
    }

    /// Calls `visit` with one version at a time, since all of them together can be large.
    pub fn each_version(self, mut visit: impl FnMut(Version) -> Result<()>) -> Result<()> {
        self.version_numbers()?
            .into_iter()
            .try_for_each(|it| self.versions(it, 1)?.into_iter().try_for_each(&mut visit))
    }

    /// Calls a contact, a group or a place by a new name. Every table but the safety record goes by the id, so the
    /// past follows by itself.
    pub fn rename(self, old: &Name, new: &str) -> Result<()> {
        self.rename_in_safety_record(old, new)?;
        let row = (new, old.sort() == Sort::Place, old.text());
        self.run("UPDATE names SET name = ? WHERE is_place = ? AND name = ?", row).map(drop)
    }

    /// Takes a place out of every version of the policy, with its circle and all that it has been called.
    pub fn forget_place_name(self, name: &str) -> Result<()> {
        let place = Name::Place { name: name.into() };
        self.each_version(|mut version| {
            version.policy.drop_place(name);
            version.renamings.retain(|it| it.old.like(&it.new) != place);
            self.write_version(version)
        })?;
        self.rename_in_safety_record(&place, "")?;
        self.run("DELETE FROM names WHERE is_place = 1 AND name = ?", [name]).map(drop)
    }
}
