//! One handle for each part's queries. A part of the agent takes its own and no other.

use std::ops::Deref;

use super::db::Db;

macro_rules! tables {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(crate) struct $name<'a>(Db<'a>);

        impl<'a> $name<'a> {
            pub fn of(db: Db<'a>) -> Self {
                Self(db)
            }
        }

        impl<'a> Deref for $name<'a> {
            type Target = Db<'a>;

            fn deref(&self) -> &Db<'a> {
                &self.0
            }
        }
    };
}

tables! {
    /// The versions of the policy, the names in them, quiet zones and health spots.
    RuleTables
}

tables! {
    /// Fixes, visits, stints, imports, Wi-Fi and the anchors of coarse answers.
    HistoryTables
}

tables! {
    /// The pairings.
    ContactTables
}

tables! {
    /// Questions, answers, verdicts and suggestions.
    LearningTables
}

tables! {
    /// Requests, the outbox and the log.
    MailTables
}
