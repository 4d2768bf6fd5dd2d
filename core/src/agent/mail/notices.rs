//! What deserves a notification, and what its buttons do.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::choosing::{check_reachable, owe_once};
use super::notice::{Notice, NoticeAction, NoticeDetail, NoticeKind, Notifications, ScheduledNotice};
use super::{Mail, expecting, help, tables, trip_feed};
use crate::agent::history::Logging;
use crate::agent::install::Tx;
use crate::agent::settings::Settings;
use crate::agent::status::{Status, status_of};
use crate::agent::{contacts, learning, rules};
use crate::exchange::Stage;
use crate::learn::Topic;
use crate::policy::{Change, Kind, Lifted, Mentions, Precision, Reason, Sort};
use crate::sending::{Heard, News};
use crate::store::{Crossing, Delivery, Directory, NameId, Origin, Prompt, Stored};
use crate::{AgentError, Instant, Now, Problem, Result, SafetyEntry, SafetyEvent, Subject};

const HOUR: SignedDuration = SignedDuration::from_hours(1);
/// An arrival or a departure that is older than this is told with its time.
const TOLD_AS_OF_NOW: SignedDuration = SignedDuration::from_mins(10);
/// So many of the latest lines of the log are looked through for refusals.
const LOOKED_AT: u32 = 50;

/// What the owner has been told of.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Told {
    questions_on: Instant,
    /// When a notification of questions that the host has scheduled goes off.
    questions_scheduled: Option<Instant>,
    suggestion: Option<Topic>,
    suggestion_on: Instant,
    entry: i64,
    /// The latest line of the safety record.
    safety_entry: i64,
    stall_after: Option<Instant>,
    to_confirm: Vec<String>,
    new_relays: Vec<String>,
}

impl Told {
    /// A scheduled notification that has gone off was the announcement of its day.
    fn count_scheduled(&mut self, now: &Now) -> Result<()> {
        if let Some(time) = self.questions_scheduled.take_if(|time| *time <= now.time) {
            self.questions_on = now.at(time).today()?.start;
        }
        Ok(())
    }
}

impl Mentions for Told {
    fn each_name(&mut self, visit: &mut dyn FnMut(Sort, &mut String)) {
        self.suggestion.each_name(visit);
        self.to_confirm.each_name(visit);
        self.new_relays.each_name(visit);
    }
}

impl Stored for Told {
    const KEY: &'static str = "told";
}

#[uniffi::export]
impl Mail {
    /// The notifications to show now. Each is given once. Hosts ask after reading the relay, after
    /// [`Agent::catch_up`](crate::Agent::catch_up), and at [`Self::next_question_time`].
    pub fn take_notices(&self, now: &Now) -> Result<Vec<Notice>> {
        Ok(self.take_news(now)?.fresh)
    }

    /// When the day's questions are next announced.
    pub fn next_question_time(&self, now: &Now) -> Result<Instant> {
        let hour = self.install.read(|tx| tx.db.get::<Settings>())?.question_hour;
        let today = question_time(hour, now)?;
        if today > now.time { Ok(today) } else { question_time(hour, &now.at(now.today()?.end)) }
    }

    /// For a host that may not be running at [`Self::next_question_time`]: the notification to leave with the system,
    /// in place of the last one. None means that no question waits. [`Self::take_notices`] does not give it again.
    pub fn schedule_questions(&self, now: &Now) -> Result<Option<ScheduledNotice>> {
        let time = self.next_question_time(now)?;
        self.install.write_lightly(|tx| {
            let count = learning::count_questions(tx)?;
            tx.db.update(|told: &mut Told| {
                told.count_scheduled(now).map(|()| told.questions_scheduled = (count > 0).then_some(time))
            })??;
            Ok((count > 0).then(|| ScheduledNotice { time, notice: Notice { count, ..NoticeKind::Questions.into() } }))
        })
    }

    /// Does what a notice's button says. Take a fresh fix before "Send once", which sends the position of this moment.
    pub fn act_on(&self, action: NoticeAction, now: &Now) -> Result<()> {
        let directory = self.install.read(|tx| tx.db.directory())?;
        let name = |id: NameId| directory.name(id).ok_or(Problem::UnknownId { of: Subject::Contact, id: id.0 });
        match action {
            NoticeAction::SendOnce { contact } => self.send_now(name(contact)?, Precision::Exact, now),
            NoticeAction::ShareForAnHour { contact } => self.install.write(now, |tx| {
                let contact = name(contact)?;
                check_reachable(tx, contact)?;
                let (until, lifted) = (now.time + HOUR, Lifted::default());
                let share = Change::ShareUntil { who: contact.into(), precision: Precision::Exact, until, lifted };
                rules::apply_change(tx, &share, Origin::Owner, now)?;
                owe_once(tx, contact, now)
            }),
            NoticeAction::StopTrip => self.stop_trips(now, None),
            NoticeAction::CallOff => self.call_off_help(now),
            NoticeAction::Acknowledge { contact } => self.acknowledge_call(name(contact)?, now),
        }
    }

    /// For a host with notifications: [`Self::take_notices`], and what is to stay on show or to go. Hosts ask after
    /// each event and each turn of the relay loop, since a trip or a call can run out by itself.
    pub fn take_notifications(&self, now: &Now) -> Result<Notifications> {
        let (trip, call) = self.install.read(|tx| Ok((detail_of_trips(tx, now)?, detail_of_call(tx, now)?)))?;
        let mut notifications = self.take_news(now)?;
        for (kind, detail, action) in
            [(NoticeKind::OwnTrip, trip, NoticeAction::StopTrip), (NoticeKind::OwnCall, call, NoticeAction::CallOff)]
        {
            match detail {
                Some(_) => notifications.ongoing.push(Notice { detail, actions: vec![action], ..kind.into() }),
                None => notifications.dismiss.push(kind),
            }
        }
        Ok(notifications)
    }
}

impl Mail {
    fn take_news(&self, now: &Now) -> Result<Notifications> {
        self.install.even_if_full(|| self.install.write_lightly(|tx| take_news(tx, now)))
    }
}

/// What the owner has yet to be told of, which from here on counts as told.
fn take_news(tx: &Tx<'_>, now: &Now) -> Result<Notifications> {
    let status = status_of(tx, now)?;
    let directory = tx.db.directory()?;
    let before = tx.db.names_by_id()?.with_names(tx.db.get::<Told>()?);
    let mut told = before.clone();
    let mut notices = refusals(tx, &mut told, &directory, now)?;
    for name in tables(tx).take_news()? {
        notices.extend(about(&name, &directory, |contact| NoticeKind::Answer { contact }));
    }
    notices.extend(household_notices(tx, &directory, now)?);
    for name in newcomers(&mut told.to_confirm, &status.to_confirm) {
        let keys = contacts::new_keys(tx, name, now)?.filter(|keys| keys.stage == Stage::Compare);
        let detail = keys.map(|keys| NoticeDetail::NewKeys { offerer: keys.offerer });
        let notice = about(name, &directory, |contact| NoticeKind::Compare { contact });
        notices.extend(notice.map(|notice| Notice { detail, ..notice }));
    }
    notices.extend(other_phones(tx, &mut told, &directory, now)?);
    for name in newcomers(&mut told.new_relays, &status.new_relays) {
        notices.extend(about(name, &directory, |contact| NoticeKind::NewRelay { contact }));
    }
    if status.logging == Logging::Stalled && told.stall_after != status.last_seen {
        told.stall_after = status.last_seen;
        notices.push(NoticeKind::Stalled.into());
    }
    notices.extend(evening_notices(tx, &status, &mut told, now)?);
    if told != before {
        tx.db.put(&directory.with_ids(told))?;
    }
    let mut notifications = Notifications { fresh: notices, ..Notifications::default() };
    expecting::announce(tx, &mut notifications, now)?;
    Ok(notifications)
}

fn detail_of_trips(tx: &Tx<'_>, now: &Now) -> Result<Option<NoticeDetail>> {
    let trips = trip_feed::own_trips(tx, now)?;
    if trips.is_empty() {
        return Ok(None);
    }
    let contacts = trips.iter().flat_map(|trip| trip.followers.clone()).collect();
    let held_back: Vec<String> = trips.into_iter().flat_map(|trip| trip.held_back).collect();
    Ok(Some(match rules::rulebook_with_held_pause(tx, now)?.policy().running_pause(now.time) {
        Some(_) => NoticeDetail::Paused { contacts },
        None if held_back.is_empty() => NoticeDetail::To { contacts },
        None => NoticeDetail::HeldBack { contacts: held_back },
    }))
}

fn detail_of_call(tx: &Tx<'_>, now: &Now) -> Result<Option<NoticeDetail>> {
    let Some(call) = help::own_call(tx, now)? else {
        return Ok(help::unheard_call(tx, now)?.map(|_| NoticeDetail::Unheard));
    };
    Ok(Some(match call.unreached(now.time) {
        contacts if contacts.is_empty() => {
            NoticeDetail::To { contacts: call.helpers.into_iter().map(|it| it.contact).collect() }
        }
        contacts => NoticeDetail::NotReached { contacts },
    }))
}

/// What has come from contacts besides plain answers. Each is given once.
fn household_notices(tx: &Tx<'_>, directory: &Directory, now: &Now) -> Result<Vec<Notice>> {
    let mut notices = vec![];
    for (name, heard) in tx.db.get_for_all::<Heard>()?.into_iter().filter(|(_, heard)| !heard.news.is_empty()) {
        let Some(&contact) = directory.people.get(&name) else { continue };
        let has_arrived = heard.their_trip.as_ref().is_some_and(|trip| trip.has_arrived);
        for news in tx.set_for(&name, |heard: &mut Heard| std::mem::take(&mut heard.news))? {
            let actions = Vec::from_iter((news == News::Help).then_some(NoticeAction::Acknowledge { contact }));
            let happened = match news {
                News::Crossing(_) => {
                    heard.their_crossing.as_ref().map(|it| it.time).filter(|&time| now.time - time > TOLD_AS_OF_NOW)
                }
                // A call that has run out before it was heard still rings, but is not said to be going on.
                News::Help => heard.their_call.as_ref().filter(|it| !it.is_running(now.time)).map(|it| it.started),
                _ => None,
            };
            let count = if let News::LowBattery(percent) = news { percent.into() } else { 1 };
            let (kind, detail) = match news {
                News::Crossing(Crossing { place, has_arrived: true }) => {
                    (NoticeKind::Crossing { contact }, Some(NoticeDetail::Arrived { place }))
                }
                News::Crossing(Crossing { place, .. }) => {
                    (NoticeKind::Crossing { contact }, Some(NoticeDetail::Left { place }))
                }
                News::TripBegan => (NoticeKind::TheirTrip { contact }, None),
                News::TripEnded if has_arrived => (NoticeKind::TheirTrip { contact }, Some(NoticeDetail::ReachedGoal)),
                News::TripEnded => (NoticeKind::TheirTrip { contact }, Some(NoticeDetail::Ended)),
                News::Help => (NoticeKind::TheirCall { contact }, None),
                News::HelpOver => (NoticeKind::TheirCall { contact }, Some(NoticeDetail::Ended)),
                News::Proposal => (NoticeKind::Proposal { contact }, None),
                News::TripProposal => (NoticeKind::TripProposal { contact }, None),
                News::LowBattery(_) => (NoticeKind::LowBattery { contact }, None),
                News::Introduction => (NoticeKind::Introduction { contact }, None),
            };
            notices.push(Notice { contact: Some(name.clone()), detail, count, actions, happened, ..kind.into() });
        }
    }
    Ok(notices)
}

fn about(name: &str, directory: &Directory, kind: impl FnOnce(NameId) -> NoticeKind) -> Option<Notice> {
    directory.people.get(name).map(|&id| Notice { contact: Some(name.into()), ..kind(id).into() })
}

/// Those of `present` that the owner has not been told of, who from here on count as told.
fn newcomers<'a>(told: &mut Vec<String>, present: &'a [String]) -> Vec<&'a String> {
    let known = std::mem::replace(told, present.to_vec());
    present.iter().filter(|name| !known.contains(name)).collect()
}

fn question_time(hour: u8, now: &Now) -> Result<Instant> {
    let time = jiff::civil::Time::new(hour as i8, 0, 0, 0).map_err(AgentError::malformed)?;
    now.zone.instant(now.zone.wall_clock(now.time).date().to_datetime(time))
}

/// One for each contact who has had an offer from another phone of the owner's within the day, or has taken it.
fn other_phones(tx: &Tx<'_>, told: &mut Told, directory: &Directory, now: &Now) -> Result<Vec<Notice>> {
    let mut notices = vec![];
    for SafetyEntry { id, event, .. } in tx.db.safety_record_since(now.time - HOUR * 24)?.into_iter().rev() {
        let (name, detail) = match event {
            _ if id <= told.safety_entry => continue,
            SafetyEvent::OtherPhone { contact } => (contact, None),
            SafetyEvent::Displaced { contact } => (contact, Some(NoticeDetail::Displaced)),
            _ => continue,
        };
        told.safety_entry = id;
        let notice = about(&name, directory, |contact| NoticeKind::OtherPhone { contact });
        notices.extend(notice.map(|notice| Notice { detail, ..notice }));
    }
    Ok(notices)
}

/// One for each paired contact who was refused within the hour.
fn refusals(tx: &Tx<'_>, told: &mut Told, directory: &Directory, now: &Now) -> Result<Vec<Notice>> {
    let mut entries = tables(tx).entries(None, LOOKED_AT)?;
    let since = std::mem::replace(&mut told.entry, entries.first().map_or(0, |entry| entry.id.0));
    entries.retain(|it| it.id.0 > since && it.prompt == Prompt::Request && now.time - it.at.time < HOUR);
    entries.sort_by(|a, b| a.contact.cmp(&b.contact));
    entries.dedup_by(|a, b| a.contact == b.contact);
    let book = rules::rulebook(tx)?;
    let mut notices = vec![];
    for entry in entries {
        let reason = entry.decision.reason;
        let is_refusal = entry.delivery == Delivery::Silence && reason != Reason::RateLimited;
        if !is_refusal || !contacts::is_confirmed(tx, &entry.contact)? {
            continue;
        }
        let Some(&contact) = directory.people.get(&entry.contact) else { continue };
        let mut actions = vec![NoticeAction::SendOnce { contact }];
        // A timed share would give nothing either where the owner is protected.
        let place = entry.point.and_then(|point| book.policy().place_at(point));
        let is_protected = place.is_some_and(|place| place.kind == Some(Kind::Health))
            || matches!(
                reason,
                Reason::Hidden { .. } | Reason::Paused | Reason::NearHiddenPlace | Reason::AtHealthSpot
            );
        if !is_protected {
            actions.push(NoticeAction::ShareForAnHour { contact });
        }
        notices.push(Notice { contact: Some(entry.contact), actions, ..NoticeKind::Refused { contact }.into() });
    }
    Ok(notices)
}

/// The day's questions, and at most one new suggestion a day. Both wait for the owner's hour.
fn evening_notices(tx: &Tx<'_>, status: &Status, told: &mut Told, now: &Now) -> Result<Vec<Notice>> {
    let today = now.today()?.start;
    let mut notices = vec![];
    told.count_scheduled(now)?;
    if now.time < question_time(tx.db.get::<Settings>()?.question_hour, now)? {
        return Ok(notices);
    }
    if status.questions > 0 && told.questions_on != today {
        told.questions_on = today;
        notices.push(Notice { count: status.questions, ..NoticeKind::Questions.into() });
    }
    let best = learning::offered_topics(tx)?.into_iter().next();
    if best.is_some() && best != told.suggestion && told.suggestion_on != today {
        told.suggestion = best;
        told.suggestion_on = today;
        notices.push(NoticeKind::Suggestion.into());
    }
    Ok(notices)
}
