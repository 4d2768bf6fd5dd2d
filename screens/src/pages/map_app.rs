//! Handing a position to a map app, once the owner has been told who learns it.

use thereabouts_core::{Point, Problem};

use crate::HostAction;
use crate::context::Cx;
use crate::failure::Result;
use crate::response::Step;

pub fn open(cx: &Cx<'_>) -> Result<Step> {
    let point = Point { lat: cx.fields.get("lat")?, lon: cx.fields.get("lon")? };
    if !point.is_valid() {
        return Err(Problem::PointOutOfRange.into());
    }
    if !cx.is_confirmed() {
        let warning = if cx.is_phone() { cx.say("person-map-app-warning") } else { cx.say("position-web-map-warning") };
        return Ok(Step::Ask(cx.sheet(cx.say("person-map-app-question"), cx.say("person-open")).saying(warning)));
    }
    if cx.is_phone() {
        return cx.hand_to_host(HostAction::OpenMapApp { point });
    }
    // Most computers have nothing that opens a `geo:` link.
    Ok(Step::Open(web_address(point)))
}

/// A map with a marker at `point`, which any browser can show. Five decimals place it to about a metre.
pub fn web_address(point: Point) -> String {
    let [lat, lon] = [point.lat, point.lon].map(|degrees| (degrees * 1e5).round() / 1e5);
    format!("https://www.openstreetmap.org/?mlat={lat}&mlon={lon}#map=17/{lat}/{lon}")
}
