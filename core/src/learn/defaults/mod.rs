//! Default policies, after Ravichandran et al.: answers in canonical terms, the ready-made choices that they rank, a
//! decision tree that drafts a whole policy, and the files that mining reads and writes.

mod bounds;
mod canonical;
mod change;
mod choices;
mod draft;
mod files;
mod periods;
mod table;
mod tree;
mod wishes;

pub use canonical::{Cell, Parts, Requester};
pub use choices::{ReadyMade, StartingChoice, starting_choices};
pub use draft::{Draft, cross_validate, draft};
pub use files::{Audience, Defaults, Entry, Mined, Profile};
pub use periods::{Mistakes, Period, periods};
pub use table::Table;
pub use tree::{Case, Tree};
