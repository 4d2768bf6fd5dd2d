//! A week as a picture: seven rows of half-hours, darker where more is shared.

use askama::Template;
use askama::filters::HtmlSafe;
use thereabouts_core::policy::{Precision, TimeOfDay, WeekPicture, WeekSlot};
use thereabouts_wording::Wording;

const LEFT: usize = 34;
const SLOT: usize = 6;
const TOP: usize = 18;
const ROW: usize = 15;

struct Bar {
    x: usize,
    y: usize,
    width: usize,
    class: &'static str,
    /// Whether it holds at some places only.
    is_thin: bool,
}

#[derive(Template)]
#[template(path = "parts/week.html")]
pub struct Week {
    description: String,
    hours: Vec<(usize, String)>,
    days: Vec<(usize, String)>,
    bars: Vec<Bar>,
}

#[derive(Template)]
#[template(path = "parts/legend.html")]
pub struct Legend {
    pub words: Wording,
}

impl Week {
    pub fn new(picture: &WeekPicture, words: &Wording) -> Self {
        let mut bars = vec![];
        for (row, day) in words.week().into_iter().enumerate() {
            let slots = &picture.slots[48 * day as usize..][..48];
            bars.extend(runs(slots, row, false, |slot| slot.least));
            bars.extend(runs(
                slots,
                row,
                true,
                |slot| if slot.most > slot.least { slot.most } else { Precision::Nothing },
            ));
        }
        let shared = picture.slots.iter().filter(|slot| slot.most > Precision::Nothing).count();
        Self {
            description: words.say("week-description").with("hours", shared / 2).into(),
            hours: [6, 12, 18]
                .map(|hour| (LEFT + 2 * SLOT * usize::from(hour), words.clock(TimeOfDay::hour(hour))))
                .into(),
            days: (0..).zip(words.week()).map(|(row, day)| (TOP + ROW * row, words.short_weekday(day))).collect(),
            bars,
        }
    }
}

fn runs(slots: &[WeekSlot], row: usize, is_thin: bool, level: fn(&WeekSlot) -> Precision) -> Vec<Bar> {
    let mut x = LEFT;
    let mut bars = vec![];
    for run in slots.chunk_by(|a, b| level(a) == level(b)) {
        let width = SLOT * run.len();
        let precision = level(&run[0]);
        if precision > Precision::Nothing {
            bars.push(Bar { x, y: TOP + ROW * row, width, class: precision.word(), is_thin });
        }
        x += width;
    }
    bars
}

impl HtmlSafe for Legend {}
impl HtmlSafe for Week {}
