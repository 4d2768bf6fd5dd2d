//! Settings. Each control is a form of its own, which is sent as soon as it changes.

use askama::Template;
use thereabouts_core::policy::{Change, TimeOfDay, plural};
use thereabouts_core::{Agent, Erasure, Now, Result, Settings};

use super::{permissions, relay};
use crate::context::Cx;
use crate::fields::gone;
use crate::parts::{Choices, Html, Row, Rows, Sheet, Switch};
use crate::response::{Page, Step, Tab};

#[cfg(feature = "towns")]
const TOWNS_CREDIT: &str = thereabouts_maps::TOWNS_CREDIT;
#[cfg(not(feature = "towns"))]
const TOWNS_CREDIT: &str = "";
const CAUTIONS: [(f64, &str); 4] = [(1.0, "Relaxed"), (2.0, "Careful"), (4.0, "Very careful"), (8.0, "Strict")];

#[derive(Template)]
#[template(path = "settings.html")]
struct Form {
    /// Headings, and the controls under each with their names.
    sections: [(String, Vec<(&'static str, Html)>); 3],
    links: [Rows; 2],
}

/// The usual values, and the present one if it is none of them.
fn with<T: PartialOrd + Copy>(usual: &[T], present: T) -> Vec<T> {
    let (below, above) = (usual.iter().filter(|&&it| it < present), usual.iter().filter(|&&it| it > present));
    below.chain([&present]).chain(above).copied().collect()
}

fn menu<T: PartialOrd + Copy + ToString>(title: &str, usual: &[T], on: T, label: impl Fn(T) -> String) -> Result<Html> {
    Html::of(&Choices::row("value", title).of(with(usual, on).into_iter().map(|it| (it, label(it))), |&it| it == on))
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let (it, status) = (&cx.settings, cx.agent.status(cx.now)?);
    let switch = |title, detail, is_on| Html::of(&Switch::new("value", title, detail, is_on));
    let caution =
        |value| CAUTIONS.iter().find(|(known, _)| *known == value).map_or(format!("{value}"), |it| it.1.into());
    let kept = |days: u32| if days == 0 { "For good".into() } else { plural(days, "day") };
    let hour = |hour: u8| cx.wording.clock(TimeOfDay::hour(hour.into()));
    let learning = vec![
        ("caution", menu("Suggestions are", &CAUTIONS.map(|it| it.0), cx.agent.policy()?.caution, caution)?),
        ("questions", menu("Questions a day", &[0, 1, 2, 3, 5, 8, 10], it.questions_a_day, |n| n.to_string())?),
        ("hour", menu("Ask me at", &Vec::from_iter(0..24), it.question_hour, hour)?),
    ];
    let history = vec![
        ("logging", switch("Log my location", "When off, nothing is recorded and nobody gets an answer.", it.logging)?),
        ("retention", menu("Keep history", &[0, 7, 30, 90, 365], it.retention_days.unwrap_or(0), kept)?),
    ];
    let machine = match cx.is_phone() {
        true if cx.device.can_lock => {
            vec![("lock", switch("Lock the app", "Ask for the phone’s own code.", it.lock_app)?)]
        }
        true => vec![],
        false => vec![
            ("clock", switch("12-hour clock", "", it.twelve_hour)?),
            ("miles", switch("Miles and feet", "", it.miles)?),
        ],
    };
    let allowed = permissions::location_problem(cx).unwrap_or("Location is allowed");
    let connections = [
        Some(Row::new("today", "Relay").detail(relay::host(status.relay.as_deref())).to("relay")),
        cx.is_phone().then(|| Row::new("lock", "Permissions").detail(allowed).to("permissions")),
        Some(Row::new("map", "Maps").detail(plural(cx.app.atlas.files().len(), "file")).to("maps")),
    ];
    let backed_up =
        status.last_backup.map_or("None yet".into(), |time| format!("The last was {}", cx.wording.ago(time)));
    let backup = Row::new("shield", "Backup").detail(backed_up).to("backup");
    let data = [
        Row::new("in", "Import history").to("import"),
        Row::new("out", "Export history").to("export"),
        if status.backup_due { backup.warning() } else { backup },
        Row::new("phone", "Move to a new phone").to("move"),
    ];
    let form = Form {
        sections: [
            ("Learning".into(), learning),
            ("History".into(), history),
            (format!("This {}", cx.machine()), machine),
        ],
        links: [Rows::new("", connections.into_iter().flatten()), Rows::new("Your data", data)],
    };
    Ok(Page::new(Tab::Today, "Settings", &form)?.back("./"))
}

pub fn save(cx: &Cx<'_>) -> Result<Step> {
    let (mut settings, is_on) = (cx.settings.clone(), cx.fields.has("value"));
    match cx.fields.text("set") {
        "caution" => return cx.change(&Change::SetCaution { caution: cx.fields.get("value")? }, "", ""),
        "retention" => return retain(cx),
        "questions" => settings.questions_a_day = cx.fields.get("value")?,
        "hour" => settings.question_hour = cx.fields.get("value")?,
        "logging" => settings.logging = is_on,
        "lock" => settings.lock_app = is_on,
        "clock" => settings.twelve_hour = is_on,
        "miles" => settings.miles = is_on,
        _ => return Err(gone()),
    }
    cx.agent.set_settings(&settings, cx.now)?;
    if settings.questions_a_day != cx.settings.questions_a_day {
        cx.app.worker.choose_questions(0, cx.now);
    }
    Ok(Step::Go(String::new()))
}

fn retain(cx: &Cx<'_>) -> Result<Step> {
    let settings =
        Settings { retention_days: Some(cx.fields.get("value")?).filter(|&days| days > 0), ..cx.settings.clone() };
    let Some(days) = settings.retention_days.filter(|&days| cx.settings.is_shorter_retention(days)) else {
        return cx.agent.set_settings(&settings, cx.now).map(|()| Step::Go(String::new()));
    };
    let text = "Older history, answers and requests are erased, now and from now on. Your rules stay.";
    let sheet = Sheet::new(format!("Keep only {}?", plural(days, "day")), "Erase the rest").saying(text);
    let save = move |agent: &Agent, now: &Now| agent.set_settings(&settings, now);
    cx.erase_between(sheet, Erasure::OlderThan { days }, "settings", save, || Ok(()))
}

pub fn erase(cx: &Cx<'_>) -> Result<Step> {
    let text = "Your maps and settings go too, and logging is switched off. Nobody can ask you any more.";
    let sheet = Sheet::new("Erase everything?", "Erase it all").saying(text);
    // Otherwise a phone would go on logging into the empty install.
    let off = Settings { logging: false, ..cx.settings.clone() };
    let stop_logging = move |agent: &Agent, now: &Now| agent.set_settings(&off, now);
    let atlas = cx.app.atlas.clone();
    let files = cx.app.files.clone();
    cx.erase_between(sheet, Erasure::Everything, "./", stop_logging, move || atlas.clear().and_then(|()| files.clear()))
}
