//! Rules and their meaning. Pure: no database and no clock.
//!
//! A [`Policy`] is plain data, as the owner wrote it. A [`Rulebook`] is a policy that has been checked, so deciding by
//! one cannot fail.

mod change;
mod comparison;
mod decision;
mod difference;
mod disclose;
mod effect;
mod exposure;
mod file;
mod health;
mod locate;
mod mentions;
mod model;
mod names;
mod outlook;
mod pause;
mod person;
mod place;
mod place_index;
mod preview;
mod renaming;
mod rule;
mod rule_set;
mod rulebook;
mod spots;
mod takeover;
mod usefulness;
mod validate;
mod week;
mod window;
mod zones;

#[cfg(test)]
mod tests;

pub use change::Change;
pub(crate) use change::Revised;
pub(crate) use comparison::gainers;
pub use decision::{Decision, Reason};
pub use difference::{Alteration, Difference};
pub(crate) use disclose::{Authority, Disclosure, JUST_TAKEN, Rest, Whereabouts, disclose};
pub use disclose::{Location, cell};
pub use effect::{Audience, AudiencePart, Effect};
pub(crate) use exposure::Exposing;
pub use exposure::Exposure;
pub use file::{parse_policy, policy_to_toml};
pub use health::Lifted;
pub use locate::Located;
pub(crate) use locate::{Tag, UNLABELED, tag};
pub(crate) use mentions::Mentions;
pub use model::{Group, Policy};
pub use names::is_direction_mark;
pub use names::{ANYONE, Name};
pub(crate) use names::{Sort, check_name, comparable, numbered, without_direction_marks};
pub(crate) use outlook::{Levels, Probe};
pub use outlook::{Override, WeekPicture, WeekSlot};
pub(crate) use pause::FRESH_FOR;
pub use pause::Pause;
pub use person::Person;
pub use place::{Kind, Place, PlaceRef};
pub use preview::{Preview, Unhidden};
pub(crate) use renaming::Renaming;
pub use rule::{Action, Precision, Rule, RuleId};
pub(crate) use rulebook::Clause;
pub use rulebook::{Rulebook, Ruling};
pub use spots::HealthSpot;
pub(crate) use spots::{FURTHEST_BY_A_SPOT, lingering_at};
pub use takeover::Takeover;
pub(crate) use week::Week;
pub use week::{is_same_time, times_beyond};
pub use window::{Day, TimeOfDay, Window};
pub(crate) use zones::{Displacement, Displacements, Zones};
