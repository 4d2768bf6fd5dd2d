//! Holds a draft's table to the reach of the answers. Beyond it, the table keeps to what the rules give today.

use super::{Cell, Parts, Table};
use crate::learn::reach::Reach;
use crate::learn::sites::Sites;
use crate::learn::slots::{DAY, Slots};
use crate::policy::{Clause, Kind, Located, Person, Precision, Tag, Week};

/// The least and the most that one person may get in each cell.
pub(super) struct Bounds {
    floor: Table,
    ceiling: Table,
}

/// What limits one level at one kind of place, as half-hours of the week.
#[derive(Clone, Copy)]
struct Limits {
    /// When it may be given at every place of the kind.
    permitted: Slots,
    /// When the rules that go give it at every place of the kind, and no answer speaks for less.
    kept: Slots,
}

/// One of the rules that name a person.
struct OwnRule<'a> {
    clause: &'a Clause,
    /// Whether the draft takes its place.
    goes: bool,
    /// The half-hours that it covers whole.
    slots: Slots,
}

impl Bounds {
    /// `replaced` are the audiences whose share rules the draft takes the place of.
    pub fn new(sites: &Sites, reach: &Reach<'_>, person: &Person, replaced: &[String]) -> Self {
        let book = &sites.book;
        let policy = book.policy();
        let own_rule = |&at: &usize| OwnRule {
            clause: &book.clauses[at],
            goes: policy.rules[at].who.iter().any(|who| replaced.contains(who) && person.is_named_by(who, policy)),
            slots: !Slots::touching(&Week::ALWAYS.without(&book.clauses[at].week)),
        };
        let rules: Vec<OwnRule<'_>> = book.rules_for(person).iter().map(own_rule).collect();
        let of_kind = |kind| [1, 2, 3].map(|level| Limits::new(sites, reach, person, &rules, kind, level));
        let limits: Vec<[Limits; 3]> = Cell::places().map(of_kind).collect();
        let finest = |hours: fn(&Limits) -> Slots| {
            Table::new(Parts::SIX, |cell| {
                let levels = &limits[cell.place.map_or(0, |kind| kind as usize + 1)];
                let slots = slots_of(cell);
                let finest = levels.iter().rposition(|limits| slots & !hours(limits) == Slots::NONE);
                finest.map_or(Precision::Nothing, |nth| Precision::ALL[nth + 1])
            })
        };
        Self { floor: finest(|limits| limits.kept), ceiling: finest(|limits| limits.permitted) }
    }

    pub fn confine(&self, table: &Table) -> Table {
        table.combined(&self.floor, Precision::max).combined(&self.ceiling, Precision::min)
    }
}

impl Limits {
    /// `level` is an index into [`Precision::ALL`], above that of nothing.
    fn new(
        sites: &Sites,
        reach: &Reach<'_>,
        person: &Person,
        rules: &[OwnRule<'_>],
        kind: Option<Kind>,
        level: usize,
    ) -> Self {
        let [coarser, level] = [level - 1, level].map(|at| Precision::ALL[at]);
        let at_site = |(site, located): (usize, &Located)| {
            let mut given_or_hidden = Slots::NONE;
            let mut given_by_replaced = Slots::NONE;
            for rule in rules.iter().filter(|rule| rule.clause.holds_at(located)) {
                let precision = rule.clause.action.precision();
                if precision >= level || precision == Precision::Nothing {
                    given_or_hidden |= rule.slots;
                }
                if precision >= level && rule.goes {
                    given_by_replaced |= rule.slots;
                }
            }
            let gets_exception = given_by_replaced == Slots::NONE && reach.is_excepted(person, level, site);
            (!gets_exception).then(|| Self {
                permitted: given_or_hidden | reach.widening(person, level, site),
                kept: given_by_replaced & !reach.narrowing(person, coarser, site),
            })
        };
        let all = sites.all.iter().enumerate().filter(|(_, located)| is_of_kind(located, kind)).filter_map(at_site);
        // A kind of which every place needs an exception gets nothing, which spares the rules those exceptions.
        all.reduce(|a, b| Self { permitted: a.permitted & b.permitted, kept: a.kept & b.kept })
            .unwrap_or(Self { permitted: Slots::NONE, kept: Slots::NONE })
    }
}

/// `None` stands for every site that is not surely at a place with a kind.
fn is_of_kind(located: &Located, kind: Option<Kind>) -> bool {
    let is_at = |kind: Kind| located.is_at(kind as Tag).0;
    kind.map_or_else(|| !Kind::ALL.into_iter().any(is_at), is_at)
}

fn slots_of(cell: Cell) -> Slots {
    Slots::from_fn(|slot| (slot / DAY >= 5) == cell.weekend && Parts::SIX.at((slot % DAY / 2) as u8) == cell.part)
}
