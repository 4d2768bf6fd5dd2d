//! The one account of where the phone is, which answers, arrivals, trips and the sensor plan all read.

use jiff::SignedDuration;

use super::Reading;
use super::candidates::Continuity;
use super::cluster::{NEXT_DOOR, SHORTEST_STINT};
use super::detour::SAME_SPOT;
use crate::fix::ASSUMED_ACCURACY;
use crate::policy::{FRESH_FOR, Rest, Whereabouts};
use crate::{Circle, Instant, Metres, Now, Point, Span, Zone};

/// A phone that has had no fix for so long may have lost the satellites at a door.
const MAY_HAVE_GONE_IN: SignedDuration = SignedDuration::from_mins(1);

/// A spot where the timeline has the phone, however briefly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Halt {
    pub span: Span,
    /// Its middle, with the error of the best fix there.
    pub spot: Circle,
    /// If not, it is known from imported files alone.
    pub is_sensed: bool,
}

/// What the cutter believes after some sample.
#[derive(Clone, Debug)]
pub(crate) struct Belief {
    /// The best position, however old.
    pub fix: Reading,
    /// When it was taken, or its stint was last confirmed.
    pub seen: Instant,
    /// When the fixes came to that spot.
    pub at_spot_since: Instant,
    pub(super) continuity: Continuity,
    /// Where the phone may still be, because `fix` came by an impossible jump or from a file.
    pub(super) rivals: Vec<Circle>,
    /// Where fixes have pointed since `fix` that were too poor or too wild to take its place.
    pub(super) later: Vec<Circle>,
    /// Where the phone still is if `fix` comes from a source that is misled, or drifts.
    pub(super) not_surely_left: Vec<Circle>,
    /// Where the timeline has the phone. That is not at `fix` while the fixes look like those of a misled source.
    pub here: Halt,
    /// The latest stint, while it is open. The phone may have left it.
    pub last_stint: Option<Halt>,
    /// The spot of that stint, if the phone has been no further than next door since.
    pub(super) stint_at_hand: Option<Point>,
    /// Whether that stint is `here`, and goes on.
    pub(super) is_in_stint: bool,
    /// Since when the phone has rested `here`, once that is long enough to tell.
    pub resting_since: Option<Instant>,
    /// The time that the latest fixes have spent at one spot, whether they are believed or not.
    pub(super) time_at_latest_spot: Option<Span>,
}

impl Belief {
    /// Whether nothing has happened since `fix` that leaves it open where the phone is.
    pub fn is_current(&self) -> bool {
        self.continuity != Continuity::Broken
    }

    /// Whether it says where the phone is at `now`.
    pub fn is_fresh(&self, now: Instant) -> bool {
        self.is_current() && (SignedDuration::ZERO..=FRESH_FOR).contains(&(now - self.seen))
    }

    /// The same belief, marked as only the last known position and not the present one.
    pub fn outdated(self) -> Self {
        Self { continuity: Continuity::Broken, ..self }
    }

    /// The same belief, with nothing known of the way there.
    pub fn after_gap(self) -> Self {
        Self { continuity: Continuity::Resumed, ..self }
    }

    /// Whether the phone may be well away from `fix`, in a way that only moving on from there would disprove.
    pub fn may_be_misled(&self) -> bool {
        let is_elsewhere = |spot: &Circle| !spot.point.is_within(SAME_SPOT, self.fix.point);
        // Coming back from a poorer fix would not count as moving on.
        !self.rivals.is_empty()
            || self.fix.circle().radius <= SAME_SPOT && self.not_surely_left.iter().any(is_elsewhere)
    }

    /// Whether nobody knows how and when the phone came to `fix`.
    pub fn follows_gap(&self) -> bool {
        self.continuity == Continuity::Resumed
    }

    /// Whether the phone's own sensors have sensed it, and it has no rival.
    pub fn is_witnessed(&self) -> bool {
        !self.fix.is_imported && self.here.is_sensed && self.rivals.is_empty()
    }

    /// The stint that the phone is in.
    pub fn stint(&self) -> Option<Halt> {
        self.is_in_stint.then_some(self.here)
    }

    /// A fix on the way across large grounds is in their stint, but not at its spot.
    pub fn rest(&self) -> Rest {
        let middle = Circle { radius: Metres(0.0), ..self.here.spot };
        match self.resting_since {
            _ if self.is_in_stint && middle.comes_within(NEXT_DOOR, &self.fix.circle()) => Rest::InStint(middle.point),
            Some(_) => Rest::Resting,
            None => Rest::Moving,
        }
    }

    /// Where the phone has stopped as of `now`, or may have. There is nothing while it only passes by.
    pub fn stops(&self, now: Instant) -> impl Iterator<Item = Circle> {
        let has_stopped = self.rest() != Rest::Moving || now - self.fix.time >= MAY_HAVE_GONE_IN;
        let stint = self.stint_at_hand.map(|point| Circle { point, radius: Metres(0.0) });
        has_stopped.then(|| self.fix.circle()).into_iter().chain(stint)
    }

    /// What the rules judge. `zone` is that of `fix`.
    pub fn whereabouts(&self, zone: Zone) -> Whereabouts {
        Whereabouts {
            point: self.fix.point,
            accuracy: self.fix.accuracy,
            taken: self.fix.time,
            seen: Now { time: self.seen, zone },
            is_current: self.is_current(),
            doubts: [&self.later[..], &self.not_surely_left].concat(),
            rivals: self.rivals.clone(),
            rest: self.rest(),
            health_spot: None,
            anchor: self.fix.point,
            confirmations: vec![],
        }
    }

    /// The same for the end of a halt. Its middle is sure enough to be at a place, though its fixes may not be, but
    /// their whole error counts against sharing.
    pub fn whereabouts_at(&self, halt: &Halt, zone: Zone) -> Whereabouts {
        let Halt { span, spot, .. } = *halt;
        let seen = Now { time: span.end, zone: zone.clone() };
        let accuracy = Some(Metres(spot.radius.0.min(ASSUMED_ACCURACY.0)));
        let rest = if span.duration() >= SHORTEST_STINT { Rest::InStint(spot.point) } else { Rest::Resting };
        let mut whereabouts = Whereabouts { point: spot.point, accuracy, seen, rest, ..self.whereabouts(zone) };
        whereabouts.doubts.push(spot);
        whereabouts
    }
}
