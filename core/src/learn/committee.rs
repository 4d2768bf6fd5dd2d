//! Draws policies in proportion to how well they explain the owner's answers and how likely they are in themselves,
//! by Metropolis sampling. Where they agree the wish is known; where they differ it is worth a question.

use super::chain::{Chain, Hearing};
use super::prior::Prior;
use super::shape::Shape;
use super::world::World;
use crate::{Result, TaskHandle};

/// What all chains together may do, in units of about one answer looked at. A large world spends some on its cells.
const WORK: usize = 9_000_000;
const WORK_A_ROW: usize = 3000;
/// Chains that start afresh get out of one another's ruts. Beyond so many facts a step is dear and the way
/// is clear, so fewer chains go further.
const CHAINS: usize = 8;
const MANY_FACTS: usize = 350;

/// One policy, as the shapes that hold for each person.
pub(super) type Member = Vec<Vec<Shape>>;

pub(super) struct Committee {
    pub members: Vec<Member>,
}

impl Committee {
    pub fn convene(world: &World<'_>, task: &TaskHandle) -> Result<Self> {
        let prior = Prior::new(world);
        let hearing = Hearing::new(world);
        let chains = (CHAINS * MANY_FACTS / hearing.facts().max(MANY_FACTS)).max(2);
        let work = WORK.saturating_sub(WORK_A_ROW * world.facts.len()).max(WORK / 3) / chains;
        let draws = (20_000 / world.facts.len() / chains).clamp(1, 20);
        let mut members = vec![];
        for seed in 0..chains {
            task.check()?;
            task.report(0.5 * seed as f64 / chains as f64);
            let mut chain = Chain::new(world, &prior, &hearing, seed as u64);
            // Answers count for little at first, so that the chain can leave the owner's rules behind.
            for heat in 0..8 {
                chain.run(work / 20, 0.3 + 0.1 * heat as f32);
            }
            for _ in 0..draws {
                chain.run(work * 3 / 5 / draws, 1.0);
                members.push(chain.member());
            }
        }
        Ok(Self { members })
    }
}
