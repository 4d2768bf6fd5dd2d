//! The names of map files in the owner's folder. A download's name also says which region it holds.

use crate::Region;

const EXTENSIONS: [&str; 2] = [".pmtiles", ".mbtiles"];
/// Separates a download's title from its region. No added file has it in its name.
const BEFORE_REGION: char = '@';

pub(crate) fn is_map(name: &str) -> bool {
    stem(name) != name
}

/// The name for a file that the owner has added as `name`.
pub(crate) fn for_added(name: &str, extension: &str) -> String {
    format!("{}.{extension}", safe(stem(name), "-"))
}

/// Such as `San Sebastián@506-375.pmtiles`.
pub(crate) fn for_download(title: &str, region: Region) -> String {
    format!("{}{BEFORE_REGION}{region}.pmtiles", safe(title, " "))
}

/// What the owner knows the map file called `name` as.
pub fn map_title(name: &str) -> String {
    read(name).0
}

/// The title in a file's name, and the region if it has one.
pub(crate) fn read(name: &str) -> (String, Option<Region>) {
    let stem = stem(name);
    let download = stem.split_once(BEFORE_REGION).and_then(|(title, region)| Some((title, region.parse().ok()?)));
    download.map_or((stem.into(), None), |(title, region)| (title.into(), Some(region)))
}

fn stem(name: &str) -> &str {
    EXTENSIONS.iter().find_map(|extension| name.strip_suffix(extension)).unwrap_or(name)
}

/// The letters and digits of `name`, with `gap` for each run of anything else, short enough for any file system.
fn safe(name: &str, gap: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let safe: String = words.collect::<Vec<_>>().join(gap).chars().take(60).collect();
    if safe.is_empty() { "map".into() } else { safe }
}
