//! Proposing arrivals or a live trip to a contact, and answering their proposals.

use anyhow::{Context as _, Result};
use serde_json::json;
use thereabouts_core::policy::{Alteration, Change};
use thereabouts_core::{AgentError, Problem};

use super::changes::Previewed;
use super::delivery::deliver;
use crate::context::Context;
use crate::terminal::{spot, table};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  thereabouts propose Cleo School --with-circle\n  thereabouts propose Cleo --trip")]
pub struct Propose {
    name: String,
    /// Your own word for the place
    #[arg(required_unless_present = "trip")]
    place: Option<String>,
    /// It is one of your places: send its circle too, so that they see it on a map
    #[arg(long)]
    with_circle: bool,
    /// Ask for a live trip
    #[arg(long, conflicts_with_all = ["place", "with_circle"])]
    trip: bool,
}

impl Propose {
    pub fn run(self, cx: &Context) -> Result<()> {
        let (mail, now) = (cx.agent.mail(), cx.now());
        match self.place {
            Some(name) if self.with_circle => {
                let policy = cx.agent.rules().policy()?;
                let place = policy.place(&name).ok_or(Problem::UnknownPlace { name });
                mail.propose_place(&self.name, place.map_err(AgentError::from)?, &now)?;
            }
            Some(word) => mail.propose_arrivals(&self.name, &word, &now)?,
            None => mail.propose_trip(&self.name, &now)?,
        }
        deliver(cx, &self.name, vec![format!("{} will be asked. Only they can switch it on.", self.name)])
    }
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  thereabouts proposals Ben --accept School")]
pub struct Proposals {
    /// Only those of this contact
    name: Option<String>,
    /// Tell them of your arrivals at the place that they call so
    #[arg(long, value_name = "PLACE", requires = "name")]
    accept: Option<String>,
    /// Put that proposal away; they are not told
    #[arg(long, value_name = "PLACE", requires = "name", conflicts_with = "accept")]
    decline: Option<String>,
}

impl Proposals {
    pub fn run(self, cx: &Context) -> Result<()> {
        let now = cx.now();
        let contacts = match &self.name {
            Some(name) => vec![cx.agent.contacts().get(name, &now)?],
            None => cx.agent.contacts().list(&now)?,
        };
        let all: Vec<_> =
            contacts.iter().flat_map(|it| it.proposals.iter().map(|proposal| (&it.name, proposal))).collect();
        let Some(word) = self.accept.as_ref().or(self.decline.as_ref()) else {
            let data: Vec<_> =
                all.iter().map(|(from, it)| json!({ "from": from, "name": it.name, "place": it.place })).collect();
            let rows = all.iter().map(|(from, it)| {
                let circle = it.place.as_ref().map(|it| format!("{}, {:.0} m", spot(None, it.point()), it.radius.0));
                [String::clone(from), it.name.clone(), circle.unwrap_or_default()]
            });
            return cx.show(&data, |_| table(["From", "Place", "Circle"], rows, "No proposal waits."));
        };
        let (from, proposal) =
            all.into_iter().find(|(_, it)| it.name == *word).with_context(|| format!("nobody has proposed {word}"))?;
        if self.decline.is_some() {
            cx.agent.mail().dismiss_proposal(from, proposal.id, &now)?;
            return cx.done("The proposal has been put away.");
        }
        let place = proposal.place.clone().with_context(|| format!("add a place called {word} first"))?;
        let begun = Alteration::ArrivalsBegun { contact: from.clone(), place: place.name.clone() };
        let mut preview = cx.agent.preview(&Change::SetPlace { place }, &now)?;
        preview.changes.retain(|change| *change != begun);
        preview.changes.push(begun);
        Previewed::default()
            .carry_out(cx, preview, |seen| cx.agent.mail().accept_proposal(from, proposal.id, &now, Some(seen)))
    }
}
