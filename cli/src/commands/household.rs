//! Arrivals, live trips and introductions.

use anyhow::{Context as _, Result, ensure};
use thereabouts_core::policy::{Lifted, PlaceRef};
use thereabouts_core::{Instant, Updates, share_for_trip};

use super::changes::Previewed;
use super::delivery::{deliver, deliver_to_all};
use crate::context::Context;
use crate::terminal::table;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  thereabouts keep-updated Ana\n  thereabouts keep-updated Ana --at School --at Home"
)]
pub struct KeepUpdated {
    name: String,
    /// Tell only of arriving at this place and leaving it: a name, or a kind such as kind:school
    #[arg(long, value_name = "PLACE", conflicts_with = "stop")]
    at: Vec<String>,
    /// Stop doing so
    #[arg(long)]
    stop: bool,
}

impl KeepUpdated {
    pub fn run(self, cx: &Context) -> Result<()> {
        let Self { name, at, stop } = self;
        let how = if at.is_empty() {
            cx.agent.contacts().keep_updated(&name, !stop, &cx.now())?;
            if stop { "is no longer kept updated".into() } else { "is kept updated, as far as your rules allow".into() }
        } else {
            let (mut places, mut kinds) = (vec![], vec![]);
            for place in &at {
                match place.parse()? {
                    PlaceRef::OfKind { kind } => kinds.push(kind),
                    PlaceRef::Named { .. } | PlaceRef::Unlabeled => places.push(place.clone()),
                }
            }
            cx.agent.contacts().set_updates(&name, &Updates::AtPlaces { places, kinds }, &cx.now())?;
            format!(
                "is told when you arrive at or leave {}, if your rules let them see exactly there",
                cx.wording()?.or(&at)
            )
        };
        deliver(cx, &name, vec![format!("{name} {how}.")])
    }
}

#[derive(clap::Args)]
pub struct Battery {
    name: String,
    /// Stop doing so
    #[arg(long)]
    stop: bool,
}

impl Battery {
    pub fn run(self, cx: &Context) -> Result<()> {
        cx.agent.contacts().tell_battery(&self.name, !self.stop, &cx.now())?;
        let how = if self.stop { "no longer carries" } else { "carries" };
        cx.done(format!("An exact answer to {} {how} the battery's level.", self.name))
    }
}

/// Starts a live trip, after the preview of its share.
pub fn start_trip(
    cx: &Context,
    who: String,
    until: Instant,
    goal: Option<String>,
    lifted: Lifted,
    previewed: Previewed,
) -> Result<()> {
    let now = cx.now();
    let who = [who];
    let mail = cx.agent.mail();
    let preview = cx.agent.preview(&share_for_trip(&who, until, lifted), &now)?;
    let hidden = mail.zones_on_trip(&who, until, goal.clone(), &now, lifted)?;
    if !hidden.is_empty() && !lifted.zones {
        let words = cx.wording()?;
        let warning = words.say("trip-in-zone").with("places", words.and(&hidden));
        eprintln!("{warning} To send there too, for this trip, add --lift-zones.");
    }
    previewed.carry_out(cx, preview, |version| mail.start_trip(&who, until, goal, &now, Some(version), lifted))
}

pub fn stop_trips(cx: &Context) -> Result<()> {
    let followers: Vec<String> =
        cx.agent.status(&cx.now())?.trips.into_iter().flat_map(|trip| trip.followers).collect();
    ensure!(!followers.is_empty(), "no trip is running");
    cx.agent.mail().stop_trips(&cx.now(), None)?;
    deliver_to_all(cx, &followers, || Ok(vec![format!("{} can no longer follow you.", cx.wording()?.and(&followers))]))
}

#[derive(clap::Subcommand)]
pub enum Introductions {
    /// Introduce two contacts to each other; each is told your name for the other
    Introduce { first: String, second: String },
    /// List the introductions that wait for you
    #[command(name = "introductions")]
    Waiting,
    /// Accept one, and then `pair confirm` as usual
    Accept {
        /// The introducer's name for them
        name: String,
        /// Your own name for them
        #[arg(long = "as", value_name = "NAME")]
        own_name: Option<String>,
        /// It is the new phone of that contact: end the old pairing, and keep the rules
        #[arg(long)]
        replace: bool,
    },
    /// Put one away; nobody is told
    Decline { name: String },
}

impl Introductions {
    pub fn run(self, cx: &Context) -> Result<()> {
        let now = cx.now();
        let contacts = cx.agent.contacts();
        let waiting = contacts.introductions(&now)?;
        let find = |name: &str| {
            waiting.iter().find(|it| it.name == name).with_context(|| format!("nobody has introduced {name}"))
        };
        match self {
            Self::Introduce { first, second } => {
                contacts.introduce(&first, &second, &now)?;
                deliver(cx, &first, vec![format!("{first} is asked first, and then {second}.")])
            }
            Self::Waiting => {
                let rows = waiting
                    .iter()
                    .map(|it| [it.name.clone(), it.introducer.clone(), it.relay.clone().unwrap_or_default()]);
                cx.show(&waiting, |_| table(["Name", "Introduced by", "Their relay"], rows, "No introduction waits."))
            }
            Self::Accept { name, own_name, replace } => {
                let introduction = find(&name)?;
                let name = own_name.unwrap_or(name);
                let route = introduction.relay.iter().map(|relay| format!("Messages to {name} go through {relay}."));
                cx.agree(&route.collect::<Vec<_>>(), &format!("Pair with {name}?"))?;
                if replace {
                    contacts.accept_new_phone(&introduction.id, &name, &now)?;
                } else {
                    let is_known = cx.agent.rules().policy()?.has_contact(&name);
                    ensure!(!is_known, "{name} is a contact; add --replace for their new phone, or else --as NAME");
                    contacts.accept_introduction(&introduction.id, &name, &now)?;
                }
                deliver(cx, &name, vec![format!("{name} gets nothing until `thereabouts pair confirm`.")])
            }
            Self::Decline { name } => {
                contacts.decline_introduction(&find(&name)?.id, &now)?;
                cx.done("The introduction has been put away.")
            }
        }
    }
}
