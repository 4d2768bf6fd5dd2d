//! Calls for help on a disk that is really full. This needs a small file system of its own, so it is run by hand:
//!
//! ```sh
//! cargo test -p thereabouts-core --test slow --no-run    # prints the path of the test program
//! unshare -rm sh -c 'mount -t tmpfs -o size=32m none /mnt && SMALL_DISK=/mnt PROGRAM --ignored full_disk'
//! ```

use std::io::Write;

use tempfile::{NamedTempFile, TempDir};

use super::report::Report;
use super::{Household, PHONES, others, shown};
use crate::simulation::MINUTE;
use crate::*;

/// The test gives up rather than fill a larger disk.
const LARGEST_DISK: u64 = 64 << 20;

#[test]
#[ignore = "it needs a small file system in SMALL_DISK"]
fn a_call_is_made_and_heard_on_a_full_disk() {
    let disk = std::env::var("SMALL_DISK").unwrap();
    assert!(fs4::total_space(&disk).unwrap() <= LARGEST_DISK, "SMALL_DISK is too large to fill");
    // The first phone's disk is full. It is the caller's in one run, and a helper's in the other.
    let report = [0, 1].map(|caller| run(&disk, caller)).into_iter().reduce(Report::join).unwrap();
    report.assert_no_fault();
}

fn run(disk: &str, caller: usize) -> Report {
    let first = Phone::in_folder(TempDir::new_in(disk).unwrap());
    let mut phones: Vec<Phone> = (1..PHONES).map(|_| first.another()).collect();
    phones.insert(0, first);
    let mut household = Household::new(caller as u64, phones, Report::new(caller as u64, false));
    household.run_for(5 * MINUTE);

    let mut filler = NamedTempFile::new_in(disk).unwrap();
    while filler.write_all(&[1; 4096]).is_ok() {}
    // The database has room of its own for a while.
    while household.town.hosts[0].take_fix(&household.town.network).is_ok() {
        household.run_for(10_000);
    }
    if !shown::tells_of_full_disk(&household.phone(0).state()) {
        household.report.fault(household.time(), 0, "the first page does not say that the disk is full", "");
    }

    // The second call comes after the phone has gone on logging for a while with what room was given back.
    for _ in 0..2 {
        household.take(|it, number, _| it.call_on(number, others(number).collect()), caller, caller);
        household.run_for(2 * MINUTE);
        household.reckon_call(caller);
        household.run_for(20 * MINUTE);
        household.reckon_call(caller);
    }
    household.report
}
