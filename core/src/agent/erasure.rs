//! What the owner can have erased, and exactly what would go. Nothing here writes.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::Tx;
use crate::error::ensure;
use crate::policy::{Change, Place, PlaceRef, Policy, Preview, Revised, Rulebook, list, plural};
use crate::store::{Cut, Extent, ImportId, Sensors, Trace};
use crate::track::{Stint, known_places};
use crate::{Instant, Metres, Now, Point, Result, Span, Visit};

const TICK: SignedDuration = SignedDuration::from_millis(1);
const DAY: SignedDuration = SignedDuration::from_hours(24);
/// An unnamed place whose middle is closer than this to the one being forgotten is that same place.
const SAME_PLACE: Metres = Metres(50.0);
/// The fixes of a stay scatter up to this far from its middle.
const JITTER: Metres = Metres(100.0);

/// Something to erase for good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's sentence covers its field")]
pub enum Erasure {
    /// All that happened in a span of time. The log keeps who asked, and when.
    Time { span: Span },
    /// All that happened at a named place, and then its name and circle, unless a rule needs those to hide it.
    Place { name: String },
    /// All that happened at the unnamed place with this middle.
    UnnamedPlace { point: Point },
    /// The fixes and visits that only this import holds. Answers about them stay.
    Import { id: ImportId },
    /// History, answers and the log from before so many whole days ago.
    OlderThan { days: u32 },
    /// History, rules, pairings and settings. Logging and the units stay as they are.
    Everything,
}

/// What an erasure takes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct ErasureSummary {
    /// How many fixes.
    pub fixes: u64,
    /// How many stints, whole.
    pub stints: u64,
    /// How many more stints lose a part.
    pub shortened_stints: u64,
    /// How many answers to questions, and verdicts.
    pub answers: u64,
    /// How many lines of the log lose their position.
    pub logged_positions: u64,
    /// How many lines of the log go whole.
    pub log_lines: u64,
    /// How many other records: visits, Wi-Fi, unanswered questions, held cells and contacts' answers.
    pub other_records: u64,
    /// The places whose names and circles go.
    pub places: Vec<String>,
    /// The sentences of the rules that go.
    pub rules: Vec<String>,
    /// The contacts who go, with their pairings.
    pub contacts: Vec<String>,
    /// The place whose name and circle stay, since a rule needs them to keep it hidden.
    pub kept_place: Option<String>,
    /// The named places within its circle, whose history stays.
    pub spared_places: Vec<String>,
    /// Whether the rows are gone but the file has yet to be rebuilt, for want of room. Housekeeping tries again.
    pub is_scrub_owed: bool,
}

impl ErasureSummary {
    /// Whether nothing goes.
    pub fn is_empty(&self) -> bool {
        *self
            == Self {
                kept_place: self.kept_place.clone(),
                spared_places: self.spared_places.clone(),
                ..Self::default()
            }
    }

    /// The same in plain words, a line each, for below "This erases:" or "Erased:".
    pub fn lines(&self) -> Vec<String> {
        let counted = |count: u64, noun, rest| (count > 0).then(|| format!("{}{rest}", plural(count, noun)));
        let named =
            |what: &str, names: &[String]| (!names.is_empty()).then(|| format!("{what} {}", list(names, "and")));
        let lines = [
            counted(self.stints, "stay", ""),
            counted(self.shortened_stints, "stay", ", in part"),
            counted(self.fixes, "location", ""),
            counted(self.answers, "answer", " of yours"),
            counted(self.logged_positions, "position", " in the log of requests"),
            counted(self.log_lines, "line", " of the log of requests"),
            named("The name and circle of", &self.places),
            named("Your contact with", &self.contacts),
        ];
        let mut lines: Vec<String> = lines.into_iter().flatten().collect();
        lines.extend(self.rules.iter().map(|rule| format!("The rule “{}”", rule.trim_end_matches('.'))));
        if lines.is_empty() {
            lines.push(counted(self.other_records, "small record", "").unwrap_or("Nothing".into()));
        }
        lines
    }

    /// What stays that the owner might expect to go, a sentence each.
    pub fn notes(&self) -> Vec<String> {
        let kept = self
            .kept_place
            .iter()
            .map(|name| format!("The name and circle of {name} stay, since a rule needs them to hide it."));
        let spared = (!self.spared_places.is_empty())
            .then(|| format!("Your stays at {} are kept.", list(&self.spared_places, "and")));
        let owed =
            self.is_scrub_owed.then(|| "Scraps may be left in the file until there is room to rebuild it.".to_owned());
        kept.chain(spared).chain(owed).collect()
    }

    fn count(&mut self, traces: &[Trace]) {
        for trace in traces {
            match *trace {
                Trace::Question { answers, spared: None, .. } if answers > 0 => self.answers += answers,
                Trace::Position { has_verdict, .. } => {
                    self.logged_positions += 1;
                    self.answers += u64::from(has_verdict);
                }
                Trace::Line { has_verdict, .. } => {
                    self.log_lines += 1;
                    self.answers += u64::from(has_verdict);
                }
                _ => self.other_records += 1,
            }
        }
    }
}

/// The limit moves by whole days, since the file is rebuilt each time that it does.
pub(super) fn retention_limit(days: u32, now: &Now) -> Result<Instant> {
    Ok(now.today()?.start - DAY.saturating_mul(days.try_into().unwrap_or(i32::MAX)))
}

/// The ground of a place that is being forgotten: its circle, less what belongs to other places.
pub(super) struct Ground {
    policy: Policy,
    name: Option<String>,
    middle: Point,
    radius: Metres,
    /// The middles of the unnamed places next to an unnamed one.
    neighbours: Vec<Point>,
}

impl Ground {
    fn holds(&self, point: Point) -> bool {
        self.middle.is_within(self.radius, point)
            && self.policy.place_at(point).map(|place| &place.name) == self.name.as_ref()
            && self.neighbours.iter().all(|other| other.distance(point) > self.middle.distance(point))
    }
}

/// All that an erasure of time or of a place does.
pub(super) struct Plan {
    pub cuts: Vec<Cut>,
    ground: Option<Ground>,
    exchanges_before: Instant,
}

impl Plan {
    fn with_extent<T>(&self, work: impl FnOnce(&Extent<'_>) -> Result<T>) -> Result<T> {
        let is_there = self.ground.as_ref().map(|ground| |point| ground.holds(point));
        work(&Extent {
            spans: self.cuts.iter().filter(|cut| !cut.is_detour).map(|cut| cut.span).collect(),
            is_there: is_there.as_ref().map(|it| it as _),
            exchanges_before: self.exchanges_before,
        })
    }
}

impl Tx<'_> {
    /// What would go. The plan is none for an import and for everything, which go in ways of their own.
    pub(super) fn work_out(&self, erasure: &Erasure, now: &Now) -> Result<(ErasureSummary, Option<Plan>)> {
        let plan = match erasure {
            Erasure::Import { id } => return Ok((self.summary_of_import(*id)?, None)),
            Erasure::Everything => return Ok((self.summary_of_everything(now)?, None)),
            Erasure::Time { span } => {
                ensure!(span.start < span.end, "the time to forget must end after it begins");
                now.check_past(span.start.max(Instant::EARLIEST))?;
                self.plan_span(*span, Instant::default())?
            }
            Erasure::OlderThan { days } => {
                ensure!(*days > 0, "history must be kept for at least one day");
                let limit = retention_limit(*days, now)?.max(Span::ALL.start + TICK);
                self.plan_span(Span { end: limit, ..Span::ALL }, limit)?
            }
            Erasure::Place { name } => {
                let place = self.book()?.policy().known_place(name)?.clone();
                self.plan_place(place.point(), place.radius, Some(place.name))?
            }
            Erasure::UnnamedPlace { point } => {
                point.check()?;
                self.plan_place(*point, Place::USUAL_RADIUS, None)?
            }
        };
        let mut summary = self.summary_of(&plan)?;
        if let Some(ground) = &plan.ground {
            self.add_names(&mut summary, ground, now)?;
        }
        Ok((summary, Some(plan)))
    }

    pub(super) fn traces(&self, plan: &Plan) -> Result<Vec<Trace>> {
        plan.with_extent(|extent| self.db.traces(extent))
    }

    fn plan_span(&self, mut span: Span, exchanges_before: Instant) -> Result<Plan> {
        let mut rest_of_stay = None;
        // A visit says where it was by itself, so what is left of one needs no help.
        if let Some(stint) = self.db.last_stint(span.end - TICK)?.filter(|stint| stint.span.end > span.end)
            && !self.db.has_visit_at(span.end)?
        {
            let next_fix = self.db.first_fix_time(span.end)?.filter(|&time| time <= stint.span.end);
            if next_fix.is_none() && stint.span.start >= span.start {
                // Only erased fixes say where the rest of this stay was.
                span.end = stint.span.end + TICK;
            } else if next_fix != Some(span.end) {
                let rest = Span { start: span.end, end: next_fix.unwrap_or(stint.span.end) };
                let zone = (!stint.zone_is_guess).then_some(stint.zone);
                rest_of_stay = Some(Visit { span: rest, point: stint.point, zone });
            }
        }
        let still_until = self.still_until(self.db.last_stint(span.start - TICK)?.as_ref(), span)?;
        Ok(Plan {
            cuts: vec![Cut { span, still_until, rest_of_stay, is_detour: false }],
            ground: None,
            exchanges_before,
        })
    }

    /// Every stay at the place goes whole, with its stray fixes, and so does each pass through it. Only the
    /// jitter of a stay next door is left alone.
    fn plan_place(&self, middle: Point, radius: Metres, name: Option<String>) -> Result<Plan> {
        let policy = self.book()?.policy().clone();
        let stints = self.stints(Span::ALL)?;
        let unnamed =
            known_places(&policy.places, &stints).into_iter().filter(|it| name.is_none() && it.name.is_none());
        let is_neighbour =
            |point: &Point| middle.is_within(Metres(2.0 * radius.0), *point) && !middle.is_within(SAME_PLACE, *point);
        let neighbours = unnamed.map(|place| place.point).filter(is_neighbour).collect();
        let ground = Ground { policy, name, middle, radius, neighbours };
        let mut cuts = vec![];
        let mut previous: Option<&Stint> = None;
        for nth in 0..=stints.len() {
            let stint = stints.get(nth);
            let start = previous.map_or(Span::ALL.start, |previous| previous.span.end + TICK);
            let trip = Span { start, end: stint.map_or(Instant::LATEST, |it| it.span.start) };
            let mut spans = self.passes(trip, |point| ground.holds(point))?;
            if let Some(stint) = stint.filter(|stint| ground.holds(stint.point)) {
                let next = stints.get(nth + 1).map_or(Instant::LATEST, |next| next.span.start);
                spans.push(Span { start: stint.span.start, end: next.min(stint.span.end + TICK) });
            }
            let spared = previous.filter(|previous| !ground.holds(previous.point));
            for span in spans {
                let still_until = self.still_until(spared, span)?;
                cuts.push(Cut { span, still_until, rest_of_stay: None, is_detour: false });
            }
            if let Some(other) = stint.filter(|stint| !ground.holds(stint.point)) {
                let is_detour = |point| ground.holds(point) && !other.point.is_within(JITTER, point);
                let detour = |span| Cut { span, still_until: None, rest_of_stay: None, is_detour: true };
                cuts.extend(self.passes(other.span, is_detour)?.into_iter().map(detour));
            }
            previous = stint;
        }
        Ok(Plan { cuts, ground: Some(ground), exchanges_before: Instant::default() })
    }

    /// The runs of fixes within `during` that are at the place.
    fn passes(&self, during: Span, is_at_place: impl Fn(Point) -> bool) -> Result<Vec<Span>> {
        let mut passes: Vec<Span> = vec![];
        let mut was_there = false;
        self.db.each_fix(during, |fix| {
            let is_there = is_at_place(fix.point);
            match passes.last_mut() {
                Some(pass) if is_there && (was_there || pass.end > fix.time) => pass.end = fix.time + TICK,
                _ => passes.extend(is_there.then_some(Span { start: fix.time, end: fix.time + TICK })),
            }
            was_there = is_there;
            Ok(())
        })?;
        Ok(passes)
    }

    /// A stay that ends in silence is credited up to the next fix, which is about to be erased.
    fn still_until(&self, before: Option<&Stint>, erased: Span) -> Result<Option<Instant>> {
        let Some(stint) = before else { return Ok(None) };
        let end = stint.span.end.min(erased.start - TICK);
        let last = self.db.last_fixes(Sensors::Any, stint.span.start, erased.start - TICK, 1)?.pop();
        Ok(last.filter(|fix| fix.time < end).map(|_| end))
    }

    fn summary_of(&self, plan: &Plan) -> Result<ErasureSummary> {
        let mut summary = ErasureSummary::default();
        for cut in &plan.cuts {
            summary.fixes += self.db.count_fixes(cut.span)?;
        }
        summary.count(&self.traces(plan)?);
        let Some((first, last)) = plan.cuts.first().zip(plan.cuts.last()) else { return Ok(summary) };
        plan.with_extent(|extent| {
            for stint in self.db.stints(Span { start: first.span.start, end: last.span.end })? {
                let spared = extent.spared(stint.span);
                if spared.iter().all(|part| part.duration() < Stint::SHORTEST) {
                    summary.stints += 1;
                } else if spared != [stint.span] {
                    summary.shortened_stints += 1;
                }
            }
            Ok(summary)
        })
    }

    fn summary_of_import(&self, id: ImportId) -> Result<ErasureSummary> {
        ensure!(self.db.imports()?.iter().any(|import| import.id == id), "there is no import {}", id.0);
        let (fixes, other_records) = self.db.count_held_alone(id)?;
        let mut summary = ErasureSummary { fixes, other_records, ..ErasureSummary::default() };
        for stint in self.db.stints(Span::ALL)? {
            summary.stints += u64::from(self.db.holds_all_of(id, stint.span)?);
        }
        Ok(summary)
    }

    fn summary_of_everything(&self, now: &Now) -> Result<ErasureSummary> {
        let policy = self.book()?.policy().clone();
        let wording = self.wording(now)?;
        let rules = policy.rules.iter().chain(&policy.waiting).filter(|rule| rule.term().end > now.time);
        Ok(ErasureSummary {
            rules: rules.map(|rule| wording.rule(rule)).collect(),
            places: policy.places.into_iter().map(|place| place.name).collect(),
            contacts: policy.contacts,
            ..self.summary_of(&self.plan_span(Span::ALL, Instant::LATEST)?)?
        })
    }

    fn add_names(&self, summary: &mut ErasureSummary, ground: &Ground, now: &Now) -> Result<()> {
        let policy = &ground.policy;
        let is_within =
            |place: &&Place| ground.middle.is_within(ground.radius, place.point()) && !ground.holds(place.point());
        let others = policy.places.iter().filter(|place| Some(&place.name) != ground.name.as_ref());
        summary.spared_places = others.filter(is_within).map(|place| place.name.clone()).collect();
        let Some(name) = &ground.name else { return Ok(()) };
        if self.without_place(name, now)?.is_none() {
            summary.kept_place = Some(name.clone());
            return Ok(());
        }
        let wording = self.wording(now)?;
        let only_there = |at: &[_]| !at.is_empty() && at.iter().all(|at| *at == PlaceRef::named(name));
        let gone = policy.rules.iter().chain(&policy.waiting).filter(|rule| only_there(&rule.at));
        summary.rules = gone.map(|rule| wording.rule(rule)).collect();
        summary.places.push(name.clone());
        Ok(())
    }

    /// The policy without a place, unless that would let anyone see more there, now or by a later share.
    pub(super) fn without_place(&self, name: &str, now: &Now) -> Result<Option<Revised>> {
        let book = self.book()?;
        if book.policy().protects(book.policy().known_place(name)?) {
            return Ok(None);
        }
        let revised = self.revised(&Change::RemovePlace { name: name.into() }, now)?;
        let preview = Preview::new(&book, &Rulebook::new(revised.policy.clone())?, 0, &self.wording(now)?);
        Ok((!preview.widens()).then_some(revised))
    }

    /// The places on the plan's ground that were removed or merged, and live on in earlier versions of the policy.
    pub(super) fn former_places(&self, plan: &Plan) -> Result<Vec<String>> {
        let Some(ground) = &plan.ground else { return Ok(vec![]) };
        let mut names = vec![];
        self.db.each_version(|version| {
            let there = version.policy.places.into_iter().filter(|old| ground.holds(old.point()));
            names.extend(there.map(|old| old.name).filter(|name| ground.policy.place(name).is_none()));
            Ok(())
        })?;
        names.sort();
        names.dedup();
        Ok(names)
    }
}
