//! The form for a rule: a new one, an existing one, or a suggestion's. A condition left blank is an error, never "always".

use askama::Template;
use jiff::SignedDuration;
use jiff::civil::Date;
use thereabouts_core::policy::{
    ANYONE, Action, Change, Day, Kind, PlaceRef, Policy, Precision, Rule, TimeOfDay, Window,
};
use thereabouts_core::{Problem, Span, SuggestionId};
use thereabouts_wording::{Message, Wording, capitalised};

use super::rules;
use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::links;
use crate::parts::{Choices, precision_label};
use crate::response::{Page, Step, Tab};

/// A rule can speak of these before any such place is known.
const USUAL_KINDS: [Kind; 4] = [Kind::Home, Kind::Work, Kind::School, Kind::Health];

#[derive(Template)]
#[template(path = "rule.html")]
struct Form {
    words: Wording,
    action: String,
    remove: Option<String>,
    what: Choices,
    who: Choices,
    time_scope: Choices,
    /// The rule's windows, and one more that is blank.
    windows: Vec<[Choices; 3]>,
    place_scope: Choices,
    at: Choices,
    not_at: Choices,
    has_exceptions: bool,
    first_day: Option<Date>,
    last_day: Option<Date>,
}

/// The one rule that a change adds, if it adds one.
pub fn new_rule(change: &mut Change) -> Option<&mut Rule> {
    match change {
        Change::AddRule { rule } | Change::ReplaceRule { new: rule, .. } => Some(rule),
        Change::Together { changes } => changes.iter_mut().find_map(new_rule),
        _ => None,
    }
}

/// `change` with all that it does apart from adding the rule that [`new_rule`] finds.
fn without_new_rule(change: Change) -> Change {
    match change {
        Change::AddRule { .. } => Change::Together { changes: vec![] },
        Change::ReplaceRule { old, .. } => Change::RemoveRule { rule: old },
        Change::Together { mut changes } => {
            if let Some(adding) = changes.iter_mut().find_map(|it| new_rule(it).is_some().then_some(it)) {
                *adding = without_new_rule(adding.clone());
            }
            Change::Together { changes }
        }
        other => other,
    }
}

/// The change that the form stands for before the owner has touched it, and the form's address.
fn starting_point(cx: &Cx<'_>) -> Result<(Change, String)> {
    if let Some(id) = cx.fields.optional("suggestion")? {
        let suggestion = cx.app.spot_labels.lock().put_on(cx, SuggestionId(id))?;
        return Ok((suggestion.change, format!("rule?suggestion={id}")));
    }
    if cx.fields.has("k") {
        let old = rules::named(cx)?;
        let action = format!("rule?k={}", links::rule_key(&old));
        return Ok((Change::ReplaceRule { new: old.clone(), old }, action));
    }
    Ok((Change::AddRule { rule: Rule { who: vec![], ..Rule::new(Precision::Area, ANYONE) } }, "rule".into()))
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let (mut change, action) = starting_point(cx)?;
    let present = cx.agent.rules().policy()?;
    // A suggestion may bring a place of its own.
    let policy = present.changed(&change, cx.now.time).unwrap_or(present);
    let rule = new_rule(&mut change).ok_or(Failure::Gone)?;
    let people =
        policy.groups.iter().map(|group| &group.name).chain(&policy.contacts).map(|it| (it.as_str(), it.clone()));
    let scope = |name, label: Message<'_>, words: [Message<'_>; 2], is_limited: bool| {
        Choices::segments(name, label).of(["all", "some"].into_iter().zip(words), |&it| (it == "some") == is_limited)
    };
    let what = |it: Precision| {
        (
            it.word(),
            if it == Precision::Nothing { cx.say("rule-form-hide-me").into() } else { precision_label(&cx.words, it) },
        )
    };
    let blank = (rule.when.len(), None);
    let form = Form {
        words: cx.words.clone(),
        remove: cx.fields.has("k").then(|| format!("rule-remove?k={}&next=rules", cx.fields.text("k"))),
        what: Choices::segments("precision", cx.say("rule-form-show"))
            .of(Precision::ALL.map(what), |&it| it == rule.action.precision().word()),
        who: Choices::chips("who", cx.say("rule-form-to-whom"))
            .of(people.chain([(ANYONE, cx.say("rule-form-everyone").into())]), |&it| {
                rule.who.iter().any(|who| who == it)
            }),
        time_scope: scope(
            "times",
            cx.say("rule-form-when"),
            [cx.say("rule-form-any-time"), cx.say("rule-form-certain-times")],
            !rule.when.is_empty(),
        ),
        windows: rule.when.iter().map(Some).enumerate().chain([blank]).map(|(nth, it)| window(cx, nth, it)).collect(),
        place_scope: scope(
            "places",
            cx.say("rule-form-where"),
            [cx.say("rule-form-anywhere"), cx.say("rule-form-certain-places")],
            !rule.at.is_empty(),
        ),
        at: places(cx, Choices::chips("at", cx.say("rule-form-only-at")).quiet(), &policy, rule, &rule.at),
        not_at: places(
            cx,
            Choices::chips("not-at", cx.say("rule-form-except-at")).quiet(),
            &policy,
            rule,
            &rule.not_at,
        ),
        has_exceptions: !rule.not_at.is_empty(),
        first_day: first_day(cx, rule),
        last_day: last_day(cx, rule),
        action,
    };
    let (title, back) = match () {
        () if cx.fields.has("suggestion") => (cx.say("rule-form-alter-suggestion"), "suggestions"),
        () if cx.fields.has("k") => (cx.say("rule-form-change-this-rule"), "rules"),
        () => (cx.say("rule-form-new-rule"), "rules"),
    };
    Ok(Page::new(Tab::Rules, title, &form)?.back(back))
}

fn window(cx: &Cx<'_>, nth: usize, window: Option<&Window>) -> [Choices; 3] {
    let (from, to) = window.map_or((TimeOfDay::hour(9), TimeOfDay::hour(17)), |window| (window.from, window.to));
    let menu = |name, label: Message<'_>, on: TimeOfDay, first: u16| {
        let mut times: Vec<TimeOfDay> = (first..first + 48).map(|half| TimeOfDay(half * 30)).chain([on]).collect();
        times.sort();
        times.dedup();
        Choices::menu(format!("{name}-{nth}"), label)
            .of(times.into_iter().map(|it| (it, cx.words.clock(it))), |&it| it == on)
    };
    let is_on = |name: &&str| window.is_some_and(|window| window.each_day().any(|day| day.word() == *name));
    let days = Choices::chips(format!("days-{nth}"), cx.say("rule-form-days"))
        .quiet()
        .of(cx.words.week().map(|day| (day.word(), cx.words.short_weekday(day))), is_on);
    [days, menu("from", cx.say("time-from"), from, 0), menu("to", cx.say("time-to"), to, 1)]
}

/// The owner's places, the kinds that they have, the usual kinds in any case, and whatever the rule names already.
fn places(cx: &Cx<'_>, choices: Choices, policy: &Policy, rule: &Rule, on: &[PlaceRef]) -> Choices {
    let is_known =
        |kind: Kind| USUAL_KINDS.contains(&kind) || policy.places.iter().any(|place| place.kind == Some(kind));
    let kinds = Kind::ALL.into_iter().filter(|&kind| is_known(kind) || rule.places().any(|it| *it == kind.into()));
    let named = policy.places.iter().map(|place| PlaceRef::named(&place.name));
    let choice = |place: PlaceRef| {
        let label = match &place {
            PlaceRef::Named { name } => name.clone(),
            PlaceRef::OfKind { kind } => label_of_kind(cx, *kind),
            other => capitalised(&cx.words.places(std::slice::from_ref(other))),
        };
        (String::from(place), label)
    };
    let all = named.chain(kinds.map(PlaceRef::from)).chain([PlaceRef::Unlabeled]);
    choices.of(all.map(choice), |value| on.iter().any(|place| String::from(place.clone()) == *value))
}

/// It must not read like a place of that name, such as "Home".
pub fn label_of_kind(cx: &Cx<'_>, kind: Kind) -> String {
    match kind {
        Kind::Home | Kind::Work | Kind::School => {
            cx.say("rule-form-any-place-of-kind").with("kind", kind.word()).into()
        }
        _ => capitalised(&cx.words.places(&[kind.into()])),
    }
}

fn read_windows(cx: &Cx<'_>) -> Result<Vec<Window>> {
    let mut windows = vec![];
    for nth in (0..).take_while(|nth| cx.fields.has(&format!("from-{nth}"))) {
        let days =
            cx.fields.all(&format!("days-{nth}")).iter().map(|day| day.parse()).collect::<Result<Vec<Day>, _>>()?;
        let from = cx.fields.get(&format!("from-{nth}"))?;
        let to = cx.fields.get(&format!("to-{nth}"))?;
        if from == to && !days.is_empty() {
            return Err(Failure::form(format!("to-{nth}"), cx.say("rule-form-empty-window")));
        }
        windows.extend((!days.is_empty()).then(|| Window::new(&days, from, to)));
    }
    Ok(windows)
}

fn first_day(cx: &Cx<'_>, rule: &Rule) -> Option<Date> {
    rule.since.map(|since| cx.now.zone.wall_clock(since).date())
}

/// A rule that ends at midnight last holds on the day before.
fn last_day(cx: &Cx<'_>, rule: &Rule) -> Option<Date> {
    rule.until.map(|until| cx.now.zone.wall_clock(until - SignedDuration::from_millis(1)).date())
}

/// A date that is left as it was shown keeps its time of day, which the form does not show.
fn read_dates(cx: &Cx<'_>, rule: &mut Rule) -> Result<()> {
    let changed = |field, shown| -> Result<Option<Option<Span>>> {
        let date = cx.fields.optional::<Date>(field)?;
        let is_changed = date != shown && !cx.fields.all(field).is_empty();
        Ok(is_changed.then_some(date.map(|date| cx.now.zone.day(date)).transpose()?))
    };
    if let Some(day) = changed("since", first_day(cx, rule))? {
        rule.since = day.map(|day| day.start);
    }
    if let Some(day) = changed("until", last_day(cx, rule))? {
        rule.until = day.map(|day| day.end);
    }
    let problem = match rule.term() {
        term if term.end <= cx.now.time => Problem::EndIsPast,
        term if term.end <= term.start => Problem::EndIsNotAfterStart,
        _ => return Ok(()),
    };
    Err(Failure::form("until", cx.words.error(&problem.into())))
}

fn required<T>(items: Vec<T>, field: &str, otherwise: Message<'_>) -> Result<Vec<T>> {
    if items.is_empty() { Err(Failure::form(field, otherwise)) } else { Ok(items) }
}

pub fn save(cx: &Cx<'_>) -> Result<Step> {
    let (mut change, _) = starting_point(cx)?;
    let rule = new_rule(&mut change).ok_or(Failure::Gone)?;
    let places = |name| cx.fields.all(name).iter().map(|place| place.parse()).collect::<Result<Vec<PlaceRef>, _>>();
    rule.action = Action::from(cx.fields.get::<Precision>("precision")?);
    rule.who = required(cx.fields.all("who"), "who", cx.say("rule-form-needs-people"))?;
    rule.when = if cx.fields.text("times") == "all" {
        vec![]
    } else {
        required(read_windows(cx)?, "days-0", cx.say("rule-form-needs-day"))?
    };
    rule.at = if cx.fields.text("places") == "all" {
        vec![]
    } else {
        required(places("at")?, "at", cx.say("rule-form-needs-place"))?
    };
    rule.not_at = places("not-at")?;
    read_dates(cx, rule)?;
    // Zones are lifted for one share, and the form does not show that.
    rule.lifts_zones = false;
    let rule = rule.clone();
    let policy = cx.agent.rules().policy()?;
    let rest = without_new_rule(change.clone());
    let others = policy.changed(&rest, cx.now.time)?;
    if others.rules.iter().chain(&others.waiting).any(|other| other.says_the_same_as(&rule)) {
        return Err(Failure::form("", cx.say("rule-form-duplicate")));
    }
    if !others.leaves_room_for(&rule)? {
        return Err(Failure::form("not-at", cx.say("rule-form-never-holds")));
    }
    let done = match rule.names_unmarked_kind(&others.places) {
        true => cx.say("rule-form-saved-without-place"),
        false => cx.say("rule-form-saved"),
    };
    let was_in_force = matches!(&change, Change::ReplaceRule { old, .. } if policy.rules.contains(old) && !old.hides());
    // A rule that is in force stays so, and the owner must know that it cannot keep to its exception yet.
    let sheet = (was_in_force && !rule.hides() && rule.has_unmarked_exception(&others.places))
        .then(|| cx.sheet(cx.say("sheet-go-ahead"), cx.say("save")).saying(cx.say("rule-form-unmarked-exception")));
    let was_waiting = matches!(&change, Change::ReplaceRule { old, .. } if policy.waiting.contains(old));
    if !was_in_force && !rule.hides() && rule.waits_for(&others.places) {
        // In force, "except at home" would share home until it is marked.
        change = Change::Together { changes: vec![rest, Change::AddWaitingRules { rules: vec![rule] }] };
    } else if was_waiting && rule.hides() {
        // A hide rule never waits.
        change = Change::Together { changes: vec![rest, Change::AddRule { rule }] };
    }
    let Some(id) = cx.fields.optional("suggestion")?.map(SuggestionId) else {
        return cx.change_asking(sheet, &change, "rules", done);
    };
    let preview = cx.agent.preview(&change, cx.now)?;
    cx.carry_out(sheet, preview, "rules", cx.say("rules-changed"), |_| {
        cx.agent.learning().accept(id, cx.now, Some(change))
    })
}
