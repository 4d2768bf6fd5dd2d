//! The owner's maps: downloading a town's streets, the files on the device, and the server that they come from.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use askama::Template;
use thereabouts_maps::{FoundTown, MapServer, Region, USUAL_BYTES, map_title};
use thereabouts_wording::Wording;

use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::{FileButton, Html, Row, Rows, Streets, download_form, icon, megabytes};
use crate::response::{Page, Step, Tab};

const MOST_TOWNS: usize = 8;

#[derive(Template)]
#[template(path = "maps.html")]
struct Maps {
    words: Wording,
    can_download: bool,
    download: Option<Streets>,
    files: Rows,
    add_file: FileButton,
    /// Empty while the usual server is in use.
    address: String,
    usual: MapServer,
}

/// Stands for a map file in an address, since its name says where the owner lives.
fn file_key(name: &str) -> String {
    format!("{:x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(name))
}

fn server(cx: &Cx<'_>) -> Result<MapServer> {
    Ok(MapServer::chosen(cx.agent, cx.app.atlas.folder())?)
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let files = cx.app.atlas.files().into_iter().map(|it| {
        let detail =
            cx.say("maps-size-and-credit").with("megabytes", megabytes(it.bytes)).with("credit", it.attribution);
        Row::new("map", it.title)
            .detail(detail)
            .button(cx.say("remove"), format!("map-remove?k={}", file_key(&it.name)))
    });
    let spots_only = spots_without_file(cx)?.into_iter().map(|name| {
        let row = Row::new("health", map_title(&name)).detail(cx.say("maps-spots-only"));
        row.button(cx.say("remove"), format!("map-remove?k={}", file_key(&name)))
    });
    let usual = MapServer::usual()?;
    // An address that cannot be read must not keep the owner from the form that replaces it.
    let chosen = server(cx).ok().filter(|server| *server != usual);
    // Asked first, so that a download which ends meanwhile is shown by one more refresh.
    let is_active = cx.app.downloads.is_active();
    let maps = Maps {
        words: cx.words.clone(),
        can_download: cx.app.downloads.is_possible(),
        download: cx.app.downloads.status().map(|status| Streets::of(cx, status)),
        files: Rows::new(cx.say("data-your-maps"), files.chain(spots_only)),
        add_file: FileButton::new(cx, "map", cx.say("data-add-map-file")),
        address: chosen.map(|server| server.to_string()).unwrap_or_default(),
        usual,
    };
    let page = Page::new(Tab::Today, cx.say("maps"), &maps)?.back("settings");
    Ok(if is_active { page.live() } else { page })
}

/// The maps of which a restored backup has brought the health spots alone.
fn spots_without_file(cx: &Cx<'_>) -> Result<Vec<String>> {
    let files = cx.app.atlas.files();
    let names = cx.agent.rules().health_maps()?.into_iter().map(|map| map.name);
    Ok(names.filter(|name| files.iter().all(|file| file.name != *name)).collect())
}

/// What tells a town from its namesakes: "US · near Chicago".
pub fn town_detail(cx: &Cx<'_>, town: &FoundTown) -> String {
    match &town.near {
        Some(near) => cx.say("maps-town-near").with("country", town.country).with("town", near).into(),
        None => town.country.into(),
    }
}

pub fn find_town(cx: &Cx<'_>) -> Result<Step> {
    let towns = cx.app.atlas.find_towns(cx.fields.text("town"), MOST_TOWNS);
    if towns.is_empty() {
        return Err(Failure::form("town", cx.say("maps-no-such-town")));
    }
    let rows = towns.iter().map(|town| {
        let form = download_form(Region::around(town.point), town.name);
        Row::new("pin", town.name).detail(town_detail(cx, town)).button(cx.say("streets-get"), form)
    });
    Ok(Step::Show(Html::of(&Rows::new("", rows))?))
}

pub fn download(cx: &Cx<'_>) -> Result<Step> {
    let region: Region = cx.fields.get("region")?;
    let title: String = cx.fields.get("title")?;
    let downloads = &cx.app.downloads;
    if !downloads.is_possible() {
        return Err(Failure::form("", cx.say("maps-cannot-download")));
    }
    if downloads.is_active() {
        return Err(Failure::form("", cx.say("streets-one-at-a-time")));
    }
    if !cx.is_confirmed() {
        let [least, most] = USUAL_BYTES.map(megabytes);
        let size = cx.say("streets-size").with("width", cx.words.distance(region.width()));
        let sheet = cx
            .sheet(cx.say("streets-question").with("region", &title), cx.say("streets-download"))
            .saying(size.with("least", least).with("most", most))
            .saying(cx.say("streets-server-learns").with("server", server(cx)?.host()));
        return Ok(Step::Ask(sheet));
    }
    downloads.start(region, &title, cx.now)?;
    Ok(Step::Go(String::new()))
}

pub fn go_on(cx: &Cx<'_>) -> Result<Step> {
    cx.app.downloads.go_on();
    Ok(Step::Go(String::new()))
}

pub fn cancel(cx: &Cx<'_>) -> Result<Step> {
    cx.app.downloads.cancel()?;
    Ok(Step::Go(String::new()))
}

pub fn set_server(cx: &Cx<'_>) -> Result<Step> {
    let address = Some(cx.fields.text("url")).filter(|address| !address.is_empty());
    MapServer::choose(address.map(str::parse).transpose()?.as_ref(), cx.agent, cx.app.atlas.folder())?;
    cx.done("", cx.say("saved"))
}

pub fn remove(cx: &Cx<'_>) -> Result<Step> {
    let is_meant = |name: &String| file_key(name) == cx.fields.text("k");
    let file = cx.app.atlas.files().into_iter().map(|file| file.name).find(is_meant);
    let name = file.clone().or(spots_without_file(cx)?.into_iter().find(is_meant)).ok_or(Failure::Gone)?;
    let preview = cx.agent.rules().preview_removing_health_spots(&name, cx.now)?;
    let Some(seen) = cx.fields.optional("confirmed")? else {
        let question = cx.say("remove-question").with("name", map_title(&name));
        return Ok(Step::Ask(cx.sheet(question, cx.say("remove")).dangerous().showing(preview)));
    };
    // The spots go first. If the file then stays, they are read from it again.
    cx.agent.rules().remove_health_spots(&name, Some(seen))?;
    file.iter().try_for_each(|name| cx.app.atlas.remove(name))?;
    cx.done("", cx.say("maps-remove-done"))
}
