//! What befalls phones and relays, and what owners do to mend it.

use thereabouts_core::exchange::{LoopEvent, Relay, Stage};

use super::Household;
use super::model::Called;
use crate::simulation::RELAYS;
use crate::simulation::disk::{break_disk, mend_disk};
use crate::simulation::host::name;
use crate::*;

impl Household {
    pub fn restart(&mut self, number: usize, _: usize) -> Option<&'static str> {
        (!self.owners[number].is_disk_failing).then(|| self.town.hosts[number].kill(&mut self.town.network))?;
        self.tell(number, LoopEvent::Listen { is_on: true });
        Some("restart")
    }

    fn set_online(&mut self, number: usize, is_available: bool) -> Option<()> {
        let was_online = std::mem::replace(&mut self.town.hosts[number].is_online, is_available);
        (was_online != is_available).then(|| self.tell(number, LoopEvent::Network { is_available }))
    }

    pub fn go_offline(&mut self, number: usize, _: usize) -> Option<&'static str> {
        self.set_online(number, false).map(|()| "go offline")
    }

    pub fn go_online(&mut self, number: usize, _: usize) -> Option<&'static str> {
        self.set_online(number, true).map(|()| "go online")
    }

    pub fn toggle_outage(&mut self, number: usize, _: usize) -> Option<&'static str> {
        if self.town.network.outage.take().is_some() {
            return Some("an outage ends");
        }
        self.town.network.begin_outage(RELAYS[number % 2]);
        Some("an outage begins")
    }

    pub fn lose_cache(&mut self, _: usize, _: usize) -> Option<&'static str> {
        self.town.network.lose_cache();
        self.doubt_all_calls();
        Some("the relays lose their cache")
    }

    pub fn doubt_all_calls(&mut self) {
        let calls = self.owners.iter_mut().filter_map(|owner| owner.call.as_mut());
        calls.flat_map(|call| call.helpers.values_mut()).for_each(|called| called.may_be_lost = true);
    }

    pub fn fail_disk(&mut self, number: usize, _: usize) -> Option<&'static str> {
        (!std::mem::replace(&mut self.owners[number].is_disk_failing, true)).then(|| break_disk(self.phone(number)))?;
        Some("a disk fails")
    }

    pub fn mend_disk(&mut self, number: usize, _: usize) -> Option<&'static str> {
        std::mem::take(&mut self.owners[number].is_disk_failing).then(|| mend_disk(self.phone(number)))?;
        Some("a disk works again")
    }

    fn set_clock(&mut self, number: usize, ahead: SignedDuration) -> Option<&'static str> {
        let before = std::mem::replace(&mut self.town.hosts[number].phone.ahead, ahead);
        (before != ahead).then_some(())?;
        self.owners[number].call.iter_mut().for_each(|call| call.has_clock_been_set = true);
        Some(if ahead < before { "a clock steps back" } else { "a clock steps forward" })
    }

    pub fn upset_clock(&mut self, number: usize, _: usize) -> Option<&'static str> {
        let ahead = minutes(self.pick(&[-1, -10, 10, -50, 50, -180, 180, -1560, 1560]));
        self.set_clock(number, ahead)
    }

    pub fn correct_clock(&mut self, number: usize, _: usize) -> Option<&'static str> {
        self.set_clock(number, SignedDuration::ZERO)
    }

    pub fn change_relay(&mut self, number: usize, _: usize) -> Option<&'static str> {
        let phone = self.phone(number);
        let own = phone.mail().relay().unwrap()?;
        let url = RELAYS.into_iter().find(|&url| url != own.url)?.into();
        phone.mail().set_relay(Some(Relay { url, token: None }), &phone.now()).ok().map(|()| "change the relay")
    }

    /// Two people who are together end their pairing and begin another.
    pub fn pair_anew(&mut self, number: usize, other: usize) -> Option<&'static str> {
        let is_able = |own: usize, theirs| {
            let phone = self.phone(own);
            let is_contact = phone.contacts().get(&name(theirs), &phone.now()).is_ok();
            is_contact && phone.ahead.is_zero() && !self.owners[own].is_disk_failing
        };
        (is_able(number, other) && is_able(other, number)).then_some(())?;
        let mut link = None;
        for (own, theirs) in [(number, other), (other, number)] {
            let (phone, contact) = (self.phone(own), &name(theirs));
            link = match (phone.knows(contact).stage, link) {
                (Some(_), link) => phone.contacts().replace_phone(contact, link, &phone.now()).unwrap(),
                (None, None) => Some(phone.contacts().invite(contact, &phone.now()).unwrap()),
                (None, Some(link)) => phone.contacts().join(contact, &link, &phone.now()).map(|()| None).unwrap(),
            };
            let time = self.time();
            let owner = &mut self.owners[own];
            owner.contacts[theirs].end_trip(time);
            let is_running = owner.is_calling(theirs);
            owner
                .called(theirs)
                .into_iter()
                .for_each(|it| *it = Called { may_be_lost: !is_running, ..Called::default() });
        }
        let is_in_call = self.owners[number].is_calling(other) || self.owners[other].is_calling(number);
        Some(if is_in_call { "pair anew during a call" } else { "pair anew" })
    }

    /// A change of relay withdraws an open invitation, and so leaves a contact without a pairing.
    pub fn pair_if_unpaired(&mut self, number: usize, other: usize) -> Option<&'static str> {
        let stage = self.phone(number).knows(&name(other)).stage;
        matches!(stage, None | Some(Stage::Expired)).then(|| self.pair_anew(number, other))?
    }

    /// Confirms the codes and agrees to the relays that the first page asks about.
    pub fn attend(&mut self, number: usize, _: usize) -> Option<&'static str> {
        let phone = self.phone(number);
        let Status { to_confirm, new_relays, .. } = phone.state();
        (!to_confirm.is_empty() || !new_relays.is_empty()).then_some(())?;
        for contact in &to_confirm {
            phone.contacts().confirm(contact, &phone.knows(contact).code?, &phone.now()).ok()?;
        }
        for contact in &new_relays {
            phone.contacts().consent_to_relay(contact, &phone.knows(contact).relay?, true, &phone.now()).ok()?;
        }
        Some("confirm or agree")
    }
}
