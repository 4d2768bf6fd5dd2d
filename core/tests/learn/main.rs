//! Stories of an owner who answers, and of what is then suggested or asked.

#![allow(clippy::unwrap_used, reason = "helpers of tests fail as tests do")]

mod defaults;
mod edits;
mod evidence;
mod few_answers;
mod guards;
mod minds;
mod places;
mod questions;

use jiff::SignedDuration;

use thereabouts_core::audit::{Basis, FollowUp, Observation, Occasion};
use thereabouts_core::learn::*;
use thereabouts_core::policy::{Change, Person, Place, Precision, Rule, Rulebook, parse_policy};
use thereabouts_core::{Instant, Now, Point, Span, Suggestion, SuggestionId, TaskHandle, Zone};
use thereabouts_wording::Wording;

const HOME: Point = Point { lat: 48.18, lon: 16.37 };
const OFFICE: Point = Point { lat: 48.2, lon: 16.37 };
const CLINIC: Point = Point { lat: 48.22, lon: 16.37 };
const BAR: Point = Point { lat: 48.24, lon: 16.37 };
const NOWHERE: Point = Point { lat: 48.3, lon: 16.37 };

/// An hour of a day that is counted from Monday 6 April 2026, in UTC.
fn at(day: i64, hour: i64) -> Instant {
    "2026-04-06T00:00:00Z".parse::<Instant>().unwrap() + SignedDuration::from_hours(24 * day + hour)
}

fn stint(day: i64, hours: std::ops::Range<i64>, point: Point) -> Occasion {
    let span = Span { start: at(day, hours.start), end: at(day, hours.end) };
    Occasion { span, point, zone: Zone::utc(), is_trip: false }
}

struct Story(EvidenceSnapshot);

impl Story {
    /// Ana in Family, Ben, Cleo and Dev in Colleagues, Eve in no group; four places; and `rules` as TOML tables.
    fn new(rules: &str) -> Self {
        let text = format!(
            r#"contacts = ["Ana", "Ben", "Cleo", "Dev", "Eve"]
            groups = {{ Family = ["Ana"], Colleagues = ["Ben", "Cleo", "Dev"] }}
            places = [
                {{ name = "Flat", kind = "home", lat = 48.18, lon = 16.37, radius = 100 }},
                {{ name = "Office", kind = "work", lat = 48.2, lon = 16.37, radius = 100 }},
                {{ name = "Clinic", kind = "health", lat = 48.22, lon = 16.37, radius = 100 }},
                {{ name = "Bar", kind = "food", lat = 48.24, lon = 16.37, radius = 100 }},
            ]
            rules = [{rules}]"#
        );
        Self(EvidenceSnapshot {
            policy: parse_policy(text.as_bytes()).unwrap(),
            now: at(0, 0),
            ..EvidenceSnapshot::default()
        })
    }

    /// The owner says at the end of `occasion` what `who`, a contact, a group or anyone, should have seen of it.
    fn says(&mut self, who: &str, occasion: &Occasion, wanted: Precision) {
        let snapshot = &mut self.0;
        snapshot.now = snapshot.now.max(occasion.span.end);
        snapshot.observations.push(Observation {
            person: if snapshot.policy.has_contact(who) { Person::contact(who) } else { Person::of_group(who) },
            span: occasion.span,
            zone: Zone::utc(),
            point: occasion.point,
            accuracy: Observation::STINT_ACCURACY,
            wanted,
            basis: Basis::Whole,
            follow_up: None,
            given: occasion.span.end,
            serial: snapshot.observations.len() as i64 + 1,
        });
        if !snapshot.routine.contains(occasion) {
            snapshot.routine.push(occasion.clone());
        }
    }

    /// The owner is asked about their latest answer, and explains it.
    fn follows_up(&mut self, follow_up: FollowUp) {
        self.0.observations.last_mut().unwrap().follow_up = Some(follow_up);
    }

    fn serial(&self) -> i64 {
        self.0.observations.len() as i64
    }

    /// On each of `days` the owner is at home, at the office, at the bar and at home again, and answers for `who`.
    fn lives(&mut self, days: std::ops::Range<i64>, who: &str, wish: impl Fn(Point) -> Precision) {
        for day in days {
            for (hours, point) in [(0..8, HOME), (9..17, OFFICE), (18..20, BAR), (21..24, HOME)] {
                self.says(who, &stint(day, hours, point), wish(point));
            }
        }
    }

    fn wording(&self) -> Wording {
        Wording::english(false, &Now { time: self.0.now, zone: Zone::utc() })
    }

    fn sentences(&self, rules: &[Rule]) -> Vec<String> {
        rules.iter().map(|rule| self.wording().rule(rule)).collect()
    }

    fn text(&self, proposal: &Proposal) -> String {
        self.wording().edit(&proposal.summary)
    }

    fn headline(&self, proposal: &Proposal) -> String {
        let Proposal { summary, change, fixes, breaks, still_seeing_more, new_places, .. } = proposal.clone();
        let id = SuggestionId(0);
        self.wording().headline(&Suggestion { id, summary, change, fixes, breaks, still_seeing_more, new_places })
    }

    fn apply(&mut self, change: &Change) {
        self.0.policy = self.0.policy.changed(change, self.0.now).unwrap();
        self.0.unnamed.retain(|place| self.0.policy.place(&place.name).is_none());
    }

    /// What `contact` gets at `point` at an hour of a Wednesday.
    fn gives(&self, contact: &str, hour: i64, point: Point) -> Precision {
        let now = Now { time: at(2, hour), zone: Zone::utc() };
        let book = Rulebook::new(self.0.policy.clone()).unwrap();
        book.what_if(contact, &now, point, Some(Observation::STINT_ACCURACY)).precision
    }

    fn suggestions(&self, past: &[PastSuggestion]) -> Vec<Proposal> {
        suggest(&self.0, past, &TaskHandle::default()).unwrap()
    }

    /// Accepts the first suggestion until there is none, and gives their headlines.
    fn settle(&mut self) -> Vec<String> {
        let mut accepted = vec![];
        while let Some(first) = self.suggestions(&[]).into_iter().next() {
            self.apply(&first.change);
            accepted.push(self.headline(&first));
            assert!(accepted.len() < 8, "suggestions go round in circles: {accepted:#?}");
        }
        accepted
    }
}

/// Exact at `place`, and nothing elsewhere.
fn only_at(place: Point) -> impl Fn(Point) -> Precision {
    move |point| if point == place { Precision::Exact } else { Precision::Nothing }
}

/// Nothing at `place`, and exact elsewhere.
fn not_at(place: Point) -> impl Fn(Point) -> Precision {
    move |point| if point == place { Precision::Nothing } else { Precision::Exact }
}
