//! The beginning and the end of reading one file, whatever its format: what becomes of damage, and of a file in an
//! archive that cannot be read.

use std::mem;

use super::collector::Collector;
use super::limits::Breakage;
use super::names;
use super::omission::OmissionCause;
use super::open_file::{BrokenLines, OpenFile};
use super::record::{Outcome, damaged};
use super::stamp::StampReader;
use crate::skip::SkipReason;
use crate::{AgentError, Problem, Result, Site, Subject};

/// Runs `parse` over a file that the owner has named.
pub fn read(name: &str, out: &mut Collector, parse: impl FnOnce(&mut Collector) -> Result<Outcome>) -> Result<Outcome> {
    within(name, out, |out| salvage(out, parse))
}

/// Runs `parse` over a file in an archive or a folder. A Google Takeout holds all kinds of files, so one that cannot be
/// read does not stop the import. It is named if it may be a history.
pub fn read_member(
    name: &str,
    out: &mut Collector,
    parse: impl FnOnce(&mut Collector) -> Result<Outcome>,
) -> Result<()> {
    let site = || Site::file(names::printable(name));
    within(name, out, |out| {
        let fault = match salvage(out, parse) {
            Err(error) if out.guard.has_failed() => return Err(error.at(site())),
            Err(error) => error,
            Ok(Outcome::Foreign(problem)) if may_be_history(&out.file, &problem) => problem.into(),
            Ok(_) => return Ok(()),
        };
        if out.file.usable > 0 {
            out.shared.hindsight.learn(&out.file.id, |known| known.refusal = Some(fault.clone()))?;
        }
        let cause = match fault.problem() {
            Some(Problem::FileIsTooLarge { .. }) => OmissionCause::TooLarge,
            Some(Problem::AmbiguousDate { .. }) => OmissionCause::AmbiguousDates,
            Some(Problem::FileIsDamaged { .. } | Problem::FileIsEmpty) | None => OmissionCause::Damaged,
            Some(_) => OmissionCause::UnknownFormat,
        };
        out.omit(None, cause);
        out.tally.first_fault.get_or_insert_with(|| fault.at(site()));
        out.count_as_skipped(SkipReason::UnreadableFile)
    })
}

fn within<T>(name: &str, out: &mut Collector, work: impl FnOnce(&mut Collector) -> T) -> T {
    let inner = out.file.open_member(name);
    let outer = mem::replace(&mut out.file, inner);
    let result = work(out);
    let inner = mem::replace(&mut out.file, outer);
    out.file.usable += inner.usable;
    out.file.reasons.extend(inner.reasons);
    result
}

/// Runs `parse`, and turns damage into omissions wherever what was read can be trusted.
fn salvage(out: &mut Collector, parse: impl FnOnce(&mut Collector) -> Result<Outcome>) -> Result<Outcome> {
    let known = out.shared.hindsight.of(&out.file.id, out.file.name());
    if let Some(refusal) = &known.refusal {
        return Err(refusal.clone());
    }
    out.file.unfit = known.unfit;
    out.stamps = StampReader::new(&known);
    out.shared.devices.begin_file(&out.file.path);

    let parsed = parse(out);
    let stamps = mem::take(&mut out.stamps);
    let breakage = out.guard.take_breakage();
    if out.guard.has_failed() {
        return parsed;
    }
    if out.file.usable > 0 {
        out.shared.hindsight.meet_history();
        out.tally.has_uncut_history |= out.file.members == 0 && !out.file.is_export;
    }
    // Corrupt compressed data unpacks to wrong digits that look right. In an archive, nothing says which file has them.
    let is_archive = out.file.members > 0;
    if breakage == Some(Breakage::Corrupt) && !is_archive {
        return Err(damaged("the compressed data is damaged"));
    }
    if stamps.has_misread_dates()? {
        out.shared.hindsight.learn(&out.file.id, |known| known.is_month_first = true)?;
    } else if stamps.has_swapped_hours() {
        out.shared.hindsight.learn(&out.file.id, |known| known.is_newest_first = true)?;
    }
    report_broken_lines(out)?;
    let fault = match (parsed, breakage) {
        (Err(fault), _) => fault,
        (Ok(_), Some(Breakage::CutShort)) => damaged("the file is cut short"),
        (Ok(outcome), Some(Breakage::Corrupt)) => {
            out.omit(None, OmissionCause::WrongChecksum);
            return Ok(outcome);
        }
        (Ok(outcome), None) => return Ok(outcome),
    };
    let has_sound_records = out.file.usable > 0 || out.file.reasons.contains(&SkipReason::OtherDevice);
    if !has_sound_records || !matches!(fault.problem(), Some(Problem::FileIsDamaged { .. })) {
        return Err(fault);
    }
    out.omit(line_of(&fault), OmissionCause::BrokeOff);
    Ok(Outcome::Read)
}

/// Fails with the first fault if the file has nothing but broken lines.
fn report_broken_lines(out: &mut Collector) -> Result<()> {
    let BrokenLines { first_fault, named, count, .. } = mem::take(&mut out.file.broken);
    if let Some(fault) = first_fault.filter(|_| !out.file.has_records()) {
        return Err(fault);
    }
    for line in named {
        out.omit(Some(line), OmissionCause::Skipped { reason: SkipReason::BrokenLine });
    }
    (0..count).try_for_each(|_| out.count_as_skipped(SkipReason::BrokenLine))
}

fn line_of(error: &AgentError) -> Option<u64> {
    let AgentError::Invalid { sites, .. } = error else { return None };
    let Some(&Site::Item { of: Subject::Line, number }) = sites.first() else { return None };
    Some(number)
}

/// Whether the owner should hear of a file in an archive that is in no known format.
fn may_be_history(file: &OpenFile, problem: &Problem) -> bool {
    match problem {
        Problem::ArchiveHasNoHistory => false,
        Problem::UnknownPacking | Problem::Spreadsheet | Problem::NoTimeColumn => true,
        _ => file.mentions_positions || is_named_like_a_history(file.name()),
    }
}

fn is_named_like_a_history(name: &str) -> bool {
    const TRACKS: [&str; 14] =
        ["gpx", "kml", "kmz", "tcx", "fit", "nmea", "rec", "geojson", "plt", "igc", "gdb", "ubx", "sbp", "pwx"];
    const DATA: [&str; 13] =
        ["json", "jsonl", "csv", "tsv", "txt", "xml", "log", "db", "sqlite", "sqlite3", "xls", "bin", "dat"];
    const WORDS: [&str; 7] = ["location", "position", "timeline", "track", "gps", "gnss", "records"];
    let name = name.to_lowercase();
    let Some((stem, ending)) = name.trim_end_matches(".gz").rsplit_once('.') else { return false };
    // macOS packs a file of attributes beside each file, under the same name after "._".
    !stem.starts_with("._")
        && (TRACKS.contains(&ending) || DATA.contains(&ending) && WORDS.iter().any(|word| stem.contains(word)))
}
