//! Requests and answers, the relay that carries them, the log, and notices.

mod answering;
mod asking;
mod deciding;
mod inbox;
mod log;
mod notice;
mod notices;
mod outbox;
mod reader;
mod relay;
mod relay_state;
mod updates;

use std::sync::Arc;

pub use self::answering::Request;
pub use self::asking::{Asked, LastAnswer};
pub use self::inbox::{Arrival, Receipt};
pub use self::log::LogEntry;
pub use self::notice::{Notice, NoticeAction, NoticeKind};
pub use self::outbox::Post;
pub use self::reader::RelayReader;
pub use self::relay_state::RelayHealth;

// All that the other parts may use of this one.
pub(super) use self::answering::{decide_for_host, wants_fix};
pub(super) use self::asking::{last_answer, latest_ask};
pub(super) use self::deciding::is_over_limit;
pub(super) use self::outbox::{
    awaits_consent, expire_mail, ids_to_carry, ignore_earlier_mail, queue, queue_body, withdraw_answers,
};
pub(super) use self::relay::{tell_newcomer_of_move, tell_of_move};
pub(super) use self::relay_state::{own_relay, relay_health};
pub(super) use self::updates::{send_updates, withdraw_updates};

use super::install::{Install, Tx};
use crate::store::MailTables;

/// The mail: requests and answers in both directions, the relay, the log, and what to notify the owner of.
///
/// ```
/// # use thereabouts_core::*;
/// # let folder = tempfile::tempdir()?;
/// # let agent = Agent::new(&folder.path().to_string_lossy(), None)?;
/// # let now = Now { time: "2027-05-03T09:30:00Z".parse()?, zone: "Europe/Berlin".parse()? };
/// use thereabouts_core::exchange::Relay;
///
/// let mail = agent.mail();
/// mail.set_relay(Some(Relay { url: "https://ntfy.example.org".into(), token: None }), &now)?;
/// agent.contacts().invite("Ana", &now)?;
///
/// // The host makes this call, and gives the bytes of the reply to the reader.
/// let reader = mail.readers(&now)?.remove(0);
/// assert!(reader.call(true)?.url.starts_with("https://ntfy.example.org/"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The agent opens no socket. A host reads with [`Self::readers`], has requests decided with
/// [`Self::answer_requests`], and sends what [`Self::next_post`] gives it. Without a relay, the owner carries the same
/// sealed texts by [`Self::messages_to_carry`] and [`Self::receive_by_hand`].
///
/// Every decision is in the [log](Self::log) before its answer can leave.
#[derive(uniffi::Object)]
pub struct Mail {
    pub(super) install: Arc<Install>,
}

fn tables<'a>(tx: &Tx<'a>) -> MailTables<'a> {
    MailTables::of(tx.db)
}
