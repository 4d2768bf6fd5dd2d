//! Listing, naming and merging places.

use anyhow::{Context as _, Result, bail};
use thereabouts_core::policy::{Change, Kind, Name, Place};
use thereabouts_core::track::KnownPlace;
use thereabouts_core::{AgentError, Metres, Point, Problem};
use thereabouts_wording::{Wording, capitalised};

use super::changes::Previewed;
use crate::context::Context;
use crate::terminal::{shell_word, spot, table};

#[derive(clap::Subcommand)]
pub enum Command {
    /// The named places, and the others where you have stayed, most lived-in first
    List {
        /// Also those where you have stayed only once
        #[arg(long)]
        all: bool,
    },
    /// Name a place, or change one
    #[command(after_help = "Examples:\n  thereabouts place set Home --found 1 --kind home\n  \
        thereabouts place set Clinic --at 52.0907,5.1214 --kind health --radius 80")]
    Set(Set),
    /// Hide a place from every contact
    Hide {
        name: String,
        #[command(flatten)]
        previewed: Previewed,
    },
    /// Give a place another name
    Rename { old: String, new: String },
    /// Grow one place until it covers another, which then goes
    Merge {
        from: String,
        into: String,
        #[command(flatten)]
        previewed: Previewed,
    },
    /// Take a place's name away; its history stays (see `forget place`)
    Remove {
        name: String,
        #[command(flatten)]
        previewed: Previewed,
    },
}

#[derive(clap::Args)]
pub struct Set {
    name: String,
    /// The place with this number in `place list`
    #[arg(long, value_name = "NUMBER", conflicts_with = "at")]
    found: Option<usize>,
    /// Its middle
    #[arg(long, value_name = "LAT,LON", value_parser = point, allow_hyphen_values = true)]
    at: Option<Point>,
    /// home, work, school, residence, food, shop, leisure, health or other
    #[arg(long)]
    kind: Option<Kind>,
    /// In metres [default: 100]
    #[arg(long)]
    radius: Option<f64>,
    #[command(flatten)]
    previewed: Previewed,
}

pub fn point(text: &str) -> Result<Point> {
    let (lat, lon) = text.split_once(',').context("a position looks like 52.0907,5.1214")?;
    Ok(Point { lat: lat.trim().parse()?, lon: lon.trim().parse()? })
}

/// The place with a number in `place list`.
pub fn numbered(cx: &Context, number: usize) -> Result<KnownPlace> {
    let place =
        number.checked_sub(1).and_then(|at| cx.agent.history().places().map(|all| all.into_iter().nth(at)).transpose());
    Ok(place.with_context(|| format!("there is no place {number}; see `thereabouts place list --all`"))??)
}

impl Command {
    pub fn run(self, cx: &Context) -> Result<()> {
        match self {
            Self::List { all } => {
                let wording = cx.wording()?;
                cx.show(&cx.agent.history().places()?, |places| list(places, all, &wording))
            }
            Self::Set(set) => set.run(cx),
            Self::Hide { name, previewed } => hide(cx, &name, previewed),
            Self::Rename { old, new } => {
                Previewed::default().apply(cx, &Change::Rename { old: Name::Place { name: old }, new })
            }
            Self::Merge { from, into, previewed } => previewed.apply(cx, &Change::MergePlaces { from, into }),
            Self::Remove { name, previewed } => previewed.apply(cx, &Change::RemovePlace { name }),
        }
    }
}

impl Set {
    fn run(self, cx: &Context) -> Result<()> {
        let old = cx.agent.rules().policy()?.place(&self.name).cloned();
        let found = self.found.map(|number| numbered(cx, number)).transpose()?;
        let Some(point) = self.at.or(found.map(|it| it.point)).or(old.as_ref().map(Place::point)) else {
            bail!("no place is called \"{}\" yet; say where it is with --found or --at", self.name);
        };
        let radius = self.radius.map(Metres).or(old.as_ref().map(|old| old.radius)).unwrap_or(Place::USUAL_RADIUS);
        let place = Place { radius, ..Place::new(self.name, self.kind.or(old.and_then(|old| old.kind)), point) };
        self.previewed.apply(cx, &Change::SetPlace { place: place.clone() })?;
        if self.kind == Some(Kind::Health) {
            let seen_by = cx.agent.rules().hiding(&place, &cx.now())?.seen_by;
            if !seen_by.is_empty() {
                let words = cx.wording()?;
                let warning = words.say("hide-seen-by").with("names", words.and(&seen_by));
                eprintln!("{warning} To hide it from everyone, see `thereabouts place hide --help`.");
            }
        }
        Ok(())
    }
}

fn hide(cx: &Context, name: &str, previewed: Previewed) -> Result<()> {
    let place = cx.agent.rules().policy()?.place(name).cloned();
    let place = place.ok_or_else(|| AgentError::from(Problem::UnknownPlace { name: name.into() }))?;
    let hiding = cx.agent.rules().hiding(&place, &cx.now())?;
    previewed.apply(cx, &hiding.change)?;
    if !hiding.places_in_zone.is_empty() {
        let words = cx.wording()?;
        eprintln!("{}", words.say("hide-places-in-zone").with("places", words.and(&hiding.places_in_zone)));
    }
    Ok(())
}

fn list(places: &[KnownPlace], all: bool, wording: &Wording) -> Vec<String> {
    let shown = (1..).zip(places).filter(|(_, place)| all || place.name.is_some() || place.stints > 1);
    let row = |(number, place): (u32, &KnownPlace)| {
        let proposed = place.proposed_kind.map(|kind| format!("{}?", kind.word()));
        let kind = place.kind.map(|kind| kind.word().to_owned()).or(proposed).unwrap_or_default();
        let time = wording.duration(jiff::SignedDuration::from_mins(place.minutes.into()));
        [
            number.to_string(),
            place.name.clone().unwrap_or_default(),
            kind,
            place.stints.to_string(),
            time,
            spot(None, place.point),
        ]
    };
    let mut lines = table(["No.", "Name", "Kind", "Stints", "Time", "Middle"], shown.map(row), "No places yet.");
    if let Some((number, kind)) = (1..).zip(places).find_map(|(number, it)| Some((number, it.proposed_kind?.word()))) {
        let name = places[number - 1].name.as_deref().map_or_else(|| capitalised(kind), shell_word);
        lines.push(format!("\nIf {number} is {kind}: thereabouts place set {name} --found {number} --kind {kind}"));
    }
    lines
}
