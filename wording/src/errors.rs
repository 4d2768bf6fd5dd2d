//! Errors as sentences that say what to do.

use thereabouts_core::formats::Skipped;
use thereabouts_core::policy::Person;
use thereabouts_core::{AgentError, Problem, Site, Subject};

use crate::wording::{Message, Wording};

#[uniffi::export]
impl Wording {
    /// An error for the owner. It never holds a parser's or the system's own text.
    pub fn error(&self, error: &AgentError) -> String {
        match error {
            AgentError::Invalid { problem, sites } => {
                // The owner gives one thing at a time, so its place in a list says nothing to them.
                let is_in_a_list = |site: &&Site| matches!(site, Site::Item { of, .. } if *of != Subject::Line);
                let sites: Vec<Site> = sites.iter().filter(|site| !is_in_a_list(site)).cloned().collect();
                return self.located(self.problem(problem), &sites);
            }
            AgentError::Stale => self.say("error-stale"),
            AgentError::Cancelled => self.say("error-cancelled"),
            AgentError::Busy => self.say("error-busy"),
            AgentError::DiskFull => self.say("error-disk-full"),
            AgentError::WrongKey => self.say("error-wrong-key"),
            AgentError::Damaged => self.say("error-damaged"),
            AgentError::TooNew => self.say("error-too-new"),
            AgentError::Io { .. } => self.say("error-io"),
        }
        .into()
    }
}

impl Wording {
    /// An error for someone who writes files or scripts, with the parser's or the system's text where there is one.
    pub fn error_in_detail(&self, error: &AgentError) -> String {
        use Problem::{FileIsDamaged, FileIsTooLarge, Malformed, MapIsUnsupported, UnknownId};
        match error {
            AgentError::Invalid {
                problem:
                    FileIsDamaged { detail }
                    | FileIsTooLarge { detail }
                    | Malformed { detail }
                    | MapIsUnsupported { detail },
                sites,
            } => self.located(detail.clone(), sites),
            AgentError::Invalid { problem: UnknownId { of, id }, sites } => {
                self.located(self.say("unknown-item").with("item", item(*of, id)).into(), sites)
            }
            AgentError::Invalid { problem, sites } => self.located(self.problem(problem), sites),
            AgentError::Io { detail } => detail.clone(),
            other => self.error(other),
        }
    }

    pub(crate) fn located(&self, text: String, sites: &[Site]) -> String {
        sites.iter().rfold(text, |text, site| {
            let site = match site {
                Site::File { name } => name.clone(),
                Site::Item { of: Subject::Line, number } => {
                    self.say("site-line").with("number", number.to_string()).into()
                }
                Site::Item { of, number } => item(*of, number),
                Site::Group { name } => self.say("site-group").with("name", name).into(),
                Site::Place { name } => self.say("site-place").with("name", name).into(),
            };
            self.say("error-at-site").with("site", site).with("error", text).into()
        })
    }

    fn problem(&self, problem: &Problem) -> String {
        match problem {
            Problem::NameIsEmpty => self.say("problem-name-is-empty"),
            Problem::NameIsTooLong { most } => self.say("problem-name-is-too-long").with("most", most),
            Problem::NameIsNotTrimmed { name } => self.say("problem-name-is-not-trimmed").with("name", name),
            Problem::NameHasControlCharacter => self.say("problem-name-has-control-character"),
            Problem::NameIsReserved { name } => self.say("problem-name-is-reserved").with("name", name),
            Problem::NameIsTaken { name } => self.say("problem-name-is-taken").with("name", name),
            Problem::UnknownName { name } => self.say("problem-unknown-name").with("name", name),
            Problem::UnknownContact { name } => self.say("problem-unknown-contact").with("name", name),
            Problem::UnknownGroup { name } => self.say("problem-unknown-group").with("name", name),
            Problem::UnknownPlace { name } => self.say("problem-unknown-place").with("name", name),
            Problem::UnknownAudience { name } => self.say("problem-unknown-audience").with("name", name),
            Problem::UnknownId { .. } => self.say("problem-unknown-id"),
            Problem::CautionOutOfRange => self.say("problem-caution-out-of-range"),
            Problem::RadiusOutOfRange => self.say("problem-radius-out-of-range"),
            Problem::RuleIsForNobody => self.say("problem-rule-is-for-nobody"),
            Problem::PrecisionIsNothing => self.say("problem-precision-is-nothing"),
            Problem::HideRuleWaits => self.say("problem-hide-rule-waits"),
            Problem::WindowIsEmpty => self.say("problem-window-is-empty"),
            Problem::WindowLeavesTheDay => self.say("problem-window-leaves-the-day"),
            Problem::PlaceIsHidden { name } => self.say("problem-place-is-hidden").with("name", name),
            Problem::MergeIntoItself => self.say("problem-merge-into-itself"),
            Problem::UndoOfRestore => self.say("problem-undo-of-restore"),
            Problem::NothingToUndo => self.say("problem-nothing-to-undo"),
            Problem::UndoIsBlocked => self.say("problem-undo-is-blocked"),
            Problem::EndIsNotAfterStart => self.say("problem-end-is-not-after-start"),
            Problem::EndIsPast => self.say("problem-end-is-past"),
            Problem::TimeIsInTheFuture => self.say("problem-time-is-in-the-future"),
            Problem::TimeIsBefore1990 => self.say("problem-time-is-before-1990"),
            Problem::PointOutOfRange => self.say("problem-point-out-of-range"),
            Problem::AccuracyOutOfRange => self.say("problem-accuracy-out-of-range"),
            Problem::NoFreshFix => self.say("problem-no-fresh-fix"),
            Problem::TooManyQuestions { most } => self.say("problem-too-many-questions").with("most", most),
            Problem::HourOutOfRange => self.say("problem-hour-out-of-range"),
            Problem::RetentionIsZero => self.say("problem-retention-is-zero"),
            Problem::LimitIsZero => self.say("problem-limit-is-zero"),
            Problem::AnswerHasNoGroup => self.say("problem-answer-has-no-group"),
            Problem::AnswerAllowsNoPart => self.say("problem-answer-allows-no-part"),
            Problem::OutsideTheQuestion => self.say("problem-outside-the-question"),
            Problem::NotInGroup { name, group } => {
                self.say("problem-not-in-group").with("name", name).with("group", self.person(&Person::of_group(group)))
            }
            Problem::TooFewAnswers => self.say("problem-too-few-answers"),
            Problem::NotPaired { name } => self.say("problem-not-paired").with("name", name),
            Problem::NotConfirmed { name } => self.say("problem-not-confirmed").with("name", name),
            Problem::ContactIsOutdated { name } => self.say("problem-contact-is-outdated").with("name", name),
            Problem::NobodyToTell => self.say("problem-nobody-to-tell"),
            Problem::PhoneNumberIsInvalid => self.say("problem-phone-number-is-invalid"),
            Problem::IntroductionToOneself => self.say("problem-introduction-to-oneself"),
            Problem::AlreadyPaired { name } => self.say("problem-already-paired").with("name", name),
            Problem::NoCodeYet => self.say("problem-no-code-yet"),
            Problem::WrongCode => self.say("problem-wrong-code"),
            Problem::InvitationIsOwn => self.say("problem-invitation-is-own"),
            Problem::InvitationIsBroken => self.say("problem-invitation-is-broken"),
            Problem::InvitationHasExpired => self.say("problem-invitation-has-expired"),
            Problem::InvitationRelayIsUnusable => self.say("problem-invitation-relay-is-unusable"),
            Problem::NoMessage => self.say("problem-no-message"),
            Problem::MessageIsNotForThisPhone => self.say("problem-message-is-not-for-this-phone"),
            Problem::RelayIsNoAddress => self.say("problem-relay-is-no-address"),
            Problem::RelayIsNotHttps => self.say("problem-relay-is-not-https"),
            Problem::RelayIsNotPlain => self.say("problem-relay-is-not-plain"),
            Problem::RelayIsTooLong { most } => self.say("problem-relay-is-too-long").with("most", most),
            Problem::TokenIsNotAscii => self.say("problem-token-is-not-ascii"),
            Problem::RelayAwaitsConsent { name } => self.say("problem-relay-awaits-consent").with("name", name),
            Problem::RelayHasChanged { name } => self.say("problem-relay-has-changed").with("name", name),
            Problem::NoFile => self.say("problem-no-file"),
            Problem::FolderHasNoHistory => self.say("problem-folder-has-no-history"),
            Problem::NoSuchFolder => self.say("problem-no-such-folder"),
            Problem::FileIsEmpty => self.say("problem-file-is-empty"),
            Problem::FileIsDamaged { .. } => self.say("problem-file-is-damaged"),
            Problem::FileIsTooLarge { .. } => self.say("problem-file-is-too-large"),
            Problem::NotHistory => self.say("problem-not-history"),
            Problem::UnknownPacking => self.say("problem-unknown-packing"),
            Problem::Spreadsheet => self.say("problem-spreadsheet"),
            Problem::ArchiveHasNoHistory => self.say("problem-archive-has-no-history"),
            Problem::NoTimeColumn => self.say("problem-no-time-column"),
            Problem::NoPositionColumns => self.say("problem-no-position-columns"),
            Problem::AmbiguousDate { text, has_both_orders } => {
                self.say("problem-ambiguous-date").with("text", text).with("has_both_orders", has_both_orders)
            }
            Problem::NoRecords => self.say("problem-no-records"),
            Problem::AllSkipped { reasons } => self.all_skipped(reasons),
            Problem::SeveralDevices { names } => self.say("problem-several-devices").with("names", self.and(names)),
            Problem::UnknownDevice { name } => self.say("problem-unknown-device").with("name", name),
            Problem::PassphraseIsTooShort { least } => self.say("problem-passphrase-is-too-short").with("least", least),
            Problem::WrongPassphrase => self.say("problem-wrong-passphrase"),
            Problem::NotABackup => self.say("problem-not-a-backup"),
            Problem::InstallIsNotEmpty => self.say("problem-install-is-not-empty"),
            Problem::NotAMap => self.say("problem-not-a-map"),
            Problem::MapIsDamaged => self.say("problem-map-is-damaged"),
            Problem::MapIsNotVector => self.say("problem-map-is-not-vector"),
            Problem::MapStyleIsUnknown => self.say("problem-map-style-is-unknown"),
            Problem::MapIsUnsupported { .. } => self.say("problem-map-is-unsupported"),
            Problem::MapServerIsNoAddress => self.say("problem-map-server-is-no-address"),
            Problem::MapServerIsUnreachable => self.say("problem-map-server-is-unreachable"),
            Problem::MapServerRefused { status } => self.say("problem-map-server-refused").with("status", status),
            Problem::MapServerIgnoresRanges => self.say("problem-map-server-ignores-ranges"),
            Problem::MapServerLacksRegion => self.say("problem-map-server-lacks-region"),
            Problem::MapChangedOnServer => self.say("problem-map-changed-on-server"),
            Problem::Malformed { .. } => self.say("problem-malformed"),
        }
        .into()
    }

    fn all_skipped(&self, reasons: &[Skipped]) -> Message<'_> {
        let reason = |&Skipped { reason, count }: &Skipped| match reasons.len() {
            1 => self.skip_reason(reason),
            _ => self.say("skipped-with-count").with("reason", self.skip_reason(reason)).with("count", count).into(),
        };
        let count: u64 = reasons.iter().map(|skipped| skipped.count).sum();
        self.say("problem-all-skipped").with("count", count).with("reasons", self.and(reasons.iter().map(reason)))
    }
}

/// "request 3". Only programs give lists and ids, so these keep the words of the API in every language.
fn item(of: Subject, number: impl std::fmt::Display) -> String {
    let word = match of {
        Subject::Answer => "answer",
        Subject::Case => "case",
        Subject::Change => "change",
        Subject::Contact => "contact",
        Subject::Fix => "fix",
        Subject::Import => "import",
        Subject::Line => "line",
        Subject::Question => "question",
        Subject::Request => "request",
        Subject::Rule => "rule",
        Subject::Stint => "stint",
        Subject::Suggestion => "suggestion",
        Subject::Verdict => "verdict",
        Subject::WaitingRule => "waiting rule",
    };
    format!("{word} {number}")
}
