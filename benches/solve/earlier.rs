//! This build beside an earlier release, on one thread.

use std::{path::Path, process::Command};

use serde_json::Value;

use super::{Measured, board_options, cowbell, median, rows, solve_by};

const HARD: [(&str, u64); 4] =
    [("p5c6r", 36721), ("p5c8n", 34444), ("p4c10r", 55632), ("p4c11n", 43537)];
/// A pair is run again, up to this many times, until it has taken this long.
const MOST_PAIRS: usize = 31;
const ENOUGH_SECONDS: f64 = 15.0;

pub fn hard_boards(earlier: &Path) {
    let compare = |(board, total)| compare(earlier, board, &board_options(board), total);
    let product: f64 = HARD.map(compare).iter().product();
    println!("geometric mean of the ratios: {:.2}", product.powf(1.0 / HARD.len() as f64));
}

pub fn table(earlier: &Path) {
    let mut ratios = Vec::new();
    for cells in rows(include_str!("results.tsv")) {
        let (name, options) = (cells[0], cells[1]);
        ratios.push((compare(earlier, name, options, cells[2].parse().unwrap()), name.to_owned()));
        if let Some(total) = cells.get(4) {
            let (name, options) =
                (format!("{name}, worst case"), format!("{options} --worst-case"));
            ratios.push((compare(earlier, &name, &options, total.parse().unwrap()), name));
        }
    }
    ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    println!("the lowest ratios: {:.2?}", &ratios[..5]);
}

/// How many times as fast this build is. Taking turns spreads the machine's noise over both.
fn compare(earlier: &Path, name: &str, options: &str, total: u64) -> f64 {
    let (options, mut pairs, mut seconds) = (format!("{options} --threads 1"), Vec::new(), 0.0);
    while pairs.len() < MOST_PAIRS && seconds < ENOUGH_SECONDS {
        let theirs = solve_by(Command::new(earlier), &options, total);
        let ours = solve_by(cowbell(), &options, total);
        seconds += theirs.seconds + ours.seconds;
        pairs.push((theirs, ours));
    }
    let (theirs, ours) = pairs.into_iter().unzip();
    let (theirs, ours) = (median(theirs), median(ours));
    let ratio = theirs.seconds / ours.seconds;
    let show = |run: Measured| {
        let summary: Value = serde_json::from_str(&run.output).unwrap();
        format!("{run} {:>9} nodes", summary["nodes"].to_string())
    };
    println!("{name:22} earlier {}   now {}   ratio {ratio:.2}", show(theirs), show(ours));
    ratio
}
