//! Choosing the relay and checking it, and agreeing to a contact's.

use anyhow::{Context as _, Result, bail};
use serde_json::json;
use thereabouts_core::Contact;
use thereabouts_core::exchange::{Relay, RelayCheck};
use thereabouts_wording::Explanation;

use super::delivery::{Parcels, deliver};
use crate::context::Context;

#[derive(clap::Subcommand)]
pub enum RelayCommand {
    /// Choose an ntfy server; it sees times and addresses, but no name or position
    #[command(after_help = "Example:\n  thereabouts relay set https://ntfy.example.org")]
    Set {
        url: String,
        /// Its access token, if it needs one [default: the one saved for this relay; "" for none]
        #[arg(long, env = "THEREABOUTS_RELAY_TOKEN", hide_env_values = true)]
        token: Option<String>,
    },
    /// Post a message to yourself through the relay, and name the step that fails
    Check,
    /// Show the relay
    Show,
    /// Use none, and carry messages by hand
    Clear,
    /// Call the relay that a contact has moved to; whoever runs it sees your network address
    Agree { name: String },
    /// Do not call it, and carry messages to them by hand
    Decline { name: String },
}

fn consent(cx: &Context, name: &str, agrees: bool) -> Result<()> {
    let Contact { name, relay, .. } = cx.agent.contacts().get(name, &cx.now())?;
    let relay = relay.with_context(|| format!("{name} has no relay"))?;
    if agrees {
        let warning = "Whoever runs it sees your network address, and so roughly where you are, at every message.";
        cx.agree(&[warning.into()], &format!("Send messages to {name} through {relay}?"))?;
    }
    cx.agent.contacts().consent_to_relay(&name, &relay, agrees, &cx.now())?;
    let route = if agrees { format!("through {relay}") } else { "by hand".into() };
    deliver(cx, &name, vec![format!("Messages to {name} go {route}.")])
}

impl RelayCommand {
    pub fn run(self, cx: &Context) -> Result<()> {
        match self {
            Self::Set { url, token } => set(cx, Some(cx.agent.mail().relay_at(&url, token)?)),
            Self::Clear => set(cx, None),
            Self::Check => check(cx),
            Self::Show => {
                let url = cx.agent.mail().relay()?.map(|relay| relay.url);
                cx.show(&json!({ "url": url }), |_| vec![describe(url.as_deref())])
            }
            Self::Agree { name } => consent(cx, &name, true),
            Self::Decline { name } => consent(cx, &name, false),
        }
    }
}

fn describe(url: Option<&str>) -> String {
    url.map_or("No relay: messages go by hand.".into(), |url| format!("Your relay is {url}."))
}

/// The address is kept even if the check fails, since the network may be down for the moment.
fn set(cx: &Context, relay: Option<Relay>) -> Result<()> {
    let lost = cx.agent.mail().invitations_lost_by(relay.clone(), &cx.now())?;
    let warning = format!("The invitation for {} names the old relay, and is withdrawn.", cx.wording()?.and(&lost));
    let warnings = Vec::from_iter((!lost.is_empty()).then_some(warning));
    if !lost.is_empty() {
        cx.agree(&warnings, "Change the relay?")?;
    }
    let url = relay.as_ref().map(|relay| relay.url.clone());
    cx.agent.mail().set_relay(relay, &cx.now())?;
    let (check, verdict) = run_check(cx)?.unzip();
    let mut lines: Vec<String> = [describe(url.as_deref())].into_iter().chain(warnings).chain(verdict).collect();
    // The news of the move may have no relay to go by.
    let contacts = cx.agent.contacts().list(&cx.now())?;
    let contacts: Vec<String> = contacts.into_iter().filter(|it| it.to_carry > 0).map(|it| it.name).collect();
    let parcels = Parcels::collect(cx, &contacts)?;
    lines.extend(parcels.lines());
    let report = json!({ "url": url, "check": check, "withdrawn_invitations": lost, "messages_by_contact": parcels });
    cx.show(&report, |_| lines)?;
    parcels.mark_carried(cx)
}

fn check(cx: &Context) -> Result<()> {
    cx.agent.mail().check_relay()?;
    match run_check(cx)?.context("no relay has been chosen; see `thereabouts relay set --help`")? {
        (RelayCheck::Passed, verdict) => cx.show(&json!({ "check": RelayCheck::Passed }), |_| vec![verdict]),
        (_, verdict) => bail!(verdict),
    }
}

/// Runs the check that is due, and gives its outcome with a sentence.
fn run_check(cx: &Context) -> Result<Option<(RelayCheck, String)>> {
    // The outcome says more than the failure of a call does.
    _ = cx.network().send();
    let Some(check) = cx.agent.mail().relay_check()? else { return Ok(None) };
    let Explanation { title, detail } = cx.wording()?.relay_check(check);
    Ok(Some((check, format!("{title}. {detail}"))))
}
