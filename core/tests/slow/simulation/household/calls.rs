//! Calls for help: what callers and helpers do, and the promise that no call fails silently.

use std::time::Duration;

use super::model::{Call, Called};
use super::{Household, number_of, others, shown};
use crate::simulation::MINUTE;
use crate::simulation::host::name;
use crate::*;

/// An hour after it first left, and the time that it takes to notice.
const LASTS_AT_MOST: u64 = 65 * MINUTE;

impl Household {
    pub fn call(&mut self, number: usize, other: usize) -> Option<&'static str> {
        let mut helpers: Vec<usize> = if self.random.bool() { others(number).collect() } else { vec![other] };
        let contacts = self.phone(number).rules().policy().unwrap().contacts;
        helpers.retain(|&helper| contacts.contains(&name(helper)));
        self.call_on(number, helpers)
    }

    pub fn call_again(&mut self, number: usize, _: usize) -> Option<&'static str> {
        let helpers = self.owners[number].running_call()?.helpers.keys().copied().collect();
        self.call_on(number, helpers)
    }

    pub fn call_on(&mut self, number: usize, mut helpers: Vec<usize>) -> Option<&'static str> {
        // An alarm of the earlier call must not be taken for one of this.
        others(number).for_each(|helper| self.hear_alarms(helper));
        self.check_call(number, &self.phone(number).state(), true);
        let names: Vec<String> = helpers.iter().map(|&helper| name(helper)).collect();
        let (began, now) = (self.time(), self.phone(number).now());
        if let Err(error) = self.phone(number).mail().call_for_help(&names, Duration::ZERO, &now) {
            if !helpers.is_empty() && !self.owners[number].is_disk_failing {
                self.report.fault(began, number, "a call for help was refused", &format!("{error:?}"));
            }
            return None;
        }
        let earlier = self.owners[number].call.take().filter(|call| !call.has_run_out);
        helpers.extend(earlier.iter().flat_map(|call| call.helpers.keys()));
        let helpers = helpers.into_iter().map(|helper| (helper, Called::default())).collect();
        self.owners[number].call = Some(Call {
            began,
            started: now.time,
            has_run_out: false,
            has_clock_been_set: false,
            first_sent: None,
            helpers,
        });
        Some(if earlier.is_some() { "call again" } else { "call" })
    }

    pub fn call_off(&mut self, number: usize, _: usize) -> Option<&'static str> {
        let (time, phone) = (self.time(), self.phone(number));
        self.owners[number].running_call()?;
        phone.mail().call_off_help(&phone.now()).ok()?;
        self.owners[number].note_end_of_call(time);
        self.owners[number].call = None;
        Some("call off")
    }

    pub fn acknowledge(&mut self, number: usize, _: usize) -> Option<&'static str> {
        self.hear_alarms(number);
        let phone = self.phone(number);
        let is_ringing = |contact: &Contact| contact.call_for_help.as_ref().is_some_and(|call| !call.is_seen);
        let caller = phone.contacts().list(&phone.now()).unwrap().into_iter().find(is_ringing)?;
        phone.mail().acknowledge_call(&caller.name, &phone.now()).ok().map(|()| "see a call")
    }

    pub fn hear_alarms(&mut self, number: usize) {
        let phone = self.phone(number);
        for notice in phone.mail().take_notices(&phone.now()).unwrap_or_default() {
            let is_alarm = matches!(notice.kind, NoticeKind::TheirCall { .. }) && notice.detail.is_none();
            let caller = notice.contact.as_deref().and_then(number_of).filter(|_| is_alarm);
            caller.and_then(|caller| self.owners[caller].called(number)).into_iter().for_each(|it| it.has_rung = true);
        }
    }

    /// Holds the caller's page to the model. With `may_end`, a call that the page no longer shows has ended for good.
    pub fn check_call(&mut self, number: usize, status: &Status, may_end: bool) {
        let (time, clock) = (self.time(), self.phone(number).time());
        let owner = &mut self.owners[number];
        let mut fault = |what, detail: &str| self.report.fault(time, number, what, detail);
        let is_disk_failing = owner.is_disk_failing;
        match (owner.call.as_mut().filter(|call| !call.has_run_out), &status.call_for_help) {
            (None, None) => {}
            (None, Some(_)) => fault("a call that had ended is running again", ""),
            (Some(_), None) if !may_end || is_disk_failing => {}
            (Some(call), None) => {
                if !call.has_clock_been_set && clock - call.started < hours(1) {
                    fault("a call ended within an hour of being made", "");
                }
                let is_told = shown::tells_of_unheard_call(status);
                if !is_told && call.helpers.values().all(|called| !called.is_taken && !called.has_rung) {
                    fault("a call ran out unheard and left no sign", "");
                }
                call.helpers.values_mut().for_each(|called| called.is_shown_unreached |= is_told);
                owner.note_end_of_call(time);
                owner.call.iter_mut().for_each(|call| call.has_run_out = true);
                self.report.count(time, number, "a call runs out", "");
            }
            (Some(call), Some(page)) => {
                let unreached = shown::unreached(page, clock);
                for (&helper, called) in &mut call.helpers {
                    called.is_shown_unreached = unreached.contains(&name(helper));
                    match page.helpers.iter().find(|it| it.contact == name(helper)) {
                        None => fault("a helper is left out without a word", &name(helper)),
                        Some(row) if row.is_sent && !called.is_taken => {
                            fault("a call is shown as sent that no relay took", &name(helper));
                        }
                        Some(row) if row.is_sent => _ = call.first_sent.get_or_insert(time),
                        Some(_) => {}
                    }
                }
                if !call.has_clock_been_set && call.first_sent.is_some_and(|first| time - first > LASTS_AT_MOST) {
                    fault("a call goes on for over an hour after it left", "");
                }
            }
        }
    }

    /// For a time at which the network and the clocks have been right for a while, and the caller has been at rest.
    pub fn reckon_call(&mut self, number: usize) {
        others(number).for_each(|helper| self.hear_alarms(helper));
        let status = self.phone(number).state();
        self.check_call(number, &status, true);
        let Some(call) = &self.owners[number].call else { return };
        let (time, at) = (self.time(), self.town.hosts[number].at);
        for (&helper, called) in &call.helpers {
            let heard = self.phone(helper).knows(&name(number));
            let row = status.call_for_help.iter().flat_map(|it| &it.helpers).find(|it| it.contact == name(helper));
            let is_placed = |answer: &LastAnswer| {
                // A late word of an arrival or a departure gives the position of its place.
                answer.crossing.is_some() || answer.location.point.distance(at) < Metres(200.0)
            };
            let outcome = match row {
                None if called.has_rung || shown::has_trace_of_call(&heard) => Ok("a past call was heard"),
                None if called.is_shown_unreached => Ok("a helper is shown as not reached"),
                None if called.may_be_lost => Ok("a past call was lost on the way"),
                None => Err("a call is over that a helper never heard of, and the caller was not told"),
                Some(row) if shown::has_obstacle(row) && called.is_shown_unreached => {
                    Ok("a helper is shown as not reached")
                }
                Some(row) if !row.is_sent && !row.has_seen => Err("a call does not leave although the network works"),
                Some(_) if heard.call_for_help.is_none() => Err("a running call is not shown to its helper"),
                Some(_) if !called.has_rung => Err("a call did not ring"),
                Some(_) if !heard.answer.as_ref().is_some_and(is_placed) => Err("a helper lacks the caller's position"),
                Some(_) => Ok("a helper has the call and the position"),
            };
            match outcome {
                Ok(what) => self.report.count(time, number, what, &name(helper)),
                Err(what) => {
                    let detail = format!("{}, {row:?}, {:?}, {:?}", name(helper), heard.call_for_help, heard.answer);
                    self.report.fault(time, number, what, &detail);
                }
            }
        }
        self.owners[number].call.take_if(|call| call.has_run_out);
    }
}
