//! The safety record: whatever has widened who holds the owner's data or pairings.

use rusqlite::Row;
use serde::{Deserialize, Serialize};

use super::Db;
use super::columns::{Json, json};
use crate::policy::{Mentions, Name, Rule, Sort};
use crate::{Instant, Result};

/// Something that the owner should be able to find out afterwards, whoever held the phone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Enum)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum SafetyEvent {
    /// A pairing with the contact was confirmed.
    Paired { contact: String },
    /// Their pairing was ended.
    Unpaired { contact: String },
    /// New keys took over with them, and their phone stayed the same.
    Renewed { contact: String },
    /// Another phone was given the place of the contact's.
    Replaced { contact: String },
    /// Another phone has asked the contact to take it for the owner's.
    OtherPhone { contact: String },
    /// The contact now has another phone as this one.
    Displaced { contact: String },
    /// A backup was made.
    Backup,
    /// History was exported.
    Export,
    /// A backup was restored.
    Restore,
    /// The owner's relay became the one at this address, or none.
    Relay { url: Option<String> },
    /// A change of the policy let these contacts see more, and added these share rules.
    Widened { contacts: Vec<String>, rules: Vec<Rule> },
}

impl SafetyEvent {
    /// The one contact whom it is about, if there is one.
    pub fn contact(&self) -> Option<&str> {
        match self {
            Self::Paired { contact }
            | Self::Unpaired { contact }
            | Self::Renewed { contact }
            | Self::Replaced { contact }
            | Self::OtherPhone { contact }
            | Self::Displaced { contact } => Some(contact),
            Self::Backup | Self::Export | Self::Restore | Self::Relay { .. } | Self::Widened { .. } => None,
        }
    }
}

impl Mentions for SafetyEvent {
    fn each_name(&mut self, visit: &mut dyn FnMut(Sort, &mut String)) {
        match self {
            Self::Paired { contact }
            | Self::Unpaired { contact }
            | Self::Renewed { contact }
            | Self::Replaced { contact }
            | Self::OtherPhone { contact }
            | Self::Displaced { contact } => contact.each_name(visit),
            Self::Widened { contacts, rules } => {
                contacts.each_name(visit);
                rules.each_name(visit);
            }
            Self::Backup | Self::Export | Self::Restore | Self::Relay { .. } => {}
        }
    }
}

/// One line of the safety record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct SafetyEntry {
    /// Its id, which grows with each line.
    pub id: i64,
    /// When.
    pub time: Instant,
    /// What.
    #[serde(flatten)]
    pub event: SafetyEvent,
}

/// The events that name nobody and no place, and so stay when everything is erased.
pub(super) const NAMELESS: &str = "event ->> 'kind' IN ('backup', 'export', 'restore')";

fn entry(row: &Row<'_>) -> rusqlite::Result<SafetyEntry> {
    Ok(SafetyEntry { id: row.get(0)?, time: row.get(1)?, event: json(row, 2)? })
}

impl Db<'_> {
    /// Gives its id.
    pub fn add_safety_event(self, time: Instant, event: &SafetyEvent) -> Result<i64> {
        self.value("INSERT INTO safety_record (time, event) VALUES (?, ?) RETURNING id", (time, Json(event)))
    }

    /// For something that was noted beforehand, and has then failed.
    pub fn remove_safety_event(self, id: i64) -> Result<()> {
        self.run("DELETE FROM safety_record WHERE id = ?", [id]).map(drop)
    }

    /// At most `most` lines, newest first, from the one before `before`.
    pub fn safety_record(self, before: Option<i64>, most: u32) -> Result<Vec<SafetyEntry>> {
        let sql = "SELECT * FROM safety_record WHERE id < ? ORDER BY id DESC LIMIT ?";
        self.all(sql, (before.unwrap_or(i64::MAX), most), entry)
    }

    /// The lines that are dated `since` or later, newest first, but for changes of the policy.
    pub fn safety_record_since(self, since: Instant) -> Result<Vec<SafetyEntry>> {
        let sql = "SELECT * FROM safety_record INDEXED BY safety_record_by_time
            WHERE time >= ? AND event ->> 'kind' != 'widened' ORDER BY id DESC";
        self.all(sql, [since], entry)
    }

    /// Adds those of `entries`, which come newest first, that are not there yet.
    pub fn merge_safety_record(self, entries: &[SafetyEntry]) -> Result<()> {
        let sql = "INSERT INTO safety_record (time, event) SELECT ?1, ?2
            WHERE NOT EXISTS (SELECT * FROM safety_record WHERE time = ?1 AND event = ?2)";
        entries.iter().rev().try_for_each(|entry| self.run(sql, (entry.time, Json(&entry.event))).map(drop))
    }

    /// With an empty `new`, the name is forgotten.
    pub(super) fn rename_in_safety_record(self, old: &Name, new: &str) -> Result<()> {
        let sql = "SELECT * FROM safety_record WHERE instr(event, ?)";
        for SafetyEntry { id, mut event, .. } in self.all(sql, [Json(old.text())], entry)? {
            event.each_name(&mut |sort, name| {
                if sort == old.sort() && name == old.text() {
                    *name = new.into();
                }
            });
            self.run("UPDATE safety_record SET event = ? WHERE id = ?", (Json(event), id))?;
        }
        Ok(())
    }
}
