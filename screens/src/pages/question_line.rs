//! One group's line of a question's card, and the answer that its controls give. Left as it is, a line gives back
//! exactly the answer that it was filled in with.

use askama::Template;
use askama::filters::HtmlSafe;
use thereabouts_core::audit::{Answer, Occasion, Question, Reply};
use thereabouts_core::policy::{ANYONE, Person, Policy, Precision};
use thereabouts_core::{AgentError, Instant, Span};
use thereabouts_wording::{Message, Wording, capitalised};

use super::follow_up::Holds;
use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::Choices;

/// A menu of times has about so many at most.
const MOST_TIMES: i64 = 100;
/// Takes the place of a precision, for an answer that is shown in words.
const AS_SHOWN: &str = "as-shown";

/// The names of its controls end in the group's key.
#[derive(Template)]
#[template(path = "question_line.html")]
pub struct Line {
    words: Wording,
    key: i64,
    who: String,
    precision: Choices,
    /// An answer that is more than one precision for everyone throughout.
    in_words: Option<Vec<String>>,
    scope: Choices,
    stretches: Vec<[Choices; 2]>,
    members: Choices,
    /// When the answer holds, if it has been followed up or could be.
    follow_up: Option<Choices>,
}

impl HtmlSafe for Line {}

pub fn given<'a>(question: &'a Question, group: &str) -> Option<&'a Reply> {
    question.given.iter().find(|reply| reply.group.as_deref() == Some(group))
}

/// The owner's earlier answer, or else what the rules do.
fn filled_in<'a>(question: &'a Question, group: &str) -> &'a Answer {
    let expected = question.groups.iter().zip(&question.expected).find(|(known, _)| *known == group);
    given(question, group).map(|reply| &reply.answer).or(expected.map(|(_, answer)| answer)).unwrap_or(&Answer::Deny)
}

impl Line {
    pub fn new(cx: &Cx<'_>, policy: &Policy, question: &Question, group: &str) -> Self {
        let occasion = &question.occasion;
        let answer = filled_in(question, group);
        let is_plain = matches!(answer, Answer::Allow { .. } | Answer::Deny);
        let k = cx.links.key(group);
        let members = policy.members_asked_as(group);
        let who = if group == ANYONE { capitalised(&cx.words.person(&Person::Ungrouped)) } else { group.to_owned() };
        let (scope, stretches, allowed) = match answer {
            Answer::PartTime { allowed, .. } => ("time", allowed.clone(), members.clone()),
            Answer::PartGroup { allowed, .. } => ("people", vec![occasion.span], allowed.clone()),
            _ => ("all", vec![occasion.span], members.clone()),
        };
        let scopes = [
            ("all", cx.say("question-all-of-it")),
            ("time", cx.say("question-some-times")),
            ("people", cx.say("question-some-people")),
        ];
        let times = times(cx, occasion, &stretches);
        let menu = |name: &str, label: Message<'_>, on: Instant| {
            let on = on.clamp(occasion.span.start, occasion.span.end).millis();
            Choices::menu(format!("{name}-{k}"), label).of(times.iter().cloned(), |&time| time == on)
        };
        let precision = Choices::segments(format!("precision-{k}"), &who);
        Self {
            words: cx.words.clone(),
            scope: Choices::segments(format!("scope-{k}"), cx.say("question-scope-label").with("who", &who))
                .quiet()
                .of(scopes.into_iter().take(if members.len() > 1 || scope == "people" { 3 } else { 2 }), |&it| {
                    it == scope
                }),
            precision: match is_plain {
                true => precision.precisions(&cx.words, &Precision::ALL, answer.precision()),
                false => precision.quiet().precisions(&cx.words, &Precision::ALL, None),
            },
            in_words: (!is_plain).then(|| cx.words.answer(answer, occasion)),
            follow_up: follow_up_menu(cx, question, group, &who),
            key: k,
            stretches: stretches
                .iter()
                .map(|part| [menu("from", cx.say("time-from"), part.start), menu("to", cx.say("time-to"), part.end)])
                .collect(),
            members: Choices::chips(format!("allowed-{k}"), cx.say("question-members-label").with("who", &who))
                .quiet()
                .names(&members, &allowed),
            who,
        }
    }
}

fn follow_up_menu(cx: &Cx<'_>, question: &Question, group: &str, who: &str) -> Option<Choices> {
    let chosen = Holds::of(given(question, group)?);
    // The card's own switch already says that all of it was only for this time.
    if is_just_once(question) || (chosen.is_none() && !question.surprises.iter().any(|it| it == group)) {
        return None;
    }
    let offered = Holds::ALL.into_iter().filter(|&it| it != Holds::AlwaysHere || !question.occasion.is_trip);
    let not_sure = chosen.is_none().then(|| ("", cx.say("follow-up-pass")));
    let choices = not_sure.into_iter().chain(offered.map(|it| (it.word(), it.label(cx))));
    let menu = Choices::menu(format!("holds-{}", cx.links.key(group)), cx.say("follow-up-label").with("who", who));
    Some(menu.quiet().of(choices, |&word| word == chosen.map_or("", Holds::word)))
}

/// The occasion's ends, those of `stretches`, and round times between, each as milliseconds and in words.
fn times(cx: &Cx<'_>, occasion: &Occasion, stretches: &[Span]) -> Vec<(i64, String)> {
    let span = &occasion.span;
    let minutes = span.duration().as_mins();
    let step =
        60 * [5, 15, 30].into_iter().find(|step| minutes / step <= 24).unwrap_or(30 * (1 + minutes / 30 / MOST_TIMES));
    let round =
        (span.start.seconds() / step + 1..=span.end.seconds() / step).map(|nth| Instant::from_seconds(nth * step));
    let ends = stretches.iter().chain([span]).flat_map(|part| [part.start, part.end]);
    let mut times: Vec<Instant> = round.chain(ends).map(|time| time.clamp(span.start, span.end)).collect();
    times.sort();
    times.dedup();
    times.into_iter().map(|time| (time.millis(), cx.words.clock_within(time, occasion))).collect()
}

/// The answer that the sent form gives for `group`.
pub fn read(cx: &Cx<'_>, question: &Question, group: &str) -> Result<Answer> {
    let field = |name: &str| format!("{name}-{}", cx.links.key(group));
    if cx.fields.text(&field("precision")) == AS_SHOWN {
        // Other rules would fill in something that the owner has not seen.
        let is_as_shown = cx.fields.get::<i64>("version")? == cx.agent.rules().version()?;
        return if is_as_shown { Ok(filled_in(question, group).clone()) } else { Err(AgentError::Stale.into()) };
    }
    let precision = cx.fields.get(&field("precision"))?;
    let times = |name| cx.fields.all(&field(name)).into_iter().flat_map(|it| it.parse().map(Instant::from_millis));
    Ok(match cx.fields.text(&field("scope")) {
        _ if precision == Precision::Nothing => Answer::Deny,
        "time" => {
            let mut allowed: Vec<Span> =
                times("from").zip(times("to")).map(|(start, end)| Span { start, end }).collect();
            // One of several stretches is taken out by closing it up.
            allowed.retain(|part| part.start != part.end);
            if allowed.is_empty() || allowed.iter().any(|part| part.start > part.end) {
                return Err(Failure::form(field("to"), cx.say("question-ends-too-early")));
            }
            Answer::PartTime { allowed, precision }
        }
        "people" => match cx.fields.all(&field("allowed")) {
            allowed if allowed.is_empty() => Answer::Deny,
            allowed => Answer::PartGroup { allowed, precision },
        },
        _ => Answer::Allow { precision },
    })
}

/// Whether the whole card was answered for just this once. A follow-up says so of single lines.
pub fn is_just_once(question: &Question) -> bool {
    !question.given.is_empty() && question.given.iter().all(|reply| reply.just_once)
}
