//! One Metropolis chain over policies. A step changes one rule or one membership, and looks again only at the answers
//! that the change touches, for only as long as it could still be taken.

use fastrand::Rng;

use super::committee::Member;
use super::facts::Fact;
use super::prior::{Prior, Sketch};
use super::shape::{Shape, resolve};
use super::world::World;
use crate::policy::Person;

/// A chain hears the weightiest facts alone. The rest still count, cell by cell, in the loss.
const FACTS_HEARD: usize = 1500;
/// The odds that the owner has put a contact in a group wrongly, or left them out.
const MISFILED: f32 = 0.025;

/// What of one fact falls on one day.
struct Piece {
    slots: u64,
    day: u8,
    situation: u8,
    /// Its fact's place among those heard.
    fact: u16,
}

impl Piece {
    fn under(&self, shape: &Shape) -> u64 {
        (shape.situations >> self.situation & 1) * (shape.slots.0[usize::from(self.day)] & self.slots)
    }
}

/// The facts that chains hear, laid out for speed.
pub(super) struct Hearing<'a> {
    facts: Vec<&'a Fact>,
    /// By person. The pieces of one fact lie together.
    pieces: Vec<Vec<Piece>>,
}

impl<'a> Hearing<'a> {
    pub fn new(world: &'a World<'_>) -> Self {
        let mut heard: Vec<(usize, &Fact)> =
            world.facts.iter().enumerate().flat_map(|(row, facts)| facts.iter().map(move |fact| (row, fact))).collect();
        heard.sort_by(|(_, a), (_, b)| b.weight.total_cmp(&a.weight).then(b.source.cmp(&a.source)));
        heard.truncate(FACTS_HEARD);
        let mut pieces: Vec<Vec<Piece>> = world.people.iter().map(|_| vec![]).collect();
        for (fact, (row, Fact { slots, .. })) in (0..).zip(&heard) {
            let situation = (row % world.situations()) as u8;
            let days = (0..).zip(slots.0).filter(|&(_, slots)| slots != 0);
            pieces[row / world.situations()].extend(days.map(|(day, slots)| Piece { slots, day, situation, fact }));
        }
        Self { facts: heard.into_iter().map(|(_, fact)| fact).collect(), pieces }
    }

    pub fn facts(&self) -> usize {
        self.facts.len()
    }
}

pub(super) struct Chain<'a> {
    world: &'a World<'a>,
    prior: &'a Prior,
    hearing: &'a Hearing<'a>,
    rng: Rng,
    sketches: Vec<Sketch>,
    shapes: Vec<Shape>,
    /// By audience: the people whom it takes in.
    members: Vec<Vec<usize>>,
    /// By person: the sketches that exist and name them.
    rules_of: Vec<Vec<usize>>,
    /// The memberships that answers could speak against, as audience and person.
    memberships: Vec<(usize, usize)>,
    /// By fact, and summed by person.
    surprise: Vec<f32>,
    burden: Vec<f32>,
    trial: Trial,
    work: usize,
}

/// A step that may yet be taken.
#[derive(Default)]
struct Trial {
    /// Person, fact and its new surprise.
    pending: Vec<(usize, usize, f32)>,
    /// The step fails if this ends below nought.
    slack: f32,
    /// The most that the facts not yet looked at could give back.
    hope: f32,
}

impl<'a> Chain<'a> {
    pub fn new(world: &'a World<'a>, prior: &'a Prior, hearing: &'a Hearing<'a>, seed: u64) -> Self {
        let people = 0..world.people.len();
        let is_heard_contact = |&person: &usize| {
            matches!(world.people[person], Person::Contact { .. }) && !hearing.pieces[person].is_empty()
        };
        let groups_for = |person| (0..world.policy().groups.len()).map(move |group| (group, person));
        let mut chain = Self {
            world,
            prior,
            hearing,
            rng: Rng::with_seed(seed),
            sketches: prior.start.clone(),
            shapes: prior.start.iter().map(|sketch| prior.shape(sketch)).collect(),
            members: world
                .covers
                .iter()
                .map(|covers| people.clone().filter(|&person| covers[person]).collect())
                .collect(),
            rules_of: vec![vec![]; people.len()],
            memberships: people.clone().filter(is_heard_contact).flat_map(groups_for).collect(),
            surprise: vec![0.0; hearing.facts.len()],
            burden: vec![0.0; people.len()],
            trial: Trial { slack: f32::INFINITY, ..Trial::default() },
            work: 0,
        };
        (0..chain.sketches.len()).for_each(|at| chain.toggle_rule(at, &prior.start[at]));
        people.for_each(|person| _ = chain.reconsider(person, |_| true));
        chain.conclude(true);
        chain
    }

    pub fn member(&self) -> Member {
        self.rules_of.iter().map(|rules| rules.iter().map(|&at| self.shapes[at]).collect()).collect()
    }

    /// `belief` scales what the answers count for.
    pub fn run(&mut self, work: usize, belief: f32) {
        self.work = 0;
        while self.work < work {
            self.work += 4;
            if !self.memberships.is_empty() && self.rng.f32() < 0.04 {
                self.try_membership(belief);
            } else {
                self.try_sketch(belief);
            }
        }
    }

    /// The chance is drawn first, so that a hopeless step can be left early.
    fn begin(&mut self, odds: f32, belief: f32, hope: f32) {
        self.trial.slack = (odds / self.rng.f32().max(1e-9)).ln() / belief;
        self.trial.hope = hope;
        self.work += 40;
    }

    fn try_membership(&mut self, belief: f32) {
        let (group, person) = self.memberships[self.rng.usize(..self.memberships.len())];
        let as_filed = self.members[group].contains(&person) == self.world.covers[group][person];
        self.begin(if as_filed { MISFILED } else { 1.0 / MISFILED }, belief, self.burden[person]);
        self.toggle_member(group, person);
        let hopeful = self.reconsider(person, |_| true);
        if !self.conclude(hopeful) {
            self.toggle_member(group, person);
        }
    }

    fn try_sketch(&mut self, belief: f32) {
        let at = self.rng.usize(..self.sketches.len());
        let old = self.sketches[at];
        let was = self.shapes[at];
        let Some((new, odds)) = self.prior.propose(at, &old, &mut self.rng) else { return };
        let is = self.prior.shape(&new);
        let audiences = [old, new].map(|sketch| Prior::audience(&sketch));
        let is_reaimed = audiences[0] != audiences[1];
        let burden = |audience: usize| self.members[audience].iter().map(|&person| self.burden[person]).sum::<f32>();
        let affected = [audiences[0], audiences[1].filter(|_| is_reaimed)];
        self.begin(odds, belief, affected.into_iter().flatten().map(burden).sum());
        self.shapes[at] = is;
        let reaim = |chain: &mut Self| {
            [&old, &new].into_iter().filter(|_| is_reaimed).for_each(|one| chain.toggle_rule(at, one))
        };
        reaim(self);
        let hopeful = match is_reaimed || is.level != was.level {
            true => self.reconsider_all(affected, |piece| piece.under(&was) | piece.under(&is) != 0),
            false => self.reconsider_all(affected, |piece| piece.under(&was) != piece.under(&is)),
        };
        if self.conclude(hopeful) {
            self.sketches[at] = new;
        } else {
            self.shapes[at] = was;
            reaim(self);
        }
    }

    fn toggle_rule(&mut self, at: usize, sketch: &Sketch) {
        for &person in Prior::audience(sketch).map_or(&[][..], |audience| &self.members[audience]) {
            toggle(&mut self.rules_of[person], at);
            self.work += 3;
        }
    }

    fn toggle_member(&mut self, group: usize, person: usize) {
        toggle(&mut self.members[group], person);
        let for_group = self.sketches.iter().enumerate().filter(|(_, sketch)| Prior::audience(sketch) == Some(group));
        for_group.for_each(|(at, _)| toggle(&mut self.rules_of[person], at));
        self.work += self.sketches.len();
    }

    fn reconsider_all(&mut self, [first, second]: [Option<usize>; 2], is_touched: impl Fn(&Piece) -> bool) -> bool {
        for audience in [first, second].into_iter().flatten() {
            for nth in 0..self.members[audience].len() {
                let person = self.members[audience][nth];
                let is_done = first.is_some_and(|first| first != audience && self.members[first].contains(&person));
                if !is_done && !self.reconsider(person, &is_touched) {
                    return false;
                }
            }
        }
        true
    }

    /// Weighs `person`'s touched facts anew. False once the step is hopeless.
    fn reconsider(&mut self, person: usize, is_touched: impl Fn(&Piece) -> bool) -> bool {
        let pieces = &self.hearing.pieces[person][..];
        let rules = &self.rules_of[person];
        let trial = &mut self.trial;
        let mut next = 0;
        let mut unseen = self.burden[person];
        while let Some(found) = pieces[next..].iter().position(&is_touched) {
            let mut first = next + found;
            let nth = pieces[next + found].fact;
            while first > 0 && pieces[first - 1].fact == nth {
                first -= 1;
            }
            let fact = self.hearing.facts[usize::from(nth)];
            let mut missed = 0;
            next = first;
            while let Some(piece) = pieces.get(next).filter(|piece| piece.fact == nth) {
                let mut holds = [0; 4];
                rules
                    .iter()
                    .map(|&at| &self.shapes[at])
                    .for_each(|shape| holds[shape.level as usize] |= piece.under(shape));
                missed += (piece.slots & !resolve(holds)[fact.wanted as usize]).count_ones();
                next += 1;
            }
            let old = self.surprise[usize::from(nth)];
            let new = if missed == 0 { 0.0 } else { fact.surprise(missed) };
            self.work += found + (next - first) * (6 + rules.len());
            if new != old {
                trial.pending.push((person, usize::from(nth), new));
            }
            trial.slack = trial.slack + old - new;
            trial.hope -= old;
            unseen -= old;
            if trial.slack + trial.hope < 0.0 {
                return false;
            }
        }
        self.work += 2 + pieces.len() - next;
        trial.hope -= unseen;
        true
    }

    /// Says whether the step is taken.
    fn conclude(&mut self, hopeful: bool) -> bool {
        let taken = hopeful && self.trial.slack >= 0.0;
        for &(person, fact, surprise) in self.trial.pending.iter().filter(|_| taken) {
            self.burden[person] += surprise - std::mem::replace(&mut self.surprise[fact], surprise);
        }
        self.trial.pending.clear();
        taken
    }
}

fn toggle(set: &mut Vec<usize>, item: usize) {
    match set.iter().position(|&other| other == item) {
        Some(at) => drop(set.swap_remove(at)),
        None => set.push(item),
    }
}
