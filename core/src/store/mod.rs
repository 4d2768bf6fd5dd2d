//! SQLite: the schema, its migrations, and every query. No other module holds SQL.
//!
//! Each part of the agent has its queries on a handle of its own, from `tables`. `Db` itself has only what concerns
//! the whole file: names, small state, the safety record, backups and scrubbing.

mod choices;
mod columns;
mod contacts;
mod db;
mod displacements;
mod dump;
mod health_spots;
mod history;
mod learning;
mod mail;
mod names;
mod open;
mod recoveries;
mod rules;
mod safety;
mod scrub;
mod state;
mod tables;
mod upgrade_2;
mod upgrade_6;

pub(crate) use choices::{Choices, ChosenPlace, ChosenUpdates, Introduced, Introductions, Offered};
pub(crate) use db::{Db, Store};
pub(crate) use dump::{load, read_through};
pub use health_spots::HealthMap;
pub(crate) use history::{Checkpoint, Cut, Extent, Holding, Sensors, Trace};
pub use history::{ImportId, ImportRecord};
pub use learning::SuggestionId;
pub(crate) use learning::{About, Stamp};
pub(crate) use mail::{Counted, LogRow, NewEntry, PathPoint, Received};
pub use mail::{Crossing, Delivery, Prompt};
pub use names::{Directory, NameId};
pub(crate) use open::{Access, let_others_in};
pub use rules::Origin;
pub use safety::{SafetyEntry, SafetyEvent};
pub(crate) use state::{Stored, StoredPerContact};
pub(crate) use tables::{ContactTables, HistoryTables, LearningTables, MailTables, RuleTables};
