//! Whatever made a run of records.

use std::rc::Rc;

/// How a file tells a recorder from its others.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    /// It does not. These are the file's remaining records.
    #[default]
    File,
    /// By a person or a device, which is the same in every file.
    Device,
    /// As its track of this number, counted from 1.
    Track(usize),
    /// By a column that may name people, or just as well places.
    Label,
}

pub struct Recorder {
    pub kind: Kind,
    pub file: Rc<str>,
    pub person: String,
    /// What the owner is shown, and may choose it by.
    pub name: String,
    /// Where it is: its file, followed by its label, or by the name and number of its track.
    pub path: String,
    pub is_tablet: bool,
    pub has_been_refused: bool,
}
