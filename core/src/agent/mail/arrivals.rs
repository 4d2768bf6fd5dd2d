//! Telling a contact of arrivals at chosen places and of departures from them, and hearing of theirs.

use super::deciding::Situation;
use super::outbox::{queue, withdraw};
use super::received::{Carrier, keep};
use crate::agent::install::Tx;
use crate::agent::rules;
use crate::exchange::{Body, Message, label};
use crate::policy::{Alteration, Name, Place, Policy, Precision, Revised, Rulebook};
use crate::sending::{Cause, Content, Feeds, Heard, Item, News, TheirCrossing, Watch, is_later};
use crate::store::{ChosenPlace, Crossing, Directory, NameId};
use crate::track::{Belief, Halt, Passage, Presence};
use crate::{Circle, Instant, Metres, Now, Result, Span};

pub(super) fn place_with<'a>(id: NameId, policy: &'a Policy, directory: &Directory) -> Option<&'a Place> {
    policy.place(directory.name(id)?)
}

/// The trips that would end because their goals go.
pub(in crate::agent) fn feed_alterations(tx: &Tx<'_>, revised: &Revised, now: &Now) -> Result<Vec<Alteration>> {
    let directory = tx.db.directory()?;
    let is_renamed =
        |name: &str| revised.renamings.iter().any(|renaming| renaming.old == Name::Place { name: name.into() });
    let going = |id| directory.name(id).filter(|name| revised.policy.place(name).is_none() && !is_renamed(name));
    let mut alterations = vec![];
    for (contact, feeds) in tx.db.get_for_all::<Feeds>()? {
        if feeds.trip.filter(|trip| now.time < trip.until).and_then(|trip| going(trip.goal?)).is_some() {
            alterations.push(Alteration::TripEnded { contact });
        }
    }
    Ok(alterations)
}

/// A place that is removed or moved is watched afresh, if at all, since moving a circle is no arrival.
pub(super) fn follow_places(tx: &Tx<'_>, before: &Policy, after: &Policy) -> Result<()> {
    let directory = tx.db.directory()?;
    let circle = |id, policy| place_with(id, policy, &directory).map(Place::circle);
    let is_changed = |id| circle(id, after).is_none() || circle(id, before) != circle(id, after);
    for (contact, mut feeds) in tx.db.get_for_all::<Feeds>()? {
        let ended: Vec<Watch> = feeds.watches.extract_if(.., |watch| is_changed(watch.place)).collect();
        ended.iter().try_for_each(|watch| withdraw(tx, Cause::WatchEnded(watch.place), |_| true))?;
        if !ended.is_empty() {
            tx.db.put_for(&contact, &feeds)?;
        }
    }
    Ok(())
}

/// An arrival or a departure that may be told.
struct Tellable {
    place: NameId,
    has_arrived: bool,
    time: Instant,
    circle: Circle,
}

/// Owes `contact` the latest arrival or departure of `course` at which they could see the owner exactly.
pub(super) fn advance(
    tx: &Tx<'_>,
    contact: &str,
    chosen: &[ChosenPlace],
    watches: &mut Vec<Watch>,
    course: &[Belief],
    situation: &Situation,
) -> Result<()> {
    if chosen.is_empty() {
        return Ok(());
    }
    let watch_of = |it: &ChosenPlace| watches.iter().find(|watch| watch.place == it.place).cloned();
    *watches = chosen.iter().map(|it| watch_of(it).unwrap_or(Watch::new(it.place))).collect();
    let directory = tx.db.directory()?;
    let circle_of = |it: &ChosenPlace| place_with(it.place, situation.book.policy(), &directory).map(Place::circle);
    let circles: Vec<Option<Circle>> = chosen.iter().map(circle_of).collect();
    let mut latest = None;
    for belief in course {
        let is_visible = |halt: &Halt| situation.sight_of(contact, halt, belief).is_some();
        let steps = watches.iter_mut().zip(&circles).filter_map(|(watch, it)| step(watch, &(*it)?, belief, is_visible));
        latest = steps.max_by_key(Tellable::rank).or(latest);
    }
    let Some(Tellable { place, has_arrived, time, circle }) = latest else { return Ok(()) };
    // What the owner has chosen or allowed since does not reach back. A time that lies ahead came from a wrong clock.
    let now = &situation.at;
    let was_hidden = |book: Rulebook| {
        book.policy().running_pause(time).is_some()
            || book.what_if(contact, &now.at(time), circle.point, Some(Metres(0.0))).precision != Precision::Exact
    };
    if chosen.iter().any(|it| it.place == place && time < it.since && it.since <= now.time)
        || rules::rulebook_if_changed(tx, Span { start: time, end: now.time })?.is_some_and(was_hidden)
    {
        return Ok(());
    }
    queue(tx, Item { made: time, ..Item::owed(contact, Content::Crossing { place, has_arrived }, now.time) })
}

impl Tellable {
    /// Of those that come together, an arrival says more than a departure. The innermost place says most of where the
    /// owner is, and the outermost of where they are not.
    fn rank(&self) -> (bool, i64) {
        let radius = self.circle.radius.0 as i64;
        (self.has_arrived, if self.has_arrived { -radius } else { radius })
    }
}

fn step(watch: &mut Watch, circle: &Circle, belief: &Belief, is_visible: impl Fn(&Halt) -> bool) -> Option<Tellable> {
    // After a gap or days of silence, nobody knows when the owner crossed.
    if belief.follows_gap() {
        *watch = Watch::new(watch.place);
    }
    let passage = watch.presence.step(circle, belief);
    match &passage {
        Some(Passage::Arrival(halt)) => watch.was_visible = is_visible(halt),
        None if watch.presence == Presence::Inside && circle.holds(&belief.here) => {
            watch.was_visible = is_visible(&belief.here);
        }
        _ => {}
    }
    let (has_arrived, time) = match passage.filter(|_| watch.was_visible)? {
        Passage::Arrival(halt) => (true, halt.span.start),
        Passage::Departure(time) => (false, time),
    };
    Some(Tellable { place: watch.place, has_arrived, time, circle: *circle })
}

/// Takes a contact's arrival or departure, and gives whether it was news.
pub(super) fn take(tx: &Tx<'_>, contact: &str, heard: &mut Heard, message: &Message, now: &Now) -> Result<bool> {
    match &message.body {
        Body::Crossing { report, place, has_arrived, time }
            if heard
                .their_crossing
                .as_ref()
                .is_none_or(|known| known.time != *time && is_later(message.sent, known.sent, now.time)) =>
        {
            let Some(location) = report.location() else { return Ok(false) };
            heard.their_crossing = Some(TheirCrossing { time: *time, sent: message.sent });
            let crossing = Crossing { place: label(place), has_arrived: *has_arrived };
            let is_latest = keep(tx, contact, location, message.sent, Carrier::Crossing(crossing.clone()), now)?;
            heard.add_news(News::Crossing(crossing));
            Ok(is_latest)
        }
        _ => Ok(false),
    }
}
