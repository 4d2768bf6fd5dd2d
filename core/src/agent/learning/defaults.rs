//! Ready-made policies to start from, a whole policy drafted from the answers, and the files of mining.

use super::Learning;
use super::evidence::evidence_snapshot;
use crate::agent::history;
use crate::agent::install::Install;
use crate::learn::EvidenceSnapshot;
use crate::learn::defaults::{Defaults, Draft, Profile, Requester, StartingChoice, draft, starting_choices};
use crate::store::Stored;
use crate::{AgentError, Now, Problem, Result, TaskHandle};

impl Stored for Defaults {
    const KEY: &'static str = "defaults";
}

#[uniffi::export]
impl Learning {
    /// The ready-made policies for `group`, which may be `anyone`: best first once there are answers. Nothing changes
    /// until a choice's change is applied. `requester` is the kind of group that it is, which is otherwise guessed
    /// from its name.
    #[uniffi::method(default(requester = None))]
    pub fn starting_choices(
        &self,
        group: &str,
        now: &Now,
        requester: Option<Requester>,
    ) -> Result<Vec<StartingChoice>> {
        let (snapshot, mined) = self.install.read(|tx| Ok((evidence_snapshot(tx, now)?, tx.db.get()?)))?;
        let group = snapshot.policy.spelling(group);
        starting_choices(&snapshot, &group, requester.unwrap_or_else(|| Requester::of(&group)), &mined)
    }

    /// Share rules for every group that the owner has answered for, to review. None until the answers span
    /// two days and make at least one rule.
    pub fn draft_policy(&self, now: &Now, task: &TaskHandle) -> Result<Option<Draft>> {
        draft(&whole_snapshot(&self.install, now)?, task)
    }

    /// What the owner shares, as JSON that holds no coordinates, names or dates, for mining defaults from.
    pub fn export_profile(&self, now: &Now) -> Result<String> {
        let profile = Profile::of(&whole_snapshot(&self.install, now)?);
        if profile.audiences.is_empty() {
            return Err(Problem::TooFewAnswers.into());
        }
        serde_json::to_string(&profile).map_err(AgentError::malformed)
    }

    /// Offers the defaults of a mined file among the starting choices, in the place of any earlier file's, and says
    /// how many it holds. No rule changes.
    pub fn load_defaults(&self, file: &[u8]) -> Result<u32> {
        let mined = Defaults::parse(file)?;
        self.install.write_lightly(|tx| tx.db.put(&mined))?;
        Ok(mined.defaults.len() as u32)
    }
}

fn whole_snapshot(install: &Install, now: &Now) -> Result<EvidenceSnapshot> {
    history::cut_all(install, |_| {})?;
    install.read(|tx| evidence_snapshot(tx, now))
}
