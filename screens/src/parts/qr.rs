//! A QR code, black on white in both themes, since not every camera reads one that is inverted.

use std::fmt::Display;

use qrcode::{Color, EcLevel, QrCode};
use thereabouts_core::AgentError;

use super::Html;
use crate::failure::Result;

pub fn qr_code(text: &str, label: impl Display) -> Result<Html> {
    let code = QrCode::with_error_correction_level(text, EcLevel::L).map_err(AgentError::malformed)?;
    let width = code.width();
    let colours = code.to_colors();
    let dark = colours.iter().enumerate().filter(|(_, colour)| **colour == Color::Dark);
    let path: String = dark.map(|(at, _)| format!("M{} {}h1v1h-1z", at % width, at / width)).collect();
    let Ok(label) = askama::filters::escape(label, askama::filters::Html);
    let side = width + 8;
    Ok(Html(format!(
        r#"<svg class="qr" viewBox="-4 -4 {side} {side}" role="img" aria-label="{label}"><path d="{path}"/></svg>"#
    )))
}
