//! Pages, the replies to forms, and the headers that keep them private.

use askama::Template;
use serde::Serialize;
use thereabouts_core::exchange::Header;
use thereabouts_wording::{Message, Wording};

use crate::PageResponse;
use crate::failure::Result;
use crate::parts::{Html, Rows, Sheet, icon};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    form-action 'none'; base-uri 'none'; frame-ancestors 'none'";

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Today,
    People,
    Review,
    Rules,
    Places,
}

impl Tab {
    const ALL: [Self; 5] = [Self::Today, Self::People, Self::Review, Self::Rules, Self::Places];

    fn label(self, words: &Wording) -> Message<'_> {
        match self {
            Self::Today => words.say("tab-today"),
            Self::People => words.say("tab-people"),
            Self::Review => words.say("tab-review"),
            Self::Rules => words.say("tab-rules"),
            Self::Places => words.say("tab-places"),
        }
    }

    fn href(self) -> &'static str {
        ["./", "people", "review", "rules", "timeline"][self as usize]
    }

    fn icon(self) -> Html {
        icon(["today", "people", "review", "rules", "pin"][self as usize])
    }
}

/// The calls for help that a page shows by itself, and that its banner therefore leaves out.
#[derive(PartialEq)]
pub enum Calls {
    None,
    /// That of the contact with this name.
    From(String),
    Own,
    All,
}

/// A screen's own part. [`Shell`] puts the rest around it.
pub struct Page {
    /// None during the first run, which has no tab bar.
    tab: Option<Tab>,
    title: String,
    back: Option<String>,
    /// Whether the script keeps it up to date.
    is_live: bool,
    pub calls: Calls,
    content: Html,
}

impl Page {
    pub fn new(tab: impl Into<Option<Tab>>, title: impl Into<String>, content: &impl Template) -> Result<Self> {
        Ok(Self {
            tab: tab.into(),
            title: title.into(),
            back: None,
            is_live: false,
            calls: Calls::None,
            content: Html::of(content)?,
        })
    }

    pub fn back(self, to: impl Into<String>) -> Self {
        Self { back: Some(to.into()), ..self }
    }

    pub fn live(self) -> Self {
        Self { is_live: true, ..self }
    }

    pub fn showing_calls(self, calls: Calls) -> Self {
        Self { calls, ..self }
    }
}

/// A line that is shown once, on the next page.
#[derive(Clone)]
pub struct Toast {
    pub text: String,
    /// The address of the form that undoes it.
    pub undo: Option<String>,
}

#[derive(Template)]
#[template(path = "shell.html")]
pub struct Shell {
    pub page: Page,
    pub toast: Option<Toast>,
    /// How many things wait under each tab.
    pub badges: [u32; 5],
    pub banner: Rows,
    pub words: Wording,
}

impl Shell {
    /// For a page that is shown when the install cannot be read.
    pub fn bare(page: Page, words: &Wording) -> Self {
        Self { page, toast: None, badges: [0; 5], banner: Rows::new("", []), words: words.clone() }
    }

    fn badge(&self, tab: impl std::borrow::Borrow<Tab>) -> u32 {
        self.badges[*tab.borrow() as usize]
    }
}

/// What a form leads to.
pub enum Step {
    /// Another page, or with an empty path the same one again.
    Go(String),
    /// A question, after which the form is sent again with `confirmed`.
    Ask(Sheet),
    /// The form has been taken, and there is a question that can be passed over on the way to `next`. If the owner
    /// answers it, the form is sent again with `confirmed`.
    FollowUp { sheet: Html, next: String },
    /// What a search has found, for the element that the form names in `data-results`.
    Show(Html),
    /// An address elsewhere, for a desktop browser to open in a new tab.
    Open(String),
    /// Nothing: the host has taken over.
    Stay,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Reply {
    Go(String),
    Sheet(String),
    Show(String),
    Open(String),
    Stay(bool),
    #[serde(untagged)]
    FollowUp {
        sheet: String,
        go: String,
    },
    #[serde(untagged)]
    Refusal {
        error: String,
        /// The name of the field to show it beside.
        field: Option<String>,
    },
}

impl PageResponse {
    fn new(status: u16, media_type: &str, body: impl Into<Vec<u8>>) -> Self {
        let headers = [
            ("Content-Type", &*format!("{media_type}; charset=utf-8")),
            ("Content-Security-Policy", POLICY),
            ("Cache-Control", "no-store"),
            ("Referrer-Policy", "same-origin"),
            ("X-Content-Type-Options", "nosniff"),
            ("Cross-Origin-Resource-Policy", "same-origin"),
        ]
        .map(|(name, value)| Header { name: name.into(), value: value.into() });
        Self { status, media_type: media_type.into(), headers: headers.into(), body: body.into() }
    }

    pub(crate) fn page(status: u16, shell: &Shell) -> Self {
        match shell.render() {
            Ok(html) => Self::new(status, "text/html", html),
            Err(_) => Self::new(500, "text/plain", shell.words.say("trouble-error-title").to_string()),
        }
    }

    /// Always 200: a refused form is an ordinary outcome, which the page shows.
    pub(crate) fn step(step: Result<Step>, words: &Wording) -> Self {
        let reply = step.and_then(|step| match step {
            Step::Go(path) => Ok(Reply::Go(path)),
            Step::Ask(sheet) => Html::of(&sheet).map(|html| Reply::Sheet(html.to_string())),
            Step::FollowUp { sheet, next } => Ok(Reply::FollowUp { sheet: sheet.to_string(), go: next }),
            Step::Show(html) => Ok(Reply::Show(html.to_string())),
            Step::Open(address) => Ok(Reply::Open(address)),
            Step::Stay => Ok(Reply::Stay(true)),
        });
        let reply = reply.unwrap_or_else(|failure| Reply::Refusal {
            error: failure.sentence(words),
            field: failure.field().map(str::to_owned),
        });
        Self::new(200, "application/json", serde_json::to_vec(&reply).unwrap_or_default())
    }

    pub(crate) fn asset(name: &str) -> Option<Self> {
        let (media_type, body) = match name {
            "app.css" => ("text/css", STYLES.concat()),
            "icon.svg" => ("image/svg+xml", include_str!("../assets/icon.svg").into()),
            _ => ("text/javascript", SCRIPTS.iter().find(|(known, _)| *known == name)?.1.into()),
        };
        Some(Self::new(200, media_type, body))
    }
}

/// `app.js` imports the others.
const SCRIPTS: [(&str, &str); 11] = [
    ("app.js", include_str!("../assets/app.js")),
    ("edits.js", include_str!("../assets/edits.js")),
    ("forms.js", include_str!("../assets/forms.js")),
    ("live.js", include_str!("../assets/live.js")),
    ("map.js", include_str!("../assets/map.js")),
    ("map-editor.js", include_str!("../assets/map-editor.js")),
    ("map-gestures.js", include_str!("../assets/map-gestures.js")),
    ("mercator.js", include_str!("../assets/mercator.js")),
    ("patch.js", include_str!("../assets/patch.js")),
    ("taps.js", include_str!("../assets/taps.js")),
    ("toast.js", include_str!("../assets/toast.js")),
];

const STYLES: [&str; 6] = [
    include_str!("../assets/base.css"),
    include_str!("../assets/lists.css"),
    include_str!("../assets/forms.css"),
    include_str!("../assets/figures.css"),
    include_str!("../assets/maps.css"),
    thereabouts_maps::STYLE,
];
