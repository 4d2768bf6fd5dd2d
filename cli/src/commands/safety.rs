//! The safety check: who has access, what has happened, and stopping everything.

use anyhow::Result;
use serde_json::{Value, json};
use thereabouts_core::{Contact, SafetyEntry, Sight, Status, Updates};
use thereabouts_wording::Wording;

use super::pair::{is_listed, stage_text};
use crate::context::Context;
use crate::json::ToJson;
use crate::terminal::table;

/// So many lines of the record are printed as text, unless all are asked for.
const LATEST: u32 = 30;

const ACTS: &str = "
To end what a contact sees:       thereabouts rule add hide NAME
To end what is sent to them:      thereabouts keep-updated NAME --stop, stop-trip, or sos --off
To end a pairing:                 thereabouts pair remove NAME
To shut out a copy of the files:  thereabouts pair renew
To shut out every backup:         thereabouts pair not-me
To stop everything:               thereabouts safety --stop-everything";

#[derive(clap::Args)]
pub struct Safety {
    /// Print the whole record
    #[arg(long)]
    all: bool,
    /// Pause, and end all updates and trips. Nobody is told, but the silence can be noticed
    #[arg(long, conflicts_with = "all")]
    stop_everything: bool,
}

impl Safety {
    pub fn run(self, cx: &Context) -> Result<()> {
        let now = cx.now();
        let words = cx.wording()?;
        if self.stop_everything {
            cx.agent.stop_everything(&now)?;
            let is_calling = cx.agent.status(&now)?.call_for_help.is_some();
            let call = if is_calling { " Your call for help goes on until `sos --off`." } else { "" };
            return cx.done(format!("{}{call}", words.say("safety-stopped")));
        }
        let sights = cx.agent.contacts().sights(&now)?;
        let contacts = cx.agent.contacts().list(&now)?;
        let status = cx.agent.status(&now)?;
        let events = cx.agent.safety_record(if self.all || cx.json { u32::MAX } else { LATEST }, None)?;
        let unasked: Vec<(&String, String)> =
            contacts.iter().filter_map(|it| Some((&it.name, unasked(it, &status, &words)?))).collect();
        let pairings: Vec<&Contact> = contacts.iter().filter(|it| is_listed(it)).collect();
        let report = json!({
            "sights": sights.to_json(&words),
            "unasked": unasked.iter().map(|(contact, what)| json!({ "contact": contact, "what": what })).collect::<Value>(),
            "pairings": pairings.iter().copied().map(pairing_to_json).collect::<Value>(),
            "events": events,
        });
        cx.show(&report, |_| {
            let sight = |it: &Sight| [it.contact.clone(), words.precision(it.decision.precision)];
            let sent = unasked.iter().map(|(contact, what)| [contact.to_string(), what.clone()]);
            let pairing = |it: &&Contact| {
                let since = it.paired_on.map(|time| words.instant(time)).unwrap_or_default();
                [it.name.clone(), since, if is_compared(it) { "yes" } else { "no" }.into(), stage_text(it)]
            };
            let event = |it: &SafetyEntry| [words.instant(it.time), words.safety_event(&it.event)];
            let tables = [
                table(["Contact", "Would get now"], sights.iter().map(sight), "No contacts."),
                table(["Contact", "Is sent unasked"], sent, "Nothing is sent unasked."),
                table(["Pairing", "Since", "Code compared", "State"], pairings.iter().map(pairing), "No pairings."),
                table(["When", "What has happened"], events.iter().map(event), "Nothing is on record."),
            ];
            [tables.join(&String::new()), vec![ACTS.into()]].concat()
        })
    }
}

fn is_compared(contact: &Contact) -> bool {
    contact.is_confirmed() && contact.vouched_by.is_none()
}

fn pairing_to_json(it: &Contact) -> Value {
    json!({
        "name": it.name,
        "stage": it.stage,
        "standing": it.standing,
        "since": it.paired_on,
        "code_compared": is_compared(it),
        "new_keys": it.new_keys,
    })
}

fn unasked(contact: &Contact, status: &Status, words: &Wording) -> Option<String> {
    let follows = status.trips.iter().any(|trip| trip.followers.contains(&contact.name));
    let mut helpers = status.call_for_help.iter().flat_map(|call| &call.helpers);
    let ways = [
        helpers.any(|it| it.contact == contact.name).then(|| "a call for help".to_owned()),
        (contact.updates == Updates::EveryStay).then(|| "updates".to_owned()),
        (!contact.arrivals.is_empty()).then(|| format!("arrivals at {}", words.and(&contact.arrivals))),
        follows.then(|| "a live trip".to_owned()),
    ];
    Some(ways.into_iter().flatten().collect::<Vec<_>>().join("; "))
        .filter(|text| !text.is_empty() && contact.is_confirmed())
}
