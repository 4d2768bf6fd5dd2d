//! What every page and form works with, and the one way in which forms change the rules.

use thereabouts_core::policy::{Change, Preview, Wording};
use thereabouts_core::{Agent, Erasure, Now, Result, Settings, TaskHandle};

use crate::fields::Fields;
use crate::parts::Sheet;
use crate::response::{Step, Toast};
use crate::worker::{Finished, Job};
use crate::{Device, HostAction, Platform, Screens};

pub struct Cx<'a> {
    pub app: &'a Screens,
    pub agent: &'a Agent,
    pub fields: Fields,
    pub now: &'a Now,
    pub wording: Wording,
    pub settings: Settings,
    pub device: Device,
}

impl<'a> Cx<'a> {
    pub fn new(app: &'a Screens, fields: Fields, now: &'a Now) -> Result<Self> {
        let (agent, device) = (&*app.agent, *app.device.lock());
        Ok(Self { app, agent, fields, now, wording: agent.wording(now)?, settings: agent.settings()?, device })
    }

    pub fn is_phone(&self) -> bool {
        self.device.platform != Platform::Desktop
    }

    /// "phone" or "computer".
    pub fn machine(&self) -> &'static str {
        if self.is_phone() { "phone" } else { "computer" }
    }

    pub fn badges(&self) -> Result<[u32; 5]> {
        let status = self.agent.status(self.now)?;
        Ok([0, status.to_confirm.len() as u32, status.questions, status.suggestions, 0])
    }

    /// Goes to a page, and says there what has been done.
    pub fn done(&self, next: impl Into<String>, text: impl Into<String>) -> Result<Step> {
        *self.app.toast.lock() = Some(Toast { text: text.into(), undo: None });
        Ok(Step::Go(next.into()))
    }

    pub fn hand_to_host(&self, action: HostAction) -> Result<Step> {
        self.app.host.perform(action);
        Ok(Step::Stay)
    }

    /// Whether the owner has said yes to this form's sheet.
    pub fn is_confirmed(&self) -> bool {
        self.fields.has("confirmed")
    }

    /// Makes a change, once the owner has seen who would newly see what, if anyone would.
    pub fn change(&self, change: &Change, next: &str, text: &str) -> Result<Step> {
        self.change_asking(None, change, next, text)
    }

    /// The same, and with `sheet` the owner is asked in any case.
    pub fn change_asking(&self, sheet: Option<Sheet>, change: &Change, next: &str, text: &str) -> Result<Step> {
        let preview = self.agent.preview(change, self.now)?;
        self.carry_out(sheet, preview, next, text, |previewed| self.agent.apply(change, self.now, Some(previewed)))
    }

    /// `make` is given the version that the owner saw the preview of, and gives the new one.
    pub fn carry_out(
        &self,
        sheet: Option<Sheet>,
        preview: Preview,
        next: &str,
        text: &str,
        make: impl FnOnce(i64) -> Result<i64>,
    ) -> Result<Step> {
        let needs_a_look = sheet.is_some() || preview.widens() || !preview.overrides.is_empty();
        let seen = match self.fields.optional("confirmed")? {
            Some(version) => version,
            None if needs_a_look => {
                let title = if preview.gains.is_empty() { "Go ahead?" } else { "Share more?" };
                return Ok(Step::Ask(sheet.unwrap_or_else(|| Sheet::new(title, "Confirm")).showing(preview)));
            }
            None => preview.version,
        };
        self.changed(Some(make(seen)?).filter(|&version| version != seen), next, text)
    }

    /// Offers to undo `version`, and looks for suggestions for the new rules.
    pub fn changed(&self, version: Option<i64>, next: &str, text: &str) -> Result<Step> {
        *self.app.toast.lock() = (!text.is_empty()).then(|| Toast { text: text.into(), undo: version });
        self.app.worker.search(self.now);
        Ok(Step::Go(next.into()))
    }

    /// The one way in which forms erase. The owner first sees `sheet`, with a count of what would go.
    pub fn erase(&self, sheet: Sheet, erasure: Erasure, next: &'static str) -> Result<Step> {
        self.erase_between(sheet, erasure, next, |_, _| Ok(()), || Ok(()))
    }

    /// The same, with something to do first and something to do afterwards.
    pub fn erase_between(
        &self,
        sheet: Sheet,
        erasure: Erasure,
        next: &'static str,
        first: impl FnOnce(&Agent, &Now) -> Result<()> + Send + 'static,
        afterwards: impl FnOnce() -> Result<()> + Send + 'static,
    ) -> Result<Step> {
        if !self.is_confirmed() {
            return Ok(Step::Ask(sheet.erasing(&self.agent.preview_erasure(&erasure, self.now)?)));
        }
        self.start(Job::unstoppable("Erasing", next), move |agent, now, _| {
            first(agent, now)?;
            let summary = agent.erase(&erasure, now)?;
            afterwards()?;
            Ok(Finished::new("Erased", summary.lines().into_iter().chain(summary.notes())))
        })
    }

    /// Starts a job, and goes to the page that shows it.
    pub fn start(
        &self,
        job: Job,
        work: impl FnOnce(&Agent, &Now, &TaskHandle) -> Result<Finished> + Send + 'static,
    ) -> Result<Step> {
        let now = self.now.clone();
        self.app.worker.run(job, move |agent, task| work(agent, &now, task))?;
        Ok(Step::Go("working".into()))
    }
}
