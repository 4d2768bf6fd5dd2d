//! The parts of a migration that SQL alone cannot do. Each runs in its migration's transaction.

use std::collections::HashSet;

use serde::Deserialize;

use super::Db;
use super::columns::{Json, json};
use super::rules::Version;
use crate::audit::Answer;
use crate::exchange::{Consent, Relay};
use crate::policy::{Name, Pause, Policy, Reason, Rule, check_name, comparable, numbered, without_direction_marks};
use crate::store::{ContactTables, HistoryTables, RuleTables};
use crate::{Instant, Result};

/// Schema 1's note on the latest pause.
#[derive(Default, Deserialize)]
struct Pausing {
    is_restored: bool,
}

/// What is needed here of the stored relays.
#[derive(Deserialize)]
struct Relays {
    own: Option<Relay>,
}

impl Db<'_> {
    pub(super) fn finish_schema_2(self) -> Result<()> {
        self.upgrade_policies()?;
        self.upgrade_reasons()?;
        self.upgrade_answers()?;
        self.tell_twins_apart()?;
        HistoryTables::of(self).find_first_own_fix()?;
        self.ask_about_relays()
    }

    /// In schema 1 a policy held names and no ids, and a pause was a timed rule that hid everything from everyone.
    fn upgrade_policies(self) -> Result<()> {
        let note = self.one("DELETE FROM state WHERE key = 'pausing' RETURNING value", [], |row| json(row, 0))?;
        let Pausing { is_restored } = note.unwrap_or_default();
        let rule_tables = RuleTables::of(self);
        let mut earlier: Vec<Rule> = vec![];
        for number in rule_tables.version_numbers()? {
            let sql = "SELECT time, origin, policy FROM policies WHERE version = ?";
            let row = self.one(sql, [number], |row| Ok((row.get(0)?, json(row, 1)?, json::<Policy>(row, 2)?)))?;
            let Some((time, origin, mut policy)) = row else { continue };
            let had_begun = |since: Option<Instant>| since.is_none_or(|since| since <= time);
            let pauses = policy.rules.extract_if(.., |rule| rule.is_like_a_pause() && had_begun(rule.since));
            policy.pause = pauses.max_by_key(|rule| rule.term().end).map(|rule| Pause {
                since: rule.term().start,
                until: rule.until,
                is_resumed: false,
                is_after_restore: is_restored && rule.until.is_none(),
            });
            for rule in policy.rules.iter_mut().chain(&mut policy.waiting) {
                rule.id = earlier.iter().find(|known| *known == rule).and_then(|known| known.id);
            }
            rule_tables.write_version(Version { number, time, origin, policy, renamings: vec![] })?;
            let written = rule_tables.versions(number, 1)?.into_iter().map(|version| version.policy);
            earlier = written.flat_map(|policy| [policy.rules, policy.waiting].concat()).collect();
        }
        Ok(())
    }

    /// The words "a forgotten place", which schema 1 stored as a name, have no id and so stay forgotten.
    fn upgrade_reasons(self) -> Result<()> {
        let directory = self.directory()?;
        for id in self.all("SELECT id FROM log WHERE reason -> 'rules' IS NOT NULL", [], |row| row.get::<_, i64>(0))? {
            let Json::<Reason>(reason) = self.value("SELECT reason FROM log WHERE id = ?", [id])?;
            self.run("UPDATE log SET reason = ? WHERE id = ?", (Json(directory.with_ids(reason)), id))?;
        }
        Ok(())
    }

    fn upgrade_answers(self) -> Result<()> {
        let directory = self.directory()?;
        // Taken out and put back, since a group's name could look like another's id.
        let sql = "DELETE FROM answers WHERE audience != ''
            RETURNING question, audience, answer, members, just_once, time, serial";
        let rows = self.all(sql, [], |row| {
            let audience = directory.with_ids(row.get::<_, String>(1)?);
            let answer = Json(directory.with_ids(json::<Answer>(row, 2)?));
            let members = Json(directory.with_ids(json::<Vec<String>>(row, 3)?));
            let number = |at| row.get::<_, i64>(at);
            Ok((number(0)?, audience, answer, members, number(4)?, number(5)?, number(6)?))
        })?;
        rows.into_iter()
            .try_for_each(|row| self.run("REPLACE INTO answers VALUES (?, ?, ?, ?, ?, ?, ?)", row).map(drop))
    }

    /// Schema 1 compared names byte by byte. Of those that now count as one, the later get a number.
    fn tell_twins_apart(self) -> Result<()> {
        let rule_tables = RuleTables::of(self);
        // Newest first, so that today's policy decides who keeps their name.
        for number in rule_tables.version_numbers()?.into_iter().rev() {
            for sort in [Name::People { name: String::new() }, Name::Place { name: String::new() }] {
                let policy: Policy = rule_tables.versions(number, 1)?.pop().map(|it| it.policy).unwrap_or_default();
                let mut seen = HashSet::new();
                for name in policy.names_like(&sort) {
                    let plain = without_direction_marks(name).trim().to_owned();
                    let is_first = check_name(&plain).is_ok() && seen.insert(comparable(&plain));
                    if is_first && plain == *name {
                        continue;
                    }
                    let directory = self.directory()?;
                    let taken = directory.of_sort(sort.sort());
                    let new = match is_first && !taken.contains_key(&plain) {
                        true => plain,
                        false => numbered(&plain, taken.keys()),
                    };
                    rule_tables.rename(&sort.like(name), &new)?;
                }
            }
        }
        Ok(())
    }

    /// Schema 1 did not record whether a contact's relay was the one that the owner had seen.
    fn ask_about_relays(self) -> Result<()> {
        let relays: Option<Relays> =
            self.one("SELECT value FROM state WHERE key = 'relays'", [], |row| json(row, 0))?;
        let own = relays.and_then(|relays| relays.own).map(|relay| relay.url);
        for (contact, mut pairing) in ContactTables::of(self).pairings(None)? {
            // A relay without a date is the invitation's, which the owner was shown on joining.
            let may_have_moved = pairing.peer.as_ref().filter(|peer| peer.relay_since > Instant::default());
            if may_have_moved.is_some_and(|peer| peer.relay.is_some() && peer.relay != own) {
                pairing.relay_consent = Consent::Awaited;
                ContactTables::of(self).save_pairing(&contact, &pairing)?;
            }
        }
        Ok(())
    }
}
