//! The sensor plan: all that a host has to know to run its sensors.

use jiff::SignedDuration;

use super::Belief;
use super::cluster::SHORTEST_STINT;
use super::sieve::POOR;
use crate::{Circle, Instant, Metres, Point};

/// Intervals are in seconds.
const MOVING_EVERY: i64 = 90;
/// At this pace, starting the satellites for each fix would take most of the time between two, so they stay on.
const CLOSELY_EVERY: u32 = 15;
const STILL_EVERY_AT_MOST: i64 = 15 * 60;
/// While fixes come by themselves, a round is needed only to read the relay and to notice that they have stopped.
const ROUNDS_WHILE_CONTINUOUS: u32 = 60;
/// The fence tells of movement, so a resting phone needs a fix only to stay within an answer's 30 minutes.
const ROUNDS_AT_REST: u32 = 15 * 60;
/// The least time between two fixes that movement triggers, since walking about indoors sets the sensor off often.
const BETWEEN_LOOKS: u32 = 2 * 60;
/// How many useless fixes in a row are tried. Without a limit, no stint would begin and the sensors would never rest.
const MOST_MISSES: u32 = 4;
const FENCE_RADIUS: Metres = Metres(150.0);
/// iOS watches 20 regions for an app, and the fence is one of them.
const MOST_CIRCLES: usize = 19;
/// After so long without a sign, the phone is no longer taken to be where it was.
const STILL_UNLESS_SILENT_FOR: SignedDuration = SignedDuration::from_hours(1);

/// The state of the phone's battery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, uniffi::Enum)]
pub enum Battery {
    /// Charging, or with charge to spare.
    Fine,
    /// Low, or the owner has turned power saving on.
    Low,
}

/// How closely the sensors follow the phone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, uniffi::Enum)]
pub enum Pace {
    /// Logging is off, so no sensor runs.
    Off,
    /// In a stint. The app may be suspended.
    Still,
    /// On the way, or not known to be staying. The app has to keep running.
    Moving,
    /// The satellites stay on, for a live trip, a call for help, or an arrival or a departure that is being decided.
    Continuous,
}

/// The sensor plan. It holds until the next fix, or the next change of the contacts, the policy or the settings.
#[derive(Clone, Debug, PartialEq, uniffi::Record)]
pub struct Sampling {
    /// How closely the sensors follow.
    pub pace: Pace,
    /// Seconds between fixes.
    pub interval: u32,
    /// Whether they need satellites. If not, the platform's network fixes will do.
    pub gps: bool,
    /// For how many seconds fixes may be held back and handed over together.
    pub batch: u32,
    /// Leaving this circle is worth a fix at once.
    pub fence: Option<Circle>,
    /// Where there is a motion sensor, movement is worth a fix at once, and again after so many seconds.
    pub look_on_movement_every: Option<u32>,
    /// Crossing the edge of one of these is worth a fix at once: the places whose arrivals are told, and trips' goals.
    pub circles: Vec<Circle>,
    /// Whether an app that the system would suspend is to stay awake at rest too, so as to answer at once.
    pub stays_awake: bool,
    /// For such an app, the seconds between the rounds that it makes in the background while it follows the phone.
    pub round_every: u32,
    /// The same while it only stays awake.
    pub round_at_rest_every: u32,
    /// After so many tries in a row without a useful fix, such an app lets itself be suspended.
    pub give_up_after: Option<u32>,
}

/// Whether a fix of this accuracy can tell a stay from a stroll, so that a host need not try for a better one.
#[uniffi::export]
pub fn is_useful_accuracy(accuracy: Metres) -> bool {
    accuracy <= POOR
}

/// How closely someone is following the owner.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Attention {
    #[default]
    None,
    /// Arrivals are told, and the phone is not about to make one.
    Watching,
    /// An arrival or a departure is about to be decided.
    Deciding,
    /// A live trip or a call for help is on. Both end by themselves.
    Live,
}

/// What the owner's followers need of the sensors.
#[derive(Default)]
pub(crate) struct Needs {
    pub attention: Attention,
    pub circles: Vec<Circle>,
    pub answers_at_once: bool,
}

impl Sampling {
    pub(crate) const OFF: Self = Self {
        pace: Pace::Off,
        interval: 0,
        gps: false,
        batch: 0,
        fence: None,
        look_on_movement_every: None,
        circles: vec![],
        stays_awake: false,
        round_every: ROUNDS_AT_REST,
        round_at_rest_every: ROUNDS_AT_REST,
        give_up_after: None,
    };

    /// The interval grows with the stay: a short stop ends soon and needs its end timed well, and a night does not.
    pub(crate) fn new(belief: Option<&Belief>, needs: Needs, battery: Battery, now: Instant) -> Self {
        let unmoved = belief.filter(|belief| belief.is_current()).and_then(|belief| belief.time_at_latest_spot);
        let still_for = unmoved.filter(|span| now - span.end < STILL_UNLESS_SILENT_FOR).map(|span| span.duration());
        let still_for = still_for.unwrap_or_default();
        let thrift = if battery == Battery::Low { 2 } else { 1 };
        let interval = ((still_for.as_secs() / 4).clamp(MOVING_EVERY, STILL_EVERY_AT_MOST) * thrift) as u32;
        let position =
            belief.map(|belief| if belief.fix.error() <= POOR { belief.fix.circle() } else { belief.here.spot });
        let base = Self {
            circles: nearest(needs.circles, position.map(|it| it.point)),
            stays_awake: needs.answers_at_once && battery == Battery::Fine,
            give_up_after: (needs.attention != Attention::Live).then_some(MOST_MISSES),
            ..Self::OFF
        };
        if needs.attention >= Attention::Deciding {
            let round_every = ROUNDS_WHILE_CONTINUOUS;
            Self { pace: Pace::Continuous, interval: CLOSELY_EVERY, gps: true, round_every, ..base }
        } else if still_for < SHORTEST_STINT {
            // A fix that is held back would be told late.
            let batch = if needs.attention == Attention::Watching { 0 } else { 2 * interval };
            Self { pace: Pace::Moving, interval, gps: battery == Battery::Fine, batch, round_every: interval, ..base }
        } else {
            Self {
                pace: Pace::Still,
                // It is in whole minutes, so that the host need not register anew after every fix.
                interval: interval.next_multiple_of(60),
                fence: position.map(|it| Circle { radius: Metres(it.radius.0.max(FENCE_RADIUS.0)), ..it }),
                look_on_movement_every: Some(BETWEEN_LOOKS),
                ..base
            }
        }
    }
}

/// The circles whose edges are nearest. They keep their order, so that the plan changes only when the choice does.
fn nearest(mut circles: Vec<Circle>, position: Option<Point>) -> Vec<Circle> {
    let to_edge = |circle: &Circle| position.map_or(0.0, |it| (circle.point.distance(it).0 - circle.radius.0).abs());
    let mut distances: Vec<f64> = circles.iter().map(to_edge).collect();
    distances.sort_by(f64::total_cmp);
    if let Some(&furthest) = distances.get(MOST_CIRCLES - 1) {
        circles.retain(|circle| to_edge(circle) <= furthest);
    }
    circles.truncate(MOST_CIRCLES);
    circles
}
