//! Answering requests: those that came sealed, those that a host carries itself, and trials.

use jiff::SignedDuration;
use serde::Deserialize;

use super::deciding::{Cause, decide, is_over_limit};
use super::log::LogEntry;
use super::outbox::{awaits_consent, queue_answer};
use super::{Mail, tables};
use crate::agent::install::{Install, Tx};
use crate::agent::numbered::each_numbered;
use crate::agent::settings::Settings;
use crate::agent::{history, rules};
use crate::audit::RequestId;
use crate::policy::Person;
use crate::store::{Incoming, LogRow, Prompt};
use crate::{Instant, Now, Problem, Result, Subject};

/// A position this recent is not worth waking the sensors for.
const FRESH_ENOUGH: SignedDuration = SignedDuration::from_mins(2);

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
        decide_all(&self.install, requests, Cause::Trial, now)
    }

    /// Whether a request waits that a fresh fix would serve better. If so, try for one for some seconds before
    /// [`Self::answer_requests`]. It never depends on where the owner is.
    pub fn wants_fix(&self, now: &Now) -> Result<bool> {
        self.install.read(|tx| wants_fix(tx, now))
    }

    /// Decides and logs the sealed requests that wait, queues the answers, and gives how many it decided.
    pub fn answer_requests(&self, now: &Now) -> Result<u32> {
        self.install.write(now, |tx| {
            let requests = answerable_requests(tx, now)?;
            for request in &requests {
                if let (entry, Some(it)) = decide(tx, &request.contact, Cause::Request, now, now.time)? {
                    queue_answer(tx, &request.contact, entry, &it, Some(request), now)?;
                }
                tables(tx).close_request(request)?;
            }
            Ok(requests.len() as u32)
        })
    }
}

pub(in crate::agent) fn decide_for_host(install: &Install, requests: &[Request], now: &Now) -> Result<Vec<LogEntry>> {
    decide_all(install, requests, Cause::HostsRequest, now)
}

fn decide_all(install: &Install, requests: &[Request], cause: Cause, now: &Now) -> Result<Vec<LogEntry>> {
    install.write(now, |tx| {
        each_numbered(Subject::Request, requests, |Request { contact, time }| {
            now.check_past(*time)?;
            let (id, _) = decide(tx, &rules::spelling_of(tx, contact)?, cause, &now.at(*time), now.time)?;
            Ok(required_entry(tx, id)?.into())
        })
    })
}

/// The requests that wait, but for those whose answer would have to wait for the owner to agree to a relay.
fn answerable_requests(tx: &Tx<'_>, now: &Now) -> Result<Vec<Incoming>> {
    let mut requests = vec![];
    for request in tables(tx).waiting_requests(now.time)? {
        if request.by_hand || !awaits_consent(tx, &request.contact)? {
            requests.push(request);
        }
    }
    Ok(requests)
}

pub(in crate::agent) fn wants_fix(tx: &Tx<'_>, now: &Now) -> Result<bool> {
    let book = rules::rulebook(tx)?;
    let mut could_answer = false;
    for request in answerable_requests(tx, now)? {
        could_answer |= book.might_share(&Person::contact(&request.contact), now.time, &now.zone)
            && !is_over_limit(tx, &request.contact, Prompt::Request, true, now)?;
    }
    Ok(could_answer
        && tx.db.get::<Settings>()?.logging
        && history::whereabouts(tx, now)?.is_none_or(|known| now.time - known.seen.time > FRESH_ENOUGH))
}

fn required_entry(tx: &Tx<'_>, id: RequestId) -> Result<LogRow> {
    tables(tx).entry(id)?.ok_or(Problem::UnknownId { of: Subject::Request, id: id.0 }.into())
}
