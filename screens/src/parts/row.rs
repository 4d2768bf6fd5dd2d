//! Lists, and their rows.

use askama::Template;
use askama::filters::HtmlSafe;
use thereabouts_core::policy::Precision;
use thereabouts_wording::Wording;

use super::{Html, icon, precision_label};

#[derive(Template, Default)]
#[template(path = "parts/row.html")]
pub struct Row {
    icon: Option<Html>,
    /// A small map, in the place of an icon.
    picture: Option<Html>,
    /// An initial or a number in a circle, and the number of its colour.
    avatar: Option<(String, usize)>,
    title: String,
    detail: String,
    href: String,
    /// Words at the end, and their class.
    tag: Option<(String, &'static str)>,
    /// A button at the end: its label, and the form that it sends.
    button: Option<(String, String)>,
    is_warning: bool,
    /// Whether the button stands under the words, which are too many to leave it room beside them.
    is_stacked: bool,
}

impl Row {
    pub fn plain(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub fn new(icon_name: &str, title: impl Into<String>) -> Self {
        Self { icon: Some(icon(icon_name)), ..Self::plain(title) }
    }

    pub fn with_picture(picture: Html, title: impl Into<String>) -> Self {
        Self { picture: Some(picture), ..Self::plain(title) }
    }

    pub fn person(name: &str, title: impl Into<String>) -> Self {
        let initial = name.chars().take(1).flat_map(char::to_uppercase).collect();
        Self { avatar: Some((initial, 1 + name.chars().next().unwrap_or_default() as usize % 5)), ..Self::plain(title) }
    }

    pub fn numbered(number: u32, title: impl Into<String>) -> Self {
        Self { avatar: Some((number.to_string(), 0)), ..Self::plain(title) }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    pub fn to(self, href: impl Into<String>) -> Self {
        Self { href: href.into(), ..self }
    }

    pub fn tag(self, text: impl Into<String>) -> Self {
        Self { tag: Some((text.into(), "none")), ..self }
    }

    /// The owner's verdict on what a contact got.
    pub fn verdict(self, words: &Wording, is_right: bool) -> Self {
        let tag = if is_right { (words.say("log-right"), "right") } else { (words.say("log-wrong"), "wrong") };
        Self { tag: Some((tag.0.into(), tag.1)), ..self }
    }

    pub fn precision(self, words: &Wording, precision: Precision) -> Self {
        Self { tag: Some((precision_label(words, precision), precision.word())), ..self }
    }

    pub fn button(self, label: impl Into<String>, form: impl Into<String>) -> Self {
        Self { button: Some((label.into(), form.into())), ..self }
    }

    pub fn stacked(self) -> Self {
        Self { is_stacked: true, ..self }
    }

    pub fn warning(self) -> Self {
        Self { is_warning: true, ..self }
    }
}

/// A list under a heading. An empty one is not shown at all.
#[derive(Template)]
#[template(path = "parts/rows.html")]
pub struct Rows {
    heading: String,
    pub rows: Vec<Row>,
}

impl Rows {
    pub fn new(heading: impl Into<String>, rows: impl IntoIterator<Item = Row>) -> Self {
        Self { heading: heading.into(), rows: rows.into_iter().collect() }
    }
}

impl HtmlSafe for Row {}
impl HtmlSafe for Rows {}
