//! Contacts and groups.

use anyhow::Result;
use serde_json::json;
use thereabouts_core::policy::{Change, Name};

use super::changes::Previewed;
use super::pair::stage_text;
use crate::context::Context;
use crate::terminal::table;

#[derive(clap::Subcommand)]
pub enum ContactCommand {
    /// Your contacts and their groups
    List,
    /// Add a contact, or put one in more groups
    #[command(after_help = "Example:\n  thereabouts contact add Ana --group Family --group Friends")]
    Add(Membership),
    /// Set exactly which groups a contact is in
    Set(Membership),
    /// Keep a phone number, for when a call for help does not get through; an empty one removes it
    Number { name: String, number: String },
    /// Say whether the limit on answers holds for a contact
    Limit {
        name: String,
        #[arg(value_parser = ["on", "off"])]
        limit: String,
    },
    /// Give a contact another name
    Rename(Rename),
    /// Remove a contact, their pairing, and the rules that were for them alone
    Remove {
        name: String,
        #[command(flatten)]
        previewed: Previewed,
    },
}

#[derive(clap::Subcommand)]
pub enum GroupCommand {
    /// Your groups and their members
    List,
    /// Add a group or members to it; new names become contacts
    #[command(after_help = "Example:\n  thereabouts group add Family Ana Ben")]
    Add(Members),
    /// Set exactly who is in a group; new names become contacts
    Set(Members),
    /// Give a group another name
    Rename(Rename),
    /// Remove a group, and the rules that were for it alone
    Remove {
        name: String,
        #[command(flatten)]
        previewed: Previewed,
    },
}

#[derive(clap::Args)]
pub struct Membership {
    name: String,
    #[arg(long = "group", value_name = "GROUP")]
    groups: Vec<String>,
    #[command(flatten)]
    previewed: Previewed,
}

#[derive(clap::Args)]
pub struct Members {
    name: String,
    members: Vec<String>,
    #[command(flatten)]
    previewed: Previewed,
}

#[derive(clap::Args)]
pub struct Rename {
    old: String,
    new: String,
}

impl Rename {
    fn run(self, cx: &Context) -> Result<()> {
        Previewed::default().apply(cx, &Change::Rename { old: Name::People { name: self.old }, new: self.new })
    }
}

impl ContactCommand {
    pub fn run(self, cx: &Context) -> Result<()> {
        match self {
            Self::List => cx.show(&cx.agent.contacts().list(&cx.now())?, |contacts| {
                let rows = contacts.iter().map(|it| [it.name.clone(), it.groups.join(", "), stage_text(it)]);
                table(["Name", "Groups", "Phone"], rows, "No contacts yet: thereabouts pair invite NAME")
            }),
            Self::Add(Membership { name, mut groups, previewed }) => {
                groups.extend(cx.agent.rules().policy()?.groups_of(&name).map(str::to_owned));
                previewed.apply(cx, &Change::SetContact { name, groups })
            }
            Self::Set(Membership { name, groups, previewed }) => {
                previewed.apply(cx, &Change::SetContact { name, groups })
            }
            Self::Number { name, number } => {
                cx.agent.contacts().set_phone_number(&name, &number, &cx.now())?;
                let number = cx.agent.contacts().get(&name, &cx.now())?.phone_number;
                cx.done(format!("{name}'s number: {}.", number.as_deref().unwrap_or("none")))
            }
            Self::Limit { name, limit } => {
                cx.agent.contacts().set_limit(&name, limit == "on", &cx.now())?;
                cx.done(format!("The limit on answers is {limit} for {name}."))
            }
            Self::Rename(rename) => rename.run(cx),
            Self::Remove { name, previewed } => {
                if !previewed.preview && cx.agent.contacts().get(&name, &cx.now())?.code.is_some() {
                    cx.agree(&[], &format!("End the pairing with {name} for good?"))?;
                }
                previewed.apply(cx, &Change::RemoveContact { name })
            }
        }
    }
}

impl GroupCommand {
    pub fn run(self, cx: &Context) -> Result<()> {
        let policy = cx.agent.rules().policy()?;
        let (Members { name, members, previewed }, keeps_members) = match self {
            Self::List => {
                let groups: Vec<_> =
                    policy.groups.iter().map(|it| json!({ "name": it.name, "members": it.members })).collect();
                let rows = policy.groups.iter().map(|group| [group.name.clone(), group.members.join(", ")]);
                let otherwise = "No groups yet: thereabouts group add NAME MEMBER...";
                return cx.show(&groups, |_| table(["Name", "Members"], rows, otherwise));
            }
            Self::Rename(rename) => return rename.run(cx),
            Self::Remove { name, previewed } => return previewed.apply(cx, &Change::RemoveGroup { name }),
            Self::Add(members) => (members, true),
            Self::Set(members) => (members, false),
        };
        let mut all = policy.group(&name).filter(|_| keeps_members).map(|it| it.members.clone()).unwrap_or_default();
        let mut changes = vec![];
        for member in members {
            if !all.contains(&member) {
                changes.extend(
                    (!policy.has_contact(&member)).then(|| Change::SetContact { name: member.clone(), groups: vec![] }),
                );
                all.push(member);
            }
        }
        changes.push(Change::SetGroup { name, members: all });
        previewed.apply(cx, &Change::Together { changes })
    }
}
