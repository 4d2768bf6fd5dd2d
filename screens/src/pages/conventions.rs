//! The settings for the language, the clock, the units and the first weekday. Each follows the system unless set.

use thereabouts_core::Conventions;
use thereabouts_core::policy::Day;
use thereabouts_wording::{Message, languages};

use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::{Choices, Html};

const FIRST_WEEKDAYS: [Day; 3] = [Day::Mon, Day::Sat, Day::Sun];

/// Each control, with the name under which its form is sent.
pub fn controls(cx: &Cx<'_>) -> Result<Vec<(&'static str, Html)>> {
    let Conventions { language, twelve_hour, miles, first_weekday } = &cx.settings.conventions;
    let languages = languages().into_iter().map(|language| (language.tag, language.name));
    let clocks = [(false, cx.say("settings-24-hours")), (true, cx.say("settings-12-hours"))];
    let units = [(false, cx.say("settings-kilometres")), (true, cx.say("settings-miles"))];
    let days = FIRST_WEEKDAYS.map(|day| (day.word(), cx.words.weekday(day)));
    Ok(vec![
        ("language", menu(cx, cx.say("settings-language"), languages, language.clone())?),
        ("clock", menu(cx, cx.say("settings-clock"), clocks, *twelve_hour)?),
        ("miles", menu(cx, cx.say("settings-distances"), units, *miles)?),
        ("weekday", menu(cx, cx.say("settings-first-weekday"), days, first_weekday.map(Day::word))?),
    ])
}

fn menu<V: PartialEq + ToString>(
    cx: &Cx<'_>,
    title: Message<'_>,
    values: impl IntoIterator<Item = (V, impl Into<String>)>,
    chosen: Option<V>,
) -> Result<Html> {
    let automatic = Choices::row("value", title).of([("", cx.say("settings-automatic"))], |_| chosen.is_none());
    Html::of(&automatic.of(values, |value| chosen.as_ref() == Some(value)))
}

/// Takes the form of the control `name`.
pub fn set(cx: &Cx<'_>, name: &str, conventions: &mut Conventions) -> Result<()> {
    match name {
        "language" => conventions.language = cx.fields.optional("value")?,
        "clock" => conventions.twelve_hour = cx.fields.optional("value")?,
        "miles" => conventions.miles = cx.fields.optional("value")?,
        "weekday" => conventions.first_weekday = cx.fields.optional("value")?,
        _ => return Err(Failure::Gone),
    }
    Ok(())
}
