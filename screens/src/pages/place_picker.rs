//! Picking a spot on the map, by moving it or by a search, and naming it.

use askama::Template;
use thereabouts_wording::Wording;

use super::place_form::PlaceFields;
use crate::parts::{Map, Rows, Switch, icon};

#[derive(Template)]
#[template(path = "place_picker.html")]
pub struct Picker {
    pub words: Wording,
    pub intro: Option<String>,
    /// The owner's places that could be meant.
    pub known: Rows,
    pub map: Map,
    pub fields: PlaceFields,
    pub switch: Option<Switch>,
    /// The address of the form, and the words on its button.
    pub action: String,
    pub button: String,
}
