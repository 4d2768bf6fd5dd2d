//! Backing up, restoring, and moving to a new phone.

use askama::Template;
use thereabouts_core::{AgentError, Erasure, Result, Settings};

use crate::context::Cx;
use crate::fields::gone;
use crate::parts::{FileButton, Row, Rows, Sheet};
use crate::response::{Page, Step, Tab};
use crate::worker::{Finished, Job};

#[derive(Template)]
#[template(path = "backup.html")]
struct Backup {
    restore: Rows,
}

pub fn page(_: &Cx<'_>) -> Result<Page> {
    let restore = Rows::new("", [Row::new("undo", "Restore a backup").to("restore")]);
    Ok(Page::new(Tab::Today, "Backup", &Backup { restore })?.back("settings"))
}

pub fn back_up(cx: &Cx<'_>) -> Result<Step> {
    let (passphrase, files) = (cx.fields.raw("passphrase").to_owned(), cx.app.files.clone());
    if passphrase != cx.fields.raw("again") {
        return Err(AgentError::invalid("the two passphrases differ"));
    }
    let name = format!("thereabouts-{}.age", cx.now.zone.wall_clock(cx.now.time).date());
    cx.start(Job { next: ["settings", "backup"], ..Job::new("Backing up", "") }, move |agent, _, task| {
        let file = files.outgoing(name, "application/octet-stream")?;
        agent.back_up(&file.path, passphrase, task)?;
        let text = "Save it somewhere else. Until you have, there is no backup.";
        Ok(Finished { file: Some(file), is_backup: true, ..Finished::new("Your backup is ready", [text]) })
    })
}

#[derive(Template)]
#[template(path = "restore.html")]
struct Restore {
    picked: Option<String>,
    button: FileButton,
}

pub fn restore_page(cx: &Cx<'_>) -> Result<Page> {
    let file = cx.app.files.waiting().filter(|_| cx.fields.has("picked"));
    let picked = file.and_then(|file| Some(file.file_name()?.to_string_lossy().into_owned()));
    let restore = Restore { picked, button: FileButton::new(cx, "backup", "Choose the backup") };
    let (tab, back) = if cx.settings.set_up { (Some(Tab::Today), "backup") } else { (None, "./") };
    Ok(Page::new(tab, "Restore a backup", &restore)?.back(back))
}

pub fn restore(cx: &Cx<'_>) -> Result<Step> {
    if !cx.is_confirmed() && !cx.agent.is_empty()? {
        let lost = cx.agent.preview_erasure(&Erasure::Everything, cx.now)?;
        return Ok(Step::Ask(Sheet::new("Replace everything here?", "Replace it").erasing(&lost)));
    }
    let (files, passphrase) = (cx.app.files.clone(), cx.fields.raw("passphrase").to_owned());
    let (file, replace, here) = (files.waiting().ok_or_else(gone)?, cx.is_confirmed(), cx.settings.clone());
    cx.start(Job { next: ["./", "restore?picked=yes"], ..Job::new("Restoring", "") }, move |agent, now, task| {
        agent.restore(&file.to_string_lossy(), passphrase, now, task, replace)?;
        let Settings { twelve_hour, miles, .. } = here;
        agent.set_settings(&Settings { twelve_hour, miles, set_up: true, ..agent.settings()? }, now)?;
        files.clear()?;
        Ok(Finished::new(
            "Restored",
            [
                "Sharing is paused until you have checked your people and rules.",
                "Map files and the phone’s own switches, such as its permissions, were not in the backup.",
            ],
        ))
    })
}

pub fn move_page(_: &Cx<'_>) -> Result<Page> {
    let steps = [
        Row::numbered(1, "Make a backup here").detail("It holds your history, rules and pairings.").to("backup"),
        Row::numbered(2, "Restore it on the new phone").detail("Choose “Restore a backup” on its first screen."),
        Row::numbered(3, "Erase this phone").detail("Or both would answer, each from where it is.").to("settings"),
        Row::numbered(4, "Resume on the new phone").detail("Nobody has to pair with you again."),
    ];
    Ok(Page::new(Tab::Today, "Move to a new phone", &Rows::new("", steps))?.back("settings"))
}
