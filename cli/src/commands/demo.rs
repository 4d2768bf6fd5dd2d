//! Three weeks of a simulated owner, told day by day.

use std::sync::Arc;

use anyhow::Result;
use serde_json::json;
use thereabouts_core::Agent;
use thereabouts_wording::Wording;

use super::interview::heading;
use super::requests::log_row;
use crate::clock::Clock;
use crate::context::{path_text, print};
use crate::demo::{DAYS, Day, Owner};
use crate::english::plural;
use crate::options::Options;

#[derive(clap::Args)]
pub struct Demo {
    /// Another seed gives another three weeks
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Demo {
    pub fn run(self, options: &Options) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let agent = Arc::new(Agent::new(&path_text(folder.path())?, None)?);
        let now = Clock::new(options)?.now();
        let mut owner = Owner::move_in(agent.clone(), &now, self.seed)?;
        let wording = Wording::english(false, &now);
        let say = |lines: Vec<String>| if options.json { Ok(()) } else { print(false, &(), |()| lines) };
        let rules = || {
            anyhow::Ok(
                agent
                    .rules()
                    .list(&now)?
                    .into_iter()
                    .map(|it| format!("  {}", wording.rule(&it.rule)))
                    .collect::<Vec<_>>(),
            )
        };
        let first = owner.accuracy()?;
        let mut accuracy = vec![];
        say([vec!["A simulated owner starts with these rules:".into()], rules()?].concat())?;
        say(vec![format!("They decide {:.0}% of moments as the owner wishes.", first * 100.0)])?;
        for day in 0..DAYS {
            let lived = owner.live(day, true)?;
            accuracy.push(owner.accuracy()?);
            say(tell(day, &lived, accuracy[day], &wording))?;
        }
        say([vec!["\nThe rules after three weeks:".into()], rules()?].concat())?;
        let last = accuracy[DAYS - 1];
        print(options.json, &json!({ "start": first, "days": accuracy }), |_| {
            let figures = format!("{:.0}% to {:.0}%", first * 100.0, last * 100.0);
            vec![format!("Accuracy went from {figures}, judged on a further week that was never asked about.")]
        })
    }
}

fn tell(day: usize, lived: &Day, accuracy: f64, wording: &Wording) -> Vec<String> {
    let counts = format!("{}, {}", plural(lived.requests.len(), "request"), plural(lived.questions.len(), "question"));
    let mut lines = vec![format!("\nDay {}: {counts}", day + 1)];
    lines.extend(lived.requests.first().map(|entry| {
        let [_, time, who, got, _] = log_row(entry, wording);
        format!("  Request   {time}, {who} got: {got}")
    }));
    lines.extend(lived.questions.first().map(|question| format!("  Question  {}", heading(question, wording))));
    lines.extend(lived.accepted.iter().map(|edit| format!("  Accepted  {}", wording.edit(edit))));
    lines.push(format!("  Accuracy  {:.0}%", accuracy * 100.0));
    lines
}
