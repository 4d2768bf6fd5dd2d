//! Calls for help: the owner's, and those of their contacts.

use std::time::Duration;

use anyhow::{Result, ensure};
use thereabouts_core::{CallForHelp, Contact, Helper, Obstacle, Status};
use thereabouts_wording::Wording;

use super::delivery::{deliver, deliver_to_all};
use crate::context::Context;
use crate::terminal::shell_word;

#[derive(clap::Args)]
#[command(
    after_help = "It calls no emergency service, and needs a network. It is repeated by `listen`, `app` and `sync`.\n\n\
    Examples:\n  thereabouts sos Ana Cleo\n  thereabouts sos --off\n  thereabouts sos --seen Ben"
)]
pub struct Sos {
    #[arg(required_unless_present_any = ["off", "seen"], conflicts_with_all = ["off", "seen"])]
    names: Vec<String>,
    /// Call your own call off
    #[arg(long, conflicts_with = "seen")]
    off: bool,
    /// Tell this contact that you have seen their call
    #[arg(long, value_name = "NAME")]
    seen: Option<String>,
}

impl Sos {
    pub fn run(self, cx: &Context) -> Result<()> {
        match self.seen {
            Some(name) => acknowledge(cx, &name),
            None if self.off => call_off(cx),
            None => call(cx, &self.names),
        }
    }
}

fn helpers_of(call: Option<&CallForHelp>) -> Vec<String> {
    call.iter().flat_map(|call| &call.helpers).map(|helper| helper.contact.clone()).collect()
}

fn call(cx: &Context, names: &[String]) -> Result<()> {
    cx.agent.mail().call_for_help(names, Duration::ZERO, &cx.now())?;
    let called = helpers_of(cx.agent.status(&cx.now())?.call_for_help.as_ref());
    let policy = cx.agent.rules().policy()?;
    deliver_to_all(cx, &called, || {
        let mut lines =
            vec![format!("Calling {} for help. No emergency service is called.", cx.wording()?.and(&called))];
        let unknown = names.iter().filter(|name| !called.contains(&policy.spelling(name)));
        lines.extend(unknown.map(|name| format!("{name} is not one of your contacts, and is not called.")));
        let helpers = cx.agent.status(&cx.now())?.call_for_help.map(|call| call.helpers).unwrap_or_default();
        lines.extend(helpers.iter().map(|helper| format!("{}: {}.", helper.contact, standing_of(helper))));
        lines.push(other_way(cx, &called)?);
        Ok(lines)
    })
}

/// No relay is fit to be the only means in an emergency.
fn other_way(cx: &Context, helpers: &[String]) -> Result<String> {
    let contacts = cx.agent.contacts().list(&cx.now())?;
    let numbers = contacts.iter().filter(|it| helpers.contains(&it.name));
    let numbers = numbers.filter_map(|it| Some(format!(" {}: {}.", it.name, it.phone_number.as_ref()?)));
    Ok(format!("Ring or text them as well, if you can.{}", numbers.collect::<String>()))
}

fn call_off(cx: &Context) -> Result<()> {
    let Status { call_for_help, unheard_call, .. } = cx.agent.status(&cx.now())?;
    ensure!(call_for_help.is_some() || unheard_call.is_some(), "you are not calling for help");
    cx.agent.mail().call_off_help(&cx.now())?;
    deliver_to_all(cx, &helpers_of(call_for_help.as_ref()), || Ok(vec!["The call for help is over.".into()]))
}

fn acknowledge(cx: &Context, name: &str) -> Result<()> {
    let contact = cx.agent.contacts().get(name, &cx.now())?;
    let is_open = contact.call_for_help.is_some() || contact.past_call.is_some_and(|call| !call.is_called_off);
    ensure!(is_open, "{name} is not calling for help");
    cx.agent.mail().acknowledge_call(name, &cx.now())?;
    deliver(cx, name, vec![format!("{name} is told that you have seen their call.")])
}

fn standing_of(helper: &Helper) -> &'static str {
    match helper.obstacle {
        _ if helper.has_seen => "seen",
        _ if helper.is_sent => "sent, not seen yet",
        Some(Obstacle::NotPaired) => "NOT REACHED, since your phones are not paired yet",
        Some(Obstacle::NewRelay) => "NOT REACHED until you agree to their new relay (`relay agree`)",
        Some(Obstacle::ByHand) => "NOT REACHED unless you have passed the message on by hand",
        Some(Obstacle::Outdated) => "NOT REACHED, since their version of the app knows no calls for help",
        None => "not sent yet",
    }
}

/// How the owner's call stands, for the status.
pub fn own_call_lines(status: &Status, wording: &Wording) -> Vec<String> {
    let helpers = status.call_for_help.iter().flat_map(|call| &call.helpers).map(|helper| {
        let standing = standing_of(helper);
        format!("\nYou are calling {} for help: {standing}. To end it: thereabouts sos --off", helper.contact)
    });
    let unheard = status.unheard_call.map(|started| {
        let started = wording.instant(started);
        format!("\nNOBODY HAS ANSWERED your call for help of {started}. To put this away: thereabouts sos --off")
    });
    helpers.chain(unheard).collect()
}

/// What is known of a contact's call, if they have made one lately.
pub fn their_call_line(contact: &Contact, wording: &Wording) -> Option<String> {
    let name = &contact.name;
    if let Some(call) = &contact.call_for_help {
        let hint = format!(" To say that you have seen it: thereabouts sos --seen {}", shell_word(name));
        let hint = if call.is_seen { "" } else { &hint };
        return Some(format!("{name} CALLED FOR HELP {}, and has not called it off.{hint}", wording.ago(call.started)));
    }
    let call = contact.past_call.as_ref()?;
    let end = if call.is_called_off { "has called it off" } else { "nothing has said that all is well" };
    Some(format!("{name} called for help {}, and {end}.", wording.ago(call.started)))
}
