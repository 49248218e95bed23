//! Marks a program that guesses, by playing it against every secret.

use std::{
    fmt::Write,
    ops::ControlFlow,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use anyhow::Result;

use super::{
    assignment::{Aspect, Assignment, Breaker},
    codes::Codes,
    dialogue::{Dialogue, Heard},
    excerpt::excerpt,
    findings::{Findings, GuesserResults},
    parallel,
    process::{Program, Runner, Stop, Trouble},
    reading::{last_guess, lines},
    repeats::RepeatRule,
};
use crate::{
    coach::{Advice, Coach},
    rules::{Code, Reply, Rules, score_each_guessed},
};

/// The games that settle which reading of repeats a program expects.
const TRIAL_GAMES: usize = 24;
/// Marking stops at this many games that hang or the like, since each takes seconds.
const MOST_SLOW_GAMES: usize = 10;

/// With no limit, a game is given up after this many guesses.
const LONG_GAME: usize = 100;

type Scoring = fn(&Rules, Code, Code) -> Reply;

pub struct Match<'a> {
    pub assignment: &'a Assignment,
    pub settings: &'a Breaker,
    pub codes: &'a Codes,
    pub runner: &'a Runner<'a>,
    pub program: &'a Program,
    pub threads: usize,
    pub optimum: &'a str,
}

struct GuessedGame {
    secret: Code,
    guesses: usize,
    /// Whether the two readings of repeats answer some guess differently.
    is_disputed: bool,
    loss: Option<Loss>,
}

struct Loss {
    /// Completes "The program ...".
    why: String,
    trouble: Option<Trouble>,
    transcript: String,
    /// What was taken for its guesses.
    read: Vec<Code>,
}

impl GuessedGame {
    fn trouble(&self) -> Option<Trouble> {
        self.loss.as_ref()?.trouble
    }
}

impl Match<'_> {
    fn limit(&self) -> usize {
        self.assignment.move_limit().unwrap_or(LONG_GAME)
    }

    /// What says that the program was misunderstood, if most of these first games were lost.
    fn obstacle(&self, games: &[GuessedGame]) -> Result<Option<String>> {
        let Some(loss) = games.iter().find_map(|game| game.loss.as_ref()) else { return Ok(None) };
        let lost = games.iter().filter(|game| game.loss.is_some()).count();
        let swapped: Scoring = |rules, secret, guess| rules.score(secret, guess).swapped();
        // A first guess is some game's secret by luck alone.
        let has_read_two = games
            .iter()
            .filter_map(|game| game.loss.as_ref())
            .any(|loss| loss.read.iter().any(|it| *it != loss.read[0]));
        let has_learnt = games.iter().any(|game| game.loss.is_none() && game.guesses > 1);
        let (seen, help) = if loss.trouble == Some(Trouble::OutOfTime) {
            (
                format!("The program {}.", loss.why),
                "`submission_seconds` in [limits] would give it longer.",
            )
        } else if 2 * lost <= games.len() || loss.transcript.is_empty() && loss.trouble.is_none() {
            return Ok(None);
        } else if !has_read_two && !has_learnt {
            (
                "No game got going: no two different guesses were read.".into(),
                "An [[answer]] would get past a question, and `answer` in [breaker] sets how the counts are typed.",
            )
        } else if self
            .play_all(Vec::new(), games.len(), swapped)?
            .iter()
            .all(|game| game.loss.is_none())
        {
            (
                "The program wins only if it is given the cows first.".into(),
                "If that is allowed, set `answer = \"{cows} {bulls}\"` in [breaker].",
            )
        } else {
            return Ok(None);
        };
        let (why, shown) = (&loss.why, excerpt(&loss.transcript));
        Ok(Some(format!(
            "{seen}\nIn this game the program {why}.{shown}{}\n{help}",
            self.reading(loss)
        )))
    }

    pub fn mark(&self) -> Result<Findings> {
        let secrets = self.codes.secrets.len();
        let wins = |games: &[GuessedGame]| games.iter().filter(|game| game.loss.is_none()).count();
        let mut scoring: Scoring = Rules::score;
        let mut games = self.play_all(Vec::new(), TRIAL_GAMES.min(secrets), scoring)?;
        let mut remarks = String::new();
        if self.settings.repeats.under(&self.assignment.rules) == RepeatRule::Either
            && games.iter().any(|game| game.is_disputed && game.loss.is_some())
        {
            let other: Scoring = |_, secret, guess| score_each_guessed(secret, guess);
            let others = self.play_all(Vec::new(), TRIAL_GAMES.min(secrets), other)?;
            if wins(&others) > wins(&games) {
                (games, scoring) = (others, other);
                remarks +=
                    "\nEach digit of a guess was counted on its own, as the program expects.";
            }
        }
        let obstacle = self.obstacle(&games)?;
        let games =
            if obstacle.is_some() { games } else { self.play_all(games, secrets, scoring)? };

        let lengths = || games.iter().filter(|game| game.loss.is_none()).map(|game| game.guesses);
        let (total, worst) = (lengths().sum(), lengths().max().unwrap_or(0));
        let record = GuesserResults { played: games.len(), wins: wins(&games), total, worst };
        let mut findings = Findings::default();
        (findings.record, findings.has_played) = (Some(record), obstacle.is_none());
        if let Some(obstacle) = obstacle {
            findings.doubt(Aspect::Guessing, obstacle);
            return Ok(findings);
        }
        let moves = self.limit();
        let mut note =
            format!("Won {} of {} games within {moves} moves.", record.wins, record.played);
        if let Some(mean) = record.mean() {
            write!(note, " The wins took {total} guesses: mean {mean:.3}, worst {worst}.")?;
        }
        if games.len() < secrets {
            remarks += &format!(
                "\nTime did not allow all {secrets} secrets, so the points are an estimate from this sample."
            );
        }
        findings.pass_with(Aspect::Guessing, format!("{note}\n{}{remarks}", self.optimum));
        let losses = games.iter().filter_map(|game| Some((game, game.loss.as_ref()?)));
        if let Some((game, loss)) =
            losses.min_by_key(|(game, loss)| (loss.trouble.is_none(), game.guesses))
        {
            let (why, shown) = (&loss.why, excerpt(&loss.transcript));
            let reading = self.reading(loss);
            findings.fail(
                Aspect::Guessing,
                format!("With the secret {}, the program {why}.{shown}{reading}", game.secret),
            );
        }
        Ok(findings)
    }

    /// How a lost game was read, since the fault may lie there.
    fn reading(&self, loss: &Loss) -> String {
        let codes: Vec<&str> = loss.read.iter().map(Code::as_str).collect();
        let read = match codes[..] {
            [] if loss.trouble.is_some() => return String::new(),
            [] => "No guess was read".into(),
            [code] => format!("Its guess was read as {code}"),
            _ => format!("Its guesses were read as {}", codes.join(", ")),
        };
        let rule = match self.settings.guess {
            Some(_) => "is what the `guess` pattern in the assignment file picks out",
            None => "is the last code printed, unless the assignment file sets a `guess` pattern",
        };
        format!("\n{read}.\nA guess {rule}.")
    }

    /// Adds to `games` until there are `count`, as far as time allows.
    fn play_all(
        &self,
        mut games: Vec<GuessedGame>,
        count: usize,
        scoring: Scoring,
    ) -> Result<Vec<GuessedGame>> {
        let is_slow = |game: &GuessedGame| game.trouble().is_some_and(Trouble::is_slow);
        let (first, slow) =
            (games.len(), AtomicUsize::new(games.iter().filter(|game| is_slow(game)).count()));
        if slow.load(Relaxed) < MOST_SLOW_GAMES {
            games.extend(parallel::run(count - first, self.threads, |number| {
                let game = self.play(first + number, scoring)?;
                slow.fetch_add(is_slow(&game).into(), Relaxed);
                let goes_on = slow.load(Relaxed) < MOST_SLOW_GAMES && self.runner.is_within(1.0);
                Ok(if goes_on { ControlFlow::Continue(game) } else { ControlFlow::Break(game) })
            })?);
        }
        // The sample ends at the same game however the threads ran.
        let last =
            games.iter().enumerate().filter(|(_, game)| is_slow(game)).nth(MOST_SLOW_GAMES - 1);
        let cut_short = games.iter().position(|game| game.trouble() == Some(Trouble::OutOfTime));
        let end = last.map_or(games.len(), |(index, _)| index + 1);
        games.truncate(end.min(cut_short.unwrap_or(end)).max(1));
        Ok(games)
    }

    fn play(&self, number: usize, scoring: Scoring) -> Result<GuessedGame> {
        let secret = self.codes.secrets[number];
        let mut game = GuessedGame { secret, guesses: 0, is_disputed: false, loss: None };
        let execution = self.runner.start(self.program, &[], number as u64)?;
        let mut dialogue = Dialogue::new(execution, self.assignment);
        let Heard { mut text, mut stop, .. } = dialogue.open()?;
        let mut transcript = text.clone();
        let mut say = |typed: &str| -> Result<(String, Stop)> {
            let Heard { text, stop, .. } =
                dialogue.say(typed, |text| self.guess_in(text).is_some())?;
            write!(transcript, "{typed}\n{text}")?;
            Ok((text, stop))
        };
        if stop == Stop::Waiting && self.guess_in(&text).is_none() {
            let more;
            (more, stop) = say("")?;
            text = format!("{text}\n{more}");
        }
        let (mut is_found, mut read) = (false, Vec::new());
        let why = loop {
            if let Stop::Trouble(trouble) = stop {
                break Some(trouble.to_string());
            } else if is_found {
                break None;
            } else if game.guesses == self.limit() {
                break Some(format!("had not found it after {} guesses", game.guesses));
            }
            let guess = self.guess_in(&text);
            read.extend(guess);
            game.guesses += 1;
            is_found = guess == Some(secret);
            let guess = match (guess.map(|guess| self.assignment.rules.check_guess(guess)), stop) {
                // Announcing the secret is as good as guessing it.
                (_, Stop::Exited(_)) => {
                    break (!is_found).then(|| "ended without finding it".into());
                }
                (None, _) => break Some("waited without printing a guess".into()),
                (Some(Err(error)), _) => break Some(format!("made an illegal guess: {error}")),
                (Some(Ok(guess)), _) => guess,
            };
            let rules = &self.assignment.rules;
            game.is_disputed |= rules.score(secret, guess) != score_each_guessed(secret, guess);
            let reply = scoring(rules, secret, guess);
            let answer = (self.settings.answer.replace("{bulls}", &reply.bulls.to_string()))
                .replace("{cows}", &reply.cows.to_string());
            for line in answer.lines() {
                if stop == Stop::Waiting {
                    (text, stop) = say(line)?;
                }
            }
        };
        let trouble = if let Stop::Trouble(trouble) = stop { Some(trouble) } else { None };
        game.loss = why.map(|why| Loss { why, trouble, transcript: shortened(&transcript), read });
        Ok(game)
    }

    fn guess_in(&self, text: &str) -> Option<Code> {
        if let Some(pattern) = &self.settings.guess {
            let found = pattern.captures_iter(text).last()?;
            return found.get(1).unwrap_or(found.get_match()).as_str().parse().ok();
        }
        last_guess(&lines(text, &self.assignment.rules), self.assignment.rules.length())
    }
}

/// Hundreds of lost games are kept until the shortest is known.
fn shortened(transcript: &str) -> String {
    const KEPT: usize = 4096;
    transcript[transcript.ceil_char_boundary(transcript.len().saturating_sub(KEPT))..].to_owned()
}

/// A sentence about the best that any guesser can do.
pub fn optimum(rules: &Rules) -> String {
    let advice =
        Coach::new(rules).ok().and_then(|mut coach| coach.advise(&[], Coach::THOROUGH).ok());
    match advice.filter(|advice| advice.exact) {
        Some(Advice { total, candidates, .. }) => {
            let mean = total as f64 / candidates as f64;
            format!("The optimum is {total} guesses for the {candidates} secrets: mean {mean:.3}.")
        }
        None => "The optimum is not known here: `cowbell solve` can search for it.".into(),
    }
}
