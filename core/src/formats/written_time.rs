//! Dates and times as people and spreadsheets write them: `31/01/2024 9:05`, `Jan 31, 2024 9:05:00 PM UTC+2`.
//!
//! The date, the time and the offset come in too many orders and spellings for a list of whole formats. So this module
//! only sorts the words into those three parts and picks a format for each, and `jiff` parses and validates them.

use jiff::civil::{Date, Time};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::tz::Offset;

/// The beginnings of words that are ignored. A weekday adds nothing to the date.
const FILLERS: [&str; 8] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun", "at"];
/// The longest text, in bytes, that is tried as a time.
const LONGEST: usize = 100;

pub enum Day {
    Plain(Date),
    /// Two numbers and a year, with the date that each order gives.
    Either {
        day_first: Option<Date>,
        month_first: Option<Date>,
    },
}

pub struct WrittenTime {
    pub day: Day,
    pub time: Option<Time>,
    pub offset: Option<Offset>,
}

impl WrittenTime {
    /// Reads the words of all `parts`, in any order. An unknown word, such as a zone's abbreviation, gives none.
    pub fn parse(parts: &[&str]) -> Option<Self> {
        let mut words = Words::default();
        for part in parts {
            // JavaScript appends the zone's name in brackets to an offset.
            let part = part.split('(').next().filter(|part| part.len() <= LONGEST)?;
            for word in part.split_whitespace() {
                words.add(word.trim_matches(','))?;
            }
        }
        let time = match words.time {
            Some(time) => Some(on_24_hours(time, words.afternoon)?),
            None => None,
        };
        Some(Self { day: words.day()?, time, offset: words.offset })
    }

    /// Whether `text` begins with a time of day.
    pub fn is_clock(text: &str) -> bool {
        let digits = leading_digits(text).len();
        matches!(digits, 1 | 2) && text[digits..].starts_with(':')
    }
}

/// The parts of a written time, collected one word at a time.
#[derive(Default)]
struct Words<'a> {
    /// The numbers of the date, in the order written. Only the first `count` are set.
    numbers: [&'a str; 3],
    count: usize,
    /// The first three letters of the month, if it was written as a name.
    month: Option<&'a str>,
    /// The first separator within the date.
    separator: Option<char>,
    time: Option<Time>,
    afternoon: Option<bool>,
    offset: Option<Offset>,
}

impl<'a> Words<'a> {
    fn add(&mut self, word: &'a str) -> Option<()> {
        let is_any = |names: &[&str]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
        if WrittenTime::is_clock(word) {
            let end = word.find(|c: char| !c.is_ascii_digit() && !":.,".contains(c)).unwrap_or(word.len());
            self.time = Some(clock(&word[..end])?);
            return self.add(&word[end..]);
        } else if word.is_empty() || word == "-" {
            return Some(());
        } else if is_any(&["am", "a.m.", "pm", "p.m."]) {
            self.afternoon = Some(word.starts_with(['p', 'P']));
        } else if is_any(&["z", "utc", "gmt"]) {
            self.offset.get_or_insert(Offset::UTC);
        } else if word.starts_with(['+', '-']) || begins(word, "utc") || begins(word, "gmt") {
            self.offset = Some(offset(word.trim_start_matches(char::is_alphabetic))?);
        } else if let Some((day, time)) = word.split_once(['T', '_', ',']).filter(|(_, t)| WrittenTime::is_clock(t)) {
            return self.add_date(day).and_then(|()| self.add(time));
        } else {
            return self.add_date(word);
        }
        Some(())
    }

    fn add_date(&mut self, word: &'a str) -> Option<()> {
        const SEPARATORS: [char; 4] = ['/', '-', '.', ':'];
        self.separator = self.separator.or(word.chars().find(|c| SEPARATORS.contains(c)));
        for piece in word.split(SEPARATORS).filter(|piece| !piece.is_empty()) {
            let digits = leading_digits(piece);
            if !digits.is_empty() && ["", "st", "nd", "rd", "th"].contains(&&piece[digits.len()..]) {
                *self.numbers.get_mut(self.count)? = digits;
                self.count += 1;
            } else if !FILLERS.iter().any(|filler| begins(piece, filler)) {
                // Three letters are enough, and they also cover spellings such as "Sept" and "Juni".
                self.month = Some(piece.get(..3).filter(|name| BrokenDownTime::parse("%b", name).is_ok())?);
            }
        }
        Some(())
    }

    /// Picks the date's format from the number of digits in each of its numbers. Trying formats in turn would be
    /// unsafe, because `%Y` also accepts two digits.
    fn day(&self) -> Option<Day> {
        let [first, second, third] = self.numbers;
        let text = [self.month.unwrap_or_default(), first, second, third].join(" ");
        let parse = |format| Date::strptime(format, text.trim_ascii()).ok();
        let either =
            |day_first, month_first| Day::Either { day_first: parse(day_first), month_first: parse(month_first) };
        let format = match (self.month, self.numbers.map(str::len), self.separator) {
            (Some(_), [4, 1..=2, 0], _) => "%b %Y %d",
            (Some(_), [1..=2, 4, 0], _) => "%b %d %Y",
            (Some(_), [1..=2, 2, 0], _) => "%b %d %y",
            (None, [8, 0, 0], _) => "%Y%m%d",
            (None, [4, 1..=2, 1..=2], _) => "%Y %m %d",
            // No convention puts the month first between dots.
            (None, [1..=2, 1..=2, 4], Some('.')) => "%d %m %Y",
            (None, [1..=2, 1..=2, 2], Some('.')) => "%d %m %y",
            (None, [1..=2, 1..=2, 4], _) => return Some(either("%d %m %Y", "%m %d %Y")),
            // A short year is only trusted between slashes, since 24-06-15 could just as well begin with the year.
            (None, [1..=2, 1..=2, 2], Some('/')) => return Some(either("%d %m %y", "%m %d %y")),
            _ => return None,
        };
        parse(format).map(Day::Plain)
    }
}

fn leading_digits(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}

fn begins(word: &str, start: &str) -> bool {
    word.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start))
}

/// Parses `9:05`, `09:05:30` or `09:05:30,25`.
///
/// `30:00.0` is refused. It is minutes and seconds, which is all that a spreadsheet keeps of a time with milliseconds.
fn clock(text: &str) -> Option<Time> {
    let text = text.trim_end_matches(['.', ',']);
    let Some(mark) = text.bytes().position(|byte| matches!(byte, b'.' | b',')) else {
        let has_seconds = text.bytes().filter(|&byte| byte == b':').count() > 1;
        return Time::strptime(if has_seconds { "%H:%M:%S" } else { "%H:%M" }, text).ok();
    };
    let format = if text[mark..].starts_with(',') { "%H:%M:%S,%f" } else { "%H:%M:%S.%f" };
    // jiff takes at most nine decimals, and only milliseconds are kept anyway.
    Time::strptime(format, text.get(..mark + 4).unwrap_or(text)).ok()
}

/// Applies AM or PM. Unlike `%I` and `%p`, this accepts `0:30 AM` and `16:30 PM`, whose meaning is clear.
fn on_24_hours(time: Time, afternoon: Option<bool>) -> Option<Time> {
    match afternoon {
        Some(afternoon) if time.hour() <= 12 => {
            time.with().hour(time.hour() % 12 + 12 * i8::from(afternoon)).build().ok()
        }
        _ => Some(time),
    }
}

/// Parses an offset from UTC, such as `+2`, `-0700` or `+05:45`.
pub fn offset(text: &str) -> Option<Offset> {
    let (sign, rest) = text.split_at_checked(1)?;
    // jiff needs two digits for the hours.
    let digits = leading_digits(rest).len();
    let padding = if digits % 2 == 1 { "0" } else { "" };
    let format = if digits > 2 { "%z" } else { "%:::z" };
    BrokenDownTime::parse(format, [sign, padding, rest].concat()).ok()?.offset()
}
