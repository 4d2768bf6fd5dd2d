//! Settings. Each control is a form of its own, which is sent as soon as it changes.

use askama::Template;
use thereabouts_core::policy::{Change, TimeOfDay};
use thereabouts_core::{Agent, Erasure, Now, Settings};
use thereabouts_wording::{Message, Wording};

use super::{conventions, permissions, relay, safety};
use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Choices, Html, Row, Rows, Switch};
use crate::response::{Page, Step, Tab};

#[derive(Template)]
#[template(path = "settings.html")]
struct Form {
    words: Wording,
    /// Headings, and the controls under each with their names.
    sections: [(String, Vec<(&'static str, Html)>); 4],
    links: [Rows; 3],
}

/// The usual values, and the present one if it is none of them.
fn with<T: PartialOrd + Copy>(usual: &[T], present: T) -> Vec<T> {
    let below = usual.iter().filter(|&&it| it < present);
    let above = usual.iter().filter(|&&it| it > present);
    below.chain([&present]).chain(above).copied().collect()
}

pub fn menu<T: PartialOrd + Copy + ToString>(
    title: Message<'_>,
    usual: &[T],
    on: T,
    label: impl Fn(T) -> String,
) -> Result<Html> {
    Html::of(&Choices::row("value", title).of(with(usual, on).into_iter().map(|it| (it, label(it))), |&it| it == on))
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let it = &cx.settings;
    let status = cx.agent.status(cx.now)?;
    let switch = |title, detail, is_on| Html::of(&Switch::new("value", title, detail, is_on));
    let kept = |days: u32| cx.say("settings-retention").with("count", days).into();
    let hour = |hour: u8| cx.words.clock(TimeOfDay::hour(hour.into()));
    let learning = vec![
        (
            "questions",
            menu(cx.say("settings-questions-a-day"), &[0, 1, 2, 3, 5, 8, 10], it.questions_a_day, |count| {
                cx.words.number(count)
            })?,
        ),
        ("hour", menu(cx.say("settings-question-hour"), &Vec::from_iter(0..24), it.question_hour, hour)?),
    ];
    let count = |count| cx.words.number(count);
    let answers = vec![
        ("hourly", menu(cx.say("settings-answers-an-hour"), &[2, 6, 12, 30], it.answers_an_hour, count)?),
        ("daily", menu(cx.say("settings-answers-a-day"), &[10, 30, 60, 120], it.answers_a_day, count)?),
    ];
    let history = vec![
        ("logging", switch(cx.say("settings-log-my-location"), cx.say("settings-logging-detail"), it.logging)?),
        (
            "retention",
            menu(cx.say("settings-keep-history"), &[0, 7, 30, 90, 365], it.retention_days.unwrap_or(0), kept)?,
        ),
    ];
    let mut machine = conventions::controls(cx)?;
    if cx.device.can_lock {
        machine.push(("lock", switch(cx.say("settings-lock-app"), cx.say("settings-lock-detail"), it.lock_app)?));
    }
    let allowed = permissions::location_problem(cx).unwrap_or(cx.say("settings-location-is-allowed"));
    let connections = [
        Some(Row::new("today", cx.say("relay")).detail(relay::own(cx, &status)).to(relay::link(&status))),
        cx.is_phone().then(|| Row::new("lock", cx.say("permissions")).detail(allowed).to("permissions")),
        Some(
            Row::new("map", cx.say("maps"))
                .detail(cx.say("settings-map-files").with("count", cx.app.atlas.files().len()))
                .to("maps"),
        ),
    ];
    let backed_up = status.last_backup.map_or(cx.say("settings-no-backup").into(), |time| {
        cx.say("settings-last-backup").with("ago", cx.words.ago(time)).to_string()
    });
    let backup = Row::new("shield", cx.say("backup")).detail(backed_up).to("backup");
    let data = [
        safety::link(cx),
        Row::new("in", cx.say("import-history")).to("import"),
        Row::new("out", cx.say("export-history")).to("export"),
        if status.backup_due { backup.warning() } else { backup },
        Row::new("phone", cx.say("move-to-new-phone")).to("move"),
    ];
    let form = Form {
        words: cx.words.clone(),
        sections: [
            (cx.say("settings-learning").into(), learning),
            (cx.say("settings-answers").into(), answers),
            (cx.say("settings-history").into(), history),
            (cx.say("this-machine").with("is_phone", cx.is_phone()).into(), machine),
        ],
        links: [
            Rows::new("", connections.into_iter().flatten()),
            Rows::new(cx.say("settings-your-data"), data),
            Rows::new(
                "",
                [
                    Row::new("settings", cx.say("advanced")).to("advanced"),
                    Row::new("idea", cx.say("about")).to("about"),
                ],
            ),
        ],
    };
    Ok(Page::new(Tab::Today, cx.say("settings"), &form)?.back("./"))
}

pub fn save(cx: &Cx<'_>) -> Result<Step> {
    let mut settings = cx.settings.clone();
    let is_on = cx.fields.has("value");
    match cx.fields.text("set") {
        "caution" => return cx.change(&Change::SetCaution { caution: cx.fields.get("value")? }, "", ""),
        "retention" => return retain(cx),
        "questions" => settings.questions_a_day = cx.fields.get("value")?,
        "hour" => settings.question_hour = cx.fields.get("value")?,
        "hourly" => settings.answers_an_hour = cx.fields.get("value")?,
        "daily" => settings.answers_a_day = cx.fields.get("value")?,
        "logging" => settings.logging = is_on,
        "lock" => settings.lock_app = is_on,
        "at-once" => settings.answer_at_once = is_on,
        other => conventions::set(cx, other, &mut settings.conventions)?,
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
        cx.agent.set_settings(&settings, cx.now)?;
        return Ok(Step::Go(String::new()));
    };
    let text = cx.say("settings-retention-warning");
    let sheet =
        cx.sheet(cx.say("settings-keep-only").with("count", days), cx.say("settings-retention-confirm")).saying(text);
    let save = move |agent: &Agent, now: &Now| agent.set_settings(&settings, now);
    cx.erase_between(sheet, Erasure::OlderThan { days }, "settings", save, || Ok(()))
}

pub fn erase(cx: &Cx<'_>) -> Result<Step> {
    let text = cx.say("settings-erase-warning");
    let sheet = cx.sheet(cx.say("settings-erase-question"), cx.say("settings-erase-confirm")).saying(text);
    // Otherwise a phone would go on logging into the empty install.
    let off = Settings { logging: false, ..cx.settings.clone() };
    let stop_logging = move |agent: &Agent, now: &Now| agent.set_settings(&off, now);
    let downloads = cx.app.downloads.clone();
    let atlas = cx.app.atlas.clone();
    let files = cx.app.files.clone();
    cx.erase_between(sheet, Erasure::Everything, "./", stop_logging, move || {
        downloads.cancel()?;
        atlas.clear().and_then(|()| files.clear())
    })
}
