//! Working out exactly what an erasure would take. Nothing here writes.

use jiff::SignedDuration;

use super::erasure::{Erasure, ErasureSummary};
use super::tables;
use super::timeline::named_stints;
use crate::agent::install::Tx;
use crate::agent::rules;
use crate::error::ensure;
use crate::policy::{Change, Place, PlaceRef, Policy, Preview, Revised, Rulebook};
use crate::store::{Cut, Extent, ImportId, Sensors, Trace};
use crate::track::{Stint, known_places};
use crate::{Instant, Metres, Now, Point, Problem, Result, Span, Subject, Visit};

pub(super) const TICK: SignedDuration = SignedDuration::from_millis(1);
const DAY: SignedDuration = SignedDuration::from_hours(24);
/// An unnamed place whose middle is closer than this to the one being forgotten is that same place.
const SAME_PLACE: Metres = Metres(50.0);
/// The fixes of a stay scatter up to this far from its middle.
const JITTER: Metres = Metres(100.0);

/// The limit moves by whole days, since the file is rebuilt each time that it does.
pub(super) fn retention_limit(days: u32, now: &Now) -> Result<Instant> {
    Ok(now.today()?.start - DAY.saturating_mul(days.try_into().unwrap_or(i32::MAX)))
}

/// The area of a place that is being forgotten: its circle, less what belongs to other places.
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
    /// The times that no late fix may bring back. The owner may have stayed on at a place until the next fix elsewhere.
    pub fn blackouts(&self, tx: &Tx<'_>, asked: &Now) -> Result<Vec<Span>> {
        let so_far = Span { end: asked.time + TICK, ..Span::ALL };
        let mut spans = vec![];
        for &Cut { mut span, .. } in &self.cuts {
            if self.ground.is_some() {
                span.end = tables(tx).first_fix_time(span.end)?.unwrap_or(so_far.end);
            }
            spans.extend(span.overlap(so_far));
        }
        Ok(spans)
    }

    fn with_extent<T>(&self, work: impl FnOnce(&Extent<'_>) -> Result<T>) -> Result<T> {
        let is_there = self.ground.as_ref().map(|ground| |point| ground.holds(point));
        work(&Extent {
            spans: self.cuts.iter().filter(|cut| !cut.is_detour).map(|cut| cut.span).collect(),
            is_there: is_there.as_ref().map(|it| it as _),
            exchanges_before: self.exchanges_before,
        })
    }
}

/// What would go. The plan is none for an import and for everything, which go in ways of their own.
pub(super) fn plan_erasure(tx: &Tx<'_>, erasure: &Erasure, now: &Now) -> Result<(ErasureSummary, Option<Plan>)> {
    let plan = match erasure {
        Erasure::Import { id } => return Ok((summary_of_import(tx, *id)?, None)),
        Erasure::Everything => return Ok((summary_of_everything(tx, now)?, None)),
        Erasure::Time { span } => {
            ensure!(span.start < span.end, Problem::EndIsNotAfterStart);
            now.check_past(span.start.max(Instant::EARLIEST))?;
            plan_span(tx, *span, Instant::default())?
        }
        Erasure::OlderThan { days } => {
            ensure!(*days > 0, Problem::RetentionIsZero);
            let limit = retention_limit(*days, now)?.max(Span::ALL.start + TICK);
            plan_span(tx, Span { end: limit, ..Span::ALL }, limit)?
        }
        Erasure::Place { name } => {
            let place = rules::rulebook(tx)?.policy().known_place(name)?.clone();
            plan_place(tx, place.point(), place.radius, Some(place.name))?
        }
        Erasure::UnnamedPlace { point } => {
            point.check()?;
            plan_place(tx, *point, Place::USUAL_RADIUS, None)?
        }
    };
    let mut summary = summary_of(tx, &plan)?;
    if let Some(ground) = &plan.ground {
        add_names(tx, &mut summary, ground, now)?;
    }
    Ok((summary, Some(plan)))
}

pub(super) fn find_traces(tx: &Tx<'_>, plan: &Plan) -> Result<Vec<Trace>> {
    plan.with_extent(|extent| tables(tx).traces(extent))
}

fn plan_span(tx: &Tx<'_>, mut span: Span, exchanges_before: Instant) -> Result<Plan> {
    let mut rest_of_stay = None;
    // The rest of a stay is kept as a visit, unless a visit already covers it. A visit holds its own position, and
    // needs no fixes.
    if let Some(stint) = tables(tx).last_stint(span.end - TICK)?.filter(|stint| stint.span.end > span.end)
        && !tables(tx).has_visit_at(span.end)?
    {
        let next_fix = tables(tx).first_fix_time(span.end)?.filter(|&time| time <= stint.span.end);
        if next_fix.is_none() && stint.span.start >= span.start {
            // Only erased fixes say where the rest of this stay was.
            span.end = stint.span.end + TICK;
        } else if next_fix != Some(span.end) {
            let rest = Span { start: span.end, end: next_fix.unwrap_or(stint.span.end) };
            let zone = (!stint.zone_is_guess).then_some(stint.zone);
            rest_of_stay = Some(Visit { span: rest, point: stint.point, zone });
        }
    }
    let still_until = end_of_stay_before(tx, tables(tx).last_stint(span.start - TICK)?.as_ref(), span)?;
    Ok(Plan { cuts: vec![Cut { span, still_until, rest_of_stay, is_detour: false }], ground: None, exchanges_before })
}

/// Every stay at the place goes whole, with its stray fixes, and so does each pass through it. Only the
/// jitter of a stay next door is left alone.
fn plan_place(tx: &Tx<'_>, middle: Point, radius: Metres, name: Option<String>) -> Result<Plan> {
    let policy = rules::rulebook(tx)?.policy().clone();
    let stints = named_stints(tx, Span::ALL)?;
    let unnamed = known_places(&policy.places, &stints).into_iter().filter(|it| name.is_none() && it.name.is_none());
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
        let mut spans = find_passes(tx, trip, |point| ground.holds(point))?;
        if let Some(stint) = stint.filter(|stint| ground.holds(stint.point)) {
            let next = stints.get(nth + 1).map_or(Instant::LATEST, |next| next.span.start);
            spans.push(Span { start: stint.span.start, end: next.min(stint.span.end + TICK) });
        }
        let spared = previous.filter(|previous| !ground.holds(previous.point));
        for span in spans {
            let still_until = end_of_stay_before(tx, spared, span)?;
            cuts.push(Cut { span, still_until, rest_of_stay: None, is_detour: false });
        }
        if let Some(other) = stint.filter(|stint| !ground.holds(stint.point)) {
            let is_detour = |point| ground.holds(point) && !other.point.is_within(JITTER, point);
            let detour = |span| Cut { span, still_until: None, rest_of_stay: None, is_detour: true };
            cuts.extend(find_passes(tx, other.span, is_detour)?.into_iter().map(detour));
        }
        previous = stint;
    }
    Ok(Plan { cuts, ground: Some(ground), exchanges_before: Instant::default() })
}

/// The runs of fixes within `during` that are at the place.
fn find_passes(tx: &Tx<'_>, during: Span, is_at_place: impl Fn(Point) -> bool) -> Result<Vec<Span>> {
    let mut passes: Vec<Span> = vec![];
    let mut was_there = false;
    tables(tx).each_fix(during, |fix| {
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

/// When the stay before `erased` ended, if only an erased fix shows that. A stay that ends in silence lasts until the
/// next fix, so it would otherwise become shorter.
fn end_of_stay_before(tx: &Tx<'_>, before: Option<&Stint>, erased: Span) -> Result<Option<Instant>> {
    let Some(stint) = before else { return Ok(None) };
    let end = stint.span.end.min(erased.start - TICK);
    let last = tables(tx).last_fixes(Sensors::Any, stint.span.start, erased.start - TICK, 1)?.pop();
    Ok(last.filter(|fix| fix.time < end).map(|_| end))
}

fn summary_of(tx: &Tx<'_>, plan: &Plan) -> Result<ErasureSummary> {
    let mut summary = ErasureSummary::default();
    for cut in &plan.cuts {
        summary.fixes += tables(tx).count_fixes(cut.span)?;
    }
    summary.count(&find_traces(tx, plan)?);
    let Some((first, last)) = plan.cuts.first().zip(plan.cuts.last()) else { return Ok(summary) };
    plan.with_extent(|extent| {
        for stint in tables(tx).stints(Span { start: first.span.start, end: last.span.end })? {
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

fn summary_of_import(tx: &Tx<'_>, id: ImportId) -> Result<ErasureSummary> {
    ensure!(
        tables(tx).imports()?.iter().any(|import| import.id == id),
        Problem::UnknownId { of: Subject::Import, id: id.0 }
    );
    let (fixes, other_records) = tables(tx).count_held_alone(id)?;
    let mut summary = ErasureSummary { fixes, other_records, ..ErasureSummary::default() };
    for stint in tables(tx).stints(Span::ALL)? {
        summary.stints += u64::from(tables(tx).holds_all_of(id, stint.span)?);
    }
    Ok(summary)
}

fn summary_of_everything(tx: &Tx<'_>, now: &Now) -> Result<ErasureSummary> {
    let policy = rules::rulebook(tx)?.policy().clone();
    let rules = policy.rules.iter().chain(&policy.waiting).filter(|rule| rule.term().end > now.time);
    Ok(ErasureSummary {
        rules: rules.cloned().collect(),
        places: policy.places.into_iter().map(|place| place.name).collect(),
        contacts: policy.contacts,
        ..summary_of(tx, &plan_span(tx, Span::ALL, Instant::LATEST)?)?
    })
}

fn add_names(tx: &Tx<'_>, summary: &mut ErasureSummary, ground: &Ground, now: &Now) -> Result<()> {
    let policy = &ground.policy;
    let is_within =
        |place: &&Place| ground.middle.is_within(ground.radius, place.point()) && !ground.holds(place.point());
    let others = policy.places.iter().filter(|place| Some(&place.name) != ground.name.as_ref());
    summary.spared_places = others.filter(is_within).map(|place| place.name.clone()).collect();
    let Some(name) = &ground.name else { return Ok(()) };
    if without_place(tx, name, now)?.is_none() {
        summary.kept_place = Some(name.clone());
        return Ok(());
    }
    let only_there = |at: &[_]| !at.is_empty() && at.iter().all(|at| *at == PlaceRef::named(name));
    let gone = policy.rules.iter().chain(&policy.waiting).filter(|rule| only_there(&rule.at));
    summary.rules = gone.cloned().collect();
    summary.places.push(name.clone());
    Ok(())
}

/// The policy without a place, unless that would let anyone see more there, now or by a later share.
pub(super) fn without_place(tx: &Tx<'_>, name: &str, now: &Now) -> Result<Option<Revised>> {
    let book = rules::rulebook(tx)?;
    if book.policy().protects(book.policy().known_place(name)?) {
        return Ok(None);
    }
    let revised = rules::revise(tx, &Change::RemovePlace { name: name.into() }, now)?;
    let preview = Preview::new(&book, &Rulebook::new(revised.policy.clone())?, 0, now);
    Ok((!preview.widens()).then_some(revised))
}

/// The places on the plan's ground that were removed or merged, and live on in earlier versions of the policy.
pub(super) fn former_places(tx: &Tx<'_>, plan: &Plan) -> Result<Vec<String>> {
    let Some(ground) = &plan.ground else { return Ok(vec![]) };
    let mut names = vec![];
    rules::each_policy(tx, |policy| {
        let there = policy.places.into_iter().filter(|old| ground.holds(old.point()));
        names.extend(there.map(|old| old.name).filter(|name| ground.policy.place(name).is_none()));
    })?;
    names.sort();
    names.dedup();
    Ok(names)
}
