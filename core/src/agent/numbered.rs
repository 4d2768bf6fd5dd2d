//! Saying which item of a list an error is about.

use crate::{Result, Site, Subject};

/// Runs `work` on each item, and says in an error which one it was, counting from 1.
pub(super) fn each_numbered<T, R>(of: Subject, items: &[T], mut work: impl FnMut(&T) -> Result<R>) -> Result<Vec<R>> {
    (1..).zip(items).map(|(number, item)| work(item).map_err(|error| error.at(Site::Item { of, number }))).collect()
}
