//! `cowbell score`, `solve` and `verify`.

mod files;
mod foreign;
mod known_answers;
#[cfg(unix)]
mod long_runs;

use serde_json::json;

use crate::support::cowbell;

#[test]
fn score_counts_and_refuses() {
    assert_eq!(cowbell("score 427 207").stdout, "1 bull, 1 cow\n");
    assert_eq!(cowbell("score 089 012 --json").json(), json!({"bulls": 1, "cows": 0}));
    let lettered = cowbell("score --rules mastermind --alphabet RGBYOP rgby RRGG --json");
    assert_eq!(lettered.json(), json!({"bulls": 1, "cows": 1}));
    let largest = cowbell("score --length 10 --symbols 36 0123456XYZ Z123456YX0");
    assert_eq!(largest.stdout, "6 bulls, 4 cows\n");
    cowbell("score --rules 1A2B 1234 1123").assert_fails(2, "digits may not repeat");
    cowbell("score --length 17 1 1").assert_fails(2, "1 to 16 positions");
    cowbell("score --symbols 37 1 1").assert_fails(2, "2 to 36 symbols");
}

#[test]
fn clues_count_towards_the_move_limit_but_not_the_total() {
    let solved = cowbell("solve 012=0,1 021=1,0 345=1,0 354=1,0 --json").json();
    assert_eq!(
        (&solved["secrets"], &solved["total"], &solved["proved"]),
        (&json!(8), &json!(19), &json!(true))
    );
    let limited =
        |moves| cowbell(&format!("solve 012=0,1 021=1,0 345=1,0 354=1,0 --moves {moves}"));
    assert_eq!(limited(7).status, 0);
    limited(6).assert_fails(1, "no strategy finds every secret within 6 moves");
    limited(2).assert_fails(1, "within 2 moves");
}

#[test]
fn the_worst_case_opening_and_width_are_honoured() {
    let worst = cowbell("solve --rules mastermind --worst-case --json").json();
    assert_eq!(
        (&worst["worst"], &worst["total"], &worst["proved"]),
        (&json!(5), &json!(5626), &json!(true))
    );
    let opened = cowbell("solve --rules mastermind --opening 1122 --json").json();
    assert_eq!((&opened["opening"], &opened["total"]), (&json!("1122"), &json!(5702)));
    let narrow = cowbell("solve --rules mastermind --width 1 --json").json();
    assert_eq!(narrow["proved"], false);
    assert!(narrow["lower_bound"].as_u64() < Some(5625) && narrow["total"].as_u64() > Some(5625));
    assert!(cowbell("solve --width 1").stdout.contains("An upper bound"));
}

#[test]
fn requests_that_cannot_be_met_say_why() {
    for (args, status, message) in [
        ("012=0,0 345=0,0 678=0,0", 1, "clues 1, 2 and 3"),
        ("012=3,0", 1, "already won"),
        ("012=2,1", 2, "impossible"),
        ("--opening 01", 2, "a code has 3"),
        ("--consistent --opening 001", 2, "not a consistent guess"),
        ("--strategy knuth --width 3", 2, "needs --strategy optimal"),
        ("--rules mastermind --strategy first --moves 8", 1, "that was tried"),
        ("--rules super --length 8 --symbols 9", 2, "16777216"),
        ("--rules super --memory 1M", 2, "raise --memory"),
        ("--width 0", 2, "--width"),
        ("--time-limit soon", 2, "seconds"),
        ("--rules super --out missing/file.json", 2, "cannot write"),
    ] {
        cowbell(&format!("solve {args}")).assert_fails(status, message);
    }
}

#[test]
fn below_finds_a_strategy_or_proves_that_there_is_none() {
    let below =
        |terms: &str| cowbell(&format!("solve --rules mastermind --symbols 7 --below {terms}"));
    assert_eq!(below("11229 --json").json()["total"], 11228);
    below("11228").assert_fails(1, "proved: no strategy has a total below 11228");
    let none = below("11228 --json").json();
    assert_eq!(
        (&none["total"], &none["proved"], &none["lower_bound"]),
        (&json!(null), &json!(true), &json!(11228))
    );
    below("11229 --opening 1111")
        .assert_fails(1, "no strategy with this opening has a total below");
    below("11228 --time-limit 0").assert_fails(1, "undecided, since the search was stopped");
    below("11228 --width 1").assert_fails(1, "undecided, since only the most promising");
    below("11229 --strategy knuth").assert_fails(2, "--below needs --strategy optimal");
    below("11229 --worst-case").assert_fails(2, "cannot be used with");

    let easy = cowbell("solve --rules super --below 190000");
    assert!(easy.stdout.contains("Below 190000, as asked, and an upper bound."), "{}", easy.stdout);
    cowbell("solve --rules super --below 165000").assert_fails(1, "proved: no strategy");
}
