//! Owners with untidy lives: many places that they seldom visit, some that are private, wishes that no short policy
//! states exactly, days on which they never open the app, and a change of mind.

use fastrand::Rng;
use thereabouts_core::audit::Occasion;
use thereabouts_core::policy::{ANYONE, Action, Group, Kind, Place, PlaceRef, Policy, Precision, Rule, Rulebook};
use thereabouts_core::{Metres, Result};

use super::Owner;
use super::random::{between, pick};
use super::routine::{Life, TOWN, diary};
use super::wish::{hours, late_hours};

const GROUPS: [&str; 3] = ["Family", "Friends", "Colleagues"];
/// Places are told apart by more than their kind: an owner may mind a bar and not a park, though both are leisure.
const SORTS_OF_A_KIND: usize = 2;

/// An owner with an untidy life. They have named only home and work.
pub struct UntidyOwner {
    /// The owner at the start. Their wish lists every place that they will ever visit, with its true kind.
    pub owner: Owner,
    /// What they want from [`Self::CHANGE_OF_MIND`] on. It differs for one group.
    pub later_wish: Rulebook,
    /// The days, counted from 1, on whose evening they open the app.
    pub opens: Vec<u32>,
}

/// A place, and what sort of place it is to the owner.
struct Venue {
    place: Place,
    sort: (Kind, usize),
    visits: u32,
}

impl UntidyOwner {
    /// The day on which they change their mind.
    pub const CHANGE_OF_MIND: u32 = 28;
    /// The last day on which they may open the app.
    pub const LAST_DAY: u32 = 42;
    /// They are scored on this many of the days that follow.
    pub const SCORED_DAYS: u32 = 14;

    /// The owner that `seed` gives.
    pub fn new(seed: u64) -> Result<Self> {
        let rng = &mut Rng::with_seed(seed);
        let life = Life::ALL[seed as usize % Life::ALL.len()];
        let mut diary = diary(rng, life, &life.places(), Self::LAST_DAY + Self::SCORED_DAYS);
        let venues = scatter(rng, life, &mut diary);
        let mut wishes: Vec<Vec<Rule>> = GROUPS.iter().map(|group| wish_for(rng, group, &venues)).collect();
        let private = private_places(rng, &venues);
        let first = first_policy(life, &venues);
        let book = |wishes: &[Vec<Rule>]| {
            let places = venues.iter().map(|venue| venue.place.clone()).collect();
            Rulebook::new(Policy { places, rules: [wishes.concat(), private.clone()].concat(), ..first.clone() })
        };
        let wish = book(&wishes)?;
        let changed = rng.usize(..GROUPS.len());
        let old = wishes[changed].clone();
        while wishes[changed] == old {
            wishes[changed] = wish_for(rng, GROUPS[changed], &venues);
        }
        let later_wish = book(&wishes)?;
        // Their interest falls from nine days in ten to a little over one in three.
        let opens = (1..=Self::LAST_DAY).filter(|&day| rng.f64() < 0.35 + 0.6 * 0.93_f64.powi(day as i32)).collect();
        let slips = between(rng, 0.02, 0.08);
        let tolerance = between(rng, 0.05, 0.2);
        Ok(Self { owner: Owner { wish, first, diary, slips, tolerance }, later_wish, opens })
    }
}

/// Spreads the outings of a tidy diary over many places, and returns those. An outing goes somewhere new, or else back
/// to a place of its kind in proportion to the visits there, as in a Pitman-Yor process.
fn scatter(rng: &mut Rng, life: Life, diary: &mut [Occasion]) -> Vec<Venue> {
    let tidy = life.places();
    let curiosity = between(rng, 0.4, 0.8);
    let is_fixed = |kind: Kind| kind == Kind::Home || kind == life.workplace();
    let fixed = |place: &Place| {
        let kind = place.kind.filter(|&kind| is_fixed(kind))?;
        Some(Venue { place: place.clone(), sort: (kind, 0), visits: 0 })
    };
    let mut venues: Vec<Venue> = tidy.iter().filter_map(fixed).collect();
    for stay in diary.iter_mut().filter(|one| !one.is_trip) {
        let kind = tidy.iter().find(|place| place.point() == stay.point).and_then(|place| place.kind);
        let kind = kind.unwrap_or(Kind::Other);
        if is_fixed(kind) {
            continue;
        }
        let visits: u32 = venues.iter().filter(|venue| venue.sort.0 == kind).map(|venue| venue.visits).sum();
        let mut draw = rng.f64() * (f64::from(visits) + curiosity);
        let is_drawn = |venue: &Venue| {
            draw -= if venue.sort.0 == kind { f64::from(venue.visits) - curiosity } else { 0.0 };
            draw < 0.0
        };
        let at = venues.iter().position(is_drawn).unwrap_or_else(|| {
            let nth = venues.len();
            let point = TOWN.travel(137.5 * nth as f64, Metres(3000.0 + 50.0 * nth as f64));
            let place = Place::new(format!("Outing {nth}"), Some(kind), point);
            venues.push(Venue { place, sort: (kind, rng.usize(..SORTS_OF_A_KIND)), visits: 0 });
            nth
        });
        venues[at].visits += 1;
        stay.point = venues[at].place.point();
    }
    venues
}

fn first_policy(life: Life, venues: &[Venue]) -> Policy {
    let contacts: Vec<String> = (1..=GROUPS.len() + 1).map(|nth| format!("Contact {nth}")).collect();
    let group = |(name, member): (&&str, &String)| Group { name: (*name).into(), members: vec![member.clone()] };
    let named = venues.iter().filter(|venue| [Kind::Home, life.workplace()].contains(&venue.sort.0));
    Policy {
        groups: GROUPS.iter().zip(&contacts).map(group).collect(),
        places: named.map(|venue| venue.place.clone()).collect(),
        contacts,
        ..Policy::default()
    }
}

/// A wish with two precisions, which depend on the hour, on the sort of place, or on both.
fn wish_for(rng: &mut Rng, group: &str, venues: &[Venue]) -> Vec<Rule> {
    use Precision::{Area, City, Exact, Nothing};
    let (finer, coarser) = match group {
        "Colleagues" => pick(rng, &[(Exact, Nothing), (Area, Nothing), (City, Nothing), (Exact, City)]),
        _ => pick(rng, &[(Exact, City), (Exact, City), (Exact, Area), (Area, City), (Area, Nothing)]),
    };
    let share = Rule::new(finer, group);
    let mut sorts: Vec<(Kind, usize)> =
        venues.iter().filter(|venue| venue.visits > 0).map(|venue| venue.sort).collect();
    sorts.sort();
    sorts.dedup();
    let count = rng.usize(2..=4);
    let some_sorts = rng.choose_multiple(sorts, count);
    let places = |is_meant: &dyn Fn(&Venue) -> bool| {
        venues.iter().filter(|venue| is_meant(venue)).map(|venue| PlaceRef::named(&venue.place.name)).collect()
    };
    let of_some_sorts: Vec<PlaceRef> = places(&|venue| some_sorts.contains(&venue.sort));
    let mut rules = match rng.u8(..6) {
        0 => vec![share],
        1 => vec![Rule { at: of_some_sorts, ..share }],
        2 => vec![Rule { not_at: of_some_sorts, ..share }],
        3 => vec![Rule { when: hours(rng), ..share }],
        4 => vec![Rule { at: places(&|venue| venue.visits == 0), ..share }],
        _ => {
            let mut by_day = late_hours(rng);
            (by_day.from, by_day.to) = (by_day.to, by_day.from);
            vec![Rule { when: vec![by_day], ..share.clone() }, Rule { at: vec![Kind::Home.into()], ..share }]
        }
    };
    rules.extend((coarser != Nothing).then(|| Rule::new(coarser, group)));
    rules
}

/// Hide rules for one to three of the places that the owner goes back to. About half of them do not apply to Family.
fn private_places(rng: &mut Rng, venues: &[Venue]) -> Vec<Rule> {
    let count = rng.usize(1..=3);
    let chosen = rng.choose_multiple(venues.iter().filter(|venue| venue.visits >= 3), count);
    let hide = |venue: &Venue| {
        let who = pick(rng, &[vec![ANYONE.to_owned()], GROUPS[1..].iter().map(|&group| group.into()).collect()]);
        Rule { who, at: vec![PlaceRef::named(&venue.place.name)], ..Rule::new(Action::Hide, ANYONE) }
    };
    chosen.into_iter().map(hide).collect()
}
