//! Today's rows about the household: calls for help, trips, proposals and introductions.

use thereabouts_core::exchange::Stage;
use thereabouts_core::{CallForHelp, Contact, Status, Trip, Updates};

use super::{expect, help, help_obstacles, helping, introductions};
use crate::context::Cx;
use crate::failure::Result;
use crate::parts::Row;

/// Calls for help in either direction, and arrivals that are overdue. They stand above all else.
pub fn alarms(cx: &Cx<'_>, contacts: &[Contact], status: &Status) -> Vec<Row> {
    let theirs = contacts.iter().filter(|it| helping::may_need_help(it)).filter_map(|it| helping::row(cx, it));
    let own = status.call_for_help.iter().flat_map(|call| own_call(cx, call));
    theirs
        .chain(own)
        .chain(help::unheard_row(cx, status))
        .chain(expect::overdue_rows(cx, status, None))
        .map(Row::warning)
        .collect()
}

pub fn own_call_row(cx: &Cx<'_>, call: &CallForHelp) -> Row {
    let names = cx.words.and(call.helpers.iter().map(|helper| &helper.contact));
    Row::new("bell", cx.say("notice-own-call").with("names", names)).to("help")
}

/// The owner's call, whom it has not reached, and a row for each helper about whom something can be done.
fn own_call(cx: &Cx<'_>, call: &CallForHelp) -> Vec<Row> {
    let mut rows = vec![own_call_row(cx, call)];
    let unreached = call.unreached(cx.now.time);
    if !unreached.is_empty() {
        let title = cx.say("notice-not-reached").with("names", cx.words.and(&unreached));
        rows.push(Row::new("warning", title).detail(cx.say("notice-other-ways-text")).to("help"));
    }
    let hindered = call.helpers.iter().filter(|it| it.obstacle.is_some() && unreached.contains(&it.contact));
    rows.extend(hindered.map(|helper| help::helper_row(cx, helper)));
    rows
}

/// Contacts' calls for help that they have called off, which are no alarm any more.
pub fn calls_off(cx: &Cx<'_>, contacts: &[Contact]) -> Vec<Row> {
    contacts.iter().filter(|it| !helping::may_need_help(it)).filter_map(|it| helping::row(cx, it)).collect()
}

pub fn own_trip(cx: &Cx<'_>, trip: &Trip, status: &Status) -> Row {
    let (title, names, detail) = match &trip.goal {
        _ if status.paused => (cx.say("trip-paused-title"), &trip.followers, cx.say("trip-paused")),
        _ if !trip.held_back.is_empty() => (cx.say("trip-held-back-title"), &trip.held_back, cx.say("trip-held-back")),
        Some(goal) => (cx.say("notice-own-trip"), &trip.followers, cx.say("trip-until-place").with("place", goal)),
        None => {
            let until = cx.say("trip-running-until").with("time", cx.words.instant(trip.until));
            (cx.say("notice-own-trip"), &trip.followers, until)
        }
    };
    let row = Row::new("map", title.with("names", cx.words.and(names)));
    let row = if trip.held_back.is_empty() { row } else { row.stacked() };
    row.detail(detail).button(
        cx.say("notice-stop-trip"),
        format!("trip-stop?k={}", trip.followers.first().map_or(0, |name| cx.links.key(name))),
    )
}

/// The owner's trips, and those that the owner follows.
pub fn trips(cx: &Cx<'_>, contacts: &[Contact], status: &Status) -> Vec<Row> {
    let theirs = |it: &Contact| {
        let row = match it.trip.as_ref().filter(|trip| !trip.is_over)?.silent_since {
            Some(time) => Row::new("map", cx.say("today-trip-silent").with("name", &it.name))
                .detail(cx.say("person-trip-silent").with("time", cx.words.instant(time))),
            None => Row::new("map", cx.say("notice-trip-began").with("name", &it.name)),
        };
        Some(row.to(cx.links.person(&it.name)))
    };
    status.trips.iter().map(|trip| own_trip(cx, trip, status)).chain(contacts.iter().filter_map(theirs)).collect()
}

/// What contacts have proposed, and the messages to them that only the owner can pass on.
pub fn waiting(cx: &Cx<'_>, contacts: &[Contact]) -> Result<Vec<Row>> {
    let row = |id, it: &Contact| Row::new("bell", cx.say(id).with("name", &it.name)).to(cx.links.person(&it.name));
    let for_trips = contacts.iter().filter(|it| it.asks_for_trip).map(|it| row("notice-trip-proposal", it));
    let for_arrivals = contacts.iter().filter(|it| !it.proposals.is_empty()).map(|it| row("notice-proposal", it));
    let offers = cx.agent.contacts().introductions(cx.now)?;
    let offers =
        offers.iter().map(|it| Row::new("link", introductions::title(cx, it)).to(format!("introduction?id={}", it.id)));
    let to_carry = contacts
        .iter()
        .filter(|it| it.to_carry > 0 && (it.stage == Some(Stage::Paired) || it.new_keys.is_some()))
        .map(|it| {
            Row::new("mail", cx.say("today-message-to-pass-on").with("name", &it.name)).to(cx.links.person(&it.name))
        });
    Ok(to_carry.chain(for_trips).chain(for_arrivals).chain(offers).collect())
}

/// The way to get help. It is there without contacts too, for its text message.
pub fn help_shortcut(cx: &Cx<'_>, contacts: &[Contact], status: &Status) -> Option<Row> {
    let helpers = help::helpers(contacts, status);
    let names = cx.words.and(helpers.iter().map(|it| &it.name));
    let mut lines = vec![if helpers.is_empty() { cx.say("help-not-set-up").into() } else { names }];
    lines.extend(helpers.iter().filter_map(|it| help_obstacles::foreseen(cx, it)));
    let help = Row::new("bell", cx.say("help")).detail(lines.join("\n")).to("help");
    status.call_for_help.is_none().then_some(help)
}

/// What a contact is sent without asking.
pub fn unasked(cx: &Cx<'_>, contact: &Contact) -> String {
    match contact.arrivals.is_empty() {
        false => cx.say("today-told-arrivals").with("places", cx.words.and(&contact.arrivals)).into(),
        true if contact.updates == Updates::EveryStay => cx.say("today-kept-updated").into(),
        true => String::new(),
    }
}
