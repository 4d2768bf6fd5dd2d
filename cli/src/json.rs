//! What `--json` prints: the agent's facts, with their sentences beside them.

use serde::Serialize;
use serde_json::{Value, json};
use thereabouts_core::policy::{Decision, Effect, Override, PlaceRef, Preview, Reason};
use thereabouts_core::{
    ErasureSummary, LogEntry, Notice, NoticeAction, NoticeKind, Revision, RuleView, Settings, Sight, Suggestion,
};
use thereabouts_wording::Wording;

/// A fact that has a form in JSON.
pub trait ToJson {
    fn to_json(&self, wording: &Wording) -> Value;
}

/// The fields of `fact`, and those of `more` added or put in their place.
fn with(fact: &impl Serialize, more: Value) -> Value {
    let mut all = json!(fact);
    if let (Some(all), Value::Object(more)) = (all.as_object_mut(), more) {
        all.extend(more);
    }
    all
}

impl<T: ToJson> ToJson for Vec<T> {
    fn to_json(&self, wording: &Wording) -> Value {
        self.iter().map(|item| item.to_json(wording)).collect()
    }
}

impl ToJson for Decision {
    fn to_json(&self, wording: &Wording) -> Value {
        let mut labelled = self.clone();
        if let Reason::Shared { rules } | Reason::Hidden { rules } = &mut labelled.reason {
            // The agent gives a forgotten place an empty name.
            let places = rules.iter_mut().flat_map(|rule| rule.at.iter_mut().chain(&mut rule.not_at));
            for place in places.filter(|place| **place == PlaceRef::named("")) {
                *place = PlaceRef::named("a forgotten place");
            }
        }
        with(&labelled, json!({ "reason": wording.reason(&self.reason) }))
    }
}

impl ToJson for LogEntry {
    fn to_json(&self, wording: &Wording) -> Value {
        with(self, self.decision.to_json(wording))
    }
}

impl ToJson for Sight {
    fn to_json(&self, wording: &Wording) -> Value {
        with(self, self.decision.to_json(wording))
    }
}

impl ToJson for Effect {
    fn to_json(&self, wording: &Wording) -> Value {
        with(self, json!({ "sentence": wording.effect(self) }))
    }
}

impl ToJson for Override {
    fn to_json(&self, wording: &Wording) -> Value {
        with(self, json!({ "sentence": wording.overridden(self) }))
    }
}

impl ToJson for RuleView {
    fn to_json(&self, wording: &Wording) -> Value {
        let overridden = self.overridden.as_ref().map(|found| found.to_json(wording));
        with(self, json!({ "sentence": wording.rule(&self.rule), "overridden": overridden }))
    }
}

impl ToJson for Preview {
    fn to_json(&self, wording: &Wording) -> Value {
        json!({
            "version": self.version,
            "changes": self.changes.iter().map(|change| wording.alteration(change)).collect::<Value>(),
            "gains": self.gains.to_json(wording),
            "unhidden": self.unhidden.iter().map(|place| wording.unhidden(place)).collect::<Value>(),
            "exposures": self.exposures.iter().map(|it| wording.exposure(it)).collect::<Value>(),
            "takeovers": self.takeovers.iter().map(|it| wording.takeover(it)).collect::<Value>(),
            "losses": self.losses.to_json(wording),
            "overrides": self.overrides.to_json(wording),
        })
    }
}

impl ToJson for Revision {
    fn to_json(&self, wording: &Wording) -> Value {
        let changes: Value = self.changes.iter().map(|change| wording.at(self.time).alteration(change)).collect();
        json!({ "version": self.version, "time": self.time, "origin": self.origin, "changes": changes })
    }
}

impl ToJson for (Suggestion, Preview) {
    fn to_json(&self, wording: &Wording) -> Value {
        let (suggestion @ Suggestion { id, summary, change, fixes, breaks, still_seeing_more, new_places }, preview) =
            self;
        json!({
            "id": id,
            "text": wording.headline(suggestion),
            "edit": wording.edit(summary),
            "still_seeing_more": still_seeing_more,
            "new_places": new_places,
            "change": change,
            "fixes": fixes,
            "breaks": breaks,
            "preview": preview.to_json(wording),
        })
    }
}

impl ToJson for ErasureSummary {
    fn to_json(&self, wording: &Wording) -> Value {
        with(self, json!({ "rules": self.rules.iter().map(|rule| wording.rule(rule)).collect::<Value>() }))
    }
}

impl ToJson for Settings {
    fn to_json(&self, _: &Wording) -> Value {
        json!({
            "logging": self.logging,
            "questions_a_day": self.questions_a_day,
            "question_hour": self.question_hour,
            "retention_days": self.retention_days,
            "answers_an_hour": self.answers_an_hour,
            "answers_a_day": self.answers_a_day,
            "twelve_hour": self.conventions.twelve_hour.unwrap_or_default(),
            "miles": self.conventions.miles.unwrap_or_default(),
            "lock_app": self.lock_app,
            "set_up": self.set_up,
        })
    }
}

impl ToJson for Notice {
    fn to_json(&self, wording: &Wording) -> Value {
        let about = match self.kind {
            NoticeKind::Questions => "questions",
            NoticeKind::Suggestion => "suggestion",
            NoticeKind::Refused { .. } => "refused",
            NoticeKind::Answer { .. } => "answer",
            NoticeKind::Compare { .. } => "compare",
            NoticeKind::NewRelay { .. } => "new_relay",
            NoticeKind::Stalled => "stalled",
            NoticeKind::Crossing { .. } => "arrival",
            NoticeKind::TheirTrip { .. } | NoticeKind::OwnTrip => "trip",
            NoticeKind::TheirCall { .. } | NoticeKind::OwnCall => "help",
            NoticeKind::OtherPhone { .. } => "other_phone",
            NoticeKind::HideHere => "hide",
            NoticeKind::Proposal { .. } | NoticeKind::TripProposal { .. } => "proposal",
            NoticeKind::Overdue { .. } => "overdue",
            NoticeKind::LowBattery { .. } => "battery",
            NoticeKind::Introduction { .. } => "introduction",
        };
        let contact = self.contact.as_ref().map_or(json!({}), |name| json!({ "contact": name }));
        let notification = wording.notification(self);
        let buttons = notification.buttons.iter().map(|button| {
            let action = match button.action {
                NoticeAction::SendOnce { .. } => "send_once",
                NoticeAction::ShareForAnHour { .. } => "share_for_an_hour",
                NoticeAction::StopTrip => "stop_trip",
                NoticeAction::CallOff => "call_off",
                NoticeAction::Acknowledge { .. } => "acknowledge",
            };
            json!({ "label": button.label, "action": with(&contact, json!({ "action": action })) })
        });
        json!({
            "kind": with(&contact, json!({ "about": about })),
            "title": notification.title,
            "text": notification.text,
            "buttons": buttons.collect::<Value>(),
        })
    }
}
