//! Today's rows about other phones, copies and files that have left.

use thereabouts_core::exchange::{Stage, Standing};
use thereabouts_core::{Contact, SafetyEntry, SafetyEvent, Status};
use thereabouts_wording::capitalised;

use crate::context::Cx;
use crate::parts::Row;

/// What the owner has to know at once: another phone in their name, and whom this one cannot reach.
pub fn warnings(cx: &Cx<'_>, contacts: &[Contact], status: &Status) -> Vec<Row> {
    let names = |is_meant: &dyn Fn(&Contact) -> bool| {
        let names: Vec<&String> = contacts.iter().filter(|it| is_meant(it)).map(|it| &it.name).collect();
        (!names.is_empty()).then(|| cx.words.and(names))
    };
    let offered = names(&|it| it.has_offer_from_other_phone).map(|names| {
        let row = Row::new("phone", cx.say("other-phone-title").with("name", names)).detail(cx.say("other-phone-text"));
        row.button(cx.say("other-phone-not-me"), "not-me").stacked()
    });
    let displaced = contacts
        .iter()
        .filter(|it| is_displaced(it, status))
        .map(|it| displaced_row(cx, it).to(cx.links.person(&it.name)));
    let unreached = names(&|it| it.standing == Some(Standing::Restored)).map(|names| {
        let row = Row::new("phone", cx.say("today-not-agreed").with("names", names));
        row.detail(cx.say("today-not-agreed-detail")).to("people")
    });
    offered.into_iter().chain(displaced).chain(unreached).map(Row::warning).collect()
}

/// Whether a contact has taken another phone for the owner's within the week, and has not paired with this one since.
pub fn is_displaced(contact: &Contact, status: &Status) -> bool {
    let displaced = SafetyEvent::Displaced { contact: contact.name.clone() };
    status.safety_events.iter().any(|entry| entry.event == displaced && Some(entry.time) > contact.paired_on)
}

pub fn displaced_row(cx: &Cx<'_>, contact: &Contact) -> Row {
    Row::new("phone", cx.say("displaced-title").with("name", &contact.name)).detail(cx.say("displaced-text")).warning()
}

/// The week's replaced phones, backups and exports.
pub fn recent(cx: &Cx<'_>, status: &Status) -> Vec<Row> {
    let shown = status.safety_events.iter().filter(|it| !matches!(it.event, SafetyEvent::Displaced { .. }));
    let row = |entry: &SafetyEntry| {
        let detail = cx.say("today-if-not-you").with("time", capitalised(&cx.words.ago(entry.time)));
        Row::new("shield", cx.words.safety_event(&entry.event)).detail(detail).to("safety")
    };
    let offer = Row::new("shield", cx.say("today-renewal-offer")).detail(cx.say("today-renewal-offer-detail"));
    shown.map(row).chain(status.offers_renewal.then(|| offer.to("safety"))).collect()
}

/// What the row for a code to compare says, if the code is that of new keys.
pub fn new_code_title(cx: &Cx<'_>, contact: &Contact) -> Option<String> {
    cx.words.new_keys(contact).filter(|_| contact.stage != Some(Stage::Compare))
}
