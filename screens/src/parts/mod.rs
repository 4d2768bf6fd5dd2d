//! The pieces that pages are made of. Each escapes the text that it is given.

mod controls;
mod html;
mod icons;
mod map;
mod qr;
mod row;
mod sheet;
mod week;

pub use controls::{Choices, FileButton, Switch, precision_label, with_cell_sizes};
pub use html::Html;
pub use icons::{icon, kind_icon};
pub use map::{LANDMARK_WITHIN, Map};
pub use qr::qr_code;
pub use row::{Row, Rows};
pub use sheet::{Effects, Sheet};
pub use week::{Legend, Week};
