//! Telling a contact of arrivals at chosen places and of departures from them, and hearing of theirs.

use super::deciding::Situation;
use super::outbox::{queue, send_body};
use super::received::{Carrier, keep};
use super::updates::withdraw_updates;
use super::{Mail, tables};
use crate::agent::install::Tx;
use crate::agent::{contacts, rules};
use crate::exchange::{Body, CLOCK_SLACK, Feature, Message, label};
use crate::policy::{Alteration, Name, Place, Policy, Precision, Revised, Rulebook};
use crate::store::{Content, Crossing, Directory, NameId, News, Outgoing, TheirCrossing, Ties, Watch};
use crate::track::{Belief, Halt, Passage, Presence};
use crate::{Circle, Instant, Metres, Now, Problem, Result, Span};

#[uniffi::export]
impl Mail {
    /// Proposes to a contact that they tell of their arrivals at `place`, which is the owner's own word for it. Only
    /// they can switch it on.
    pub fn propose_arrivals(&self, contact: &str, place: &str, now: &Now) -> Result<()> {
        let place = Some(label(place)).filter(|place| !place.is_empty()).ok_or(Problem::NameIsEmpty)?;
        self.install.write(now, |tx| {
            send_body(
                tx,
                &contacts::contact_with(tx, contact, Feature::Arrivals)?,
                Body::ProposeArrivals { place },
                now,
            )
        })
    }
}

pub(super) fn place_with<'a>(id: NameId, policy: &'a Policy, directory: &Directory) -> Option<&'a Place> {
    policy.place(directory.name(id)?)
}

pub(super) fn id_of_place(tx: &Tx<'_>, name: &str) -> Result<NameId> {
    let book = rules::rulebook(tx)?;
    let directory = tx.db.directory()?;
    let id = book.policy().place(name).and_then(|place| directory.places.get(&place.name));
    id.copied().ok_or(Problem::UnknownPlace { name: name.into() }.into())
}

/// Makes `places` those that `contact` is told of, which settles their proposal.
pub(in crate::agent) fn watch_places(tx: &Tx<'_>, contact: &str, places: &[String], now: &Now) -> Result<()> {
    let ids = places.iter().map(|name| id_of_place(tx, name)).collect::<Result<Vec<_>>>()?;
    let is_still_wanted = |content| matches!(content, Content::Crossing { place, .. } if ids.contains(&place));
    tables(tx)
        .drop_items(|item| item.contact == contact && item.content.is_update() && !is_still_wanted(item.content))?;
    contacts::update_ties(tx, contact, |ties| {
        ties.proposal = None;
        ties.watches.retain(|watch| ids.contains(&watch.place));
        for &place in &ids {
            if !ties.watches.iter().any(|watch| watch.place == place) {
                ties.watches.push(Watch::new(place, now.time));
            }
        }
        Ok(())
    })
}

/// The arrivals and trips that would end because their places go.
pub(in crate::agent) fn place_alterations(tx: &Tx<'_>, revised: &Revised) -> Result<Vec<Alteration>> {
    let directory = tx.db.directory()?;
    let is_renamed =
        |name: &str| revised.renamings.iter().any(|renaming| renaming.old == Name::Place { name: name.into() });
    let going = |id| directory.name(id).filter(|name| revised.policy.place(name).is_none() && !is_renamed(name));
    let mut alterations = vec![];
    for (contact, ties) in contacts::all_ties(tx)? {
        for place in ties.watches.iter().filter_map(|watch| going(watch.place)) {
            alterations.push(Alteration::ArrivalsEnded { contact: contact.clone(), place: place.into() });
        }
        if ties.trip.and_then(|trip| going(trip.goal?)).is_some() {
            alterations.push(Alteration::TripEnded { contact });
        }
    }
    Ok(alterations)
}

/// A place that is removed is watched no more, even if its name comes back. Moving its circle is no arrival.
pub(in crate::agent) fn follow_places(tx: &Tx<'_>, before: &Policy, after: &Policy) -> Result<()> {
    let directory = tx.db.directory()?;
    let circle = |id, policy| place_with(id, policy, &directory).map(Place::circle);
    let is_changed = |id| circle(id, before) != circle(id, after);
    tables(tx).drop_items(|item| matches!(item.content, Content::Crossing { place, .. } if is_changed(place)))?;
    for (contact, _) in contacts::all_ties(tx)? {
        contacts::update_ties(tx, &contact, |ties| {
            ties.watches.retain(|watch| circle(watch.place, after).is_some());
            ties.watches.iter_mut().filter(|watch| is_changed(watch.place)).for_each(|watch| *watch = watch.afresh());
            Ok(())
        })?;
    }
    Ok(())
}

/// An arrival or a departure that may be told.
struct Tellable {
    place: NameId,
    has_arrived: bool,
    time: Instant,
    circle: Circle,
    /// When the place was chosen.
    chosen: Instant,
}

/// Owes `contact` the latest arrival or departure of `course` at which they could see the owner exactly.
pub(super) fn advance(
    tx: &Tx<'_>,
    contact: &str,
    watches: &[Watch],
    course: &[Belief],
    directory: &Directory,
    situation: &Situation,
) -> Result<()> {
    let circle_of = |watch: &Watch| place_with(watch.place, situation.book.policy(), directory).map(Place::circle);
    let circles: Vec<Option<Circle>> = watches.iter().map(circle_of).collect();
    let mut after = watches.to_vec();
    let mut latest = None;
    for belief in course {
        let is_visible = |halt: &Halt| situation.sight_of(contact, halt, belief).is_some();
        let steps = after.iter_mut().zip(&circles).filter_map(|(watch, it)| step(watch, &(*it)?, belief, is_visible));
        latest = steps.max_by_key(Tellable::rank).or(latest);
    }
    if after != watches {
        contacts::set_ties(tx, contact, |ties| ties.watches = after)?;
    }
    let Some(Tellable { place, has_arrived, time, circle, chosen }) = latest else { return Ok(()) };
    // What the owner has chosen or allowed since does not reach back. A time that lies ahead came from a wrong clock.
    let now = &situation.at;
    let was_hidden = |book: Rulebook| {
        book.policy().running_pause(time).is_some()
            || book.what_if(contact, &now.at(time), circle.point, Some(Metres(0.0))).precision != Precision::Exact
    };
    if time < chosen && chosen <= now.time
        || rules::rulebook_if_changed(tx, Span { start: time, end: now.time })?.is_some_and(was_hidden)
    {
        return Ok(());
    }
    withdraw_updates(tx, contact)?;
    queue(
        tx,
        Outgoing { made: time, ..Outgoing::owed(contact, Content::Crossing { place, has_arrived }, &situation.at) },
    )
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
        *watch = watch.afresh();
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
    Some(Tellable { place: watch.place, has_arrived, time, circle: *circle, chosen: watch.since })
}

/// Takes a contact's arrival, departure or proposal, and gives whether it was news.
pub(super) fn take(tx: &Tx<'_>, contact: &str, ties: &mut Ties, message: &Message, now: &Now) -> Result<bool> {
    // A time that lies ahead was stamped by a wrong clock, and must not block every later one.
    let is_later = |time, known| time > known || known > now.time + CLOCK_SLACK;
    match &message.body {
        Body::Crossing { report, place, has_arrived, time }
            if ties
                .their_crossing
                .as_ref()
                .is_none_or(|known| known.time != *time && is_later(message.sent, known.sent)) =>
        {
            let Some(location) = report.location() else { return Ok(false) };
            ties.their_crossing = Some(TheirCrossing { time: *time, sent: message.sent });
            let crossing = Crossing { place: label(place), has_arrived: *has_arrived };
            let is_latest = keep(tx, contact, location, message.sent, Carrier::Crossing(crossing.clone()), now)?;
            ties.add_news(News::Crossing(crossing));
            Ok(is_latest)
        }
        Body::ProposeArrivals { place } if is_later(message.sent, ties.proposed) => {
            ties.proposed = message.sent;
            ties.proposal = Some(label(place));
            ties.add_news(News::Proposal);
            Ok(true)
        }
        _ => Ok(false),
    }
}
