//! Today's rows on whether the phone itself works: its storage, logging and the relay.

use thereabouts_core::{Logging, Status};

use super::{permissions, relay};
use crate::context::Cx;
use crate::parts::Row;

pub struct Health {
    /// What needs the owner's attention, for the top of the page.
    pub warnings: Vec<Row>,
    /// What is in order, for its foot.
    pub working: Vec<Row>,
}

pub fn health(cx: &Cx<'_>, status: &Status) -> Health {
    let (logging, is_problem) = logging(cx, status);
    let (problem, logging) = if is_problem { (Some(logging.warning()), None) } else { (None, Some(logging)) };
    // On a full disk nothing can be noted, not even a failure, so the last good news may be out of date.
    let has_room = !status.is_disk_full;
    let logging = logging.filter(|_| has_room && !permissions::stops_logging(&cx.device));
    let relay = relay::health_row(cx, status).filter(|_| has_room);
    let disk = status
        .is_disk_full
        .then(|| Row::new("warning", cx.say("today-disk-full")).detail(cx.say("today-disk-full-detail")).warning());
    let troubles = status.relay_troubles.iter().map(|trouble| relay::warning(cx, trouble));
    Health {
        warnings: disk.into_iter().chain(problem).chain(permissions::warnings(cx)).chain(troubles).collect(),
        working: logging.into_iter().chain(permissions::late_answers_row(cx)).chain(relay).collect(),
    }
}

/// The row on logging, and whether it is a problem.
fn logging(cx: &Cx<'_>, status: &Status) -> (Row, bool) {
    let last = status
        .last_seen
        .map(|seen| cx.say("today-logging-detail").with("ago", cx.words.ago(seen)).to_string())
        .unwrap_or_default();
    match (permissions::location_problem(cx), status.logging) {
        (_, Logging::Off) => (
            Row::new("pin", cx.say("today-logging-is-off")).detail(cx.say("today-logging-off-detail")).to("settings"),
            true,
        ),
        (Some(problem), _) => {
            (Row::new("pin", problem).detail(cx.say("today-permission-detail")).to("permissions"), true)
        }
        (_, Logging::Fine) => (Row::new("pin", cx.say("today-logging-is-working")).detail(last), false),
        _ if !cx.is_phone() => (
            Row::new("pin", cx.say("today-no-live-location-here")).detail(cx.say("import-your-history")).to("import"),
            false,
        ),
        (_, Logging::Waiting) => (Row::new("pin", cx.say("today-waiting-for-location")).detail(last), false),
        (_, Logging::Stalled) => {
            (Row::new("pin", cx.say("today-logging-has-stopped")).detail(last).to("permissions"), true)
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use thereabouts_core::{Agent, Now, RelayHealth};

    use super::*;
    use crate::fields::Fields;
    use crate::parts::Rows;
    use crate::{Device, Host, HostAction, LocationAccess, PageRequest, Platform, Screens};

    struct Idle;

    impl Host for Idle {
        fn perform(&self, _: HostAction) {}
    }

    /// A test cannot fill the disk, so it gives the rows a status that says so.
    #[test]
    fn a_full_disk_is_a_warning_and_nothing_is_said_to_be_working() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
        let device = Device {
            platform: Platform::Android,
            location: LocationAccess::Always,
            notifications: true,
            runs_in_background: true,
            can_lock: true,
            locale: Default::default(),
            system: String::new(),
            blocks_alarms: false,
            saves_battery: false,
        };
        let agent = Arc::new(Agent::new(&path("agent"), None).unwrap());
        let screens = Screens::new(agent.clone(), &path("pages"), device, Arc::new(Idle)).unwrap();
        let now = Now { time: "2027-05-05T20:00:00Z".parse().unwrap(), zone: "UTC".parse().unwrap() };
        let fields = Fields::of(&PageRequest { path: "/".into(), form: None }).1;
        let cx = Cx::new(&screens.app, fields, &now).ok().unwrap();
        let shown = |is_disk_full| {
            let status = Status {
                is_disk_full,
                logging: Logging::Fine,
                relay: Some("https://relay.example".into()),
                relay_health: RelayHealth::Fine,
                ..agent.status(&now).unwrap()
            };
            let Health { warnings, working } = health(&cx, &status);
            Rows::new("", warnings.into_iter().chain(working)).to_string()
        };
        assert_eq!(shown(false).matches("is working").count(), 2);
        assert!(shown(true).contains("Storage is full") && !shown(true).contains("is working"));
    }
}
