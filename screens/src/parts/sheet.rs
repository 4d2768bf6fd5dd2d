//! The question that slides up before something that shares more or cannot be undone.

use askama::Template;
use askama::filters::HtmlSafe;
use thereabouts_core::ErasureSummary;
use thereabouts_core::policy::{Alteration, Preview};
use thereabouts_wording::Wording;

use super::{Switch, icon};

/// Who would newly see what, and who less.
#[derive(Template)]
#[template(path = "parts/effects.html")]
pub struct Effects {
    pub words: Wording,
    pub preview: Preview,
}

impl Effects {
    /// The arrivals that the change would begin to tell.
    fn beginnings(&self) -> Vec<String> {
        let begun = self.preview.changes.iter().filter(|change| matches!(change, Alteration::ArrivalsBegun { .. }));
        begun.map(|change| self.words.alteration(change)).collect()
    }

    /// The arrivals and trips that the change would end.
    fn endings(&self) -> Vec<String> {
        let is_ending =
            |change: &&Alteration| matches!(change, Alteration::ArrivalsEnded { .. } | Alteration::TripEnded { .. });
        self.preview.changes.iter().filter(is_ending).map(|change| self.words.alteration(change)).collect()
    }
}

#[derive(Template)]
#[template(path = "parts/sheet.html")]
pub struct Sheet {
    words: Wording,
    title: String,
    lines: Vec<String>,
    effects: Option<Box<Effects>>,
    /// It is sent with the form, if the owner goes ahead.
    switch: Option<Box<Switch>>,
    /// What would be erased, and the notes on what would stay.
    erased: Vec<String>,
    kept: Vec<String>,
    button: String,
    is_dangerous: bool,
    /// The version of the rules that the owner is agreeing to change.
    version: i64,
}

impl Sheet {
    pub fn new(words: &Wording, title: impl Into<String>, button: impl Into<String>) -> Self {
        Self {
            words: words.clone(),
            title: title.into(),
            lines: vec![],
            effects: None,
            switch: None,
            erased: vec![],
            kept: vec![],
            button: button.into(),
            is_dangerous: false,
            version: 0,
        }
    }

    pub fn saying(mut self, line: impl Into<String>) -> Self {
        self.lines.push(line.into());
        self
    }

    pub fn offering(self, switch: Switch) -> Self {
        Self { switch: Some(Box::new(switch)), ..self }
    }

    pub fn dangerous(self) -> Self {
        Self { is_dangerous: true, ..self }
    }

    pub fn erasing(self, summary: &ErasureSummary, version: i64) -> Self {
        Self { erased: self.words.erased(summary), kept: self.words.not_erased(summary), version, ..self.dangerous() }
    }

    pub fn showing(self, preview: Preview) -> Self {
        Self {
            version: preview.version,
            effects: Some(Box::new(Effects { words: self.words.clone(), preview })),
            ..self
        }
    }
}

impl HtmlSafe for Effects {}
