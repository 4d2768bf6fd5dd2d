//! Proposing arrivals or a live trip to a contact, and taking their proposals. A proposal switches nothing on.

use jiff::SignedDuration;
use serde::Serialize;

use super::choosing::owe_once;
use super::outbox::{new_message, queue, send_body};
use super::{Asked, Mail, expecting};
use crate::agent::install::Tx;
use crate::agent::{contacts, history, rules};
use crate::exchange::{Body, Feature, Message, ProposedCircle, REQUEST_LIFE, label};
use crate::policy::{Change, Place, Policy, comparable};
use crate::sending::{
    Asking, Content, EVENTS_KEPT_FOR, Heard, Item, MOST_PROPOSALS, News, SentProposal, TRIP_PROPOSAL_LIFE,
    TheirProposal, ToldPlace, is_later,
};
use crate::store::Origin;
use crate::{AgentError, Instant, Metres, Now, Problem, Result};

/// A place of whose arrivals a contact would like to be told.
#[derive(Clone, Debug, PartialEq, Serialize, uniffi::Record)]
pub struct Proposal {
    /// For [`Mail::accept_proposal`] and [`Mail::dismiss_proposal`].
    pub id: i64,
    /// Their word for it.
    pub name: String,
    /// The place that a yes would tell of: the owner's own at that spot, or else a new one. Show it on a map first. It
    /// is None if they sent only a name, and the owner has no place of that name.
    pub place: Option<Place>,
}

/// A proposal of the owner's that has had no yes. A no looks the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct OwnProposal {
    /// The place of the arrivals. None is a live trip.
    pub place: Option<String>,
    /// Whether it has left this phone. It is `Expired` if it never did.
    pub asked: Asked,
}

#[uniffi::export]
impl Mail {
    /// Proposes to a contact that they tell of their arrivals at `place`, which is only the owner's word for it.
    pub fn propose_arrivals(&self, contact: &str, place: &str, now: &Now) -> Result<()> {
        let place = place_label(place)?;
        self.install.write(now, |tx| {
            let contact = &contacts::contact_with(tx, contact, Feature::Arrivals)?;
            propose(
                tx,
                contact,
                Some(ToldPlace { name: place.clone(), circle: None }),
                Body::ProposeArrivals { place },
                now,
            )
        })
    }

    /// The same with the place's circle and kind, which the contact then sees on a map. It need not be one of the
    /// owner's places. An older version of the app gets only the name.
    pub fn propose_place(&self, contact: &str, place: &Place, now: &Now) -> Result<()> {
        let name = place_label(&place.name)?;
        check_alone(place)?;
        self.install.write(now, |tx| {
            let contact = &contacts::contact_with(tx, contact, Feature::Arrivals)?;
            let body = match contacts::known_kinds(tx, contact)?.has(Feature::Proposals) {
                true => Body::ProposePlace { place: name.clone(), circle: ProposedCircle::of(place) },
                false => Body::ProposeArrivals { place: name.clone() },
            };
            propose(tx, contact, Some(ToldPlace { name, circle: Some(place.circle()) }), body, now)
        })
    }

    /// Asks a contact for a live trip. Only they can start it.
    pub fn propose_trip(&self, contact: &str, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            propose(tx, &contacts::contact_with(tx, contact, Feature::Proposals)?, None, Body::ProposeTrip, now)
        })
    }

    /// Adds the proposal's place to those whose arrivals the contact is told, in the place of updates at every stay,
    /// and tells them so. They hear of it by their own name for it. Preview [`Change::SetPlace`] with it first.
    /// Gives the version of the policy.
    #[uniffi::method(default(previewed = None))]
    pub fn accept_proposal(&self, contact: &str, id: i64, now: &Now, previewed: Option<i64>) -> Result<i64> {
        self.install.write(now, |tx| {
            rules::check_version(tx, previewed)?;
            let contact = &rules::spelling_of(tx, contact)?;
            let open = open_proposals(&tx.db.get_for(contact)?, rules::rulebook(tx)?.policy());
            let Proposal { name, place, .. } = open.into_iter().find(|it| it.id == id).ok_or(AgentError::Stale)?;
            let place = place.ok_or_else(|| Problem::UnknownPlace { name: name.clone() })?;
            let version = rules::apply_change(tx, &Change::SetPlace { place: place.clone() }, Origin::Owner, now)?;
            contacts::add_chosen_place(tx, contact, &place.name, &name, now)?;
            close(tx, contact, id)?;
            if contacts::known_kinds(tx, contact)?.has(Feature::Proposals) {
                send_body(tx, contact, Body::PlaceAccepted { proposal: Instant::from_millis(id) }, now)?;
            }
            // No arrival is told of a stay that began before the yes, so they would take the owner to be missing.
            let here = history::belief_at(tx, now.time, now.time)?.map(|belief| belief.fix.point);
            if here.is_some_and(|here| place.point().is_within(place.radius, here)) {
                owe_once(tx, contact, now)?;
            }
            Ok(version)
        })
    }

    /// Puts away a contact's proposal of arrivals. They are not told.
    pub fn dismiss_proposal(&self, contact: &str, id: i64, now: &Now) -> Result<()> {
        self.install.write(now, |tx| close(tx, &rules::spelling_of(tx, contact)?, id))
    }

    /// The same for their proposal of a live trip.
    pub fn dismiss_trip_proposal(&self, contact: &str, now: &Now) -> Result<()> {
        self.install.write(now, |tx| close_trip_proposal(tx, &rules::spelling_of(tx, contact)?))
    }
}

/// A place's name as messages carry it, which must not be empty.
pub(super) fn place_label(name: &str) -> Result<String> {
    Some(label(name)).filter(|name| !name.is_empty()).ok_or(Problem::NameIsEmpty.into())
}

/// Fails unless the place's name and circle would be sound in a policy.
fn check_alone(place: &Place) -> Result<()> {
    Policy::default().changed(&Change::SetPlace { place: place.clone() }, Instant::EARLIEST).map(drop)
}

fn propose(tx: &Tx<'_>, contact: &str, place: Option<ToldPlace>, body: Body, now: &Now) -> Result<()> {
    let message = new_message(tx, body, now)?;
    let envelope = contacts::confirmed_pairing(tx, contact)?.seal(&message, None)?;
    let expires = now.time + time_to_leave(place.as_ref());
    tx.set_for(contact, |asking: &mut Asking| asking.add_proposal(place, message.sent))?;
    let item = Item::sealed(contact, Content::Proposal, &envelope, None, now.time);
    queue(tx, Item { made: message.sent, expires, ..item })
}

fn time_to_leave(place: Option<&ToldPlace>) -> SignedDuration {
    if place.is_some() { REQUEST_LIFE } else { TRIP_PROPOSAL_LIFE }
}

pub(in crate::agent) fn own_proposals(asking: &Asking, now: &Now) -> Vec<OwnProposal> {
    let waiting = |SentProposal { place, time, has_left }| {
        let shown_for = if Option::is_some(&place) { EVENTS_KEPT_FOR } else { TRIP_PROPOSAL_LIFE };
        let asked = match has_left {
            true => Asked::Sent { time },
            false if now.time - time < time_to_leave(place.as_ref()) => Asked::Queued { time },
            false => Asked::Expired { time },
        };
        (now.time - time < shown_for).then_some(OwnProposal { place: place.map(|it| it.name), asked })
    };
    asking.proposals.iter().cloned().filter_map(waiting).collect()
}

pub(in crate::agent) fn open_proposals(heard: &Heard, policy: &Policy) -> Vec<Proposal> {
    let open = heard.proposals.iter().filter(|it| it.is_open);
    open.map(|it| Proposal { id: it.sent.millis(), name: it.name.clone(), place: place_for(it, policy) }).collect()
}

/// A second circle at a place that the owner has would split its arrivals between two names. A hidden place is never
/// taken for the proposed one, since an arrival carries its circle.
fn place_for(proposal: &TheirProposal, policy: &Policy) -> Option<Place> {
    let Some(circle) = proposal.circle else { return policy.place(&proposal.name).cloned() };
    let new = circle.named(policy.free_place_name(&proposal.name));
    check_alone(&new).ok()?;
    let is_the_same = |own: &&Place| own.point().is_within(Metres(own.radius.0.min(new.radius.0)), new.point());
    let is_namesake = |own: &&Place| own.point().is_within(own.radius, new.point());
    let own = policy.place(&proposal.name).filter(is_namesake).or(policy.place_at(new.point()).filter(is_the_same));
    let own = own.filter(|own| !policy.protects(own));
    Some(own.cloned().unwrap_or(new))
}

pub(in crate::agent) fn asks_for_trip(heard: &Heard, now: &Now) -> bool {
    heard.awaits_trip && now.time - heard.asked_for_trip < TRIP_PROPOSAL_LIFE
}

fn close(tx: &Tx<'_>, contact: &str, id: i64) -> Result<()> {
    tx.set_for(contact, |heard: &mut Heard| {
        heard.proposals.iter_mut().filter(|it| it.sent.millis() == id).for_each(|it| it.is_open = false);
    })
}

pub(super) fn close_trip_proposal(tx: &Tx<'_>, contact: &str) -> Result<()> {
    tx.set_for(contact, |heard: &mut Heard| heard.awaits_trip = false)
}

/// Takes a contact's proposal or their yes to the owner's, and gives whether it was news.
pub(super) fn take(tx: &Tx<'_>, contact: &str, heard: &mut Heard, message: &Message, now: &Now) -> Result<bool> {
    let sent = message.sent;
    let (name, circle) = match &message.body {
        Body::ProposeArrivals { place } => (label(place), None),
        Body::ProposePlace { place, circle } => (label(place), Some(*circle)),
        Body::PlaceAccepted { proposal } => return take_acceptance(tx, contact, *proposal),
        Body::ProposeTrip if is_later(sent, heard.asked_for_trip, now.time) => {
            (heard.asked_for_trip, heard.awaits_trip) = (sent, true);
            if asks_for_trip(heard, now) {
                heard.add_news(News::TripProposal);
            }
            return Ok(true);
        }
        _ => return Ok(false),
    };
    let is_of_the_same = |known: &TheirProposal| comparable(&known.name) == comparable(&name);
    let is_spent =
        |known: &TheirProposal| known.sent == sent || (is_of_the_same(known) && !is_later(sent, known.sent, now.time));
    if heard.proposals.iter().any(is_spent) {
        return Ok(false);
    }
    heard.proposals.retain(|known| !is_of_the_same(known));
    heard.proposals.push(TheirProposal { name, circle, sent, is_open: true });
    heard.proposals.drain(..heard.proposals.len().saturating_sub(MOST_PROPOSALS));
    heard.add_news(News::Proposal);
    Ok(true)
}

fn take_acceptance(tx: &Tx<'_>, contact: &str, proposal: Instant) -> Result<bool> {
    let Some(accepted) = tx.set_for(contact, |asking: &mut Asking| asking.accept(proposal))? else { return Ok(false) };
    expecting::learn_circle(tx, contact, &accepted).map(|()| true)
}
