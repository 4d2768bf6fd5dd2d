//! The headline of a suggestion: what would change, in a dozen words or so. The whole rule stands beneath it.

use thereabouts_core::Suggestion;
use thereabouts_core::learn::{EditStep, EditVerb};
use thereabouts_core::policy::{Audience, Day, PlaceRef, Precision, Rule, Window, is_same_time};

use crate::wording::{Message, Wording};

/// A headline with more words than this gives less detail, if it can.
const MOST_WORDS: usize = 13;

/// How much of a rule's conditions a headline spells out.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    /// It only says that there are hours, and that a finer part holds sometimes.
    Least,
    /// It gives the hours, and counts a list of places.
    Hours,
    Full,
}

#[uniffi::export]
impl Wording {
    /// "Hide Clinic from Friends". [`Self::edit`] gives the whole rule.
    pub fn headline(&self, suggestion: &Suggestion) -> String {
        self.step(&suggestion.summary.step)
    }
}

impl Wording {
    pub(crate) fn step(&self, step: &EditStep) -> String {
        match step {
            EditStep::Join { contact, group } => {
                self.say("edit-join").with("name", contact).with("group", group).into()
            }
            EditStep::Leave { contact, group } => {
                self.say("edit-leave").with("name", contact).with("group", group).into()
            }
            EditStep::Precision { who, old, new } => self
                .say("headline-precision")
                .with("who", self.affected(who))
                .with("what", self.what(*new))
                .with("old", self.what(*old))
                .into(),
            EditStep::Rules { verb, who, part, finer_part } => shortest(|detail| {
                let first = self.with_detail(*verb, &self.affected(who), part, detail, finer_part.is_some());
                let Some(finer) = finer_part else { return first };
                if detail == Detail::Least {
                    let message = self.say("headline-and-sometimes").with("first", first);
                    return message.with("what", self.what(finer.action.precision())).into();
                }
                self.with_conditions(self.say("headline-and-more").with("first", first), finer, detail, true)
            }),
        }
    }

    /// "Family and Cleo". The members of a group go without saying.
    fn affected(&self, who: &Audience) -> String {
        match who {
            Audience::Everyone => self.say("all-contacts").into(),
            Audience::Several { parts } => self.and(parts.iter().map(|part| self.person(&part.person))),
        }
    }

    fn with_detail(&self, verb: EditVerb, who: &str, rule: &Rule, detail: Detail, has_more: bool) -> String {
        let is_about_places_alone = !rule.at.is_empty() && rule.not_at.is_empty() && is_same_time(&rule.when, &[]);
        if rule.hides() && is_about_places_alone && !is_counted(&rule.at, detail) {
            let message = match verb {
                EditVerb::Stop => Some(self.say("headline-stop-hiding-places")),
                EditVerb::Start | EditVerb::Extend | EditVerb::Limit => Some(self.say("headline-hide-places")),
                EditVerb::Confine | EditVerb::Replace => None,
            };
            if let Some(message) = message {
                return message.with("places", self.places(&rule.at)).with("who", who).into();
            }
        }
        let message = match (rule.hides(), verb) {
            (true, EditVerb::Start | EditVerb::Extend | EditVerb::Limit) => self.say("headline-hide"),
            (true, EditVerb::Stop) => self.say("headline-stop-hiding"),
            (true, EditVerb::Confine) => self.say("headline-hide-only-there"),
            (true, EditVerb::Replace) => self.say("headline-hide-instead"),
            (false, EditVerb::Start) => self.say("headline-show"),
            (false, EditVerb::Extend) => self.say("headline-also-show"),
            (false, EditVerb::Stop) => self.say("headline-stop-showing"),
            (false, EditVerb::Limit) => self.say("headline-show-only"),
            (false, EditVerb::Confine) => self.say("headline-show-only-there"),
            (false, EditVerb::Replace) => self.say("headline-show-instead"),
        };
        let needs_no_time = match verb {
            // "At any time" could be read as stopping only some of the time, or as leaving no room for the finer part.
            _ if has_more => true,
            EditVerb::Stop => true,
            // The old rule may have had hours, so their absence can be the very change.
            EditVerb::Replace => false,
            _ => rule.places().next().is_some(),
        };
        self.with_conditions(message.with("who", who), rule, detail, needs_no_time)
    }

    fn with_conditions(&self, message: Message<'_>, rule: &Rule, detail: Detail, needs_no_time: bool) -> String {
        let clause = |listed: Message<'_>, counted: Message<'_>, places: &[PlaceRef]| match places {
            [] => String::new(),
            _ if is_counted(places, detail) => counted.with("count", places.len()).into(),
            _ => listed.with("places", self.places_in_condition(places)).into(),
        };
        message
            .with("what", self.what(rule.action.precision()))
            .with("at", clause(self.say("clause-at"), self.say("headline-at-places"), &rule.at))
            .with("when", self.brief_times(rule, detail, needs_no_time))
            .with("except", clause(self.say("clause-except"), self.say("headline-except-places"), &rule.not_at))
            .into()
    }

    fn what(&self, precision: Precision) -> String {
        self.say("headline-what").with("precision", precision.word()).into()
    }

    fn brief_times(&self, rule: &Rule, detail: Detail, needs_no_time: bool) -> String {
        let times: String = match &rule.when[..] {
            _ if is_same_time(&rule.when, &[]) && needs_no_time => return String::new(),
            _ if is_same_time(&rule.when, &[]) => self.say("any-time").into(),
            _ if detail == Detail::Least => self.say("headline-some-hours").into(),
            windows => self.and(windows.iter().map(|window| self.brief_window(window))),
        };
        self.say("clause-when").with("times", times).into()
    }

    fn brief_window(&self, window: &Window) -> String {
        let days: Vec<Day> = window.each_day().collect();
        let message = match days == Day::ALL {
            _ if window.is_all_day() => return self.days(&days),
            true => self.say("headline-daily-hours"),
            false => self.say("headline-hours").with("days", self.days(&days)),
        };
        message.with("from", self.clock(window.from)).with("to", self.clock(window.to)).into()
    }
}

/// The headline with the most detail that is short enough.
fn shortest(headline: impl Fn(Detail) -> String) -> String {
    let is_short = |text: &String| text.split_whitespace().count() <= MOST_WORDS;
    [Detail::Full, Detail::Hours].map(&headline).into_iter().find(is_short).unwrap_or_else(|| headline(Detail::Least))
}

/// A kind stands for any number of places, so only names can be counted.
fn is_counted(places: &[PlaceRef], detail: Detail) -> bool {
    places.len() > 1 && places.iter().all(PlaceRef::is_named) && detail < Detail::Full
}
