//! Backing up and restoring.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use thereabouts_core::{AgentError, Erasure, TaskHandle, check_backup, set_aside};
use thereabouts_maps::MapServer;
use thereabouts_screens::maps_folder;

use super::delivery::deliver_to_all;
use super::forget::Counted;
use super::history::new_file;
use crate::context::{Context, path_text};
use crate::input;
use crate::options::Options;
use crate::terminal::{is_attended, with_progress};

const PASSPHRASE: &str = "The passphrase is asked for, or read from standard input.";

/// A new passphrase is typed twice, since a slip in it would lock the backup for good.
#[derive(PartialEq)]
enum Typed {
    Once,
    Twice,
}

fn passphrase(typed: Typed) -> Result<String> {
    if !is_attended() {
        return Ok(input::text()?.lines().next().unwrap_or_default().into());
    }
    let first = rpassword::prompt_password("Passphrase: ")?;
    ensure!(typed == Typed::Once || first == rpassword::prompt_password("Again: ")?, "the two passphrases differ");
    Ok(first)
}

#[derive(clap::Args)]
#[command(after_help = format!("{PASSPHRASE} Nobody can recover it.\n\nExample:\n  thereabouts backup thereabouts.age"))]
pub struct Backup {
    file: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl Backup {
    pub fn run(self, cx: &Context) -> Result<()> {
        let path = new_file(self.file, self.force)?;
        let passphrase = passphrase(Typed::Twice)?;
        MapServer::adopt_former_choice(&cx.agent, &maps_folder(&cx.app_folder()))?;
        with_progress("Backing up", |task| cx.agent.history().back_up(&path, passphrase, task, Some(cx.now())))?;
        cx.agent.history().note_backup_saved(&cx.now())?;
        cx.done(format!("Your history, rules, contacts and settings are in {path}. Map files are not."))
    }
}

#[derive(clap::Args)]
#[command(after_help = PASSPHRASE)]
pub struct Restore {
    file: PathBuf,
    /// Replace what this install holds. A damaged database is moved to set-aside/ in its folder
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    counted: Counted,
}

impl Restore {
    pub fn run(self, options: &Options) -> Result<()> {
        ensure!(self.file.is_file(), "there is no file {}", self.file.display());
        let path = path_text(self.file)?;
        let (cx, passphrase) = match Context::open(options)
            .and_then(|cx| Ok(cx.agent.history().check_integrity().map(|()| cx)?))
        {
            Err(error)
                if self.replace
                    && !self.counted.preview
                    && matches!(error.downcast_ref(), Some(AgentError::Damaged)) =>
            {
                let passphrase = passphrase(Typed::Once)?;
                check_backup(&path, passphrase.clone(), &TaskHandle::default())?;
                set_aside(&options.folder()?)?;
                (Context::open(options)?, passphrase)
            }
            opened => {
                let cx = opened?;
                let is_empty = cx.agent.history().is_empty()?;
                let may_replace = self.replace || self.counted.preview;
                ensure!(may_replace || is_empty, "this install holds history or rules; add --replace to lose them");
                let needs_a_look = self.counted.preview || !is_empty;
                if needs_a_look && !self.counted.agree(&cx, &Erasure::Everything, "Replace all this by the backup?")? {
                    return Ok(());
                }
                (cx, passphrase(Typed::Once)?)
            }
        };
        with_progress("Restoring", |task| {
            cx.agent.history().restore(&path, passphrase, &cx.now(), task, self.replace)
        })?;
        thereabouts_screens::clear_transit(&cx.app_folder())?;
        cx.read_health_spots()?;
        let lines = [
            "Restored, and paused. Check `contact list` and `rule list`, since they may have changed after the backup.",
            "A backup holds no map files, and none of a phone's own switches, such as its permissions.",
            "Each contact is offered new keys. Until they agree you cannot ask or answer them, nor call them for help.",
            "Once their phones have replied, compare the codes of `pair list`, `pair confirm NAME`, and then `resume`.",
        ];
        deliver_to_all(&cx, &cx.agent.rules().policy()?.contacts, || Ok(lines.map(String::from).into()))
    }
}
