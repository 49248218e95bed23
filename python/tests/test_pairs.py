"""Each rule of the crate's `pairs.tsv`, in each mode that Python has."""

import csv
import pickle
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from pycowbell import Game, Rules, evaluate, explain, hint, puzzle, review, scores, solve

LINES = (Path(__file__).parents[2] / "tests/data/pairs.tsv").read_text().splitlines()
ROWS = list(csv.DictReader((it for it in LINES if it[0] != "#"), delimiter="\t"))
KINDS = {"length": int, "blanks": bool, "words": lambda words: words.split(",")}


def lose(game, guess):
    reply = game.guess(guess)
    game = pickle.loads(pickle.dumps(game))
    game.give_up()
    return game.rules.score(game.answer, guess) == reply


def lock(rules, secret, clue):
    made = puzzle(rules, seed=1)
    return explain(rules, made.clues).answer == made.answer


def bot(rules, secret, clue):
    rating = evaluate(rules, lambda clues: hint(rules, clues).guess, sample=1, mistakes=0)
    return rating.secrets == 1 and rating.worst < 20


MODES = {
    "play": lambda rules, secret, clue: Game(rules, secret=secret).guess(clue[0]) == clue[1:],
    "evil": lambda rules, secret, clue: lose(Game(rules, evil=True), clue[0]),
    "daily": lambda rules, secret, clue: lose(Game(rules, daily="2024-05-17"), clue[0]),
    "hint": lambda rules, secret, clue: rules.score(secret, hint(rules, [clue]).guess),
    "explain": lambda rules, secret, clue: explain(rules, [clue]).clues[0][1:] == clue[1:],
    "review": lambda rules, secret, clue: review(rules, [clue]).moves[0].cows == clue[2],
    "puzzle": lock,
    "solve": lambda rules, secret, clue: solve(rules, [clue], width=1).next_guess([clue]),
    "scores": lambda rules, secret, clue: (*scores(rules, [clue[0]], [secret]).flat,) == clue[1:],
    "evaluate": bot,
}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["rule"])
def test_a_rule_works_in_a_mode_or_is_refused_with_a_reason(row, mode):
    rules = Rules(**{key: KINDS.get(key, str)(value) for key, value in parse_qsl(row["options"])})
    given = rules, row["secret"], (row["guess"], int(row["bulls"]), int(row["cows"]))
    refusals = [it.partition(": ") for it in row["refused"].split("; ")]
    if reasons := [reason for modes, _, reason in refusals if mode in modes.split()]:
        with pytest.raises(ValueError, match=reasons[0]):
            MODES[mode](*given)
    else:
        assert MODES[mode](*given)
