//! Why a post is not taken, and the status that tells the app so.

use std::fmt;

use thereabouts_core::AgentError;

use crate::english::explain;

#[derive(Debug, PartialEq)]
pub enum Refusal {
    NotHttp,
    HeadTooLong,
    WrongSecret,
    WrongMethod,
    TooOften,
    TooLong,
    BrokeOff,
    UnknownFormat,
    IncompleteForm,
    Encrypted,
    UnnamedDevice,
    OtherDevice,
    AheadOfClock,
    NotStored(AgentError),
}

impl Refusal {
    pub fn status(&self) -> u16 {
        match self {
            Self::NotHttp | Self::BrokeOff | Self::UnknownFormat | Self::IncompleteForm | Self::Encrypted => 400,
            Self::WrongSecret => 401,
            Self::UnnamedDevice | Self::OtherDevice => 403,
            Self::WrongMethod => 405,
            Self::TooLong => 413,
            Self::TooOften => 429,
            Self::HeadTooLong => 431,
            Self::AheadOfClock | Self::NotStored(_) => 503,
        }
    }

    /// The status for OwnTracks, which on an iPhone deletes a message at any 4xx. It gets one only for a message that
    /// could never be taken, so that a slip in a setting does not cost its whole queue.
    pub fn status_for_owntracks(&self) -> u16 {
        match self {
            Self::WrongMethod | Self::TooLong | Self::UnknownFormat | Self::Encrypted => self.status(),
            _ => 503,
        }
    }
}

impl From<AgentError> for Refusal {
    fn from(error: AgentError) -> Self {
        Self::NotStored(error)
    }
}

impl From<ureq_proto::Error> for Refusal {
    fn from(error: ureq_proto::Error) -> Self {
        if error == ureq_proto::Error::HttpParseTooManyHeaders { Self::HeadTooLong } else { Self::NotHttp }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotHttp => "it is not plain HTTP; for HTTPS, put a proxy in front",
            Self::HeadTooLong => "its address and headers are too long",
            Self::WrongSecret => "the secret is missing or wrong",
            Self::WrongMethod => "only GET, POST and PUT are served",
            Self::TooOften => "too many posts came at once",
            Self::TooLong => "it is too long; make the app's batches smaller",
            Self::BrokeOff => "it broke off",
            Self::UnknownFormat => "it is not what OwnTracks, Overland, GPSLogger or Traccar's client sends",
            Self::IncompleteForm => "it needs lat, lon and timestamp; check the address in the app",
            Self::Encrypted => "it is encrypted; clear the encryption key in OwnTracks",
            Self::UnnamedDevice => "it names no device; give the app the device ID that --device has",
            Self::OtherDevice => "it is from another device than --device names; each person needs their own install",
            Self::AheadOfClock => "a fix is dated ahead of this computer's clock; check both clocks",
            Self::NotStored(error) => return f.write_str(&explain(&error.clone().into())),
        })
    }
}
