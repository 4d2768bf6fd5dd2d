//! What an erasure takes, and what an import skips.

use thereabouts_core::ErasureSummary;
use thereabouts_core::formats::SkipReason;

use crate::wording::Wording;

#[uniffi::export]
impl Wording {
    /// What goes, a line each, for below "This erases:" or "Erased:".
    pub fn erased(&self, summary: &ErasureSummary) -> Vec<String> {
        let counts = [
            (self.say("erased-stays"), summary.stints),
            (self.say("erased-parts-of-stays"), summary.shortened_stints),
            (self.say("erased-fixes"), summary.fixes),
            (self.say("erased-answers"), summary.answers),
            (self.say("erased-logged-positions"), summary.logged_positions),
            (self.say("erased-log-lines"), summary.log_lines),
        ];
        let mut lines: Vec<String> = vec![];
        for (message, count) in counts.into_iter().filter(|(_, count)| *count > 0) {
            lines.push(message.with("count", count).into());
        }
        for (message, names) in
            [(self.say("erased-places"), &summary.places), (self.say("erased-contacts"), &summary.contacts)]
        {
            lines.extend((!names.is_empty()).then(|| message.with("names", self.and(names)).into()));
        }
        lines.extend(
            summary.rules.iter().map(|rule| self.say("erased-rule").with("rule", self.quoted_rule(rule)).into()),
        );
        if lines.is_empty() {
            lines.push(self.say("erased-others").with("count", summary.other_records).into());
        }
        lines
    }

    /// What stays that the owner might expect to go, a sentence each.
    pub fn not_erased(&self, summary: &ErasureSummary) -> Vec<String> {
        let ErasureSummary { kept_place, spared_places, is_scrub_owed, .. } = summary;
        let notes = [
            kept_place.as_ref().map(|name| self.say("kept-place").with("name", name)),
            (!spared_places.is_empty()).then(|| self.say("kept-stays").with("names", self.and(spared_places))),
            is_scrub_owed.then(|| self.say("kept-scraps")),
        ];
        notes.into_iter().flatten().map(String::from).collect()
    }

    /// Why a record was skipped, as a phrase.
    pub fn skip_reason(&self, reason: SkipReason) -> String {
        match reason {
            SkipReason::NoPosition => self.say("skipped-no-position"),
            SkipReason::UnreadablePosition => self.say("skipped-unreadable-position"),
            SkipReason::PositionOutOfRange => self.say("skipped-position-out-of-range"),
            SkipReason::NoTime => self.say("skipped-no-time"),
            SkipReason::NoTimeOfDay => self.say("skipped-no-time-of-day"),
            SkipReason::UnreadableTime => self.say("skipped-unreadable-time"),
            SkipReason::TooOld => self.say("skipped-too-old"),
            SkipReason::InTheFuture => self.say("skipped-in-the-future"),
            SkipReason::EmptyVisit => self.say("skipped-empty-visit"),
            SkipReason::PastRetention => self.say("skipped-past-retention"),
            SkipReason::UnreadableFile => self.say("skipped-unreadable-file"),
        }
        .into()
    }
}
