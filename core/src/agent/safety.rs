//! The safety record as the parts write it, and stopping everything.

use jiff::SignedDuration;

use super::clock::{last_reading, start_of_wait};
use super::event::Event;
use super::install::{Install, Tx};
use super::{Agent, contacts, mail, rules};
use crate::policy::Change;
use crate::store::{SafetyEntry, SafetyEvent};
use crate::{Now, Result};

/// For so long a replaced phone, a backup and an export stay on the first screen.
const ON_SHOW_FOR: SignedDuration = SignedDuration::from_hours(7 * 24);

#[uniffi::export]
impl Agent {
    /// At most `most` lines of the safety record, newest first, from the one before `before`. Forgetting history, an
    /// undo and a restore remove none.
    #[uniffi::method(default(before = None))]
    pub fn safety_record(&self, most: u32, before: Option<i64>) -> Result<Vec<SafetyEntry>> {
        self.install.read(|tx| tx.db.safety_record(before, most))
    }

    /// Pauses, and ends all updates, arrivals and trips. Nobody is told. A call for help goes on.
    pub fn stop_everything(&self, now: &Now) -> Result<()> {
        // By itself, so that it holds even on a full disk.
        rules::make_change(&self.install, &Change::Pause { until: None }, now, None)?;
        self.install.write(now, |tx| {
            for contact in &rules::rulebook(tx)?.policy().contacts {
                contacts::stop_sending_unasked(tx, contact, now)?;
                mail::end_trip_silently(tx, contact, now)?;
            }
            Ok(())
        })
    }
}

/// A clock that has been put back does not date an event into a past that nobody looks at.
pub(super) fn record(tx: &Tx<'_>, event: SafetyEvent, now: &Now) -> Result<()> {
    tx.tell(Event::Contacts);
    tx.db.add_safety_event(start_of_wait(tx, now)?, &event).map(drop)
}

/// For a file that leaves the install. It is recorded first, so that no kill leaves a file without its line.
pub(super) fn recording<T>(
    install: &Install,
    event: &SafetyEvent,
    now: Option<Now>,
    write_file: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let add = |tx: &Tx<'_>| {
        tx.tell(Event::Settings);
        let time = now.as_ref().map_or_else(|| last_reading(tx), |now| start_of_wait(tx, now))?;
        tx.db.add_safety_event(time, event)
    };
    let id = install.even_if_full(|| install.write_durably(add))?;
    // If the line cannot be taken back, it says too much, which is the safer mistake.
    write_file().inspect_err(|_| _ = install.write_durably(|tx| tx.db.remove_safety_event(id)))
}

/// The events of the last week that the owner is to come across without looking for them, newest first. Each is
/// given once, with its latest time.
pub(super) fn events_on_show(tx: &Tx<'_>, now: &Now) -> Result<Vec<SafetyEntry>> {
    use SafetyEvent::{Backup, Displaced, Export, Replaced};
    let mut shown: Vec<SafetyEntry> = vec![];
    for entry in tx.db.safety_record_since(now.time - ON_SHOW_FOR)? {
        if matches!(entry.event, Replaced { .. } | Displaced { .. } | Backup | Export)
            && shown.iter().all(|later| later.event != entry.event)
        {
            shown.push(entry);
        }
    }
    Ok(shown)
}
