//! What each contact would get by asking now. Nothing is logged or sent.

use serde::Serialize;

use super::Contacts;
use crate::agent::{history, mail, rules};
use crate::policy::{Authority, Decision, Location, Person, Reason, disclose};
use crate::store::Prompt;
use crate::{Now, Result};

/// What one contact would get by asking now.
#[derive(Clone, Debug, PartialEq, Serialize, uniffi::Record)]
pub struct Sight {
    /// Their name.
    pub contact: String,
    /// The decision.
    #[serde(flatten)]
    pub decision: Decision,
    /// The answer.
    pub location: Option<Location>,
    /// Whether the rules could give them anything at this hour, wherever the owner might be.
    pub is_possible: bool,
}

#[uniffi::export]
impl Contacts {
    /// What each contact would get by asking now, once paired.
    pub fn sights(&self, now: &Now) -> Result<Vec<Sight>> {
        self.install.read(|tx| {
            let book = rules::rulebook_with_held_pause(tx, now)?;
            let known = history::whereabouts(tx, now)?;
            let sight = |contact: &String| {
                let mut is_possible = book.might_share(&Person::contact(contact), now.time, &now.zone);
                let obstacle = match is_possible {
                    true if mail::awaits_consent(tx, contact)? => Some(Reason::NewRelay),
                    true if mail::is_over_limit(tx, contact, Prompt::Request, true, now)? => Some(Reason::RateLimited),
                    _ => None,
                };
                is_possible &= obstacle.is_none();
                let (decision, disclosure) = match obstacle {
                    Some(reason) => (Decision::silence(reason), None),
                    None => disclose(Authority::Rules(&book, contact), known.as_ref(), now, now.time),
                };
                Ok(Sight {
                    contact: contact.clone(),
                    decision,
                    location: disclosure.map(|disclosure| disclosure.location()),
                    is_possible,
                })
            };
            book.policy().contacts.iter().map(sight).collect()
        })
    }
}
