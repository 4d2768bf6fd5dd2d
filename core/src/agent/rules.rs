//! Changing the policy: previews, versions and undoing.
//!
//! Whatever changes who may see what is first worked out as a [`Revised`] policy. [`Agent::preview_of`] compares that
//! with the present one, and [`Tx::commit`] is the only way to put it in force.

use jiff::SignedDuration;
use serde::Serialize;

use super::{Agent, Event, Tx};
use crate::error::ensure;
use crate::policy::{Change, Difference, Policy, Preview, Renaming, Revised, Rulebook, comparable, with_note};
use crate::store::Origin;
use crate::{AgentError, Instant, Now, Result};

/// How long a timed rule that is over stays in the list. The history of changes keeps it for good.
const KEPT_AFTER_END: SignedDuration = SignedDuration::from_hours(7 * 24);

/// One change that was made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct Revision {
    /// The version of the policy that it made.
    pub version: i64,
    /// When.
    pub time: Instant,
    /// How it came about.
    pub origin: Origin,
    /// What changed, a sentence each.
    pub changes: Vec<String>,
}

#[uniffi::export]
impl Agent {
    /// The policy in force.
    pub fn policy(&self) -> Result<Policy> {
        self.read(|tx| Ok(tx.book()?.policy().clone()))
    }

    /// Who would newly see what if `change` were made. Nothing is changed.
    pub fn preview(&self, change: &Change, now: &Now) -> Result<Preview> {
        self.preview_of(now, |tx| tx.revised(change, now))
    }

    /// Makes `change`, and gives the version that is then in force. With the version of a preview, it fails as
    /// [`AgentError::Stale`] if the policy has changed since. A pause holds even when the disk is full.
    #[uniffi::method(default(previewed = None))]
    pub fn apply(&self, change: &Change, now: &Now, previewed: Option<i64>) -> Result<i64> {
        let applied = self.write(now, |tx| {
            tx.check_version(previewed)?;
            tx.apply(change, Origin::Owner, now)
        });
        match (applied, change) {
            (Err(AgentError::DiskFull | AgentError::Io { .. } | AgentError::Busy), Change::Pause { .. }) => {
                self.hold_pause()?;
                self.announce(&[Event::Policy]);
                self.read(|tx| tx.version())
            }
            (applied, _) => applied,
        }
    }

    /// At most `most` changes, newest first, from the one before the version `before`.
    #[uniffi::method(default(before = None))]
    pub fn revisions(&self, most: u32, now: &Now, before: Option<i64>) -> Result<Vec<Revision>> {
        self.read(|tx| {
            let versions =
                tx.db.versions(before.map_or(i64::MAX, |it| it.saturating_sub(1)), most.saturating_add(1))?;
            let (mut wording, first) = (tx.wording(now)?, Policy::default());
            let mut revisions = vec![];
            for (nth, version) in versions.iter().enumerate().take(most as usize) {
                let before = versions.get(nth + 1).map_or(&first, |earlier| &earlier.policy);
                wording.now.time = version.time;
                let mut changes = Difference { before, after: &version.policy }.sentences(&wording);
                changes.extend(version.renamings.iter().map(renamed));
                revisions.push(Revision {
                    version: version.number,
                    time: version.time,
                    origin: version.origin,
                    changes,
                });
            }
            Ok(revisions)
        })
    }

    /// Who would newly see what if the change that made `version` were undone.
    pub fn preview_undo(&self, version: i64, now: &Now) -> Result<Preview> {
        self.preview_of(now, |tx| tx.undone(version, now))
    }

    /// Undoes the change that made `version`, and keeps every later one. The undo is a change like any other.
    #[uniffi::method(default(previewed = None))]
    pub fn undo(&self, version: i64, now: &Now, previewed: Option<i64>) -> Result<i64> {
        self.write(now, |tx| {
            tx.check_version(previewed)?;
            tx.commit(&tx.undone(version, now)?, Origin::Undo, now)
        })
    }
}

impl Agent {
    /// The comparison, which is the slow part, holds no lock.
    pub(super) fn preview_of(&self, now: &Now, revise: impl FnOnce(&Tx<'_>) -> Result<Revised>) -> Result<Preview> {
        let (before, revised, pairings, version, wording) = self.read(|tx| {
            let revised = revise(tx)?;
            let before = tx.book_renamed(&revised.renamings)?;
            let pairings = tx.pairing_news(before.policy(), &revised)?;
            Ok((before, revised, pairings, tx.version()?, tx.wording(now)?))
        })?;
        let mut preview = Preview::new(&before, &Rulebook::new(revised.policy)?, version, &wording);
        preview.changes.extend(revised.renamings.iter().map(renamed).chain(pairings));
        Ok(preview)
    }
}

fn renamed(renaming: &Renaming) -> String {
    format!("Renamed {} to {}.", renaming.old.text(), renaming.new)
}

/// What a change does to one pairing.
enum PairingChange {
    End,
    Shelve,
    Restore,
}

impl Tx<'_> {
    pub(super) fn version(&self) -> Result<i64> {
        self.db.policy_text().map(|(version, ..)| version)
    }

    fn check_version(&self, previewed: Option<i64>) -> Result<()> {
        let version = self.version()?;
        if previewed.is_none_or(|previewed| previewed == version) { Ok(()) } else { Err(AgentError::Stale) }
    }

    pub(super) fn revised(&self, change: &Change, now: &Now) -> Result<Revised> {
        let book = self.book()?;
        let mut revised = book.policy().revised(change, now.time)?;
        // Timed shares are what piles up, so the old ones are cleared out whenever the owner adds a timed rule.
        let rules = &mut revised.policy.rules;
        if !revised.restores_pairings && rules.iter().any(|rule| rule.is_timed() && !book.policy().rules.contains(rule))
        {
            let long_ago = self.trusted_time(now)? - KEPT_AFTER_END;
            rules.retain(|rule| rule.term().end > long_ago || !book.policy().rules.contains(rule));
        }
        Ok(revised)
    }

    fn undone(&self, version: i64, now: &Now) -> Result<Revised> {
        let versions = self.db.versions(version, 2)?;
        ensure!(versions.first().is_some_and(|found| found.number == version), "there is no change {version}");
        ensure!(versions[0].origin != Origin::Restore, "a restore cannot be undone; resume to end its pause");
        let first = Policy::default();
        let step = Difference { before: versions.get(1).map_or(&first, |it| &it.policy), after: &versions[0].policy };
        let is_overtaken = step.before.pause != step.after.pause && self.db.has_pause_changed_since(version)?;
        ensure!(!is_overtaken, "what this change added has been changed since; undo the later change first");
        let present = self.book()?;
        let mut revised = Revised { restores_pairings: true, ..step.undone(present.policy(), now.time)?.into() };
        for Renaming { old, new } in versions[0].renamings.iter().rev() {
            revised.rename(&old.like(new), old.text())?;
        }
        ensure!(revised.policy != *present.policy(), "nothing is left of this change to undo");
        Ok(revised)
    }

    pub(super) fn apply(&self, change: &Change, origin: Origin, now: &Now) -> Result<i64> {
        self.commit(&self.revised(change, now)?, origin, now)
    }

    /// Puts a checked policy in force, with all that follows from that.
    pub(super) fn commit(&self, revised: &Revised, origin: Origin, now: &Now) -> Result<i64> {
        let old = self.book()?;
        if *old.policy() == revised.policy && revised.renamings.is_empty() && revised.removed.is_empty() {
            return self.version();
        }
        self.db.drop_unsent_answers()?;
        for renaming in &revised.renamings {
            for step in self.steps_of(renaming)? {
                self.db.rename(&step.old, &step.new)?;
            }
        }
        for (contact, change) in self.pairing_changes(self.book()?.policy(), revised)? {
            match change {
                PairingChange::End => self.db.remove_pairing(&contact)?,
                PairingChange::Shelve => self.db.shelve_pairing(&contact, self.start_of_wait(now)?)?,
                PairingChange::Restore => self.db.unshelve_pairing(&contact)?,
            }
            self.tell(Event::Subscriptions);
        }
        if old.policy().contacts != revised.policy.contacts {
            self.tell(Event::Contacts);
        }
        if old.policy().lasting() != revised.policy.lasting() {
            self.db.offer_suggestions(&[], 0)?;
            self.tell(Event::Suggestions);
        }
        self.tell(Event::Policy);
        self.db.add_policy(&revised.policy, &revised.renamings, origin, now.time)
    }

    /// Whoever once had the new name is first called something else, or an undo would hand their rules over.
    fn steps_of(&self, renaming: &Renaming) -> Result<Vec<Renaming>> {
        let Renaming { old, new } = renaming;
        let names = self.db.names_ever_given(old)?;
        let mut taken: Vec<String> = names.iter().map(|name| comparable(name)).collect();
        let mut steps = vec![];
        for former in names.iter().filter(|name| *name != old.text() && comparable(name) == comparable(new)) {
            let notes = ["former".to_owned()].into_iter().chain((2..).map(|nth| format!("former {nth}")));
            let free = notes.map(|note| with_note(former, note)).find(|name| !taken.contains(&comparable(name)));
            taken.extend(free.as_deref().map(comparable));
            steps.extend(free.map(|new| Renaming { old: old.like(former), new }));
        }
        steps.push(renaming.clone());
        Ok(steps)
    }

    /// The present policy under the new names, since a new name alone shows nobody anything.
    fn book_renamed(&self, renamings: &[Renaming]) -> Result<std::sync::Arc<Rulebook>> {
        let book = self.book()?;
        if renamings.is_empty() {
            return Ok(book);
        }
        let mut policy = book.policy().clone();
        for renaming in renamings {
            self.steps_of(renaming)?.iter().for_each(|step| policy.rename(&step.old, &step.new));
        }
        Ok(Rulebook::new(policy)?.into())
    }

    fn pairing_changes(&self, before: &Policy, revised: &Revised) -> Result<Vec<(String, PairingChange)>> {
        let is_in = |policy: &Policy, contact: &String| policy.contacts.contains(contact);
        let mut changes = vec![];
        for (contact, _) in self.db.pairings(None)? {
            if revised.removed.contains(&contact) {
                changes.push((contact, PairingChange::End));
            } else if is_in(before, &contact) && !is_in(&revised.policy, &contact) {
                changes.push((contact, PairingChange::Shelve));
            }
        }
        for contact in self.db.shelved_pairings()? {
            if revised.removed.contains(&contact) {
                changes.push((contact, PairingChange::End));
            } else if revised.restores_pairings && !is_in(before, &contact) && is_in(&revised.policy, &contact) {
                changes.push((contact, PairingChange::Restore));
            }
        }
        Ok(changes)
    }

    fn pairing_news(&self, before: &Policy, revised: &Revised) -> Result<Vec<String>> {
        let sentence = |(contact, change)| match change {
            PairingChange::End => format!("The pairing with {contact} ends for good."),
            PairingChange::Shelve => format!("{contact} gets nothing. An undo within 30 days brings the pairing back."),
            PairingChange::Restore => format!("{contact} is paired again."),
        };
        Ok(self.pairing_changes(before, revised)?.into_iter().map(sentence).collect())
    }
}
