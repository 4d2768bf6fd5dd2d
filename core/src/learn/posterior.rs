//! Draws policies in proportion to how well they explain the owner's answers and how likely they are in themselves,
//! by Metropolis sampling. Where they agree the wish is known; where they differ it is worth a question.

use super::feature_space::FeatureSpace;
use super::metropolis::{FactIndex, MetropolisSampler, Sample};
use super::prior::Prior;
use crate::{Result, TaskHandle};

/// What all chains together may do, in units of about one answer looked at. A large world spends some on its cells.
const TOTAL_WORK: usize = 9_000_000;
const WORK_PER_ROW: usize = 3000;
/// Chains that start afresh get out of one another's ruts. Beyond so many facts a step is dear and the way
/// is clear, so fewer chains go further.
const CHAINS: usize = 8;
const MANY_FACTS: usize = 350;

pub(super) struct Posterior {
    pub samples: Vec<Sample>,
}

impl Posterior {
    pub fn sample(space: &FeatureSpace<'_>, task: &TaskHandle) -> Result<Self> {
        let prior = Prior::new(space);
        let index = FactIndex::new(space);
        let chains = (CHAINS * MANY_FACTS / index.facts().max(MANY_FACTS)).max(2);
        let work = TOTAL_WORK.saturating_sub(WORK_PER_ROW * space.facts.len()).max(TOTAL_WORK / 3) / chains;
        let draws = (20_000 / space.facts.len() / chains).clamp(1, 20);
        let mut samples = vec![];
        for seed in 0..chains {
            task.check()?;
            task.report(0.5 * seed as f64 / chains as f64);
            let mut sampler = MetropolisSampler::new(space, &prior, &index, seed as u64);
            // Answers count for little at first, so that the chain can leave the owner's rules behind.
            for stage in 0..8 {
                sampler.run(work / 20, 0.3 + 0.1 * stage as f32);
            }
            for _ in 0..draws {
                sampler.run(work * 3 / 5 / draws, 1.0);
                samples.push(sampler.current_sample());
            }
        }
        Ok(Self { samples })
    }
}
