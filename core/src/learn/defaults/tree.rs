//! Quinlan's C4.5 over canonical cells: splits by gain ratio, weighted cases, and pruning by pessimistic error.

use std::collections::BTreeMap;

use super::{Cell, Parts, Table};
use crate::policy::{Kind, Precision};

/// Each branch of a split needs at least this weight, where the average case weighs 1.
const LEAST_BRANCH: f32 = 1.0;
/// The confidence of the upper bound on a leaf's error, and the normal deviate that goes with it.
const CONFIDENCE: f32 = 0.25;
const DEVIATE: f32 = 0.6745;

/// What the owner wanted in a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Case {
    /// Where and when.
    pub cell: Cell,
    /// What they wanted.
    pub class: Precision,
    /// How much it counts beside the others.
    pub weight: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Test {
    /// Tests one kind of place against all others. A split with a branch for every kind would have so many small leaves
    /// that pruning would remove it.
    At(Option<Kind>),
    Weekend,
    /// Parts of the day are ordered, so they are cut at a threshold, which keeps hours together.
    From(u8),
}

impl Test {
    fn branch(self, cell: Cell) -> usize {
        usize::from(match self {
            Self::At(place) => cell.place == place,
            Self::Weekend => cell.weekend,
            Self::From(part) => cell.part >= part,
        })
    }

    fn split(self, cases: &[Case]) -> [Vec<Case>; 2] {
        [0, 1].map(|branch| cases.iter().filter(|case| self.branch(case.cell) == branch).copied().collect())
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Node {
    Leaf(Precision),
    Split(Test, Vec<Node>),
}

/// A pruned decision tree.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree(Node);

impl Tree {
    /// The tree for `cases`, in which a refusal weighs `caution` times as much. With no cases it shares nothing.
    pub fn learn(cases: &[Case], caution: f32) -> Self {
        let weigh = |case: &Case| case.weight * if case.class == Precision::Nothing { caution } else { 1.0 };
        let scale = cases.len() as f32 / cases.iter().map(weigh).sum::<f32>().max(f32::MIN_POSITIVE);
        // Cases with the same cell and class always take the same branch. Merging them makes a year of cases as cheap
        // as a week.
        let mut alike: BTreeMap<(Cell, Precision), f32> = BTreeMap::new();
        cases.iter().for_each(|case| *alike.entry((case.cell, case.class)).or_default() += weigh(case) * scale);
        let cases: Vec<Case> = alike.into_iter().map(|((cell, class), weight)| Case { cell, class, weight }).collect();
        Self(prune(&grow(&cases), &cases, Precision::Nothing).0)
    }

    /// What it gives in `cell`.
    pub fn classify(&self, cell: Cell) -> Precision {
        let mut node = &self.0;
        loop {
            match node {
                Node::Leaf(class) => return *class,
                Node::Split(test, branches) => node = &branches[test.branch(cell)],
            }
        }
    }

    /// What it gives in every cell.
    pub fn table(&self, parts: Parts) -> Table {
        Table::new(parts, |cell| self.classify(cell))
    }
}

fn by_class(cases: &[Case]) -> [f32; 4] {
    let mut weights = [0.0; 4];
    cases.iter().for_each(|case| weights[case.class as usize] += case.weight);
    weights
}

fn weight(cases: &[Case]) -> f32 {
    cases.iter().map(|case| case.weight).sum()
}

fn entropy(weights: &[f32]) -> f32 {
    let total: f32 = weights.iter().sum();
    weights.iter().filter(|&&weight| weight > 0.0).map(|weight| -weight / total * (weight / total).log2()).sum()
}

/// Leaves get their classes when the tree is pruned.
fn grow(cases: &[Case]) -> Node {
    match best_test(cases) {
        Some(test) => Node::Split(test, test.split(cases).iter().map(|branch| grow(branch)).collect()),
        None => Node::Leaf(Precision::Nothing),
    }
}

/// The test with the best gain ratio, among those whose gain is at least average.
fn best_test(cases: &[Case]) -> Option<Test> {
    let total = weight(cases);
    let before = entropy(&by_class(cases));
    let judge = |test: Test| {
        let mut branches = [[0.0; 4]; 2];
        cases.iter().for_each(|case| branches[test.branch(case.cell)][case.class as usize] += case.weight);
        let sizes: [f32; 2] = branches.map(|branch| branch.iter().sum());
        let after: f32 = branches.iter().zip(&sizes).map(|(branch, size)| size * entropy(branch)).sum();
        let gain = before - after / total;
        let is_sound = gain > 1e-4 && sizes.iter().all(|&size| size >= LEAST_BRANCH);
        is_sound.then(|| (test, gain, gain / entropy(&sizes)))
    };
    let last = cases.iter().map(|case| case.cell.part).max()?;
    let best = |tests: &mut dyn Iterator<Item = Test>| tests.filter_map(judge).max_by(|a, b| a.1.total_cmp(&b.1));
    let threshold = best(&mut (1..=last).map(Test::From));
    let place = best(&mut Cell::places().map(Test::At));
    let tests: Vec<_> = [judge(Test::Weekend), threshold, place].into_iter().flatten().collect();
    let average = tests.iter().map(|(_, gain, _)| gain).sum::<f32>() / tests.len() as f32;
    let strong = tests.into_iter().filter(|(_, gain, _)| *gain >= average - 1e-4);
    strong.max_by(|a, b| a.2.total_cmp(&b.2)).map(|(test, ..)| test)
}

/// Returns the best of three options, with its expected errors: a single leaf, `node` with its branches pruned, or its
/// largest branch raised into its place. A branch that no case reaches gets its parent's class.
fn prune(node: &Node, cases: &[Case], inherited: Precision) -> (Node, f32) {
    if cases.is_empty() {
        return (Node::Leaf(inherited), 0.0);
    }
    let weights = by_class(cases);
    // A tie goes to the coarser class.
    let heavier =
        |best: Precision, next: Precision| if weights[next as usize] > weights[best as usize] { next } else { best };
    let class = Precision::ALL.into_iter().fold(Precision::Nothing, heavier);
    let leaf = (Node::Leaf(class), pessimistic_errors(weight(cases), weight(cases) - weights[class as usize]));
    let Node::Split(test, branches) = node else { return leaf };
    let shares = test.split(cases);
    let (pruned, errors): (Vec<Node>, Vec<f32>) =
        branches.iter().zip(&shares).map(|(branch, cases)| prune(branch, cases, class)).unzip();
    let largest = pruned.iter().zip(&shares).max_by(|a, b| weight(a.1).total_cmp(&weight(b.1)));
    let raised = largest.map(|(branch, _)| prune(branch, cases, class));
    let kept = (Node::Split(*test, pruned), errors.iter().sum());
    raised.into_iter().chain([kept]).fold(leaf, |best, next| if next.1 + 0.1 < best.1 { next } else { best })
}

/// The upper bound, at [`CONFIDENCE`], on the errors of a leaf that got `errors` of `total` wrong.
pub(super) fn pessimistic_errors(total: f32, errors: f32) -> f32 {
    let wilson = |errors: f32| {
        let rate = ((errors + 0.5) / total).min(1.0);
        let square = DEVIATE * DEVIATE / total;
        let spread = (square * rate * (1.0 - rate) + square * square / 4.0).sqrt();
        total * (rate + square / 2.0 + spread) / (1.0 + square)
    };
    if errors >= 1.0 {
        return wilson(errors);
    }
    // The normal approximation fails below one error, where the binomial has a closed form.
    let faultless = total * (1.0 - CONFIDENCE.powf(1.0 / total));
    faultless + errors.max(0.0) * (wilson(1.0) - faultless)
}

#[cfg(test)]
mod tests {
    use super::pessimistic_errors;

    #[test]
    fn pessimistic_errors_are_those_of_quinlans_example() {
        for (total, errors, rate) in [(6.0, 0.0, 0.206), (9.0, 0.0, 0.143), (1.0, 0.0, 0.75), (16.0, 1.0, 0.157)] {
            assert!((pessimistic_errors(total, errors) / total - rate).abs() < 0.004, "{errors} of {total}");
        }
    }
}
