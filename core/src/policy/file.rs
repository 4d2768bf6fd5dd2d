//! A policy as a TOML or JSON file.

use std::io;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Policy;
use crate::error::ensure;
use crate::{AgentError, Problem, Result};

/// Reads a policy file, TOML or JSON. An unknown key is an error, since a misspelt condition would widen a rule.
#[uniffi::export]
pub fn parse_policy(file: &[u8]) -> Result<Policy> {
    let text = io::read_to_string(DecodeReaderBytesBuilder::new().strip_bom(true).build(file))
        .map_err(AgentError::malformed)?;
    // More likely a failed save than a wish to remove every contact.
    ensure!(!text.trim().is_empty(), Problem::FileIsEmpty);
    if text.trim_start().starts_with('{') {
        serde_json::from_str(&text).map_err(AgentError::malformed)
    } else {
        toml::from_str(&text).map_err(|error| AgentError::malformed(error.to_string().trim_end()))
    }
}

/// Writes a policy as TOML that [`parse_policy`] reads back unchanged.
#[uniffi::export]
pub fn policy_to_toml(policy: &Policy) -> Result<String> {
    toml::to_string(policy).map_err(AgentError::malformed)
}
