//! The agent. It joins the pure modules and the store in transactions.
//!
//! [`Agent`] is the front door, and hands out the five parts. Each part is a folder with its own queries, whose
//! `mod.rs` lists what the other parts may use of it. Calls between the parts run one way, as `happening` says. The
//! files beside them hold what all five share, and the calls that join several parts.

mod clock;
mod consequences;
mod contacts;
mod diagnostics;
mod event;
mod folder;
mod front_door;
mod happening;
mod history;
mod install;
mod learning;
mod mail;
mod map_server;
mod numbered;
mod overview;
mod previews;
mod relays;
mod reserve;
mod rules;
mod safety;
mod settings;
mod sights;
mod status;
mod writing;

pub use contacts::{Contacts, Introduction, NewKeys, Updates};
pub use diagnostics::{DayOfRunning, Diagnostics, FixQuality};
pub use event::{AgentListener, Event};
pub use folder::{has_database, set_aside};
pub use front_door::Agent;
pub use history::{Erasure, ErasureSummary, HealthStop, History, ImportSummary, Logging, check_backup};
pub use learning::{Agreement, Learning, Suggestion};
pub use mail::{
    Arrival, Asked, CallForHelp, Expectation, FollowedTrip, HeardCall, Helper, LastAnswer, LogEntry, Mail, Notice,
    NoticeAction, NoticeDetail, NoticeKind, Notifications, Obstacle, Overdue, OwnProposal, PastCall, Proposal, Receipt,
    RelayHealth, RelayLoop, RelayTrouble, Request, ScheduledNotice, Trip, Unsent, share_for_trip,
};
pub use overview::Contact;
pub use rules::{Hiding, Outlook, Revision, RuleView, Rules, WhatIf, hold_pause};
pub use settings::{Conventions, Settings};
pub use sights::Sight;
pub use status::Status;
