//! Answers and verdicts in the one form that learning takes.

use super::{Answer, FollowUp, Occasion, Reply, Stretch};
use crate::policy::{Person, Policy, Precision, Rulebook};
use crate::{Instant, Metres, Point, Span, Zone};

/// How an observation came about, which says how literally to take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// One answer for a whole stint. Owners tend to ignore a short exception in such an answer.
    Whole,
    /// A stretch that the owner marked within a stint, so its start and end are deliberate.
    Marked,
    /// A verdict on a request.
    Verdict,
}

/// The owner's wish for one person over one stretch of time at one position.
#[derive(Clone, Debug, PartialEq)]
pub struct Observation {
    /// Whom it is about.
    pub person: Person,
    /// When. A verdict's span is its one moment.
    pub span: Span,
    /// The zone that the phone was in.
    pub zone: Zone,
    /// Where.
    pub point: Point,
    /// The accuracy of `point`.
    pub accuracy: Metres,
    /// What they should have got.
    pub wanted: Precision,
    /// How it came about.
    pub basis: Basis,
    /// What the owner added when asked about it.
    pub follow_up: Option<FollowUp>,
    /// When the owner said so.
    pub given: Instant,
    /// Grows with each answer or verdict, and is shared by the observations that come from one.
    pub serial: i64,
}

impl Observation {
    /// The accuracy assumed for a stint's position, which is good because it comes from many fixes.
    pub const STINT_ACCURACY: Metres = Metres(15.0);

    /// Whether the owner chose "Always here", so that the observation applies to its place at any time.
    pub(crate) fn holds_at_all_hours(&self) -> bool {
        self.follow_up == Some(FollowUp::AlwaysHere) && self.basis != Basis::Marked
    }

    /// At how many of its [`Self::moments`] the rules give something else than is wanted.
    pub fn wrong_moments(&self, book: &Rulebook) -> i64 {
        let located = book.locate(self.point, Some(self.accuracy));
        let is_wrong = |&time: &Instant| book.decide(&self.person, time, &self.zone, &located).precision != self.wanted;
        self.moments().filter(is_wrong).count() as i64
    }

    /// Sample moments that represent its span: one for each half-hour, and at least one.
    pub fn moments(&self) -> impl Iterator<Item = Instant> + use<> {
        let start = self.span.start;
        let length = self.span.duration();
        let count = (length.as_mins() / 30).clamp(1, 336) as i32;
        (0..count).map(move |nth| start + length / (2 * count) * (2 * nth + 1))
    }
}

/// Converts one answer to observations. `members` are the contacts whom a `PartGroup` answer was about when it was
/// given.
pub fn observations(
    occasion: &Occasion,
    group: &str,
    answer: &Answer,
    members: &[String],
    (given, serial): (Instant, i64),
) -> Vec<Observation> {
    let whole = Observation {
        person: Person::of_group(group),
        span: occasion.span,
        zone: occasion.zone.clone(),
        point: occasion.point,
        accuracy: Observation::STINT_ACCURACY,
        wanted: answer.precision(),
        basis: Basis::Whole,
        follow_up: None,
        given,
        serial,
    };
    let wanted = |allowed| if allowed { answer.precision() } else { Precision::Nothing };
    match answer {
        Answer::Inaccurate => vec![],
        Answer::Allow { .. } | Answer::Deny => vec![whole],
        Answer::PartGroup { allowed, .. } => (members.iter())
            .map(|name| Observation {
                person: Person::contact(name),
                wanted: wanted(allowed.contains(name)),
                ..whole.clone()
            })
            .collect(),
        Answer::PartTime { allowed, precision } => {
            let allowed: Vec<Stretch> = allowed.iter().map(|&span| Stretch { span, precision: *precision }).collect();
            by_stretch(&Observation { basis: Basis::Marked, ..whole }, &allowed)
        }
        Answer::Mixed { allowed, exceptions } => {
            let mut all = by_stretch(&whole, allowed);
            for exception in exceptions {
                let own = Observation { person: Person::contact(&exception.contact), ..whole.clone() };
                all.extend(by_stretch(&own, &exception.allowed));
            }
            all
        }
    }
}

/// Splits `whole` into one observation for each stretch of one precision.
fn by_stretch(whole: &Observation, allowed: &[Stretch]) -> Vec<Observation> {
    let observation = |Stretch { span, precision }| {
        let basis = if span == whole.span { whole.basis } else { Basis::Marked };
        Observation { span, wanted: precision, basis, ..whole.clone() }
    };
    stretches(whole.span, allowed).into_iter().map(observation).collect()
}

/// Splits `span` into stretches of one precision each. Time that `allowed` does not cover gets nothing. Where two
/// entries overlap, the coarser precision wins.
fn stretches(span: Span, allowed: &[Stretch]) -> Vec<Stretch> {
    let ends = allowed.iter().flat_map(|part| [part.span.start, part.span.end]);
    let mut cuts: Vec<Instant> = ends.filter(|&cut| span.contains(cut)).chain([span.start, span.end]).collect();
    cuts.sort();
    let precision_at = |time| allowed.iter().filter(|part| part.span.contains(time)).map(|part| part.precision).min();
    // A stretch of less than a minute comes from entering times in whole minutes, and is not something that the owner
    // meant.
    let meant = cuts.windows(2).filter(|pair| (pair[1] - pair[0]).as_mins() >= 1);
    joined(meant.map(|pair| Stretch {
        span: Span { start: pair[0], end: pair[1] },
        precision: precision_at(pair[0]).unwrap_or_default(),
    }))
}

/// Merges neighbouring `pieces` that have the same precision. They must be in order of time.
pub(super) fn joined(pieces: impl IntoIterator<Item = Stretch>) -> Vec<Stretch> {
    let mut stretches: Vec<Stretch> = vec![];
    for piece in pieces {
        match stretches.last_mut() {
            Some(last) if last.precision == piece.precision => last.span.end = piece.span.end,
            _ => stretches.push(piece),
        }
    }
    stretches
}

impl Reply {
    /// Whether this reply means the same as `earlier`, even if it is written differently, and so is no new evidence.
    pub(crate) fn repeats(&self, earlier: &Self, occasion: &Occasion, policy: &Policy) -> bool {
        if self.answer == Answer::Inaccurate || earlier.answer == Answer::Inaccurate {
            return self.answer == earlier.answer;
        }
        let group = self.group.as_deref().unwrap_or_default();
        let members = policy.members_asked_as(group);
        let meaning = |reply: &Self| observations(occasion, group, &reply.answer, &members, (Instant::default(), 0));
        self.group == earlier.group
            && self.just_once == earlier.just_once
            && (self.follow_up.is_none() || self.follow_up == earlier.follow_up)
            && meaning(self) == meaning(earlier)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hours(start: i64, end: i64) -> Span {
        Span { start: Instant::from_seconds(start * 3600), end: Instant::from_seconds(end * 3600) }
    }

    #[test]
    fn part_of_the_time_denies_the_rest() {
        let city = |span| Stretch { span, precision: Precision::City };
        let nothing = |span| Stretch { span, precision: Precision::Nothing };
        let cut = stretches(hours(8, 20), &[hours(12, 15), hours(6, 9), hours(14, 16)].map(city));
        assert_eq!(cut, [city(hours(8, 9)), nothing(hours(9, 12)), city(hours(12, 16)), nothing(hours(16, 20))]);
    }

    #[test]
    fn part_of_the_group_speaks_of_each_member() {
        let occasion =
            Occasion { span: hours(8, 9), point: Point { lat: 1.0, lon: 2.0 }, zone: Zone::utc(), is_trip: false };
        let answer = Answer::PartGroup { allowed: vec!["Cleo".into()], precision: Precision::Area };
        let seen = observations(&occasion, "Friends", &answer, &["Ben".into(), "Cleo".into()], (hours(9, 9).end, 1));
        let wishes: Vec<_> = seen.iter().map(|one| (one.person.name(), one.wanted)).collect();
        assert_eq!(wishes, [("Ben", Precision::Nothing), ("Cleo", Precision::Area)]);
    }
}
