//! A question as a card that is already filled in, and the answers that its form gives.

use askama::Template;
use thereabouts_core::audit::{Answer, Occasion, Question, QuestionId, Reply};
use thereabouts_core::policy::{ANYONE, Person, Policy, Precision};
use thereabouts_core::{Instant, Span};
use thereabouts_wording::{Message, Wording, capitalised};

use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::{Choices, Html, Map, Switch, icon};
use crate::response::Step;

/// A menu of times has about so many at most.
const MOST_TIMES: i64 = 100;

/// The controls for one group. Their names end in its key.
struct Line {
    precision: Choices,
    scope: Choices,
    stretches: Vec<[Choices; 2]>,
    members: Choices,
    is_partial: bool,
}

#[derive(Template)]
#[template(path = "question.html")]
pub struct Card {
    words: Wording,
    id: i64,
    next: String,
    left: usize,
    map: Map,
    title: String,
    when: String,
    clue: Option<String>,
    lines: Vec<Line>,
    once: Switch,
    is_answered: bool,
    was_not_there: bool,
}

impl Card {
    /// `next` is the page to go to afterwards. `left` is the length of the queue, if it comes from there.
    pub fn html(cx: &Cx<'_>, question: &Question, next: &str, left: usize) -> Result<Html> {
        let Occasion { span, point, zone, is_trip } = &question.occasion;
        let policy = cx.agent.rules().policy()?;
        let given = |group: &String| question.given.iter().find(|reply| reply.group.as_ref() == Some(group));
        let line = |(group, expected)| {
            Line::new(cx, &policy, &question.occasion, group, given(group).map_or(expected, |reply| &reply.answer))
        };
        let (title, clue) = match &question.place {
            Some(name) => (name.clone(), None),
            None if *is_trip => (cx.say("question-trip-title").into(), Some(cx.spot(*point, &policy.places))),
            None => (cx.stand_in_name(*point, &policy.places), cx.network(*point)?),
        };
        Html::of(&Self {
            words: cx.words.clone(),
            id: question.id.0,
            next: next.into(),
            left,
            map: if *is_trip { Map::trip(cx, *span, *point) } else { Map::pin(cx, *point) }?,
            when: format!("{} · {}", cx.words.span(*span, zone), cx.words.duration(span.duration())),
            lines: question.groups.iter().zip(&question.expected).map(line).collect(),
            once: Switch::just_once(cx, question.given.iter().any(|reply| reply.just_once)),
            is_answered: !question.given.is_empty(),
            was_not_there: question.given.iter().any(|reply| reply.answer == Answer::Inaccurate),
            title,
            clue,
        })
    }
}

impl Line {
    fn new(cx: &Cx<'_>, policy: &Policy, occasion: &Occasion, group: &String, answer: &Answer) -> Self {
        let k = cx.links.key(group);
        let members = policy.members_asked_as(group);
        let who = if group == ANYONE { capitalised(&cx.words.person(&Person::Ungrouped)) } else { group.clone() };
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
        Self {
            is_partial: scope != "all",
            scope: Choices::segments(format!("scope-{k}"), cx.say("question-scope-label").with("who", &who))
                .quiet()
                .of(scopes.into_iter().take(if members.len() > 1 || scope == "people" { 3 } else { 2 }), |&it| {
                    it == scope
                }),
            precision: Choices::segments(format!("precision-{k}"), &who).precisions(
                &cx.words,
                &Precision::ALL,
                answer.precision(),
            ),
            stretches: stretches
                .iter()
                .map(|part| [menu("from", cx.say("time-from"), part.start), menu("to", cx.say("time-to"), part.end)])
                .collect(),
            members: Choices::chips(format!("allowed-{k}"), cx.say("question-members-label").with("who", &who))
                .quiet()
                .names(&members, &allowed),
        }
    }
}

/// The occasion's ends, those of `stretches`, and round times between, each as milliseconds and in words.
fn times(cx: &Cx<'_>, Occasion { span, zone, .. }: &Occasion, stretches: &[Span]) -> Vec<(i64, String)> {
    let minutes = span.duration().as_mins();
    let step =
        60 * [5, 15, 30].into_iter().find(|step| minutes / step <= 24).unwrap_or(30 * (1 + minutes / 30 / MOST_TIMES));
    let round =
        (span.start.seconds() / step + 1..=span.end.seconds() / step).map(|nth| Instant::from_seconds(nth * step));
    let ends = stretches.iter().chain([span]).flat_map(|part| [part.start, part.end]);
    let mut times: Vec<Instant> = round.chain(ends).map(|time| time.clamp(span.start, span.end)).collect();
    times.sort();
    times.dedup();
    let is_one_day = zone.wall_clock(span.start).date() == zone.wall_clock(span.end).date();
    let label = |time| if is_one_day { cx.words.clock_at(time, zone) } else { cx.words.weekday_and_clock(time, zone) };
    times.into_iter().map(|time| (time.millis(), label(time))).collect()
}

pub fn answer(cx: &Cx<'_>) -> Result<Step> {
    let question = cx.agent.learning().question(QuestionId(cx.fields.get("id")?))?;
    let reply = |group, answer| Reply { question: question.id, group, answer, just_once: cx.fields.has("once") };
    match cx.fields.text("do") {
        "skip" => cx.agent.learning().skip_question(question.id, cx.now)?,
        "withdraw" => cx.agent.learning().withdraw_answers(question.id, cx.now)?,
        "not-there" => cx.agent.learning().answer(&[reply(None, Answer::Inaccurate)], cx.now)?,
        _ => {
            let each = |group: &String| Ok(reply(Some(group.clone()), answer_for(cx, group)?));
            cx.agent.learning().answer(&question.groups.iter().map(each).collect::<Result<Vec<_>>>()?, cx.now)?;
        }
    }
    cx.app.worker.search(cx.now);
    Ok(Step::Go(cx.fields.text("next").into()))
}

fn answer_for(cx: &Cx<'_>, group: &str) -> Result<Answer> {
    let field = |name: &str| format!("{name}-{}", cx.links.key(group));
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
