//! Tables, prompts, progress bars and QR codes, and keeping names from acting on a terminal or a shell.

use std::io::{self, IsTerminal};
use std::sync::Arc;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use qrcode::render::unicode::Dense1x2;
use thereabouts_core::policy::is_direction_mark;
use thereabouts_core::{Point, ProgressListener, TaskHandle};

/// The only escape sequences that are printed: dark on light, and back again.
const QR_COLOURS: (&str, &str) = ("\x1b[30;107m", "\x1b[0m");

fn is_line_separator(letter: char) -> bool {
    matches!(letter, '\u{2028}' | '\u{2029}')
}

fn acts_on_terminal(letter: char) -> bool {
    is_line_separator(letter) || is_direction_mark(letter) || letter.is_control() && letter != '\n'
}

/// `text` without the characters by which a name could forge a line or turn one around. Names are compared without
/// direction marks and with any space for another, so a printed name still finds its owner.
pub fn printable(text: &str) -> String {
    let (on, off) = QR_COLOURS;
    if let Some(coloured) = text.strip_prefix(on).and_then(|rest| rest.strip_suffix(off)) {
        return format!("{on}{}{off}", printable(coloured));
    }
    let harmless = |letter: char| match letter {
        _ if !acts_on_terminal(letter) => letter,
        _ if letter.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().filter(|&letter| !is_direction_mark(letter)).map(harmless).collect()
}

/// The same for JSON, where escapes keep the exact text.
pub fn printable_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for letter in json.chars() {
        match acts_on_terminal(letter) {
            true => escaped += &format!("\\u{:04x}", u32::from(letter)),
            false => escaped.push(letter),
        }
    }
    escaped
}

/// `name` as one word of a command that the owner may paste. Shells differ in how they escape a quote, so a name that
/// would need that is left for the owner to fill in, and so is one that would be read as an option.
pub fn shell_word(name: &str) -> String {
    let is_made_of = |others: &str| name.chars().all(|letter| letter.is_alphanumeric() || others.contains(letter));
    match () {
        () if name.starts_with('-') => "NAME".into(),
        () if is_made_of("") => name.into(),
        () if is_made_of(" '’-_.,()") => format!("\"{name}\""),
        () if !name.contains(['\'', '‘', '’', '‚', '‛', '\\']) => format!("'{name}'"),
        () => "NAME".into(),
    }
}

pub fn is_attended() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// One line from the owner, or none at the end of the input.
pub fn prompt(question: &str) -> Result<Option<String>> {
    eprint!("{}", printable(question));
    Ok(io::stdin().lines().next().transpose()?.map(|line| line.trim().to_owned()))
}

/// Rows under a heading, in columns, or `otherwise` if there are none.
pub fn table<const N: usize>(
    head: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
    otherwise: &str,
) -> Vec<String> {
    let rows = rows.into_iter().map(|row| row.map(|cell| printable(&cell)));
    let rows: Vec<[String; N]> = [head.map(str::to_owned)].into_iter().chain(rows).collect();
    if rows.len() == 1 {
        return vec![otherwise.into()];
    }
    let widths: [usize; N] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}"));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// A place's name, or its position.
pub fn spot(name: Option<&str>, point: Point) -> String {
    name.map_or_else(|| format!("{:.5}, {:.5}", point.lat, point.lon), str::to_owned)
}

/// Dark on light whatever the terminal's colours, which is the way round that every camera reads.
pub fn qr_code(text: &str) -> Result<Vec<String>> {
    let code = qrcode::QrCode::with_error_correction_level(text, qrcode::EcLevel::L).map_err(anyhow::Error::msg)?;
    let drawn = code.render::<Dense1x2>().build();
    let (on, off) = if io::stdout().is_terminal() { QR_COLOURS } else { ("", "") };
    Ok(drawn.lines().map(|line| format!("{on}{line}{off}")).collect())
}

struct Bar(ProgressBar);

impl ProgressListener for Bar {
    fn on_progress(&self, fraction: f32) {
        self.0.set_position((fraction * 1000.0) as u64);
    }
}

/// Runs a long call under a progress bar, which only a terminal shows. Ctrl-C cancels the call cleanly.
pub fn with_progress<T>(
    label: &'static str,
    work: impl FnOnce(&TaskHandle) -> thereabouts_core::Result<T>,
) -> Result<T> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {eta:>4}")?;
    let bar = ProgressBar::new(1000).with_style(style).with_message(label);
    let task = Arc::new(TaskHandle::new(Some(Arc::new(Bar(bar.clone())))));
    let cancelled = task.clone();
    ctrlc::set_handler(move || cancelled.cancel())?;
    let result = work(&task);
    bar.finish_and_clear();
    Ok(result?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_in_a_hint_is_one_word_that_runs_nothing() {
        for (name, word) in [
            ("Zoë", "Zoë"),
            ("Ana O'Neill", "\"Ana O'Neill\""),
            ("$(touch x) `id`!", "'$(touch x) `id`!'"),
            ("a'$(id)'", "NAME"),
            ("a\\", "NAME"),
            ("--yes", "NAME"),
        ] {
            assert_eq!(shell_word(name), word);
        }
    }

    #[test]
    fn a_name_cannot_break_a_line_or_turn_it_around() {
        let name = "A\u{2028}B\u{202e}C\u{9b}2J";
        assert_eq!(printable(name), "A BC\u{fffd}2J");
        let json = printable_json(&serde_json::to_string(name).unwrap());
        assert!(json.is_ascii());
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), name);
    }
}
