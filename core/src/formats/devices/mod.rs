//! Keeps several devices or people in one import from being woven into one life.
//!
//! A *recorder* is whatever made a run of records: a device that a file names, a track, or else the file itself. One
//! pass surveys where each recorder was. If two were in different places at once, the next pass leaves one out.

mod choice;
mod comparison;
mod naming;
mod recorder;
mod survey;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use self::recorder::{Kind, Recorder};
use self::survey::Survey;
use super::limits::RECORDERS;
use super::names;
use crate::{Fix, Instant, Result, Span};

/// A column with more names than this names places or points, and not people.
const LABELS: usize = 20;

/// Who or what made a record, as far as the file says. A name that it does not give is empty.
#[derive(Clone, Copy, Default)]
pub struct Maker<'a> {
    pub person: &'a str,
    pub device: &'a str,
    pub is_tablet: bool,
}

/// Whether a record belongs to the owner's history.
pub enum Admission<'a> {
    Admitted,
    /// It is not the owner's. The recorder's name comes with the first such record.
    Refused(Option<&'a str>),
}

#[derive(Default)]
pub struct Devices {
    own: Vec<String>,
    /// In the order in which they were met, which is the same in every pass.
    recorders: Vec<Recorder>,
    /// The names that several tracks share, so that it takes their numbers to tell them apart.
    shared_names: HashSet<String>,
    survey: Survey,
    /// The times at which each recorder is left out, in order, once that has been decided.
    left_out: Option<HashMap<usize, Vec<Span>>>,
    file: FileMakers,
}

/// The makers of the file that is being read.
#[derive(Default)]
struct FileMakers {
    path: Rc<str>,
    /// Whether the path names the maker, which then holds for every record.
    is_fixed: bool,
    kind: Kind,
    /// The person and the device of the next record. A track or a label counts as its device.
    names: (String, String),
    is_tablet: bool,
    /// Their recorder, once it has been looked up.
    recorder: Option<usize>,
    met: HashMap<(String, String), usize>,
    tracks: usize,
    labels: Vec<String>,
}

impl Devices {
    pub fn new(own: &[String]) -> Self {
        Self { own: own.to_vec(), ..Self::default() }
    }

    pub fn begin_pass(&mut self) {
        self.recorders.clear();
        self.survey = Survey::default();
    }

    pub fn begin_file(&mut self, path: &str) {
        self.file = FileMakers { path: path.into(), ..FileMakers::default() };
        // An OwnTracks Recorder keeps a folder for each user and device, and its messages need not name either.
        if let [_, device, person, "rec" | "last"] = path.rsplit('/').take(4).collect::<Vec<_>>()[..] {
            self.set_maker(Maker { person, device, is_tablet: false });
            self.file.is_fixed = true;
        }
    }

    /// Says who made the records that follow.
    pub fn set_maker(&mut self, maker: Maker) {
        let file = &mut self.file;
        if !file.is_fixed && (file.names.0 != maker.person || file.names.1 != maker.device) {
            file.names = (names::printable(maker.person), names::printable(maker.device));
            file.kind = if maker.person.is_empty() && maker.device.is_empty() { Kind::File } else { Kind::Device };
            file.is_tablet = maker.is_tablet;
            file.recorder = None;
        }
    }

    /// Says that the records that follow are a new track. Its name may be empty, or the same as another's.
    pub fn begin_track(&mut self, name: &str) {
        self.file.tracks += 1;
        self.file.turn_to(Kind::Track(self.file.tracks), name);
    }

    pub fn end_track(&mut self) {
        self.file.turn_to(Kind::File, "");
    }

    /// Says what a column that may name people has for the records that follow.
    pub fn set_label(&mut self, label: &str) {
        let file = &mut self.file;
        let mut is_known = file.labels.iter().any(|known| known == label);
        if !is_known && !label.is_empty() && file.labels.len() < LABELS {
            file.labels.push(label.to_owned());
            is_known = true;
        }
        let (kind, label) = if is_known { (Kind::Label, label) } else { (Kind::File, "") };
        if file.names.1 != label {
            file.turn_to(kind, label);
        }
    }

    /// Notes where the present recorder was, while that is still of use.
    pub fn survey(&mut self, fix: &Fix) {
        if self.left_out.is_none()
            && let Some(recorder) = self.recorder()
        {
            self.survey.add(recorder, fix);
        }
    }

    pub fn admit(&mut self, time: Instant) -> Admission<'_> {
        let Some(index) = self.recorder() else { return Admission::Admitted };
        let spans = self.left_out.as_ref().and_then(|left_out| left_out.get(&index)).map_or(&[][..], Vec::as_slice);
        if !spans.get(spans.partition_point(|span| span.end <= time)).is_some_and(|span| span.contains(time)) {
            return Admission::Admitted;
        }
        let recorder = &mut self.recorders[index];
        let is_first = !std::mem::replace(&mut recorder.has_been_refused, true);
        if !is_first {
            return Admission::Refused(None);
        }
        Admission::Refused(Some(if self.shared_names.contains(&recorder.name) {
            &recorder.path
        } else {
            &recorder.name
        }))
    }

    /// Decides whom to leave out, unless that has been done, and returns whether it calls for another pass.
    pub fn choose(&mut self) -> Result<bool> {
        if self.left_out.is_some() {
            return Ok(false);
        }
        let left_out = choice::choose(&self.recorders, &self.survey.by_recorder(self.recorders.len()), &self.own)?;
        Ok(!self.left_out.insert(left_out).is_empty())
    }

    /// The recorder of the next record, unless there are too many to tell apart.
    fn recorder(&mut self) -> Option<usize> {
        let file = &mut self.file;
        let is_track = matches!(file.kind, Kind::Track(_));
        if file.recorder.is_none() && !is_track {
            file.recorder = file.met.get(&file.names).copied();
        }
        if file.recorder.is_none() && self.recorders.len() < RECORDERS {
            let recorder = file.new_recorder();
            // An unnamed track is kept apart from the file's remaining records, which have no name either.
            let key = if is_track { (recorder.name.clone(), "/".to_owned()) } else { file.names.clone() };
            if file.met.insert(key, self.recorders.len()).is_some() {
                self.shared_names.insert(recorder.name.clone());
            }
            file.recorder = Some(self.recorders.len());
            self.recorders.push(recorder);
        }
        file.recorder
    }
}

impl FileMakers {
    fn turn_to(&mut self, kind: Kind, name: &str) {
        if !self.is_fixed {
            self.kind = kind;
            self.names = (String::new(), names::printable(name));
            self.recorder = None;
        }
    }

    fn new_recorder(&self) -> Recorder {
        let (person, device) = &self.names;
        let name = joined(if self.kind == Kind::Device { person } else { &self.path }, device);
        let path = match self.kind {
            Kind::Device => self.path.to_string(),
            Kind::Track(number) => joined(&name, &number.to_string()),
            Kind::File | Kind::Label => name.clone(),
        };
        let Self { kind, is_tablet, .. } = *self;
        Recorder {
            kind,
            file: self.path.clone(),
            person: person.clone(),
            name,
            path,
            is_tablet,
            has_been_refused: false,
        }
    }
}

fn joined(first: &str, second: &str) -> String {
    if first.is_empty() || second.is_empty() { [first, second].concat() } else { format!("{first}/{second}") }
}
