//! Questions about stints, and what the owner's answers and verdicts say about what they want to share. Nothing here
//! touches a database or a clock.

mod answer;
mod candidates;
mod evidence;
mod expected;
mod ids;
mod occasion;
mod question;

pub use answer::{Answer, ContactAnswer, FollowUp, Reply, Stretch};
pub(crate) use candidates::candidates;
pub use evidence::{Basis, Observation, observations};
pub(crate) use expected::Rulings;
pub use expected::expected_answer;
pub use ids::{QuestionId, RequestId};
pub use occasion::Occasion;
pub use question::{Question, Verdict};
