//! The crate through its public API, on small map files that the tests write.

#![expect(clippy::unwrap_used, reason = "helpers of tests fail as tests do")]

mod damage;
mod files;
mod marks;
mod picture;
mod tiles;
mod town;
mod whereabouts;
mod writer;
