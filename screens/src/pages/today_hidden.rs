//! Today's rows about hidden places: what is held back here, and what the protection of a first visit still lacks.

use thereabouts_core::policy::{Change, Place, Policy, Reason};
use thereabouts_core::{AgentError, Metres, Sight, Status};

use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Row, Streets};
use crate::response::Step;

/// The place that says "something else" is small, so that a later visit to the hospital next door stays hidden.
const NEXT_DOOR: Metres = Metres(25.0);

/// What a health spot or a quiet zone keeps from contacts at this moment.
pub fn held_back(cx: &Cx<'_>, sights: &[Sight]) -> Result<Vec<Row>> {
    let names_for = |reason: Reason| {
        let names: Vec<&String> =
            sights.iter().filter(|it| it.decision.reason == reason).map(|it| &it.contact).collect();
        (!names.is_empty()).then(|| cx.words.and(names))
    };
    let mut rows = vec![];
    if let Some(names) = names_for(Reason::AtHealthSpot)
        && let Some(stop) = cx.agent.history().health_stop(cx.now)?
    {
        let title = match stop.name.as_str() {
            "" => cx.say("today-at-unnamed-health-spot"),
            name => cx.say("today-at-health-spot").with("name", name),
        };
        let form = format!("something-else?version={}", cx.agent.rules().version()?);
        let detail = cx.say("today-at-health-spot-detail").with("names", names);
        rows.push(Row::new("health", title).detail(detail).button(cx.say("today-something-else"), form).stacked());
    }
    if let Some(names) = names_for(Reason::NearHiddenPlace) {
        rows.push(
            Row::new("hidden", cx.say("today-in-zone")).detail(cx.say("today-in-zone-detail").with("names", names)),
        );
    }
    Ok(rows)
}

/// Names the spot, so that the map's hospital yields to it. The row has said who will see it, so no sheet does.
pub fn say_something_else(cx: &Cx<'_>) -> Result<Step> {
    let stop = cx.agent.history().health_stop(cx.now)?.ok_or(AgentError::Stale)?;
    let policy = cx.agent.rules().policy()?;
    let beside: String = cx.say("today-something-else-name").with("name", &stop.name).into();
    let name = match stop.name.is_empty() || !policy.could_name_place(&beside) {
        true => policy.free_place_name(&cx.say("today-something-else-unnamed").to_string()),
        false => beside,
    };
    let place = Place { radius: NEXT_DOOR, ..Place::new(&name, None, stop.point) };
    let version = cx.agent.apply(&Change::SetPlace { place }, cx.now, Some(cx.fields.get("version")?))?;
    cx.changed(Some(version), "./", cx.say("today-something-else-done").with("name", name))
}

/// The one offer of the exception, and the offer of streets where a rule counts on them.
pub fn waiting(cx: &Cx<'_>, status: &Status, policy: &Policy) -> Result<Vec<Row>> {
    let offer = Row::new("health", cx.say("health-offer")).detail(cx.say("health-offer-detail")).to("health-offer");
    let mut rows = Vec::from_iter(status.offers_health_exception.then_some(offer));
    if policy.leaves_out_health_places()
        && cx.app.downloads.is_possible()
        && cx.app.downloads.status().is_none()
        && cx.agent.rules().health_maps()?.is_empty()
        && let Some(here) = cx.agent.history().here(cx.now)?
    {
        let row = Row::new("map", cx.say("today-needs-streets")).detail(cx.say("streets-protect"));
        rows.push(row.button(cx.say("streets-get"), Streets::form_for(cx, here)).stacked());
    }
    Ok(rows)
}

/// The way to hide the place where the owner is.
pub fn shortcut(cx: &Cx<'_>, sights: &[Sight]) -> Option<Row> {
    (!sights.is_empty()).then(|| Row::new("hidden", cx.say("hide-here")).to("hide"))
}
