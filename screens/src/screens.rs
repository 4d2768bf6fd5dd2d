//! The object that hosts call for pages.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use thereabouts_core::{Agent, NoticeKind, Now, Result};
use thereabouts_maps::Atlas;
use thereabouts_wording::Wording;

use crate::app::App;
use crate::context::Cx;
use crate::downloads::Downloads;
use crate::failure::Failure;
use crate::fields::Fields;
use crate::files::{Files, maps_folder};
use crate::pages::{data, trouble, welcome};
use crate::response::Toast;
use crate::worker::{Finished, Worker};
use crate::{
    Device, FilePurpose, Host, MapFetcher, OutgoingFile, OwnerCheck, PageRequest, PageResponse, links, routes,
};

/// Gives the pages the contents of `world.pmtiles` and `towns.bin`, which a phone's library does not hold. Call it before
/// making [`Screens`]. If `towns` is empty, the pages name no town.
#[uniffi::export]
pub fn load_built_in_maps(world: Vec<u8>, towns: Vec<u8>) {
    thereabouts_maps::load_built_in(world, towns);
}

/// The pages of one install. Any thread may call it. Long work runs on one thread of its own.
#[derive(uniffi::Object)]
pub struct Screens {
    pub(crate) app: App,
}

#[uniffi::export]
impl Screens {
    /// `folder` is private and out of backups. It holds map files, and files on their way in or out.
    #[uniffi::constructor]
    pub fn new(agent: Arc<Agent>, folder: &str, device: Device, host: Arc<dyn Host>) -> Result<Self> {
        let atlas = Arc::new(Atlas::open(&maps_folder(folder.as_ref()))?);
        let app = App {
            downloads: Arc::new(Downloads::new(atlas.clone(), agent.clone())),
            worker: Worker::start(&agent, atlas.folder())?,
            atlas,
            files: Arc::new(Files::open(folder.as_ref())?),
            device: Mutex::new(device),
            owner_check: Mutex::default(),
            toast: Mutex::default(),
            before_answering: Mutex::default(),
            link: Mutex::default(),
            scanning_for: Mutex::default(),
            spot_labels: Mutex::default(),
            has_offered_to_join: AtomicBool::default(),
            agent,
            host,
        };
        Ok(Self { app })
    }

    /// Tells the pages that a permission or the locale has changed.
    pub fn set_device(&self, device: Device) {
        *self.app.device.lock() = device;
    }

    /// Lets the pages download maps. Until a host calls this, they say that they cannot, and offer only to add a file.
    pub fn set_map_fetcher(&self, fetcher: Arc<dyn MapFetcher>) {
        self.app.downloads.set_fetcher(fetcher);
    }

    /// Has the pages ask for the phone's credential before the few acts that hand the owner's data or pairings on.
    pub fn set_owner_check(&self, check: Arc<dyn OwnerCheck>) {
        *self.app.owner_check.lock() = Some(check);
    }

    /// Gives a page, or acts on a form. A failure is a page too.
    pub fn serve(&self, request: &PageRequest, now: &Now) -> PageResponse {
        let (name, fields) = Fields::of(request);
        if request.form.is_some() {
            let act = routes::form(name).ok_or(Failure::Gone);
            let step = act.and_then(|act| act(&Cx::new(&self.app, fields, now)?));
            return PageResponse::step(step, &self.wording(now));
        }
        PageResponse::asset(name).unwrap_or_else(|| {
            // The script's refreshes show no toast, so they must not use one up.
            let toast = if fields.has("live") { None } else { self.app.toast.lock().take() };
            let shown = routes::page(name).ok_or(Failure::Gone).and_then(|show| {
                let cx = Cx::new(&self.app, fields, now)?;
                cx.shell(show(&cx)?, toast)
            });
            match shown {
                Ok(shell) => PageResponse::page(200, &shell),
                Err(failure) => trouble::respond(&failure, &self.wording(now)),
            }
        })
    }

    /// Takes over the copy at `path` of a file that the owner has picked, and gives the path of the page to show. The
    /// copy must be on the same volume as the pages' folder. `name` is what the owner knows it as.
    pub fn file_picked(&self, purpose: FilePurpose, path: &str, name: &str, now: &Now) -> String {
        let taken = self.app.worker.check_idle().and_then(|()| self.app.files.take_in(path.as_ref(), name));
        let page = taken.and_then(|file| data::picked(&self.app, purpose, file, now)).unwrap_or_else(|error| {
            _ = std::fs::remove_file(path);
            *self.app.toast.lock() = Some(Toast { text: self.wording(now).error(&error), undo: None });
            "settings"
        });
        format!("/{page}")
    }

    /// Says that the file of [`HostAction::SaveFile`](crate::HostAction::SaveFile) has been copied to where the owner
    /// keeps it. The pages' own copy is then deleted, and only then does a backup count as made.
    pub fn file_saved(&self, now: &Now) {
        let words = self.wording(now);
        let saved = Finished::new(words.say("working-saved"), [words.say("working-no-copy-left")]);
        let Some(finished) = self.app.worker.end_offer(saved) else { return };
        if finished.is_backup
            && let Err(error) = self.app.agent.history().note_backup_saved(now)
        {
            log::warn!("the backup was not noted: {error:?}");
        }
    }

    /// The path of the page to show for a link that has opened the app. Nothing is sent until the owner agrees there.
    /// On a new install the first run comes first, and ends with the link.
    pub fn page_for_link(&self, link: String) -> String {
        *self.app.link.lock() = link;
        let is_new = welcome::is_first_run(&self.app.agent).unwrap_or(true);
        let needs_welcome = is_new && !self.app.has_offered_to_join.load(Ordering::Relaxed);
        if needs_welcome { "/" } else { "/join" }.into()
    }

    /// The same for the text of a code that was scanned on [`HostAction::ScanCode`](crate::HostAction::ScanCode).
    pub fn page_for_scan(&self, text: String) -> String {
        let page = self.page_for_link(text);
        self.app.scanning_for.lock().take().map_or(page, |contact| format!("/join?k={}", contact.0))
    }
}

/// The path of the page to show for a notification. It holds no name.
#[uniffi::export]
pub fn page_for_notice(kind: NoticeKind) -> String {
    match kind {
        NoticeKind::Questions => "/review".into(),
        NoticeKind::Suggestion => "/suggestions".into(),
        NoticeKind::Refused { .. } => "/log".into(),
        NoticeKind::Answer { contact } | NoticeKind::Compare { contact } | NoticeKind::NewRelay { contact } => {
            format!("/{}", links::person(contact))
        }
        NoticeKind::Crossing { contact }
        | NoticeKind::TheirTrip { contact }
        | NoticeKind::TheirCall { contact }
        | NoticeKind::Proposal { contact }
        | NoticeKind::TripProposal { contact }
        | NoticeKind::Overdue { contact, .. }
        | NoticeKind::LowBattery { contact } => {
            format!("/{}", links::person(contact))
        }
        NoticeKind::OwnCall => "/help".into(),
        NoticeKind::HideHere => "/hide".into(),
        NoticeKind::Stalled | NoticeKind::OtherPhone { .. } | NoticeKind::Introduction { .. } | NoticeKind::OwnTrip => {
            "/".into()
        }
    }
}

impl Screens {
    /// The file that waits for the owner to keep it, which a browser downloads.
    pub fn outgoing_file(&self) -> Option<OutgoingFile> {
        self.app.outgoing_file()
    }

    /// The wording that the pages use.
    pub fn wording(&self, now: &Now) -> Wording {
        self.app.wording(now)
    }
}
