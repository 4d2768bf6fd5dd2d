//! A job's progress, and then its outcome.

use askama::Template;
use thereabouts_core::AgentError;
use thereabouts_wording::Wording;

use crate::HostAction;
use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::icon;
use crate::response::{Page, Step, Tab};
use crate::worker::{Finished, Job};

#[derive(Template)]
#[template(path = "working.html")]
struct Working {
    words: Wording,
    job: Job,
    is_phone: bool,
    is_answering: bool,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let Some(mut job) = cx.app.worker.job() else { return super::today::page(cx) };
    if let Some(Ok(finished @ Finished { has_expired: true, .. })) = &mut job.outcome {
        *finished = Finished::new(cx.say("working-expired-title"), [cx.say("working-expired-text")]);
    }
    // The owner asked for this, so it is not shown as a failure.
    if let Some(outcome @ Err(AgentError::Cancelled)) = &mut job.outcome {
        *outcome = Ok(Finished::new(cx.say("working-cancelled-title"), [cx.say("working-cancelled-text")]));
    }
    if let Some(Ok(finished @ Finished { import: Some(summary), .. })) = &job.outcome {
        return super::imported::page(cx, finished, summary);
    }
    if let Some(Err(error)) = &job.outcome
        && let Some(names) = super::data::devices_to_choose_from(error)
    {
        return super::import_devices::page(cx, names);
    }
    let title = match &job.outcome {
        Some(Ok(finished)) => finished.title.clone(),
        Some(Err(_)) => cx.say("working-failed-title").into(),
        None => job.title.clone(),
    };
    // A file that waits to be saved is followed too, since the host says only later that it has been.
    let may_change = job.outcome.as_ref().is_none_or(|outcome| outcome.as_ref().is_ok_and(|it| it.file.is_some()));
    let page = Page::new(
        cx.settings.set_up.then_some(Tab::Today),
        title,
        &Working { words: cx.words.clone(), job, is_phone: cx.is_phone(), is_answering: cx.settings.logging },
    )?;
    Ok(if may_change { page.live() } else { page })
}

pub fn act(cx: &Cx<'_>) -> Result<Step> {
    match cx.fields.text("do") {
        "cancel" => {
            cx.app.worker.job().and_then(|job| job.task).into_iter().for_each(|task| task.cancel());
            Ok(Step::Stay)
        }
        "save" => cx.hand_to_host(HostAction::SaveFile { file: cx.app.outgoing_file().ok_or(Failure::Gone)? }),
        _ => {
            let job = cx.app.worker.put_away().ok_or(Failure::Gone)?;
            let has_failed = matches!(job.outcome, Some(Err(_)));
            if !has_failed {
                cx.app.files.clear()?;
            }
            Ok(Step::Go(job.next[usize::from(has_failed)].clone()))
        }
    }
}
