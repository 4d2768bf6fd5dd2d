//! When an answer that contradicts the rules holds. A sheet asks after the answer, and its card shows the choice later.

use thereabouts_core::audit::{FollowUp, Reply};
use thereabouts_wording::Message;

use crate::context::Cx;

#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    AlwaysHere,
    FromNowOn,
    OnlyThisTime,
}

impl Holds {
    pub const ALL: [Self; 3] = [Self::AlwaysHere, Self::FromNowOn, Self::OnlyThisTime];

    pub fn of(reply: &Reply) -> Option<Self> {
        match reply.follow_up {
            _ if reply.just_once => Some(Self::OnlyThisTime),
            Some(FollowUp::AlwaysHere) => Some(Self::AlwaysHere),
            Some(FollowUp::ChangedMind) => Some(Self::FromNowOn),
            None => None,
        }
    }

    /// The choice that a form has sent as `word`.
    pub fn sent_as(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.word() == word)
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::AlwaysHere => "here",
            Self::FromNowOn => "changed",
            Self::OnlyThisTime => "once",
        }
    }

    pub fn label<'a>(self, cx: &'a Cx<'_>) -> Message<'a> {
        match self {
            Self::AlwaysHere => cx.say("follow-up-always-here"),
            Self::FromNowOn => cx.say("follow-up-changed"),
            Self::OnlyThisTime => cx.say("follow-up-just-once"),
        }
    }

    pub fn put_on(self, reply: Reply) -> Reply {
        let follow_up = match self {
            Self::AlwaysHere => Some(FollowUp::AlwaysHere),
            Self::FromNowOn => Some(FollowUp::ChangedMind),
            Self::OnlyThisTime => None,
        };
        Reply { follow_up, just_once: self == Self::OnlyThisTime, ..reply }
    }
}
