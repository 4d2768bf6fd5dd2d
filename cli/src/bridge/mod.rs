//! The bridge to other trackers: fixes come in from a phone's app, and contacts' answers go out to a home server.
//!
//! Whatever is printed here may end in a system log, so it quotes nothing from a post, an answer or a secret file.

mod apps;
mod connection;
mod forwarder;
mod home_server;
mod intake;
mod outgoing;
mod pace;
mod recording;
mod refusal;
mod secret;

pub use self::forwarder::Forwarder;
pub use self::home_server::{HomeServer, PlainHttp};
pub use self::intake::{Intake, socket_address};
pub use self::secret::Secret;
