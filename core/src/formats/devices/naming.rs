//! The names that the owner is offered, and what a name that they give stands for.

use std::collections::BTreeSet;

use super::recorder::{Kind, Recorder};
use crate::{Problem, Result};

/// How many names the owner is asked to choose from.
pub const OFFERED: usize = 20;

/// A name that the owner has given. It stands for whatever has it as a part between slashes.
pub struct Claim {
    part: String,
    ignores_case: bool,
}

impl Claim {
    /// Case only matters where the name is found as it is written, so that `Phone` can be told from `phone`.
    pub fn new(name: &str, recorders: &[Recorder]) -> Result<Self> {
        let caseless = Self { ignores_case: true, ..Self::exact(&name.to_lowercase()) };
        let found = [Self::exact(name), caseless].into_iter().find(|claim| recorders.iter().any(|it| claim.covers(it)));
        found.ok_or_else(|| Problem::UnknownDevice { name: name.to_owned() }.into())
    }

    fn exact(name: &str) -> Self {
        Self { part: format!("/{}/", name.trim_matches('/')), ignores_case: false }
    }

    pub fn covers(&self, recorder: &Recorder) -> bool {
        self.is_in(&recorder.name) || self.is_in(&recorder.path)
    }

    /// What the owner has passed over by giving this name: the other devices if it is a device's, and the folders
    /// beside it if it is a folder's. Each comes with the name by which it could have been chosen.
    pub fn alternatives<'a>(&self, recorders: &'a [Recorder]) -> Vec<(usize, &'a str)> {
        let is_device =
            recorders.iter().any(|it| it.kind == Kind::Device && self.is_in(&it.name) && !self.is_in(&it.person));
        let parents: BTreeSet<_> = recorders.iter().filter_map(|it| self.parent_in(&it.file)).collect();
        let name_of = |recorder: &'a Recorder| {
            if is_device && recorder.kind == Kind::Device {
                return Some(recorder.name.as_str());
            }
            folders(&recorder.file).find(|folder| parents.contains(parent(folder)))
        };
        let others = recorders.iter().enumerate().filter(|(_, it)| !self.covers(it));
        others.filter_map(|(index, it)| Some((index, name_of(it)?))).collect()
    }

    /// The folder above the one that this name stands for, if `file` lies in that.
    fn parent_in<'a>(&self, file: &'a str) -> Option<&'a str> {
        folders(file).find(|folder| self.is_in(folder)).map(parent)
    }

    fn is_in(&self, whole: &str) -> bool {
        let whole = format!("/{whole}/");
        if self.ignores_case { whole.to_lowercase() } else { whole }.contains(&self.part)
    }
}

/// The names with which the owner can settle `pairs` that were apart, and claim whatever that would leave out.
pub fn offer(pairs: &[[&Recorder; 2]], recorders: &[Recorder], own: &[String]) -> Vec<String> {
    let settles = |name: &&str| {
        let claim = Claim::exact(name);
        !pairs.iter().any(|pair| pair.iter().all(|it| claim.covers(it)))
    };
    let mut needed = BTreeSet::new();
    for (one, other) in pairs.iter().flat_map(|&[one, other]| [(one, other), (other, one)]) {
        let device = (one.kind == Kind::Device && one.name != other.name).then_some(one.name.as_str());
        // The widest name comes first, since one folder is easier to choose than each track in it.
        let mut names = device.into_iter().chain(folders(&one.path)).chain([one.path.as_str()]);
        needed.insert(names.find(|name| needed.contains(name) || settles(name)).unwrap_or(&one.name));
        if needed.len() >= OFFERED {
            break;
        }
    }
    let alternatives = needed.iter().flat_map(|name| Claim::exact(name).alternatives(recorders));
    let further: BTreeSet<_> = alternatives.map(|(_, name)| name).filter(|name| !needed.contains(name)).collect();
    let further = further.into_iter().take(OFFERED).filter(settles);
    let names = needed.iter().copied().chain(further).take(OFFERED).map(|name| shortened(name, recorders));
    // What was claimed is offered again, so that one answer can settle everything.
    let names: BTreeSet<_> = names.chain(own.iter().map(String::as_str)).collect();
    names.into_iter().map(String::from).collect()
}

/// The last part of `name`, if that stands for the same and is more than a track's number.
fn shortened<'a>(name: &'a str, recorders: &[Recorder]) -> &'a str {
    let last = name.rsplit('/').next().unwrap_or(name);
    let [long, short] = [name, last].map(Claim::exact);
    let is_enough =
        last.contains(char::is_alphabetic) && recorders.iter().all(|it| long.covers(it) == short.covers(it));
    if is_enough { last } else { name }
}

/// The paths of the folders and archives that `path` lies in, outermost first.
fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..at])
}

fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}
