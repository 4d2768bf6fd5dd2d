//! Ready-made policies, a policy drafted from the answers, and the files of mining.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use serde_json::{Value, json};
use thereabouts_core::TaskHandle;
use thereabouts_core::learn::defaults::StartingChoice;
use thereabouts_wording::Wording;

use super::changes::Previewed;
use crate::context::Context;
use crate::english::plural;
use crate::terminal::shell_word;

#[derive(clap::Subcommand)]
pub enum Command {
    /// The ready-made policies for a group or for anyone, best fit first
    List { group: String },
    /// Put a ready-made policy in the place of a group's share rules
    #[command(after_help = "Example:\n  thereabouts defaults list Colleagues\n  \
        thereabouts defaults choose Colleagues \"Only at work\"")]
    Choose {
        group: String,
        title: String,
        #[command(flatten)]
        previewed: Previewed,
    },
    /// Show a whole policy drafted from your answers
    Draft {
        /// Put it in the place of the share rules of the groups that you have answered for
        #[arg(long)]
        accept: bool,
        #[command(flatten)]
        previewed: Previewed,
    },
    /// Print what you share as JSON, without coordinates, names or dates, for mining defaults from
    Profile,
    /// Add the defaults of a mined file to the ready-made policies
    Load { file: PathBuf },
}

impl Command {
    pub fn run(self, cx: &Context) -> Result<()> {
        let now = cx.now();
        let wording = cx.wording()?;
        match self {
            Self::List { group } => {
                let choices = cx.agent.learning().starting_choices(&group, &now, None)?;
                let data = |it: &StartingChoice| {
                    let title = wording.ready_made(it.kind);
                    let sentences = sentences(it, &group, &wording);
                    json!({"title": title, "sentences": sentences, "fit": it.fit, "answers": it.answers, "waits_for": it.waits_for})
                };
                cx.show(&choices.iter().map(data).collect::<Value>(), |_| {
                    choices.iter().flat_map(|choice| describe(choice, &group, &wording)).collect()
                })
            }
            Self::Choose { group, title, previewed } => {
                let mut choices = cx.agent.learning().starting_choices(&group, &now, None)?.into_iter();
                let choice = choices.find(|choice| wording.ready_made(choice.kind).eq_ignore_ascii_case(&title));
                let unknown = || {
                    format!("no choice is called \"{title}\"; see `thereabouts defaults list {}`", shell_word(&group))
                };
                let choice = choice.with_context(unknown)?;
                if let Some(warning) = wording.still_shared(&choice.still_shared_by) {
                    eprintln!("{warning}");
                }
                previewed.apply(cx, &choice.change)
            }
            Self::Draft { accept, previewed } => draft(cx, (accept || previewed.preview).then_some(previewed)),
            Self::Profile => {
                let profile = cx.agent.learning().export_profile(&now)?;
                cx.show(&serde_json::from_str::<Value>(&profile)?, |_| vec![profile])
            }
            Self::Load { file } => {
                let load = || anyhow::Ok(cx.agent.learning().load_defaults(&std::fs::read(&file)?)?);
                let count = load().with_context(|| file.display().to_string())?;
                cx.show(&json!({"defaults": count}), |_| vec![format!("Loaded {}.", plural(count, "default"))])
            }
        }
    }
}

fn sentences(choice: &StartingChoice, group: &str, wording: &Wording) -> Vec<String> {
    let mut sentences: Vec<String> = choice.rules.iter().map(|rule| wording.rule(rule)).collect();
    if sentences.is_empty() {
        sentences.push(format!("No rule of its own for {}.", wording.who(&[group.into()])));
    }
    sentences.extend(wording.still_shared(&choice.still_shared_by));
    sentences
}

fn describe(choice: &StartingChoice, group: &str, wording: &Wording) -> Vec<String> {
    let answers = plural(choice.answers, "answer");
    let fit = choice.fit.map(|fit| format!(" (fit with {answers}: {:.0}%)", 100.0 * fit)).unwrap_or_default();
    let mut lines = vec![format!("{}{fit}", wording.ready_made(choice.kind))];
    lines.extend(sentences(choice, group, wording).iter().map(|sentence| format!("  {sentence}")));
    if !choice.waits_for.is_empty() {
        let kinds = wording.and(choice.waits_for.iter().map(|kind| kind.word()));
        lines.push(format!("  Takes effect once you have a place of the kind {kinds}."));
    }
    lines
}

fn draft(cx: &Context, accepted: Option<Previewed>) -> Result<()> {
    let draft = cx.agent.learning().draft_policy(&cx.now(), &TaskHandle::default())?;
    let draft =
        draft.context("a draft needs answers that allow something, from two days or more: thereabouts audit")?;
    if let Some(previewed) = accepted {
        return previewed.apply(cx, &draft.change);
    }
    let wording = cx.wording()?;
    let sentences: Vec<String> = draft.rules.iter().map(|rule| wording.rule(rule)).collect();
    cx.show(&json!({"sentences": sentences, "accuracy": draft.accuracy, "answers": draft.answers, "breaks": draft.breaks.count}), |_| {
        let answers = plural(draft.answers, "answer");
        let mut lines = vec![match draft.accuracy {
            Some(right) => {
                format!("From {answers}, and {:.0}% right on days that were held back:", (100.0 * right).floor())
            }
            None => format!("From {answers}, about too few stays to tell how well it would do:"),
        }];
        lines.extend(sentences.iter().map(|sentence| format!("  {sentence}")));
        if let Some(example) = draft.breaks.examples.first() {
            lines.push(format!("Gets wrong {}, such as {}", plural(draft.breaks.count, "answer"), wording.example(example)));
        }
        lines.push("To take it: thereabouts defaults draft --accept".into());
        lines
    })
}
