//! The lines of a file of any length, one at a time.

use std::{collections::VecDeque, io::BufRead};

use crate::{
    reading::clue_file::fault::ClueFileError,
    text::{LineError, Lines},
};

/// The most bytes in a line, or in a row whose cells wrap. Logs keep long texts beside the clues.
pub(super) const LONGEST_RECORD: usize = 16 << 20;

pub(super) struct Stream<'a> {
    lines: Lines<Box<dyn BufRead + 'a>>,
    waiting: VecDeque<String>,
    /// The number of the last line given.
    pub number: usize,
}

impl<'a> Stream<'a> {
    pub fn new(text: impl BufRead + 'a) -> Self {
        let lines = Lines::verbatim(Box::new(text) as Box<dyn BufRead>, LONGEST_RECORD);
        Self { lines, waiting: VecDeque::new(), number: 0 }
    }

    pub fn next(&mut self) -> Result<Option<String>, ClueFileError> {
        if self.waiting.is_empty() {
            let chunk = self.lines.next().transpose().map_err(|error| match error {
                LineError::Io(error) => error.into(),
                LineError::TooLong => refusal(self.number + 1, "it is longer than 16 MiB"),
            })?;
            // UTF-16 without its mark is ASCII among NULs, and old Macs end lines with a lone CR.
            let chunk = chunk.map(|chunk| chunk.replace(['\0', '\u{1a}', '\u{feff}'], ""));
            let lines = chunk.iter().flat_map(|chunk| chunk.trim_end_matches('\r').split('\r'));
            self.waiting.extend(lines.map(str::to_owned));
        }
        Ok(self.waiting.pop_front().inspect(|_| self.number += 1))
    }

    /// The next line that is not blank.
    pub fn next_filled(&mut self) -> Result<Option<String>, ClueFileError> {
        loop {
            match self.next()? {
                Some(line) if line.trim().is_empty() => {}
                line => return Ok(line),
            }
        }
    }

    pub fn put_back(&mut self, line: String) {
        self.number -= 1;
        self.waiting.push_front(line);
    }
}

pub(super) fn refusal(number: usize, reason: &str) -> ClueFileError {
    ClueFileError::Line { number, reason: reason.to_owned() }
}
