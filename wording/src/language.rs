//! The languages that there are, and choosing one.

use std::io;

use flate2::read::DeflateDecoder;
use icu_locale_core::Locale;
use thereabouts_core::policy::Day;

use crate::pseudo;

/// One for each folder in `languages/`.
static SOURCES: &[Source] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));
const FALLBACK: &str = "en";

/// What the system says of the owner's language and habits. Whatever it leaves out follows from the first language's
/// region.
#[derive(Clone, Debug, Default, PartialEq, Eq, uniffi::Record)]
pub struct SystemLocale {
    /// The owner's languages as tags such as `de-AT`, the most wanted first.
    pub languages: Vec<String>,
    /// Whether times read "5 pm".
    #[uniffi(default = None)]
    pub twelve_hour: Option<bool>,
    /// Whether distances are in miles and feet.
    #[uniffi(default = None)]
    pub miles: Option<bool>,
    /// The day on which a week begins.
    #[uniffi(default = None)]
    pub first_weekday: Option<Day>,
}

/// A language that the owner can choose.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Record)]
pub struct Language {
    /// Its tag, such as `de`.
    pub tag: String,
    /// What its own speakers call it.
    pub name: String,
}

/// Every language, in the order of their tags.
#[uniffi::export]
pub fn languages() -> Vec<Language> {
    SOURCES
        .iter()
        .map(|source| Language { tag: source.tag.into(), name: source.fact("language-name").into() })
        .collect()
}

/// A language's folder, as it is built into the library.
#[derive(Clone, Copy, Default)]
pub(crate) struct Source {
    tag: &'static str,
    /// The text of `language.ftl`, which is needed before the messages are.
    facts: &'static str,
    /// The messages. They are compressed, since a phone holds every language and reads one.
    deflated: &'static [u8],
}

impl Source {
    pub fn fact(self, id: &str) -> &'static str {
        self.facts.lines().find_map(|line| line.strip_prefix(id)?.strip_prefix(" = ")).unwrap_or_default()
    }

    #[expect(clippy::expect_used, reason = "the build script has compressed this text")]
    pub fn messages(self) -> String {
        io::read_to_string(DeflateDecoder::new(self.deflated)).expect("the built-in messages are whole")
    }
}

/// The messages to use, and the locale to write dates and numbers in.
pub(crate) struct Choice {
    pub tag: &'static str,
    pub source: Source,
    pub locale: Locale,
}

impl SystemLocale {
    /// The tags that are well formed. A POSIX system says `C` where it has no language.
    pub(crate) fn locales(&self) -> impl Iterator<Item = Locale> {
        self.languages.iter().filter_map(|tag| tag.parse().ok())
    }

    /// The language that the owner has chosen, or else the first of the system's that there is, or else English.
    pub(crate) fn choose(&self, chosen: Option<&str>) -> Choice {
        let find = |wanted: &str| SOURCES.iter().find(|source| source.tag.eq_ignore_ascii_case(wanted));
        let of_locale = |locale: &Locale| find(&locale.id.to_string()).or_else(|| find(locale.id.language.as_str()));
        let found = chosen.and_then(find).or_else(|| self.locales().find_map(|locale| of_locale(&locale)));
        let source = found.or_else(|| find(FALLBACK)).copied().unwrap_or_default();
        // Austrians write "Jänner", so the system's own form of the language comes before the folder's.
        let own_form = self.locales().find(|locale| of_locale(locale).is_some_and(|known| known.tag == source.tag));
        let locale = own_form.or_else(|| source.fact("language-locale").parse().ok()).unwrap_or(Locale::UNKNOWN);
        let is_pseudo = chosen.is_none() && self.languages.first().is_some_and(|first| first == pseudo::TAG);
        Choice { tag: if is_pseudo { pseudo::TAG } else { source.tag }, source, locale }
    }
}
