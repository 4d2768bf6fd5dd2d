//! Keeping the latest position that has come from a contact.

use jiff::SignedDuration;
use serde::Serialize;

use super::{expecting, tables};
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::policy::Location;
use crate::sending::{Heard, News, is_later};
use crate::store::{Crossing, Received};
use crate::{Instant, Now, Result};

/// A battery under so many percent is low.
const LOW_BATTERY: u8 = 10;
/// A battery that is still low after this long has run down anew, or is worth a second notice.
const LOW_AGAIN_AFTER: SignedDuration = SignedDuration::from_hours(6);

/// The latest answer from a contact. No earlier one is kept, but for the path of a trip that is being followed.
#[derive(Clone, Debug, PartialEq, Serialize, uniffi::Record)]
pub struct LastAnswer {
    /// What they sent.
    pub location: Location,
    /// When, by this phone's clock. The position is `location.age` older than that.
    pub made: Instant,
    /// The arrival or departure that it tells. The location is then that of the place.
    pub crossing: Option<Crossing>,
}

impl LastAnswer {
    /// When they were there, at the earliest.
    pub fn seen(&self) -> Instant {
        self.made - SignedDuration::from_secs(self.location.age.into())
    }

    /// The battery's level, if it came with the answer and is low.
    pub fn low_battery(&self) -> Option<u8> {
        self.location.battery.filter(|&percent| percent < LOW_BATTERY)
    }
}

/// What a position came as.
#[derive(PartialEq)]
pub(super) enum Carrier {
    /// The answer to the request that was made at this time.
    Reply(Instant),
    Unasked,
    Crossing(Crossing),
    Trip,
    Help,
}

/// Keeps a position unless a later one is there, and gives whether it did. `sent` is by the sender's clock.
pub(super) fn keep(
    tx: &Tx<'_>,
    contact: &str,
    location: Location,
    sent: Instant,
    carrier: Carrier,
    now: &Now,
) -> Result<bool> {
    let earlier = tables(tx).received(contact)?;
    let asked = if let Carrier::Reply(asked) = carrier { Some(asked) } else { None };
    // A reply cannot be a replay, so it wins a tie.
    let is_older = |kept: &Received| is_later(sent, kept.sent, now.time) || (kept.sent == sent && asked.is_some());
    // By this phone's clock, an answer was made no sooner than it was asked for, and no later than now.
    let made = sent.max(asked.unwrap_or_default()).min(now.time);
    tx.tell(Event::Contacts);
    tables(tx).overtake_asks(contact, made)?;
    if !earlier.as_ref().is_none_or(is_older) {
        return Ok(false);
    }
    let path = earlier.map(|kept| kept.path).unwrap_or_default();
    let is_plain = matches!(carrier, Carrier::Reply(_) | Carrier::Unasked);
    let crossing = if let Carrier::Crossing(crossing) = carrier { Some(crossing) } else { None };
    tables(tx).set_received(contact, &Received { sent, made, location, crossing, path }, is_plain)?;
    Ok(true)
}

/// Runs `take`. A position that it keeps may be word of an expected arrival, or bring a battery that has become low.
pub(super) fn watching_position<T>(tx: &Tx<'_>, contact: &str, take: impl FnOnce() -> Result<T>) -> Result<T> {
    let before = last_answer(tx, contact)?;
    let taken = take()?;
    let Some(answer) = last_answer(tx, contact)?.filter(|it| Some(it) != before.as_ref()) else { return Ok(taken) };
    expecting::take_position(tx, contact, &answer)?;
    let known_low = before.filter(|answer| answer.low_battery().is_some());
    if let Some(percent) = answer.low_battery()
        && known_low.is_none_or(|known| answer.made - known.made > LOW_AGAIN_AFTER)
    {
        tx.set_for(contact, |heard: &mut Heard| heard.add_news(News::LowBattery(percent)))?;
    }
    Ok(taken)
}

pub(in crate::agent) fn last_answer(tx: &Tx<'_>, contact: &str) -> Result<Option<LastAnswer>> {
    Ok(tables(tx).received(contact)?.map(|Received { location, made, crossing, .. }| LastAnswer {
        location,
        made,
        crossing,
    }))
}
