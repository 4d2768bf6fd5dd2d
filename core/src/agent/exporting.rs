//! History out, as a file that other apps read.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::Path;

use tempfile::NamedTempFile;

use super::{Agent, Tx};
use crate::error::ensure;
use crate::formats::{ExportFormat, Writer};
use crate::{AgentError, Fix, Instant, Result, Span, TaskHandle};

#[uniffi::export]
impl Agent {
    /// Writes the stints and fixes of `span`, or all of them, to `path`, unencrypted. Gives the number of fixes.
    #[uniffi::method(default(span = None))]
    pub fn export_history(
        &self,
        path: &str,
        format: ExportFormat,
        task: &TaskHandle,
        span: Option<Span>,
    ) -> Result<u64> {
        self.finish_erasing()?;
        self.cut_all(|_| {})?;
        self.read_aside(|tx| {
            let span = span.unwrap_or(Span::ALL);
            let mut count = 0;
            write_in_the_clear(Path::new(path), |file| {
                count = tx.export(Writer::new(format, file)?, span, task)?;
                Ok(())
            })
            .map_err(|error| error.at(path))?;
            Ok(count)
        })
    }
}

impl Tx<'_> {
    fn export(&self, mut writer: Writer<&mut File>, span: Span, task: &TaskHandle) -> Result<u64> {
        for stint in self.stints(span)? {
            stint
                .span
                .overlap(span)
                .into_iter()
                .try_for_each(|it| writer.stint(it, stint.point, stint.place.as_deref()))?;
        }
        let times = self.db.fix_times()?.unwrap_or(Span::ALL);
        let gaps = self.db.gaps(span)?;
        // A fix is written once the next is known, since it carries the first gap between the two.
        let mut write = |fix: &Fix, next: Instant| {
            let gap = gaps.get(gaps.partition_point(|&gap| gap < fix.time)).filter(|&&gap| gap < next);
            writer.fix(fix, gap.copied())
        };
        let mut previous: Option<Fix> = None;
        let mut count = 0;
        self.db.each_fix(span, |fix| {
            count += 1;
            task.report((fix.time - times.start).as_secs_f64() / times.duration().as_secs_f64().max(1.0));
            task.check()?;
            let time = fix.time;
            previous.replace(fix).map_or(Ok(()), |previous| write(&previous, time))
        })?;
        previous.map_or(Ok(()), |last| write(&last, Instant::LATEST))?;
        writer.finish().map(|()| count)
    }
}

/// The folder that a new file at `path` goes into.
pub(super) fn folder_of(path: &Path) -> Result<&Path> {
    let folder = path.parent().ok_or_else(|| AgentError::invalid("this is not the name of a file"))?;
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    ensure!(folder.is_dir(), "there is no such folder");
    Ok(folder)
}

/// Writes a file that only its owner can read. Its draft has no name, so a kill leaves no copy that nobody knows of.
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
