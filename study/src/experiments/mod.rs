//! The experiments on simulated owners: those of both papers, and two on untidy lives.

mod defaults;
mod search;
mod seeds;
mod sparing;
mod untidy;

use std::io::Write;
use std::path::Path;

use anyhow::Result;

/// Runs every experiment with `owners` owners, draws the plots into `folder`, and writes the tables to `out`.
pub fn run(owners: u64, folder: &Path, out: &mut impl Write) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    for experiment in [defaults::figures, search::on_requests, search::on_audits] {
        for figure in experiment(owners)? {
            figure.draw(folder)?;
            writeln!(out, "{}", figure.table())?;
        }
    }
    writeln!(out, "{}", untidy::table(owners)?)?;
    Ok(writeln!(out, "{}", sparing::table(owners)?)?)
}
