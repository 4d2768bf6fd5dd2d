//! A notice as a notification.

use thereabouts_core::exchange::Offerer;
use thereabouts_core::{
    ContactEvent, ContactEventKind, Expectation, Instant, Notice, NoticeAction, NoticeDetail, NoticeKind,
};

use crate::wording::{Message, Wording};

/// A notice in words.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Record)]
pub struct Notification {
    /// What it is about. A new notification replaces an earlier one about the same.
    pub kind: NoticeKind,
    /// Its first line.
    pub title: String,
    /// Its second.
    pub text: String,
    /// Its buttons.
    pub buttons: Vec<NotificationButton>,
    /// Whether it is a contact's call for help, which is to be as loud as the system allows, each time it is given.
    pub is_alarm: bool,
}

/// A button of a notification.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Record)]
pub struct NotificationButton {
    /// Its words.
    pub label: String,
    /// What it does.
    pub action: NoticeAction,
}

#[uniffi::export]
impl Wording {
    /// The notification to show for `notice`.
    pub fn notification(&self, notice: &Notice) -> Notification {
        let is_alarm = matches!(notice.kind, NoticeKind::TheirCall { .. }) && notice.detail.is_none();
        let (title, text) = match notice.kind {
            NoticeKind::Questions => (self.say("notice-questions"), self.say("notice-questions-text")),
            NoticeKind::Suggestion => (self.say("notice-suggestion"), self.say("notice-suggestion-text")),
            NoticeKind::Refused { .. } => (self.say("notice-refused"), self.say("notice-refused-text")),
            NoticeKind::Answer { .. } => (self.say("notice-answer"), self.say("notice-answer-text")),
            NoticeKind::Compare { .. } => match notice.detail {
                Some(NoticeDetail::NewKeys { offerer: Offerer::TheirBackup }) => {
                    (self.say("keys-their-new-phone"), self.say("keys-check"))
                }
                Some(NoticeDetail::NewKeys { offerer: Offerer::TheirRenewal }) => {
                    (self.say("keys-their-renewal"), self.say("keys-check"))
                }
                Some(_) => (self.say("keys-compare"), self.say("notice-compare-text")),
                None => (self.say("notice-compare"), self.say("notice-compare-text")),
            },
            NoticeKind::OtherPhone { .. } => match notice.detail {
                Some(_) => (self.say("displaced-title"), self.say("displaced-text")),
                None => (self.say("other-phone-title"), self.say("other-phone-text")),
            },
            NoticeKind::NewRelay { .. } => (self.say("notice-new-relay"), self.say("notice-new-relay-text")),
            NoticeKind::Stalled => (self.say("notice-stalled"), self.say("notice-stalled-text")),
            NoticeKind::Crossing { .. } | NoticeKind::TheirTrip { .. } => {
                let since = notice.happened.map(|time| self.say("notice-since").with("time", self.instant(time)));
                (self.movement(notice), since.unwrap_or_else(|| self.say("notice-open-map")))
            }
            NoticeKind::TheirCall { .. } if is_alarm => match notice.happened {
                Some(time) => {
                    (self.say("notice-past-call"), self.say("notice-past-call-text").with("ago", self.ago(time)))
                }
                None => (self.say("notice-call"), self.say("notice-call-text")),
            },
            NoticeKind::TheirCall { .. } => (self.say("notice-call-ended"), self.say("notice-open-map")),
            NoticeKind::Proposal { .. } => (self.say("notice-proposal"), self.say("notice-suggestion-text")),
            NoticeKind::TripProposal { .. } => (self.say("notice-trip-proposal"), self.say("notice-suggestion-text")),
            NoticeKind::Overdue { deadline, .. } => {
                let place =
                    if let Some(NoticeDetail::Expected { place }) = &notice.detail { place.as_str() } else { "" };
                (self.say("notice-overdue"), self.overdue(place, deadline))
            }
            NoticeKind::LowBattery { .. } => (self.say("notice-low-battery"), self.say("notice-low-battery-text")),
            NoticeKind::Introduction { .. } => (self.say("notice-introduction"), self.say("notice-suggestion-text")),
            NoticeKind::HideHere => (self.say("hide-here"), self.say("new-place-hide-detail")),
            NoticeKind::OwnTrip => match notice.detail {
                Some(NoticeDetail::Paused { .. }) => (self.say("trip-paused-title"), self.say("trip-paused")),
                Some(NoticeDetail::HeldBack { .. }) => (self.say("trip-held-back-title"), self.say("trip-held-back")),
                _ => (self.say("notice-own-trip"), self.say("notice-own-trip-text")),
            },
            NoticeKind::OwnCall => match notice.detail {
                Some(NoticeDetail::NotReached { .. }) => {
                    (self.say("notice-not-reached"), self.say("notice-other-ways-text"))
                }
                Some(NoticeDetail::Unheard) => (self.say("notice-unheard"), self.say("notice-other-ways-text")),
                _ => (self.say("notice-own-call"), self.say("notice-call-text")),
            },
        };
        let button = |&action: &NoticeAction| {
            let label = match action {
                NoticeAction::SendOnce { .. } => self.say("notice-send-once"),
                NoticeAction::ShareForAnHour { .. } => self.say("notice-share-for-an-hour"),
                NoticeAction::StopTrip => self.say("notice-stop-trip"),
                NoticeAction::CallOff if notice.detail == Some(NoticeDetail::Unheard) => self.say("notice-put-away"),
                NoticeAction::CallOff => self.say("notice-call-off"),
                NoticeAction::Acknowledge { .. } => self.say("notice-acknowledge"),
            };
            NotificationButton { label: label.into(), action }
        };
        let title = match &notice.detail {
            Some(
                NoticeDetail::To { contacts }
                | NoticeDetail::Paused { contacts }
                | NoticeDetail::HeldBack { contacts }
                | NoticeDetail::NotReached { contacts },
            ) => title.with("names", self.and(contacts)),
            _ => title,
        };
        Notification {
            is_alarm,
            kind: notice.kind,
            title: title.with("name", notice.contact.as_deref().unwrap_or_default()).with("count", notice.count).into(),
            text: text.into(),
            buttons: notice.actions.iter().map(button).collect(),
        }
    }
}

impl Wording {
    /// What was expected, under "No word that Zoe has arrived". It has no date, since it may be worded days ahead.
    pub fn overdue(&self, place: &str, deadline: Instant) -> Message<'_> {
        self.say("notice-overdue-text").with("place", place).with("time", self.clock_at(deadline, &self.now.zone))
    }

    /// "School by 08:15, on weekdays".
    pub fn expectation(&self, Expectation { place, by, days, next, .. }: &Expectation) -> String {
        match days.is_empty() {
            true => self.say("expected-once").with("time", self.instant(*next)),
            false => self.say("expected-weekly").with("time", self.clock(*by)).with("days", self.days(days)),
        }
        .with("place", place)
        .into()
    }

    /// "Arrived at School".
    pub fn contact_event(&self, event: &ContactEvent) -> String {
        let place = event.place.as_deref().unwrap_or_default();
        match event.kind {
            ContactEventKind::Arrived => self.say("person-arrived").with("place", place),
            ContactEventKind::Left => self.say("person-left").with("place", place),
            ContactEventKind::TripBegan => self.say("event-trip-began"),
            ContactEventKind::TripEnded => self.say("event-trip-ended"),
            ContactEventKind::ReachedGoal => self.say("event-reached-goal"),
            ContactEventKind::Help => self.say("people-past-call"),
            ContactEventKind::HelpOver => self.say("event-help-over"),
        }
        .into()
    }

    fn movement(&self, notice: &Notice) -> Message<'_> {
        match &notice.detail {
            Some(NoticeDetail::Arrived { place }) => self.say("notice-arrived").with("place", place),
            Some(NoticeDetail::Left { place }) => self.say("notice-left").with("place", place),
            Some(NoticeDetail::ReachedGoal) => self.say("notice-trip-reached-goal"),
            Some(_) => self.say("notice-trip-ended"),
            None => self.say("notice-trip-began"),
        }
    }
}
