//! The neighbourhood search of Kelley et al.: draw neighbours of the policy at random, by their four kinds of edit,
//! and take the one with the fewest wrong verdicts and the fewest parts.
//!
//! Like the paper, it handles only share rules on people and weekly times. Sets of verdicts are bitsets, so that
//! 100,000 neighbours take milliseconds.

use fastrand::Rng;
use thereabouts_core::learn::EvidenceSnapshot;
use thereabouts_core::policy::{Day, Group, Policy, Precision, Rule, TimeOfDay, Window};

const DAY: usize = 48;
/// What a window or a membership costs, in wrong verdicts. It only breaks ties, as in the paper's runs.
const COMPLEXITY: f64 = 0.01;

/// A set of the latest 256 verdicts.
type Verdicts = [u128; 2];

fn each(a: Verdicts, b: Verdicts, join: fn(u128, u128) -> u128) -> Verdicts {
    [join(a[0], b[0]), join(a[1], b[1])]
}

/// How wide the search is.
#[derive(Clone, Copy, Debug)]
pub struct RandomSearch {
    /// How many neighbours are drawn.
    pub neighbours: usize,
    /// The most edits between the policy and a neighbour.
    pub moves: usize,
}

/// One window of a rule. Times are in half-hours.
#[derive(Clone, Copy)]
struct Grant {
    /// The groups come first, then the contacts.
    audience: usize,
    days: u8,
    from: usize,
    length: usize,
    /// The verdicts within those times.
    during: Verdicts,
}

#[derive(Clone)]
struct Candidate {
    grants: Vec<Grant>,
    /// For each audience, a bitset of its contacts.
    members: Vec<u64>,
}

struct Evidence {
    groups: usize,
    by_contact: Vec<Verdicts>,
    /// Prefix XORs over the half-hours of the week and one further day. Each entry is the set of verdicts before that
    /// half-hour, so the XOR of two entries is the set between them.
    before: Vec<Verdicts>,
    allowed: Verdicts,
}

impl RandomSearch {
    /// The best of the neighbours, or the same policy if none is better.
    pub fn improve(self, rng: &mut Rng, snapshot: &EvidenceSnapshot) -> Policy {
        let evidence = Evidence::new(snapshot);
        let present = Candidate::new(&snapshot.policy, &evidence);
        let mut least = present.objective(&evidence);
        let mut best = present.clone();
        for _ in 0..self.neighbours {
            let mut next = present.clone();
            (0..rng.usize(1..=self.moves)).for_each(|_| next.edit(rng, &evidence));
            let objective = next.objective(&evidence);
            if objective < least {
                least = objective;
                best = next;
            }
        }
        best.policy(&snapshot.policy)
    }
}

impl Evidence {
    fn new(snapshot: &EvidenceSnapshot) -> Self {
        let contacts = &snapshot.policy.contacts;
        let mut by_contact = vec![[0; 2]; contacts.len()];
        let mut by_slot = [[0; 2]; 7 * DAY];
        let mut allowed = [0; 2];
        for (nth, one) in snapshot.observations.iter().rev().take(256).enumerate() {
            let word = nth / 128;
            let bit = 1 << (nth % 128);
            let clock = one.zone.wall_clock(one.span.start);
            let hour = 24 * clock.weekday().to_monday_zero_offset() as usize + clock.hour() as usize;
            if let Some(contact) = contacts.iter().position(|name| name == one.person.name()) {
                by_contact[contact][word] |= bit;
                by_slot[2 * hour + clock.minute() as usize / 30][word] |= bit;
                allowed[word] |= if one.wanted > Precision::Nothing { bit } else { 0 };
            }
        }
        let mut before = vec![[0; 2]];
        (0..8 * DAY).for_each(|slot| before.push(each(before[slot], by_slot[slot % (7 * DAY)], |a, b| a ^ b)));
        Self { groups: snapshot.policy.groups.len(), by_contact, before, allowed }
    }

    fn grant(&self, audience: usize, days: u8, from: usize, length: usize) -> Grant {
        let on = |day: usize| each(self.before[day * DAY + from], self.before[day * DAY + from + length], |a, b| a ^ b);
        let during =
            (0..7).filter(|day| days >> day & 1 == 1).fold([0; 2], |all, day| each(all, on(day), |a, b| a | b));
        Grant { audience, days, from, length, during }
    }
}

fn audiences(policy: &Policy) -> impl Iterator<Item = &String> {
    policy.groups.iter().map(|group| &group.name).chain(&policy.contacts)
}

impl Candidate {
    fn new(policy: &Policy, evidence: &Evidence) -> Self {
        let bits = |group: &Group| {
            policy.contacts.iter().rev().fold(0, |all, name| all << 1 | u64::from(group.members.contains(name)))
        };
        let members = policy.groups.iter().map(bits).chain((0..policy.contacts.len()).map(|at| 1 << at)).collect();
        let mut grants = vec![];
        let always = [Window::default()];
        for (audience, name) in audiences(policy).enumerate() {
            let rules = policy.rules.iter().filter(|rule| rule.who.contains(name));
            for window in rules.flat_map(|rule| if rule.when.is_empty() { &always } else { &rule.when[..] }) {
                let [from, to] = [window.from, window.to].map(|time| usize::from(time.0) / 30);
                let days = window.each_day().fold(0, |days, day| days | 1 << day as u8);
                grants.push(evidence.grant(audience, days, from, (to + DAY - 1 - from) % DAY + 1));
            }
        }
        Self { grants, members }
    }

    fn objective(&self, evidence: &Evidence) -> f64 {
        let mut shared = [0; 2];
        for grant in &self.grants {
            let mut members = self.members[grant.audience];
            while members != 0 {
                let asked = evidence.by_contact[members.trailing_zeros() as usize];
                shared = each(shared, each(asked, grant.during, |a, b| a & b), |a, b| a | b);
                members &= members - 1;
            }
        }
        let wrong: u32 = each(shared, evidence.allowed, |a, b| a ^ b).iter().map(|word| word.count_ones()).sum();
        let parts = self.grants.len() as u32 + self.members.iter().map(|members| members.count_ones()).sum::<u32>();
        f64::from(wrong) + COMPLEXITY * f64::from(parts)
    }

    /// Applies one of the paper's edits at random. An edit that would leave a window empty is skipped.
    fn edit(&mut self, rng: &mut Rng, evidence: &Evidence) {
        let kind = rng.u8(..6);
        let contact = rng.usize(..evidence.by_contact.len());
        if kind == 0 || self.grants.is_empty() {
            let from = rng.usize(..DAY);
            return self.grants.push(evidence.grant(
                evidence.groups + contact,
                1 << rng.u8(..7),
                from,
                rng.usize(1..=DAY - from),
            ));
        }
        let at = rng.usize(..self.grants.len());
        let Grant { audience, mut days, mut from, length, .. } = self.grants[at];
        let mut to = from + length;
        let step = [-2, -1, 1, 2][rng.usize(..4)];
        match kind {
            1 => {
                self.grants.swap_remove(at);
                return;
            }
            2 if evidence.groups > 0 => return self.members[rng.usize(..evidence.groups)] ^= 1 << contact,
            3 => from = from.saturating_add_signed(step),
            4 => to = to.saturating_add_signed(step),
            _ => days ^= 1 << rng.u8(..7),
        }
        if days != 0 && from < DAY.min(to) && (to - from < DAY || (from, to) == (0, DAY)) {
            self.grants[at] = evidence.grant(audience, days, from, to - from);
        }
    }

    fn policy(&self, old: &Policy) -> Policy {
        let names: Vec<&String> = audiences(old).collect();
        let rule = |grant: &Grant| {
            let days: Vec<Day> = Day::ALL.into_iter().filter(|&day| grant.days >> day as u8 & 1 == 1).collect();
            let [from, to] =
                [grant.from, (grant.from + grant.length - 1) % DAY + 1].map(|slot| TimeOfDay(30 * slot as u16));
            Rule { when: vec![Window { days, from, to }], ..Rule::new(Precision::Exact, names[grant.audience]) }
        };
        let group = |(group, members): (&Group, &u64)| Group {
            name: group.name.clone(),
            members: (old.contacts.iter().zip(0..))
                .filter(|(_, at)| members >> at & 1 == 1)
                .map(|(name, _)| name.clone())
                .collect(),
        };
        let groups = old.groups.iter().zip(&self.members).map(group).collect();
        Policy { groups, rules: self.grants.iter().map(rule).collect(), ..old.clone() }
    }
}
