"""What the search finds."""

import math
from functools import cache

import pytest

from playout import CHANCE, PlayoutError, find_game
from playout.games.ten import Ten
from playout.spec import SearchSettings
from playout_bots import Turn, analyse
from playout_bots.players.random_bot import RandomBot
from playout_bots.testing import check_kernel
from support.dice import Dice
from support.dice_kernel import CompiledDice
from support.searching import bot_of, think, visits
from support.toys import Ladder, Scripted, forced

WINNABLE = [f"{total} {seat}" for total in range(10) if total % 3 != 1 for seat in "ab"]


class InterpretedTen(Ten):
    kernel = "playout_bots.kernels.interpreted:InterpretedKernel"


@pytest.mark.parametrize("start", [Ten(0, "a"), Ten(5, "b"), CompiledDice.setup()], ids=str)
def test_kernel_and_referee_agree(start):
    finals = check_kernel(start, games=60)
    assert len({str(final) for final in finals}) >= 4


def test_the_check_notices_a_kernel_that_differs():
    class Other(Ten):
        def legal(self):
            return ("1",) if self.total == 4 else ("1", "2")

    with pytest.raises(AssertionError, match=r"moves differ|a playout made"):
        check_kernel(Other(0, "a"))


@pytest.mark.parametrize("text", WINNABLE)
def test_mcts_wins_add_to_ten_against_every_defence(text):
    start = Ten.setup(text)

    def wins(moves, seed):
        position = start.after(*moves)
        if outcome := position.outcome():
            return outcome.rewards[start.mover] == 1
        if position.turn() != start.mover:
            return all(wins((*moves, reply), seed) for reply in position.legal())
        stats = think(bot_of(f"mcts:sims=1000,seed={seed}"), start, *moves)
        return stats.candidates[0].proven == "win" and wins((*moves, stats.pv[0]), seed)

    assert all(wins((), seed) for seed in range(5))


@pytest.mark.parametrize("text", ["8 a", "8 b", "9 a", "9 b", "6 a", "5 b"])
def test_classic_scores_each_node_for_the_side_that_moved(text):
    start = Ten.setup(text)
    stats = analyse(start, "classic:sims=200,seed=1")
    assert start.after(stats.pv[0]).total % 3 == 1


def test_classic_is_the_textbook():
    stats = analyse(Ten.setup(), "classic:sims=10,seed=3")
    assert (stats.simulations, stats.nodes, sum(visits(stats).values())) == (10, 11, 10)
    for candidate in stats.candidates:
        bonus = 1.4 * math.sqrt(math.log(10) / candidate.visits)
        assert candidate.exploration == pytest.approx(bonus, abs=1e-5)
        assert candidate.prior is None
    won = analyse(Ten.setup("8 a"), "classic:sims=5000")
    assert won.simulations == 5000
    assert [candidate.proven for candidate in won.candidates] == [None, None]
    assert analyse(Scripted({"x": forced(3, 0.5)}), "classic:sims=20").value == 0.5


@pytest.mark.parametrize("kind", ["classic", "mcts"])
def test_compiled_and_interpreted_are_one_search(kind):
    spec = f"{kind}:sims=300,seed=7"
    fast, slow = analyse(Ten.setup(), spec), analyse(InterpretedTen.setup(), spec)
    assert fast.model_dump(exclude={"elapsed_ms"}) == slow.model_dump(exclude={"elapsed_ms"})


@cache
def optimum(position):
    """Each seat's expected score under best play."""
    if outcome := position.outcome():
        return position.scores(outcome)
    results = [optimum(position.play(move)) for move in position.legal()]
    if position.turn() != CHANCE:
        return max(results, key=lambda scores: scores[position.turn()])
    pairs = list(zip(position.chances(), results, strict=True))
    return {seat: sum(p * scores[seat] for p, scores in pairs) for seat in position.seats}


@pytest.mark.parametrize("kind", ["classic", "mcts"])
@pytest.mark.parametrize("text", ["0 0 0 0", "1 0 0 0", "5 0 0 0", "8 0 1 0", "-2 5 1 0"])
def test_chance_repeated_turns_and_own_rewards_reach_the_optimum(kind, text):
    start = CompiledDice.setup(text)
    seat = start.turn()
    best = max(start.legal(), key=lambda move: optimum(start.play(move))[seat])
    stats = analyse(start, f"{kind}:sims=200000,seed=1")
    assert stats.pv[0] == best
    assert stats.value == pytest.approx(optimum(start)[seat], abs=0.01)


@pytest.mark.parametrize(("text", "best"), [("0 0 0 0", "roll"), ("3 5 1 0", "hold")])
def test_a_game_without_a_kernel_is_searched_too(text, best):
    assert analyse(Dice.setup(text), "mcts:sims=1000,seed=1,threads=2").pv[0] == best


def test_chance_follows_its_probabilities():
    stats = analyse(CompiledDice.setup("0 0 0 1"), "classic:sims=20000,seed=1")
    assert visits(stats) == pytest.approx({"1": 10000, "3": 5000, "bust": 5000}, rel=0.05)


@pytest.mark.parametrize(
    ("script", "best", "proven"),
    [
        ({"slow": forced(8, 1), "quick": forced(4, 1), "middling": forced(6, 1)}, "quick", "win"),
        ({"short": forced(1, 0), "long": forced(7, 0), "middling": forced(3, 0)}, "long", "loss"),
        ({"trap": {"x": 1, "y": 1, "z": 1, "best": 0}, "safe": forced(2, 0.5)}, "safe", "draw"),
    ],
)
def test_proofs_choose_the_quickest_win_and_the_longest_defence(script, best, proven):
    for seed in range(5):
        first = analyse(Scripted(script), f"mcts:sims=150,seed={seed}").candidates[0]
        assert (first.move, first.proven) == (best, proven)


def test_proofs_can_be_switched_off():
    stats = analyse(Ten.setup("8 a"), "mcts:sims=100,proofs=false")
    assert [candidate.proven for candidate in stats.candidates] == [None, None]


@pytest.mark.parametrize("spec", ["mcts:", "mcts:policy=uct,"])
def test_a_lone_seat_keeps_the_win_that_a_playout_found_and_shortens_it(spec):
    start = Ladder.setup()
    early = analyse(start, f"{spec}sims=15,seed=2")
    assert early.candidates[0].proven == "win"
    assert start.after(*early.pv).rung == 5
    assert analyse(start, f"{spec}sims=80,seed=1").pv == ["up"] * 5


def test_a_winning_line_outlives_the_tree():
    start, bot = Ladder.setup(), bot_of("mcts:sims=40,seed=1,reuse=false")
    line = think(bot, start).pv
    bot.settings = bot.settings.model_copy(update={"sims": 1})
    moves = [line[0]]
    while not start.after(*moves).outcome():
        moves.append(think(bot, start, *moves).pv[0])
    assert start.after(*moves).rung == 5
    assert len(moves) <= len(line)


@pytest.mark.parametrize("kind", ["classic", "mcts"])
@pytest.mark.parametrize("over", [Ten(10, "a"), Ten(11, "b"), Dice.setup("1 1 2 0")], ids=str)
def test_a_finished_game_has_no_move(kind, over):
    stats = analyse(over, kind)
    assert (stats.simulations, stats.candidates, stats.pv) == (0, [], [])
    with pytest.raises(PlayoutError, match="game is over"):
        bot_of(kind).choose(over, Turn(over))


def test_a_game_that_never_ends_still_gets_a_move():
    class Endless(Ladder):
        def play(self, move):
            return self

    assert analyse(Endless.setup(), "classic:sims=1").value == 0.5


def test_random_plays_every_move_and_repeats_with_a_seed():
    start = find_game("chess").setup()

    def moves(seed):
        bot = RandomBot(SearchSettings(seed=seed))
        return [bot.choose(start, Turn(start)) for _ in range(200)]

    assert moves(1) == moves(1) != moves(2)
    assert set(moves(1)) == set(start.legal())
