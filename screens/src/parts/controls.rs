//! The controls of forms.

use askama::Template;
use askama::filters::HtmlSafe;
use thereabouts_core::Metres;
use thereabouts_core::policy::{Kind, Precision};
use thereabouts_wording::{Message, Wording};

use super::icon;
use crate::context::Cx;

/// What is short enough for a button.
pub fn precision_label(words: &Wording, precision: Precision) -> String {
    words.say("precision-label").with("precision", precision.word()).into()
}

/// Gives a note on the precisions the widths of an area and of a city, in the owner's units.
pub fn with_cell_sizes(words: &Wording, note: Message<'_>) -> String {
    note.with("area", words.distance(Metres(1000.0))).with("city", words.distance(Metres(30_000.0))).into()
}

/// The one of `kinds` that a place's name is the word for, such as "Home", in the owner's language or in English.
pub fn kind_by_name(words: &Wording, name: &str, kinds: &[Kind]) -> Option<Kind> {
    let name = name.to_lowercase();
    kinds.iter().copied().find(|&kind| name == kind.word() || name == words.kind(kind).to_lowercase())
}

#[derive(Clone, Copy, PartialEq)]
enum Look {
    Segments,
    Chips,
    Menu,
    Row,
}

struct Choice {
    value: String,
    label: String,
    is_on: bool,
}

/// Values to choose among.
#[derive(Template)]
#[template(path = "parts/choices.html")]
pub struct Choices {
    look: Look,
    name: String,
    label: String,
    shows_label: bool,
    choices: Vec<Choice>,
}

impl Choices {
    fn new(look: Look, name: impl Into<String>, label: impl Into<String>) -> Self {
        Self { look, name: name.into(), label: label.into(), shows_label: true, choices: vec![] }
    }

    /// One of a few, side by side.
    pub fn segments(name: impl Into<String>, label: impl Into<String>) -> Self {
        Self::new(Look::Segments, name, label)
    }

    /// Any of several.
    pub fn chips(name: impl Into<String>, label: impl Into<String>) -> Self {
        Self::new(Look::Chips, name, label)
    }

    /// One of many, under its label.
    pub fn menu(name: impl Into<String>, label: impl Into<String>) -> Self {
        Self::new(Look::Menu, name, label)
    }

    /// One of many, as a row of a list.
    pub fn row(name: impl Into<String>, label: impl Into<String>) -> Self {
        Self::new(Look::Row, name, label)
    }

    /// Keeps the label for screen readers alone.
    pub fn quiet(self) -> Self {
        Self { shows_label: false, ..self }
    }

    /// Adds each value with its label, and turns on those that `is_on` says.
    pub fn of<V: ToString>(
        mut self,
        choices: impl IntoIterator<Item = (V, impl Into<String>)>,
        is_on: impl Fn(&V) -> bool,
    ) -> Self {
        let choice = |(value, label): (V, _)| Choice {
            is_on: is_on(&value),
            value: value.to_string(),
            label: Into::into(label),
        };
        self.choices.extend(choices.into_iter().map(choice));
        self
    }

    /// Adds names, which are their own values.
    pub fn names<'a>(self, names: impl IntoIterator<Item = &'a String>, on: &[String]) -> Self {
        self.of(names.into_iter().map(|name| (name, name)), |name| on.contains(name))
    }

    pub fn precisions(self, words: &Wording, offered: &[Precision], on: impl Into<Option<Precision>>) -> Self {
        let on = on.into().map(Precision::word);
        self.of(offered.iter().map(|&it| (it.word(), precision_label(words, it))), |&word| Some(word) == on)
    }

    pub fn is_empty(&self) -> bool {
        self.choices.is_empty()
    }
}

#[derive(Template)]
#[template(path = "parts/switch.html")]
pub struct Switch {
    name: String,
    title: String,
    detail: String,
    is_on: bool,
}

impl Switch {
    pub fn new(name: impl Into<String>, title: impl Into<String>, detail: impl Into<String>, is_on: bool) -> Self {
        Self { name: name.into(), title: title.into(), detail: detail.into(), is_on }
    }

    pub fn just_once(cx: &Cx<'_>, is_on: bool) -> Self {
        Self::new("once", cx.say("controls-just-this-once"), cx.say("controls-just-this-once-detail"), is_on)
    }
}

/// Picks a file: through the host on a phone, and by an upload in a browser.
#[derive(Template)]
#[template(path = "parts/file_button.html")]
pub struct FileButton {
    purpose: &'static str,
    label: String,
    is_phone: bool,
}

impl FileButton {
    pub fn new(cx: &Cx<'_>, purpose: &'static str, label: impl Into<String>) -> Self {
        Self { purpose, label: label.into(), is_phone: cx.is_phone() }
    }
}

impl HtmlSafe for Choices {}
impl HtmlSafe for FileButton {}
impl HtmlSafe for Switch {}
