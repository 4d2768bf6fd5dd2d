//! How long to leave a relay alone after it has failed.

use std::time::Duration;

use crate::exchange::RelayFault;

/// Short enough that an answer arrives within a minute of a relay's return.
const LONGEST_USUAL: Duration = Duration::from_secs(30);
/// After this many calls in a row without a reply, the wait grows beyond `LONGEST_USUAL`. Each such call keeps the
/// phone awake until it times out.
const UNANSWERED_AT_FIRST: u32 = 4;
const LONGEST_UNANSWERED: Duration = Duration::from_secs(4 * 60);
/// A relay's rate limit allows one more call every five seconds.
const AFTER_LIMIT: Duration = Duration::from_secs(6);
/// The wait after a fault that a quick retry cannot fix, such as a refused token.
const LONG: Duration = Duration::from_secs(15 * 60);
/// The longest `Retry-After` that is obeyed, so that a relay cannot silence the phone.
const LONGEST_ASKED: Duration = Duration::from_secs(3600);

/// The time and the state of the network at the event that is being handled.
#[derive(Clone, Copy, Default)]
pub(super) struct Moment {
    /// The host's monotonic clock.
    pub uptime: Duration,
    pub is_offline: bool,
}

/// The wait after failed calls. Its times are on the host's monotonic clock, so setting the wall clock changes no wait.
#[derive(Clone, Copy, Default)]
pub(super) struct Backoff {
    failures: u32,
    /// How many of the latest failures in a row got no reply.
    unanswered: u32,
    pub until: Duration,
    /// When a call for help may be tried again, which is never later than `until`.
    pub until_for_help: Duration,
    pub fault: Option<RelayFault>,
}

impl Backoff {
    /// Records a failure and sets the next wait, which doubles from one second. `fault` is `None` for a stream that
    /// simply ended, and `asked` is the wait that the relay asked for.
    pub fn fail(&mut self, fault: Option<RelayFault>, asked: Option<Duration>, moment: Moment) {
        self.unanswered = if fault == Some(RelayFault::NoReply) { self.unanswered + 1 } else { 0 };
        let doubled = Duration::from_secs(1 << self.failures.min(5)).min(LONGEST_USUAL);
        let wait = match fault {
            Some(RelayFault::OverQuota) => asked.map_or(LONG, |asked| asked.max(doubled)).min(LONGEST_ASKED),
            Some(RelayFault::NeedsToken | RelayFault::TokenRejected) => LONG,
            Some(RelayFault::Limited) => doubled.max(AFTER_LIMIT),
            // The host will say when there is a network again.
            _ if moment.is_offline => LONG,
            _ if self.unanswered > UNANSWERED_AT_FIRST => {
                (LONGEST_USUAL * (1 << (self.unanswered - UNANSWERED_AT_FIRST).min(3))).min(LONGEST_UNANSWERED)
            }
            _ => doubled,
        };
        let wait = wait.max(asked.unwrap_or_default().min(LONGEST_ASKED));
        self.failures += 1;
        self.until = moment.uptime + wait;
        self.until_for_help = moment.uptime + wait.min(doubled.max(AFTER_LIMIT));
        self.fault = fault;
    }
}
