//! The relay, asking, sending, and carrying messages by hand.

use std::time::{Duration, Instant as Moment};

use anyhow::{Context as _, Result};
use jiff::SignedDuration;
use serde_json::json;
use thereabouts_core::exchange::Relay;
use thereabouts_core::policy::{Precision, cell};
use thereabouts_core::{Arrival, Asked, Contact, Event, LastAnswer};
use thereabouts_wording::Wording;

use super::delivery::deliver;
use crate::context::Context;
use crate::english::explain;
use crate::input;
use crate::service::{self, News};
use crate::terminal::spot;

pub fn sync(cx: &Context) -> Result<()> {
    cx.agent.housekeeping(&cx.now())?;
    cx.network().sync()?;
    let notices = cx.agent.mail().take_notices(&cx.now())?;
    let wording = cx.wording()?;
    let lines =
        notices.iter().map(|notice| format!("{}.", wording.notification(notice).title)).chain(["Up to date.".into()]);
    cx.show(&json!({}), |_| lines.collect())
}

#[derive(clap::Subcommand)]
pub enum RelayCommand {
    /// Choose an ntfy server; it sees times and addresses, but no name or position
    #[command(after_help = "Example:\n  thereabouts relay set https://ntfy.example.org")]
    Set {
        url: String,
        /// Its access token, if it needs one
        #[arg(long, env = "THEREABOUTS_RELAY_TOKEN", hide_env_values = true)]
        token: Option<String>,
    },
    /// Show the relay
    Show,
    /// Use none, and carry messages by hand
    Clear,
    /// Call the relay that a contact has moved to; whoever runs it sees your network address
    Agree { name: String },
    /// Do not call it, and carry messages to them by hand
    Decline { name: String },
}

fn consent(cx: &Context, name: &str, agrees: bool) -> Result<()> {
    let Contact { name, relay, .. } = cx.agent.contacts().get(name, &cx.now())?;
    let relay = relay.with_context(|| format!("{name} has no relay"))?;
    if agrees {
        let warning = "Whoever runs it sees your network address, and so roughly where you are, at every message.";
        cx.agree(&[warning.into()], &format!("Send messages to {name} through {relay}?"))?;
    }
    cx.agent.contacts().consent_to_relay(&name, &relay, agrees, &cx.now())?;
    cx.agent.mail().answer_requests(&cx.now())?;
    let route = if agrees { format!("through {relay}") } else { "by hand".into() };
    deliver(cx, &name, vec![format!("Messages to {name} go {route}.")])
}

impl RelayCommand {
    pub fn run(self, cx: &Context) -> Result<()> {
        match self {
            Self::Set { url, token } => cx.agent.mail().set_relay(Some(Relay { url, token }), &cx.now())?,
            Self::Clear => cx.agent.mail().set_relay(None, &cx.now())?,
            Self::Show => {}
            Self::Agree { name } => return consent(cx, &name, true),
            Self::Decline { name } => return consent(cx, &name, false),
        }
        let url = cx.agent.mail().relay()?.map(|relay| relay.url);
        let sentence =
            url.as_ref().map_or("No relay: messages go by hand.".into(), |url| format!("Your relay is {url}."));
        cx.show(&json!({ "url": url }), |_| vec![sentence])
    }
}

#[derive(clap::Args)]
#[command(after_help = "A refusal looks the same as a phone that is off: no answer.\n\n\
    Examples:\n  thereabouts where Ana\n  thereabouts where Ana --last")]
pub struct Where {
    name: String,
    /// How long to wait for the answer
    #[arg(long, value_name = "LENGTH", value_parser = input::duration, default_value = "1m", group = "how")]
    wait: SignedDuration,
    /// Send the request and exit
    #[arg(long, group = "how")]
    no_wait: bool,
    /// Show the latest answer that has come in; send nothing
    #[arg(long, group = "how")]
    last: bool,
    /// Print the request, for another messenger to carry
    #[arg(long, group = "how")]
    by_hand: bool,
}

impl Where {
    pub fn run(self, cx: &Context) -> Result<()> {
        let name = &self.name;
        if !self.last {
            cx.agent.mail().ask(name, &cx.now(), self.by_hand)?;
            if self.no_wait || cx.agent.contacts().get(name, &cx.now())?.to_carry > 0 {
                return deliver(
                    cx,
                    name,
                    vec![format!("Asked {name}. For the answer: thereabouts where {name:?} --last")],
                );
            }
            self.wait_for_answer(cx)?;
        }
        let contact = cx.agent.contacts().get(name, &cx.now())?;
        let wording = cx.wording()?;
        let answer = contact.answer.as_ref();
        let data = json!({ "location": answer.map(|it| it.location), "made": answer.map(|it| it.made), "request": contact.asked });
        cx.show(&data, |_| describe(&contact, &wording))
    }

    fn wait_for_answer(&self, cx: &Context) -> Result<()> {
        let network = cx.network();
        let started = Moment::now();
        let patience = self.wait.unsigned_abs();
        let woken = service::wake_on(&network, &[Event::Contacts]);
        service::start(&network, false, |news| {
            if let News::Trouble(error) = news {
                eprintln!("{}", explain(&error));
            }
        });
        while cx.agent.contacts().get(&self.name, &cx.now())?.asked.is_some() && started.elapsed() < patience {
            _ = woken.recv_timeout(Duration::from_millis(250));
        }
        // Requests that came in meanwhile have been answered too.
        _ = network.send();
        Ok(())
    }
}

fn describe(contact: &Contact, wording: &Wording) -> Vec<String> {
    let asked = contact.asked.map(|asked| match asked {
        Asked::Queued { time } => format!("Your request of {} has not left yet.", wording.instant(time)),
        Asked::Sent { time } => {
            format!(
                "No answer yet to your request of {}. `thereabouts sync` collects a late one.",
                wording.instant(time)
            )
        }
        Asked::Expired { time } => format!("Your request of {} expired unanswered.", wording.instant(time)),
    });
    let answer = contact.answer.map(|answer| answer_text(&contact.name, &answer, wording));
    let lines: Vec<String> = asked.into_iter().chain(answer).collect();
    if lines.is_empty() { vec![format!("{} has sent no location.", contact.name)] } else { lines }
}

pub fn answer_text(name: &str, answer: &LastAnswer, wording: &Wording) -> String {
    let location = answer.location;
    let ago = wording.ago(answer.seen());
    match cell(location.point, location.precision) {
        Some(cell) => {
            let low = spot(None, cell.south_west);
            let high = spot(None, cell.north_east);
            format!(
                "{name} was somewhere between {low} and {high} ({}), up to {ago}.",
                wording.precision(location.precision)
            )
        }
        None => {
            let within = location.accuracy.map(|metres| format!(" (within {:.0} m)", metres.0)).unwrap_or_default();
            format!("{name} was at {}{within}, {ago}.", spot(None, location.point))
        }
    }
}

#[derive(clap::Args)]
pub struct Send {
    name: String,
    /// exact, area or city
    #[arg(long, default_value = "exact")]
    precision: Precision,
}

impl Send {
    pub fn run(self, cx: &Context) -> Result<()> {
        let what = format!("your {} to {}", cx.wording()?.precision(self.precision), self.name);
        cx.agree(&[], &format!("Send {what}, whatever your rules say?"))?;
        cx.agent.mail().send_now(&self.name, self.precision, &cx.now())?;
        deliver(cx, &self.name, vec![format!("Sending {what}.")])
    }
}

#[derive(clap::Args)]
pub struct KeepUpdated {
    name: String,
    /// Stop doing so
    #[arg(long)]
    stop: bool,
}

impl KeepUpdated {
    pub fn run(self, cx: &Context) -> Result<()> {
        cx.agent.contacts().keep_updated(&self.name, !self.stop, &cx.now())?;
        let how = if self.stop { "is no longer kept updated" } else { "is kept updated, as far as your rules allow" };
        deliver(cx, &self.name, vec![format!("{} {how}.", self.name)])
    }
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  thereabouts receive tb1.VGhp...")]
pub struct Receive {
    /// The text that holds them [default: standard input]
    text: Vec<String>,
}

impl Receive {
    pub fn run(self, cx: &Context) -> Result<()> {
        let text = if self.text.is_empty() { input::text()? } else { self.text.join(" ") };
        let receipts = cx.agent.mail().receive_by_hand(&text, &cx.now())?;
        cx.agent.mail().answer_requests(&cx.now())?;
        let wording = cx.wording()?;
        let mut lines = vec![];
        for receipt in &receipts {
            let contact = cx.agent.contacts().get(&receipt.contact, &cx.now())?;
            let name = &contact.name;
            lines.extend(match receipt.arrival {
                Arrival::Answer => contact.answer.map(|answer| answer_text(name, &answer, &wording)),
                Arrival::Request if contact.to_carry == 0 => {
                    Some(format!("{name} asks where you are. Your rules share nothing."))
                }
                Arrival::Request => Some(format!("{name} asks where you are.")),
                Arrival::Pairing => Some(format!(
                    "{name}, code {}: {}.",
                    contact.code.as_deref().unwrap_or("none"),
                    super::pair::stage_text(&contact)
                )),
                Arrival::Spent => Some(format!("This message from {name} has been read before, or is too old.")),
            });
        }
        deliver(cx, receipts.last().map_or("", |receipt| &receipt.contact), lines)
    }
}
