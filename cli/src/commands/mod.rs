//! The commands, a file for each topic.

mod app;
mod audit;
mod backup;
mod bridge;
mod changes;
mod defaults;
mod delivery;
mod demo;
mod exchange;
mod expect;
mod forget;
mod history;
mod household;
mod interview;
mod listen;
mod maps;
mod pair;
mod people;
mod places;
mod policy;
mod proposals;
mod relay;
mod requests;
mod rules;
mod safety;
mod settings;
mod sos;
mod status;
mod suggest;

use anyhow::Result;
use clap::Subcommand;

use crate::context::Context;
use crate::options::Options;

#[derive(Subcommand)]
pub enum Command {
    /// Open the app in your browser, and answer requests while it runs
    App(app::App),
    /// Live through three weeks of a simulated owner, in a throwaway folder
    Demo(demo::Demo),
    /// Pause all sharing
    Pause(rules::Pause),
    #[command(flatten)]
    Install(InInstall),
    /// Restore a backup
    Restore(backup::Restore),
}

/// The commands that work on the open install.
#[derive(Subcommand)]
pub enum InInstall {
    /// End a pause
    Resume(changes::Previewed),
    /// Show the state of things, and who can see you now
    Status,
    /// Read history files: Google's, GPX, KML, TCX, FIT, NMEA, JSON, CSV, packed or not
    Import(history::Import),
    /// List past imports, or take one back
    Imports(history::Imports),
    /// Record fixes and Wi-Fi scans from JSON Lines
    Record(listen::Record),
    /// List your stays
    Stints(history::Stints),
    /// List and name places
    #[command(alias = "places")]
    Place(OrList<places::Command>),
    /// List, download and remove maps
    #[command(alias = "maps")]
    Map(OrList<maps::Command>),
    /// List, add and remove contacts
    #[command(alias = "contacts")]
    Contact(OrList<people::ContactCommand>),
    /// List, add and remove groups
    #[command(alias = "groups")]
    Group(OrList<people::GroupCommand>),
    /// List, add and remove rules
    #[command(alias = "rules")]
    Rule(OrList<rules::Command>),
    /// Share with a contact or a group for a while
    Share(rules::Share),
    /// The whole policy as a file, and its history
    #[command(subcommand)]
    Policy(policy::Command),
    /// Undo the last change of the policy, or an earlier one
    Undo(policy::Undo),
    /// Try the rules on made-up requests; nothing is logged
    Decide(requests::Decide),
    /// Answer requests from the recorded fixes, and log them
    Request(requests::Request),
    /// Show who asked, what they got and why
    Log(requests::Log),
    /// Say what requests should have got
    Feedback(requests::Feedback),
    /// Answer questions about your stays
    Audit(audit::Audit),
    /// List, accept and dismiss suggested edits of the rules
    Suggest(OrList<suggest::Command>),
    /// Start from a ready-made policy, or from one drafted from your answers
    #[command(subcommand)]
    Defaults(defaults::Command),
    /// Choose the server that carries sealed messages
    #[command(subcommand)]
    Relay(relay::RelayCommand),
    /// Pair with a contact's phone
    #[command(subcommand)]
    Pair(pair::Command),
    /// See who has access and what has happened, and end it
    Safety(safety::Safety),
    /// Ask a contact where they are
    Where(exchange::Where),
    /// Send your location now, whatever the rules say
    Send(exchange::Send),
    /// Withdraw a location that you chose to send, while it waits
    Withdraw(exchange::Withdraw),
    /// Send a contact what they would get by asking, whenever you arrive or leave
    KeepUpdated(household::KeepUpdated),
    /// Propose to a contact that they tell you when they arrive somewhere, or start a live trip
    Propose(proposals::Propose),
    /// List the proposals that wait for you, or answer one
    Proposals(proposals::Proposals),
    /// Be told if there is no word by a time that a contact has arrived somewhere
    Expect(expect::Expect),
    /// Let an exact answer to a contact carry the battery's level
    Battery(household::Battery),
    /// End your live trips
    StopTrip,
    /// Call contacts for help, whatever the rules say
    Sos(sos::Sos),
    /// One round with the relay: collect, answer and send
    Sync,
    /// Stay connected to the relay and answer requests
    Listen(listen::Listen),
    /// Take sealed messages that came by another messenger
    Receive(exchange::Receive),
    /// Write your history as GPX, GeoJSON or CSV
    Export(history::Export),
    /// Write the history, rules and contacts to a file, encrypted under a passphrase
    Backup(backup::Backup),
    /// Erase a place, a span of time, or everything
    #[command(subcommand)]
    Forget(forget::Command),
    /// Show or change the settings
    Settings(settings::Change),
}

// A topic that, on its own, lists what there is. A doc comment here would become every topic's help.
#[derive(clap::Args)]
pub struct OrList<T: Subcommand> {
    #[command(subcommand)]
    command: Option<T>,
}

impl Command {
    pub fn run(self, options: Options) -> Result<()> {
        match self {
            Self::App(app) => app.run(options),
            Self::Demo(demo) => demo.run(&options),
            Self::Pause(pause) => pause.run(&options),
            Self::Restore(restore) => restore.run(&options),
            Self::Install(command) => command.run(&Context::open(&options)?),
        }
    }
}

impl InInstall {
    fn run(self, cx: &Context) -> Result<()> {
        // What the owner has forgotten must not be listed. While the disk is still full, the next command tries again.
        if matches!(
            self,
            Self::Stints(_) | Self::Place(_) | Self::Audit(_) | Self::Suggest(_) | Self::Log(_) | Self::Request(_)
        ) {
            _ = cx.agent.history().finish_erasure();
        }
        // A map may be older than this version. A failure must not stop these commands, which a call for help needs.
        if matches!(self, Self::Status | Self::Request(_) | Self::Sync | Self::Listen(_) | Self::Receive(_))
            && let Err(error) = cx.read_health_spots()
        {
            eprintln!("The hospitals and practices of your maps could not be read: {error}");
        }
        match self {
            Self::Resume(previewed) => previewed.apply(cx, &thereabouts_core::policy::Change::Resume),
            Self::Status => status::run(cx),
            Self::Import(it) => it.run(cx),
            Self::Imports(it) => it.run(cx),
            Self::Record(it) => it.run(cx),
            Self::Stints(it) => it.run(cx),
            Self::Place(it) => it.command.unwrap_or(places::Command::List { all: false }).run(cx),
            Self::Map(it) => it.command.unwrap_or(maps::Command::List).run(cx),
            Self::Contact(it) => it.command.unwrap_or(people::ContactCommand::List).run(cx),
            Self::Group(it) => it.command.unwrap_or(people::GroupCommand::List).run(cx),
            Self::Rule(it) => it.command.unwrap_or(rules::Command::List).run(cx),
            Self::Share(it) => it.run(cx),
            Self::Policy(it) => it.run(cx),
            Self::Undo(it) => it.run(cx),
            Self::Decide(it) => it.run(cx),
            Self::Request(it) => it.run(cx),
            Self::Log(it) => it.run(cx),
            Self::Feedback(it) => it.run(cx),
            Self::Audit(it) => it.run(cx),
            Self::Suggest(it) => it.command.unwrap_or(suggest::Command::List).run(cx),
            Self::Defaults(it) => it.run(cx),
            Self::Relay(it) => it.run(cx),
            Self::Pair(it) => it.run(cx),
            Self::Safety(it) => it.run(cx),
            Self::Where(it) => it.run(cx),
            Self::Send(it) => it.run(cx),
            Self::Withdraw(it) => it.run(cx),
            Self::KeepUpdated(it) => it.run(cx),
            Self::Propose(it) => it.run(cx),
            Self::Proposals(it) => it.run(cx),
            Self::Expect(it) => it.run(cx),
            Self::Battery(it) => it.run(cx),
            Self::StopTrip => household::stop_trips(cx),
            Self::Sos(it) => it.run(cx),
            Self::Sync => exchange::sync(cx),
            Self::Listen(it) => it.run(cx),
            Self::Receive(it) => it.run(cx),
            Self::Export(it) => it.run(cx),
            Self::Backup(it) => it.run(cx),
            Self::Forget(it) => it.run(cx),
            Self::Settings(it) => it.run(cx),
        }
    }
}
