//! History in and out, and the list of stints.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use serde_json::json;
use thereabouts_core::formats::ExportFormat;
use thereabouts_core::{AgentError, Erasure, ImportId, ImportSummary, Now, Problem, Span};
use thereabouts_wording::Wording;

use super::forget::Counted;
use crate::context::{Context, path_text};
use crate::english::{explain, plural};
use crate::input;
use crate::terminal::{spot, table, with_progress};

#[derive(clap::Args)]
#[command(after_help = "The format is told from the content. Times without an offset are read in --zone.\n\n\
    Examples:\n  thereabouts import takeout.zip\n  thereabouts --zone Europe/Amsterdam import 2019.csv.gz walk.gpx\n  \
    thereabouts import --device ana recorder/store")]
pub struct Import {
    /// Files, archives or folders
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// A person, device or file that is yours, where the files hold several histories. May be repeated
    #[arg(long = "device", value_name = "NAME", allow_negative_numbers = true)]
    devices: Vec<String>,
}

impl Import {
    pub fn run(self, cx: &Context) -> Result<()> {
        let paths = self.files.into_iter().map(path_text).collect::<Result<Vec<_>>>()?;
        let history = cx.agent.history();
        let summary =
            with_progress("Importing", |task| history.import_files_of(&paths, &self.devices, &cx.now(), task));
        let summary = summary.map_err(with_hint)?;
        let wording = cx.wording()?;
        cx.show(&summary, |summary| describe(summary, &wording))
    }
}

fn with_hint(error: impl Into<anyhow::Error>) -> anyhow::Error {
    let error = error.into();
    match error.downcast_ref().and_then(AgentError::problem) {
        Some(Problem::SeveralDevices { .. }) => anyhow!("{} Name each with --device NAME.", explain(&error)),
        _ => error,
    }
}

fn describe(summary: &ImportSummary, wording: &Wording) -> Vec<String> {
    let mut lines = vec![match (summary.fixes, summary.visits) {
        (0, 0) => "Added nothing new.".into(),
        (0, visits) => format!("Added {}.", plural(visits, "visit")),
        (fixes, 0) => format!("Added {}.", plural(fixes, "fix")),
        (fixes, visits) => format!("Added {} and {}.", plural(fixes, "fix"), plural(visits, "visit")),
    }];
    lines.extend(summary.period.map(|Span { start, end }| {
        format!("The history runs from {} to {}.", wording.instant(start), wording.instant(end))
    }));
    lines.extend(
        (summary.duplicates > 0)
            .then(|| format!("Left out {}, repeated or already there.", plural(summary.duplicates, "record"))),
    );
    lines.extend(
        summary
            .reasons
            .iter()
            .map(|it| format!("Skipped {}: {}.", plural(it.count, "record"), wording.skip_reason(it.reason))),
    );
    lines.extend(summary.left_out.iter().map(|omission| wording.omission(omission)));
    let more = summary.more_left_out;
    lines.extend((more > 0).then(|| wording.say("left-out-more").with("count", more).into()));
    let has_added = summary.fixes + summary.visits > 0;
    lines.extend(has_added.then(|| "Next, name your places: thereabouts place list".into()));
    lines
}

#[derive(clap::Args)]
pub struct Imports {
    /// Erase what only this import holds
    #[arg(long, value_name = "ID")]
    take_back: Option<i64>,
    #[command(flatten)]
    counted: Counted,
}

impl Imports {
    pub fn run(self, cx: &Context) -> Result<()> {
        if let Some(id) = self.take_back {
            return self.counted.erase(cx, &Erasure::Import { id: ImportId(id) }, "Take this import back?");
        }
        let wording = cx.wording()?;
        cx.show(&cx.agent.history().imports()?, |imports| {
            let rows = imports.iter().map(|it| {
                let name = it.name.escape_debug().to_string();
                [it.id.0.to_string(), wording.instant(it.time), it.fixes.to_string(), it.visits.to_string(), name]
            });
            table(["ID", "When", "Fixes", "Visits", "Files"], rows, "Nothing has been imported.")
        })
    }
}

#[derive(clap::Args)]
pub struct Between {
    /// From this date or time
    #[arg(long, value_name = "TIME")]
    from: Option<String>,
    /// Up to this date or time, which is not included
    #[arg(long, value_name = "TIME")]
    to: Option<String>,
}

impl Between {
    fn span(&self, now: &Now) -> Result<Span> {
        let read = |text: &Option<String>, or| text.as_ref().map_or(Ok(or), |text| input::time(text, now));
        let span = Span { start: read(&self.from, Span::ALL.start)?, end: read(&self.to, Span::ALL.end)? };
        anyhow::ensure!(span.start < span.end, "--to must be later than --from");
        Ok(span)
    }
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  thereabouts stints --from 2027-05-01 --to 2027-05-08")]
pub struct Stints {
    #[command(flatten)]
    between: Between,
}

impl Stints {
    pub fn run(self, cx: &Context) -> Result<()> {
        let wording = cx.wording()?;
        let span = self.between.span(&cx.now())?;
        let otherwise = match span {
            Span::ALL => "No stints. Import some history: thereabouts import FILE",
            _ => "No stints in that time.",
        };
        cx.show(&cx.agent.history().stints(Some(span))?, |stints| {
            let rows = stints.iter().map(|it| {
                let when = wording.span(it.span, &it.zone);
                let length = wording.duration(it.span.duration());
                [it.id.0.to_string(), when, length, spot(it.place.as_deref(), it.point)]
            });
            table(["ID", "When", "For", "Where"], rows, otherwise)
        })
    }
}

#[derive(clap::Args)]
#[command(
    after_help = "The file is not encrypted.\n\nExample:\n  thereabouts export may.gpx --from 2027-05-01 --to 2027-06-01"
)]
pub struct Export {
    /// Its ending gives the format: .gpx, .geojson or .csv
    file: PathBuf,
    #[command(flatten)]
    between: Between,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl Export {
    pub fn run(self, cx: &Context) -> Result<()> {
        let format = match self.file.extension().map(|it| it.to_string_lossy().to_lowercase()).as_deref() {
            Some("gpx") => ExportFormat::Gpx,
            Some("geojson" | "json") => ExportFormat::Geojson,
            Some("csv") => ExportFormat::Csv,
            _ => bail!("the file's name must end in .gpx, .geojson or .csv"),
        };
        let span = self.between.span(&cx.now())?;
        let path = new_file(self.file, self.force)?;
        let fixes = with_progress("Exporting", |task| {
            cx.agent.history().export_history(&path, format, task, Some(span), Some(cx.now()))
        })?;
        let written = match fixes {
            0 => plural(cx.agent.history().stints(Some(span))?.len() as u64, "stint"),
            _ => plural(fixes, "fix"),
        };
        cx.show(&json!({ "fixes": fixes }), |_| vec![format!("Wrote {written} to {path}.")])
    }
}

/// A path to write to, which must not hold a file unless `force`.
pub fn new_file(path: PathBuf, force: bool) -> Result<String> {
    anyhow::ensure!(force || !path.exists(), "{} exists; add --force to replace it", path.display());
    path_text(path)
}
