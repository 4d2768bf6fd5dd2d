//! Default policies from many owners' profiles, as in section 5.2 of Ravichandran et al.: k-means, then a tree for
//! each cluster.

use fastrand::Rng;
use thereabouts_core::learn::defaults::{Audience, Case, Defaults, Mined, Parts, Profile, Requester, Table, Tree};
use thereabouts_core::policy::Precision;

const RESTARTS: u64 = 10;
const MOST_ROUNDS: usize = 50;

/// For each cell, the fraction of the cluster that shares there.
type Centre = Vec<f32>;

/// At most `most` defaults for each kind of group in `profiles`.
pub fn mine(profiles: &[Profile], most: usize) -> Defaults {
    let for_requester = |requester| {
        clusters(profiles, requester, most).into_iter().map(move |(part, table)| {
            let shared = Parts::SIX.cells().filter(|&cell| table.get(cell) > Precision::Nothing).collect();
            Mined { requester, part, shared }
        })
    };
    Defaults { defaults: Requester::ALL.into_iter().flat_map(for_requester).collect() }
}

/// Each cluster's part of the profiles, and its policy, largest first. Clusters that come to one policy are joined.
pub fn clusters(profiles: &[Profile], requester: Requester, most: usize) -> Vec<(f32, Table)> {
    let audiences = profiles.iter().flat_map(|profile| &profile.audiences);
    let audiences: Vec<&Audience> = audiences.filter(|audience| audience.requester == requester).collect();
    let tries = (0..RESTARTS).filter(|_| most > 0 && !audiences.is_empty()).map(|seed| k_means(&audiences, most, seed));
    let best = tries.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, clusters)| clusters).unwrap_or_default();
    let mut found: Vec<(f32, Table)> = vec![];
    for members in best.iter().filter(|members| !members.is_empty()) {
        let part = members.len() as f32 / audiences.len() as f32;
        let table = tree(members).table(Parts::SIX);
        match found.iter_mut().find(|(_, known)| *known == table) {
            Some((known, _)) => *known = (*known + part).min(1.0),
            None => found.push((part, table)),
        }
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    found
}

/// Fits a tree to a cluster. It uses a caution of 1, because each profile already reflects its owner's caution.
fn tree(members: &[&Audience]) -> Tree {
    let entries = members.iter().flat_map(|audience| &audience.entries);
    let class = |shared| if shared { Precision::Exact } else { Precision::Nothing };
    let cases = entries.map(|entry| Case { cell: entry.cell, class: class(entry.shared), weight: entry.weight });
    Tree::learn(&cases.collect::<Vec<_>>(), 1.0)
}

/// The squared distance to a centre. Each cell is weighted by the owner's time there, so what their tree predicts for
/// unvisited cells has no effect.
fn distance(audience: &Audience, centre: &Centre) -> f32 {
    let apart = audience
        .entries
        .iter()
        .map(|entry| (entry.weight, f32::from(entry.shared) - centre[Parts::SIX.index(entry.cell)]));
    apart.map(|(weight, apart)| weight * apart * apart).sum()
}

/// The weighted mean of a cluster. A cell that no member has visited gets the mean over all cells.
fn centre(members: &[&Audience]) -> Centre {
    let mut sums = vec![(0.0, 0.0); Parts::SIX.cells().count()];
    for entry in members.iter().flat_map(|audience| &audience.entries) {
        let (shared, all) = &mut sums[Parts::SIX.index(entry.cell)];
        *shared += entry.weight * f32::from(entry.shared);
        *all += entry.weight;
    }
    let (shared, all) = sums.iter().fold((0.0, f32::MIN_POSITIVE), |total, sum| (total.0 + sum.0, total.1 + sum.1));
    sums.into_iter().map(|sum| if sum.1 > 0.0 { sum.0 / sum.1 } else { shared / all }).collect()
}

/// The index of the nearest centre, and the distance to it.
fn nearest(audience: &Audience, centres: &[Centre]) -> (usize, f32) {
    let distances = centres.iter().map(|centre| distance(audience, centre)).enumerate();
    distances.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0, 1.0))
}

/// Lloyd's algorithm with k-means++ seeding. Returns the total distance and the clusters.
fn k_means<'a>(audiences: &[&'a Audience], count: usize, seed: u64) -> (f32, Vec<Vec<&'a Audience>>) {
    let mut rng = Rng::with_seed(seed);
    let mut centres = vec![];
    let mut clusters = vec![];
    while centres.len() < count {
        let odds: Vec<f32> = audiences.iter().map(|audience| nearest(audience, &centres).1).collect();
        let mut left = rng.f32() * odds.iter().sum::<f32>();
        let drawn = odds.iter().position(|odds| {
            left -= odds;
            left <= 0.0
        });
        centres.push(centre(&[audiences[drawn.unwrap_or(0)]]));
    }
    for _ in 0..MOST_ROUNDS {
        let mut next = vec![vec![]; count];
        audiences.iter().for_each(|&audience| next[nearest(audience, &centres).0].push(audience));
        if next == clusters {
            break;
        }
        clusters = next;
        centres = clusters.iter().map(|members| centre(members)).collect();
    }
    (audiences.iter().map(|audience| nearest(audience, &centres).1).sum(), clusters)
}
