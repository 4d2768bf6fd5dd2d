//! Why a page cannot be shown or a form is refused, and which field is to blame.

use thereabouts_core::{AgentError, Problem};
use thereabouts_wording::Wording;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

pub enum Failure {
    Agent(AgentError),
    /// What the request is about is no longer there.
    Gone,
    /// A field is empty, or holds what no page offers.
    Missing {
        field: String,
    },
    /// A field of the form needs the owner's attention.
    Form {
        field: String,
        text: String,
    },
}

impl Failure {
    pub fn form(field: impl Into<String>, text: impl Into<String>) -> Self {
        Self::Form { field: field.into(), text: text.into() }
    }

    pub fn sentence(&self, words: &Wording) -> String {
        match self {
            Self::Agent(error) => words.error(error),
            Self::Gone => words.say("problem-unknown-id").into(),
            Self::Missing { .. } => words.say("form-field-is-missing").into(),
            Self::Form { text, .. } => text.clone(),
        }
    }

    /// The name of the field beside which to show it. A form that has no such field shows it as a toast.
    pub fn field(&self) -> Option<&str> {
        use Problem::*;
        match self {
            Self::Gone => None,
            Self::Missing { field } | Self::Form { field, .. } => Some(field),
            Self::Agent(error) => match error.problem()? {
                NameIsEmpty | NameIsTooLong { .. } | NameIsNotTrimmed { .. } | NameHasControlCharacter => Some("name"),
                NameIsReserved { .. } | NameIsTaken { .. } | AlreadyPaired { .. } => Some("name"),
                InvitationIsOwn | InvitationIsBroken | InvitationHasExpired | InvitationRelayIsUnusable => Some("link"),
                NoMessage | MessageIsNotForThisPhone => Some("text"),
                RelayIsNoAddress | RelayIsNotHttps | RelayIsNotPlain | RelayIsTooLong { .. } => Some("url"),
                MapServerIsNoAddress => Some("url"),
                PhoneNumberIsInvalid => Some("phone"),
                TokenIsNotAscii => Some("token"),
                PassphraseIsTooShort { .. } | WrongPassphrase => Some("passphrase"),
                RadiusOutOfRange => Some("radius"),
                _ => None,
            },
        }
    }
}

impl From<AgentError> for Failure {
    fn from(error: AgentError) -> Self {
        Self::Agent(error)
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Agent(problem.into())
    }
}
