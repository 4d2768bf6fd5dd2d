//! The ids of questions and of logged requests.

use serde::{Deserialize, Serialize};

/// The permanent id of a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct QuestionId(pub i64);

uniffi::custom_newtype!(QuestionId, i64);

/// The permanent id of a request in the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RequestId(pub i64);

uniffi::custom_newtype!(RequestId, i64);
