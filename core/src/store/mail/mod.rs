//! The queries of the mail.

mod log;
mod outbox;
mod requests;

pub use self::log::{Delivery, Prompt};
pub(super) use self::log::{LOG_ROW, read_entry};
pub(crate) use self::log::{LogRow, NewEntry};
pub(crate) use outbox::{Outgoing, Route};
pub(crate) use requests::Incoming;
