//! What an app has posted, whichever app it is.

use thereabouts_core::{Fix, Span};

/// One record of a post. An app sends a refused post again before any later one, so a bad record refuses none.
#[derive(Debug, PartialEq)]
pub enum Entry {
    /// With the battery's level in percent.
    Fix(Fix, Option<u8>),
    /// The fix from the start of this time was still the phone's position at its end.
    Still(Span),
    /// It is meant as a fix, but cannot be read or is marked as false.
    Invalid,
    /// It is something else, such as a region, a sign of life or a line of the app's log.
    Other,
}

pub struct Post {
    /// The app's name for the phone.
    pub device: Option<String>,
    pub entries: Vec<Entry>,
    /// The body of the reply at which the app takes the post off its queue.
    pub receipt: &'static str,
}
