//! What each contact would get by asking now. Nothing is logged or sent.

use serde::Serialize;

use super::contacts::{Contacts, is_confirmed};
use super::install::Tx;
use super::mail::{self, Situation};
use crate::policy::{Decision, Location, Reason};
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
    /// Whether a fresh fix is all that is missing. A real request would wait for one.
    pub awaits_fix: bool,
}

#[uniffi::export]
impl Contacts {
    /// What each contact would get by asking now. The function that decides real requests decides these too.
    pub fn sights(&self, now: &Now) -> Result<Vec<Sight>> {
        self.install.read(|tx| {
            let situation = Situation::at(tx, now, now.time)?;
            situation.book.policy().contacts.iter().map(|contact| sight_of(tx, contact, &situation)).collect()
        })
    }
}

fn sight_of(tx: &Tx<'_>, contact: &str, situation: &Situation) -> Result<Sight> {
    let blind = |reason| Sight {
        contact: contact.into(),
        decision: Decision::silence(reason),
        location: None,
        awaits_fix: false,
    };
    if !is_confirmed(tx, contact)? {
        return Ok(blind(Reason::NotPaired));
    }
    if mail::awaits_consent(tx, contact)? {
        return Ok(blind(Reason::NewRelay));
    }
    let judgement = situation.judge_request(tx, contact)?;
    Ok(Sight {
        contact: contact.into(),
        location: judgement.location(),
        awaits_fix: judgement.awaits_fix,
        decision: judgement.decision,
    })
}
