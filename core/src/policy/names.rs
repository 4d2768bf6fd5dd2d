//! Names of contacts, groups and places. Two that a reader cannot tell apart are one name.

use icu_casemap::CaseMapper;
use icu_normalizer::ComposingNormalizer;
use icu_properties::CodePointSetData;
use icu_properties::props::{BidiControl, DefaultIgnorableCodePoint};
use serde::{Deserialize, Serialize};

use crate::error::ensure;
use crate::{Problem, Result};

/// In a rule's `who`, every contact. In a question, a contact who is in no group.
pub const ANYONE: &str = "anyone";
const LONGEST_NAME: usize = 80;
/// What is left of a name when something is added to tell it from another.
const LONGEST_STEM: usize = 65;
/// Keyboards and autocorrection put these in the place of a plain apostrophe.
const APOSTROPHES: [char; 5] = ['\u{2018}', '\u{2019}', '\u{2bc}', '\u{b4}', '`'];
const HYPHENS: [char; 3] = ['\u{2010}', '\u{2011}', '\u{2212}'];
/// An empty Braille cell, which looks like a space.
const BLANK: char = '\u{2800}';

/// Something that has a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Enum)]
#[serde(tag = "of", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's sentence covers its field")]
pub enum Name {
    /// A contact or a group, which share one set of names.
    People { name: String },
    /// A place.
    Place { name: String },
}

/// The two sets of names. Contacts and groups share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sort {
    People,
    Place,
}

impl Name {
    pub(crate) fn sort(&self) -> Sort {
        match self {
            Self::People { .. } => Sort::People,
            Self::Place { .. } => Sort::Place,
        }
    }

    pub(crate) fn text(&self) -> &str {
        let (Self::People { name } | Self::Place { name }) = self;
        name
    }

    /// Another name of the same sort.
    pub(crate) fn like(&self, name: &str) -> Self {
        match self {
            Self::People { .. } => Self::People { name: name.into() },
            Self::Place { .. } => Self::Place { name: name.into() },
        }
    }
}

/// The form in which names are compared: without case, unseen characters or differences of Unicode form.
pub(crate) fn comparable(name: &str) -> String {
    // Every check of a policy compares all its names, and most names need none of Unicode's tables.
    let folded = if name.is_ascii() { name.replace(APOSTROPHES, "'").to_ascii_lowercase() } else { folded(name) };
    folded.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn folded(name: &str) -> String {
    let unseen = CodePointSetData::new::<DefaultIgnorableCodePoint>();
    let plain = name.replace(APOSTROPHES, "'").replace(HYPHENS, "-").replace(BLANK, " ");
    let seen: String = plain.chars().filter(|&letter| !unseen.contains(letter)).collect();
    let nfkc = ComposingNormalizer::new_nfkc();
    // Folding can undo the normal form, so it is taken before and after.
    let folded = CaseMapper::new().fold_string(&nfkc.normalize(&seen)).into_owned();
    // The Turkish "İ" folds to an "i" with a second dot.
    let folded = folded.replace("i\u{307}", "i");
    nfkc.normalize(&folded).into_owned()
}

/// `name` without the marks that set the direction of text, which would turn the sentence around it backwards.
pub(crate) fn without_direction_marks(name: &str) -> String {
    name.chars().filter(|&letter| !is_direction_mark(letter)).collect()
}

/// Whether `letter` is one of the unseen marks that set the direction of text.
pub fn is_direction_mark(letter: char) -> bool {
    CodePointSetData::new::<BidiControl>().contains(letter)
}

/// "Zoë (2)".
fn with_number(name: &str, number: u32) -> String {
    format!("{} ({number})", name.chars().take(LONGEST_STEM).collect::<String>().trim()).trim().to_owned()
}

/// `name` with the lowest number, from 2, that tells it from all of `taken`.
pub(crate) fn numbered<'a>(name: &str, taken: impl IntoIterator<Item = &'a String>) -> String {
    let taken: Vec<String> = taken.into_iter().map(|name| comparable(name)).collect();
    // Only a name that begins like a kind is still refused once it has a number.
    let stem = if check_name(&with_number(name, 2)).is_ok() { name.to_owned() } else { format!("({name})") };
    (2..).map(|nth| with_number(&stem, nth)).find(|name| !taken.contains(&comparable(name))).unwrap_or_default()
}

/// The one of `known` that `typed` stands for.
///
/// Where "Zoë" has a twin "zoë (2)", only the exact spelling finds her, since "zoë" may mean either.
pub(super) fn find<'a>(known: impl Iterator<Item = &'a String> + Clone, typed: &str) -> Option<&'a String> {
    known.clone().find(|name| *name == typed).or_else(|| {
        let wanted = comparable(typed);
        let found = known.clone().find(|name| comparable(name) == wanted)?;
        let twin = comparable(&with_number(typed, 2));
        known.map(|name| comparable(name)).all(|name| name != twin).then_some(found)
    })
}

pub(crate) fn check_name(name: &str) -> Result<()> {
    let plain = comparable(name);
    ensure!(!plain.is_empty(), Problem::NameIsEmpty);
    ensure!(name.chars().count() <= LONGEST_NAME, Problem::NameIsTooLong { most: LONGEST_NAME as u32 });
    ensure!(name == name.trim(), Problem::NameIsNotTrimmed { name: name.into() });
    ensure!(!name.contains(char::is_control), Problem::NameHasControlCharacter);
    ensure!(plain != ANYONE && !plain.starts_with("kind:"), Problem::NameIsReserved { name: name.into() });
    Ok(())
}
