//! Being told when a contact's arrival has not come.

use anyhow::{Result, ensure};
use thereabouts_core::policy::{Day, TimeOfDay};

use crate::context::Context;
use crate::terminal::table;

#[derive(clap::Args)]
#[command(
    after_help = "Without a place, it lists what you expect of them. `status`, `sync` and `listen` say what is overdue.\n\n\
    Examples:\n  thereabouts expect Cleo School --by 08:15 --days mon,tue,wed,thu,fri\n  thereabouts expect Cleo --stop 1"
)]
pub struct Expect {
    name: String,
    /// Their own name for the place
    #[arg(requires = "by")]
    place: Option<String>,
    /// The deadline, on your clock
    #[arg(long, value_name = "HH:MM", requires = "place")]
    by: Option<TimeOfDay>,
    /// Every week on these days [default: once]
    #[arg(long, value_delimiter = ',', num_args = 1.., requires = "place")]
    days: Vec<Day>,
    /// Remove the one with this id
    #[arg(long, value_name = "ID", conflicts_with = "place")]
    stop: Option<i64>,
}

impl Expect {
    pub fn run(self, cx: &Context) -> Result<()> {
        let (mail, now, wording) = (cx.agent.mail(), cx.now(), cx.wording()?);
        let Self { name, place, by, days, stop } = self;
        if let Some((place, by)) = place.zip(by) {
            let expectation = mail.expect(&name, &place, by, &days, &now)?;
            let hint = (!expectation.is_told).then(|| {
                format!(
                    "{}. See `thereabouts propose --help`.",
                    wording.say("expect-not-told").with("name", &name).with("place", &place)
                )
            });
            return cx
                .show(&expectation, |it| [format!("{}.", wording.expectation(it))].into_iter().chain(hint).collect());
        }
        let expectations = mail.expectations(&name, &now)?;
        if let Some(id) = stop {
            ensure!(expectations.iter().any(|it| it.id == id), "nothing is expected of {name} under that id");
            mail.stop_expecting(&name, id, &now)?;
            return cx.done("It is no longer expected.");
        }
        let rows = expectations.iter().map(|it| [it.id.to_string(), wording.expectation(it)]);
        cx.show(&expectations, |_| table(["Id", "Expected"], rows, "Nothing is expected."))
    }
}
