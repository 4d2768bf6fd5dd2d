//! What the pages keep between requests.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use parking_lot::Mutex;
use thereabouts_core::audit::{QuestionId, Reply};
use thereabouts_core::policy::Kind;
use thereabouts_core::{Agent, NameId, Now};
use thereabouts_maps::Atlas;
use thereabouts_wording::Wording;

use crate::downloads::Downloads;
use crate::files::Files;
use crate::response::Toast;
use crate::worker::Worker;
use crate::{Device, Host, OutgoingFile, OwnerCheck};

pub struct App {
    pub agent: Arc<Agent>,
    pub host: Arc<dyn Host>,
    pub owner_check: Mutex<Option<Arc<dyn OwnerCheck>>>,
    pub atlas: Arc<Atlas>,
    pub downloads: Arc<Downloads>,
    pub files: Arc<Files>,
    pub worker: Worker,
    pub device: Mutex<Device>,
    pub toast: Mutex<Option<Toast>>,
    /// What the Undo after an answer goes back to.
    pub before_answering: Mutex<Option<BeforeAnswering>>,
    /// An invitation that the system has handed over, for the owner to look at.
    pub link: Mutex<String>,
    /// The contact whose invitation is being scanned, if they are one already.
    pub scanning_for: Mutex<Option<NameId>>,
    /// What the owner has called the new places of a suggestion that they are altering.
    pub spot_labels: Mutex<SpotLabels>,
    /// Whether the page for an invitation has been on show, which in a first run follows the permissions.
    pub has_offered_to_join: AtomicBool,
}

/// How a question stood before its card was last sent.
pub struct BeforeAnswering {
    pub question: QuestionId,
    pub given: Vec<Reply>,
    pub was_in_queue: bool,
}

/// The names and kinds that the owner has given to the places that a suggestion adds.
#[derive(Default)]
pub struct SpotLabels {
    pub names: Vec<String>,
    pub kinds: Vec<Option<Kind>>,
}

impl App {
    /// An error must be worded even when the settings cannot be read, and is then in the system's language.
    pub fn wording(&self, now: &Now) -> Wording {
        let chosen = self.agent.settings().unwrap_or_default().conventions;
        Wording::new(&self.device.lock().locale, &chosen, now)
    }

    pub fn outgoing_file(&self) -> Option<OutgoingFile> {
        self.worker.job()?.outcome?.ok()?.file
    }
}
