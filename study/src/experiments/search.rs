//! How fast accepted suggestions bring a policy to the wish: Kelley et al.'s figures 6 and 7, and the same for audits.

use anyhow::Result;

use super::seeds::each_owner;
use crate::baseline::RandomSearch;
use crate::owner::{Owner, Score};
use crate::plot::{Curve, Figure, Sample};
use crate::trial::{Asking, Learner, by_audits, by_requests};

const ACCURACY: &str = "Accuracy, %";

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

fn curve(label: &str, days_a_step: usize, runs: &[Vec<Score>]) -> Curve {
    let steps = runs.first().map_or(0, Vec::len);
    let sample = |step: usize| Sample::of((days_a_step * step) as f64, runs.iter().map(|run| run[step].accuracy));
    let at_the_end = |part: fn(Score) -> f64| mean(runs.iter().map(|run| part(run[steps - 1])));
    let remark =
        format!("{:.1}% overshared, {:.1} rules", 100.0 * at_the_end(|it| it.leaked), at_the_end(|it| it.rules));
    Curve { label: label.into(), samples: (0..steps).map(sample).collect(), remark }
}

pub(super) fn on_requests(owners: u64) -> Result<Vec<Figure>> {
    let run = |label: &str, learner, caution, (right, slips)| {
        let trial = |seed| {
            let mut owner = Owner { slips, ..Owner::weekly(seed, right)? };
            owner.first.caution = caution;
            by_requests(&owner, seed, learner, 34)
        };
        anyhow::Ok(curve(label, 2, &each_owner(owners, trial)?))
    };
    let as_in_the_paper = (0.6, 0.0);
    let careful = (0.88, 0.04);
    let paper = |label: String, neighbours, moves| {
        run(&label, Learner::Paper(RandomSearch { neighbours, moves }), 1.0, as_in_the_paper)
    };
    let ours = run("Thereabouts", Learner::Thereabouts, 1.0, as_in_the_paper)?;
    let figure = |name, title, bands, others: Vec<Result<Curve>>| {
        let curves = std::iter::once(Ok(ours.clone())).chain(others).collect::<Result<_>>()?;
        anyhow::Ok(Figure { name, title, axes: ["Day", ACCURACY], curves, bands, columns: vec![0.0, 14.0, 34.0] })
    };
    let by_neighbours = [10, 100, 1000, 10_000, 100_000].map(|count| paper(format!("{count} neighbours"), count, 1));
    let by_moves = [1, 2, 3, 5].map(|moves| paper(format!("Moves: {moves}"), 10_000, moves));
    let variants = vec![
        run("Caution 2", Learner::Thereabouts, 2.0, as_in_the_paper),
        run("Good start, 4% slips", Learner::Thereabouts, 1.0, careful),
    ];
    Ok(vec![
        figure("weeks", "Learning from requests, ± one deviation", true, vec![paper("Random search".into(), 1000, 1)])?,
        figure("variants", "Other cautions and starts", false, variants)?,
        figure("neighbours", "Random search by neighbours, one move", false, by_neighbours.into())?,
        figure("moves", "Random search by moves, 10,000 neighbours", false, by_moves.into())?,
    ])
}

pub(super) fn on_audits(owners: u64) -> Result<Vec<Figure>> {
    let run = |(label, asking, caution): (&str, Asking, f64)| {
        let trial = |seed| {
            let mut owner = Owner::situated(seed, 49)?;
            owner.first.caution = caution;
            by_audits(&owner, seed, asking, 21)
        };
        let (runs, asked): (Vec<_>, Vec<_>) = each_owner(owners, trial)?.into_iter().unzip();
        let mut curve = curve(label, 1, &runs);
        curve.remark += &format!(", {:.0} questions", mean(asked.into_iter().map(|count| count as f64)));
        // Drop the first points. Every curve starts from no rules, far below the rest, which would squash the plot.
        curve.samples.drain(..2);
        Ok(curve)
    };
    let ways = [
        ("Ranked questions", Asking::Ranked, 1.0),
        ("Latest stints", Asking::Latest, 1.0),
        ("Ranked, caution 2", Asking::Ranked, 2.0),
    ];
    Ok(vec![Figure {
        name: "questions",
        title: "Learning from three questions a day",
        axes: ["Day", ACCURACY],
        curves: ways.into_iter().map(run).collect::<Result<_>>()?,
        bands: false,
        columns: vec![3.0, 7.0, 14.0, 21.0],
    }])
}
