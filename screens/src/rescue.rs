//! The one page for a database that will not open. Nothing is deleted.

use std::sync::Arc;

use askama::Template;
use thereabouts_core::{Conventions, Instant, Now, Zone, set_aside};
use thereabouts_wording::{SystemLocale, Wording};

use crate::failure::Result;
use crate::fields::Fields;
use crate::parts::{Sheet, icon};
use crate::response::{Page, Shell, Step};
use crate::{Host, HostAction, PageRequest, PageResponse};

/// Why the agent could not be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, uniffi::Enum)]
pub enum Trouble {
    /// The key is gone, or does not open the file.
    LostKey,
    /// The file is damaged.
    Damaged,
    /// A later version wrote the file.
    TooNew,
    /// Something that may pass: a full disk, or a key store that is not ready.
    Passing,
}

/// Serves in the place of [`Screens`](crate::Screens) while there is no agent. It ends in [`HostAction::Reopen`].
#[derive(uniffi::Object)]
pub struct Rescue {
    folder: String,
    trouble: Trouble,
    host: Arc<dyn Host>,
    words: Wording,
}

#[derive(Template)]
#[template(path = "rescue.html")]
struct Explanation {
    words: Wording,
    text: String,
    can_restore: bool,
}

#[uniffi::export]
impl Rescue {
    /// `folder` is the agent's. The owner's choice of language is in the database, so the system's `locale` is used.
    #[uniffi::constructor]
    pub fn new(folder: String, trouble: Trouble, host: Arc<dyn Host>, locale: &SystemLocale) -> Self {
        // This page tells no time.
        let any_time = Now { time: Instant::default(), zone: Zone::utc() };
        Self { folder, trouble, host, words: Wording::new(locale, &Conventions::default(), &any_time) }
    }

    /// Gives the page for any path, or acts on its form.
    pub fn serve(&self, request: &PageRequest) -> PageResponse {
        let (name, fields) = Fields::of(request);
        if request.form.is_some() {
            return PageResponse::step(self.act(&fields), &self.words);
        }
        PageResponse::asset(name).unwrap_or_else(|| match self.page() {
            Ok(page) => PageResponse::page(200, &Shell::bare(page, &self.words)),
            Err(failure) => crate::pages::trouble::respond(&failure, &self.words),
        })
    }
}

impl Rescue {
    fn can_restore(&self) -> bool {
        matches!(self.trouble, Trouble::LostKey | Trouble::Damaged)
    }

    fn page(&self) -> Result<Page> {
        let text = match self.trouble {
            Trouble::LostKey => self.words.say("rescue-lost-key"),
            Trouble::Damaged => self.words.say("rescue-damaged"),
            Trouble::TooNew => self.words.say("rescue-too-new"),
            Trouble::Passing => self.words.say("rescue-unreadable"),
        };
        Page::new(
            None,
            self.words.say("rescue-title"),
            &Explanation { words: self.words.clone(), text: text.into(), can_restore: self.can_restore() },
        )
    }

    fn act(&self, fields: &Fields) -> Result<Step> {
        let sets_aside = fields.has("set-aside") && self.can_restore();
        if sets_aside && !fields.has("confirmed") {
            let text = self.words.say("rescue-set-aside-text");
            return Ok(Step::Ask(
                Sheet::new(
                    &self.words,
                    self.words.say("rescue-set-aside-question"),
                    self.words.say("rescue-set-aside-confirm"),
                )
                .saying(text),
            ));
        }
        if sets_aside {
            set_aside(&self.folder)?;
        }
        self.host.perform(HostAction::Reopen { page: if sets_aside { "/restore" } else { "/" }.into() });
        Ok(Step::Stay)
    }
}
