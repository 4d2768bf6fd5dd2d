//! The queries of the mail.

mod log;
mod outbox;
mod received;
mod requests;

pub(crate) use self::log::{Counted, LogRow, NewEntry};
pub use self::log::{Delivery, Prompt};
pub(super) use self::log::{LOG_ROW, read_entry};
pub use received::Crossing;
pub(crate) use received::{PathPoint, Received};
