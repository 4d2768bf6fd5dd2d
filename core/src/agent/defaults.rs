//! Ready-made policies to start from, a whole policy drafted from the answers, and the files of mining.

use super::Agent;
use crate::learn::EvidenceSnapshot;
use crate::learn::defaults::{Defaults, Draft, Profile, StartingChoice, draft, starting_choices};
use crate::store::Stored;
use crate::{AgentError, Now, Result, TaskHandle};

impl Stored for Defaults {
    const KEY: &'static str = "defaults";
}

#[uniffi::export]
impl Agent {
    /// The ready-made policies for `group`, which may be `anyone`: best first once there are answers. Nothing changes
    /// until a choice's change is applied.
    pub fn starting_choices(&self, group: String, now: &Now) -> Result<Vec<StartingChoice>> {
        let (lesson, mined, wording) = self.read(|tx| Ok((tx.lesson(now)?, tx.db.get()?, tx.wording(now)?)))?;
        starting_choices(&lesson, &lesson.policy.spelling(&group), &mined, &wording)
    }

    /// Share rules for every group that the owner has answered for, to review. None until answers span two days.
    pub fn draft_policy(&self, now: &Now, task: &TaskHandle) -> Result<Option<Draft>> {
        draft(&self.whole_lesson(now)?, &self.wording(now)?, task)
    }

    /// What the owner shares, as JSON that holds no coordinates, names or dates, for mining defaults from.
    pub fn export_profile(&self, now: &Now) -> Result<String> {
        let profile = Profile::of(&self.whole_lesson(now)?);
        if profile.audiences.is_empty() {
            return Err(AgentError::invalid("there is no profile yet; answer some questions first"));
        }
        serde_json::to_string(&profile).map_err(AgentError::invalid)
    }

    /// Offers the defaults of a mined file among the starting choices, in the place of any earlier file's, and says
    /// how many it holds. No rule changes.
    pub fn load_defaults(&self, file: &[u8]) -> Result<u32> {
        let mined = Defaults::parse(file)?;
        self.write_lightly(|tx| tx.db.put(&mined))?;
        Ok(mined.defaults.len() as u32)
    }
}

impl Agent {
    fn whole_lesson(&self, now: &Now) -> Result<EvidenceSnapshot> {
        self.cut_all(|_| {})?;
        self.read(|tx| tx.lesson(now))
    }
}
