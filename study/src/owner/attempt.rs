//! An owner's first attempt at writing their wish down.

use fastrand::Rng;
use thereabouts_core::Result;
use thereabouts_core::policy::{Day, Policy, TimeOfDay, Window};

use super::random::pick;

/// Adds random mistakes to `wish`, one at a time, until its `accuracy` is within two percentage points of `right`.
pub(super) fn spoil(
    rng: &mut Rng,
    wish: &Policy,
    right: f64,
    accuracy: impl Fn(&Policy) -> Result<f64>,
) -> Result<Policy> {
    let mut policy = wish.clone();
    loop {
        let mut next = policy.clone();
        mistake(rng, &mut next);
        match accuracy(&next)? - right {
            ..-0.02 => {}
            ..=0.02 => return Ok(next),
            _ => policy = next,
        }
    }
}

/// The wrong hours, the wrong days, a forgotten window or rule, or a contact in the wrong group.
fn mistake(rng: &mut Rng, policy: &mut Policy) {
    let at = rng.usize(..policy.rules.len());
    let is_last = policy.rules.len() <= 2;
    let when = &mut policy.rules[at].when;
    if when.is_empty() {
        when.push(Window::new(&Day::ALL, TimeOfDay::START, TimeOfDay::END));
    }
    let nth = rng.usize(..when.len());
    let has_others = when.len() > 1;
    let window = &mut when[nth];
    let mut shifted = |time: TimeOfDay, other: TimeOfDay, [least, most]: [i32; 2]| {
        Some(TimeOfDay((i32::from(time.0) + 60 * rng.i32(-5..=5)).clamp(least, most) as u16))
            .filter(|&new| new != other)
            .unwrap_or(time)
    };
    let from = shifted(window.from, window.to, [0, 1380]);
    let to = shifted(window.to, window.from, [60, 1440]);
    match rng.u8(..20) {
        0..6 => window.from = from,
        6..12 => window.to = to,
        12..15 => toggle(&mut window.days, pick(rng, &Day::ALL)),
        15 => window.days = pick(rng, &[&Day::ALL[..], &Day::WEEKDAYS]).to_vec(),
        16 if has_others => drop(when.remove(nth)),
        17 if !is_last => drop(policy.rules.remove(at)),
        _ => {
            let group = rng.usize(..policy.groups.len());
            toggle(&mut policy.groups[group].members, pick(rng, &policy.contacts));
        }
    }
}

/// Adds `item` or removes it, but never leaves `items` empty.
fn toggle<T: Ord>(items: &mut Vec<T>, item: T) {
    match items.iter().position(|other| *other == item) {
        Some(at) if items.len() > 1 => drop(items.remove(at)),
        Some(_) => {}
        None => items.push(item),
    }
    items.sort();
}
