//! Pairing.

use anyhow::{Context as _, Result};
use serde_json::json;
use thereabouts_core::exchange::{Offerer, Stage, Standing, read_invitation};
use thereabouts_core::policy::Person;
use thereabouts_core::{Contact, Updates};

use super::delivery::{deliver, deliver_to_all};
use super::household::Introductions;
use crate::context::Context;
use crate::terminal::{qr_code, table};

#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  Ben:   thereabouts pair invite Ana\n  Ana:   thereabouts pair join Ben LINK\n  \
    both:  thereabouts sync, then thereabouts pair list, and compare the codes\n  both:  thereabouts pair confirm NAME")]
pub enum Command {
    /// Make a link and a QR code by which one person can become NAME
    Invite {
        name: String,
        /// It is for their new phone: end the old pairing, and keep the rules
        #[arg(long)]
        replace: bool,
    },
    /// Join by a link, whose sender becomes NAME
    Join {
        name: String,
        /// The link, or the whole message that holds it
        link: String,
        /// It is from their new phone: end the old pairing, and keep the rules
        #[arg(long)]
        replace: bool,
    },
    /// How far each pairing has come, and its code
    List,
    /// Say that both phones show the same code
    Confirm {
        name: String,
        /// The code on their phone, to be compared for you
        #[arg(long)]
        code: Option<String>,
    },
    /// Offer new keys to every contact, or to one, which shuts out any copy of this install
    Renew {
        name: Option<String>,
        /// Renew nothing, and end the offer in `status`
        #[arg(long, conflicts_with = "name")]
        decline: bool,
    },
    /// Turn down the new keys that are on offer with a contact
    Reject { name: String },
    /// Say that an offer from another phone was not yours; contacts then take none from your backups
    NotMe,
    /// Stop all sharing with a contact's lost phone, and keep the rules for their new one
    Lost { name: String },
    /// End a pairing and keep the contact
    Remove {
        name: String,
        /// Only say what would be erased
        #[arg(long)]
        preview: bool,
    },
    #[command(flatten)]
    Introductions(Introductions),
}

impl Command {
    pub fn run(self, cx: &Context) -> Result<()> {
        match self {
            Self::Introductions(it) => it.run(cx),
            Self::Invite { name, replace } => {
                let link = match replace {
                    true => cx.agent.contacts().replace_phone(&name, None, &cx.now())?.unwrap_or_default(),
                    false => cx.agent.contacts().invite(&name, &cx.now())?,
                };
                let next =
                    format!("Give this to {name} alone, within 12 hours. Once they have joined: thereabouts sync");
                let lines = [qr_code(&link)?, vec![link.clone(), String::new(), next]].concat();
                cx.show(&json!({ "link": link }), |_| lines)
            }
            Self::Join { name, link, replace } => join(cx, &name, &link, replace),
            Self::List => list(cx),
            Self::Confirm { name, code } => confirm(cx, &name, code),
            Self::Renew { decline: true, .. } => {
                cx.agent.contacts().close_renewal_offer()?;
                cx.done("Your pairings stay as they are.")
            }
            Self::Renew { name, .. } => renew(cx, name),
            Self::Reject { name } => {
                cx.agent.mail().decline_new_keys(&name, &cx.now())?;
                deliver(cx, &name, vec![cx.wording()?.say("keys-declined").into()])
            }
            Self::NotMe => {
                let words = cx.wording()?;
                cx.agree(&[words.say("other-phone-warning").into()], "Go ahead?")?;
                let told = cx.agent.mail().disown_offers(&cx.now())?;
                anyhow::ensure!(!told.is_empty(), "there is no paired contact to tell");
                deliver_to_all(cx, &told, || {
                    Ok(vec![words.say("other-phone-done").with("names", words.and(&told)).into()])
                })
            }
            Self::Lost { name } => {
                cx.agent.contacts().mark_lost(&name, &cx.now())?;
                cx.done(cx.wording()?.say("lost-note"))
            }
            Self::Remove { name, preview } => {
                let Contact { name, stage, standing, .. } = cx.agent.contacts().get(&name, &cx.now())?;
                let can_come_back = matches!(standing, Some(Standing::Restored | Standing::Lost));
                anyhow::ensure!(stage.is_some() || can_come_back, "{name} is not paired yet");
                let lines = vec![format!("This erases the keys that you share with {name}, and their latest answer.")];
                if preview {
                    return cx.show(&json!({ "pairing": name }), |_| lines);
                }
                cx.agree(&lines, "Unpair?")?;
                cx.agent.contacts().unpair(&name, &cx.now())?;
                cx.done(format!("{name} is no longer paired, and gets nothing."))
            }
        }
    }
}

fn join(cx: &Context, name: &str, link: &str, replace: bool) -> Result<()> {
    let route = match read_invitation(link, &cx.now())?.relay.zip(cx.agent.mail().relay()?) {
        Some((relay, _)) => format!("Messages to {name} go through {relay}."),
        None => "One of you has no relay, so messages go by hand.".into(),
    };
    cx.agree(std::slice::from_ref(&route), "Join?")?;
    match replace {
        true => _ = cx.agent.contacts().replace_phone(name, Some(link.into()), &cx.now())?,
        false => cx.agent.contacts().join(name, link, &cx.now())?,
    }
    deliver(
        cx,
        name,
        vec![route, "Once their phone has replied, `thereabouts pair list` shows a code to compare.".into()],
    )
}

fn renew(cx: &Context, name: Option<String>) -> Result<()> {
    let words = cx.wording()?;
    cx.agree(&[words.say("safety-renew-note").into()], "Renew?")?;
    let offered = match name {
        Some(name) => cx.agent.mail().offer_new_keys(&name, &cx.now()).map(|()| vec![name])?,
        None => cx.agent.mail().renew_pairings(&cx.now())?,
    };
    anyhow::ensure!(!offered.is_empty(), "there is no pairing to renew");
    let done = words.say("safety-renewing").with("names", words.and(&offered)).into();
    let next = "Once their phones have replied, compare the codes of `pair list`, and `pair confirm NAME`.";
    deliver_to_all(cx, &offered, || Ok(vec![done, next.into()]))
}

fn confirm(cx: &Context, name: &str, theirs: Option<String>) -> Result<()> {
    let now = cx.now();
    let contact = cx.agent.contacts().get(name, &cx.now())?;
    let code = contact
        .code
        .with_context(|| format!("there is no code for {name} yet; run `thereabouts sync` on both sides"))?;
    let rules =
        cx.agent.rules().outlooks(&[Person::contact(&contact.name)], &now, None)?.into_iter().flat_map(|it| it.rules);
    let wording = cx.wording()?;
    let mut lines: Vec<String> = rules.map(|rule| format!("  {}", wording.rule(&rule))).collect();
    let lead = if lines.is_empty() { "No rule shares anything with" } else { "These rules hold for" };
    lines.insert(0, format!("{lead} {name}{}", if lines.is_empty() { "." } else { ":" }));
    let new_keys = contact.new_keys.filter(|keys| keys.code.as_ref() == Some(&code));
    let cautions: &[&str] = match new_keys.as_ref().map(|keys| keys.offerer) {
        Some(Offerer::TheirBackup) => &["keys-check", "keys-replaces-their-phone"],
        Some(_) => &["keys-check"],
        None => &[],
    };
    lines.extend(cautions.iter().map(|id| wording.say(id).into()));
    lines.extend(
        new_keys.map_or(contact.relay, |keys| keys.relay).map(|relay| format!("Messages to them go through {relay}.")),
    );
    cx.agree(&lines, &format!("Does {name}'s phone show {code}?"))?;
    let code = theirs.unwrap_or(code);
    cx.agent.contacts().confirm(name, &code, &now)?;
    let shown = if cx.is_interactive() && !cx.yes { vec![] } else { lines };
    deliver(cx, name, [vec![format!("You have confirmed {name}, with the code {code}.")], shown].concat())
}

fn list(cx: &Context) -> Result<()> {
    let mut contacts = cx.agent.contacts().list(&cx.now())?;
    contacts.retain(is_listed);
    let item = |it: &Contact| json!({ "name": it.name, "code": it.code, "paired": it.stage == Some(Stage::Paired), "stage": it.stage, "relay": it.relay, "has_new_relay": it.has_new_relay, "vouched_by": it.vouched_by, "lacks": it.lacks, "standing": it.standing, "new_keys": it.new_keys });
    let rows = contacts.iter().map(|it| [it.name.clone(), it.code.clone().unwrap_or_default(), stage_text(it)]);
    let otherwise = "No pairings: thereabouts pair invite NAME";
    cx.show(&contacts.iter().map(item).collect::<Vec<_>>(), |_| table(["Name", "Code", "State"], rows, otherwise))
}

/// Whether there is a pairing with them, or one to come.
pub fn is_listed(contact: &Contact) -> bool {
    contact.stage.is_some() || contact.standing.is_some_and(|standing| standing != Standing::Unpaired)
}

pub fn stage_text(contact: &Contact) -> String {
    let new_keys = contact.new_keys.as_ref().map(|keys| (keys.stage, keys.offerer));
    match contact.stage {
        _ if new_keys == Some((Stage::Compare, Offerer::TheirBackup)) => {
            "a new phone says that it is theirs; ask them for its code, then `pair confirm` or `pair reject`"
        }
        _ if matches!(new_keys, Some((Stage::Compare, _))) => "new keys; compare the code, then `pair confirm`",
        _ if matches!(new_keys, Some((Stage::Confirmed, _))) => "new keys; waiting for them to confirm",
        _ if new_keys.is_some() => "new keys; waiting for their phone, or else `pair invite --replace`",
        None if contact.standing == Some(Standing::Restored) => "has yet to agree to this install; see `pair renew`",
        None if contact.standing == Some(Standing::Lost) => "their phone is lost",
        None => "not paired",
        Some(Stage::Invited) => "invited",
        Some(Stage::Joined) => "waiting for their phone",
        Some(Stage::Expired) => "the invitation has expired",
        Some(Stage::Compare) => "compare the code, then `pair confirm`",
        Some(Stage::Confirmed) => "waiting for them to confirm",
        Some(Stage::Paired) if contact.has_new_relay => "has a new relay; see `relay agree`",
        Some(Stage::Paired) if !contact.lacks.is_empty() => "paired, with an older version",
        Some(Stage::Paired) if contact.updates == Updates::EveryStay => "paired, and kept updated",
        Some(Stage::Paired) => "paired",
    }
    .into()
}
