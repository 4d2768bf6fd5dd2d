//! The object that hosts call for pages.

use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;
use thereabouts_core::{Agent, NoticeKind, Now, Result};
use thereabouts_maps::Atlas;

use crate::context::Cx;
use crate::fields::{Fields, gone};
use crate::files::Files;
use crate::pages::{data, person, trouble};
use crate::response::{Shell, Toast, sentence};
use crate::worker::{Finished, Worker};
use crate::{Device, FilePurpose, Host, OutgoingFile, PageRequest, PageResponse, routes};

/// The pages of one install. Any thread may call it. Long work runs on one thread of its own.
#[derive(uniffi::Object)]
pub struct Screens {
    pub(crate) agent: Arc<Agent>,
    pub(crate) host: Arc<dyn Host>,
    pub(crate) atlas: Arc<Atlas>,
    pub(crate) files: Arc<Files>,
    pub(crate) worker: Worker,
    pub(crate) device: Mutex<Device>,
    pub(crate) toast: Mutex<Option<Toast>>,
    /// An invitation that the system has handed over, for the owner to look at.
    pub(crate) link: Mutex<String>,
}

#[uniffi::export]
impl Screens {
    /// `folder` is private and out of backups. It holds map files, and files on their way in or out.
    #[uniffi::constructor]
    pub fn new(agent: Arc<Agent>, folder: &str, device: Device, host: Arc<dyn Host>) -> Result<Self> {
        Ok(Self {
            atlas: Arc::new(Atlas::open(&Path::new(folder).join("maps"))?),
            files: Arc::new(Files::open(folder.as_ref())?),
            worker: Worker::start(&agent)?,
            device: Mutex::new(device),
            toast: Mutex::default(),
            link: Mutex::default(),
            agent,
            host,
        })
    }

    /// Tells the pages that a permission has changed.
    pub fn set_device(&self, device: Device) {
        *self.device.lock() = device;
    }

    /// Gives a page, or acts on a form. A failure is a page too.
    pub fn serve(&self, request: &PageRequest, now: &Now) -> PageResponse {
        let (name, fields) = Fields::of(request);
        if request.form.is_some() {
            let act = routes::form(name).ok_or_else(gone);
            return PageResponse::step(act.and_then(|act| act(&Cx::new(self, fields, now)?)));
        }
        PageResponse::asset(name).unwrap_or_else(|| {
            // The script's refreshes show no toast, so they must not use one up.
            let toast = if fields.has("live") { None } else { self.toast.lock().take() };
            let shown = routes::page(name).ok_or_else(gone).and_then(|show| {
                let cx = Cx::new(self, fields, now)?;
                Ok((show(&cx)?, cx.badges()?))
            });
            match shown {
                Ok((page, badges)) => PageResponse::page(200, &Shell { page, toast, badges }),
                Err(error) => trouble::respond(&error),
            }
        })
    }

    /// Takes over the copy at `path` of a file that the owner has picked, and gives the path of the page to show. The
    /// copy must be on the same volume as the pages' folder. `name` is what the owner knows it as.
    pub fn file_picked(&self, purpose: FilePurpose, path: &str, name: &str, now: &Now) -> String {
        let taken = self.worker.check_idle().and_then(|()| self.files.take_in(path.as_ref(), name));
        let page = taken.and_then(|file| data::picked(self, purpose, file, now)).unwrap_or_else(|error| {
            _ = std::fs::remove_file(path);
            *self.toast.lock() = Some(Toast { text: sentence(&error), undo: None });
            "settings"
        });
        format!("/{page}")
    }

    /// Says that the file of [`HostAction::SaveFile`](crate::HostAction::SaveFile) has been copied to where the owner
    /// keeps it. The pages' own copy is then deleted, and only then does a backup count as made.
    pub fn file_saved(&self, now: &Now) {
        let Some(finished) = self.worker.end_offer(Finished::new("Saved", ["No copy is left here."])) else { return };
        if finished.is_backup
            && let Err(error) = self.agent.note_backup_saved(now)
        {
            log::warn!("the backup was not noted: {error:?}");
        }
    }

    /// The path of the page to show for a link that has opened the app. Nothing is sent until the owner agrees there.
    pub fn page_for_link(&self, link: String) -> String {
        *self.link.lock() = link;
        "/join".into()
    }
}

/// The path of the page to show for a notification. It holds no name.
#[uniffi::export]
pub fn page_for_notice(kind: &NoticeKind) -> String {
    match kind {
        NoticeKind::Questions => "/review".into(),
        NoticeKind::Suggestion => "/suggestions".into(),
        NoticeKind::Refused { .. } => "/log".into(),
        NoticeKind::Answer { contact } | NoticeKind::Compare { contact } | NoticeKind::NewRelay { contact } => {
            format!("/{}", person::href(contact))
        }
        NoticeKind::Stalled => "/".into(),
    }
}

impl Screens {
    /// The file that waits for the owner to keep it, which a browser downloads.
    pub fn outgoing_file(&self) -> Option<OutgoingFile> {
        self.worker.job()?.outcome?.ok()?.file
    }
}
