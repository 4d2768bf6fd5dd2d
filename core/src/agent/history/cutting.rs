//! Keeping the stints up to date with the samples.

use super::tables;
use crate::agent::install::Install;
use crate::{Instant, Result};

/// For after samples have been stored, when the call can no longer fail. Whoever next reads stints cuts the rest.
pub(super) fn cut_if_possible(install: &Install, reached: impl FnMut(Instant)) {
    if let Err(error) = cut_all(install, reached) {
        log::warn!("stints are behind: {error:?}");
    }
}

/// Brings the stints up to date, in short steps, and reports the time that each has reached.
pub(in crate::agent) fn cut_all(install: &Install, mut reached: impl FnMut(Instant)) -> Result<()> {
    let mut uncut = install.read(|tx| tables(tx).first_uncut())?;
    while let Some(span) = uncut {
        reached(span.start);
        uncut = install.write_lightly(|tx| tables(tx).cut_some())?;
        if uncut.is_some() {
            install.give_way();
        }
    }
    Ok(())
}
