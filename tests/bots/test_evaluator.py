import threading

import numpy as np
import pytest

from playout import CHANCE, PlayoutError, find_game
from playout_bots import SearchBot, analyse
from playout_bots.search.runtime import batches
from support.commands import playout_json
from support.dice import Dice
from support.planning import EXAMPLES
from support.searching import think, visits


def even(positions):
    return [0.5] * len(positions)


def test_leaves_come_in_batches_and_none_is_over_or_asked_twice():
    asked = []

    def evaluator(positions):
        asked.append(positions)
        return np.full((len(positions), 1), 0.5)

    stats = analyse(find_game("connect4").setup(), "mcts:sims=900", evaluator=evaluator, batch=32)
    positions = [position for batch in asked for position in batch]
    assert stats.simulations == sum(visits(stats).values()) == 900
    assert max(map(len, asked)) == 32 and len(asked) < 100
    assert len(set(map(id, positions))) == len(positions)
    assert not any(position.outcome() for position in positions)


@pytest.mark.parametrize("spec", ["mcts", "mcts:policy=gumbel", "mcts:policy=uct", "classic"])
def test_values_are_the_movers_and_steer_the_search(spec):
    def red_likes_the_edge(positions):
        for position in positions:
            for_red = 0.9 if position.board[5, 6] == 1 else 0.3
            yield for_red if position.turn() == "red" else 1 - for_red

    start = find_game("connect4").setup()
    stats = analyse(
        start, f"{spec}{',' if ':' in spec else ':'}sims=600,seed=1", evaluator=red_likes_the_edge
    )
    assert (stats.pv[0], stats.value) == ("7", pytest.approx(0.9, abs=0.01))


def test_priors_are_scaled_and_shown():
    def evaluator(positions):
        return [(0.5, {"e2e4": 6, "d2d4": 2, "no such": 5, it.legal()[0]: 0}) for it in positions]

    stats = analyse(find_game("chess").setup(), "mcts:sims=100", evaluator=evaluator)
    assert [(it.move, it.prior) for it in stats.candidates[:2]] == [("e2e4", 0.75), ("d2d4", 0.25)]


def test_it_still_proves_and_handles_chance():
    mate = analyse(
        find_game("chess").setup().after("f3", "e5", "g4"), "mcts:sims=200", evaluator=even
    )
    assert (mate.pv, mate.candidates[0].proven) == (["d8h4"], "win")

    def of_seats(positions):
        assert all(position.turn() != CHANCE for position in positions)
        return even(positions)

    moves = [
        analyse(Dice.parse(f"0 {total} 1 0"), "mcts:sims=3000", evaluator=of_seats).pv[0]
        for total in (0, 5)
    ]
    assert moves == ["roll", "hold"]


def test_reports_come_live_and_a_stop_ends_it():
    stop, reports = threading.Event(), []

    def on_report(stats):
        reports.append(stats.simulations)
        if len(reports) == 2:
            stop.set()

    start = find_game("reversi").setup()
    analyse(start, "mcts:movetime=600000", evaluator=even, stop=stop, on_report=on_report)
    assert 0 < reports[0] < reports[1]


def test_a_bot_reuses_its_tree_within_little_memory(monkeypatch):
    monkeypatch.setattr(batches, "MOST_POSITIONS", 500)
    bot, start = (
        SearchBot("mcts:sims=4000,memory=1,seed=1", evaluator=even),
        find_game("connect4").setup(),
    )
    move = think(bot, start).pv[0]
    assert think(bot, start, move).reused > 0


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        (lambda count: None, "one result for each"),
        (lambda count: [0.5] * (count + 1), "one result for each"),
        (lambda count: [-0.3] * count, "from 0 to 1"),
        (lambda count: [float("nan")] * count, "from 0 to 1"),
        (lambda count: [(0.5, [0.5, 0.5])] * count, "a dict by move"),
        (lambda count: [(0.5, {1: 1.0})] * count, "no legal move"),
        (lambda count: [(0.5, {"1": -1})] * count, "not negative"),
    ],
)
def test_a_bad_answer_is_named(answer, complaint):
    with pytest.raises(PlayoutError, match=complaint):
        analyse(find_game("ten").setup(), "mcts:sims=50", evaluator=lambda it: answer(len(it)))


def test_the_onnx_example_plays():
    pytest.importorskip("onnxruntime", reason="onnxruntime is not installed")
    bot = f"{EXAMPLES.parent}/bots/onnx_bot.py:OnnxBot"
    report = playout_json("analyse", "connect4", "--moves", "1 2 1 2 1", "--bot", bot)
    assert (report["move"], report["stats"]["simulations"]) == ("1", 400)
