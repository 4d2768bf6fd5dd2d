//! Names and their ids. Callers speak of contacts, groups and places by name, and every table holds the id.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::db::Db;
use crate::Result;
use crate::policy::{ANYONE, Mentions, Sort};

/// The id that a stored value holds for something that has been forgotten. It reads back as the empty name.
const FORGOTTEN: NameId = NameId(0);
/// In a query, the name of the contact whose id is in the column `contact`.
pub(super) const CONTACT_NAME: &str = "(SELECT name FROM names WHERE names.id = contact)";

/// Names a contact, a group or a place for good, whatever it is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NameId(pub i64);

uniffi::custom_newtype!(NameId, i64);

/// The id of every contact, group and place that there is or has been, by its present name.
#[derive(Clone, Default, PartialEq, Eq, uniffi::Record)]
pub struct Directory {
    /// Contacts and groups.
    pub people: HashMap<String, NameId>,
    /// Places.
    pub places: HashMap<String, NameId>,
}

impl Directory {
    /// The present name of whatever has the id.
    pub fn name(&self, id: NameId) -> Option<&str> {
        self.people.iter().chain(&self.places).find(|(_, known)| **known == id).map(|(name, _)| name.as_str())
    }

    pub(crate) fn of_sort(&self, sort: Sort) -> &HashMap<String, NameId> {
        if sort == Sort::Place { &self.places } else { &self.people }
    }

    /// `value` as it is stored.
    pub(crate) fn with_ids<T: Mentions>(&self, mut value: T) -> T {
        value.each_name(&mut |sort, name| {
            if name != ANYONE {
                *name = format!("#{}", self.of_sort(sort).get(name).unwrap_or(&FORGOTTEN).0);
            }
        });
        value
    }
}

/// The other way round from a [`Directory`], for reading stored values.
pub(crate) struct NamesById(HashMap<i64, String>);

impl NamesById {
    /// A stored value as callers see it.
    pub fn with_names<T: Mentions>(&self, mut value: T) -> T {
        value.each_name(&mut |_, mention| {
            if let Some(id) = mention.strip_prefix('#').and_then(|id| id.parse().ok()) {
                *mention = self.0.get(&id).cloned().unwrap_or_default();
            }
        });
        value
    }
}

impl Db<'_> {
    pub fn directory(self) -> Result<Directory> {
        let mut directory = Directory::default();
        let sql = "SELECT id, is_place, name FROM names";
        for (id, is_place, name) in self.all(sql, [], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))? {
            let names = if is_place { &mut directory.places } else { &mut directory.people };
            names.insert(name, NameId(id));
        }
        Ok(directory)
    }

    pub fn names_by_id(self) -> Result<NamesById> {
        let rows = self.all("SELECT id, name FROM names", [], |row| Ok((row.get(0)?, row.get(1)?)))?;
        Ok(NamesById(rows.into_iter().collect()))
    }

    /// The id of a contact, for a column. Whoever has never been one gets an id that matches no pairing.
    pub(super) fn contact_id(self, name: &str) -> Result<i64> {
        Ok(self.one("SELECT id FROM people WHERE name = ?", [name], |row| row.get(0))?.unwrap_or(FORGOTTEN.0))
    }
}
