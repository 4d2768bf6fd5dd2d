//! How the pages read the state of a trip or a call. To try another version of the core, only this file has to change.

use crate::*;

pub fn is_on_the_way(contact: &Contact) -> bool {
    contact.trip.as_ref().is_some_and(FollowedTrip::is_live)
}

pub fn has_trace_of_call(contact: &Contact) -> bool {
    contact.call_for_help.is_some() || contact.past_call.is_some()
}

/// Whether the caller is told why this helper cannot be reached, whatever the network does.
pub fn has_obstacle(helper: &Helper) -> bool {
    helper.obstacle.is_some()
}

pub fn unreached(call: &CallForHelp, now: Instant) -> Vec<String> {
    call.unreached(now)
}

pub fn tells_of_unheard_call(status: &Status) -> bool {
    status.unheard_call.is_some()
}

pub fn tells_of_full_disk(status: &Status) -> bool {
    status.is_disk_full
}
