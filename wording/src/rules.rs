//! Rules, the people and places in them, and the reasons for decisions.

use thereabouts_core::policy::{ANYONE, Kind, Override, Person, PlaceRef, Precision, Reason, Rule, is_same_time};

use crate::wording::{Message, Wording};

#[uniffi::export]
impl Wording {
    /// "Share my city with Family on weekdays from 09:00 to 17:00, except at home."
    pub fn rule(&self, rule: &Rule) -> String {
        self.say("rule-sentence").with("rule", self.bare_rule(rule)).into()
    }

    /// Why a request got what it got.
    pub fn reason(&self, reason: &Reason) -> String {
        let by = |message: Message<'_>, rules: &[Rule]| {
            message.with("count", rules.len()).with("rules", self.quoted_rules(rules)).into()
        };
        match reason {
            Reason::Shared { rules } | Reason::Hidden { rules } if rules.is_empty() => {
                self.say("reason-forgotten").into()
            }
            Reason::Shared { rules } => by(self.say("reason-shared"), rules),
            Reason::Hidden { rules } => by(self.say("reason-hidden"), rules),
            Reason::Paused => self.say("reason-paused").into(),
            Reason::NoRule => self.say("reason-no-rule").into(),
            Reason::NotAtFixTime => self.say("reason-not-at-fix-time").into(),
            Reason::Stranger => self.say("reason-stranger").into(),
            Reason::NoFix => self.say("reason-no-fix").into(),
            Reason::RateLimited => self.say("reason-rate-limited").into(),
            Reason::NearHiddenPlace => self.say("reason-near-hidden-place").into(),
            Reason::AtHealthSpot => self.say("reason-at-health-spot").into(),
            Reason::NewRelay => self.say("reason-new-relay").into(),
            Reason::NotPaired => self.say("reason-not-paired").into(),
            Reason::SentByOwner => self.say("reason-sent-by-owner").into(),
        }
    }

    /// What takes from a share rule.
    pub fn overridden(&self, found: &Override) -> String {
        let pause = found.by_pause.then(|| self.say("overridden-by-pause").into());
        let rules = found.by.iter().map(|rule| self.quoted_rule(rule));
        self.say("overridden").with("wholly", found.wholly).with("rules", self.and(rules.chain(pause))).into()
    }

    /// That `rules` would go on sharing, whichever ready-made rules a group is given. None if there are no such rules.
    pub fn still_shared(&self, rules: &[Rule]) -> Option<String> {
        let message = self.say("still-shared").with("count", rules.len()).with("rules", self.quoted_rules(rules));
        (!rules.is_empty()).then(|| message.into())
    }

    /// "exact location", "rough area", "city" or "nothing".
    pub fn precision(&self, precision: Precision) -> String {
        self.say("precision").with("precision", precision.word()).into()
    }

    /// A contact's or a group's name, or "everyone else".
    pub fn person(&self, person: &Person) -> String {
        if *person == Person::Ungrouped { self.say("everyone-else").into() } else { person.name().into() }
    }

    /// "home", "food" and so on: what kind a place is.
    pub fn kind(&self, kind: Kind) -> String {
        self.say("kind").with("kind", kind.word()).into()
    }
}

impl Wording {
    /// What takes from the share rules of one change. Several of them often give the same sentence, which is said once.
    pub fn overrides(&self, all: &[Override]) -> Vec<String> {
        let mut sentences: Vec<String> = vec![];
        for sentence in all.iter().map(|found| self.overridden(found)) {
            if !sentences.contains(&sentence) {
                sentences.push(sentence);
            }
        }
        sentences
    }

    /// A rule's sentence without its full stop.
    pub(crate) fn bare_rule(&self, rule: &Rule) -> String {
        let places = |message: Message<'_>, places: &[PlaceRef]| match places {
            [] => String::new(),
            _ => message.with("places", self.places_in_condition(places)).into(),
        };
        // "At any time" is said only of a rule that has no other limit to name.
        let tells_times = !is_same_time(&rule.when, &[]) || (rule.at.is_empty() && !rule.is_timed());
        let when = tells_times.then(|| self.say("clause-when").with("times", self.windows(&rule.when)).to_string());
        let mut except = places(self.say("clause-except"), &rule.not_at);
        if rule.lifts_zones {
            except.insert_str(0, &self.say("clause-lifts-zones").to_string());
        }
        self.say("rule")
            .with("precision", rule.action.precision().word())
            .with("who", self.who(&rule.who))
            .with("at", places(self.say("clause-at"), &rule.at))
            .with("when", when.unwrap_or_default())
            .with("except", except)
            .with("term", self.term(rule.since, rule.until))
            .into()
    }

    pub(crate) fn quoted_rule(&self, rule: &Rule) -> String {
        self.say("rule-quoted").with("rule", self.bare_rule(rule)).into()
    }

    pub(crate) fn quoted_rules(&self, rules: &[Rule]) -> String {
        self.and(rules.iter().map(|rule| self.quoted_rule(rule)))
    }

    /// The people whom a rule is for.
    pub fn who(&self, who: &[String]) -> String {
        self.and(who.iter().map(|name| if name == ANYONE { self.say("all-contacts").into() } else { name.clone() }))
    }

    /// "Office or health places", as a rule's condition has them.
    pub(crate) fn places_in_condition(&self, places: &[PlaceRef]) -> String {
        self.or(places.iter().map(|place| about_place(self.say("place-in-condition"), place)))
    }

    /// "Office and health places", as the object of a verb.
    pub fn places(&self, places: &[PlaceRef]) -> String {
        self.and(places.iter().map(|place| about_place(self.say("place-as-object"), place)))
    }
}

fn about_place<'a>(message: Message<'a>, place: &PlaceRef) -> Message<'a> {
    let (kind, name) = match place {
        PlaceRef::Named { name } if name.is_empty() => ("forgotten", ""),
        PlaceRef::Named { name } => ("named", name.as_str()),
        PlaceRef::OfKind { kind } => (kind.word(), ""),
        PlaceRef::Unlabeled => ("unlabeled", ""),
    };
    message.with("kind", kind).with("name", name)
}
