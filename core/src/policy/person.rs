//! The people whom rules can tell apart.

use serde::{Deserialize, Serialize};

use super::ANYONE;

/// Someone who might ask.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, uniffi::Enum)]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum Person {
    /// Someone who is in this group alone.
    Member {
        /// The group's name.
        group: String,
    },
    /// A contact who is in no group.
    Ungrouped,
    /// One contact.
    Contact {
        /// Their name.
        name: String,
    },
}

impl Person {
    /// The contact called `name`.
    pub fn contact(name: impl Into<String>) -> Self {
        Self::Contact { name: name.into() }
    }

    /// Whom a question's `group` speaks of.
    pub fn of_group(group: &str) -> Self {
        if group == ANYONE { Self::Ungrouped } else { Self::Member { group: group.into() } }
    }

    /// The contact's or the group's name, or `anyone`.
    pub fn name(&self) -> &str {
        match self {
            Self::Contact { name } | Self::Member { group: name } => name,
            Self::Ungrouped => ANYONE,
        }
    }
}
