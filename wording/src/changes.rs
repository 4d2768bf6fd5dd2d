//! What a change of the policy does, and who would see what after it.

use thereabouts_core::policy::{
    Alteration, Audience, AudiencePart, Effect, Exposure, Kind, Person, PlaceRef, Takeover, Unhidden,
};

use crate::wording::{Wording, capitalised};

#[uniffi::export]
impl Wording {
    /// One line of a preview, or of the history of changes.
    pub fn alteration(&self, alteration: &Alteration) -> String {
        let place = |name: &String, kind: &Option<Kind>| match kind {
            Some(kind) => self.say("place-with-kind").with("name", name).with("kind", self.kind(*kind)).into(),
            None => name.clone(),
        };
        match alteration {
            Alteration::ContactAdded { name } => self.say("contact-added").with("name", name),
            Alteration::ContactRemoved { name } => self.say("contact-removed").with("name", name),
            Alteration::GroupAdded { name } => self.say("group-added").with("name", name),
            Alteration::GroupRemoved { name } => self.say("group-removed").with("name", name),
            Alteration::MemberAdded { contact, group } => {
                self.say("member-added").with("name", contact).with("group", group)
            }
            Alteration::MemberRemoved { contact, group } => {
                self.say("member-removed").with("name", contact).with("group", group)
            }
            Alteration::PlaceAdded { name, kind } => self.say("place-added").with("place", place(name, kind)),
            Alteration::PlaceChanged { name, kind } => self.say("place-changed").with("place", place(name, kind)),
            Alteration::PlaceRemoved { name } => self.say("place-removed").with("place", name),
            Alteration::RuleAdded { rule } if rule.is_timed() => return self.rule(rule),
            Alteration::RuleAdded { rule } => self.say("rule-added").with("rule", self.rule(rule)),
            Alteration::RuleRemoved { rule } => self.say("rule-removed").with("rule", self.rule(rule)),
            Alteration::WaitingRuleAdded { rule } => self.say("waiting-rule-added").with("rule", self.rule(rule)),
            Alteration::Paused { until } => self.say("pause-begun").with("term", self.term(None, *until)),
            Alteration::Resumed => self.say("pause-ended"),
            Alteration::CautionSet { caution } => self.say("caution-set").with("caution", caution),
            Alteration::Renamed { old, new } => self.say("renamed").with("old", old).with("new", new),
            Alteration::PairingEnded { contact } => self.say("pairing-ended").with("name", contact),
            Alteration::ArrivalsBegun { contact, place } => {
                self.say("arrivals-begun").with("name", contact).with("place", place)
            }
            Alteration::ArrivalsEnded { contact, place } => {
                self.say("arrivals-ended").with("name", contact).with("place", place)
            }
            Alteration::TripEnded { contact } => self.say("trip-ended").with("name", contact),
            Alteration::PairingShelved { contact } => self.say("pairing-shelved").with("name", contact),
            Alteration::PairingRestored { contact } => self.say("pairing-restored").with("name", contact),
        }
        .into()
    }

    /// "Family (Ana) would newly see your city at Office, at any time."
    pub fn effect(&self, effect: &Effect) -> String {
        let term = self.term(effect.since, effect.until);
        let when = match effect.when.is_empty() && !term.is_empty() {
            true => String::new(),
            false => self.say("clause-when").with("times", self.windows(&effect.when)).into(),
        };
        let message = if effect.is_gain { self.say("effect-gain") } else { self.say("effect-loss") };
        let sentence: String = message
            .with("who", self.audience(&effect.audience))
            .with("precision", effect.precision.word())
            .with("where", self.reach(effect))
            .with("when", when)
            .with("term", term)
            .into();
        // A name keeps the case that the owner gave it.
        let begins_with_name = matches!(&effect.audience, Audience::Several { parts }
            if parts.first().is_some_and(|first| first.person != Person::Ungrouped));
        if begins_with_name { sentence } else { capitalised(&sentence) }
    }

    /// "Hospitals and practices that only your maps know would no longer be hidden from Ana."
    pub fn exposure(&self, exposure: &Exposure) -> String {
        let (message, who) = match exposure {
            Exposure::HealthSpots { who } => (self.say("exposed-health-spots"), who),
            Exposure::HealthSpot { name, who } if name.is_empty() => (self.say("exposed-unnamed-health-spot"), who),
            Exposure::HealthSpot { name, who } => (self.say("exposed-health-spot").with("name", name), who),
            Exposure::Door { place, who } => (self.say("exposed-door").with("place", place), who),
            Exposure::Zones { who } => (self.say("exposed-zones"), who),
        };
        message.with("who", self.and(who)).into()
    }

    /// "Shop would take over 12 stays from Café. Forgetting Shop would erase them too."
    pub fn takeover(&self, takeover: &Takeover) -> String {
        let message = match &takeover.from {
            Some(from) => self.say("takeover-from-named").with("from", from),
            None => self.say("takeover-from-unnamed"),
        };
        message.with("place", &takeover.place).with("count", takeover.stints).into()
    }

    /// "Clinic would no longer be hidden from all contacts."
    pub fn unhidden(&self, unhidden: &Unhidden) -> String {
        let Unhidden { place, who, in_part } = unhidden;
        self.say("unhidden").with("in_part", in_part).with("place", place).with("who", self.who(who)).into()
    }
}

impl Wording {
    /// "Family (Ana and Ben) and Cleo".
    fn audience(&self, audience: &Audience) -> String {
        let Audience::Several { parts } = audience else { return self.say("all-contacts").into() };
        self.and(parts.iter().map(|AudiencePart { person, members }| {
            match members.is_empty() {
                true => self.person(person),
                false => self
                    .say("group-with-members")
                    .with("group", self.person(person))
                    .with("members", self.and(members))
                    .into(),
            }
        }))
    }

    /// Where an effect holds.
    fn reach(&self, effect: &Effect) -> String {
        let places: Vec<PlaceRef> = effect.places.iter().map(PlaceRef::named).collect();
        let message = match (effect.anywhere, places.is_empty(), effect.edges.is_empty()) {
            (true, true, _) if effect.is_gain => self.say("reach-anywhere"),
            (true, true, _) => self.say("reach-wherever"),
            (true, false, true) => self.say("reach-away"),
            (true, false, false) => self.say("reach-away-and-edges"),
            (false, true, _) => self.say("reach-edges"),
            (false, false, true) => self.say("reach-places"),
            (false, false, false) => self.say("reach-places-and-edges"),
        };
        message
            .with("places", self.places_in_condition(&places))
            .with("names", self.and(&effect.places))
            .with("edges", self.or(&effect.edges))
            .into()
    }
}
