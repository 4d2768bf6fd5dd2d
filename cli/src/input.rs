//! What people type or pipe in: JSON Lines, times and weekly windows.

use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};
use jiff::civil::DateTime;
use serde::de::DeserializeOwned;
use thereabouts_core::policy::{Day, Window};
use thereabouts_core::{Instant, Now};

/// Standard input as UTF-8, whichever Unicode encoding the shell has piped.
pub fn decoded() -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(std::io::stdin().lock())
}

pub fn text() -> Result<String> {
    let mut text = String::new();
    decoded().read_to_string(&mut text).context("standard input")?;
    Ok(text)
}

/// Standard input as JSON Lines.
pub fn lines<T: DeserializeOwned>() -> Result<Vec<T>> {
    let text = text()?;
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).map(|(nth, it)| line(nth, it)).collect()
}

pub fn line<T: DeserializeOwned>(nth: usize, text: &str) -> Result<T> {
    // serde would also take an array of the fields in their order.
    ensure!(text.trim_start().starts_with('{'), "line {nth}: each line must be one JSON object, in braces");
    serde_json::from_str(text).map_err(|error| {
        let said = error.to_string();
        anyhow!("line {nth}, column {}: {}", error.column(), said.rsplit_once(" at line ").map_or(&*said, |it| it.0))
    })
}

/// RFC 3339, or a date with or without a time on the local clock.
pub fn time(text: &str, now: &Now) -> Result<Instant> {
    match (text.parse::<Instant>(), text.parse::<DateTime>()) {
        (Ok(instant), _) => Ok(instant),
        (_, Ok(clock)) => Ok(now.zone.instant(clock)?),
        _ => bail!("\"{text}\" is not a time like 2027-05-01, \"2027-05-01 09:30\" or 2027-05-01T09:30:00Z"),
    }
}

/// A length of time such as `90m`, `2h` or `3d`.
pub fn duration(text: &str) -> Result<jiff::SignedDuration> {
    let span: jiff::Span = text.parse().map_err(|_| anyhow!("a length of time looks like 90m, 2h or 3d"))?;
    Ok(span.to_duration(jiff::SpanRelativeTo::days_are_24_hours())?)
}

/// Days, hours or both: `mon-fri 09:00-17:00`, `sat,sun`, `22:00-06:00`.
pub fn window(text: &str) -> Result<Window> {
    let mut window = Window::default();
    let (hours, days): (Vec<&str>, Vec<&str>) =
        text.split([' ', ',']).filter(|word| !word.is_empty()).partition(|word| word.contains(':'));
    match hours[..] {
        [] if days.is_empty() => bail!("a window looks like \"mon-fri 09:00-17:00\""),
        [] => {}
        [hours] => {
            let (from, to) = hours.split_once('-').context("hours look like 09:00-17:00")?;
            window.from = from.parse()?;
            window.to = to.parse()?;
        }
        _ => bail!("a window has one range of hours; give --when again for another"),
    }
    for word in days {
        ensure!(!word.starts_with(|c: char| c.is_ascii_digit()), "hours look like 09:00-17:00");
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        let first = first.parse::<Day>()? as usize;
        let last = last.parse::<Day>()? as usize;
        window.days.extend(Day::ALL.iter().cycle().skip(first).take((last + 7 - first) % 7 + 1));
    }
    Ok(window)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_of_days_may_run_over_the_weekend() {
        let found = window("fri-mon, wed 22:00-06:00").unwrap();
        assert_eq!(found.days, [Day::Fri, Day::Sat, Day::Sun, Day::Mon, Day::Wed]);
        assert_eq!((found.from.0, found.to.0), (22 * 60, 6 * 60));
    }

    #[test]
    fn a_window_that_is_not_understood_is_never_taken_for_always() {
        for text in ["", " ", "9-17", "mon 09:00", "weekdys", "09:00-10:00 11:00-12:00"] {
            assert!(window(text).is_err(), "{text}");
        }
    }
}
