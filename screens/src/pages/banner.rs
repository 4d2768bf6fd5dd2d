//! The banner that stands on every page during a call for help, in either direction.

use thereabouts_core::Status;

use super::today_household;
use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Row, Rows};
use crate::response::{Calls, Page, Tab};

/// It leaves out the calls that the page itself shows.
pub fn rows(cx: &Cx<'_>, status: &Status, shown: &Calls) -> Rows {
    if *shown == Calls::All {
        return Rows::new("", []);
    }
    let callers = status.callers.iter().filter(|name| *shown != Calls::From(String::clone(name)));
    let theirs =
        callers.map(|name| Row::new("bell", cx.say("notice-call").with("name", name)).to(cx.links.person(name)));
    let own =
        status.call_for_help.iter().filter(|_| *shown != Calls::Own).map(|it| today_household::own_call_row(cx, it));
    Rows::new("", theirs.chain(own).map(Row::warning))
}

/// An empty page, from which the script takes the banner for a page that is not live.
pub fn page(_: &Cx<'_>) -> Result<Page> {
    Page::new(Tab::Today, "", &Rows::new("", []))
}
