//! A job's progress, and then its outcome.

use askama::Template;
use thereabouts_core::Result;

use crate::HostAction;
use crate::context::Cx;
use crate::fields::gone;
use crate::parts::icon;
use crate::response::{Page, Step, Tab, sentence};
use crate::worker::Job;

#[derive(Template)]
#[template(path = "working.html")]
struct Working {
    job: Job,
    is_phone: bool,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let Some(job) = cx.app.worker.job() else { return super::today::page(cx) };
    let title = match &job.outcome {
        Some(Ok(finished)) => finished.title,
        Some(Err(_)) => "That did not work",
        None => job.title,
    };
    // A file that waits to be saved is followed too, since the host says only later that it has been.
    let may_change = job.outcome.as_ref().is_none_or(|outcome| outcome.as_ref().is_ok_and(|it| it.file.is_some()));
    let page = Page::new(cx.settings.set_up.then_some(Tab::Today), title, &Working { job, is_phone: cx.is_phone() })?;
    Ok(if may_change { page.live() } else { page })
}

pub fn act(cx: &Cx<'_>) -> Result<Step> {
    match cx.fields.text("do") {
        "cancel" => {
            cx.app.worker.job().and_then(|job| job.task).into_iter().for_each(|task| task.cancel());
            Ok(Step::Stay)
        }
        "save" => cx.hand_to_host(HostAction::SaveFile { file: cx.app.outgoing_file().ok_or_else(gone)? }),
        _ => {
            let job = cx.app.worker.put_away().ok_or_else(gone)?;
            let has_failed = matches!(job.outcome, Some(Err(_)));
            if !has_failed {
                cx.app.files.clear()?;
            }
            Ok(Step::Go(job.next[usize::from(has_failed)].into()))
        }
    }
}
