//! The promises that hold at every moment: "sent" is true, and what has ended neither sends nor is shown.

use super::{Household, number_of, others, partner_of, shown};
use crate::simulation::MINUTE;
use crate::simulation::host::name;
use crate::simulation::network::Socket;
use crate::*;

/// A line that is sent late is still among so many of the newest.
const LINES_READ: u32 = 60;
/// The word of an end may be lost. It then takes two missed messages to tell, and a clock may be a quarter of an hour fast.
const TRIP_SHOWN_FOR: u64 = 30 * MINUTE;
const CALL_SHOWN_FOR: u64 = 45 * MINUTE;
/// A call that has been seen is not repeated, so silence says nothing until its hour is over.
const SEEN_CALL_SHOWN_FOR: u64 = 80 * MINUTE;

impl Household {
    /// Messages are sealed, so a post is known by the line of the log that says "sent" when it has `ended`.
    pub fn check_log(&mut self, number: usize, ended: Option<Socket>) {
        let time = self.time();
        let mut post = ended.and_then(|it| self.posts.remove(&it).filter(|_| self.town.network.taken.contains(&it)));
        for line in self.phone(number).mail().log(LINES_READ, None).unwrap() {
            if line.delivery != Delivery::Sent || !self.sent_lines[number].insert(line.id) {
                continue;
            }
            let detail = format!("{:?} to {}", line.prompt, line.contact);
            let (Some(post), Some(to)) = (post.take(), number_of(&line.contact)) else {
                self.report.fault(time, number, "the log says \"sent\" of what no relay took", &detail);
                continue;
            };
            let owner = &mut self.owners[number];
            let fault = match line.prompt {
                Prompt::Help if !post.is_called[to] => Some("a call left after it had ended"),
                Prompt::Help if post.has_position && line.location.is_none() => Some("a call left without a position"),
                Prompt::Help => None,
                _ if post.is_paused => Some("a position left during a pause"),
                _ if line.location.is_some_and(|it| it.point.distance(CLINIC) < Metres(200.0)) => {
                    Some("a hidden place was given away")
                }
                Prompt::Trip if !post.is_on_trip[to] => Some("a position of a trip left after it had ended"),
                Prompt::Arrival if owner.contacts[to].has_had_goal => None,
                _ if to != partner_of(number) && !post.is_shared[to] => {
                    Some("a position left after its share had ended")
                }
                _ => None,
            };
            if line.prompt == Prompt::Help && owner.call.as_ref().is_some_and(|call| call.began <= post.left) {
                owner.called(to).into_iter().for_each(|called| called.is_taken = true);
            }
            fault.into_iter().for_each(|what| self.report.fault(time, number, what, &detail));
            self.report.count(time, number, &format!("sent: {:?}", line.prompt), &line.contact);
        }
    }

    /// A phone that has just stored a fix has seen its clock, so whatever is over by now must stay so.
    pub fn note_endings(&mut self, number: usize) {
        let (time, clock, status) = (self.time(), self.phone(number).time(), self.phone(number).state());
        for (other, sharing) in self.owners[number].contacts.iter_mut().enumerate() {
            let is_shown = status.trips.iter().any(|trip| trip.followers.contains(&name(other)));
            match sharing.trip {
                Some(trip) if clock >= trip.until => {
                    sharing.end_trip(time);
                    self.report.count(time, number, "a trip runs out", &name(other));
                }
                // It has reached its goal or lost its share. One that is dated ahead of the clock only waits.
                Some(trip) if !is_shown && clock >= trip.started => {
                    (sharing.trip, sharing.trip_ended) = (None, time);
                    self.report.count(time, number, "a trip ends early", &name(other));
                }
                _ => {}
            }
            for _ in sharing.shares.extract_if(.., |until| clock >= *until) {
                self.report.count(time, number, "a share runs out", &name(other));
            }
        }
        self.check_call(number, &status, true);
    }

    pub fn check_pages(&mut self, number: usize) {
        self.check_log(number, None);
        let (time, phone) = (self.time(), &self.town.hosts[number].phone);
        let (now, owner) = (phone.now(), &self.owners[number]);
        let (status, sights) = (phone.state(), phone.contacts().sights(&now).unwrap());
        for other in others(number) {
            let mut fault = |what| self.report.fault(time, number, what, &name(other));
            let sharing = &owner.contacts[other];
            if sharing.trip.is_none() && status.trips.iter().any(|trip| trip.followers.contains(&name(other))) {
                fault("a trip that had ended is running again");
            }
            let can_see = sights.iter().any(|sight| sight.contact == name(other) && sight.location.is_some());
            if can_see && other != partner_of(number) && !sharing.is_shared(now.time) {
                fault("a contact can see the owner after their share has ended");
            }
            // A phone whose own clock is wrong cannot tell how long ago anything was.
            let Some(contact) = phone.contacts().get(&name(other), &now).ok().filter(|_| phone.ahead.is_zero()) else {
                continue;
            };
            let theirs = &self.owners[other].contacts[number];
            if shown::is_on_the_way(&contact) && theirs.trip.is_none() && time - theirs.trip_ended > TRIP_SHOWN_FOR {
                fault("\"on the way\" is shown long after the end");
            }
            if let Some(call) = contact.call_for_help.filter(|_| !self.owners[other].is_calling(number))
                && time - theirs.call_ended > if call.is_seen { SEEN_CALL_SHOWN_FOR } else { CALL_SHOWN_FOR }
            {
                fault("\"is calling for help\" is shown long after the end");
            }
        }
        self.check_call(number, &status, false);
    }
}
