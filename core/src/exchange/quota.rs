//! A relay's daily quota, as its replies state it.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::Header;
use crate::Instant;

/// The longest wait for a renewal that is believed, so that a relay's headers cannot hold messages back for longer.
const LONGEST_WINDOW: SignedDuration = SignedDuration::from_hours(24);

/// The quota of the phone's internet address, which others may share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Quota {
    pub limit: u32,
    pub left: u32,
    pub renews: Instant,
}

impl Quota {
    /// Reads `RateLimit: "messages";r=249;t=3600` and `RateLimit-Policy: "messages";q=250;w=86400`.
    pub(super) fn of(headers: &[Header], now: Instant) -> Option<Self> {
        let parameter = |header: &str, key: &str| -> Option<u32> {
            let lists = headers.iter().filter(|it| it.name.eq_ignore_ascii_case(header));
            let mut entries = lists.flat_map(|it| it.value.split(','));
            let parameters = entries.find_map(|entry| entry.trim().strip_prefix("\"messages\";"))?;
            parameters.split(';').find_map(|it| it.trim().strip_prefix(key)?.parse().ok())
        };
        let window = SignedDuration::from_secs(parameter("RateLimit", "t=")?.into()).min(LONGEST_WINDOW);
        Some(Self {
            limit: parameter("RateLimit-Policy", "q=")?,
            left: parameter("RateLimit", "r=")?,
            renews: now + window,
        })
    }

    /// Whether the quota still applies. A renewal more than a day ahead was computed under a wrong clock, and is
    /// ignored.
    pub(super) fn holds(&self, now: Instant) -> bool {
        now < self.renews && self.renews - now <= LONGEST_WINDOW
    }
}
