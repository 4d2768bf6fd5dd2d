//! Erasing, which no undo brings back.

use anyhow::{Context as _, Result, ensure};
use thereabouts_core::{Erasure, ErasureSummary, Span};
use thereabouts_wording::Wording;

use super::places::numbered;
use crate::context::Context;
use crate::input;
use crate::terminal::spot;

/// The one way in which commands erase: count what would go, ask, erase, report.
#[derive(clap::Args, Clone, Copy)]
pub struct Counted {
    /// Only count what would be erased
    #[arg(long)]
    pub preview: bool,
}

impl Counted {
    /// Gives whether to go ahead. If not, the preview has been printed.
    pub fn agree(self, cx: &Context, erasure: &Erasure, question: &str) -> Result<bool> {
        let count = || cx.agent.history().preview_erasure(erasure, &cx.now());
        if self.preview {
            cx.tell(&count()?, |summary, wording| describe("This would erase:", summary, wording))?;
        } else if cx.is_interactive() && !cx.yes {
            cx.agree(&describe("This erases:", &count()?, &cx.wording()?), question)?;
        }
        Ok(!self.preview)
    }

    pub fn erase(self, cx: &Context, erasure: &Erasure, question: &str) -> Result<()> {
        if !self.agree(cx, erasure, question)? {
            return Ok(());
        }
        cx.tell(&erase(cx, erasure)?, |summary, wording| describe("Erased:", summary, wording))
    }
}

pub fn erase(cx: &Context, erasure: &Erasure) -> Result<ErasureSummary> {
    let summary = cx.agent.history().erase(erasure, &cx.now())?;
    match erasure {
        Erasure::Everything if cx.app_folder().exists() => std::fs::remove_dir_all(cx.app_folder())?,
        // An export that the app has made holds what has just been erased.
        _ => thereabouts_screens::clear_transit(&cx.app_folder())?,
    }
    Ok(summary)
}

pub fn describe(heading: &str, summary: &ErasureSummary, wording: &Wording) -> Vec<String> {
    let lines: Vec<String> = wording.erased(summary).into_iter().map(|line| format!("  {line}")).collect();
    let heading = if summary.is_unfinished { "Being erased:" } else { heading };
    let heading = (!lines.is_empty()).then(|| heading.to_owned());
    heading.into_iter().chain(lines).chain(wording.not_erased(summary)).collect()
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Erase all that happened between two dates or times
    #[command(after_help = "Example:\n  thereabouts forget time \"2027-05-01 18:00\" 2027-05-02")]
    Time {
        from: String,
        to: String,
        #[command(flatten)]
        counted: Counted,
    },
    /// Erase all that happened at a place
    Place {
        /// Its name, or its number in `place list`
        place: String,
        #[command(flatten)]
        counted: Counted,
    },
    /// Erase history, rules, pairings and settings
    Everything(Counted),
}

impl Command {
    pub fn run(self, cx: &Context) -> Result<()> {
        let now = cx.now();
        match self {
            Self::Time { from, to, counted } => {
                let span = Span { start: input::time(&from, &now)?, end: input::time(&to, &now)? };
                let question = format!("Erase {} for good?", cx.wording()?.span(span, &now.zone));
                counted.erase(cx, &Erasure::Time { span }, &question)
            }
            Self::Place { place, counted } => {
                let (name, point) = match cx.agent.rules().policy()?.place(&place) {
                    Some(named) => (Some(named.name.clone()), named.point()),
                    None => {
                        let number = place.parse().ok().with_context(|| format!("no place is called \"{place}\""))?;
                        numbered(cx, number).map(|found| (found.name, found.point))?
                    }
                };
                let question = format!("Erase all that happened at {} for good?", spot(name.as_deref(), point));
                counted.erase(
                    cx,
                    &name.map_or(Erasure::UnnamedPlace { point }, |name| Erasure::Place { name }),
                    &question,
                )
            }
            Self::Everything(counted) => {
                ensure!(counted.preview || cx.yes || cx.is_interactive(), "add --yes to erase everything");
                let kept = String::from(cx.wording()?.say("kept-conventions"));
                counted.erase(
                    cx,
                    &Erasure::Everything,
                    &format!("{kept}\nErase everything in {} for good?", cx.folder),
                )?;
                // All that can be waiting now is the word that a call for help is over.
                let sent = if counted.preview { Ok(()) } else { cx.network().send() };
                sent.context("your helpers have not been told that your call is over; try `thereabouts sync`")
            }
        }
    }
}
