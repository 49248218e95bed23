//! The search for a whole strategy.

use std::{
    num::NonZero,
    ops::ControlFlow,
    time::{Duration, Instant},
};

use cowbell::{Heuristic, Progress, Solution, SolveError, Solver};
use pyo3::prelude::*;
use serde_json::json;

use crate::{
    board::Board,
    interrupts::Interrupts,
    json::{Options, bad, refusal, write},
    strategy::Strategy,
};

/// The strategy, if there is one, and the keys of the summary that are not its figures.
#[pyfunction]
pub fn solve(
    py: Python,
    board: &Board,
    clues: &str,
    options: &str,
    show: Option<Py<PyAny>>,
) -> PyResult<(Option<Strategy>, String)> {
    let options = Options::parse(options)?;
    let solver = solver(board, &options)?.clues(&board.clues(clues)?);
    let limit = options.get("time_limit")?.map(Duration::try_from_secs_f64).transpose();
    let (limit, started) = (limit.map_err(bad("time_limit"))?, Instant::now());
    let outcome = Interrupts::during(py, |interrupts| {
        solver.solve_watched(None, |progress: &Progress| {
            let figures =
                (progress.fraction_done(), progress.lower_bound(), progress.upper_bound());
            let tell = |py: Python| show.iter().try_for_each(|it| it.call1(py, figures).map(drop));
            match interrupts.came_or(tell) || limit.is_some_and(|it| started.elapsed() >= it) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        })
    })?;
    let (strategy, mut keys, proved, stopped, nodes) = match outcome {
        Ok(Solution { strategy, proved, lower_bound, stopped, nodes, .. }) => {
            let mut keys = json!({ "lower_bound": lower_bound });
            if options.get("most_wins")? == Some(true) {
                keys["wins"] = strategy.wins().into();
            }
            (Some(Strategy(strategy)), keys, proved, stopped, nodes)
        }
        Err(SolveError::NoStrategy { secrets, proved, stopped, nodes, .. }) => {
            (None, json!({ "secrets": secrets }), proved, stopped, nodes)
        }
        Err(SolveError::NoneBelow { secrets, lower_bound, proved, stopped, nodes, .. }) => (
            None,
            json!({ "secrets": secrets, "lower_bound": lower_bound }),
            proved,
            stopped,
            nodes,
        ),
        Err(error) => return Err(refusal(error)),
    };
    (keys["proved"], keys["stopped"], keys["nodes"]) =
        (proved.into(), stopped.into(), nodes.into());
    Ok((strategy, write(&keys)?))
}

fn solver(board: &Board, options: &Options) -> PyResult<Solver> {
    let mut solver = Solver::new(&board.rules).memory(options.memory()?);
    solver = options.apply("within_moves", solver, Solver::within_moves)?;
    solver = options.apply("worst_case", solver, Solver::worst_case)?;
    solver = options.apply("most_wins", solver, Solver::most_wins)?;
    solver = options.apply("consistent", solver, Solver::consistent)?;
    solver = options.apply("below", solver, Solver::below)?;
    solver = options.apply("width", solver, |it, width: NonZero<usize>| it.width(width.get()))?;
    let threads = options.get("threads")?.or_else(|| std::thread::available_parallelism().ok());
    solver = solver.threads(threads.map_or(1, NonZero::get));
    if let Some(opening) = options.value("opening") {
        solver = solver.opening(board.reader().guess(opening).map_err(bad("opening"))?);
    }
    Ok(match options.get::<String>("strategy")?.as_deref() {
        None | Some("optimal") => solver,
        Some("knuth") => solver.heuristic(Heuristic::Knuth),
        Some("parts") => solver.heuristic(Heuristic::Parts),
        Some("size") => solver.heuristic(Heuristic::Size),
        Some("entropy") => solver.heuristic(Heuristic::Entropy),
        Some("first") => solver.heuristic(Heuristic::First),
        Some(_) => {
            return Err(bad("strategy")("use optimal, knuth, parts, size, entropy or first"));
        }
    })
}
