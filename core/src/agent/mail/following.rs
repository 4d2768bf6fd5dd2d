//! Following a contact's live trip.

use jiff::SignedDuration;
use serde::Serialize;

use super::received::{Carrier, keep};
use super::tables;
use crate::agent::install::Tx;
use crate::exchange::{Body, MOST_WAYPOINTS, Message, Report, Waypoint};
use crate::sending::{Heard, News, TheirTrip, is_later};
use crate::store::PathPoint;
use crate::{Instant, Now, Point, Result};

/// For so long a trip that is over is still shown to its follower.
const SHOWN_FOR: SignedDuration = SignedDuration::from_hours(1);
/// A contact's trip is believed to go on for no longer than this after its latest position, so that its path is erased.
const LONGEST_AHEAD: SignedDuration = SignedDuration::from_hours(24);
/// A longer path is thinned out.
const LONGEST_PATH: usize = 400;

/// A contact's live trip.
#[derive(Clone, Debug, PartialEq, Serialize, uniffi::Record)]
pub struct FollowedTrip {
    /// When it ends at the latest.
    pub until: Instant,
    /// Whether it is over.
    pub is_over: bool,
    /// Whether it ended at its goal.
    pub has_arrived: bool,
    /// When its last position came, if that is so long ago that it may not be going on any more.
    pub silent_since: Option<Instant>,
    /// The positions so far.
    pub path: Vec<Point>,
}

impl FollowedTrip {
    /// Whether positions are coming in.
    pub fn is_live(&self) -> bool {
        !self.is_over && self.silent_since.is_none()
    }
}

/// Takes a position of a contact's trip, or its end, and gives whether it was news.
pub(super) fn take(tx: &Tx<'_>, contact: &str, heard: &mut Heard, message: &Message, now: &Now) -> Result<bool> {
    let sent = message.sent;
    let (started, position) = match &message.body {
        Body::Trip { started, until, report } => (*started, Some((*until, report, &[][..]))),
        Body::TripWithWay { started, until, report, way } => (*started, Some((*until, report, &way[..]))),
        Body::TripOver { started, .. } => (*started, None),
        _ => return Ok(false),
    };
    let is_latest = heard.their_trip.as_ref().is_none_or(|known| is_later(sent, known.latest, now.time));
    let mut trip = match heard.their_trip.clone() {
        Some(known) if known.started == started => known,
        _ if !is_latest => return Ok(false),
        _ => {
            tables(tx).set_path(contact, &[])?;
            heard.news.retain(|news| *news != News::TripEnded);
            heard.add_news(News::TripBegan);
            TheirTrip { started, latest: sent, until: sent, is_over: false, has_arrived: false }
        }
    };
    let is_news = match (position, &message.body) {
        (Some((until, report, way)), _) => {
            trip.until = if trip.is_over { trip.until } else { until.min(sent + LONGEST_AHEAD) };
            take_position(tx, contact, report, way, sent, now)?
        }
        (None, &Body::TripOver { has_arrived, .. }) if !trip.is_over => {
            trip = TheirTrip { until: sent, is_over: true, has_arrived, ..trip };
            heard.news.retain(|news| *news != News::TripBegan);
            heard.add_news(News::TripEnded);
            true
        }
        _ => false,
    };
    heard.their_trip = Some(TheirTrip { latest: if is_latest { sent } else { trip.latest }, ..trip });
    Ok(is_news)
}

/// Messages come in any order, so each point goes into the path at its own time.
fn take_position(
    tx: &Tx<'_>,
    contact: &str,
    report: &Report,
    way: &[Waypoint],
    sent: Instant,
    now: &Now,
) -> Result<bool> {
    let Some(location) = report.location() else { return Ok(false) };
    let is_latest = keep(tx, contact, location, sent, Carrier::Trip, now)?;
    let mut path = tables(tx).received(contact)?.map(|kept| kept.path).unwrap_or_default();
    if path.len() >= LONGEST_PATH {
        path = path.into_iter().step_by(2).collect();
    }
    let earlier = |waypoint: &Waypoint| {
        Some(PathPoint { point: waypoint.point(report)?, time: sent - SignedDuration::from_secs(waypoint.age.into()) })
    };
    for point in
        way.iter().take(MOST_WAYPOINTS).filter_map(earlier).chain([PathPoint { point: location.point, time: sent }])
    {
        if let Err(at) = path.binary_search_by_key(&point.time, |known| known.time) {
            path.insert(at, point);
        }
    }
    tables(tx).set_path(contact, &path)?;
    Ok(is_latest)
}

pub(in crate::agent) fn followed_trip(
    tx: &Tx<'_>,
    contact: &str,
    heard: &Heard,
    now: &Now,
) -> Result<Option<FollowedTrip>> {
    let Some(trip) = heard.their_trip.as_ref().filter(|trip| now.time - trip.until < SHOWN_FOR) else {
        return Ok(None);
    };
    let is_over = trip.is_over || now.time >= trip.until;
    let path = tables(tx).received(contact)?.map(|received| received.path).unwrap_or_default();
    Ok(Some(FollowedTrip {
        until: trip.until,
        is_over,
        has_arrived: trip.has_arrived,
        silent_since: (!is_over && trip.is_silent(now.time)).then_some(trip.latest),
        path: path.into_iter().map(|it| it.point).collect(),
    }))
}

/// Erases the paths of contacts' trips that were over by a time that has certainly come.
pub(super) fn expire_paths(tx: &Tx<'_>, trusted: Instant) -> Result<()> {
    let mut heard = tx.db.get_for_all::<Heard>()?;
    heard.retain(|(_, heard)| heard.their_trip.as_ref().is_some_and(|trip| trip.until < trusted));
    heard.iter().try_for_each(|(contact, _)| tables(tx).set_path(contact, &[]))
}
