//! What each owner has done, in plain terms. An `Instant` is by the owner's clock, and a `u64` is the true time.

use std::collections::BTreeMap;

use super::PHONES;
use crate::*;

pub struct Owner {
    /// The version of the policy after setting up. No undo goes back beyond it.
    pub first_version: i64,
    pub heading_for: Point,
    pub has_position: bool,
    pub is_paused: bool,
    pub is_disk_failing: bool,
    /// By the contact's number.
    pub contacts: [Sharing; PHONES],
    pub call: Option<Call>,
}

/// What the owner has given one contact.
#[derive(Default)]
pub struct Sharing {
    /// When the timed shares end, that of a trip among them. There are several only after an undo.
    pub shares: Vec<Instant>,
    pub trip: Option<Trip>,
    /// Whether a trip has had a goal. The word that it was reached leaves after the trip has ended.
    pub has_had_goal: bool,
    pub trip_ended: u64,
    pub call_ended: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Trip {
    pub started: Instant,
    pub until: Instant,
}

pub struct Call {
    pub began: u64,
    pub started: Instant,
    /// It is kept after that until its reckoning.
    pub has_run_out: bool,
    pub has_clock_been_set: bool,
    /// When it was first shown to have been sent.
    pub first_sent: Option<u64>,
    pub helpers: BTreeMap<usize, Called>,
}

/// How a call stands with one helper.
#[derive(Default)]
pub struct Called {
    pub is_taken: bool,
    pub has_rung: bool,
    /// Whether the caller's page said, the last time it showed the call, that they had not been reached.
    pub is_shown_unreached: bool,
    /// Whether a message may have been lost where the caller's phone could not know it.
    pub may_be_lost: bool,
}

/// What the model allowed at the moment at which a post left. Only the log says later what the post was.
pub struct Post {
    pub left: u64,
    pub is_paused: bool,
    pub has_position: bool,
    pub is_shared: [bool; PHONES],
    pub is_on_trip: [bool; PHONES],
    pub is_called: [bool; PHONES],
}

impl Sharing {
    pub fn is_shared(&self, clock: Instant) -> bool {
        self.shares.iter().any(|&until| clock < until)
    }

    pub fn end_trip(&mut self, time: u64) {
        if let Some(trip) = self.trip.take() {
            self.shares.retain(|&until| until != trip.until);
            self.trip_ended = time;
        }
    }
}

impl Owner {
    pub fn new(first_version: i64) -> Self {
        Self {
            first_version,
            heading_for: HOME,
            has_position: false,
            is_paused: false,
            is_disk_failing: false,
            contacts: Default::default(),
            call: None,
        }
    }

    pub fn running_call(&self) -> Option<&Call> {
        self.call.as_ref().filter(|call| !call.has_run_out)
    }

    pub fn is_calling(&self, helper: usize) -> bool {
        self.running_call().is_some_and(|call| call.helpers.contains_key(&helper))
    }

    pub fn called(&mut self, helper: usize) -> Option<&mut Called> {
        self.call.as_mut()?.helpers.get_mut(&helper)
    }

    /// Notes the time for each helper of a call that is about to end.
    pub fn note_end_of_call(&mut self, time: u64) {
        for helper in 0..PHONES {
            if self.is_calling(helper) {
                self.contacts[helper].call_ended = time;
            }
        }
    }

    pub fn post(&self, left: u64, clock: Instant) -> Post {
        Post {
            left,
            is_paused: self.is_paused,
            has_position: self.has_position,
            is_shared: self.contacts.each_ref().map(|it| it.is_shared(clock)),
            is_on_trip: self.contacts.each_ref().map(|it| it.trip.is_some_and(|trip| clock < trip.until)),
            is_called: std::array::from_fn(|helper| self.is_calling(helper)),
        }
    }
}
