//! Files that the owner picks, and history in and out.

use std::path::PathBuf;

use askama::Template;
use jiff::SignedDuration;
use thereabouts_core::formats::ExportFormat;
use thereabouts_core::{AgentError, Erasure, ImportId, ImportSummary, Now, Problem, Span};
use thereabouts_maps::read_health_spots;
use thereabouts_wording::Wording;

use crate::app::App;
use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::{Choices, FileButton, Row, Rows};
use crate::response::{Page, Step, Tab};
use crate::worker::{Finished, Job};
use crate::{FilePurpose, HostAction};

/// Any more would push the next step off the page.
const SHOWN_OMISSIONS: usize = 20;

pub fn pick(cx: &Cx<'_>) -> Result<Step> {
    cx.app.worker.check_idle()?;
    cx.hand_to_host(HostAction::PickFile {
        purpose: FilePurpose::from_word(cx.fields.text("for")).ok_or(Failure::Gone)?,
    })
}

/// Starts what a picked file is for, and gives the page to show.
pub fn picked(app: &App, purpose: FilePurpose, file: PathBuf, now: &Now) -> Result<&'static str, AgentError> {
    let words = app.wording(now);
    let files = app.files.clone();
    let atlas = app.atlas.clone();
    let picked_at = now.clone();
    match purpose {
        FilePurpose::Backup => return Ok("restore?picked=yes"),
        FilePurpose::History => start_import(app, file, vec![], now),
        FilePurpose::Map => app.worker.run(Job::unstoppable(words.say("maps-adding"), "maps"), move |agent, _| {
            let added = atlas.add(&file, &file.file_name().unwrap_or_default().to_string_lossy());
            files.clear().and(added)?;
            read_health_spots(atlas.folder(), agent, &picked_at)?;
            Ok(Finished::new(words.say("maps-added"), [words.say("maps-added-text")]))
        }),
    }
    .map(|()| "working")
}

/// Imports `file`, of which the owner may have said that only `devices` are theirs.
pub fn start_import(app: &App, file: PathBuf, devices: Vec<String>, now: &Now) -> Result<(), AgentError> {
    let words = app.wording(now);
    let files = app.files.clone();
    let now = now.clone();
    let job = Job::new(words.say("import-under-way"), "places").or_back_to("import");
    app.worker.run(job, move |agent, task| {
        let summary = agent.history().import_files_of(&[file.to_string_lossy().into()], &devices, &now, task);
        // The file is needed once more when the owner has chosen.
        if summary.as_ref().err().and_then(devices_to_choose_from).is_none() {
            files.clear()?;
        }
        let summary = summary?;
        let lines = describe(&words, &summary);
        Ok(Finished { import: Some(Box::new(summary)), ..Finished::new(words.say("import-done"), lines) })
    })
}

pub fn devices_to_choose_from(error: &AgentError) -> Option<&[String]> {
    if let Some(Problem::SeveralDevices { names }) = error.problem() { Some(names) } else { None }
}

fn added(words: &Wording, fixes: u64, visits: u64) -> String {
    let fixes = (fixes > 0).then(|| words.say("import-locations").with("count", fixes));
    let visits = (visits > 0).then(|| words.say("import-visits").with("count", visits));
    words.and(fixes.into_iter().chain(visits))
}

fn describe(words: &Wording, summary: &ImportSummary) -> Vec<String> {
    let mut lines = vec![match summary.fixes + summary.visits {
        0 => words.say("import-nothing-new"),
        _ => words.say("import-added").with("what", added(words, summary.fixes, summary.visits)),
    }];
    if summary.duplicates > 0 {
        lines.push(words.say("import-already-here").with("count", summary.duplicates));
    }
    for skipped in &summary.reasons {
        lines.push(
            words.say("import-skipped").with("count", skipped.count).with("reason", words.skip_reason(skipped.reason)),
        );
    }
    let shown = summary.left_out.iter().take(SHOWN_OMISSIONS).map(|omission| words.omission(omission));
    let more = summary.left_out.len().saturating_sub(SHOWN_OMISSIONS) as u64 + summary.more_left_out;
    let more = (more > 0).then(|| words.say("left-out-more").with("count", more).into());
    lines.into_iter().map(String::from).chain(shown).chain(more).collect()
}

#[derive(Template)]
#[template(path = "files.html")]
struct Files {
    lede: String,
    button: FileButton,
    note: String,
    rows: Rows,
}

pub fn import_page(cx: &Cx<'_>) -> Result<Page> {
    let rows = cx.agent.history().imports()?.into_iter().map(|it| {
        let detail = format!("{} · {}", added(&cx.words, it.fixes, it.visits), cx.words.instant(it.time));
        Row::plain(it.name).detail(detail).button(cx.say("import-take-back"), format!("take-back?id={}", it.id.0))
    });
    let files = Files {
        lede: cx.say("import-intro").into(),
        button: FileButton::new(cx, "history", cx.say("data-choose-file")),
        note: cx.say("import-formats").into(),
        rows: Rows::new(cx.say("data-imported-so-far"), rows),
    };
    Ok(Page::new(Tab::Today, cx.say("import-history"), &files)?.back("settings"))
}

pub fn take_back(cx: &Cx<'_>) -> Result<Step> {
    let id = ImportId(cx.fields.get("id")?);
    let sheet = cx.sheet(cx.say("import-take-back-question"), cx.say("take-it-back"));
    cx.erase(sheet.saying(cx.say("import-take-back-text")), Erasure::Import { id }, "import")
}

#[derive(Template)]
#[template(path = "export.html")]
struct Export {
    words: Wording,
    format: Choices,
    days: Choices,
}

const FORMATS: [(&str, &str, ExportFormat, &str); 3] = [
    ("gpx", "GPX", ExportFormat::Gpx, "application/gpx+xml"),
    ("geojson", "GeoJSON", ExportFormat::Geojson, "application/geo+json"),
    ("csv", "CSV", ExportFormat::Csv, "text/csv"),
];

pub fn export_page(cx: &Cx<'_>) -> Result<Page> {
    let export = Export {
        words: cx.words.clone(),
        format: Choices::segments("format", cx.say("export-format"))
            .of(FORMATS.map(|(ending, label, ..)| (ending, label)), |&it| it == "gpx"),
        days: Choices::segments("days", cx.say("export-period"))
            .of([("7", cx.say("export-week")), ("30", cx.say("export-month")), ("", cx.say("export-all"))], |it| {
                it.is_empty()
            }),
    };
    Ok(Page::new(Tab::Today, cx.say("export-history"), &export)?.back("settings"))
}

pub fn export(cx: &Cx<'_>) -> Result<Step> {
    let (ending, _, format, media_type) =
        FORMATS.into_iter().find(|it| it.0 == cx.fields.text("format")).ok_or(Failure::Gone)?;
    let since = |days: u16| Span { start: cx.now.time - SignedDuration::from_hours(24 * i64::from(days)), ..Span::ALL };
    let span = cx.fields.optional("days")?.map(since);
    let files = cx.app.files.clone();
    let name = format!("thereabouts-{}.{ending}", cx.now.zone.wall_clock(cx.now.time).date());
    let words = cx.words.clone();
    cx.check_owner()?;
    cx.start(Job::new(cx.say("export-under-way"), "settings"), move |agent, now, task| {
        let file = files.outgoing(name, media_type)?;
        let count = agent.history().export_history(&file.path, format, task, span, Some(now.clone()))?;
        let text = match count {
            0 => words.say("export-holds-stays").with("count", agent.history().stints(span)?.len() as u64),
            _ => words.say("export-holds").with("count", count),
        };
        Ok(Finished { file: Some(file), ..Finished::new(words.say("export-is-ready"), [text]) })
    })
}
