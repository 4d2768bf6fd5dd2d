//! Files: history in and out, and maps.

use std::path::PathBuf;

use askama::Template;
use jiff::SignedDuration;
use thereabouts_core::formats::ExportFormat;
use thereabouts_core::policy::plural;
use thereabouts_core::{Erasure, ImportId, ImportSummary, Now, Result, Span};

use crate::context::Cx;
use crate::fields::{gone, key};
use crate::parts::{Choices, FileButton, Row, Rows, Sheet};
use crate::response::{Page, Step, Tab};
use crate::worker::{Finished, Job};
use crate::{FilePurpose, HostAction, Screens};

impl std::str::FromStr for FilePurpose {
    type Err = thereabouts_core::AgentError;

    fn from_str(word: &str) -> Result<Self> {
        [("history", Self::History), ("map", Self::Map), ("backup", Self::Backup)]
            .into_iter()
            .find_map(|(known, purpose)| (known == word).then_some(purpose))
            .ok_or_else(gone)
    }
}

pub fn pick(cx: &Cx<'_>) -> Result<Step> {
    cx.app.worker.check_idle()?;
    cx.hand_to_host(HostAction::PickFile { purpose: cx.fields.get("for")? })
}

/// Starts what a picked file is for, and gives the page to show.
pub fn picked(app: &Screens, purpose: FilePurpose, file: PathBuf, now: &Now) -> Result<&'static str> {
    let (files, atlas, now) = (app.files.clone(), app.atlas.clone(), now.clone());
    match purpose {
        FilePurpose::Backup => return Ok("restore?picked=yes"),
        FilePurpose::History => {
            app.worker.run(Job { next: ["places", "import"], ..Job::new("Importing", "") }, move |agent, task| {
                let summary = agent.import_files(&[file.to_string_lossy().into()], &now, task);
                files.clear().and(summary).map(|summary| Finished::new("Imported", describe(&summary)))
            })
        }
        FilePurpose::Map => app.worker.run(Job::unstoppable("Adding the map", "maps"), move |_, _| {
            let added = atlas.add(&file, &file.file_name().unwrap_or_default().to_string_lossy());
            files.clear().and(added).map(|()| Finished::new("Map added", ["It is drawn wherever it has streets."]))
        }),
    }
    .map(|()| "working")
}

fn added(fixes: u64, visits: u64) -> String {
    match visits {
        0 => plural(fixes, "location"),
        _ => format!("{} and {}", plural(fixes, "location"), plural(visits, "visit")),
    }
}

fn describe(summary: &ImportSummary) -> Vec<String> {
    let known = (summary.duplicates > 0).then(|| format!("Already here: {}.", plural(summary.duplicates, "record")));
    let skipped = summary.reasons.iter().map(|it| format!("Skipped {}: {}.", plural(it.count, "record"), it.reason));
    [format!("Added {}.", added(summary.fixes, summary.visits))].into_iter().chain(known).chain(skipped).collect()
}

#[derive(Template)]
#[template(path = "files.html")]
struct Files {
    lede: &'static str,
    button: FileButton,
    note: &'static str,
    rows: Rows,
}

pub fn import_page(cx: &Cx<'_>) -> Result<Page> {
    let rows = cx.agent.imports()?.into_iter().map(|it| {
        let detail = format!("{} · {}", added(it.fixes, it.visits), cx.wording.instant(it.time));
        Row::plain(it.name).detail(detail).button("Take back", format!("take-back?id={}", it.id.0))
    });
    let files = Files {
        lede: "Start from the history that you already have. It is read here, and goes nowhere else.",
        button: FileButton::new(cx, "history", "Choose a file"),
        note: "Google Timeline and Takeout, GPX, KML, GeoJSON, Overland, OwnTracks and CSV, zipped or not.",
        rows: Rows::new("Imported so far", rows),
    };
    Ok(Page::new(Tab::Today, "Import history", &files)?.back("settings"))
}

pub fn take_back(cx: &Cx<'_>) -> Result<Step> {
    let id = ImportId(cx.fields.get("id")?);
    let sheet = Sheet::new("Take this import back?", "Take it back");
    cx.erase(
        sheet.saying("Your answers stay, and so does what another import also holds."),
        Erasure::Import { id },
        "import",
    )
}

pub fn maps_page(cx: &Cx<'_>) -> Result<Page> {
    let rows = cx.app.atlas.files().into_iter().map(|it| {
        let detail = format!("{:.1} MB · {}", it.bytes as f64 / 1e6, it.attribution);
        Row::new("map", &it.name).detail(detail).button("Remove", format!("map-remove?k={}", key(&it.name)))
    });
    let files = Files {
        lede: "Loading maps from the internet would tell a server where you are, so streets are drawn from a file of your own.",
        button: FileButton::new(cx, "map", "Add a map file"),
        note: "A PMTiles or MBTiles file of your city, in the Protomaps or OpenMapTiles style. It also helps to name your places.",
        rows: Rows::new("Your maps", rows),
    };
    Ok(Page::new(Tab::Today, "Maps", &files)?.back("settings"))
}

pub fn remove_map(cx: &Cx<'_>) -> Result<Step> {
    let name = cx.fields.named(cx.app.atlas.files().iter().map(|file| &file.name))?;
    if !cx.is_confirmed() {
        return Ok(Step::Ask(Sheet::new(format!("Remove {name}?"), "Remove").dangerous()));
    }
    cx.app.atlas.remove(&name).and_then(|()| cx.done("", "The map has been removed."))
}

#[derive(Template)]
#[template(path = "export.html")]
struct Export {
    format: Choices,
    days: Choices,
}

const FORMATS: [(&str, &str, ExportFormat, &str); 3] = [
    ("gpx", "GPX", ExportFormat::Gpx, "application/gpx+xml"),
    ("geojson", "GeoJSON", ExportFormat::Geojson, "application/geo+json"),
    ("csv", "CSV", ExportFormat::Csv, "text/csv"),
];

pub fn export_page(_: &Cx<'_>) -> Result<Page> {
    let export = Export {
        format: Choices::segments("format", "As")
            .of(FORMATS.map(|(ending, label, ..)| (ending, label)), |&it| it == "gpx"),
        days: Choices::segments("days", "How much")
            .of([("7", "A week"), ("30", "A month"), ("", "All of it")], |it| it.is_empty()),
    };
    Ok(Page::new(Tab::Today, "Export history", &export)?.back("settings"))
}

pub fn export(cx: &Cx<'_>) -> Result<Step> {
    let (ending, _, format, media_type) =
        FORMATS.into_iter().find(|it| it.0 == cx.fields.text("format")).ok_or_else(gone)?;
    let since = |days: u16| Span { start: cx.now.time - SignedDuration::from_hours(24 * i64::from(days)), ..Span::ALL };
    let (span, files) = (cx.fields.optional("days")?.map(since), cx.app.files.clone());
    let name = format!("thereabouts-{}.{ending}", cx.now.zone.wall_clock(cx.now.time).date());
    cx.start(Job::new("Exporting", "settings"), move |agent, _, task| {
        let file = files.outgoing(name, media_type)?;
        let text = format!(
            "It holds {}, and is not locked.",
            plural(agent.export_history(&file.path, format, task, span)?, "location")
        );
        Ok(Finished { file: Some(file), ..Finished::new("Your file is ready", [text]) })
    })
}
