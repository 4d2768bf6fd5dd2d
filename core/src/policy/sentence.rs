//! Rules and times in plain English.

use jiff::SignedDuration;

use super::{ANYONE, Action, Day, Kind, Person, PlaceRef, Precision, Rule, TimeOfDay, Week, Window};
use crate::{Instant, Now, Span, Zone};

/// What sentences depend on besides their subject.
#[derive(Clone, Debug)]
pub struct Wording {
    /// Instants are told in this zone, and without a date if they fall today.
    pub now: Now,
    /// Whether the owner reads "5 pm" and not "17:00".
    pub twelve_hour: bool,
}

/// "a, b and c", with `joint` before the last.
pub fn list(items: impl IntoIterator<Item = impl Into<String>>, joint: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {joint} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// "1 answer", "2 answers", "3 fixes".
pub fn plural(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or_default() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}{}", if noun.ends_with('x') { "es" } else { "s" }),
    }
}

/// `text` with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Precision {
    /// "exact location", as in "your exact location".
    pub fn noun(self) -> &'static str {
        ["nothing", "city", "rough area", "exact location"][self as usize]
    }
}

impl Person {
    /// Their name as a sentence has it.
    pub fn phrase(&self) -> &str {
        if *self == Self::Ungrouped { "everyone else" } else { self.name() }
    }
}

impl PlaceRef {
    /// What follows "at".
    pub fn phrase(&self) -> &str {
        match self {
            Self::Named { name } => name,
            Self::Unlabeled => "unlabelled places",
            Self::OfKind { kind } => match kind {
                Kind::Home => "home",
                Kind::Work => "work",
                Kind::School => "school",
                Kind::Residence => "other people's homes",
                Kind::Food => "places to eat",
                Kind::Shop => "shops",
                Kind::Leisure => "leisure places",
                Kind::Health => "health places",
                Kind::Other => "places marked other",
            },
        }
    }
}

impl Wording {
    /// "Share my city with Family on weekdays from 09:00 to 17:00, except at home."
    pub fn rule(&self, rule: &Rule) -> String {
        let who = Self::who(&rule.who);
        let opening = match rule.action {
            Action::Share { precision } => format!("Share my {} with {who}", precision.noun()),
            Action::Hide => format!("Hide my location from {who}"),
        };
        format!("{opening}{}.", self.conditions(rule))
    }

    /// All of a rule's sentence after the people, with its leading space.
    pub(crate) fn conditions(&self, rule: &Rule) -> String {
        let mut text = String::new();
        if !rule.at.is_empty() {
            text += &format!(" at {}", Self::places(&rule.at, "or"));
        }
        if (rule.at.is_empty() && !rule.is_timed()) || Week::of(&rule.when) != Week::ALWAYS {
            text += &format!(" {}", self.windows(&rule.when));
        }
        if !rule.not_at.is_empty() {
            text += &format!(", except at {}", Self::places(&rule.not_at, "or"));
        }
        text + &self.term(rule.since, rule.until)
    }

    pub(super) fn term(&self, since: Option<Instant>, until: Option<Instant>) -> String {
        let over = until.is_some_and(|until| until <= self.now.time);
        let since = since.filter(|&since| since > self.now.time || over);
        let part = |word, time: Option<Instant>| time.map(|time| format!(" {word} {}", self.instant(time)));
        part("from", since).unwrap_or_default() + &part("until", until).unwrap_or_default()
    }

    pub(crate) fn who(who: &[String]) -> String {
        list(who.iter().map(|name| if name == ANYONE { "all contacts" } else { name }), "and")
    }

    pub(crate) fn places(places: &[PlaceRef], joint: &str) -> String {
        list(places.iter().map(PlaceRef::phrase), joint)
    }

    /// "on weekdays from 09:00 to 17:00 and all day on Sunday".
    pub fn windows(&self, windows: &[Window]) -> String {
        if Week::of(windows) == Week::ALWAYS {
            return "at any time".into();
        }
        let phrase = |window: &Window| match Self::days(&window.each_day().collect::<Vec<_>>()) {
            days if window.is_all_day() => format!("all day {days}"),
            days => format!("{days} from {} to {}", self.clock(window.from), self.clock(window.to)),
        };
        list(windows.iter().map(phrase), "and")
    }

    fn days(days: &[Day]) -> String {
        match days {
            _ if days == Day::ALL => "every day".into(),
            _ if days == Day::WEEKDAYS => "on weekdays".into(),
            _ if days == Day::WEEKEND => "at weekends".into(),
            [day] => format!("on {}s", day.name()),
            [first, _, .., last] if *last as usize - *first as usize == days.len() - 1 => {
                format!("on {} to {}", first.short(), last.short())
            }
            _ => format!("on {}", list(days.iter().map(|day| day.short()), "and")),
        }
    }

    /// "17:30" or "5:30 pm".
    pub fn clock(&self, time: TimeOfDay) -> String {
        let (hour, minute) = (time.0 / 60 % 24, time.0 % 60);
        let (dial, half) = ((hour + 11) % 12 + 1, if hour < 12 { "am" } else { "pm" });
        match (hour, minute) {
            (0, 0) => "midnight".into(),
            _ if !self.twelve_hour => time.to_string(),
            (_, 0) => format!("{dial} {half}"),
            _ => format!("{dial}:{minute:02} {half}"),
        }
    }

    /// The time of day that a clock in `zone` shows at `time`.
    pub fn clock_at(&self, time: Instant, zone: &Zone) -> String {
        self.clock(TimeOfDay((zone.minute_of_week(time) % (24 * 60)) as u16))
    }

    /// "Tue 7 Apr", with the year unless it is this one.
    pub fn date(&self, date: jiff::civil::Date) -> String {
        let this_year = date.year() == self.now.zone.wall_clock(self.now.time).year();
        date.strftime(if this_year { "%a %-d %b" } else { "%a %-d %b %Y" }).to_string()
    }

    /// "17:30" today, "Tue 7 Apr 17:30" otherwise.
    pub fn instant(&self, time: Instant) -> String {
        let zone = &self.now.zone;
        match zone.wall_clock(time).date() {
            date if date == zone.wall_clock(self.now.time).date() => self.clock_at(time, zone),
            date => format!("{} {}", self.date(date), self.clock_at(time, zone)),
        }
    }

    /// "Tue 7 Apr, 20:48 to Wed 10:39", on the clocks of `zone`.
    pub fn span(&self, span: Span, zone: &Zone) -> String {
        let (start, end) = (zone.wall_clock(span.start).date(), zone.wall_clock(span.end).date());
        let end_day = match span.duration().as_hours() {
            _ if start == end => String::new(),
            ..120 => end.strftime("%a ").to_string(),
            _ => format!("{} ", self.date(end)),
        };
        let (from, to) = (self.clock_at(span.start, zone), self.clock_at(span.end, zone));
        format!("{}, {from} to {end_day}{to}", self.date(start))
    }

    /// "40 min", "2 h 5 min" or "3 days".
    pub fn duration(duration: SignedDuration) -> String {
        match (duration.as_hours(), duration.as_mins() % 60) {
            (..=0, minutes) => format!("{} min", minutes.max(0)),
            (hours @ 48.., _) => plural(hours / 24, "day"),
            (hours, 0) | (hours @ 10.., _) => format!("{hours} h"),
            (hours, minutes) => format!("{hours} h {minutes} min"),
        }
    }

    /// "just now" or "5 min ago".
    pub fn ago(&self, time: Instant) -> String {
        match self.now.time - time {
            age if age.as_mins() < 1 => "just now".into(),
            age => format!("{} ago", Self::duration(age)),
        }
    }
}
