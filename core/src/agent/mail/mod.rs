//! Requests and answers, the relay that carries them, the log, and notices.

mod answering;
mod arrivals;
mod asking;
mod by_hand;
mod choosing;
mod deciding;
mod destination;
mod events;
mod expecting;
mod followers;
mod following;
mod handover;
mod handshakes;
mod help;
mod helping;
mod inbox;
mod log;
mod mailbox;
mod notice;
mod notices;
mod offers;
mod other_phones;
mod outbox;
mod owed;
mod proposals;
mod reactions;
mod received;
mod relay;
mod relay_health;
mod relay_loop;
mod renewals;
mod subscriptions;
mod trip_feed;
mod trips;

use std::sync::Arc;

pub use self::answering::Request;
pub use self::asking::Asked;
pub use self::choosing::Unsent;
pub use self::expecting::{Expectation, Overdue};
pub use self::following::FollowedTrip;
pub use self::help::{CallForHelp, Helper, Obstacle};
pub use self::helping::{HeardCall, PastCall};
pub use self::inbox::{Arrival, Receipt};
pub use self::log::LogEntry;
pub use self::notice::{Notice, NoticeAction, NoticeDetail, NoticeKind, Notifications, ScheduledNotice};
pub use self::proposals::{OwnProposal, Proposal};
pub use self::received::LastAnswer;
pub use self::relay_health::{RelayHealth, RelayTrouble};
pub use self::relay_loop::RelayLoop;
pub use self::trip_feed::Trip;
pub use self::trips::share_for_trip;

// All that the front door may use of this part. No other part calls it.
pub(super) use self::answering::decide_for_host;
pub(super) use self::arrivals::feed_alterations;
pub(super) use self::asking::latest_ask;
pub(super) use self::by_hand::items_to_carry;
pub(super) use self::choosing::unsent;
pub(super) use self::deciding::Situation;
pub(super) use self::destination::awaits_consent;
pub(super) use self::expecting::overdue;
pub(super) use self::followers::{is_calling, needs_of_followers};
pub(super) use self::following::followed_trip;
pub(super) use self::help::{obstacle_to, own_call, unheard_call};
pub(super) use self::helping::{callers, heard_call, past_call};
pub(super) use self::proposals::{asks_for_trip, open_proposals, own_proposals};
pub(super) use self::reactions::{react_to, tidy_mail};
pub(super) use self::received::last_answer;
pub(super) use self::relay_health::{relay_health, relay_troubles, trouble_reaching};
pub(super) use self::trip_feed::{end_trip_silently, own_trips};

use super::install::{Install, Tx};
use crate::store::MailTables;

/// The mail: requests and answers in both directions, the relay, the log, and what to notify the owner of.
///
/// ```
/// # use thereabouts_core::*;
/// # let folder = tempfile::tempdir()?;
/// # let agent = Agent::new(&folder.path().to_string_lossy(), None)?;
/// # let now = Now { time: "2027-05-03T09:30:00Z".parse()?, zone: "Europe/Berlin".parse()? };
/// use std::time::Duration;
/// use thereabouts_core::exchange::{LoopAction, LoopEvent, Relay};
///
/// let mail = agent.mail();
/// mail.set_relay(Some(Relay { url: "https://ntfy.example.org".into(), token: None }), &now)?;
///
/// // The loop begins by checking the new relay. The host makes the call, and tells the loop what comes of it.
/// let has_sensor = true;
/// let turn = mail.relay_loop(has_sensor).handle(LoopEvent::Listen { is_on: true }, &now, Duration::ZERO);
/// assert!(matches!(&turn.actions[0], LoopAction::Call { call, .. } if call.url.starts_with("https://ntfy.example.org/")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The agent opens no socket. A host runs the [`RelayLoop`], which reads, answers and posts. Without a relay, the owner
/// carries the same sealed texts by [`Self::messages_to_carry`] and [`Self::receive_by_hand`].
///
/// Every decision is in the [log](Self::log) before its answer can leave.
#[derive(uniffi::Object)]
pub struct Mail {
    pub(super) install: Arc<Install>,
}

fn tables<'a>(tx: &Tx<'a>) -> MailTables<'a> {
    MailTables::of(tx.db)
}
