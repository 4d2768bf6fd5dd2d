//! What every page and form works with, and the one way in which forms change the rules.

use thereabouts_core::policy::{Change, Preview};
use thereabouts_core::{Agent, AgentError, Erasure, Now, Settings, TaskHandle};
use thereabouts_wording::{Message, Wording};

use crate::app::App;
use crate::failure::{Failure, Result};
use crate::fields::Fields;
use crate::links::Links;
use crate::pages::{banner, hide};
use crate::parts::Sheet;
use crate::response::{Page, Shell, Step, Toast};
use crate::worker::{Finished, Job};
use crate::{Device, HostAction, Platform};

pub struct Cx<'a> {
    pub app: &'a App,
    pub agent: &'a Agent,
    pub fields: Fields,
    pub now: &'a Now,
    pub words: Wording,
    pub links: Links,
    pub settings: Settings,
    pub device: Device,
}

/// Whether a change does something that the owner has to see on a sheet first.
pub fn needs_a_look(preview: &Preview) -> bool {
    preview.widens() || !preview.overrides.is_empty() || !preview.takeovers.is_empty()
}

impl<'a> Cx<'a> {
    pub fn new(app: &'a App, fields: Fields, now: &'a Now) -> Result<Self> {
        let agent = &*app.agent;
        let device = app.device.lock().clone();
        let settings = agent.settings()?;
        let words = Wording::new(&device.locale, &settings.conventions, now);
        Ok(Self { app, agent, fields, now, words, links: Links(agent.rules().directory()?), settings, device })
    }

    pub fn say(&self, id: &'static str) -> Message<'_> {
        self.words.say(id)
    }

    pub fn is_phone(&self) -> bool {
        self.device.platform != Platform::Desktop
    }

    /// Whether the field `k` stands for the contact or the group `name`.
    pub fn is_about(&self, name: &str) -> bool {
        self.fields.text("k") == self.links.key(name).to_string()
    }

    /// The name of the contact whom the request is about.
    pub fn contact_name(&self) -> Result<String> {
        self.agent.rules().policy()?.contacts.into_iter().find(|name| self.is_about(name)).ok_or(Failure::Gone)
    }

    pub fn sheet(&self, title: impl Into<String>, button: impl Into<String>) -> Sheet {
        Sheet::new(&self.words, title, button)
    }

    /// Puts the tabs and the banner around a page.
    pub fn shell(&self, page: Page, toast: Option<Toast>) -> Result<Shell> {
        let status = self.agent.status(self.now)?;
        Ok(Shell {
            badges: [0, status.to_confirm.len() as u32, status.questions, status.suggestions, 0],
            banner: banner::rows(self, &status, &page.calls),
            words: self.words.clone(),
            page,
            toast,
        })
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

    /// Fails unless the phone's credential is given, where it has one. Someone who finds it unlocked does not know that.
    pub fn check_owner(&self) -> Result<()> {
        let check = self.app.owner_check.lock().clone().filter(|_| self.device.can_lock);
        if check.is_none_or(|check| check.is_owner()) {
            Ok(())
        } else {
            Err(Failure::form("", self.say("owner-check-failed")))
        }
    }

    /// Whether the owner has said yes to this form's sheet.
    pub fn is_confirmed(&self) -> bool {
        self.fields.has("confirmed")
    }

    /// Makes a change, once the owner has seen who would newly see what, if anyone would.
    pub fn change(&self, change: &Change, next: &str, text: impl Into<String>) -> Result<Step> {
        self.change_asking(None, change, next, text)
    }

    /// The same, and with `sheet` the owner is asked in any case.
    pub fn change_asking(
        &self,
        sheet: Option<Sheet>,
        change: &Change,
        next: &str,
        text: impl Into<String>,
    ) -> Result<Step> {
        let preview = self.agent.preview(change, self.now)?;
        self.carry_out(sheet, preview, next, text, |previewed| self.agent.apply(change, self.now, Some(previewed)))
    }

    /// `make` is given the version that the owner saw the preview of, and gives the new one.
    pub fn carry_out(
        &self,
        sheet: Option<Sheet>,
        preview: Preview,
        next: &str,
        text: impl Into<String>,
        make: impl FnOnce(i64) -> Result<i64, AgentError>,
    ) -> Result<Step> {
        let seen = match self.fields.optional("confirmed")? {
            Some(version) => version,
            None if sheet.is_some() || needs_a_look(&preview) => {
                let shares_more = !preview.gains.is_empty() || !preview.exposures.is_empty();
                let title = if shares_more { self.say("sheet-share-more") } else { self.say("sheet-go-ahead") };
                return Ok(Step::Ask(
                    sheet.unwrap_or_else(|| self.sheet(title, self.say("sheet-confirm"))).showing(preview),
                ));
            }
            None => preview.version,
        };
        let before = self.agent.rules().policy()?;
        let version = Some(make(seen)?).filter(|&version| version != seen);
        let offer = hide::offer_after(self, &before, &preview, next)?;
        self.changed(version, offer.as_deref().unwrap_or(next), text)
    }

    /// Offers to undo `version`, and looks for suggestions for the new rules.
    pub fn changed(&self, version: Option<i64>, next: &str, text: impl Into<String>) -> Result<Step> {
        self.taught(version.map(|version| format!("undo?version={version}")), next, text)
    }

    /// Offers the form `undo`, and looks for suggestions, since what they rest on has changed.
    pub fn taught(&self, undo: Option<String>, next: &str, text: impl Into<String>) -> Result<Step> {
        *self.app.toast.lock() = Some(Toast { text: text.into(), undo }).filter(|toast| !toast.text.is_empty());
        self.app.worker.search(self.now);
        Ok(Step::Go(next.into()))
    }

    /// The one way in which forms erase. The owner first sees `sheet`, with a count of what would go.
    pub fn erase(&self, sheet: Sheet, erasure: Erasure, next: &str) -> Result<Step> {
        self.erase_between(sheet, erasure, next, |_, _| Ok(()), || Ok(()))
    }

    /// The same, with something to do first and something to do afterwards.
    pub fn erase_between(
        &self,
        sheet: Sheet,
        erasure: Erasure,
        next: &str,
        first: impl FnOnce(&Agent, &Now) -> Result<(), AgentError> + Send + 'static,
        afterwards: impl FnOnce() -> Result<(), AgentError> + Send + 'static,
    ) -> Result<Step> {
        let version = self.agent.rules().version()?;
        match self.fields.optional::<i64>("confirmed")? {
            None => {
                let summary = self.agent.history().preview_erasure(&erasure, self.now)?;
                let sheet = match erasure {
                    // The other erasures also change a setting or a list, so they are worth asking about even then.
                    Erasure::Time { .. } | Erasure::Place { .. } | Erasure::UnnamedPlace { .. }
                        if summary.is_empty() =>
                    {
                        return self.done("", self.words.not_erased(&summary).join(" "));
                    }
                    Erasure::Everything => sheet.saying(self.say("kept-conventions")),
                    _ => sheet,
                };
                return Ok(Step::Ask(sheet.erasing(&summary, version)));
            }
            // A place may have grown since the count was shown.
            Some(seen) if seen != version => return Err(AgentError::Stale.into()),
            Some(_) => {}
        }
        let words = self.words.clone();
        self.start(Job::unstoppable(self.say("working-erasing"), next), move |agent, now, _| {
            first(agent, now)?;
            let summary = agent.history().erase(&erasure, now)?;
            afterwards()?;
            Ok(Finished::new(
                if summary.is_unfinished { words.say("erasure-unfinished-title") } else { words.say("working-erased") },
                [words.erased(&summary), words.not_erased(&summary)].concat(),
            ))
        })
    }

    /// Starts a job, and goes to the page that shows it.
    pub fn start(
        &self,
        job: Job,
        work: impl FnOnce(&Agent, &Now, &TaskHandle) -> Result<Finished, AgentError> + Send + 'static,
    ) -> Result<Step> {
        let now = self.now.clone();
        self.app.worker.run(job, move |agent, task| work(agent, &now, task))?;
        Ok(Step::Go("working".into()))
    }
}
