//! History out, as a file that other apps read.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::Path;

use tempfile::NamedTempFile;

use super::cutting::cut_all;
use super::forgetting::finish_erasing;
use super::timeline::named_stints;
use super::{History, tables};
use crate::agent::install::Tx;
use crate::agent::safety;
use crate::error::ensure;
use crate::formats::{ExportFormat, Writer};
use crate::{AgentError, Fix, Instant, Now, Problem, Result, SafetyEvent, Site, Span, TaskHandle, Visit};

#[uniffi::export]
impl History {
    /// Writes the stints and fixes of `span`, or all of them, to `path`, unencrypted. Gives the number of fixes.
    /// The export is noted in the safety record at `now`, or else at the last time that the host passed to any call.
    #[uniffi::method(default(span = None, now = None))]
    pub fn export_history(
        &self,
        path: &str,
        format: ExportFormat,
        task: &TaskHandle,
        span: Option<Span>,
        now: Option<Now>,
    ) -> Result<u64> {
        finish_erasing(&self.install)?;
        cut_all(&self.install, |_| {})?;
        let export = |tx: &Tx<'_>| {
            let span = span.unwrap_or(Span::ALL);
            let mut count = 0;
            write_in_the_clear(Path::new(path), |file| {
                count = write_history(tx, Writer::new(format, file)?, span, task)?;
                Ok(())
            })
            .map_err(|error| error.at(Site::file(path)))?;
            Ok(count)
        };
        safety::recording(&self.install, &SafetyEvent::Export, now, || self.install.read_aside(export))
    }
}

fn write_history(tx: &Tx<'_>, mut writer: Writer<&mut File>, span: Span, task: &TaskHandle) -> Result<u64> {
    for stint in named_stints(tx, span)? {
        let Some(span) = stint.span.overlap(span) else { continue };
        // A zone that was guessed is left out, as it is for a fix, so that it does not come back as a fact.
        let zone = (!stint.zone_is_guess).then_some(stint.zone);
        writer.stint(&Visit { span, point: stint.point, zone }, stint.place.as_deref())?;
    }
    let times = tables(tx).fix_times()?.unwrap_or(Span::ALL);
    let gaps = tables(tx).gaps(span)?;
    // A fix is written once the next is known, since it carries the first gap between the two.
    let mut write = |fix: &Fix, next: Instant| {
        let gap = gaps.get(gaps.partition_point(|&gap| gap < fix.time)).filter(|&&gap| gap < next);
        writer.fix(fix, gap.copied())
    };
    let mut previous: Option<Fix> = None;
    let mut count = 0;
    tables(tx).each_fix(span, |fix| {
        count += 1;
        task.report((fix.time - times.start).as_secs_f64() / times.duration().as_secs_f64().max(1.0));
        task.check()?;
        let time = fix.time;
        previous.replace(fix).map_or(Ok(()), |previous| write(&previous, time))
    })?;
    previous.map_or(Ok(()), |last| write(&last, Instant::LATEST))?;
    writer.finish().map(|()| count)
}

/// The folder that a new file at `path` goes into.
pub(super) fn folder_of(path: &Path) -> Result<&Path> {
    let folder = path.parent().ok_or(Problem::NoFile)?;
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    ensure!(folder.is_dir(), Problem::NoSuchFolder);
    Ok(folder)
}

/// Writes a file that only its owner can read. It is drafted in an unnamed file, so that killing the process leaves no
/// unencrypted copy behind.
fn write_in_the_clear(path: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    let folder = folder_of(path)?;
    let mut draft = tempfile::tempfile_in(folder)?;
    write(&mut draft)?;
    draft.rewind()?;
    // An earlier file is replaced only if there is room for the new one.
    if fs4::available_space(folder)? < draft.metadata()?.len() {
        return Err(AgentError::DiskFull);
    }
    let mut file = NamedTempFile::new_in(folder)?.persist(path).map_err(|failure| failure.error)?;
    let copied = io::copy(&mut draft, &mut file).and_then(|_| file.sync_all());
    Ok(copied.inspect_err(|_| _ = fs::remove_file(path))?)
}
