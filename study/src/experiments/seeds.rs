//! Runs one trial for each simulated owner.

use anyhow::Result;
use rayon::prelude::*;

/// The learner's constants were chosen on owners with seeds below this, and the experiments use none of those.
const FIRST_SEED: u64 = 10_000;

/// `trial` for each of `owners` seeds, on every core, in order.
pub(super) fn each_owner<T: Send>(
    owners: u64,
    trial: impl Fn(u64) -> thereabouts_core::Result<T> + Sync + Send,
) -> Result<Vec<T>> {
    Ok((FIRST_SEED..FIRST_SEED + owners).into_par_iter().map(trial).collect::<Result<_, _>>()?)
}
