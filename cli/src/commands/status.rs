//! The state of things at a glance.

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;
use thereabouts_core::exchange::Standing;
use thereabouts_core::{Contact, Logging, Sight, Status, TaskHandle};
use thereabouts_wording::Wording;

use super::sos::{own_call_lines, their_call_line};
use crate::context::Context;
use crate::english::plural;
use crate::json::ToJson;
use crate::terminal::table;

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    status: Status,
    /// Whether `suggest list` might find other suggestions than those that are counted.
    is_search_due: bool,
    sights: Value,
}

pub fn run(cx: &Context) -> Result<()> {
    let now = cx.now();
    let wording = cx.wording()?;
    // On a full disk the counts are older, and the rest matters all the more.
    let learning = cx.agent.learning();
    _ = cx.agent.housekeeping(&now).and_then(|()| learning.choose_questions(&now, &TaskHandle::default(), 0));
    // A search is too slow for a glance, so it is left to `suggest list`.
    let is_search_due = learning.is_search_due(&now)?;
    let sights = cx.agent.contacts().sights(&now)?;
    let contacts = cx.agent.contacts().list(&now)?;
    let calls = contacts.iter().filter_map(|it| their_call_line(it, &wording));
    cx.show(&Report { status: cx.agent.status(&now)?, is_search_due, sights: sights.to_json(&wording) }, |report| {
        let rows = sights.iter().map(|Sight { contact, decision, .. }| {
            [contact.clone(), wording.precision(decision.precision), wording.reason(&decision.reason)]
        });
        let sights = table(["Contact", "Would get now", "Why"], rows, "No contacts yet: thereabouts pair invite NAME");
        [calls.collect(), summary(report, &wording), other_phones(&contacts, &wording), vec![String::new()], sights]
            .concat()
    })
}

/// Offers that another phone has made, and those of this one without which a call for help does not get through.
fn other_phones(contacts: &[Contact], wording: &Wording) -> Vec<String> {
    let names = |is_meant: fn(&Contact) -> bool| {
        let names: Vec<&String> = contacts.iter().filter(|it| is_meant(it)).map(|it| &it.name).collect();
        (!names.is_empty()).then(|| wording.and(names))
    };
    let offered = names(|it| it.has_offer_from_other_phone).map(|names| {
        format!(
            "\n{}. If it is not yours: thereabouts pair not-me",
            wording.say("other-phone-title").with("name", names)
        )
    });
    let unreached = names(|it| it.standing == Some(Standing::Restored)).map(|names| {
        format!("\n{}. See `thereabouts pair list`.", wording.say("today-not-agreed").with("names", names))
    });
    offered.into_iter().chain(unreached).collect()
}

fn summary(Report { status, is_search_due, .. }: &Report, wording: &Wording) -> Vec<String> {
    let sharing = match status.paused_until {
        _ if status.restored => "paused after a restore; check contacts and rules, then resume".into(),
        _ if !status.paused => "by your rules".into(),
        Some(until) => format!("paused until {}", wording.instant(until)),
        None => "paused until you resume".to_owned(),
    };
    let history =
        status.history.map(|span| format!("{} to {}", wording.instant(span.start), wording.instant(span.end)));
    let logging = if status.logging == Logging::Off { " (logging is off)" } else { "" };
    let waiting = [
        Some(plural(status.questions, "question")),
        Some(match is_search_due {
            true => "perhaps new suggestions (`suggest list`)".into(),
            false => plural(status.suggestions, "suggestion"),
        }),
        (!status.to_confirm.is_empty()).then(|| format!("a code to compare with {}", wording.and(&status.to_confirm))),
        (!status.new_relays.is_empty()).then(|| {
            format!("the new relay of {} (`relay agree` or `relay decline`)", wording.and(&status.new_relays))
        }),
        status.offers_health_exception.then(|| "whether to leave out health places (`rule leave-out-health`)".into()),
        status.offers_renewal.then(|| "whether to shut out your earlier backups (`pair renew`)".into()),
        status.backup_due.then(|| "a backup".into()),
    ];
    let troubles = status.relay_troubles.iter().map(|trouble| wording.relay_trouble(trouble));
    let troubles = troubles.map(|it| format!("\n{}. {} See `thereabouts relay check`.", it.title, it.detail));
    let unsent = status.unsent.iter().map(|it| {
        format!(
            "\nYour location for {} has not left yet. To keep it back: thereabouts withdraw {}",
            it.contact, it.id.0
        )
    });
    let trips = status.trips.iter().map(|trip| {
        let held_back = match &trip.held_back[..] {
            [] => String::new(),
            names => format!(" {}.", wording.say("trip-held-back-title").with("names", wording.and(names))),
        };
        format!(
            "\nYour trip for {} runs until {}.{held_back} To end it: thereabouts stop-trip",
            wording.and(&trip.followers),
            wording.instant(trip.until)
        )
    });
    let events = status.safety_events.iter().map(|it| {
        format!("\n{} ({}). See `thereabouts safety`.", wording.safety_event(&it.event), wording.instant(it.time))
    });
    let overdue = status.overdue.iter().map(|it| {
        format!(
            "\n{}. {}",
            wording.say("notice-overdue").with("name", &it.contact),
            wording.overdue(&it.place, it.deadline)
        )
    });
    let disk = status.is_disk_full.then(|| "\nThe disk is full, so fixes and answers may be lost.".to_owned());
    let lines = [
        format!("Sharing  {sharing}"),
        format!("History  {}{logging}", history.as_deref().unwrap_or("no fixes yet")),
        format!("Relay    {}", status.relay.as_deref().unwrap_or("none")),
        format!("Waiting  {}", wording.and(waiting.into_iter().flatten())),
    ];
    lines
        .into_iter()
        .chain(overdue)
        .chain(disk)
        .chain(events)
        .chain(troubles)
        .chain(unsent)
        .chain(trips)
        .chain(own_call_lines(status, wording))
        .collect()
}
