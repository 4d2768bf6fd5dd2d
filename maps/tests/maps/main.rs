//! The crate through its public API, on small map files that the tests write.

#![expect(clippy::unwrap_used, reason = "helpers of tests fail as tests do")]

mod damage;
mod download;
mod files;
mod health;
mod marks;
mod picture;
mod planet;
mod search;
mod tiles;
mod town;
mod whereabouts;
mod world;
mod writer;
