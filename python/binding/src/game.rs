//! A game in which the caller guesses.

use cowbell::Source;
use pyo3::prelude::*;

use crate::{
    board::{Board, plain},
    json::{Options, bad, parse, refusal, write},
};

#[pyclass(module = "pycowbell._native")]
pub struct Game {
    game: cowbell::Game,
    board: Py<Board>,
}

#[pymethods]
impl Game {
    /// `source` has one of `secret`, `daily` and `seed`, or none for an evil game.
    #[new]
    fn new(board: Py<Board>, source: &str, clues: &str) -> PyResult<Self> {
        let (options, on) = (Options::parse(source)?, board.get());
        let source = if let Some(secret) = options.value("secret") {
            Source::Set(on.reader().secret(secret).map_err(bad("secret"))?)
        } else if let Some(date) = options.get("daily")? {
            Source::Daily(date)
        } else {
            options.get("seed")?.map_or(Source::Evil, Source::Seed)
        };
        let game = cowbell::Game::resume(&on.rules, source, &on.clues(clues)?).map_err(refusal)?;
        Ok(Self { game, board })
    }

    fn guess(&mut self, py: Python, guess: &str) -> PyResult<(u8, u8)> {
        let guess = self.board.get().reader().guess(&parse(guess)?).map_err(bad("guess"))?;
        let reply = py.detach(|| self.game.guess(guess)).map_err(refusal)?;
        Ok((reply.bulls, reply.cows))
    }

    fn undo(&mut self) -> PyResult<(String, u8, u8)> {
        self.game.undo().map(|clue| plain(&clue)).map_err(refusal)
    }

    fn give_up(&mut self) {
        self.game.give_up();
    }

    fn json(&self) -> PyResult<String> {
        let game = &self.game;
        write(&serde_json::json!({
            "state": game.state(), "clues": game.clues(),
            "moves_left": game.moves_left(), "answer": game.answer(),
        }))
    }
}
