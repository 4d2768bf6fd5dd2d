//! A month, with the days that have history marked.

use askama::Template;
use jiff::ToSpan;
use jiff::civil::Date;
use thereabouts_wording::{Wording, capitalised};

use crate::context::Cx;
use crate::failure::Result;
use crate::links;
use crate::parts::icon;
use crate::response::{Page, Step, Tab};

#[derive(Clone)]
struct Day {
    number: String,
    /// Its link, and its whole date for a screen reader, if it has history.
    link: Option<(String, String)>,
    is_today: bool,
}

#[derive(Template)]
#[template(path = "calendar.html")]
struct Calendar {
    words: Wording,
    month: String,
    today: Date,
    /// The day that the timeline was showing.
    from: Option<Date>,
    /// The nearest months that have history, so that nobody taps through empty years.
    earlier: Option<String>,
    later: Option<String>,
    weekdays: [String; 7],
    weeks: Vec<Vec<Option<Day>>>,
}

/// The calendar of the month that `date` is in, which leads back to the timeline of the day `from`.
pub fn link(date: Date, from: Option<Date>) -> String {
    links::month(date) + &from.map(|day| format!("&from={day}")).unwrap_or_default()
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let history = cx.agent.history();
    let today = history.day_of(cx.now.time, cx.now)?;
    let date: Date = cx.fields.optional("day")?.unwrap_or(today);
    let from = cx.fields.optional("from")?;
    let first = date.first_of_month();
    let last = date.last_of_month();
    let earlier = history.day_with_history_before(first, cx.now)?;
    let later = history.day_with_history_after(last, cx.now)?;

    let week = cx.words.week();
    let blanks = week.iter().position(|&day| day as i8 == first.weekday().to_monday_zero_offset()).unwrap_or(0);
    let mut days = vec![None; blanks];
    for date in first.series(1.day()).take_while(|&date| date <= last) {
        days.push(Some(Day {
            number: cx.words.number(u16::from(date.day().unsigned_abs())),
            link: history.has_history_on(date, cx.now)?.then(|| (links::day(date), cx.words.date(date))),
            is_today: date == today,
        }));
    }
    let calendar = Calendar {
        words: cx.words.clone(),
        month: capitalised(&cx.words.month(date)),
        today,
        earlier: earlier.map(|date| link(date, from)),
        later: later.map(|date| link(date, from)),
        from,
        weekdays: week.map(|day| cx.words.short_weekday(day)),
        weeks: days.chunks(7).map(<[_]>::to_vec).collect(),
    };
    Ok(Page::new(Tab::Places, cx.say("timeline-choose-day"), &calendar)?
        .back(from.map_or("timeline".into(), links::day)))
}

/// Goes to a typed date, or to its month if nothing was logged that day.
pub fn go_to_date(cx: &Cx<'_>) -> Result<Step> {
    let date = cx.fields.get("day")?;
    let has_history = cx.agent.history().has_history_on(date, cx.now)?;
    if has_history {
        Ok(Step::Go(links::day(date)))
    } else {
        cx.done(link(date, cx.fields.optional("from")?), cx.say("timeline-empty-day"))
    }
}
