//! What an erasure takes, and what an import skips.

use thereabouts_core::formats::{Omission, OmissionCause, SkipReason};
use thereabouts_core::{ErasureSummary, Site};

use crate::wording::Wording;

#[uniffi::export]
impl Wording {
    /// What goes, a line each, for below "This erases:" or "Erased:". There is none if nothing goes.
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
        if lines.is_empty() && summary.other_records > 0 {
            lines.push(self.say("erased-others").with("count", summary.other_records).into());
        }
        lines
    }

    /// What stays that the owner might expect to go, a sentence each.
    pub fn not_erased(&self, summary: &ErasureSummary) -> Vec<String> {
        let ErasureSummary { kept_place, spared_places, is_scrub_owed, is_unfinished, logged_positions, .. } = summary;
        let notes = [
            self.erased(summary).is_empty().then(|| self.say("erased-nothing")),
            is_unfinished.then(|| self.say("erasure-unfinished")),
            (*logged_positions > 0).then(|| self.say("kept-log")),
            kept_place.as_ref().map(|name| self.say("kept-place").with("name", name)),
            (!spared_places.is_empty()).then(|| self.say("kept-stays").with("names", self.and(spared_places))),
            (*is_scrub_owed && !is_unfinished).then(|| self.say("kept-scraps")),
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
            SkipReason::BrokenLine => self.say("skipped-broken-line"),
            SkipReason::MarkedInvalid => self.say("skipped-marked-invalid"),
            SkipReason::SavedPlace => self.say("skipped-saved-place"),
            SkipReason::VirtualRide => self.say("skipped-virtual-ride"),
            SkipReason::OtherDevice => self.say("skipped-other-device"),
        }
        .into()
    }

    /// What an import left out, after the file and the line.
    pub fn omission(&self, omission: &Omission) -> String {
        let what = match &omission.cause {
            OmissionCause::Skipped { reason } => self.say("left-out-record").with("reason", self.skip_reason(*reason)),
            OmissionCause::BrokeOff => self.say("left-out-rest"),
            OmissionCause::WrongChecksum => self.say("left-out-wrong-checksum"),
            OmissionCause::Damaged => self.say("left-out-damaged"),
            OmissionCause::TooLarge => self.say("left-out-too-large"),
            OmissionCause::UnknownFormat => self.say("left-out-unknown-format"),
            OmissionCause::AmbiguousDates => self.say("left-out-ambiguous-dates"),
            OmissionCause::OtherDevice { name } => self.say("left-out-other-device").with("name", name),
        };
        let file = (!omission.file.is_empty()).then(|| Site::file(&omission.file));
        let sites: Vec<_> = file.into_iter().chain(omission.line.map(Site::line)).collect();
        self.located(what.into(), &sites)
    }
}
