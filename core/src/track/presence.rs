//! Arrivals at a circle and departures from it, read from the belief.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::sieve::POOR;
use super::{Belief, Halt};
use crate::{Circle, Instant, Metres, Span};

/// How long the phone must have been clear of the circle.
const AWAY_FOR: SignedDuration = SignedDuration::from_secs(60);
/// A spot is clear of the circle by its own error, and by this much at least.
const MARGIN: Metres = Metres(50.0);
/// A departure is dated so long before the first fix that was clear. An arrival next door may bear the time of that
/// fix, and a contact's phone takes a second crossing of the same time for a repeat.
const JUST_BEFORE: SignedDuration = SignedDuration::from_secs(1);

/// On which side of a circle the phone is. It holds times alone, so that no erased position lives on in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Presence {
    /// The side that is seen first is no arrival and no departure.
    #[default]
    Unknown,
    Away {
        since: Instant,
    },
    Inside,
    /// Clear of the circle, but too briefly so far to rule out a stray fix.
    Leaving {
        since: Instant,
    },
}

/// A change of sides.
pub(crate) enum Passage {
    /// The phone came to rest in the circle, at the start of this halt.
    Arrival(Halt),
    Departure(Instant),
}

impl Circle {
    pub(crate) fn holds(&self, halt: &Halt) -> bool {
        let is_sharp_enough = halt.spot.radius <= POOR || halt.spot.radius <= self.radius;
        halt.is_sensed && is_sharp_enough && self.point.is_within(self.radius, halt.spot.point)
    }

    fn is_clear_of(&self, halt: &Halt) -> bool {
        !self.comes_within(Metres(0.0), &Circle { radius: Metres(halt.spot.radius.0.max(MARGIN.0)), ..halt.spot })
    }
}

impl Presence {
    /// Takes the next belief.
    pub fn step(&mut self, circle: &Circle, belief: &Belief) -> Option<Passage> {
        if !belief.is_witnessed() {
            return None;
        }
        let here = &belief.here;
        let is_clear = circle.is_clear_of(here);
        // A time that lies ahead was stamped by a wrong clock, and must not hold back every later passage.
        let past = |time: Instant| time.min(belief.seen.max(here.span.end));
        let first_clear = belief.fix.time.max(here.span.start);
        let (next, passage) = match *self {
            Self::Unknown if circle.holds(here) => (Self::Inside, None),
            Self::Unknown if is_clear => (Self::Away { since: here.span.end }, None),
            Self::Unknown => (Self::Unknown, None),
            Self::Away { since } => match rest_within(circle, belief, past(since)) {
                Some(rest) if is_clear => (Self::Leaving { since: first_clear }, Some(Passage::Arrival(rest))),
                Some(rest) => (Self::Inside, Some(Passage::Arrival(rest))),
                None => (Self::Away { since: past(since) }, None),
            },
            Self::Inside | Self::Leaving { .. } if !is_clear => (Self::Inside, None),
            Self::Inside => leaving(first_clear, here),
            Self::Leaving { since } => leaving(past(since), here),
        };
        *self = next;
        passage
    }

    /// Whether the next few fixes will decide a passage. A system's alert for the circle gets its fix at the edge.
    pub fn is_undecided(&self, circle: &Circle, belief: &Belief) -> bool {
        let is_moving = belief.resting_since.is_none();
        let is_fix_inside = circle.point.is_within(circle.radius, belief.fix.point);
        match self {
            Self::Unknown => false,
            Self::Away { .. } => is_moving && is_fix_inside,
            Self::Inside => is_moving && !is_fix_inside,
            Self::Leaving { .. } => true,
        }
    }
}

fn leaving(since: Instant, here: &Halt) -> (Presence, Option<Passage>) {
    if here.span.end - since < AWAY_FOR {
        return (Presence::Leaving { since }, None);
    }
    (Presence::Away { since: here.span.end }, Some(Passage::Departure(since - JUST_BEFORE)))
}

/// The rest or the stint in the circle that has lasted beyond `since`.
fn rest_within(circle: &Circle, belief: &Belief, since: Instant) -> Option<Halt> {
    let rest = belief.resting_since.map(|start| Halt { span: Span { start, ..belief.here.span }, ..belief.here });
    let halt = [belief.last_stint, rest].into_iter().flatten().find(|it| circle.holds(it) && it.span.end > since)?;
    // The phone has come back to a stint that goes on, or has crept over the edge.
    let start = if halt.span.start > since { halt.span.start } else { halt.span.end };
    Some(Halt { span: Span { start, ..halt.span }, ..halt })
}
