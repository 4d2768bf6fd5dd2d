//! Answering requests: those that came sealed, those that a host carries itself, and trials.

use serde::Deserialize;

use super::deciding::{Line, Situation};
use super::log::LogEntry;
use super::{Mail, owed, tables};
use crate::agent::install::Install;
use crate::agent::numbered::each_numbered;
use crate::agent::rules;
use crate::store::{Delivery, Prompt};
use crate::{AgentError, Instant, Now, Result, Subject};

/// A request that the host has received by its own means, and whose sender it has made sure of.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, uniffi::Record)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// Who asks.
    #[serde(rename = "from")]
    pub contact: String,
    /// When it arrived.
    pub time: Instant,
}

#[uniffi::export]
impl Mail {
    /// Shows what requests would get, and logs them so that they can be judged. Trials have a limit of their own, so
    /// no contact gets fewer answers for them. Send nothing.
    pub fn try_requests(&self, requests: &[Request], now: &Now) -> Result<Vec<LogEntry>> {
        decide_requests(&self.install, requests, Prompt::Trial, now)
    }

    /// Puts the sealed requests that wait to the rules, and logs them. The relay loop does this by itself, so it is
    /// needed only after [`Self::receive_by_hand`].
    pub fn answer_requests(&self, now: &Now) -> Result<()> {
        self.install.write(now, |tx| owed::decide_all(tx, &Situation::at(tx, now, now.time)?, |_| true))
    }
}

pub(in crate::agent) fn decide_for_host(install: &Install, requests: &[Request], now: &Now) -> Result<Vec<LogEntry>> {
    decide_requests(install, requests, Prompt::Request, now)
}

fn decide_requests(install: &Install, requests: &[Request], prompt: Prompt, now: &Now) -> Result<Vec<LogEntry>> {
    install.write(now, |tx| {
        let present = Situation::at(tx, now, now.time)?;
        each_numbered(Subject::Request, requests, |request| {
            now.check_past(request.time)?;
            let contact = &rules::spelling_of(tx, &request.contact)?;
            let past =
                (request.time != now.time).then(|| Situation::at(tx, &now.at(request.time), now.time)).transpose()?;
            let situation = past.as_ref().unwrap_or(&present);
            let judgement = situation.judge_to_send(tx, contact, situation.rules_for(contact))?;
            let judgement = situation.apply_limit(tx, contact, prompt, judgement)?;
            let is_given = judgement.disclosure.is_some() && prompt != Prompt::Trial;
            let delivery = if is_given { Delivery::Sent } else { Delivery::Silence };
            let id = situation.log(tx, Line::new(contact, prompt, delivery), &judgement)?;
            Ok(tables(tx).entry(id)?.ok_or(AgentError::Damaged)?.into())
        })
    })
}
