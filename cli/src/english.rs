//! The command line speaks English whatever the system's language, so that scripts get the same text everywhere.

use thereabouts_core::{AgentError, Instant, Now, Zone};
use thereabouts_wording::Wording;

/// "1 answer", "2 answers", "3 fixes".
pub fn plural(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or_default() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}{}", if noun.ends_with('x') { "es" } else { "s" }),
    }
}

/// An error and all of its causes, on one line.
pub fn explain(error: &anyhow::Error) -> String {
    // No error tells a time.
    let wording = Wording::english(false, &Now { time: Instant::default(), zone: Zone::utc() });
    let causes = error.chain().map(|cause| match cause.downcast_ref::<AgentError>() {
        Some(error) => wording.error_in_detail(error),
        None => cause.to_string(),
    });
    causes.collect::<Vec<_>>().join(": ")
}
