//! Changing a name in every table that holds it.

use std::collections::HashSet;

use super::Db;
use super::columns::{Json, json};
use crate::Result;
use crate::audit::Answer;
use crate::policy::{Name, Reason};

/// What a forgotten place is called in the reasons that the log has kept.
const FORGOTTEN: &str = "a forgotten place";

impl Db<'_> {
    /// Every name of the same sort as `sort` in any version of the policy.
    pub fn names_ever_given(self, sort: &Name) -> Result<HashSet<String>> {
        let mut names = HashSet::new();
        self.each_version(|version| {
            names.extend(version.policy.names_like(sort).into_iter().cloned());
            Ok(())
        })?;
        Ok(names)
    }

    /// Calls a contact, a group or a place by a new name everywhere, the past included.
    pub fn rename(self, old: &Name, new: &str) -> Result<()> {
        self.rewrite_versions(|version| {
            version.policy.rename(old, new);
            for renaming in version.renamings.iter_mut().filter(|it| it.old.like(&it.new) == *old) {
                renaming.new = new.into();
            }
        })?;
        self.rename_in_reasons(old, new)?;
        match old {
            Name::People { name } => self.rename_people(name, new),
            Name::Place { .. } => Ok(()),
        }
    }

    /// Takes a place out of every version of the policy, with what it used to be called, and out of the log.
    pub fn forget_place_name(self, name: &str) -> Result<()> {
        let place = Name::Place { name: name.into() };
        self.rewrite_versions(|version| {
            version.policy.drop_place(name);
            version.renamings.retain(|it| it.old.like(&it.new) != place);
        })?;
        self.rename_in_reasons(&place, FORGOTTEN)
    }

    /// Suggestions quote rules too. They are dropped, since the next search finds them again.
    fn rename_in_reasons(self, old: &Name, new: &str) -> Result<()> {
        self.run("DELETE FROM suggestions", [])?;
        for text in self.all("SELECT DISTINCT reason FROM log", [], |row| row.get::<_, String>(0))? {
            let Json::<Reason>(mut reason) = self.value("SELECT ?", [&text])?;
            let before = reason.clone();
            reason.rules_mut().iter_mut().for_each(|rule| rule.rename(old, new));
            if reason != before {
                self.run("UPDATE log SET reason = ? WHERE reason = ?", (Json(reason), text))?;
            }
        }
        Ok(())
    }

    fn rename_people(self, name: &str, new: &str) -> Result<()> {
        self.run("UPDATE log SET contact = ? WHERE contact = ?", (new, name))?;
        self.run("UPDATE pairings SET contact = ? WHERE contact = ?", (new, name))?;
        self.run("UPDATE OR REPLACE answers SET audience = ? WHERE audience = ?", (new, name))?;
        let partial = "SELECT serial, answer, members FROM answers WHERE members != '[]'";
        for row in self.all(partial, [], |row| Ok((row.get(0)?, json(row, 1)?, json(row, 2)?)))? {
            let (serial, mut answer, mut members): (i64, Answer, Vec<String>) = row;
            if let Answer::PartGroup { allowed, .. } = &mut answer {
                for member in allowed.iter_mut().chain(&mut members).filter(|member| *member == name) {
                    *member = new.into();
                }
            }
            let row = (Json(answer), Json(members), serial);
            self.run("UPDATE answers SET answer = ?, members = ? WHERE serial = ?", row)?;
        }
        Ok(())
    }
}
