//! The errors that both formats of map file report.

use thereabouts_core::AgentError;

pub(super) fn damaged() -> AgentError {
    AgentError::invalid("this map file is damaged or incomplete; download it again")
}

pub(super) fn not_vector() -> AgentError {
    AgentError::invalid("this map file does not hold vector tiles (MVT); maps made of pictures cannot be used")
}
