//! A full search, a ranking of questions and a draft, on one year of a large owner's answers and on ten.

mod common;

use criterion::Criterion;
use peak_alloc::PeakAlloc;
use thereabouts_core::learn::defaults::draft;
use thereabouts_core::learn::{rank_questions, suggest};
use thereabouts_core::{Result, TaskHandle};
use thereabouts_study::large;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() -> Result<()> {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let task = TaskHandle::default();
    for years in [1, 10] {
        let snapshot = large::snapshot(years)?;
        let recent = &snapshot.routine[3 * snapshot.routine.len() / 4..];
        HEAP.reset_peak_usage();
        let before = HEAP.current_usage_as_mb();
        let found = suggest(&snapshot, &[], &task)?.len();
        let count = snapshot.observations.len();
        let peak = HEAP.peak_usage_as_mb();
        println!("{years}y: {count} observations in {before:.1} MB; {found} suggestions at a peak of {peak:.1} MB");
        common::bench(&mut criterion, &format!("search/{years}y"), || suggest(&snapshot, &[], &task));
        common::bench(&mut criterion, &format!("questions/{years}y"), || rank_questions(&snapshot, recent, 5, &task));
        common::bench(&mut criterion, &format!("draft/{years}y"), || draft(&snapshot, &task));
    }
    criterion.final_summary();
    Ok(())
}
