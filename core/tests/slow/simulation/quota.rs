//! A relay's daily quota for the one internet address that all the phones share, and how ntfy tells of it.

use super::MINUTE;

const DAY: u64 = 24 * 60 * MINUTE;

#[derive(Clone, Copy)]
pub struct Quota {
    pub limit: u32,
    pub left: u32,
    pub renews: u64,
}

impl Quota {
    /// That of a server on which no limit has been set.
    pub fn ample(time: u64) -> Self {
        Self { limit: 17_280, left: 17_280, renews: time + DAY }
    }

    /// Counts one message, unless there is no room for it.
    pub fn take(&mut self, time: u64) -> bool {
        if time >= self.renews {
            *self = Self::ample(time);
        }
        self.left.checked_sub(1).map(|left| self.left = left).is_some()
    }

    /// The headers of the reply to a post.
    pub fn headers(&self, time: u64, is_refused: bool) -> Vec<(&'static str, String)> {
        let seconds = (self.renews - time).div_ceil(1000);
        let mut headers = vec![
            ("Content-Type", "application/json".into()),
            ("RateLimit", format!(r#""requests";r=59;t=5, "messages";r={};t={seconds}"#, self.left)),
            ("RateLimit-Policy", format!(r#""requests";q=60;w=300, "messages";q={};w=86400"#, self.limit)),
        ];
        headers.extend(is_refused.then(|| ("Retry-After", seconds.to_string())));
        headers
    }
}
