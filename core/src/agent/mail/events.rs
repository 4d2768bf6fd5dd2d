//! Keeping a week of what each contact's phone has told of. It happens on this phone, and sends nothing.

use jiff::SignedDuration;

use super::Mail;
use crate::agent::install::Tx;
use crate::agent::rules;
use crate::agent::settings::Settings;
use crate::exchange::{Body, CLOCK_SLACK, Message, label};
use crate::sending::{Asking, ContactEvent, ContactEventKind, EVENTS_KEPT_FOR, Events, Expectations, KeptEvent};
use crate::{Circle, Instant, Now, Result};

#[uniffi::export]
impl Mail {
    /// A contact's arrivals, departures, trips and calls for help of the last week, newest first.
    pub fn events(&self, contact: &str, now: &Now) -> Result<Vec<ContactEvent>> {
        self.install.read(|tx| {
            let Events(kept) = tx.db.get_for(&rules::known_contact(tx, contact)?)?;
            Ok(kept.into_iter().map(|it| it.event).filter(|event| now.time - event.time < EVENTS_KEPT_FOR).collect())
        })
    }
}

/// Keeps the event that a message tells of, if it tells of one. That also ends the wait for what was proposed.
pub(super) fn take(tx: &Tx<'_>, contact: &str, message: &Message) -> Result<()> {
    use ContactEventKind::{Arrived, Help, HelpOver, Left, ReachedGoal, TripBegan, TripEnded};
    let (kind, place, time) = match &message.body {
        Body::Crossing { place, has_arrived, time, .. } => {
            (if *has_arrived { Arrived } else { Left }, Some(label(place)), *time)
        }
        Body::Trip { started, .. } | Body::TripWithWay { started, .. } => (TripBegan, None, *started),
        Body::TripOver { has_arrived, .. } => (if *has_arrived { ReachedGoal } else { TripEnded }, None, message.sent),
        Body::Help { started, .. } => (Help, None, *started),
        Body::HelpOver { .. } => (HelpOver, None, message.sent),
        _ => return Ok(()),
    };
    if place.is_some() || kind == TripBegan {
        tx.set_for(contact, |asking: &mut Asking| asking.settle_proposal(place.as_deref()))?;
    }
    // A time after the message's own came from a clock that has since been put right.
    if time > message.sent + CLOCK_SLACK {
        return Ok(());
    }
    let location = if let Body::Crossing { report, .. } = &message.body { report.location() } else { None };
    let circle = location.and_then(|it| Some(Circle { point: it.point, radius: it.accuracy? }));
    let kept = KeptEvent { event: ContactEvent { kind, place, time }, circle };
    tx.set_for(contact, |Expectations(all)| all.iter_mut().for_each(|it| it.hear_of(&kept)))?;
    tx.set_for(contact, |events: &mut Events| events.add(kept))
}

/// Erases the events that are a week old, or older than the owner keeps history, by a time that has certainly come.
pub(super) fn expire(tx: &Tx<'_>, trusted: Instant) -> Result<()> {
    let retention =
        tx.db.get::<Settings>()?.retention_days.map(|days| SignedDuration::from_hours(24 * i64::from(days)));
    let oldest = trusted - retention.unwrap_or(EVENTS_KEPT_FOR).min(EVENTS_KEPT_FOR);
    for (contact, _) in tx.db.get_for_all::<Events>()? {
        tx.set_for(&contact, |Events(events)| events.retain(|kept| kept.event.time >= oldest))?;
    }
    Ok(())
}
