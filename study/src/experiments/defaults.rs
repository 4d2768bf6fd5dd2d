//! Accuracy loss against the number of defaults, the granularity of time and caution: Ravichandran et al.'s figures 5
//! to 7. As there, owners audit every stint of a week, and the loss is counted on their answers.

use anyhow::Result;
use thereabouts_core::learn::EvidenceSnapshot;
use thereabouts_core::learn::defaults::{
    Mistakes, Parts, Period, Profile, Requester, Table, Tree, cross_validate, periods,
};
use thereabouts_core::policy::{ANYONE, Precision};

use super::seeds::each_owner;
use crate::mining::clusters;
use crate::owner::Owner;
use crate::plot::{Curve, Figure, Sample};
use crate::trial::audit_all;

const GROUPS: [&str; 4] = ["Family", "Friends", "Colleagues", ANYONE];

pub(super) fn figures(owners: u64) -> Result<Vec<Figure>> {
    let snapshots = each_owner(2 * owners, |seed| {
        let mut snapshot = audit_all(&Owner::situated(seed, 8)?, seed, 7);
        // The paper knows only allow and deny.
        snapshot
            .observations
            .iter_mut()
            .filter(|one| one.wanted > Precision::Nothing)
            .for_each(|one| one.wanted = Precision::Exact);
        Ok(snapshot)
    })?;
    let (mined_from, newcomers) = snapshots.split_at(snapshots.len() / 2);
    let profiles: Vec<Profile> = mined_from.iter().map(Profile::of).collect();
    let by_count = |group: &str, count: u8| {
        let defaults = clusters(&profiles, Requester::of(group), count.into());
        Ok(newcomers.iter().map(|snapshot| best_default(snapshot, group, &defaults)).collect())
    };
    let by_hours = |group: &str, hours| {
        snapshots.iter().map(|snapshot| own_tree(snapshot, group, Parts::of_hours(hours)?, 1.0)).collect()
    };
    let by_caution = |group: &str, caution: u8| {
        snapshots.iter().map(|snapshot| own_tree(snapshot, group, Parts::SIX, caution.into())).collect()
    };
    Ok(vec![
        figure("defaults", "The best mined default, for a newcomer", "Defaults", &[1, 2, 3, 4, 6], by_count)?,
        figure(
            "granularity",
            "An owner's own tree, by granularity",
            "Hours in a part",
            &[1, 2, 3, 4, 6, 8, 12],
            by_hours,
        )?,
        figure("caution", "An owner's own tree, by caution", "Caution", &[1, 2, 5, 10], by_caution)?,
    ])
}

/// A curve for each group, from each owner's loss at each of `xs`.
fn figure(
    name: &'static str,
    title: &'static str,
    axis: &'static str,
    xs: &[u8],
    losses: impl Fn(&str, u8) -> Result<Vec<f64>>,
) -> Result<Figure> {
    let curve = |group: &str| {
        let samples = xs.iter().map(|&x| Ok(Sample::of(x.into(), losses(group, x)?))).collect::<Result<_>>()?;
        Ok(Curve { label: group.into(), samples, remark: String::new() })
    };
    let curves = GROUPS.into_iter().map(curve).collect::<Result<_>>()?;
    let columns = xs.iter().map(|&x| x.into()).collect();
    Ok(Figure { name, title, axes: [axis, "Accuracy loss, %"], curves, bands: false, columns })
}

fn best_default(snapshot: &EvidenceSnapshot, group: &str, defaults: &[(f32, Table)]) -> f64 {
    let periods = periods(snapshot, group, Parts::SIX);
    let loss = |(_, table): &(f32, Table)| {
        let mut mistakes = Mistakes::default();
        mistakes.count(table, &periods);
        f64::from(mistakes.accuracy_loss(1.0))
    };
    defaults.iter().map(loss).fold(1.0, f64::min)
}

/// The cross-validated accuracy loss of a tree learned from the owner's own answers.
fn own_tree(snapshot: &EvidenceSnapshot, group: &str, parts: Parts, caution: f32) -> Result<f64> {
    let mut snapshot = snapshot.clone();
    snapshot.policy.caution = caution.into();
    let table = |periods: &Vec<Period>| {
        Tree::learn(&periods.iter().filter_map(|period| period.tagged(caution)).collect::<Vec<_>>(), caution)
            .table(parts)
    };
    let mistakes =
        cross_validate(&[periods(&snapshot, group, parts)], |audiences| Ok(audiences.iter().map(table).collect()))?;
    Ok(mistakes.unwrap_or_default().accuracy_loss(caution).into())
}
