//! The one way in which commands change the policy: preview, consent where it shares more, apply, report.

use anyhow::Result;
use thereabouts_core::policy::{Alteration, Change, Preview};
use thereabouts_wording::Wording;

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
            return cx.tell(&preview, |preview, wording| {
                [vec!["If you did this:".into()], changes(preview, wording), effects(preview, wording)].concat()
            });
        }
        let is_shown = (preview.widens() || !preview.takeovers.is_empty()) && cx.is_interactive() && !cx.yes;
        if is_shown {
            cx.agree(&effects(&preview, &cx.wording()?), "Go ahead?")?;
        }
        let made = Preview { version: make(preview.version)?, ..preview };
        cx.tell(&made, |made, wording| match made.changes.is_empty() {
            true => vec!["Nothing needed changing.".into()],
            false if is_shown => changes(made, wording),
            false => {
                let heading = vec!["This is in force now. If they asked:".into()];
                [changes(made, wording), heading, effects(made, wording)].concat()
            }
        })
    }
}

fn changes(preview: &Preview, wording: &Wording) -> Vec<String> {
    preview.changes.iter().map(|change| wording.alteration(change)).collect()
}

/// What the rules alone would give. A pause or a missing pairing may still keep it back, so no line says "can see".
pub fn effects(preview: &Preview, wording: &Wording) -> Vec<String> {
    let mut lines: Vec<String> = preview.gains.iter().map(|effect| format!("  + {}", wording.effect(effect))).collect();
    lines.extend(preview.exposures.iter().map(|exposure| format!("  + {}", wording.exposure(exposure))));
    let begun = preview.changes.iter().filter(|change| matches!(change, Alteration::ArrivalsBegun { .. }));
    lines.extend(begun.map(|change| format!("  + {}", wording.alteration(change))));
    if lines.is_empty() {
        lines.push("  Nobody would see more than before.".into());
    }
    lines.extend(preview.unhidden.iter().map(|place| format!("  ! {}", wording.unhidden(place))));
    lines.extend(preview.takeovers.iter().map(|stints| format!("  ! {}", wording.takeover(stints))));
    lines.extend(preview.losses.iter().map(|effect| format!("  - {}", wording.effect(effect))));
    lines.extend(wording.overrides(&preview.overrides).iter().map(|sentence| format!("  ! {sentence}")));
    lines
}
