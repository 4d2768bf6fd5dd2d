//! What deserves a notification, and its words. None names a place or a position, so any can be shown on a locked
//! screen.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::answering::Cause;
use super::{Agent, Logging, Settings, Status, Tx};
use crate::learn::Topic;
use crate::policy::{Change, Precision, Reason, plural};
use crate::store::{Origin, Prompt, Stored};
use crate::{AgentError, Instant, Now, Result};

const HOUR: SignedDuration = SignedDuration::from_hours(1);
/// So many of the latest lines of the log are looked through for refusals.
const LOOKED_AT: u32 = 50;

/// What a notice is about. A new notice replaces an earlier one about the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Enum)]
#[serde(tag = "about", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's sentence covers its field")]
pub enum NoticeKind {
    /// The day's questions are ready.
    Questions,
    /// There is a new suggestion.
    Suggestion,
    /// A contact asked, and nothing was shared.
    Refused { contact: String },
    /// A contact's answer has come in.
    Answer { contact: String },
    /// A contact's code waits to be compared.
    Compare { contact: String },
    /// A contact has moved to a relay that the owner has to agree to.
    NewRelay { contact: String },
    /// No fixes are coming in.
    Stalled,
}

/// What a button of a notice does. Each shares a location, so hosts have the phone unlocked first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Enum)]
#[serde(tag = "action", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's sentence covers its field")]
pub enum NoticeAction {
    /// Sends the exact location once, whatever the rules say.
    SendOnce { contact: String },
    /// Shares the exact location for an hour, and sends it. Hide rules still win.
    ShareForAnHour { contact: String },
}

/// A button of a notice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct NoticeButton {
    /// Its words.
    pub label: String,
    /// What to give [`Agent::act_on`].
    pub action: NoticeAction,
}

/// One notification.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct Notice {
    /// What it is about.
    pub kind: NoticeKind,
    /// Its first line.
    pub title: String,
    /// Its second.
    pub text: String,
    /// Its buttons.
    pub buttons: Vec<NoticeButton>,
}

/// What the owner has been told of.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Told {
    questions_on: Instant,
    suggestion: Option<Topic>,
    suggestion_on: Instant,
    entry: i64,
    stall_after: Option<Instant>,
    to_confirm: Vec<String>,
    new_relays: Vec<String>,
}

impl Stored for Told {
    const KEY: &'static str = "told";
}

#[uniffi::export]
impl Agent {
    /// The notifications to show now. Each is given once. Hosts ask after reading the relay, after
    /// [`Self::catch_up`], and at [`Self::next_question_time`].
    pub fn take_notices(&self, now: &Now) -> Result<Vec<Notice>> {
        self.write_lightly(|tx| {
            let (status, before) = (tx.status(now)?, tx.db.get::<Told>()?);
            let mut told = before.clone();
            let mut notices = tx.refusals(&mut told, now)?;
            notices.extend(tx.db.take_news()?.into_iter().map(|contact| {
                notice(format!("{contact} shared a location"), "Open to see it.", NoticeKind::Answer { contact })
            }));
            notices.extend(codes(&status, &mut told));
            notices.extend(new_relays(&status, &mut told));
            notices.extend(stall(&status, &mut told));
            notices.extend(tx.evening(&status, &mut told, now)?);
            if told != before {
                tx.db.put(&told)?;
            }
            Ok(notices)
        })
    }

    /// When the day's questions are next announced.
    pub fn next_question_time(&self, now: &Now) -> Result<Instant> {
        let hour = self.settings()?.question_hour;
        let today = question_time(hour, now)?;
        if today > now.time { Ok(today) } else { question_time(hour, &now.at(now.today()?.end)) }
    }

    /// Does what a notice's button says. Take a fresh fix first.
    pub fn act_on(&self, action: &NoticeAction, now: &Now) -> Result<()> {
        match action {
            NoticeAction::SendOnce { contact } => self.send_now(contact, Precision::Exact, now),
            NoticeAction::ShareForAnHour { contact } => self.write(now, |tx| {
                tx.check_reachable(contact)?;
                let share =
                    Change::ShareUntil { who: contact.clone(), precision: Precision::Exact, until: now.time + HOUR };
                tx.apply(&share, Origin::Owner, now)?;
                tx.send_by_the_rules(contact, Cause::SecondThoughts, now)
            }),
        }
    }
}

fn notice(title: impl Into<String>, text: impl Into<String>, kind: NoticeKind) -> Notice {
    Notice { kind, title: title.into(), text: text.into(), buttons: vec![] }
}

fn question_time(hour: u8, now: &Now) -> Result<Instant> {
    let time = jiff::civil::Time::new(hour as i8, 0, 0, 0).map_err(AgentError::invalid)?;
    now.zone.instant(now.zone.wall_clock(now.time).date().to_datetime(time))
}

fn codes(status: &Status, told: &mut Told) -> Vec<Notice> {
    let known = std::mem::replace(&mut told.to_confirm, status.to_confirm.clone());
    let new = status.to_confirm.iter().filter(|contact| !known.contains(contact)).cloned();
    let text = "Compare the code on both phones.";
    new.map(|contact| notice(format!("Finish pairing with {contact}"), text, NoticeKind::Compare { contact })).collect()
}

fn new_relays(status: &Status, told: &mut Told) -> Vec<Notice> {
    let known = std::mem::replace(&mut told.new_relays, status.new_relays.clone());
    let new = status.new_relays.iter().filter(|contact| !known.contains(contact)).cloned();
    let text = "They get no answer until you have said whether to use it.";
    new.map(|contact| notice(format!("{contact} has a new relay"), text, NoticeKind::NewRelay { contact })).collect()
}

fn stall(status: &Status, told: &mut Told) -> Option<Notice> {
    (status.logging == Logging::Stalled && told.stall_after != status.last_seen).then(|| {
        told.stall_after = status.last_seen;
        notice("Location logging has stopped", "Nobody gets an answer until it runs again.", NoticeKind::Stalled)
    })
}

impl Tx<'_> {
    /// One for each paired contact who was refused within the hour.
    fn refusals(&self, told: &mut Told, now: &Now) -> Result<Vec<Notice>> {
        let mut entries = self.db.entries(None, LOOKED_AT)?;
        let since = std::mem::replace(&mut told.entry, entries.first().map_or(0, |entry| entry.id.0));
        entries.retain(|it| it.id.0 > since && it.prompt == Prompt::Request && now.time - it.at.time < HOUR);
        entries.sort_by(|a, b| a.contact.cmp(&b.contact));
        entries.dedup_by(|a, b| a.contact == b.contact);
        let mut notices = vec![];
        for entry in entries {
            let (contact, reason) = (entry.contact, entry.decision.reason);
            let is_refusal = entry.decision.precision == Precision::Nothing && reason != Reason::RateLimited;
            if !is_refusal || !self.db.pairing(&contact)?.is_some_and(|pairing| pairing.is_confirmed()) {
                continue;
            }
            let button = |label: &str, action| NoticeButton { label: label.into(), action };
            let mut buttons = vec![button("Send once", NoticeAction::SendOnce { contact: contact.clone() })];
            if !matches!(reason, Reason::Hidden { .. } | Reason::Paused) {
                buttons.push(button("Share for an hour", NoticeAction::ShareForAnHour { contact: contact.clone() }));
            }
            let title = format!("{contact} asked where you are");
            notices.push(Notice { buttons, ..notice(title, "Nothing was shared.", NoticeKind::Refused { contact }) });
        }
        Ok(notices)
    }

    /// The day's questions, and at most one new suggestion a day. Both wait for the owner's hour.
    fn evening(&self, status: &Status, told: &mut Told, now: &Now) -> Result<Vec<Notice>> {
        let (today, mut notices) = (now.today()?.start, vec![]);
        if now.time < question_time(self.db.get::<Settings>()?.question_hour, now)? {
            return Ok(notices);
        }
        if status.questions > 0 && told.questions_on != today {
            told.questions_on = today;
            let title = format!("{} about where you were", plural(status.questions, "question"));
            notices.push(notice(title, "Your answers teach your rules.", NoticeKind::Questions));
        }
        let best = self.db.offered_suggestions()?.into_iter().next().map(|(_, proposal)| proposal.topic);
        if best.is_some() && best != told.suggestion && told.suggestion_on != today {
            (told.suggestion, told.suggestion_on) = (best, today);
            notices.push(notice(
                "A suggestion for your rules",
                "Nothing changes until you accept.",
                NoticeKind::Suggestion,
            ));
        }
        Ok(notices)
    }
}
