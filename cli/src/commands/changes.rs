//! The one way in which commands change the policy: preview, consent where it shares more, apply, report.

use anyhow::Result;
use thereabouts_core::policy::{Change, Preview};

use crate::context::Context;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Previewed {
    /// Only show who would newly see what
    #[arg(long)]
    pub preview: bool,
}

impl Previewed {
    pub fn apply(self, cx: &Context, change: &Change) -> Result<()> {
        let now = cx.now();
        self.carry_out(cx, cx.agent.preview(change, &now)?, |version| cx.agent.apply(change, &now, Some(version)))
    }

    /// `make` is given the version that was previewed, and gives the new one.
    pub fn carry_out(
        self,
        cx: &Context,
        preview: Preview,
        make: impl FnOnce(i64) -> thereabouts_core::Result<i64>,
    ) -> Result<()> {
        if self.preview {
            return cx.show(&preview, |it| [vec!["If you did this:".into()], it.changes.clone(), effects(it)].concat());
        }
        let is_shown = preview.widens() && cx.is_interactive() && !cx.yes;
        if is_shown {
            cx.agree(&effects(&preview), "Go ahead?")?;
        }
        let made = Preview { version: make(preview.version)?, ..preview };
        cx.show(&made, |made| match made.changes.is_empty() {
            true => vec!["Nothing needed changing.".into()],
            false if is_shown => made.changes.clone(),
            false => [made.changes.clone(), effects(made).iter().map(|line| now_true(line)).collect()].concat(),
        })
    }
}

pub fn effects(preview: &Preview) -> Vec<String> {
    let mut lines: Vec<String> = preview.gains.iter().map(|effect| format!("  + {}", effect.sentence)).collect();
    if lines.is_empty() {
        lines.push("  Nobody would see more than before.".into());
    }
    lines.extend(preview.unhidden.iter().map(|sentence| format!("  ! {sentence}")));
    lines.extend(preview.losses.iter().map(|effect| format!("  - {}", effect.sentence)));
    lines.extend(preview.overrides.iter().map(|found| format!("  ! {}", found.sentence)));
    lines
}

fn now_true(line: &str) -> String {
    line.replacen(" would newly see ", " can now see ", 1)
        .replacen(" would no longer see ", " can no longer see ", 1)
        .replacen(" would no longer be ", " is no longer ", 1)
        .replacen(" would see ", " can see ", 1)
}
