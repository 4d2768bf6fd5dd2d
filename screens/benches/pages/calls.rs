//! The everyday calls of the API that the bindings export.

use std::path::Path;

use jiff::SignedDuration;
use thereabouts_core::policy::{Change, Person, Place, Precision, Rule};
use thereabouts_core::track::Battery;
use thereabouts_core::{Agent, Erasure, Fix, Metres, Now, Point, Request, Source, Span, TaskHandle};

use crate::{Result, medians};

fn time<T>(label: &str, mut call: impl FnMut() -> thereabouts_core::Result<T>) -> Result<()> {
    println!("{}  {label}", medians(|| Ok(call()?))?);
    Ok(())
}

pub fn measure(agent: &Agent, folder: &Path, middle: Point, now: &Now) -> Result<()> {
    let (rules, history, contacts, learning) = (agent.rules(), agent.history(), agent.contacts(), agent.learning());
    let day = Span { start: now.time - SignedDuration::from_hours(24), end: now.time };
    let place = Place::new("A new place", None, middle.travel(90.0, Metres(700.0)));
    let fix = Fix { time: now.time, point: middle, accuracy: Some(Metres(15.0)), source: Source::Gps, zone: None };
    time("open, and status", || Agent::new(&folder.to_string_lossy(), None)?.status(now))?;
    time("status", || agent.status(now))?;
    time("catch_up, with nothing new", || agent.catch_up(now, &TaskHandle::default()))?;
    time("sampling", || agent.sampling(Battery::Fine, now))?;
    time("record", || agent.record(vec![fix.clone()], now))?;
    time("request", || agent.request(&[Request { contact: "Contact 0".into(), time: now.time }], now))?;
    time("diagnostics", || agent.diagnostics(now))?;
    time("contacts.list", || contacts.list(now))?;
    time("contacts.sights", || contacts.sights(now))?;
    time("rules.list", || rules.list(now))?;
    time("rules.outlooks", || rules.outlooks(&[Person::contact("Contact 0")], now, None))?;
    time("rules.hiding", || rules.hiding(&place, now))?;
    time("history.stints", || history.stints(None))?;
    time("history.places", || history.places())?;
    time("history.path, of a day", || history.path(day))?;
    time("history.preview_erasure, of a day", || history.preview_erasure(&Erasure::Time { span: day }, now))?;
    time("learning.questions", || learning.questions())?;
    time("learning.suggestions", || learning.suggestions())?;
    time("learning.progress", || learning.progress(now))?;
    time("learning.starting_choices", || learning.starting_choices("Group 0", now, None))?;

    let rule = Rule::new(Precision::Exact, "Group 0");
    let changes = [
        ("a pause", Change::Pause { until: None }, Change::Resume),
        ("a share rule", Change::AddRule { rule: rule.clone() }, Change::RemoveRule { rule }),
        ("a place", Change::SetPlace { place: place.clone() }, Change::RemovePlace { name: place.name }),
    ];
    for (what, change, back) in changes {
        time(&format!("preview, of {what}"), || agent.preview(&change, now))?;
        let there_and_back = || agent.apply(&change, now, None).and_then(|_| agent.apply(&back, now, None));
        time(&format!("apply twice, to add {what} and take it away"), there_and_back)?;
    }
    time("rules.revisions, 20 of them", || rules.revisions(20, None))
}
