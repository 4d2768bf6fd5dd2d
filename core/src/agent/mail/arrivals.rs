//! Telling a contact of arrivals at chosen places and of departures from them, and hearing of theirs.

use super::outbox::{queue, send_body};
use super::progress::{Progress, circle_of};
use super::received::{Carrier, keep};
use super::updates::withdraw_updates;
use super::{Mail, tables};
use crate::agent::install::Tx;
use crate::agent::{contacts, rules};
use crate::exchange::{Body, CLOCK_SLACK, Feature, Message, label};
use crate::policy::{Alteration, Authority, Name, Place, Policy, Precision, Revised};
use crate::store::{Content, Crossing, Directory, NameId, News, Outgoing, TheirCrossing, Ties, Watch};
use crate::track::Circle;
use crate::{Now, Problem, Result};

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

    /// The circles that the host should have the system watch: the places whose arrivals are told, and the goals of
    /// trips. Ask again after [`Event::Contacts`](crate::Event::Contacts) and [`Event::Policy`](crate::Event::Policy).
    pub fn circles_to_watch(&self) -> Result<Vec<Circle>> {
        self.install.read(|tx| {
            let mut ids = vec![];
            for (_, ties) in contacts::all_ties(tx)? {
                ids.extend(ties.watches.iter().map(|watch| watch.place).chain(ties.trip.and_then(|trip| trip.goal)));
            }
            let directory = tx.db.directory()?;
            let is_watched = |place: &&Place| directory.places.get(&place.name).is_some_and(|id| ids.contains(id));
            Ok(rules::rulebook(tx)?.policy().places.iter().filter(is_watched).map(circle_of).collect())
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
pub(in crate::agent) fn watch_places(tx: &Tx<'_>, contact: &str, places: &[String]) -> Result<()> {
    let ids = places.iter().map(|name| id_of_place(tx, name)).collect::<Result<Vec<_>>>()?;
    let is_still_wanted = |content| matches!(content, Content::Crossing { place, .. } if ids.contains(&place));
    tables(tx)
        .drop_items(|item| item.contact == contact && item.content.is_update() && !is_still_wanted(item.content))?;
    contacts::update_ties(tx, contact, |ties| {
        ties.proposal = None;
        ties.watches.retain(|watch| ids.contains(&watch.place));
        for &place in &ids {
            if !ties.watches.iter().any(|watch| watch.place == place) {
                ties.watches.push(Watch { place, is_inside: None, was_visible: false });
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
    let circle = |id, policy| place_with(id, policy, &directory).map(circle_of);
    let is_changed = |id| circle(id, before) != circle(id, after);
    tables(tx).drop_items(|item| matches!(item.content, Content::Crossing { place, .. } if is_changed(place)))?;
    for (contact, _) in contacts::all_ties(tx)? {
        contacts::update_ties(tx, &contact, |ties| {
            ties.watches.retain(|watch| circle(watch.place, after).is_some());
            ties.watches.iter_mut().filter(|watch| is_changed(watch.place)).for_each(|watch| watch.is_inside = None);
            Ok(())
        })?;
    }
    Ok(())
}

/// Owes `contact` the arrival or departure that the latest fixes show, if they could see the owner exactly there.
pub(super) fn advance(tx: &Tx<'_>, contact: &str, ties: &mut Ties, progress: &Progress) -> Result<()> {
    let Progress { situation, fixes } = progress;
    let Some(last) = fixes.last() else { return Ok(()) };
    let directory = tx.db.directory()?;
    let is_visible =
        situation.judge(contact, Authority::Rules(&situation.book, contact)).decision.precision == Precision::Exact;
    let mut crossings = vec![];
    for watch in &mut ties.watches {
        let Some(place) = place_with(watch.place, situation.book.policy(), &directory) else { continue };
        let side = circle_of(place).side_of(last);
        if side == Some(true) {
            watch.was_visible = is_visible;
        }
        match (watch.is_inside, progress.presence(place)) {
            (None, _) => watch.is_inside = side,
            (Some(before), Some(has_arrived)) if has_arrived != before => {
                watch.is_inside = Some(has_arrived);
                // After a gap or days of silence, nobody knows when the owner crossed.
                let is_witnessed = fixes.iter().any(|fix| circle_of(place).side_of(fix) == Some(before));
                crossings.extend((watch.was_visible && is_witnessed).then_some((has_arrived, watch.place)));
            }
            _ => {}
        }
    }
    // Only the latest is owed, and an arrival says more than the departure that came with it.
    let Some((has_arrived, place)) = crossings.into_iter().max_by_key(|(has_arrived, _)| *has_arrived) else {
        return Ok(());
    };
    withdraw_updates(tx, contact)?;
    queue(tx, Outgoing::owed(contact, Content::Crossing { place, has_arrived }, &situation.at))
}

/// Whether the latest fix is on the other side of a watched circle, so that the next ones decide.
pub(super) fn is_undecided(tx: &Tx<'_>, ties: &Ties, progress: &Progress) -> Result<bool> {
    let (Some(last), Some(known)) = (progress.fixes.last(), &progress.situation.known) else { return Ok(false) };
    let directory = tx.db.directory()?;
    Ok(ties.watches.iter().any(|watch| {
        let place = place_with(watch.place, progress.situation.book.policy(), &directory);
        place.map(circle_of).is_some_and(|circle| match watch.is_inside {
            Some(true) => circle.is_being_left(&progress.fixes, known.seen.time),
            Some(false) => circle.side_of(last) == Some(true),
            None => false,
        })
    }))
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
