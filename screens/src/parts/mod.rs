//! The pieces that pages are made of. Each escapes the text that it is given.

mod controls;
mod html;
mod icons;
mod map;
mod position;
mod qr;
mod row;
mod sheet;
mod spot;
mod streets;
mod week;

pub use controls::{Choices, FileButton, Switch, kind_by_name, precision_label, with_cell_sizes};
pub use html::Html;
pub use icons::{icon, kind_icon};
pub use map::{LANDMARK_WITHIN, Map, requested_viewport, thumbnail};
pub use position::PositionButtons;
pub use qr::qr_code;
pub use row::{Row, Rows};
pub use sheet::{Effects, Sheet};
pub use spot::Whereabouts;
pub use streets::{Streets, download_form, megabytes};
pub use week::{Legend, Week};
