//! Markup.

use std::fmt;

use askama::Template;
use askama::filters::HtmlSafe;
use thereabouts_core::AgentError;

use crate::failure::Result;

/// Markup that has been escaped already. Only this module's parts and rendered templates make one.
#[derive(Clone, Default)]
pub struct Html(pub(super) String);

impl Html {
    pub fn of(template: &impl Template) -> Result<Self> {
        template.render().map(Self).map_err(|error| AgentError::Io { detail: error.to_string() }.into())
    }
}

impl fmt::Display for Html {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl HtmlSafe for Html {}
