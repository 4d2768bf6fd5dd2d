//! A simulated owner: what they really want to share (their wish, which the learner never sees), their first attempt at
//! writing it as rules, and a diary of stints and trips.

mod attempt;
mod clock;
mod random;
mod routine;
mod untidy;
mod wish;

use std::collections::BTreeSet;

use fastrand::Rng;
use jiff::SignedDuration;
use thereabouts_core::audit::{Answer, Basis, Observation, Occasion, observations};
use thereabouts_core::policy::{ANYONE, Located, Person, Policy, Precision, Rulebook};
use thereabouts_core::{Instant, Point, Result, Span, Zone};

pub use clock::at;
pub use routine::{Life, TOWN, diary};
pub use untidy::UntidyOwner;
pub use wish::{hours, situated_wish, weekly_wish};

/// One simulated owner.
pub struct Owner {
    /// What they really want.
    pub wish: Rulebook,
    /// The policy that they start with.
    pub first: Policy,
    /// Where they are, oldest first.
    pub diary: Vec<Occasion>,
    /// The fraction of their answers and verdicts that are wrong.
    pub slips: f64,
    /// An exception that is shorter than this fraction of a stint is left out of their answer.
    pub tolerance: f64,
}

/// How near a policy is to the wish.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    /// The fraction of all moments and contacts for which the policy gives exactly the wished precision.
    pub accuracy: f64,
    /// The fraction for which it gives a finer one.
    pub leaked: f64,
    /// Of the moments that the wish hides, the fraction for which the policy gives anything. It is `None` if the wish
    /// hides none.
    pub exposed: Option<f64>,
    /// How many rules it has.
    pub rules: f64,
}

impl Owner {
    /// An owner as in Kelley et al.: the rules depend only on time, and the first policy has an accuracy of about
    /// `right`.
    pub fn weekly(seed: u64, right: f64) -> Result<Self> {
        let rng = &mut Rng::with_seed(seed);
        let wish = weekly_wish(rng);
        let week =
            Occasion { span: Span { start: at(0.0), end: at(168.0) }, point: TOWN, zone: Zone::utc(), is_trip: false };
        let mut owner =
            Self { first: wish.clone(), wish: Rulebook::new(wish)?, diary: vec![week], slips: 0.0, tolerance: 0.0 };
        let accuracy = |policy: &Policy| Ok(owner.score(policy, &owner.diary)?.accuracy);
        owner.first = attempt::spoil(rng, owner.wish.policy(), right, accuracy)?;
        Ok(owner)
    }

    /// An owner of Ravichandran et al.'s setting, for `days`: rules on time and place, and none written yet.
    pub fn situated(seed: u64, days: u32) -> Result<Self> {
        let rng = &mut Rng::with_seed(seed);
        let life = Life::ALL[seed as usize % Life::ALL.len()];
        let wish = situated_wish(rng, life);
        Ok(Self {
            diary: diary(rng, life, &wish.places, days),
            first: Policy { rules: vec![], ..wish.clone() },
            wish: Rulebook::new(wish)?,
            slips: 0.02 + 0.06 * rng.f64(),
            tolerance: 0.05 + 0.15 * rng.f64(),
        })
    }

    /// Compares `policy` with the wish at every quarter of an hour of `occasions`.
    pub fn score(&self, policy: &Policy, occasions: &[Occasion]) -> Result<Score> {
        let book = Rulebook::new(policy.clone())?;
        let contacts: Vec<Person> = self.wish.policy().contacts.iter().map(Person::contact).collect();
        let mut moments = 0.0;
        let mut right = 0.0;
        let mut leaked = 0.0;
        let mut hidden = 0.0;
        let mut exposed = 0.0;
        for Occasion { span, point, zone, .. } in occasions {
            let [ours, theirs] = [&book, &self.wish].map(|book| locate(book, *point));
            let quarters = (span.start.seconds() + 450) / 900..(span.end.seconds() + 450) / 900;
            for time in quarters.map(|quarter| Instant::from_seconds(900 * quarter + 449)) {
                for contact in &contacts {
                    let given = book.decide(contact, time, zone, &ours).precision;
                    let decision = self.wish.decide(contact, time, zone, &theirs);
                    let wanted = decision.precision;
                    let is_hidden = wanted == Precision::Nothing && !decision.rules.is_empty();
                    hidden += f64::from(is_hidden);
                    exposed += f64::from(is_hidden && given > wanted);
                    moments += 1.0;
                    right += f64::from(given == wanted);
                    leaked += f64::from(given > wanted);
                }
            }
        }
        let exposed = (hidden > 0.0).then_some(exposed / hidden);
        Ok(Score { accuracy: right / moments, leaked: leaked / moments, exposed, rules: policy.rules.len() as f64 })
    }

    /// Their verdict on a request that `person` made at `time`, when they were at `point`.
    pub fn judge(
        &self,
        rng: &mut Rng,
        person: Person,
        (time, point): (Instant, Point),
        (given, serial): (Instant, i64),
    ) -> Observation {
        let zone = Zone::utc();
        let wanted = self.wish.decide(&person, time, &zone, &locate(&self.wish, point)).precision;
        let wanted = if rng.f64() < self.slips { opposite(wanted) } else { wanted };
        let span = Span { start: time, end: time };
        let accuracy = Observation::STINT_ACCURACY;
        Observation {
            person,
            span,
            zone,
            point,
            accuracy,
            wanted,
            basis: Basis::Verdict,
            follow_up: None,
            given,
            serial,
        }
    }

    /// Adds their answers about `occasion`, for each group and for anyone, to `evidence`.
    pub fn audit(&self, rng: &mut Rng, occasion: &Occasion, given: Instant, evidence: &mut Vec<Observation>) {
        for group in self.wish.policy().groups.iter().map(|group| group.name.as_str()).chain([ANYONE]) {
            let serial = evidence.last().map_or(1, |last| last.serial + 1);
            evidence.extend(observations(occasion, group, &self.answer(rng, occasion, group), &[], (given, serial)));
        }
    }

    /// Their answer for one group. An answer has only one precision, so they choose the coarsest that they want for
    /// more than a short part of the time. When they slip, they give a different answer instead.
    fn answer(&self, rng: &mut Rng, occasion: &Occasion, group: &str) -> Answer {
        let person = Person::of_group(group);
        let located = locate(&self.wish, occasion.point);
        let mut allowed: Vec<Span> = vec![];
        let mut minutes = [0.0; 4];
        for start in (occasion.span.start.seconds()..occasion.span.end.seconds()).step_by(60).map(Instant::from_seconds)
        {
            let wanted = self.wish.decide(&person, start, &occasion.zone, &located).precision;
            let end = start + SignedDuration::from_mins(1);
            minutes[wanted as usize] += 1.0;
            match allowed.last_mut() {
                _ if wanted == Precision::Nothing => {}
                Some(last) if last.end == start => last.end = end,
                _ => allowed.push(Span { start, end }),
            }
        }
        let parts = minutes.map(|at_level| at_level / minutes.iter().sum::<f64>());
        let shared = Precision::ALL[1..].iter().copied().find(|&level| parts[level as usize] > self.tolerance);
        let mut precision = shared.unwrap_or(Precision::Nothing);
        if rng.f64() < self.slips {
            let used = self.wish.policy().rules.iter().map(|rule| rule.action.precision()).chain([Precision::Nothing]);
            let others: BTreeSet<Precision> = used.filter(|&level| level != precision).collect();
            precision = rng.choice(others).unwrap_or(Precision::Exact);
        } else if shared.is_some() && parts[0] > self.tolerance {
            return Answer::PartTime { allowed, precision };
        }
        if precision == Precision::Nothing { Answer::Deny } else { Answer::Allow { precision } }
    }
}

fn locate(book: &Rulebook, point: Point) -> Located {
    book.locate(point, Some(Observation::STINT_ACCURACY))
}

fn opposite(wanted: Precision) -> Precision {
    if wanted == Precision::Nothing { Precision::Exact } else { Precision::Nothing }
}
