//! The errors that both formats of map file report.

use thereabouts_core::{AgentError, Problem};

pub(super) fn damaged() -> AgentError {
    AgentError::from(Problem::MapIsDamaged)
}

pub(super) fn not_vector() -> AgentError {
    AgentError::from(Problem::MapIsNotVector)
}
