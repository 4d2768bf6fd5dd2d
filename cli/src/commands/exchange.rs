//! Asking, sending, and carrying messages by hand.

use std::collections::BTreeSet;
use std::time::Instant as Moment;

use anyhow::{Result, bail, ensure};
use jiff::SignedDuration;
use serde_json::{Value, json};
use thereabouts_core::audit::RequestId;
use thereabouts_core::policy::{Precision, cell};
use thereabouts_core::{Arrival, Asked, Contact, Crossing, Delivery, LastAnswer};
use thereabouts_wording::Wording;

use super::delivery::{deliver, deliver_to_all};
use super::sos::their_call_line;
use crate::context::Context;
use crate::input;
use crate::network::print_trouble;
use crate::terminal::{shell_word, spot, table};

pub fn sync(cx: &Context) -> Result<()> {
    cx.agent.housekeeping(&cx.now())?;
    let round = cx.network().sync();
    let notices = cx.agent.mail().take_notices(&cx.now())?;
    let wording = cx.wording()?;
    let lines = notices.iter().map(|notice| format!("{}.", wording.notification(notice).title));
    if round.is_err() {
        // One relay may have failed while another has brought a call for help.
        lines.for_each(|line| eprintln!("{line}"));
        return round;
    }
    cx.show(&json!({}), |_| lines.chain(["Up to date.".into()]).collect())
}

#[derive(clap::Args)]
#[command(after_help = "A refusal looks the same as a phone that is off: no answer.\n\n\
    Examples:\n  thereabouts where Ana\n  thereabouts where Ana --last")]
pub struct Where {
    #[arg(required_unless_present = "all")]
    name: Option<String>,
    /// Every paired contact
    #[arg(long, conflicts_with_all = ["name", "by_hand"])]
    all: bool,
    /// How long to wait for the answer
    #[arg(long, value_name = "LENGTH", value_parser = input::duration, default_value = "1m", group = "how")]
    wait: SignedDuration,
    /// Send the request and exit
    #[arg(long, group = "how")]
    no_wait: bool,
    /// Show the latest answer that has come in; send nothing
    #[arg(long, group = "how")]
    last: bool,
    /// Show their last week of arrivals, departures, trips and calls for help; send nothing
    #[arg(long, group = "how", conflicts_with = "all")]
    events: bool,
    /// Print the request, for another messenger to carry
    #[arg(long, group = "how")]
    by_hand: bool,
}

impl Where {
    pub fn run(self, cx: &Context) -> Result<()> {
        if let Some(name) = self.name.as_ref().filter(|_| self.events) {
            let wording = cx.wording()?;
            return cx.show(&cx.agent.mail().events(name, &cx.now())?, |events| {
                let rows = events.iter().map(|it| [wording.instant(it.time), wording.contact_event(it)]);
                table(["When", "What"], rows, "Nothing has been told in the last week.")
            });
        }
        if !self.last {
            let asked = match &self.name {
                Some(name) => cx.agent.mail().ask(name, &cx.now(), self.by_hand).map(|()| vec![name.clone()])?,
                None => cx.agent.mail().ask_all(&cx.now())?,
            };
            ensure!(!asked.is_empty(), "nobody is paired yet");
            if self.no_wait || self.contacts(cx)?.iter().all(|contact| contact.to_carry > 0) {
                let who = self.name.as_deref().map_or("--all".into(), shell_word);
                let next = if self.no_wait { "thereabouts sync, and then " } else { "" };
                let line = format!(
                    "Asking {}. For the answer: {next}thereabouts where {who} --last",
                    cx.wording()?.and(&asked)
                );
                return deliver_to_all(cx, &asked, || Ok(vec![line]));
            }
            self.wait_for_answers(cx);
        }
        let contacts = self.contacts(cx)?;
        let wording = cx.wording()?;
        let mut data: Vec<Value> = contacts.iter().map(whereabouts_json).collect();
        let data = if self.all { data.into() } else { data.remove(0) };
        cx.show(&data, |_| contacts.iter().flat_map(|contact| describe(contact, &wording)).collect())
    }

    fn contacts(&self, cx: &Context) -> Result<Vec<Contact>> {
        Ok(match &self.name {
            Some(name) => vec![cx.agent.contacts().get(name, &cx.now())?],
            None => cx.agent.contacts().list(&cx.now())?.into_iter().filter(Contact::is_confirmed).collect(),
        })
    }

    fn wait_for_answers(&self, cx: &Context) {
        let started = Moment::now();
        let is_waiting = || self.contacts(cx).is_ok_and(|all| all.iter().any(|contact| contact.asked.is_some()));
        cx.network().listen(false, print_trouble, || !is_waiting() || started.elapsed() >= self.wait.unsigned_abs());
    }
}

fn whereabouts_json(contact: &Contact) -> Value {
    let answer = contact.answer.as_ref();
    let crossing = answer.and_then(|answer| answer.crossing.as_ref()).filter(|_| contact.call_for_help.is_none());
    let event = crossing.map(|crossing| if crossing.has_arrived { "arrived" } else { "left" });
    json!({
        "name": contact.name,
        "location": answer.map(|it| it.location),
        "made": answer.map(|it| it.made),
        "event": event.or(contact.call_for_help.as_ref().map(|_| "help")),
        "place": crossing.map(|crossing| &crossing.place),
        "past_call": contact.past_call,
        "trip": contact.trip,
        "request": contact.asked,
        "trouble": contact.trouble,
    })
}

fn describe(contact: &Contact, wording: &Wording) -> Vec<String> {
    let name = &contact.name;
    let call = their_call_line(contact, wording).into_iter();
    let asked = contact.asked.map(|asked| match asked {
        Asked::Queued { time } => format!("Your request to {name} of {} has not left yet.", wording.instant(time)),
        Asked::Sent { time } => {
            format!(
                "No answer yet from {name} to your request of {}. `thereabouts sync` collects a late one.",
                wording.instant(time)
            )
        }
        Asked::Expired { time } => format!("Your request to {name} of {} expired unanswered.", wording.instant(time)),
    });
    let answer = contact.answer.as_ref().map(|answer| answer_text(name, answer, wording));
    let often = contact.has_been_asked_often.then(|| wording.say("person-asked-often").into());
    let trouble = contact.trouble.iter().filter(|_| asked.is_some()).map(|it| wording.relay_trouble(it));
    let trouble: Vec<String> = trouble.map(|it| format!("{}. {}", it.title, it.detail)).collect();
    let lines: Vec<String> = call.chain(asked).chain(often).chain(trouble).chain(answer).collect();
    if lines.is_empty() { vec![format!("{} has sent no location.", contact.name)] } else { lines }
}

pub fn answer_text(name: &str, answer: &LastAnswer, wording: &Wording) -> String {
    let location = answer.location;
    let ago = wording.ago(answer.seen());
    if let Some(Crossing { place, has_arrived }) = &answer.crossing {
        return format!("{name} {} {place}, {ago}.", if *has_arrived { "arrived at" } else { "left" });
    }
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
            let battery = location.battery.map(|percent| format!(" Battery {percent}%.")).unwrap_or_default();
            format!("{name} was at {}{within}, {ago}.{battery}", spot(None, location.point))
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
pub struct Withdraw {
    /// Its id in `log` or `status`
    id: i64,
}

impl Withdraw {
    pub fn run(self, cx: &Context) -> Result<()> {
        match cx.agent.mail().withdraw(RequestId(self.id), &cx.now())? {
            Delivery::Dropped => cx.done("It has been withdrawn, and was never sent."),
            Delivery::Unconfirmed => cx.done("It is not tried again, but an earlier try may have got through."),
            Delivery::Sent => bail!("it has already been sent"),
            Delivery::Silence | Delivery::Queued => bail!("nothing waits to be sent under that id"),
        }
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
                    Some(format!("{name} asks where you are. There is nothing to send."))
                }
                Arrival::Request => Some(format!("{name} asks where you are.")),
                Arrival::Pairing => Some(format!(
                    "{name}, code {}: {}.",
                    contact.code.as_deref().unwrap_or("none"),
                    super::pair::stage_text(&contact)
                )),
                Arrival::Notice => their_call_line(&contact, &wording).or(Some(format!("There is news from {name}."))),
                Arrival::Spent => Some(format!("This message from {name} has been read before, or is too old.")),
            });
        }
        let senders: BTreeSet<String> = receipts.into_iter().map(|receipt| receipt.contact).collect();
        deliver_to_all(cx, &Vec::from_iter(senders), || Ok(lines))
    }
}
