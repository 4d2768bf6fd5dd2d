//! Dates and times as people and spreadsheets write them: `31/01/2024 9:05`, `Jan 31, 2024 9:05:00 PM UTC+2`.

use jiff::civil::{Date, Time};
use jiff::tz::Offset;

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const FILLERS: [&str; 8] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun", "at"];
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

#[derive(Default)]
struct Words<'a> {
    numbers: [&'a str; 3],
    count: usize,
    month: Option<i8>,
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
            } else if let Some((month, _)) = (1..).zip(MONTHS).find(|(_, name)| begins(piece, name)) {
                self.month = Some(month);
            } else if !FILLERS.iter().any(|filler| begins(piece, filler)) {
                return None;
            }
        }
        Some(())
    }

    fn day(&self) -> Option<Day> {
        let plain = match (self.month, &self.numbers[..self.count]) {
            (Some(month), &[year, day]) if year.len() == 4 => date(year, month, day),
            (Some(month), &[day, year]) => date(year, month, day),
            (None, &[all]) if all.len() == 8 => date(&all[..4], all[4..6].parse().ok()?, &all[6..]),
            (None, &[year, month, day]) if year.len() == 4 => date(year, month.parse().ok()?, day),
            // No convention puts the month first between dots.
            (None, &[day, month, year]) if self.separator == Some('.') => date(year, month.parse().ok()?, day),
            // 24-06-15 may as well begin with the year.
            (None, &[first, second, year]) if year.len() == 4 || self.separator == Some('/') => {
                let day_first = date(year, second.parse().ok()?, first);
                return Some(Day::Either { day_first, month_first: date(year, first.parse().ok()?, second) });
            }
            _ => None,
        };
        plain.map(Day::Plain)
    }
}

fn leading_digits(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}

fn begins(word: &str, start: &str) -> bool {
    word.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start))
}

fn date(year: &str, month: i8, day: &str) -> Option<Date> {
    let year = match (year.len(), year.parse::<i16>().ok()?) {
        (2, short @ 90..) => 1900 + short,
        (2, short) => 2000 + short,
        (4, full) => full,
        _ => return None,
    };
    Date::new(year, month, day.parse().ok()?).ok()
}

fn clock(text: &str) -> Option<Time> {
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let mut parts = whole.splitn(3, ':').map(|part| part.parse::<i8>().ok());
    let hour = parts.next()??;
    let minute = parts.next()??;
    // With a fraction, two parts are minutes and seconds: all that a spreadsheet keeps of a time with milliseconds.
    let second = parts.next().unwrap_or(fraction.is_empty().then_some(0))?;
    let digits = fraction.bytes().chain([b'0'; 3]).take(3);
    let millis = digits.into_iter().try_fold(0, |sum, digit| Some(sum * 10 + char::from(digit).to_digit(10)?))?;
    Time::new(hour, minute, second, millis as i32 * 1_000_000).ok()
}

fn on_24_hours(time: Time, afternoon: Option<bool>) -> Option<Time> {
    match afternoon {
        Some(afternoon) if time.hour() <= 12 => {
            time.with().hour(time.hour() % 12 + 12 * i8::from(afternoon)).build().ok()
        }
        _ => Some(time),
    }
}

/// `+2`, `-0700` or `+05:45`.
pub fn offset(text: &str) -> Option<Offset> {
    let digits = text.strip_prefix(['+', '-'])?;
    let (hours, minutes) = match digits.split_once(':') {
        Some(parts) => parts,
        None if digits.len() > 2 => digits.split_at_checked(digits.len() - 2)?,
        None => (digits, "0"),
    };
    let minutes = i32::from(hours.parse::<u8>().ok()?) * 60 + i32::from(minutes.parse::<u8>().ok()?);
    Offset::from_seconds(if text.starts_with('-') { -60 * minutes } else { 60 * minutes }).ok()
}
