//! Downloading, adding, listing and removing maps.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context as _, Result, bail};
use serde::Serialize;
use serde_json::json;
use thereabouts_maps::{Atlas, Download, FoundTown, MapFile, MapServer, Region, USUAL_BYTES, map_title};
use thereabouts_screens::MapFetcher;

use super::changes::{Previewed, effects};
use crate::context::Context;
use crate::map_fetcher::HttpFetcher;
use crate::terminal::{table, with_progress};

const MOST_TOWNS: usize = 30;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the maps on this machine
    List,
    /// Download the streets around a town, or go on with a download that was cut
    #[command(after_help = "Examples:\n  thereabouts map download Lisbon\n  thereabouts map download \"Córdoba, ES\"")]
    Download {
        /// Its name, perhaps with a comma and its country's code
        town: String,
        /// Which of the towns of that name, as `map towns` numbers them
        #[arg(long, value_name = "NUMBER")]
        choice: Option<usize>,
        /// A PMTiles file of the planet, in the place of the chosen server
        #[arg(long, value_name = "URL")]
        from: Option<String>,
    },
    /// Find towns by name; nothing is fetched
    Towns { name: String },
    /// Add a PMTiles or MBTiles file
    Add { file: PathBuf },
    /// Remove a map, and with it the hospitals and practices that it keeps hidden
    Remove {
        /// Its name or its file, as `map list` gives them
        name: String,
        #[command(flatten)]
        previewed: Previewed,
    },
    /// Show or choose the server that maps are downloaded from
    Server {
        /// The address of a PMTiles file of the planet
        url: Option<String>,
        /// Go back to the usual server
        #[arg(long, conflicts_with = "url")]
        reset: bool,
    },
}

#[derive(Serialize)]
struct Listed {
    name: String,
    file: String,
    bytes: u64,
    bounds: thereabouts_core::Bounds,
}

impl From<MapFile> for Listed {
    fn from(map: MapFile) -> Self {
        Self { name: map.title, file: map.name, bytes: map.bytes, bounds: map.bounds }
    }
}

#[derive(Serialize)]
struct Town {
    choice: usize,
    name: &'static str,
    country: &'static str,
    near: Option<String>,
}

impl Command {
    pub fn run(self, cx: &Context) -> Result<()> {
        let atlas = Arc::new(Atlas::open(&thereabouts_screens::maps_folder(&cx.app_folder()))?);
        match self {
            Self::List => cx.show(&atlas.files().into_iter().map(Listed::from).collect::<Vec<_>>(), |maps| {
                let rows = maps.iter().map(|map| [map.name.clone(), megabytes(map.bytes), map.file.clone()]);
                let none = "No streets yet, so a hospital is hidden only once you have marked it. \
                    See `thereabouts map download --help`.";
                table(["Map", "Size", "File"], rows, none)
            }),
            Self::Download { town, choice, from } => {
                let server =
                    from.map_or_else(|| MapServer::chosen(&cx.agent, atlas.folder()), |address| address.parse())?;
                download(cx, &atlas, server, &choose(&atlas, &town, choice)?)
            }
            Self::Towns { name } => cx.show(&numbered(&atlas.find_towns(&name, MOST_TOWNS)), |towns| town_table(towns)),
            Self::Add { file } => {
                let name = file.file_name().unwrap_or_default().to_string_lossy();
                atlas.add(&file, &name).with_context(|| file.display().to_string())?;
                cx.read_health_spots()?;
                cx.done("The map has been added.")
            }
            Self::Remove { name, previewed } => remove(cx, &atlas, &name, previewed),
            Self::Server { url, reset } => {
                if url.is_some() || reset {
                    let server: Option<MapServer> = url.map(|address| address.parse()).transpose()?;
                    MapServer::choose(server.as_ref(), &cx.agent, atlas.folder())?;
                }
                let url = MapServer::chosen(&cx.agent, atlas.folder())?.to_string();
                cx.show(&json!({ "url": url }), |_| vec![format!("Maps are downloaded from {url}")])
            }
        }
    }
}

fn download(cx: &Context, atlas: &Arc<Atlas>, server: MapServer, town: &FoundTown) -> Result<()> {
    let region = Region::around(town.point);
    let words = cx.wording()?;
    let [least, most] = USUAL_BYTES.map(|bytes| bytes / 1_000_000);
    let size = words.say("streets-size").with("width", words.distance(region.width()));
    let notes = [
        size.with("least", least).with("most", most),
        words.say("streets-server-learns").with("server", server.host()),
    ];
    cx.agree(&notes.map(String::from), &format!("Download the streets around {}, {}?", town.name, town.country))?;

    let fetcher = HttpFetcher::new();
    let mut download = Download::start(atlas, server, region, town.name)?;
    while let Some(range) = download.next_range().filter(|_| download.progress().is_none()) {
        download.receive(fetcher.fetch(range))?;
    }
    if let Some(large) = download.progress().filter(|progress| progress.total > USUAL_BYTES[1])
        && let Err(refusal) = cx.agree(&[], &format!("It takes {}. Go on?", megabytes(large.total)))
    {
        download.cancel()?;
        return Err(refusal);
    }
    let map = with_progress("Downloading", |task| {
        while let Some(range) = download.next_range() {
            task.check()?;
            download.receive(fetcher.fetch(range))?;
            download.progress().into_iter().for_each(|it| task.report(it.done as f64 / it.total as f64));
        }
        download.finish()
    })?;
    cx.read_health_spots()?;
    cx.show(&Listed::from(map), |map| {
        vec![format!("Downloaded the streets around {}, {} ({}).", map.name, town.country, megabytes(map.bytes))]
    })
}

/// The town that the owner means. A server is told of it, so none is guessed: a name must be whole, and must be that of
/// one town, or of only one large town.
fn choose(atlas: &Atlas, name: &str, choice: Option<usize>) -> Result<FoundTown> {
    let towns = atlas.find_towns(name, MOST_TOWNS);
    if towns.is_empty() {
        bail!("no town is called {name}");
    }
    let exact: Vec<_> = towns.iter().filter(|town| town.is_exact).collect();
    let large: Vec<_> = exact.iter().copied().filter(|town| town.is_large).collect();
    let chosen = match (choice, &exact[..], &large[..]) {
        (Some(number), ..) => number.checked_sub(1).and_then(|at| towns.get(at)),
        (None, [town], _) | (None, _, [town]) => Some(*town),
        _ => None,
    };
    let listing = || town_table(&numbered(&towns)).join("\n");
    chosen.cloned().with_context(|| format!("say which town is meant, with --choice:\n{}", listing()))
}

/// After a restore, a map's health spots may be there without its file.
fn remove(cx: &Context, atlas: &Atlas, name: &str, previewed: Previewed) -> Result<()> {
    let rules = cx.agent.rules();
    let mut files: BTreeSet<String> = atlas.files().into_iter().map(|map| map.name).collect();
    files.extend(rules.health_maps()?.into_iter().map(|map| map.name));
    files.retain(|file| file == name || map_title(file) == name);
    let file = match Vec::from_iter(files).as_slice() {
        [] => bail!("no map is called {name}"),
        [file] => file.clone(),
        _ => bail!("several maps are called {name}; give the file that `thereabouts map list` shows"),
    };
    let preview = rules.preview_removing_health_spots(&file, &cx.now())?;
    let mut lines = effects(&preview, &cx.wording()?);
    if previewed.preview {
        return cx.tell(&preview, |_, _| lines);
    }
    if preview.widens() {
        cx.agree(&lines, "Go ahead?")?;
    }
    rules.remove_health_spots(&file, Some(preview.version))?;
    if atlas.files().iter().any(|map| map.name == file) {
        atlas.remove(&file)?;
    }
    lines.insert(0, "The map has been removed.".into());
    cx.tell(&preview, |_, _| lines)
}

fn numbered(towns: &[FoundTown]) -> Vec<Town> {
    (1..)
        .zip(towns)
        .map(|(choice, it)| Town { choice, name: it.name, country: it.country, near: it.near.clone() })
        .collect()
}

fn town_table(towns: &[Town]) -> Vec<String> {
    let row = |it: &Town| {
        [&it.choice.to_string(), it.name, it.country, it.near.as_deref().unwrap_or_default()].map(str::to_owned)
    };
    table(["Choice", "Town", "Country", "Near"], towns.iter().map(row), "No town has that name.")
}

fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}
