//! Garmin's Training Center XML. The track points of activities are fixes. Those of a course have made-up times.

use quick_xml::events::BytesStart;

use super::super::collector::{Collector, Draft};
use super::super::record::Found;
use super::super::stamp::Stamp;
use super::super::values;
use super::dialect::{Dialect, ancestor, attribute};
use crate::skip::SkipReason;
use crate::{Result, Source};

#[derive(Default)]
pub struct Tcx {
    /// Why the points of the open activity or course are no history.
    unfit: Option<SkipReason>,
    time: Option<Found<Stamp>>,
    lat: Option<Found<f64>>,
    lon: Option<Found<f64>>,
}

impl Dialect for Tcx {
    fn open(&mut self, path: &[String], tag: &BytesStart) {
        match ancestor(path, 0) {
            "activity" => self.unfit = values::is_virtual(&attribute(tag, "Sport")).then_some(SkipReason::VirtualRide),
            "course" => self.unfit = Some(SkipReason::SavedPlace),
            "trackpoint" => *self = Self { unfit: self.unfit, ..Self::default() },
            _ => {}
        }
    }

    fn close(&mut self, path: &[String], text: &str, out: &mut Collector) -> Result<()> {
        match (ancestor(path, 1), ancestor(path, 0)) {
            ("trackpoint", "time") => self.time = Some(out.stamps.read(text)),
            ("position", "latitudedegrees") => self.lat = Some(values::degrees(text)),
            ("position", "longitudedegrees") => self.lon = Some(values::degrees(text)),
            ("creator" | "author", "name") if values::is_trainer(text) => out.disown_file(SkipReason::VirtualRide)?,
            (_, "trackpoint") => {
                let [lat, lon] = [self.lat, self.lon].map(|degrees| degrees.unwrap_or(Err(SkipReason::NoPosition)));
                let draft = Draft { source: Source::Gps, unfit: self.unfit, ..Draft::at(values::point(lat, lon)) };
                out.fix(self.time.unwrap_or(Err(SkipReason::NoTime)), draft)?;
            }
            _ => {}
        }
        Ok(())
    }
}
