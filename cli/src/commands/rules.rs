//! Single rules, sharing for a while, and pausing.

use anyhow::{Context as _, Result, ensure};
use jiff::SignedDuration;
use thereabouts_core::policy::{ANYONE, Action, Change, Lifted, PlaceRef, Precision, Rule, Window};
use thereabouts_core::{AgentError, RuleView, hold_pause};
use thereabouts_wording::Wording;

use super::changes::Previewed;
use super::household::start_trip;
use crate::context::{Context, print};
use crate::input;
use crate::options::Options;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Your rules, as sentences
    List,
    /// Add a rule
    #[command(after_help = "Examples:\n  \
        thereabouts rule add share Colleagues --when \"mon-fri 09:00-17:00\" --at Office\n  \
        thereabouts rule add share Family --precision city\n  \
        thereabouts rule add hide anyone --at kind:health")]
    Add(Add),
    /// Add the exception for health places to each share rule that would show a visit to a hospital
    LeaveOutHealth {
        /// Keep the rules as they are, and end the offer in `status`
        #[arg(long)]
        decline: bool,
        #[command(flatten)]
        previewed: Previewed,
    },
    /// Remove the rule with this number in `rule list`
    Remove {
        number: usize,
        #[command(flatten)]
        previewed: Previewed,
    },
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Verb {
    Share,
    Hide,
}

#[derive(clap::Args)]
pub struct Add {
    action: Verb,
    /// Contacts, groups or `anyone`
    #[arg(required = true)]
    who: Vec<String>,
    /// exact, area (about 1 km) or city (about 30 km) [default: exact]
    #[arg(long)]
    precision: Option<Precision>,
    /// Days, hours or both, such as "mon-fri 09:00-17:00"; may be repeated
    #[arg(long, value_name = "WINDOW", value_parser = input::window)]
    when: Vec<Window>,
    /// Only at this place, or kind:KIND; may be repeated
    #[arg(long, value_name = "PLACE")]
    at: Vec<PlaceRef>,
    /// Not at this place, or kind:KIND; may be repeated
    #[arg(long, value_name = "PLACE")]
    not_at: Vec<PlaceRef>,
    /// From this date or time
    #[arg(long, value_name = "TIME")]
    since: Option<String>,
    /// Up to this date or time
    #[arg(long, value_name = "TIME")]
    until: Option<String>,
    #[command(flatten)]
    previewed: Previewed,
}

impl Command {
    pub fn run(self, cx: &Context) -> Result<()> {
        match self {
            Self::List => cx.tell(&cx.agent.rules().list(&cx.now())?, |rules, wording| list(rules, wording)),
            Self::Add(add) => add.run(cx),
            Self::LeaveOutHealth { decline, previewed } => {
                let rules = if decline { vec![] } else { cx.agent.rules().policy()?.rules_showing_health_places() };
                previewed.apply(cx, &Change::leaving_out_health_places(rules))?;
                Ok(if previewed.preview { Ok(()) } else { cx.agent.rules().close_health_offer() }?)
            }
            Self::Remove { number, previewed } => {
                let view = cx.agent.rules().list(&cx.now())?.into_iter().nth(number.wrapping_sub(1));
                let rule =
                    view.with_context(|| format!("there is no rule {number}; see `thereabouts rule list`"))?.rule;
                previewed.apply(cx, &Change::RemoveRule { rule })
            }
        }
    }
}

impl Add {
    fn run(self, cx: &Context) -> Result<()> {
        let Self { action, who, precision, when, at, not_at, since, until, previewed } = self;
        ensure!(action == Verb::Share || precision.is_none(), "a hide rule hides everything, so it takes no precision");
        let action = match action {
            Verb::Share => Action::Share { precision: precision.unwrap_or(Precision::Exact) },
            Verb::Hide => Action::Hide,
        };
        let time = |text: Option<String>| text.map(|text| input::time(&text, &cx.now())).transpose();
        let rule =
            Rule { who, when, at, not_at, since: time(since)?, until: time(until)?, ..Rule::new(action, ANYONE) };
        previewed.apply(cx, &Change::AddRule { rule })
    }
}

fn list(rules: &[RuleView], wording: &Wording) -> Vec<String> {
    let lines = |(number, view): (u32, &RuleView)| {
        let waiting = view.is_waiting.then(|| "     Waits until such a place is known.".to_owned());
        let overridden = view.overridden.as_ref().map(|found| format!("     {}", wording.overridden(found)));
        [format!("{number:>3}  {}", wording.rule(&view.rule))].into_iter().chain(waiting).chain(overridden)
    };
    match rules {
        [] => vec!["No rules, so nothing is shared. See `thereabouts rule add --help`.".into()],
        _ => (1..).zip(rules).flat_map(lines).collect(),
    }
}

#[derive(clap::Args)]
#[command(
    after_help = "Hide rules still win, and health places that their rules leave out stay hidden.\n\nExample:\n  thereabouts share Ana --for 2h"
)]
pub struct Share {
    /// A contact or a group
    who: String,
    /// How long, such as 90m, 2h or 3d
    #[arg(long = "for", value_name = "LENGTH", value_parser = input::duration, default_value = "1h")]
    length: SignedDuration,
    /// exact, area or city
    #[arg(long, default_value = "exact")]
    precision: Precision,
    /// Send your position every half minute or so while you move
    #[arg(long, conflicts_with = "precision")]
    live: bool,
    /// End the trip sooner, on arriving at this place
    #[arg(long, value_name = "PLACE", requires = "live")]
    until_at: Option<String>,
    /// Show health places too, this once
    #[arg(long)]
    health_places: bool,
    /// Give exact positions near hidden places too, this once
    #[arg(long)]
    lift_zones: bool,
    #[command(flatten)]
    previewed: Previewed,
}

impl Share {
    pub fn run(self, cx: &Context) -> Result<()> {
        let Self { who, length, precision, live, until_at, health_places, lift_zones, previewed } = self;
        let lifted = Lifted { health_places, zones: lift_zones };
        if cx.agent.contacts().get(&who, &cx.now()).is_ok_and(|contact| !contact.is_confirmed()) {
            eprintln!("{}", cx.wording()?.say("person-unpaired-text").with("name", &who));
        }
        let until = cx.now().time + length;
        match live {
            true => start_trip(cx, who, until, until_at, lifted, previewed),
            false => previewed.apply(cx, &Change::ShareUntil { who, precision, until, lifted }),
        }
    }
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  thereabouts pause --for 3h")]
pub struct Pause {
    /// How long, such as 90m, 2h or 3d [default: until you resume]. A running pause is never shortened
    #[arg(long = "for", value_name = "LENGTH", value_parser = input::duration)]
    length: Option<SignedDuration>,
}

impl Pause {
    pub fn run(self, options: &Options) -> Result<()> {
        let until = match Context::open(options) {
            Err(error) if matches!(error.downcast_ref(), Some(AgentError::DiskFull | AgentError::Io { .. })) => {
                hold_pause(&options.folder()?).map(|()| None)?
            }
            opened => self.pause(&opened?)?,
        };
        let sentence = format!("Sharing is paused until {}.", until.unwrap_or_else(|| "you resume".into()));
        print(options.json, &serde_json::json!({}), |_| vec![sentence])
    }

    fn pause(&self, cx: &Context) -> Result<Option<String>> {
        let now = cx.now();
        cx.agent.apply(&Change::Pause { until: self.length.map(|length| now.time + length) }, &now, None)?;
        let wording = cx.wording()?;
        Ok(cx.agent.status(&now)?.paused_until.map(|until| wording.instant(until)))
    }
}
