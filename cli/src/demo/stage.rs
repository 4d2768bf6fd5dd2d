//! A lived-in install for `app --demo`.

use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use thereabouts_core::exchange::Relay;
use thereabouts_core::{Settings, TaskHandle};

use super::household::Household;
use super::{DAYS, Owner, relay};
use crate::network::Network;

/// The owner answers questions on the first days alone, or the rules would have settled and none would be left to try.
const ANSWERS_FOR: usize = 5;
/// The owner accepts suggestions on the first days alone, so that some are left to look at.
const ACCEPTS_FOR: usize = 2;
const FIX_EVERY: Duration = Duration::from_secs(30);

/// Lives the three weeks, pairs the contacts, and keeps everyone's fixes coming.
pub fn furnish(own: &Network, folder: &Path) -> Result<()> {
    let now = own.clock.now();
    let mut owner = Owner::move_in(own.agent.clone(), &now, 1)?;
    (0..ANSWERS_FOR).try_for_each(|day| owner.live(day, day < ACCEPTS_FOR).map(drop))?;
    (ANSWERS_FOR..DAYS).try_for_each(|day| owner.live_with_little_time(day))?;
    own.agent.set_settings(&Settings { set_up: true, ..Settings::default() }, &now)?;
    own.agent.mail().set_relay(Some(Relay { url: relay::start()?, token: None }), &now)?;
    let household = Household::gather(own, folder)?;
    owner.record_until(own.clock.now().time)?;
    own.agent.catch_up(&own.clock.now(), &TaskHandle::default())?;
    household.listen();
    let clock = own.clock.clone();
    thread::spawn(move || {
        loop {
            thread::sleep(FIX_EVERY);
            let time = clock.now().time;
            if household.take_fixes(time).and_then(|()| owner.record_until(time)).is_err() {
                break;
            }
        }
    });
    Ok(())
}
