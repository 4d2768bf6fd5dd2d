//! The parts of a migration that SQL alone cannot do. Each runs in its migration's transaction.

use std::collections::HashSet;

use serde::Deserialize;

use super::Db;
use super::columns::{Json, json};
use crate::exchange::{Consent, Relay};
use crate::policy::{Name, Pause, Policy, check_name, comparable, with_note, without_direction_marks};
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
        self.move_pauses_out_of_the_rules()?;
        self.tell_twins_apart()?;
        self.ask_about_relays()
    }

    /// In schema 1 a pause was a timed rule that hid everything from everyone.
    fn move_pauses_out_of_the_rules(self) -> Result<()> {
        let note = self.one("DELETE FROM state WHERE key = 'pausing' RETURNING value", [], |row| json(row, 0))?;
        let Pausing { is_restored } = note.unwrap_or_default();
        for number in self.version_numbers()? {
            let Some(mut version) = self.versions(number, 1)?.pop() else { continue };
            let had_begun = |since: Option<Instant>| since.is_none_or(|since| since <= version.time);
            let pauses = version.policy.rules.extract_if(.., |rule| rule.is_like_a_pause() && had_begun(rule.since));
            let pause = pauses.max_by_key(|rule| rule.term().end).map(|rule| Pause {
                since: rule.term().start,
                until: rule.until,
                is_resumed: false,
                is_after_restore: is_restored && rule.until.is_none(),
            });
            let row = (Json(&version.policy), pause.map(Json), number);
            self.run("UPDATE policies SET policy = ?, pause = ? WHERE version = ?", row)?;
        }
        Ok(())
    }

    /// Schema 1 compared names byte by byte. Of those that now count as one, the later get a number.
    fn tell_twins_apart(self) -> Result<()> {
        // Newest first, so that today's policy decides who keeps their name.
        for number in self.version_numbers()?.into_iter().rev() {
            for sort in [Name::People { name: String::new() }, Name::Place { name: String::new() }] {
                let policy: Policy = self.versions(number, 1)?.pop().map(|it| it.policy).unwrap_or_default();
                let mut seen = HashSet::new();
                for name in policy.names_like(&sort) {
                    let plain = without_direction_marks(name).trim().to_owned();
                    let is_first = check_name(&plain).is_ok() && seen.insert(comparable(&plain));
                    if is_first && plain == *name {
                        continue;
                    }
                    let taken = self.names_ever_given(&sort)?;
                    let new = match is_first && !taken.contains(&plain) {
                        true => plain,
                        false => numbered(&plain, &taken),
                    };
                    self.rename(&sort.like(name), &new)?;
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
        for (contact, mut pairing) in self.pairings(None)? {
            // A relay without a date is the invitation's, which the owner was shown on joining.
            let may_have_moved = pairing.peer.as_ref().filter(|peer| peer.relay_since > Instant::default());
            if may_have_moved.is_some_and(|peer| peer.relay.is_some() && peer.relay != own) {
                pairing.relay_consent = Consent::Awaited;
                self.save_pairing(&contact, &pairing)?;
            }
        }
        Ok(())
    }
}

fn numbered(name: &str, taken: &HashSet<String>) -> String {
    let taken: HashSet<String> = taken.iter().map(|name| comparable(name)).collect();
    // Only a name that begins like a kind is still refused once it has a number.
    let stem = if check_name(&with_note(name, 2)).is_ok() { name.to_owned() } else { format!("({name})") };
    (2..).map(|nth| with_note(&stem, nth)).find(|name| !taken.contains(&comparable(name))).unwrap_or_default()
}
