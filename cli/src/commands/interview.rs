//! Asks the questions one by one.

use anyhow::{Result, bail};
use thereabouts_core::audit::{Answer, FollowUp, Occasion, Question, QuestionId, Reply};
use thereabouts_core::policy::{Person, Precision};
use thereabouts_core::track::KnownPlace;
use thereabouts_wording::Wording;

use crate::context::Context;
use crate::english::{explain, plural};
use crate::terminal::{prompt, spot};

/// What to say when there is no question.
pub fn why_none(cx: &Context) -> Result<&'static str> {
    Ok(match cx.agent.learning().has_settled()? {
        true => "Your rules have settled, so there are no questions today. For some: thereabouts audit --more 5",
        false => "No questions for today. For more: thereabouts audit --more 5",
    })
}
const HELP: &str = "  Enter agrees with your rules. Otherwise: y (exact), area, city or n.
  For part of it, add hours or names: \"y 09:00-17:00\", \"city Ana, Ben\". End with \"once\" to teach nothing.
  For the whole question: x (I wasn't there), s (skip), q (quit).";

enum Step {
    Say(Reply),
    Skip,
    Quit,
}

pub fn heading(question: &Question, wording: &Wording) -> String {
    let Occasion { span, zone, point, is_trip } = &question.occasion;
    let how = if *is_trip { "on the way, near" } else { "at" };
    format!("{} {how} {}", wording.span(*span, zone), spot(question.place.as_deref(), *point))
}

/// A bare position says little, so this adds what `place list` has on an unnamed place.
pub fn heading_among(places: &[KnownPlace], question: &Question, wording: &Wording) -> String {
    let is_unnamed = question.place.is_none() && !question.occasion.is_trip;
    let is_here = |place: &KnownPlace| is_unnamed && place.point.is_within(place.radius, question.occasion.point);
    let hint = (1..).zip(places).find(|(_, place)| is_here(place)).map(|(number, place): (u32, _)| {
        let kind = place.proposed_kind.map(|kind| format!(", {}?", kind.word())).unwrap_or_default();
        format!(" (place {number}, {}{kind})", plural(place.stints, "stint"))
    });
    let earlier = question.earlier_stay.map(|time| question.occasion.zone.wall_clock(time).date());
    let earlier = earlier.map(|date| format!(", where you were on {} too", wording.date(date)));
    heading(question, wording) + &hint.unwrap_or_default() + &earlier.unwrap_or_default()
}

pub fn run(cx: &Context, questions: &[Question]) -> Result<()> {
    if questions.is_empty() {
        return cx.done(why_none(cx)?);
    }
    let wording = cx.wording()?;
    let places = cx.agent.history().places()?;
    let mut answered = 0;
    eprintln!("Would you have shared your location with...\n{HELP}");
    for (nth, question) in (1..).zip(questions) {
        eprintln!("\n{nth} of {}: {}", questions.len(), heading_among(&places, question, &wording));
        match ask(cx, question, &wording)? {
            Ok(replies) => {
                cx.agent.learning().answer(&replies, &cx.now())?;
                answered += 1;
                follow_up(cx, question.id, &wording)?;
            }
            Err(Step::Skip) => cx.agent.learning().skip_question(question.id, &cx.now())?,
            Err(_) => break,
        }
    }
    cx.done(format!("\nAnswered {}. Next: thereabouts suggest list", plural(answered, "question")))
}

/// The replies for every group, or the step that ended the question early.
fn ask(cx: &Context, question: &Question, wording: &Wording) -> Result<Result<Vec<Reply>, Step>> {
    let policy = cx.agent.rules().policy()?;
    let mut replies = vec![];
    let lines = question.groups.iter().zip(&question.expected);
    for (group, expected) in lines.filter(|(group, _)| policy.is_worth_asking_about(group)) {
        let label = format!(
            "  {} [{}] ",
            wording.person(&Person::of_group(group)),
            wording.answer(expected, &question.occasion).join("; ")
        );
        let step = loop {
            let Some(line) = prompt(&label)? else { break Step::Quit };
            match understand(&line, question, group, expected, &policy.members_asked_as(group)) {
                Ok(step) => break step,
                Err(error) => eprintln!("  {}\n{HELP}", explain(&error)),
            }
        };
        match step {
            Step::Say(reply) if reply.answer == Answer::Inaccurate => return Ok(Ok(vec![reply])),
            Step::Say(reply) => replies.push(reply),
            other => return Ok(Err(other)),
        }
    }
    Ok(Ok(replies))
}

/// Asks when the answers that contradict the rules hold, if there are any.
fn follow_up(cx: &Context, id: QuestionId, wording: &Wording) -> Result<()> {
    let Question { given, surprises, occasion, .. } = cx.agent.learning().question(id)?;
    if surprises.is_empty() {
        return Ok(());
    }
    let who = wording.groups(&surprises);
    let here = if occasion.is_trip { "" } else { "a (always here), " };
    eprintln!("  Your answer for {who} differs from your rules. When does it hold?");
    let choices = format!("  {here}c (this has changed for {who}), o (only this time), or Enter to pass: ");
    let (follow_up, just_once) = loop {
        match prompt(&choices)?.unwrap_or_default().to_lowercase().as_str() {
            "" => return Ok(()),
            "a" if !occasion.is_trip => break (Some(FollowUp::AlwaysHere), false),
            "c" => break (Some(FollowUp::ChangedMind), false),
            "o" => break (None, true),
            _ => eprintln!("  That is not one of the answers."),
        }
    };
    let surprising = given.into_iter().filter(|reply| reply.group.as_ref().is_some_and(|it| surprises.contains(it)));
    let replies: Vec<Reply> = surprising.map(|reply| Reply { follow_up, just_once, ..reply }).collect();
    Ok(cx.agent.learning().answer(&replies, &cx.now())?)
}

fn understand(line: &str, question: &Question, group: &str, expected: &Answer, members: &[String]) -> Result<Step> {
    let once = line.strip_suffix("once").filter(|rest| rest.is_empty() || rest.ends_with(' '));
    let (word, rest) = once.unwrap_or(line).split_once(' ').unwrap_or((once.unwrap_or(line), ""));
    let answer = match (word.to_lowercase().as_str(), rest.trim()) {
        ("q", "") => return Ok(Step::Quit),
        ("s", "") => return Ok(Step::Skip),
        ("", "") => expected.clone(),
        ("x", "") => Answer::Inaccurate,
        ("n" | "no", "") => Answer::Deny,
        ("y" | "yes" | "exact", part) => allowing(Precision::Exact, part, &question.occasion, members)?,
        ("area", part) => allowing(Precision::Area, part, &question.occasion, members)?,
        ("city", part) => allowing(Precision::City, part, &question.occasion, members)?,
        _ => bail!("That is not one of the answers."),
    };
    Ok(Step::Say(Reply { just_once: once.is_some(), ..Reply::new(question.id, group, answer) }))
}

fn allowing(precision: Precision, part: &str, occasion: &Occasion, members: &[String]) -> Result<Answer> {
    let items: Vec<String> = part.split(',').map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned).collect();
    if items.is_empty() {
        return Ok(Answer::Allow { precision });
    }
    if items.iter().all(|name| members.contains(name)) {
        return Ok(Answer::PartGroup { allowed: items, precision });
    }
    let mut allowed = vec![];
    for item in items {
        let Some((from, to)) = item.split_once('-').filter(|_| item.contains(':')) else {
            bail!("\"{item}\" is neither in this group nor hours like 09:00-17:00.");
        };
        allowed.extend(occasion.hours(from.trim().parse()?, to.trim().parse()?)?);
    }
    Ok(Answer::PartTime { allowed, precision })
}
