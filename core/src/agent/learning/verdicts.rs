//! The owner's verdicts on real requests.

use super::offers::next_serial;
use super::withdrawn::changing_evidence;
use super::{Learning, tables};
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::agent::numbered::each_numbered;
use crate::audit::{RequestId, Verdict};
use crate::error::ensure;
use crate::store::About;
use crate::{Now, Problem, Result, Subject};

#[uniffi::export]
impl Learning {
    /// Says what requests should have got. A later verdict replaces an earlier one. The same one again is no new
    /// evidence, and changes nothing.
    pub fn judge(&self, verdicts: &[Verdict], now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            each_numbered(Subject::Verdict, verdicts, |&verdict| set_verdict(tx, verdict.request, Some(verdict), now))
                .map(drop)
        })
    }

    /// Takes a verdict back.
    pub fn withdraw_verdict(&self, id: RequestId, now: &Now) -> Result<()> {
        self.install.write(now, |tx| set_verdict(tx, id, None, now))
    }
}

fn set_verdict(tx: &Tx<'_>, id: RequestId, verdict: Option<Verdict>, now: &Now) -> Result<()> {
    if let Some(verdict) = verdict
        && tables(tx).has_verdict(verdict)?
    {
        return Ok(());
    }
    let serial = next_serial(tx)?;
    tx.tell(Event::Log);
    changing_evidence(tx, About::Request(id), || {
        let is_known = tables(tx).set_verdict(id, verdict.map(|verdict| (verdict, now.time, serial)))?;
        ensure!(is_known, Problem::UnknownId { of: Subject::Request, id: id.0 });
        Ok(())
    })
}
