//! Suggestions, their evidence, and the ready-made policies.

use thereabouts_core::learn::defaults::{ReadyMade, Requester};
use thereabouts_core::learn::{EditSummary, Example, NewPlace};
use thereabouts_core::policy::{Place, Policy};
use thereabouts_core::{Point, Suggestion};

use crate::formats::DateStyle;
use crate::wording::{Wording, capitalised};

#[uniffi::export]
impl Wording {
    /// `suggestion` with names in the owner's language for the places that it would add to `policy`. Show the result,
    /// and accept it with its own `change`.
    pub fn with_place_names(&self, suggestion: Suggestion, policy: &Policy) -> Suggestion {
        self.with_names_from_map(suggestion, policy, |_| None)
    }

    /// A suggested edit in full, as one sentence.
    pub fn edit(&self, summary: &EditSummary) -> String {
        let edit = match (&summary.removed[..], &summary.added[..]) {
            ([], []) => self.step(&summary.step),
            ([], [rule]) => self.bare_rule(rule),
            ([], new) => self.say("edit-add").with("rules", self.quoted_rules(new)).into(),
            (old, []) => self.say("edit-remove").with("count", old.len()).with("rules", self.quoted_rules(old)).into(),
            (old, new) => {
                self.say("edit-replace").with("old", self.quoted_rules(old)).with("new", self.quoted_rules(new)).into()
            }
        };
        self.say("rule-sentence").with("rule", edit).into()
    }

    /// Who would still see more than a suggestion's headline says, if anyone would.
    pub fn still_seeing_more(&self, suggestion: &Suggestion) -> Option<String> {
        let who = &suggestion.still_seeing_more;
        (!who.is_empty()).then(|| self.say("edit-still-seeing-more").with("who", self.who(who)).into())
    }

    /// "Tue 7 Apr, 09:10 to 17:30 at Office: you would show Colleagues your exact location."
    pub fn example(&self, example: &Example) -> String {
        let Example { person, span, zone, place, wanted } = example;
        let when = if span.duration().is_zero() { self.instant(span.start) } else { self.span(*span, zone) };
        let occasion = match place {
            Some(place) => self.say("example-at-place").with("when", when).with("place", place).into(),
            None => when,
        };
        self.say("example")
            .with("occasion", occasion)
            .with("who", self.person(person))
            .with("precision", wanted.word())
            .into()
    }

    /// The title of a ready-made policy.
    pub fn ready_made(&self, kind: ReadyMade) -> String {
        match kind {
            ReadyMade::ShareNothing => self.say("ready-made-share-nothing"),
            ReadyMade::Always => self.say("ready-made-always"),
            ReadyMade::OnlyAtLabelledPlaces => self.say("ready-made-only-at-labelled-places"),
            ReadyMade::NotAtHomeInTheMorning => self.say("ready-made-not-at-home-in-the-morning"),
            ReadyMade::NotAtSchoolLateAtNight => self.say("ready-made-not-at-school-late-at-night"),
            ReadyMade::WeekdaysButNotAtNight => self.say("ready-made-weekdays-but-not-at-night"),
            ReadyMade::NotAtHome => self.say("ready-made-not-at-home"),
            ReadyMade::AtWorkOnWeekdays => self.say("ready-made-at-work-on-weekdays"),
            ReadyMade::OnlyAtWork => self.say("ready-made-only-at-work"),
            ReadyMade::AtSchoolOnWeekdays => self.say("ready-made-at-school-on-weekdays"),
            ReadyMade::OnlyAtSchool => self.say("ready-made-only-at-school"),
            ReadyMade::Mined { part } => self.say("ready-made-mined").with("percent", f64::from(100.0 * part).round()),
        }
        .into()
    }

    /// The kind of group that `name` is, if it is one of the groups that a new owner is offered.
    pub fn requester(&self, name: &str) -> Option<Requester> {
        self.usual_groups().into_iter().find(|(_, usual)| usual == name).map(|(requester, _)| requester)
    }
}

impl Wording {
    /// The groups that a new owner is offered.
    pub fn usual_groups(&self) -> [(Requester, String); 3] {
        [
            (Requester::Family, self.say("usual-group-family").into()),
            (Requester::Friends, self.say("usual-group-friends").into()),
            (Requester::Colleagues, self.say("usual-group-colleagues").into()),
        ]
    }

    /// [`Self::with_place_names`], for a caller who has a map. `on_map` gives the name of what stands at a point.
    pub fn with_names_from_map(
        &self,
        mut suggestion: Suggestion,
        policy: &Policy,
        on_map: impl Fn(Point) -> Option<String>,
    ) -> Suggestion {
        let mut taken = policy.clone();
        suggestion.name_new_places(|place| {
            let name = self.names_for(place, on_map(place.point)).find(|name| taken.could_name_place(name));
            let name = name.unwrap_or_default();
            taken.places.push(Place::new(&name, None, place.point));
            name
        });
        suggestion
    }

    /// Names that the owner could recognise an unnamed place by, the plainest first.
    fn names_for(&self, place: &NewPlace, on_map: Option<String>) -> impl Iterator<Item = String> {
        let by_kind = place.proposed_kind.map(|kind| capitalised(&self.kind(kind)));
        let date = self.catalogue.formats.date(place.zone.wall_clock(place.visited).date(), DateStyle::DayOfMonth);
        let by_date = self.say("spot-of-day").with("date", &date).into();
        let by_time =
            self.say("spot-of-time").with("date", date).with("time", self.clock_at(place.visited, &place.zone));
        let by_time = String::from(by_time);
        let numbered = (2_u32..).map({
            let name = by_time.clone();
            move |nth| format!("{name} ({nth})")
        });
        by_kind.into_iter().chain(on_map).chain([by_date, by_time]).chain(numbered)
    }
}
