//! What the phone has recorded, and the ways in which that comes in, goes out and is erased.

mod backup;
mod battery;
mod calendar;
mod cutting;
mod erasure;
mod erasure_plan;
mod exclusive;
mod exporting;
mod forgetting;
mod health;
mod housekeeping;
mod import_paths;
mod importing;
mod recording;
mod scrubbing;
mod timeline;
mod watched;
mod whereabouts;
mod wifi;

use std::sync::Arc;

pub use self::backup::check_backup;
pub use self::erasure::{Erasure, ErasureSummary};
pub use self::health::Logging;
pub use self::importing::ImportSummary;
pub use self::whereabouts::HealthStop;

// All that the other parts may use of this one.
pub(super) use self::battery::battery_level;
pub(super) use self::cutting::{cut_after_upgrade, cut_all, follow_grounds};
pub(super) use self::health::{
    count_gaps, count_own_fixes, extent_of_fixes, last_backup_time, last_own_fix, logging_health, own_fix_at,
};
pub(super) use self::housekeeping::tidy;
pub(super) use self::recording::{begin_logging_off, end_logging_off, record_fixes};
pub(super) use self::timeline::{last_stint, midpoint, named_stint, named_stints, place_name, takeovers};
pub(super) use self::whereabouts::{Bookmark, belief_at, hold_anchor, whereabouts_of};

use super::install::{Install, Tx};
use crate::store::HistoryTables;

/// The history: stints and places, imports and exports, backups, and erasing.
///
/// ```
/// # use thereabouts_core::*;
/// # let folder = tempfile::tempdir()?;
/// # let agent = Agent::new(&folder.path().to_string_lossy(), None)?;
/// # let now = Now { time: "2027-05-03T09:30:00Z".parse()?, zone: "Europe/Berlin".parse()? };
/// let point = Point { lat: 52.52, lon: 13.405 };
/// let span = Span { start: "2027-05-03T07:00:00Z".parse()?, end: "2027-05-03T09:00:00Z".parse()? };
/// agent.history().record_visit(Visit { span, point, zone: None }, &now)?;
/// assert_eq!(agent.history().stints(None)?[0].span, span);
///
/// let erasure = Erasure::Time { span };
/// assert_eq!(agent.history().preview_erasure(&erasure, &now)?.stints, 1);
/// agent.history().erase(&erasure, &now)?;
/// assert!(agent.history().stints(None)?.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Fixes come in through [`Agent::record`](crate::Agent::record), and what else a sensor knows comes in here. Stints
/// are cut from these samples, and cut again whenever a late one arrives.
///
/// Imports, erasures and restores are long. They run one at a time, in short steps, so that requests are answered
/// meanwhile.
#[derive(uniffi::Object)]
pub struct History {
    pub(super) install: Arc<Install>,
}

fn tables<'a>(tx: &Tx<'a>) -> HistoryTables<'a> {
    HistoryTables::of(tx.db)
}
