//! Simulated owners, the two papers' experiments on them, and the mining of default policies. Never linked into a
//! phone. Every result follows from its seed.

pub mod baseline;
pub mod experiments;
pub mod large;
pub mod mining;
pub mod owner;
mod plot;
pub mod sparing_trial;
pub mod trial;
pub mod untidy_trial;
