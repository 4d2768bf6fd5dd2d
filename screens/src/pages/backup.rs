//! Backing up, restoring, and moving to a new phone.

use askama::Template;
use thereabouts_core::{Erasure, Settings};
use thereabouts_maps::{MapServer, read_health_spots};
use thereabouts_wording::Wording;

use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::{FileButton, Row, Rows};
use crate::response::{Page, Step, Tab};
use crate::worker::{Finished, Job};

#[derive(Template)]
#[template(path = "backup.html")]
struct Backup {
    words: Wording,
    restore: Rows,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let restore = Rows::new("", [Row::new("undo", cx.say("restore-backup")).to("restore")]);
    Ok(Page::new(Tab::Today, cx.say("backup"), &Backup { words: cx.words.clone(), restore })?.back("settings"))
}

pub fn back_up(cx: &Cx<'_>) -> Result<Step> {
    let passphrase = cx.fields.raw("passphrase").to_owned();
    let files = cx.app.files.clone();
    if passphrase != cx.fields.raw("again") {
        return Err(Failure::form("again", cx.say("backup-passphrases-differ")));
    }
    cx.check_owner()?;
    MapServer::adopt_former_choice(cx.agent, cx.app.atlas.folder())?;
    let words = cx.words.clone();
    let name = format!("thereabouts-{}.age", cx.now.zone.wall_clock(cx.now.time).date());
    cx.start(Job::new(cx.say("backup-under-way"), "settings").or_back_to("backup"), move |agent, now, task| {
        let file = files.outgoing(name, "application/octet-stream")?;
        agent.history().back_up(&file.path, passphrase, task, Some(now.clone()))?;
        let text = words.say("backup-save-it");
        Ok(Finished { file: Some(file), is_backup: true, ..Finished::new(words.say("backup-is-ready"), [text]) })
    })
}

#[derive(Template)]
#[template(path = "restore.html")]
struct Restore {
    words: Wording,
    picked: Option<String>,
    button: FileButton,
}

pub fn restore_page(cx: &Cx<'_>) -> Result<Page> {
    let file = cx.app.files.waiting().filter(|_| cx.fields.has("picked"));
    let picked = file.and_then(|file| Some(file.file_name()?.to_string_lossy().into_owned()));
    let restore = Restore {
        words: cx.words.clone(),
        picked,
        button: FileButton::new(cx, "backup", cx.say("restore-choose-file")),
    };
    let (tab, back) = if cx.settings.set_up { (Some(Tab::Today), "backup") } else { (None, "./") };
    Ok(Page::new(tab, cx.say("restore-backup"), &restore)?.back(back))
}

pub fn restore(cx: &Cx<'_>) -> Result<Step> {
    if !cx.is_confirmed() && !cx.agent.history().is_empty()? {
        let lost = cx.agent.history().preview_erasure(&Erasure::Everything, cx.now)?;
        return Ok(Step::Ask(
            cx.sheet(cx.say("restore-replace-question"), cx.say("restore-replace-confirm")).erasing(&lost, 0),
        ));
    }
    let files = cx.app.files.clone();
    let passphrase = cx.fields.raw("passphrase").to_owned();
    let file = files.waiting().ok_or(Failure::Gone)?;
    let replace = cx.is_confirmed();
    let atlas = cx.app.atlas.clone();
    let words = cx.words.clone();
    cx.start(Job::new(cx.say("restore-under-way"), "./").or_back_to("restore?picked=yes"), move |agent, now, task| {
        agent.history().restore(&file.to_string_lossy(), passphrase, now, task, replace)?;
        agent.set_settings(&Settings { set_up: true, ..agent.settings()? }, now)?;
        files.clear()?;
        read_health_spots(atlas.folder(), agent, now)?;
        Ok(Finished::new(words.say("restore-done"), [words.say("restore-is-paused"), words.say("restore-left-out")]))
    })
}

pub fn move_page(cx: &Cx<'_>) -> Result<Page> {
    let steps = [
        Row::numbered(1, cx.say("move-back-up")).detail(cx.say("move-back-up-detail")).to("backup"),
        Row::numbered(2, cx.say("move-restore")).detail(cx.say("move-restore-detail")),
        Row::numbered(3, cx.say("move-resume")).detail(cx.say("move-resume-detail")),
        Row::numbered(4, cx.say("move-erase")).detail(cx.say("move-erase-detail")).to("settings"),
    ];
    Ok(Page::new(Tab::Today, cx.say("move-to-new-phone"), &Rows::new("", steps))?.back("settings"))
}
