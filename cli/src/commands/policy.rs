//! The policy as a file, its history, and undoing.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use thereabouts_core::Origin;
use thereabouts_core::policy::{Change, Rulebook, parse_policy, policy_to_toml};

use super::changes::Previewed;
use crate::context::Context;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the policy as TOML
    Show,
    /// Replace the policy by a TOML or JSON file; a running pause stays
    #[command(after_help = "Example:\n  thereabouts policy show > policy.toml\n  \
        thereabouts policy set policy.toml --preview\n  thereabouts policy set policy.toml")]
    Set {
        file: PathBuf,
        #[command(flatten)]
        previewed: Previewed,
    },
    /// The changes that have been made, newest first
    History {
        /// How many
        #[arg(long, short = 'n', default_value_t = 20)]
        most: u32,
    },
}

impl Command {
    pub fn run(self, cx: &Context) -> Result<()> {
        match self {
            Self::Show => {
                let policy = cx.agent.rules().policy()?;
                let text = policy_to_toml(&policy)?;
                cx.show(&policy, |_| vec![text.trim_end().into()])
            }
            Self::Set { file, previewed } => {
                let read = || anyhow::Ok(Rulebook::new(parse_policy(&std::fs::read(&file)?)?)?.policy().clone());
                previewed.apply(cx, &Change::Replace { policy: read().with_context(|| file.display().to_string())? })
            }
            Self::History { most } => history(cx, most),
        }
    }
}

fn history(cx: &Context, most: u32) -> Result<()> {
    cx.tell(&cx.agent.rules().revisions(most, None)?, |revisions, wording| {
        let mut lines = vec![];
        for revision in revisions {
            let origin = match revision.origin {
                Origin::Owner => "",
                Origin::Suggestion => ", a suggestion",
                Origin::Undo => ", an undo",
                Origin::Restore => ", a restore",
            };
            lines.push(format!("{:>3}  {}{origin}", revision.version, wording.instant(revision.time)));
            let then = wording.at(revision.time);
            lines.extend(revision.changes.iter().map(|change| format!("       {}", then.alteration(change))));
            lines.extend(revision.changes.is_empty().then(|| "       Nothing that can still be shown.".into()));
        }
        if lines.is_empty() { vec!["Nothing has been changed yet.".into()] } else { lines }
    })
}

#[derive(clap::Args)]
pub struct Undo {
    /// The change's number in `policy history` [default: the last]
    number: Option<i64>,
    #[command(flatten)]
    previewed: Previewed,
}

impl Undo {
    pub fn run(self, cx: &Context) -> Result<()> {
        let now = cx.now();
        let last = cx.agent.rules().revisions(1, None)?.pop().map(|revision| revision.version);
        let version = self.number.or(last).context("nothing has been changed yet")?;
        let preview = cx.agent.rules().preview_undo(version, &now)?;
        self.previewed.carry_out(cx, preview, |previewed| cx.agent.rules().undo(version, &now, Some(previewed)))
    }
}
