//! The offer of a region's streets, and then how their download is going.

use askama::Template;
use askama::filters::HtmlSafe;
use thereabouts_core::Point;
use thereabouts_maps::{Progress, Region, Viewport, town_near};
use thereabouts_wording::{Message, Wording};

use crate::context::Cx;
use crate::downloads::{Hold, State, Status};

/// Further out than this, a map shows several regions, and streets would be too small to see.
const OFFERED_FROM_ZOOM: f64 = 7.0;

/// "12.5", for a message that adds the unit.
pub fn megabytes(bytes: u64) -> f64 {
    (bytes as f64 / 1e5).ceil() / 10.0
}

/// The form that asks to download `region`.
pub fn download_form(region: Region, title: &str) -> String {
    let mut query = url::form_urlencoded::Serializer::new(String::new());
    format!("streets?{}", query.append_pair("region", &region.to_string()).append_pair("title", title).finish())
}

fn region_name(cx: &Cx<'_>, point: Point) -> String {
    town_near(point).unwrap_or(cx.say("streets-this-region").into())
}

#[derive(Template)]
#[template(path = "parts/streets.html")]
pub struct Streets {
    words: Wording,
    text: String,
    /// What the owner goes without meanwhile.
    note: Option<String>,
    /// Whether it will change by itself, so that the script must keep looking.
    is_busy: bool,
    shows_progress: bool,
    progress: Option<Progress>,
    /// Each button's label, and the form that it sends.
    buttons: Vec<(String, String)>,
}

impl Streets {
    /// What to show under a map that looks at `viewport`, if it lacks streets and the host can fetch them.
    pub fn under_map(cx: &Cx<'_>, Viewport { centre, zoom }: Viewport) -> Option<Self> {
        let downloads = &cx.app.downloads;
        if zoom < OFFERED_FROM_ZOOM || !downloads.is_possible() {
            return None;
        }
        let region = Region::around(centre);
        let has_streets = cx.app.atlas.has_streets(centre);
        let is_relevant = |status: &Status| status.region == region || !matches!(status.state, State::Stopped(_));
        match downloads.status().filter(is_relevant) {
            Some(status) if !has_streets || status.region == region => Some(Self::of(cx, status)),
            _ if has_streets => None,
            _ => Some(Self::offer(cx, centre)),
        }
    }

    /// The form that asks to download the region around `point`.
    pub fn form_for(cx: &Cx<'_>, point: Point) -> String {
        download_form(Region::around(point), &region_name(cx, point))
    }

    pub fn of(cx: &Cx<'_>, Status { region, title, state }: Status) -> Self {
        let about = |message: Message<'_>| Self::saying(cx, message.with("region", &title));
        let streets = match state {
            State::Running(progress) => {
                let text = match progress {
                    None => cx.say("streets-starting"),
                    Some(Progress { done, total }) => {
                        cx.say("streets-progress").with("done", megabytes(done)).with("total", megabytes(total))
                    }
                };
                Self { is_busy: true, shows_progress: true, progress, ..about(text) }
            }
            State::Held(Hold::Metered) => Self { is_busy: true, ..about(cx.say("streets-waiting-for-wifi")) }
                .button(cx.say("streets-use-this-network"), "streets-go-on"),
            State::Held(Hold::Large(bytes)) => {
                Self { is_busy: true, ..about(cx.say("streets-is-large").with("total", megabytes(bytes))) }
                    .button(cx.say("streets-download"), "streets-go-on")
            }
            State::Stopped(None) => {
                about(cx.say("streets-unfinished")).button(cx.say("continue"), download_form(region, &title))
            }
            State::Stopped(Some(error)) => about(cx.say("streets-failed").with("reason", cx.words.error(&error)))
                .button(cx.say("streets-try-again"), download_form(region, &title)),
        };
        streets.button(cx.say("cancel"), "streets-cancel")
    }

    fn offer(cx: &Cx<'_>, point: Point) -> Self {
        let missing = Self::saying(cx, cx.say("streets-missing").with("region", region_name(cx, point)));
        Self { note: Some(cx.say("streets-protect").into()), ..missing }
            .button(cx.say("streets-get"), Self::form_for(cx, point))
    }

    fn saying(cx: &Cx<'_>, text: Message<'_>) -> Self {
        let words = cx.words.clone();
        Self {
            words,
            text: text.into(),
            note: None,
            is_busy: false,
            shows_progress: false,
            progress: None,
            buttons: vec![],
        }
    }

    fn button(mut self, label: Message<'_>, form: impl Into<String>) -> Self {
        self.buttons.push((label.into(), form.into()));
        self
    }
}

impl HtmlSafe for Streets {}
