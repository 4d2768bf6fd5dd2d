//! Seeded runs in which three owners renew their pairings and move to new phones, while others restore their backups
//! and copy their files.
//!
//! An owner does what the screens ask: they confirm a code only if the phone in the contact's hand shows it, offer again
//! if it does not, and disown an offer that they did not make. Whoever holds a copy confirms everything, and offers keys
//! of their own. Former phones stay switched on.

use thereabouts_core::exchange::{LoopEvent, Stage, Standing};

use super::host::{Host, name};
use super::network::Network;
use super::town::{Due, Town};
use super::{MINUTE, RELAYS};
use crate::*;

const RUNS: u64 = 12;
const PEOPLE: usize = 3;
const MOST_PHONES: usize = 7;
const STEPS_A_STORM: u32 = 40;

struct World {
    town: Town,
    /// In whose name each phone acts.
    person_of: Vec<usize>,
    /// The phone that each person has in their hand.
    in_hand: [usize; PEOPLE],
    has_thieves: bool,
    /// The phones that others have made from a backup or from the files.
    stolen: Vec<usize>,
    /// Whose files have been copied since they last renewed their pairings.
    is_copied: [bool; PEOPLE],
    backups: [Option<String>; PEOPLE],
}

fn others(person: usize) -> impl Iterator<Item = usize> {
    (0..PEOPLE).filter(move |&other| other != person)
}

fn all_pairs() -> impl Iterator<Item = (usize, usize)> {
    (0..PEOPLE).flat_map(|one| others(one).map(move |other| (one, other)))
}

/// The codes on a contact's page, each with its stage: that of new keys, and that of the pairing.
fn codes_on_show(contact: &Contact) -> Vec<(String, Stage)> {
    let of_new_keys = contact.new_keys.as_ref().and_then(|keys| Some((keys.code.clone()?, keys.stage)));
    of_new_keys.into_iter().chain(contact.code.clone().zip(contact.stage)).collect()
}

fn codes_to_compare(contact: &Contact) -> impl Iterator<Item = String> + use<> {
    codes_on_show(contact).into_iter().filter(|(_, stage)| *stage == Stage::Compare).map(|(code, _)| code)
}

impl World {
    fn new(seed: u64, has_thieves: bool) -> Self {
        let first = Phone::new();
        let mut network = Network::new(seed);
        let phones: Vec<Phone> = (0..PEOPLE).map(|_| first.another()).collect();
        for phone in &phones {
            phone.set_rules(&[r#"{ action = "share", who = ["anyone"] }"#]);
            phone.use_relay(RELAYS[network.random.usize(..2)]);
        }
        let mut world = Self {
            town: Town::new(phones, network),
            person_of: (0..PEOPLE).collect(),
            in_hand: std::array::from_fn(|person| person),
            has_thieves,
            stolen: vec![],
            is_copied: [false; PEOPLE],
            backups: Default::default(),
        };
        (0..PEOPLE).for_each(|number| world.restart(number));
        world
    }

    fn phone(&self, number: usize) -> &Phone {
        &self.town.hosts[number].phone
    }

    /// What the phone in one person's hand says of another.
    fn page(&self, person: usize, contact: usize) -> Contact {
        self.phone(self.in_hand[person]).knows(&name(contact))
    }

    fn tell(&mut self, number: usize, event: LoopEvent) {
        self.town.hosts[number].handle(event, &mut self.town.network);
    }

    fn restart(&mut self, number: usize) {
        self.town.hosts[number].kill(&mut self.town.network);
        self.tell(number, LoopEvent::Listen { is_on: true });
    }

    fn set_online(&mut self, number: usize, is_available: bool) {
        self.town.hosts[number].is_online = is_available;
        self.tell(number, LoopEvent::Network { is_available });
    }

    fn run_for(&mut self, length: u64) {
        let end = self.town.network.time + length;
        while let Some(due) = self.town.next_before(end) {
            match due {
                Due::Fix(number) => self.town.hosts[number].skip_fix(&self.town.network),
                Due::Event(number, event) => self.tell(number, event),
            }
        }
    }

    fn add(&mut self, phone: Phone, person: usize) -> usize {
        let number = self.town.hosts.len();
        self.town.hosts.push(Host::new(phone, number));
        self.person_of.push(person);
        self.restart(number);
        number
    }

    /// Each person makes one backup, so a later restore is from before any renewal since.
    fn restore(&mut self, person: usize) -> usize {
        let present = &self.town.hosts[self.in_hand[person]].phone;
        let new = present.another();
        new.restore_from(self.backups[person].get_or_insert_with(|| present.backed_up()), false).unwrap();
        new.change(Change::Resume);
        self.add(new, person)
    }

    fn renew(&mut self, number: usize) {
        self.phone(number).mail().renew_pairings(&self.phone(number).now()).unwrap();
        self.tell(number, LoopEvent::Wake);
    }

    /// One of two people who speak to each other confirms, if they read out the same code.
    fn compare(&mut self, person: usize, contact: usize) {
        let theirs = codes_on_show(&self.page(contact, person));
        let is_read_out = |code: &String| theirs.iter().any(|(their_code, _)| their_code == code);
        if let Some(code) = codes_to_compare(&self.page(person, contact)).find(is_read_out) {
            self.confirm(self.in_hand[person], contact, &code);
        }
    }

    /// A former phone that is still on may have made a later offer, or joined the contact's. The two codes differ then.
    fn offer_again_if_unmatched(&mut self, person: usize, contact: usize) {
        let own_offer = self.page(person, contact).new_keys.filter(|keys| !keys.offerer.is_theirs());
        let theirs = codes_on_show(&self.page(contact, person));
        if own_offer.and_then(|keys| keys.code).is_some_and(|own| theirs.iter().all(|(code, _)| *code != own)) {
            let number = self.in_hand[person];
            self.phone(number).mail().offer_new_keys(&name(contact), &self.phone(number).now()).unwrap();
            self.tell(number, LoopEvent::Wake);
        }
    }

    fn confirm(&mut self, number: usize, contact: usize, code: &str) {
        self.phone(number).contacts().confirm(&name(contact), code, &self.phone(number).now()).unwrap();
        self.tell(number, LoopEvent::Wake);
    }

    fn disown_if_warned(&mut self, person: usize) {
        if others(person).any(|contact| self.page(person, contact).has_offer_from_other_phone) {
            let number = self.in_hand[person];
            self.phone(number).mail().disown_offers(&self.phone(number).now()).unwrap();
            self.tell(number, LoopEvent::Wake);
        }
    }

    fn thieves_confirm(&mut self) {
        for number in self.stolen.clone() {
            for contact in others(self.person_of[number]) {
                if let Some(code) = codes_to_compare(&self.phone(number).knows(&name(contact))).next() {
                    self.confirm(number, contact, &code);
                }
            }
        }
    }

    fn happen(&mut self) {
        let random = &mut self.town.network.random;
        let (person, number) = (random.usize(..PEOPLE), random.usize(..self.person_of.len()));
        let contact = (person + random.usize(1..PEOPLE)) % PEOPLE;
        let has_room = self.person_of.len() < MOST_PHONES;
        match random.u32(..40) {
            // Where an owner moves twice, the phone in between goes on offering its keys, as a thief's would.
            0 | 1 if has_room && (self.has_thieves || self.in_hand[person] == person) => {
                self.in_hand[person] = self.restore(person)
            }
            2 if has_room && self.has_thieves => {
                let thief = self.restore(person);
                self.stolen.push(thief);
            }
            3 | 4 if has_room && self.has_thieves => {
                let thief = self.add(self.phone(self.in_hand[person]).copy_of_files(), person);
                self.stolen.push(thief);
                self.is_copied[person] = true;
            }
            5 | 6 => self.renew(self.in_hand[person]),
            7..10 if self.stolen.contains(&number) => self.renew(number),
            10 | 11 => self.disown_if_warned(person),
            12 | 13 => self.restart(number),
            14 | 15 => self.set_online(number, !self.town.hosts[number].is_online),
            16 => self.town.network.begin_outage(RELAYS[number % 2]),
            17..20 => self.town.network.outage = None,
            20 => self.town.network.lose_cache(),
            _ => self.compare(person, contact),
        }
        self.thieves_confirm();
    }

    fn storm(&mut self) {
        self.town.network.is_stormy = true;
        for _ in 0..STEPS_A_STORM {
            self.happen();
            self.run_for(MINUTE / 2);
        }
        self.town.network.is_stormy = false;
        self.town.network.outage = None;
        (0..self.person_of.len()).for_each(|number| self.set_online(number, true));
        self.run_for(10 * MINUTE);
    }

    /// The phones are off for half a day, and then everyone does what their screens ask.
    fn next_half_day(&mut self) {
        self.town.move_clock_to(self.town.network.time + 13 * 60 * MINUTE);
        for number in 0..self.person_of.len() {
            self.phone(number).catch_up(&self.phone(number).now(), &task()).unwrap();
            self.restart(number);
        }
        for _ in 0..3 {
            self.run_for(MINUTE);
            self.thieves_confirm();
            (0..PEOPLE).for_each(|person| self.disown_if_warned(person));
            all_pairs().for_each(|(person, contact)| self.offer_again_if_unmatched(person, contact));
            all_pairs().for_each(|(person, contact)| self.compare(person, contact));
        }
        self.run_for(MINUTE);
    }

    /// Whether the phone `asker` gets an answer from the one in `owner`'s hand. No other phone has a fresh position.
    fn is_answered(&mut self, asker: usize, owner: usize) -> bool {
        let host = &mut self.town.hosts[self.in_hand[owner]];
        let spot = north(HOME, (self.town.network.time / 1000 % 86_400) as f64 / 2.0);
        host.at = spot;
        host.take_fix(&self.town.network).unwrap();
        if self.phone(asker).mail().ask(&name(owner), &self.phone(asker).now(), false).is_err() {
            return false;
        }
        self.tell(asker, LoopEvent::Wake);
        self.run_for(MINUTE);
        self.phone(asker).heard_from(&name(owner)).is_some_and(|point| point.is_within(Metres(1.0), spot))
    }

    /// Whether a person's page for a contact says that something is left to do.
    fn is_told(&self, person: usize, contact: usize) -> bool {
        let page = self.page(person, contact);
        page.stage != Some(Stage::Paired) || page.new_keys.is_some()
    }

    /// A phone that is left without a pairing invites the contact, who takes it as a new phone. That is the way after
    /// "That was not me", and after a copy has ended a pairing in its owner's name.
    fn invite_the_rest(&mut self) -> usize {
        let mut count = 0;
        for (person, contact) in all_pairs() {
            if self.page(person, contact).stage.is_none() {
                let displaced = SafetyEvent::Displaced { contact: name(contact) };
                let record = self.phone(self.in_hand[person]).safety_record(u32::MAX, None).unwrap();
                let is_restored = self.page(person, contact).standing == Some(Standing::Restored);
                assert!(is_restored || record.iter().any(|it| it.event == displaced), "{person} was not told");
                let [own, theirs] = [person, contact].map(|it| self.phone(self.in_hand[it]));
                let link = own.contacts().invite(&name(contact), &own.now()).unwrap();
                theirs.contacts().replace_phone(&name(person), Some(link), &theirs.now()).unwrap();
                [person, contact].into_iter().for_each(|it| self.tell(self.in_hand[it], LoopEvent::Wake));
                self.run_for(MINUTE);
                self.compare(person, contact);
                self.compare(contact, person);
                self.run_for(MINUTE);
                count += 1;
            }
        }
        count
    }
}

/// Gives how many phones there were besides the first, and how many pairs needed an invitation.
fn run(seed: u64, has_thieves: bool) -> [usize; 2] {
    println!("seed {seed}");
    let mut world = World::new(seed, has_thieves);
    world.storm();
    for (person, contact) in all_pairs() {
        assert!(
            world.is_told(person, contact)
                || world.is_told(contact, person)
                || world.is_answered(world.in_hand[person], contact),
            "{person} cannot reach {contact}, and neither is told"
        );
    }

    // A copy of the files is the phone itself until its owner renews. It sees that coming, and races it.
    for person in (0..PEOPLE).filter(|&person| world.is_copied[person]).collect::<Vec<_>>() {
        world.renew(world.in_hand[person]);
    }
    let head_start = world.town.network.random.u64(..MINUTE);
    world.run_for(head_start);
    world.stolen.clone().into_iter().for_each(|thief| world.renew(thief));
    (0..5).for_each(|_| world.next_half_day());
    let invited = world.invite_the_rest();

    for (person, contact) in all_pairs() {
        let phones: Vec<usize> = (0..world.person_of.len()).filter(|&it| world.person_of[it] == person).collect();
        let answered: Vec<usize> = phones.into_iter().filter(|&it| world.is_answered(it, contact)).collect();
        let pages = [world.page(person, contact), world.page(contact, person)];
        let pages = pages.map(|it| (it.stage, it.standing, it.new_keys));
        assert_eq!(answered, [world.in_hand[person]], "the phones that {contact} answers as {person}: {pages:?}");
    }
    [world.person_of.len() - PEOPLE, invited]
}

/// The sums of what [`run`] gives.
fn totals(seeds: std::ops::Range<u64>, has_thieves: bool) -> [usize; 2] {
    let counts: Vec<[usize; 2]> = seeds.map(|seed| run(seed, has_thieves)).collect();
    let [phones, invited] = [0, 1].map(|nth| counts.iter().map(|it| it[nth]).sum());
    println!("{phones} phones were restored or copied, and {invited} pairs needed an invitation");
    [phones, invited]
}

#[test]
fn owners_who_move_and_renew_stay_in_reach_without_an_invitation() {
    let [phones, invited] = totals(0..RUNS, false);
    assert!(phones > RUNS as usize / 2, "the runs must have plenty of moves");
    assert_eq!(invited, 0);
}

#[test]
fn a_copy_that_races_the_real_phone_is_shut_out_in_the_end() {
    let [phones, _] = totals(RUNS..2 * RUNS, true);
    assert!(phones > 2 * RUNS as usize, "the runs must have plenty of copies");
}
