//! The part of the migration to schema 2 that SQL alone cannot do. It runs in that migration's transaction.
//!
//! It reads and writes rows as they were in schemas 1 and 2. So it uses no query and no stored type of today's, which
//! are free to change. The one exception is the comparing of names, since the names must pass today's checks.

use std::collections::{HashMap, HashSet};

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Db;
use super::columns::{Json, Packed};
use crate::policy::{check_name, comparable, numbered, without_direction_marks};
use crate::{AgentError, Result};

/// The beginning of a pairing as schema 2 packs it. The rest is not needed here.
#[derive(Deserialize)]
struct Pairing {
    _version: u8,
    _secret: [u8; 32],
    _inbox: [u8; 16],
    peer: Option<Peer>,
}

#[derive(Deserialize)]
struct Peer {
    _key: [u8; 32],
    _inbox: [u8; 16],
    relay: Option<String>,
    relay_since: i64,
}

/// The ids of one sort of name. Contacts and groups share one.
struct Ids(HashMap<String, i64>);

impl Ids {
    /// A name that has no id, such as the words "a forgotten place", gets the id 0 and so stays forgotten.
    fn of(&self, name: &str) -> i64 {
        self.0.get(name).copied().unwrap_or(0)
    }

    /// Puts ids in the place of a name, or of a list of names.
    fn replace(&self, names: Option<&mut Value>) {
        match names {
            Some(Value::Array(list)) => list.iter_mut().for_each(|name| self.replace(Some(name))),
            Some(Value::String(name)) if name != "anyone" && !name.starts_with("kind:") => {
                *name = format!("#{}", self.of(name));
            }
            _ => {}
        }
    }
}

struct Directory {
    people: Ids,
    places: Ids,
}

impl Directory {
    fn replace_in_rule(&self, rule: &mut Value) {
        self.people.replace(rule.get_mut("who"));
        self.places.replace(rule.get_mut("at"));
        self.places.replace(rule.get_mut("not_at"));
    }
}

fn items<'a>(object: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    object.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

fn time_in(rule: &Value, key: &str) -> Option<Timestamp> {
    rule[key].as_str()?.parse().ok()
}

/// In schema 1 a pause was a timed rule that hid everything from everyone, and had begun when it was stored.
fn is_pause(rule: &Value, stored: i64) -> bool {
    let is_unconditional = ["when", "at", "not_at"].iter().all(|key| rule[key].as_array().is_none_or(Vec::is_empty));
    let has_begun = match time_in(rule, "since") {
        Some(since) => since.as_millisecond() <= stored,
        None => time_in(rule, "until").is_some(),
    };
    rule["action"] == "hide" && rule["who"] == json!(["anyone"]) && is_unconditional && has_begun
}

/// Takes the pauses out of a policy's rules, and gives the one that ends last.
fn take_pause(policy: &mut Value, stored: i64, is_restored: bool) -> Option<Value> {
    let pauses = policy.get_mut("rules")?.as_array_mut()?.extract_if(.., |rule| is_pause(rule, stored));
    let longest = pauses.max_by_key(|rule| time_in(rule, "until").unwrap_or(Timestamp::MAX))?;
    Some(json!({
        "since": time_in(&longest, "since").unwrap_or(Timestamp::UNIX_EPOCH),
        "until": longest["until"],
        "is_resumed": false,
        "is_after_restore": is_restored && longest["until"].is_null(),
    }))
}

/// Numbers the rules of one policy after another. A rule keeps its id for as long as it is unchanged.
#[derive(Default)]
struct RuleIds {
    last: i64,
    earlier: Vec<(Value, i64)>,
}

impl RuleIds {
    fn assign(&mut self, rules: Vec<Value>) -> Vec<i64> {
        let mut ids = vec![];
        for rule in &rules {
            let known = self.earlier.iter().find(|(earlier, _)| earlier == rule).map(|(_, id)| *id);
            ids.push(known.filter(|id| !ids.contains(id)).unwrap_or_else(|| {
                self.last += 1;
                self.last
            }));
        }
        self.earlier = rules.into_iter().zip(ids.iter().copied()).collect();
        ids
    }
}

impl Db<'_> {
    pub(super) fn finish_schema_2(self) -> Result<()> {
        let directory = Directory { people: self.ids_by_name(false)?, places: self.ids_by_name(true)? };
        self.upgrade_policies(&directory)?;
        self.upgrade_reasons(&directory)?;
        self.upgrade_answers(&directory.people)?;
        self.tell_twins_apart()?;
        self.note_first_own_fix()?;
        self.ask_about_relays()
    }

    fn ids_by_name(self, is_place: bool) -> Result<Ids> {
        let sql = "SELECT name, id FROM names WHERE is_place = ?";
        Ok(Ids(self.all(sql, [is_place], |row| Ok((row.get(0)?, row.get(1)?)))?.into_iter().collect()))
    }

    /// In schema 1 a policy held names and no ids.
    fn upgrade_policies(self, directory: &Directory) -> Result<()> {
        let note = "DELETE FROM state WHERE key = 'pausing' RETURNING value ->> 'is_restored'";
        let is_restored = self.one(note, [], |row| row.get(0))?.unwrap_or(false);
        let mut rule_ids = RuleIds::default();
        for version in self.all("SELECT version FROM policies ORDER BY version", [], |row| row.get::<_, i64>(0))? {
            let stored = self.value("SELECT time FROM policies WHERE version = ?", [version])?;
            let Json(mut policy) = self.value("SELECT policy FROM policies WHERE version = ?", [version])?;
            let pause = take_pause(&mut policy, stored, is_restored);
            directory.people.replace(policy.get_mut("contacts"));
            items(&mut policy, "places").for_each(|place| directory.places.replace(place.get_mut("name")));
            let mut rules = vec![];
            for list in ["rules", "waiting"] {
                for rule in items(&mut policy, list) {
                    directory.replace_in_rule(rule);
                    rules.push(rule.clone());
                }
            }
            let groups = self.groups_with_ids(version, &directory.people)?;
            let sql = "UPDATE policies SET policy = json_set(?, '$.groups', json(?)), pause = ?, rule_ids = ?
                WHERE version = ?";
            self.run(sql, (Json(policy), groups, pause.map(Json), Json(rule_ids.assign(rules)), version))?;
        }
        self.run("REPLACE INTO state VALUES ('last_rule_id', ?)", [Json(rule_ids.last)]).map(drop)
    }

    /// The groups as the text of a JSON object. A parsed object would lose their order.
    fn groups_with_ids(self, version: i64, people: &Ids) -> Result<String> {
        let sql = "SELECT key, value FROM policies, json_each(policy, '$.groups') WHERE version = ? ORDER BY id";
        let entries = self.all(sql, [version], |row| {
            let Json::<Value>(mut members) = row.get(1)?;
            people.replace(Some(&mut members));
            Ok(format!("\"#{}\":{members}", people.of(&row.get::<_, String>(0)?)))
        })?;
        Ok(format!("{{{}}}", entries.join(",")))
    }

    fn upgrade_reasons(self, directory: &Directory) -> Result<()> {
        for id in self.all("SELECT id FROM log WHERE reason -> 'rules' IS NOT NULL", [], |row| row.get::<_, i64>(0))? {
            let Json(mut reason) = self.value("SELECT reason FROM log WHERE id = ?", [id])?;
            items(&mut reason, "rules").for_each(|rule| directory.replace_in_rule(rule));
            self.run("UPDATE log SET reason = ? WHERE id = ?", (Json(reason), id))?;
        }
        Ok(())
    }

    fn upgrade_answers(self, people: &Ids) -> Result<()> {
        // They are taken out and put back, since a group's name could look like another's id.
        let sql = "DELETE FROM answers WHERE audience != ''
            RETURNING question, audience, answer, members, just_once, time, serial";
        let rows = self.all(sql, [], |row| {
            let mut audience = Value::String(row.get(1)?);
            let Json::<Value>(mut answer) = row.get(2)?;
            let Json::<Value>(mut members) = row.get(3)?;
            people.replace(Some(&mut audience));
            people.replace(Some(&mut members));
            // Where `allowed` is a list of times, it holds no text to replace.
            people.replace(answer.get_mut("allowed"));
            items(&mut answer, "exceptions").for_each(|exception| people.replace(exception.get_mut("contact")));
            let number = |at| row.get::<_, i64>(at);
            Ok((number(0)?, Json(audience), Json(answer), Json(members), number(4)?, number(5)?, number(6)?))
        })?;
        let sql = "REPLACE INTO answers VALUES (?, ? ->> '$', ?, ?, ?, ?, ?)";
        rows.into_iter().try_for_each(|row| self.run(sql, row).map(drop))
    }

    /// Schema 1 compared names byte by byte. Of those that now count as one, the later get a number.
    fn tell_twins_apart(self) -> Result<()> {
        let people = "SELECT value, 0, id FROM policies, json_each(policy, '$.contacts') WHERE version = ?1
            UNION ALL SELECT key, 1, id FROM policies, json_each(policy, '$.groups') WHERE version = ?1 ORDER BY 2, 3";
        let places =
            "SELECT value ->> 'name' FROM policies, json_each(policy, '$.places') WHERE version = ?1 ORDER BY id";
        // The newest comes first, so that today's policy decides who keeps their name.
        for version in self.all("SELECT version FROM policies ORDER BY version DESC", [], |row| row.get::<_, i64>(0))? {
            self.rename_twins(&self.all(people, [version], |row| row.get(0))?, false)?;
            self.rename_twins(&self.all(places, [version], |row| row.get(0))?, true)?;
        }
        Ok(())
    }

    /// Each of `mentions` is "#" and an id.
    fn rename_twins(self, mentions: &[String], is_place: bool) -> Result<()> {
        let mut seen = HashSet::new();
        for mention in mentions {
            let id: i64 = mention.trim_start_matches('#').parse().map_err(|_| AgentError::Damaged)?;
            let name: String = self.value("SELECT name FROM names WHERE id = ?", [id])?;
            let plain = without_direction_marks(&name).trim().to_owned();
            let is_first = check_name(&plain).is_ok() && seen.insert(comparable(&plain));
            if is_first && plain == name {
                continue;
            }
            let Ids(taken) = self.ids_by_name(is_place)?;
            let new = if is_first && !taken.contains_key(&plain) { plain } else { numbered(&plain, taken.keys()) };
            self.run("UPDATE names SET name = ? WHERE id = ?", (new, id))?;
        }
        Ok(())
    }

    fn note_first_own_fix(self) -> Result<()> {
        let first: Option<i64> = self.value("SELECT min(time) FROM fixes WHERE import = 0", [])?;
        let first = first.map(Timestamp::from_millisecond).transpose().map_err(|_| AgentError::Damaged)?;
        self.run("REPLACE INTO state VALUES ('own_fixes_since', ?)", [Json(first)]).map(drop)
    }

    /// Schema 1 did not record whether a contact's relay was the one that the owner had seen.
    fn ask_about_relays(self) -> Result<()> {
        let own: Option<String> =
            self.value("SELECT max(value ->> '$.own.url') FROM state WHERE key = 'relays'", [])?;
        let read = |row: &rusqlite::Row<'_>| Ok((row.get::<_, i64>(0)?, row.get::<_, Packed<Pairing>>(1)?));
        for (contact, Packed(pairing)) in self.all("SELECT contact, pairing FROM pairings", [], read)? {
            // A relay without a date is the invitation's, which the owner was shown on joining.
            if pairing.peer.is_some_and(|peer| peer.relay_since > 0 && peer.relay.is_some() && peer.relay != own) {
                self.run("UPDATE pairings SET relay_consent = '\"awaited\"' WHERE contact = ?", [contact])?;
            }
        }
        Ok(())
    }
}
