//! Numbers, positions, accuracies and sources as files spell them.

use super::record::Found;
use crate::skip::SkipReason;
use crate::{Metres, Point, Source};

/// Longer than any number that a program prints.
const LONGEST: usize = 100;
const FULL_WIDTH_OFFSET: u32 = '０' as u32 - '0' as u32;

/// A finite number, with a decimal point or comma. Where it has both, the first groups thousands.
pub fn number(text: &str) -> Option<f64> {
    text.parse().ok().or_else(|| localised(text)).filter(|number: &f64| number.is_finite())
}

fn localised(text: &str) -> Option<f64> {
    let decimal = text.rfind(['.', ',']);
    let grouping = if decimal.is_some_and(|at| text[at..].starts_with(',')) { '.' } else { ',' };
    let mut plain = [0; LONGEST];
    let mut length = 0;
    for character in text.chars().filter(|&c| c != grouping && !c.is_whitespace()) {
        *plain.get_mut(length)? = match character {
            ',' => b'.',
            '\u{2212}' => b'-',
            // East Asian keyboards type these full-width forms of ASCII.
            '＋' | '－' | '．' | '０'..='９' => (u32::from(character) - FULL_WIDTH_OFFSET) as u8,
            '0'..='9' | '.' | '+' | '-' | 'e' | 'E' => character as u8,
            _ => return None,
        };
        length += 1;
    }
    str::from_utf8(&plain[..length]).ok()?.parse().ok()
}

/// A latitude or longitude: `-33.86`, `33,86 S` or `33°51'36"S`.
pub fn degrees(text: &str) -> Found<f64> {
    const HEMISPHERES: [char; 4] = ['N', 'S', 'E', 'W'];
    if let Ok(plain) = text.parse::<f64>()
        && plain.is_finite()
    {
        return Ok(plain);
    }
    let text = text.trim();
    if text.is_empty() {
        return Err(SkipReason::NoPosition);
    }
    // In a file that is not Unicode, the degree sign arrives as the replacement character.
    let is_mark = |c: char| c.is_whitespace() || "°º'\"′″\u{fffd}Â".contains(c);
    let mut parts = text.trim_matches(HEMISPHERES).split(is_mark).filter(|part| !part.is_empty());
    let whole = parts.next().and_then(number).ok_or(SkipReason::UnreadablePosition)?;
    let negative = whole.is_sign_negative() || text.starts_with(['S', 'W']) || text.ends_with(['S', 'W']);
    let mut size = whole.abs();
    for (place, part) in parts.enumerate() {
        let sixtieths = number(part).filter(|part| place < 2 && (0.0..60.0).contains(part));
        size += sixtieths.ok_or(SkipReason::UnreadablePosition)? / if place == 0 { 60.0 } else { 3600.0 };
    }
    Ok(if negative { -size } else { size })
}

/// Degrees from ten-millionths. Old Google files write negative ones as unsigned 32-bit numbers.
pub fn from_e7(count: f64) -> f64 {
    const WRAP: f64 = (1u64 << 32) as f64;
    (if (WRAP / 2.0..WRAP).contains(&count) { count - WRAP } else { count }) / 1e7
}

pub fn point(lat: Found<f64>, lon: Found<f64>) -> Found<Point> {
    Ok(Point { lat: lat?, lon: lon? })
}

/// Latitude and longitude in one text: `48.85°, 2.35°` or `geo:48.85,2.35`.
pub fn pair(text: &str) -> Found<Point> {
    let bare = text.trim().trim_start_matches("geo:").trim_matches(['(', ')']);
    let bare = bare.split_once(";u=").map_or(bare, |(position, _)| position);
    if bare.is_empty() {
        return Err(SkipReason::NoPosition);
    }
    let halves = [";", ", ", " ", ","].iter().find_map(|separator| bare.split_once(separator));
    let (lat, lon) = halves.ok_or(SkipReason::UnreadablePosition)?;
    point(degrees(lat), degrees(lon))
}

/// An accuracy, unless it is one of the values that stand for "unknown".
pub fn metres(number: f64) -> Option<Metres> {
    (number.is_finite() && number >= 0.0).then_some(Metres(number))
}

pub fn accuracy(text: &str) -> Option<Metres> {
    number(text.trim_start_matches('±').trim_end_matches('m')).and_then(metres)
}

pub fn is_yes(text: &str) -> bool {
    is_any(text, &["true", "yes", "1"])
}

/// Whether a mark of validity denies it. `V` is NMEA's "void".
pub fn is_no(text: &str) -> bool {
    is_any(text, &["false", "no", "0", "none", "no fix", "nofix", "invalid", "void", "v"])
}

/// Whether a cell is empty, or says that it has no value.
pub fn is_blank(text: &str) -> bool {
    is_any(text, &["", "-", "n/a", "#n/a", "na", "nan", "null", "none"])
}

fn is_any(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// Whether the kind of an activity is a virtual one, in English, German or a Romance language.
pub fn is_virtual(kind: &str) -> bool {
    kind.to_lowercase().contains("virtu")
}

/// Whether a name begins with that of an indoor trainer's program.
pub fn is_trainer(name: &str) -> bool {
    let name = name.to_lowercase();
    ["zwift", "rouvy", "mywhoosh", "bkool", "fulgaz", "kinomap"].iter().any(|program| name.starts_with(program))
}

pub fn source(text: &str) -> Source {
    const NAMES: [(&str, Source); 8] = [
        ("gps", Source::Gps),
        ("gnss", Source::Gps),
        ("wifi", Source::Wifi),
        ("wi-fi", Source::Wifi),
        ("wifi_only", Source::Wifi),
        ("network", Source::Network),
        ("cell", Source::Network),
        ("nlp", Source::Network),
    ];
    NAMES.iter().find(|(name, _)| text.eq_ignore_ascii_case(name)).map_or(Source::Unknown, |&(_, source)| source)
}
