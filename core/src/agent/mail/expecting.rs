//! Noticing that a contact's arrival has not come. It happens on this phone, and sends nothing.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::Mail;
use super::notice::{Notice, NoticeDetail, NoticeKind, Notifications, ScheduledNotice};
use super::proposals::place_label;
use super::received::{LastAnswer, last_answer};
use crate::agent::install::Tx;
use crate::agent::{contacts, rules};
use crate::error::ensure;
use crate::exchange::Feature;
use crate::policy::{Day, TimeOfDay, comparable};
use crate::sending::{
    Asking, Events, Expectations, Expected, NewsOfPlace, OVERDUE_FOR, Repeat, ToldPlace, times_around,
};
use crate::store::{NameId, Stored};
use crate::{Instant, Now, Problem, Result};

/// The relay is read so long before a deadline, since word may have come while the phone slept. Hosts stay awake for
/// so short a wait, so it takes no second alarm.
const LAST_LOOK: SignedDuration = SignedDuration::from_secs(7);
/// iOS keeps 64 scheduled notifications for an app, and the app has others.
const MOST_SCHEDULED: usize = 40;

/// An arrival that the owner expects.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct Expectation {
    /// For [`Mail::stop_expecting`].
    pub id: i64,
    /// The contact's own name for the place.
    pub place: String,
    /// The deadline, on this phone's clock.
    pub by: TimeOfDay,
    /// The days on which it holds. None means once.
    pub days: Vec<Day>,
    /// The deadline that is overdue, or else the next.
    pub next: Instant,
    /// Whether the contact's phone is known to tell of that place. If not, propose it.
    pub is_told: bool,
}

/// An arrival of which no word has come in time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct Overdue {
    /// Who was expected.
    pub contact: String,
    /// Where.
    pub place: String,
    /// By when.
    pub deadline: Instant,
}

#[uniffi::export]
impl Mail {
    /// Has the owner told if there is no word by `by` that a contact has arrived at `place`, which is the contact's own
    /// name for it. It holds on each of `days`, or without any the next time that the clock shows `by`.
    pub fn expect(&self, contact: &str, place: &str, by: TimeOfDay, days: &[Day], now: &Now) -> Result<Expectation> {
        let place = place_label(place)?;
        ensure!(by <= TimeOfDay::END, Problem::WindowLeavesTheDay);
        let next = times_around(by, if days.is_empty() { &Day::ALL } else { days }, now);
        let next = next.into_iter().find(|&time| time > now.time).ok_or(Problem::EndIsPast)?;
        let repeat = match days {
            [] => Repeat::Once(next),
            _ => Repeat::Weekly(Day::ALL.into_iter().filter(|day| days.contains(day)).collect()),
        };
        self.install.write(now, |tx| {
            let contact = &contacts::contact_with(tx, contact, Feature::Arrivals)?;
            let expected = tx.update_for(contact, |Expectations(all)| {
                let id = all.iter().map(|it| it.id).max().unwrap_or_default() + 1;
                all.retain(|it| (comparable(&it.place), it.by, &it.repeat) != (comparable(&place), by, &repeat));
                let mut expected =
                    Expected { id, place, by, repeat, since: now.time, circle: None, news: NewsOfPlace::default() };
                catch_up(tx, contact, &mut expected)?;
                all.push(expected.clone());
                Ok(expected)
            })?;
            Ok(describe(expected, next, &told_places(tx, contact)?))
        })
    }

    /// What the owner expects of a contact. One that holds once is left out when word has come, or half a day later.
    pub fn expectations(&self, contact: &str, now: &Now) -> Result<Vec<Expectation>> {
        self.install.read(|tx| {
            let contact = &rules::known_contact(tx, contact)?;
            let told = told_places(tx, contact)?;
            let Expectations(all) = tx.db.get_for(contact)?;
            let current = |it: Expected| {
                // Until its deadline it is still watched, since they may leave again.
                let ahead = it.deadlines(now).into_iter().filter(|&time| time > now.time);
                let next = it.without_word(now).into_iter().chain(ahead).min()?;
                Some(describe(it, next, &told))
            };
            Ok(all.into_iter().filter_map(current).collect())
        })
    }

    /// Removes an expectation.
    pub fn stop_expecting(&self, contact: &str, id: i64, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            tx.set_for(&rules::known_contact(tx, contact)?, |Expectations(all)| all.retain(|it| it.id != id))
        })
    }

    /// Puts away a contact's overdue arrivals. One that holds weekly is watched again on its next day.
    pub fn dismiss_overdue(&self, contact: &str, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            tx.set_for(&rules::known_contact(tx, contact)?, |Expectations(all)| {
                let has_passed = |it: &&mut Expected| it.deadlines(now).first().is_some_and(|&time| time <= now.time);
                all.iter_mut().filter(has_passed).for_each(|it| it.since = now.time);
            })
        })
    }

    /// The contact's names for the places that their phone is known to tell of.
    pub fn told_places(&self, contact: &str) -> Result<Vec<String>> {
        self.install.read(|tx| told_places(tx, &rules::known_contact(tx, contact)?))
    }

    /// For a host that may not be running at a deadline: the notifications to leave with the system for the coming
    /// week. [`Self::take_notifications`] does not give them again, and dismisses each once word has come.
    pub fn schedule_overdue(&self, now: &Now) -> Result<Vec<ScheduledNotice>> {
        self.install.write_lightly(|tx| {
            let mut coming = notices(tx, now)?;
            coming.retain(|it| it.time > now.time);
            coming.truncate(MOST_SCHEDULED);
            let before: Announced = tx.db.get()?;
            let mut announced = before.clone();
            coming.iter().for_each(|it| _ = announced.add(it.notice.kind, true));
            if announced != before {
                tx.db.put(&announced)?;
            }
            Ok(coming)
        })
    }
}

fn describe(Expected { id, place, by, repeat, .. }: Expected, next: Instant, told: &[String]) -> Expectation {
    let days = if let Repeat::Weekly(days) = repeat { days } else { vec![] };
    Expectation { id, is_told: told.iter().any(|it| comparable(it) == comparable(&place)), place, by, days, next }
}

fn told_places(tx: &Tx<'_>, contact: &str) -> Result<Vec<String>> {
    let heard = tx.db.get_for::<Events>(contact)?.0.into_iter().filter_map(|kept| kept.event.place);
    let mut places: Vec<String> =
        heard.chain(tx.db.get_for::<Asking>(contact)?.accepted.into_iter().map(|it| it.name)).collect();
    places.sort();
    places.dedup();
    Ok(places)
}

/// Each deadline of which there is no word, whether it is overdue or still to come, earliest first.
fn without_word(tx: &Tx<'_>, now: &Now) -> Result<Vec<Overdue>> {
    let mut found = vec![];
    for (contact, Expectations(all)) in tx.db.get_for_all()? {
        if !rules::rulebook(tx)?.policy().contacts.contains(&contact) {
            continue;
        }
        for expected in &all {
            let overdue = |deadline| Overdue { contact: contact.clone(), place: expected.place.clone(), deadline };
            found.extend(expected.without_word(now).into_iter().map(overdue));
        }
    }
    found.sort_by_key(|it| it.deadline);
    Ok(found)
}

pub(in crate::agent) fn overdue(tx: &Tx<'_>, now: &Now) -> Result<Vec<Overdue>> {
    Ok(without_word(tx, now)?.into_iter().filter(|it| it.deadline <= now.time).collect())
}

/// What the relay loop has to know of the deadlines.
pub(super) struct Vigil {
    /// The latest deadline that is so near, or past, that the relay should have been read for it.
    pub read_for: Option<Instant>,
    pub wake_at: Option<Instant>,
}

pub(super) fn vigil(tx: &Tx<'_>, now: &Now) -> Result<Vigil> {
    let deadlines: Vec<Instant> = without_word(tx, now)?.into_iter().map(|it| it.deadline).collect();
    Ok(Vigil {
        read_for: deadlines.iter().copied().rfind(|&time| time - LAST_LOOK <= now.time),
        wake_at: deadlines.iter().flat_map(|&time| [time - LAST_LOOK, time]).filter(|&time| time > now.time).min(),
    })
}

/// The notification for each deadline of which there is no word.
fn notices(tx: &Tx<'_>, now: &Now) -> Result<Vec<ScheduledNotice>> {
    let found = without_word(tx, now)?;
    let ids = if found.is_empty() { Default::default() } else { tx.db.directory()?.people };
    let notice = |Overdue { contact, place, deadline }| {
        let kind = NoticeKind::Overdue { contact: *ids.get(&contact)?, deadline };
        let detail = Some(NoticeDetail::Expected { place });
        Some(ScheduledNotice { time: deadline, notice: Notice { contact: Some(contact), detail, ..kind.into() } })
    };
    Ok(found.into_iter().filter_map(notice).collect())
}

/// The notifications of overdue arrivals that the host has been given.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Announced(Vec<Announcement>);

impl Stored for Announced {
    const KEY: &'static str = "overdue_announced";
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Announcement {
    contact: NameId,
    deadline: Instant,
    /// Whether the system shows it at its deadline. If not, it has been shown.
    is_scheduled: bool,
}

impl Announcement {
    fn kind(&self) -> NoticeKind {
        NoticeKind::Overdue { contact: self.contact, deadline: self.deadline }
    }
}

impl Announced {
    /// Gives whether it is new.
    fn add(&mut self, kind: NoticeKind, is_scheduled: bool) -> bool {
        let NoticeKind::Overdue { contact, deadline } = kind else { return false };
        let is_new = self.0.iter().all(|it| it.kind() != kind);
        self.0.extend(is_new.then_some(Announcement { contact, deadline, is_scheduled }));
        is_new
    }
}

/// Adds the arrivals that have become overdue, and dismisses those of which word has come.
pub(super) fn announce(tx: &Tx<'_>, notifications: &mut Notifications, now: &Now) -> Result<()> {
    let wanted = notices(tx, now)?;
    let before: Announced = tx.db.get()?;
    // One that was shown before its deadline was shown by a wrong clock, and has to be shown again on time.
    let holds = |it: &Announcement| {
        (it.is_scheduled || it.deadline <= now.time) && wanted.iter().any(|due| due.notice.kind == it.kind())
    };
    let (kept, gone): (Vec<_>, Vec<_>) = before.0.iter().cloned().partition(holds);
    notifications.dismiss.extend(gone.iter().map(Announcement::kind));
    let mut announced = Announced(kept);
    let due = wanted.into_iter().filter(|it| it.time <= now.time).map(|it| it.notice);
    notifications.fresh.extend(due.filter(|notice| announced.add(notice.kind, false)));
    if announced == before { Ok(()) } else { tx.db.put(&announced) }
}

/// A yes to a proposal says which circle a name stands for.
pub(super) fn learn_circle(tx: &Tx<'_>, contact: &str, accepted: &ToldPlace) -> Result<()> {
    tx.set_for(contact, |Expectations(all)| all.iter_mut().for_each(|it| take_circle(it, accepted)))
}

fn take_circle(expected: &mut Expected, accepted: &ToldPlace) {
    if comparable(&expected.place) == comparable(&accepted.name) {
        expected.circle = accepted.circle.or(expected.circle);
    }
}

/// An answer or a trip's position can show a contact at the place, or gone from it.
pub(super) fn take_position(tx: &Tx<'_>, contact: &str, answer: &LastAnswer) -> Result<()> {
    tx.set_for(contact, |Expectations(all)| all.iter_mut().for_each(|it| see(it, answer)))
}

fn see(expected: &mut Expected, answer: &LastAnswer) {
    if answer.crossing.is_none() {
        expected.see(&answer.location, answer.seen());
    }
}

/// Gives a new expectation all that has been heard before it.
fn catch_up(tx: &Tx<'_>, contact: &str, expected: &mut Expected) -> Result<()> {
    tx.db.get_for::<Asking>(contact)?.accepted.iter().for_each(|accepted| take_circle(expected, accepted));
    tx.db.get_for::<Events>(contact)?.0.iter().rev().for_each(|kept| expected.hear_of(kept));
    last_answer(tx, contact)?.iter().for_each(|answer| see(expected, answer));
    Ok(())
}

/// Erases what was expected once, and was over by a time that has certainly come.
pub(super) fn expire(tx: &Tx<'_>, trusted: Instant) -> Result<()> {
    let is_over = |it: &Expected| matches!(it.repeat, Repeat::Once(time) if time + OVERDUE_FOR < trusted);
    for (contact, _) in tx.db.get_for_all::<Expectations>()? {
        tx.set_for(&contact, |Expectations(all)| all.retain(|it| !is_over(it)))?;
    }
    Ok(())
}
