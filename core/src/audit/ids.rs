//! The ids of questions and of logged requests.

use serde::{Deserialize, Serialize};

/// Names a question for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct QuestionId(pub i64);

uniffi::custom_newtype!(QuestionId, i64);

/// Names a line of the log for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RequestId(pub i64);

uniffi::custom_newtype!(RequestId, i64);
