"""What chess `mcts` does in a match and not in an analysis: books, and contempt for a draw."""

from contextlib import closing

import pytest

from playout import PlayoutError
from playout.games.chess import Chess
from playout.protocol.parts import Occupant
from playout_bots import SearchBot, Turn
from playout_bots.games.chess.evaluator.tunables import SEARCH
from playout_bots.players.search_bot import StandInBot
from support.polyglot import polyglot

START = Chess.setup()
DANCE = ("g1f3", "g8f6", "f3g1", "f6g8") * 2
PERSON = Occupant(name="Ada", kind="human", player="1")


def bot_named(name):
    return Occupant(name=name, kind="bot", player="2")


def think(spec, moves=(), start=START, **turn):
    with closing(SearchBot(spec)) as bot:
        return bot.think(start.after(*moves), Turn(start, moves, **turn))


@pytest.mark.parametrize(
    ("turn", "contempt"),
    [
        ({"opponents": [PERSON]}, SEARCH["contempt_for_weaker"]),
        ({"opponents": [bot_named("mcts:level=3")]}, SEARCH["contempt_for_weaker"]),
        ({"opponents": [bot_named("random")]}, SEARCH["contempt_for_weaker"]),
        ({"opponents": [bot_named("mcts:movetime=50")]}, SEARCH["contempt"]),
        ({"opponents": [bot_named("A stranger")]}, SEARCH["contempt"]),
        ({}, SEARCH["contempt"]),
        ({"opponents": [PERSON], "analysing": True}, 0),
    ],
)
def test_a_repetition_is_worth_less_against_a_weaker_opponent(turn, contempt):
    stats = think("mcts:sims=20000,seed=1,c=20", DANCE[:-1], **turn)
    [repeating] = [each for each in stats.candidates if each.move == DANCE[-1]]
    assert repeating.value == pytest.approx(0.5 - contempt)


def test_a_little_behind_it_plays_on_against_a_person_where_the_draw_is_best():
    start = START.after("e4", "a6", "d4", "b6")
    moves = (("g1f3", "b8c6", "f3g1", "c6b8") * 2)[:-1]
    assert think("mcts:sims=5000,seed=1", moves, start).pv[0] == "c6b8"
    assert think("mcts:sims=5000,seed=1", moves, start, opponents=[PERSON]).pv[0] != "c6b8"


@pytest.fixture
def book(tmp_path):
    (tmp_path / "my book.bin").write_bytes(polyglot("a3 h6", "h3 a6"))
    return tmp_path / "my book.bin"


@pytest.mark.parametrize("spec", ["mcts:movetime=60000", "mcts:level=3", "classic:sims=100000"])
def test_a_book_is_followed_at_once_and_by_lot(book, spec):
    found = [think(f"{spec},book={book},seed={seed}") for seed in range(8)]
    assert {stats.pv[0] for stats in found} == {"a2a3", "h2h3"}
    assert max(stats.simulations for stats in found) <= 500
    assert think(f"{spec},book={book}", ("a2a3",)).pv[0] == "h7h6"


def test_an_analysis_after_a_book_move_sees_all_moves(book):
    with closing(SearchBot(f"mcts:sims=300,book={book}")) as bot:
        assert len(bot.think(START, Turn(START)).candidates) == 1
        assert len(bot.think(START, Turn(START, analysing=True)).candidates) == 20
        assert len(bot.think(START.after("e4"), Turn(START, ["e2e4"])).candidates) == 20


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "No such file"), (b"cut", "no Polyglot"), (b"z" * 16 + b"a" * 16, "no Polyglot")],
)
def test_a_book_that_cannot_be_read_is_refused_at_the_start(tmp_path, content, cause):
    if content:
        (tmp_path / "book.bin").write_bytes(content)
    with pytest.raises(PlayoutError, match=cause):
        SearchBot(f"mcts:book={tmp_path / 'book.bin'}").prepare(START)


@pytest.mark.parametrize(
    ("fen", "expected"),
    [
        ("4k3/pp6/8/3q4/8/2N5/PP6/4K3 w - - 0 1", "c3d5"),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8"),
        ("r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1", "a8a1"),
    ],
)
def test_the_stand_in_sees_what_is_plain(fen, expected):
    start = Chess.setup(fen)
    assert StandInBot("mcts:level=4,seed=1").choose(start, Turn(start)) == expected
