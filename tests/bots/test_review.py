import itertools

import pytest

from playout import find_game
from playout.review import accuracy_of, mark_for
from playout_bots import Bot, SearchBot
from playout_bots.review import REVIEW_SPEC, Reviewer
from support.dice import Dice

TEN, CHESS = find_game("ten"), find_game("chess")


def review(start, moves, bot=None):
    return list(Reviewer(bot or SearchBot(REVIEW_SPEC), start).review(moves))


def games_of_ten(position, moves=()):
    if position.outcome():
        yield moves
        return
    for move in position.legal():
        yield from games_of_ten(position.play(move), (*moves, move))


def test_the_marks_of_add_to_ten_are_exact():
    bot = SearchBot("mcts:sims=3000,seed=1")
    for moves in games_of_ten(TEN.setup()):
        totals = [0, *itertools.accumulate(map(int, moves))]
        for move in review(TEN.setup(), moves, bot):
            before, after = totals[move.ply : move.ply + 2]
            threw_it_away = before % 3 != 1 and after % 3 != 1
            assert (move.loss, move.mark) == ((1, "??") if threw_it_away else (0, None))
            assert not threw_it_away or (before + int(move.best)) % 3 == 1


def test_a_blunder_has_its_better_line_and_costs_accuracy():
    moves = review(CHESS.setup(), ["e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6", "Qxf7#"])
    assert [move.ply for move in moves] == list(range(7))
    assert [move.ply for move in moves if move.mark == "??"] == [5]
    assert moves[5].best == moves[5].line[0] != "g8f6"
    assert (moves[6].best, moves[6].value) == ("h5f7", 1)
    accuracy = accuracy_of(moves)
    assert accuracy["white"] > accuracy["black"]


def test_moves_of_chance_are_not_judged():
    position, moves = Dice.setup(), []
    while not position.outcome():
        moves.append(position.legal()[0])
        position = position.play(moves[-1])
    judged = review(Dice.setup(), moves, SearchBot("mcts:sims=200,seed=1"))
    assert 0 < len(judged) < len(moves)
    assert {move.seat for move in judged} <= set(Dice.seats)


def test_a_lone_seat_is_judged():
    start = find_game("escape").setup()
    judged = review(start, start.legal()[:1], SearchBot("mcts:sims=500,seed=1"))
    assert [move.seat for move in judged] == [start.turn()]


def test_a_bot_that_ignores_only_is_asked_about_the_next_position():
    class Perfect(Bot):
        def choose(self, position, turn):
            wanted = (1 - int(str(position).split()[0])) % 3
            turn.report(value=float(wanted != 0), scored=True)
            return str(wanted or 1)

    assert [move.mark for move in review(TEN.setup(), "2122", Perfect())] == [
        "??",
        "??",
        "??",
        None,
    ]


def test_play_past_an_unclaimed_draw_is_reviewed():
    shuffle = ["Nf3", "Nf6", "Ng1", "Ng8"] * 2
    assert len(review(CHESS.setup(), [*shuffle, "e4"], SearchBot("mcts:sims=50"))) == 9


@pytest.mark.parametrize(("loss", "mark"), [(0.069, None), (0.07, "?!"), (0.15, "?"), (0.3, "??")])
def test_marks(loss, mark):
    assert mark_for(loss) == mark
