//! What passes between a host and the pages.
//!
//! A host shows the path `/` in a web view and hands every request for its own origin to
//! [`Screens::serve`](crate::Screens::serve), off the main thread. It lets no other origin load. Every link in a page is
//! relative, so the origin is the host's choice.
//!
//! Forms are sent by the page's script. Where there is an object `window.thereabouts` (Android's
//! `addWebMessageListener`), it calls `postMessage` with the text `PATH\nFORM`, one at a time, and expects the
//! response's body back as one message. Elsewhere it sends an ordinary POST whose body is the form.
//!
//! A host with a Back button first dispatches a cancelable event `back` on the window. The script cancels it if it had
//! something to close.

use thereabouts_core::Point;
use thereabouts_core::exchange::Header;
use thereabouts_wording::SystemLocale;

/// One request from the web view.
#[derive(Clone, PartialEq, Eq, uniffi::Record)]
pub struct PageRequest {
    /// The path with its query, still percent-encoded, such as `/timeline?day=2027-05-01`.
    pub path: String,
    /// The URL-encoded form of a POST. None is a GET.
    #[uniffi(default = None)]
    pub form: Option<String>,
}

/// What to hand the web view. It is never a redirect.
#[derive(Clone, PartialEq, Eq, uniffi::Record)]
pub struct PageResponse {
    /// The HTTP status.
    pub status: u16,
    /// Such as `text/html`. Text is always UTF-8.
    pub media_type: String,
    /// Every header to send, `Content-Type` and the content security policy among them.
    pub headers: Vec<Header>,
    /// The body.
    pub body: Vec<u8>,
}

/// Where the pages are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, uniffi::Enum)]
pub enum Platform {
    /// A browser.
    Desktop,
    /// Android's WebView.
    Android,
    /// WKWebView.
    Ios,
}

/// What the system lets the app know of the phone's location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, uniffi::Enum)]
pub enum LocationAccess {
    /// The owner has not been asked, or can be asked again.
    NotAsked,
    /// Refused or revoked: only the system's settings can change it.
    Denied,
    /// Location is switched off for the whole phone.
    ServicesOff,
    /// Approximate only.
    Approximate,
    /// Precise, but only while the app is in use.
    WhileInUse,
    /// Precise, at all times.
    Always,
}

/// What the pages need to know of the device.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Record)]
pub struct Device {
    /// What it is.
    pub platform: Platform,
    /// The location permission.
    pub location: LocationAccess,
    /// Whether notifications can be shown. On Android that includes the one that logging runs behind.
    pub notifications: bool,
    /// Whether the system lets the app work in the background: free of battery optimisation on Android, and with
    /// Background App Refresh on iOS.
    pub runs_in_background: bool,
    /// Whether it has a screen lock that the app can ask for.
    pub can_lock: bool,
    /// The system's languages, clock, units and first weekday.
    pub locale: SystemLocale,
    /// The model and the versions of the system and its web view, for a bug report. Not the name that the owner gave it.
    #[uniffi(default = "")]
    pub system: String,
    /// On Android alone: whether the owner has blocked the channel on which a contact's call for help sounds.
    #[uniffi(default = false)]
    pub blocks_alarms: bool,
    /// On iOS alone: whether the battery is low or being saved, which suspends "Answer at once".
    #[uniffi(default = false)]
    pub saves_battery: bool,
}

/// What a file is picked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, uniffi::Enum)]
pub enum FilePurpose {
    /// History to import.
    History,
    /// A map.
    Map,
    /// A backup to restore.
    Backup,
}

impl FilePurpose {
    /// The purpose that a form or an upload names.
    pub fn from_word(word: &str) -> Option<Self> {
        match word {
            "history" => Some(Self::History),
            "map" => Some(Self::Map),
            "backup" => Some(Self::Backup),
            _ => None,
        }
    }
}

/// A file that the pages have made for the owner to keep. They delete it later, so copy it.
#[derive(Clone, PartialEq, Eq, uniffi::Record)]
pub struct OutgoingFile {
    /// Where it is.
    pub path: String,
    /// The name to propose.
    pub name: String,
    /// Its media type.
    pub media_type: String,
}

/// Something that only the host can do. Each follows a tap of the owner's.
#[derive(Clone, PartialEq, uniffi::Enum)]
#[expect(missing_docs, reason = "each variant's sentence covers its field")]
pub enum HostAction {
    /// Ask for each location permission that is missing in turn, or open the settings where asking is no longer
    /// possible. Then call [`Screens::set_device`](crate::Screens::set_device); the page follows by itself.
    AskForLocation,
    /// The same for notifications.
    AskForNotifications,
    /// The same for running in the background.
    AskForBackground,
    /// Take a fix now, and record it: the owner is about to share their location.
    TakeFix,
    /// On Android alone, whose camera apps may not read codes: scan a QR code, and give its text to
    /// [`Screens::page_for_scan`](crate::Screens::page_for_scan).
    ScanCode,
    /// Offer a text to other apps.
    ShareText { text: String },
    /// Open the phone's own messages with `text` filled in, for the owner to send. `numbers` may be empty, and each has
    /// only digits after an optional `+`. It needs no permission.
    WriteTextMessage { numbers: Vec<String>, text: String },
    /// Open the phone's dialler, with `number` filled in if there is one. It places no call and needs no permission.
    OpenDialler { number: Option<String> },
    /// Let the owner pick a file, and give a copy to [`Screens::file_picked`](crate::Screens::file_picked).
    PickFile { purpose: FilePurpose },
    /// Let the owner choose where to keep a file, and call [`Screens::file_saved`](crate::Screens::file_saved) once it
    /// is there.
    SaveFile { file: OutgoingFile },
    /// Show a point in the phone's map app.
    OpenMapApp { point: Point },
    /// From [`Rescue`](crate::Rescue) alone: open the agent again, with a new key if the old one is lost and the
    /// database has been set aside, and then show the path `page`.
    Reopen { page: String },
}

/// Asks for the phone's own credential, before a pairing is replaced and before a backup or an export is made.
#[uniffi::export(with_foreign)]
pub trait OwnerCheck: Send + Sync {
    /// Shows the system's prompt, and blocks until it has been passed or given up. It is called on the thread that is
    /// serving a form, and only while [`Device::can_lock`] holds.
    fn is_owner(&self) -> bool;
}

/// The host, as the pages see it.
#[uniffi::export(with_foreign)]
pub trait Host: Send + Sync {
    /// Called on the thread that is serving a form. It should hand the action on and return.
    fn perform(&self, action: HostAction);
}
