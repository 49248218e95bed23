import pickle

import pytest

from pycowbell import BotError, Rules, evaluate, solve

RULES = Rules("mastermind", symbols=5)


def first(clues):
    return RULES.candidates(clues)[0]


def test_a_bot_has_the_figures_of_its_strategy():
    found, same = evaluate(RULES, first), solve(RULES, strategy="first")
    assert (found.total, found.worst, found.histogram) == (same.total, same.worst, same.histogram)
    assert (found.secrets, found.optimum, found.optimal_mean) == (625, 2463, 2463 / 625)
    assert (found.mistakes[0].clues, found.mistakes[0].guess) == ([], "1111")
    assert pickle.loads(pickle.dumps(found)) == found


def test_its_mistakes_add_up_to_all_that_it_lost():
    every = evaluate(RULES, first, mistakes=10_000)
    assert sum(it.lost for it in every.mistakes) == pytest.approx(every.total - every.optimum)
    assert evaluate(RULES, first, mistakes=3).mistakes == every.mistakes[:3]
    assert evaluate(RULES, solve(RULES).next_guess).mistakes == []


def test_a_seed_fixes_a_sample():
    def secrets(**options):
        found = []

        def bot(clues):
            found.append(clues)
            return first(clues)

        result = evaluate(RULES, bot, mistakes=0, **options)
        assert result.total == len(found)
        return result, found

    (result, games), shown = secrets(sample=20, seed=1), []
    assert (result.secrets, result.optimum) == (20, None)
    assert games == secrets(sample=20, seed=1, progress=shown.append)[1] != secrets(sample=20)[1]
    assert [it.done for it in shown[-2:]] == [0.95, 1]
    assert secrets(sample=10**9)[0].total == evaluate(RULES, first).total


def test_a_board_too_large_to_list_needs_a_sample():
    rules = Rules("mastermind", length=10, symbols=12, scoring="bulls")

    def bot(clues):
        best = max(clues, key=lambda clue: clue.bulls).guess if clues else "1" * 10
        at, symbol = divmod(len(clues), 12)
        return best[: at % 10] + rules.alphabet[symbol] + best[at % 10 + 1 :]

    with pytest.raises(ValueError, match="give a sample"):
        evaluate(rules, bot)
    found = evaluate(rules, bot, sample=3)
    assert (found.wins, found.optimal_mean, found.mistakes) == (0, None, [])


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda clues: "9999" if clues else "2222", "bad guess: .*secret 1111, after 2222=0,0$"),
        (lambda clues: None, "not a code, against the secret 1111, at the start"),
        (lambda clues: "1111", "not won after 1000 guesses, against the secret 1112, after 1111="),
    ],
)
def test_a_faulty_bot_is_reported_with_the_game(bot, message):
    with pytest.raises(BotError, match=message) as raised:
        evaluate(RULES, bot)
    assert pickle.loads(pickle.dumps(raised.value)).secret in ("1111", "1112")


def test_a_bots_own_error_comes_through():
    with pytest.raises(IndexError):
        evaluate(RULES, lambda clues: clues[0].guess)
