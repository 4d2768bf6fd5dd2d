//! The index of a Strava archive. For many activities it alone says that they were virtual.

use csv::{ReaderBuilder, StringRecord};

use super::super::collector::Collector;
use super::super::limits::{ROW_BYTES, Ration, Text};
use super::super::record::Outcome;
use super::super::{names, values};
use super::row::unreadable;
use crate::{Problem, Result};

pub const STRAVA_INDEX: &str = "activities.csv";
/// The column of an activity's type, where the names are in another language than English.
const USUAL_TYPE_COLUMN: usize = 3;

pub fn read_strava_index(text: Text, ration: &Ration, out: &mut Collector) -> Result<Outcome> {
    let mut reader = ReaderBuilder::new().flexible(true).from_reader(text);
    let titles = reader.headers().map_err(unreadable)?;
    let column = titles.iter().position(|title| names::plain(title) == "activitytype").unwrap_or(USUAL_TYPE_COLUMN);
    let mut cells = StringRecord::new();
    while reader.read_record(&mut cells).map_err(unreadable)? {
        ration.renew(ROW_BYTES);
        if cells.get(column).is_some_and(values::is_virtual)
            && let Some(name) = cells.iter().find_map(|cell| cell.strip_prefix("activities/"))
        {
            out.shared.hindsight.list_virtual_ride(&names::printable(name))?;
        }
    }
    Ok(Outcome::Foreign(Problem::NoPositionColumns))
}
