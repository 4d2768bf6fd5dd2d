//! The ways in which input can be wrong. There is a variant for each thing that a caller can do something about.

use crate::skip::Skipped;

/// What is wrong with the input. It may quote the input, so show it and never log it.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Enum)]
#[expect(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum Problem {
    /// A name has no visible character.
    NameIsEmpty,
    /// A name has more than `most` characters.
    NameIsTooLong { most: u32 },
    /// A name begins or ends with a space.
    NameIsNotTrimmed { name: String },
    /// A name holds a control character, such as a line break.
    NameHasControlCharacter,
    /// A name is `anyone`, or begins with `kind:`.
    NameIsReserved { name: String },
    /// Something else has a name that looks the same.
    NameIsTaken { name: String },
    /// No contact, group or place has this name.
    UnknownName { name: String },
    /// No contact has this name.
    UnknownContact { name: String },
    /// No group has this name.
    UnknownGroup { name: String },
    /// No place has this name.
    UnknownPlace { name: String },
    /// A rule is for someone who is no contact, no group and not `anyone`.
    UnknownAudience { name: String },
    /// Nothing has this id, or has it any longer.
    UnknownId { of: Subject, id: i64 },
    /// Caution is not from 0.1 to 100.
    CautionOutOfRange,
    /// A radius is not from 1 m to 1,000 km.
    RadiusOutOfRange,
    /// A rule names nobody.
    RuleIsForNobody,
    /// Something that shares has the precision `Nothing`.
    PrecisionIsNothing,
    /// A hide rule is among the waiting rules.
    HideRuleWaits,
    /// A window begins and ends at the same time.
    WindowIsEmpty,
    /// A window begins at or after 24:00, or ends after it.
    WindowLeavesTheDay,
    /// The place cannot be removed while a rule hides it by name.
    PlaceIsHidden { name: String },
    /// A place was to be merged into itself.
    MergeIntoItself,
    /// A restore cannot be undone.
    UndoOfRestore,
    /// Later changes have already taken this one back.
    NothingToUndo,
    /// A later change builds on this one.
    UndoIsBlocked,
    /// A span of time does not end after it begins.
    EndIsNotAfterStart,
    /// Something that is to last until a time would end at once.
    EndIsPast,
    /// Something that must have happened is dated after now.
    TimeIsInTheFuture,
    /// A time is too early to be believed.
    TimeIsBefore1990,
    /// A latitude or a longitude is out of range.
    PointOutOfRange,
    /// An accuracy is negative or no number.
    AccuracyOutOfRange,
    /// There is no sound fix from the last 30 minutes.
    NoFreshFix,
    /// More questions a day were asked for than `most`.
    TooManyQuestions { most: u32 },
    /// An hour is not from 0 to 23.
    HourOutOfRange,
    /// History was to be kept for no day at all.
    RetentionIsZero,
    /// A limit on answers is 0.
    LimitIsZero,
    /// An answer does not say which group it is for.
    AnswerHasNoGroup,
    /// An answer for part of the time, or of the group, lists no part.
    AnswerAllowsNoPart,
    /// The allowed time is not within the time that was asked about.
    OutsideTheQuestion,
    /// An allowed contact is not in the group that was asked about.
    NotInGroup { name: String, group: String },
    /// There are not enough answers to work from.
    TooFewAnswers,
    /// The contact has no pairing.
    NotPaired { name: String },
    /// The owner has not compared codes with the contact.
    NotConfirmed { name: String },
    /// The contact's version of the app lacks the feature.
    ContactIsOutdated { name: String },
    /// A call for help, or a trip, is for nobody who could be told.
    NobodyToTell,
    /// A phone number has other signs than digits, spaces, brackets, hyphens and a leading plus.
    PhoneNumberIsInvalid,
    /// An introduction needs two different contacts.
    IntroductionToOneself,
    /// The contact is paired with another phone.
    AlreadyPaired { name: String },
    /// The two phones have not exchanged keys.
    NoCodeYet,
    /// The code is not this pairing's.
    WrongCode,
    /// The invitation was made on this phone.
    InvitationIsOwn,
    /// The text holds no whole invitation.
    InvitationIsBroken,
    /// The invitation is too old.
    InvitationHasExpired,
    /// The invitation names a relay that this phone must not call.
    InvitationRelayIsUnusable,
    /// The text holds no whole sealed message.
    NoMessage,
    /// No pairing opens the message.
    MessageIsNotForThisPhone,
    /// A relay's address is not a web address.
    RelayIsNoAddress,
    /// A relay's address is neither HTTPS nor on loopback.
    RelayIsNotHttps,
    /// A relay's address holds a user, a password, a query or a fragment.
    RelayIsNotPlain,
    /// A relay's address has more than `most` characters.
    RelayIsTooLong { most: u32 },
    /// An access token is not one word of ASCII.
    TokenIsNotAscii,
    /// The owner has not said whether to call the contact's new relay.
    RelayAwaitsConsent { name: String },
    /// The contact has moved again since the owner was asked.
    RelayHasChanged { name: String },
    /// No file was named.
    NoFile,
    /// No file in the folder is a location history.
    FolderHasNoHistory,
    /// The folder to write into does not exist.
    NoSuchFolder,
    /// The file is empty.
    FileIsEmpty,
    /// The file is malformed or cut short. `detail` is the parser's own text.
    FileIsDamaged { detail: String },
    /// The file is past one of the reader's limits, which `detail` names.
    FileIsTooLarge { detail: String },
    /// The file is no location history in a known format.
    NotHistory,
    /// The file is encrypted, or packed in a way that is not read.
    UnknownPacking,
    /// The file is a spreadsheet's own format.
    Spreadsheet,
    /// No file in the archive is a location history.
    ArchiveHasNoHistory,
    /// The table has positions but no times.
    NoTimeColumn,
    /// The table has no latitudes and longitudes.
    NoPositionColumns,
    /// A date could have the day or the month first.
    AmbiguousDate { text: String, has_both_orders: bool },
    /// The file holds no fix and no visit.
    NoRecords,
    /// None of the file's records can be used.
    AllSkipped { reasons: Vec<Skipped> },
    /// The files hold the histories of these people, devices or files, and the owner has to say which are theirs.
    SeveralDevices { names: Vec<String> },
    /// No person, device or file of the import has this name.
    UnknownDevice { name: String },
    /// The passphrase has fewer than `least` characters.
    PassphraseIsTooShort { least: u32 },
    /// The passphrase does not open the backup.
    WrongPassphrase,
    /// The file is not a whole backup.
    NotABackup,
    /// A restore would replace history or rules.
    InstallIsNotEmpty,
    /// The file is neither PMTiles nor MBTiles.
    NotAMap,
    /// The map file is damaged, cut short or without tiles.
    MapIsDamaged,
    /// The map file holds pictures.
    MapIsNotVector,
    /// The map file's layers are of no known schema.
    MapStyleIsUnknown,
    /// The map file uses a feature, named in `detail`, that cannot be read.
    MapIsUnsupported { detail: String },
    /// A map server's address is neither HTTPS nor on loopback, or holds a password.
    MapServerIsNoAddress,
    /// No whole reply came from the map server. The download can be resumed.
    MapServerIsUnreachable,
    /// The map server answered with an error or a redirect. The download can be resumed.
    MapServerRefused { status: u16 },
    /// The map server does not send parts of a file.
    MapServerIgnoresRanges,
    /// The map server's file does not cover the region.
    MapServerLacksRegion,
    /// The map server's file was replaced during the download.
    MapChangedOnServer,
    /// Something that a program or a policy file gave has the wrong form. `detail` is for its author.
    Malformed { detail: String },
}

/// A kind of thing that errors count or look up by id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, uniffi::Enum)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Subject {
    Answer,
    Case,
    Change,
    Contact,
    Fix,
    Import,
    Line,
    Question,
    Request,
    Rule,
    Stint,
    Suggestion,
    Verdict,
    WaitingRule,
}

/// Where in the input a problem was found.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Enum)]
#[expect(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum Site {
    /// In a file, or in a file within an archive.
    File { name: String },
    /// In one item of a list, or one line of a file, counted from 1.
    Item { of: Subject, number: u64 },
    /// In a group of a policy.
    Group { name: String },
    /// In a place of a policy.
    Place { name: String },
}

impl Site {
    /// The file called `name`.
    pub fn file(name: impl Into<String>) -> Self {
        Self::File { name: name.into() }
    }

    /// The line `number` of a file.
    pub fn line(number: u64) -> Self {
        Self::Item { of: Subject::Line, number }
    }
}
