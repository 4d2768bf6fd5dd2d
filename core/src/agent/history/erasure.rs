//! What the owner can have erased, and the count of what goes.

use serde::{Deserialize, Serialize};

use crate::policy::{Mentions, Rule, Sort};
use crate::store::{ImportId, Trace};
use crate::{Point, Span};

/// Something to erase for good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's sentence covers its field")]
pub enum Erasure {
    /// All that happened in a span of time. The log keeps who asked, and when.
    Time { span: Span },
    /// All that happened at a named place, and then its name and circle, unless a rule needs those to hide it.
    Place { name: String },
    /// All that happened at the unnamed place with this middle.
    UnnamedPlace { point: Point },
    /// The fixes and visits that only this import holds. Answers about them stay.
    Import { id: ImportId },
    /// History, answers and the log from before so many whole days ago.
    OlderThan { days: u32 },
    /// History, rules, pairings and settings. Logging, the language and the units stay as they are.
    Everything,
}

/// What an erasure takes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct ErasureSummary {
    /// How many fixes.
    pub fixes: u64,
    /// How many stints, whole.
    pub stints: u64,
    /// How many more stints lose a part.
    pub shortened_stints: u64,
    /// How many answers to questions, and verdicts.
    pub answers: u64,
    /// How many lines of the log lose their position.
    pub logged_positions: u64,
    /// How many lines of the log go whole.
    pub log_lines: u64,
    /// How many other records: visits, Wi-Fi, unanswered questions, held cells and contacts' answers.
    pub other_records: u64,
    /// The places whose names and circles go.
    pub places: Vec<String>,
    /// The rules that go.
    pub rules: Vec<Rule>,
    /// The contacts who go, with their pairings.
    pub contacts: Vec<String>,
    /// The place whose name and circle stay, since a rule needs them to keep it hidden.
    pub kept_place: Option<String>,
    /// The named places within its circle, whose history stays.
    pub spared_places: Vec<String>,
    /// Whether the rows are gone but the file has yet to be rebuilt, for want of room. Housekeeping tries again.
    pub is_scrub_owed: bool,
    /// Whether some of it is still there, as on a full disk. Housekeeping erases the rest, and so does whatever would
    /// export it or back it up.
    #[uniffi(default = false)]
    pub is_unfinished: bool,
}

impl ErasureSummary {
    /// Whether nothing goes.
    pub fn is_empty(&self) -> bool {
        *self
            == Self {
                kept_place: self.kept_place.clone(),
                spared_places: self.spared_places.clone(),
                ..Self::default()
            }
    }

    pub(super) fn count(&mut self, traces: &[Trace]) {
        for trace in traces {
            match *trace {
                Trace::Question { answers, spared: None, .. } if answers > 0 => self.answers += answers,
                Trace::Position { has_verdict, .. } => {
                    self.logged_positions += 1;
                    self.answers += u64::from(has_verdict);
                }
                Trace::Line { has_verdict, .. } => {
                    self.log_lines += 1;
                    self.answers += u64::from(has_verdict);
                }
                _ => self.other_records += 1,
            }
        }
    }
}

impl Mentions for Erasure {
    fn each_name(&mut self, visit: &mut dyn FnMut(Sort, &mut String)) {
        if let Self::Place { name } = self {
            visit(Sort::Place, name);
        }
    }
}
