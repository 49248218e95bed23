//! Checks the book against the search, or writes it anew.

use std::{collections::BTreeSet, fmt::Write};

use super::*;
use crate::{
    coach::position::Position,
    rules::{Dice, testing},
    solver::{Effort, Engine, Solver, Strategy},
};

/// With fewer candidates, a search takes no time.
fn fewest(chapter: Chapter) -> u64 {
    if chapter.frees_guesses { 300 } else { 150 }
}

fn write(name: &str, rows: &str) {
    std::fs::write(format!("{}/src/coach/book/{name}", env!("CARGO_MANIFEST_DIR")), rows).unwrap();
}

fn standard(rules: &Rules, clues: &str) -> Position {
    Position::new(rules, &clues.split(' ').map(|clue| clue.parse().unwrap()).collect::<Vec<_>>())
}

/// Every position that is worth a row, once, the deepest first.
fn positions(chapter: Chapter) -> Vec<Position> {
    let rules = &chapter.rules();
    if chapter.preset == Preset::Super {
        return provable_positions_of_super();
    }
    let (mut all, mut level) = (Vec::new(), vec![Position::new(rules, &[])]);
    for _ in 0..chapter.depth {
        let mut next = BTreeSet::new();
        // Few people open with a repeated digit, and the search is mostly quick after one.
        let is_usual = |at: &&Position| {
            !chapter.frees_guesses || at.clues.iter().all(|clue| !clue.guess.has_repeats())
        };
        for position in level.iter().filter(is_usual) {
            for guess in testing::guesses(rules) {
                for (reply, size) in position.parts(guess) {
                    if (fewest(chapter)..position.count).contains(&u64::from(size)) {
                        let clues = [&position.clues[..], &[Clue::new(guess, reply)]].concat();
                        next.insert(StandardForm::of(rules, &clues).clues);
                    }
                }
            }
        }
        let next = next.iter().map(|clues| standard(rules, clues)).collect();
        all.append(&mut std::mem::replace(&mut level, next));
    }
    all.into_iter().chain(level).rev().collect()
}

/// Where two moves of the best strategy known lead, if the proof takes seconds and not minutes.
fn provable_positions_of_super() -> Vec<Position> {
    let rules = &SUPER.rules();
    let next = |at: Position| {
        let (guess, _) = best_known(rules, &at.clues, None).unwrap().unwrap();
        at.parts(guess).into_iter().map(move |(reply, _)| at.after(rules, Clue::new(guess, reply)))
    };
    let second = next(Position::new(rules, &[])).flat_map(next);
    let provable = second.filter(|at| (200..=750).contains(&at.count));
    provable.map(|at| standard(rules, &StandardForm::of(rules, &at.clues).clues)).collect()
}

fn rows(chapter: Chapter) -> String {
    let (rules, mut rows) = (chapter.rules(), String::new());
    let mut engine = Engine::new(&rules);
    for Position { clues, .. } in positions(chapter) {
        let key = chapter.key(&StandardForm::of(&rules, &clues));
        let mut best = |limit| engine.best(&clues, limit, Effort::unlimited()).unwrap();
        let least = best(None).unwrap().1;
        // On a large board each search is dear, and `check` shows that the rules' moves are enough.
        let (mut moves, mut tighter) = (rules.moves() - clues.len() as u32, Vec::new());
        let is_small = rules.secret_count() < 5000;
        let mut top = best(is_small.then_some(moves)).unwrap();
        assert_eq!(top.1, least, "{key}");
        for limit in (1..moves).rev().take_while(|_| is_small) {
            match best(Some(limit)) {
                Some(found) if found.1 == least => (top, moves) = (found, limit),
                Some((guess, total)) => tighter.push(format!("{limit}\t{guess}\t{total}")),
                None => {
                    tighter.push(format!("{limit}\t-\t-"));
                    break;
                }
            }
        }
        writeln!(rows, "{key}{moves}+\t{}\t{least}", top.0).unwrap();
        tighter.iter().for_each(|row| writeln!(rows, "{key}{row}").unwrap());
    }
    rows
}

#[test]
#[ignore = "solves every opening again"]
fn the_book_is_what_the_exact_search_gives() {
    let solved = PROVED_CHAPTERS.map(rows).concat();
    if std::env::var_os("WRITE_BOOK").is_some() {
        return write("proved.tsv", &solved);
    }
    // Which of several best guesses is found may change with the search, so each is tried.
    let without_guess = |row: &str| {
        let cells: Vec<&str> = row.split('\t').collect();
        [&cells[..3], &cells[4..]].concat().join("\t")
    };
    assert!(PROVED.lines().map(without_guess).eq(solved.lines().map(without_guess)));
    for chapter in PROVED_CHAPTERS {
        let rules = chapter.rules();
        let mut engine = Engine::new(&rules);
        for position in positions(chapter) {
            let own = rules.moves() - position.clues.len() as u32;
            (1..=own).for_each(|limit| check(&rules, &mut engine, &position, limit));
        }
    }
}

/// Checks that the book's guess, if it has one, reaches the book's total.
fn check(rules: &Rules, engine: &mut Engine, position: &Position, limit: u32) {
    let Some(Some((guess, total))) = proved(rules, &position.clues, Some(limit)) else {
        return;
    };
    let parts = position.parts(guess).into_iter().map(|(reply, _)| {
        let clues = [&position.clues[..], &[Clue::new(guess, reply)]].concat();
        engine.best(&clues, Some(limit - 1), Effort::unlimited()).unwrap().unwrap().1
    });
    assert_eq!(position.count + parts.sum::<u64>(), total, "{:?}", position.clues);
}

#[test]
fn the_book_follows_a_game_in_any_symbols_and_order() {
    let mut dice = Dice::new(5);
    for chapter in PROVED_CHAPTERS.into_iter().filter(|it| it.preset != Preset::Super) {
        let (rules, depth, mut found) = (chapter.rules(), chapter.depth, 0);
        let mut engine = Engine::new(&rules);
        while found < 3 {
            let secret = dice.code(&rules, rules.secret_repeats());
            let guesses = (0..depth).map(|_| dice.code(&rules, rules.guess_repeats()));
            let clues: Vec<_> = guesses.map(|code| rules.clue(secret, code)).collect();
            let position = Position::new(&rules, &clues);
            if position.count < 400 && proved(&rules, &clues, None).is_some() {
                check(&rules, &mut engine, &position, rules.moves() - depth as u32);
                found += 1;
            }
        }
    }
}

/// The total and the most moves when `first` gives the guesses down to the book's depth, and the
/// exact search the rest. Adds the rows that say so.
fn follow(at: &Position, first: &dyn Fn(&[Clue]) -> Option<Code>, rows: &mut String) -> (u64, u32) {
    let rules = &SUPER.rules();
    let (guess, total, worst) = if at.clues.len() < SUPER.depth {
        let (guess, mut total, mut worst) = (first(&at.clues).unwrap(), at.count, 1);
        for (reply, _) in at.parts(guess) {
            let (its_total, its_worst) =
                follow(&at.after(rules, Clue::new(guess, reply)), first, rows);
            (total, worst) = (total + its_total, worst.max(its_worst + 1));
        }
        (guess, total, worst)
    } else {
        let strategy = Solver::new(rules).clues(&at.clues).threads(2).solve().unwrap().strategy;
        (strategy.opening(), strategy.total(), strategy.worst())
    };
    if at.clues.len() < SUPER.depth || at.count >= fewest(SUPER) {
        let (form, guesses) = (StandardForm::of(rules, &at.clues), rules.legal_guesses().unwrap());
        let standard = guesses.into_iter().find(|&it| form.restore(rules, it) == guess).unwrap();
        writeln!(rows, "{}{worst}+\t{standard}\t{total}", SUPER.key(&form)).unwrap();
    }
    (total, worst)
}

#[test]
#[ignore = "builds the whole strategy"]
fn the_best_known_rows_are_those_of_a_real_strategy() {
    let rules = &SUPER.rules();
    let rows = |first: &dyn Fn(&[Clue]) -> Option<Code>| {
        let mut rows = String::new();
        follow(&Position::new(rules, &[]), first, &mut rows);
        rows
    };
    if let Some(path) = std::env::var_os("BEST_STRATEGY") {
        let strategy = Strategy::read_json(std::fs::File::open(path).unwrap()).unwrap();
        return write("best_known.tsv", &rows(&|clues| strategy.next_guess(clues)));
    }
    assert_eq!(rows(&|clues| Some(best_known(rules, clues, None)??.0)), BEST_KNOWN);
}
