//! The agent's facts as sentences, dates and distances, in the owner's language.
//!
//! ```
//! use thereabouts_core::policy::{Precision, Rule};
//! use thereabouts_core::{Conventions, Now};
//! use thereabouts_wording::{SystemLocale, Wording};
//!
//! let now = Now { time: "2027-05-03T09:30:00Z".parse()?, zone: "Europe/London".parse()? };
//! let system = SystemLocale { languages: vec!["en-GB".into()], ..SystemLocale::default() };
//! let words = Wording::new(&system, &Conventions::default(), &now);
//! assert_eq!(words.rule(&Rule::new(Precision::City, "Ana")), "Share my city with Ana at any time.");
//! # Ok::<(), thereabouts_core::AgentError>(())
//! ```
//!
//! Every sentence is a Fluent message in `languages/`, which has a folder for each language. Lists, dates, times and
//! numbers are written by ICU4X.

mod answers;
mod catalogue;
mod changes;
mod errors;
mod formats;
mod headlines;
mod history;
mod language;
mod learning;
mod notifications;
mod pseudo;
mod relay;
mod rules;
mod safety;
mod times;
mod wording;

pub use language::{Language, SystemLocale, languages};
pub use notifications::{Notification, NotificationButton};
pub use relay::{Explanation, relay_host};
pub use wording::{Argument, Message, Wording, capitalised};

uniffi::setup_scaffolding!();
