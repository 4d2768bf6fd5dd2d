//! Suggestions.

use anyhow::{Result, anyhow, ensure};
use thereabouts_core::learn::NewPlace;
use thereabouts_core::policy::Preview;
use thereabouts_core::{Suggestion, SuggestionId, TaskHandle};
use thereabouts_maps::Atlas;
use thereabouts_wording::Wording;

use super::changes::{Previewed, effects};
use crate::context::Context;
use crate::english::{explain, plural};
use crate::terminal::spot;

#[derive(clap::Subcommand)]
pub enum Command {
    /// The edits that would best bring your rules to your answers
    List,
    /// Make an edit; `undo` takes it back
    #[command(after_help = "Example:\n  thereabouts suggest list\n  thereabouts suggest accept 1")]
    Accept {
        id: i64,
        /// Your name for the place that it adds; give one for each, in order
        #[arg(long = "name", value_name = "NAME")]
        names: Vec<String>,
        #[command(flatten)]
        previewed: Previewed,
    },
    /// Put an edit away until new answers speak for it
    Dismiss {
        id: i64,
        /// Take the dismissal back
        #[arg(long)]
        undo: bool,
    },
}

impl Command {
    pub fn run(self, cx: &Context) -> Result<()> {
        let now = cx.now();
        match self {
            Self::List => {
                cx.agent.learning().search(&now, &TaskHandle::default())?;
                let all = cx.agent.learning().suggestions()?.into_iter().map(|suggestion| previewed(cx, suggestion));
                cx.tell(&all.collect::<Result<Vec<_>>>()?, |all, wording| match all.is_empty() {
                    true => vec!["No suggestions. They come from your answers: thereabouts audit".into()],
                    false => {
                        all.iter().flat_map(|(suggestion, preview)| describe(suggestion, preview, wording)).collect()
                    }
                })
            }
            Self::Accept { id, names, previewed: how } => {
                let found = cx.agent.learning().suggestion(SuggestionId(id));
                let found =
                    found.map_err(|error| anyhow!("{} (`thereabouts suggest list`)", explain(&error.into())))?;
                let (mut suggestion, _) = previewed(cx, found)?;
                ensure!(names.len() <= suggestion.new_places.len(), "--name is given more often than it adds places");
                suggestion.give_names(&names, &cx.agent.rules().policy()?)?;
                let Suggestion { id, change, .. } = suggestion;
                let preview = cx.agent.preview(&change, &now)?;
                how.carry_out(cx, preview, |_| cx.agent.learning().accept(id, &now, Some(change)))
            }
            Self::Dismiss { id, undo: true } => {
                cx.agent.learning().undo_dismissal(SuggestionId(id), &now)?;
                cx.done("It can be suggested again.")
            }
            Self::Dismiss { id, undo: false } => {
                cx.agent.learning().dismiss(SuggestionId(id), &now)?;
                cx.done("It stays away until new answers speak for it.")
            }
        }
    }
}

/// A suggestion with names for the places that it would add, and who would newly see what by it.
fn previewed(cx: &Context, suggestion: Suggestion) -> Result<(Suggestion, Preview)> {
    let folder = thereabouts_screens::maps_folder(&cx.app_folder());
    // A map that cannot be read only costs the spot its name.
    let on_map = |point| Some(Atlas::open(&folder).ok()?.standing_at(point)?.name);
    let suggestion = cx.wording()?.with_names_from_map(suggestion, &cx.agent.rules().policy()?, on_map);
    let preview = cx.agent.preview(&suggestion.change, &cx.now())?;
    Ok((suggestion, preview))
}

fn describe(suggestion: &Suggestion, preview: &Preview, wording: &Wording) -> Vec<String> {
    let headline = format!("{}  {}", suggestion.id.0, wording.headline(suggestion));
    let mut lines = vec![headline, format!("  {}", wording.edit(&suggestion.summary))];
    lines.extend(wording.still_seeing_more(suggestion).map(|sentence| format!("  {sentence}")));
    for NewPlace { name, point, visited, zone, .. } in &suggestion.new_places {
        let visited = wording.date(zone.wall_clock(*visited).date());
        lines.push(format!(
            "  Adds \"{name}\" at {}, where you were on {visited}. `--name` names it.",
            spot(None, *point)
        ));
    }
    for (verb, tally) in [("Based on", &suggestion.fixes), ("Gets wrong", &suggestion.breaks)] {
        if let Some(example) = tally.examples.first() {
            lines.push(format!("  {verb} {}, such as {}", plural(tally.count, "answer"), wording.example(example)));
        }
    }
    [lines, effects(preview, wording), vec![String::new()]].concat()
}
