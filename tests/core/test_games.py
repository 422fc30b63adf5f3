"""The registry, and what an author hears about a class that will not do."""

import enum
import itertools
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

import pytest
from pydantic import Field

from playout import Game, PlayoutError, PositionError, find_game, load_game
from playout.games import file_references, game_ids
from support.planning import EXAMPLES

NIM = (EXAMPLES / "nim.py").read_text()
SEATS = '    seats = ("first", "second")\n'
folders = itertools.count()


@pytest.fixture
def nim(tmp_path):
    def write(old="", new=""):
        path = tmp_path / f"pile{next(folders)}.py"
        path.write_text(NIM.replace(old, new))
        return f"{path}:Nim"

    return write


def test_a_loaded_game_is_found_by_its_id_and_by_nothing_else(nim):
    reference = nim()
    with pytest.raises(PlayoutError, match="no game"):
        find_game(reference)
    assert "nim" not in game_ids()
    game = load_game(reference)
    assert find_game("nim") is load_game("nim") is load_game(reference) is game
    assert file_references() == {"nim": reference}
    assert (game.title, game.start) == ("Nim", '{"stones": 13, "mover": 0}')
    assert game.rules == "Take one, two or three stones. Whoever takes the last one wins."


def test_a_second_game_with_one_id_is_refused_and_the_first_stays(nim):
    first = load_game(reference := nim())
    with pytest.raises(PlayoutError, match="id of its own") as refusal:
        load_game(nim())
    assert reference in str(refusal.value)
    assert find_game("nim") is first


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (SEATS, "", "needs a tuple of 1 to 16 seats"),
        (SEATS, '    seats = ("solo")\n', "needs a tuple"),
        (SEATS, '    seats = ("a", "a")\n', "different names"),
        (SEATS, '    seats = ("a", "chance")\n', "none called 'chance'"),
        (SEATS, SEATS + '    optional_seats = ("third",)\n', "optional_seats"),
        (SEATS, SEATS + '    id = "chess"\n', "that of an installed game"),
        (SEATS, SEATS + '    id = "my/game"\n', "needs an id of"),
        (SEATS, SEATS + "    reward_bounds = (1, 1)\n", "reward_bounds"),
        (SEATS, SEATS + "    start = 13\n", "text as its start"),
        (SEATS, SEATS + '    start = "13"\n', "cannot start: '13' is not a JSON object"),
        (SEATS, SEATS + "    def __str__(self): return 'pile'\n", "both parse and __str__"),
        ("seats = ", "seats: tuple = ", "field seats, which hides Game.seats"),
        ("mover: int = 0", "start: int = 0", "field start"),
        ("stones: int = 13", "stones: int", "field stones has no default"),
        ("mover: int = 0", "rows: tuple = ((0,),)", "annotate it in full"),
        ("@dataclass(frozen=True)\n", "", "must be a @dataclass"),
        ("    def turn", "    @property\n    def turn", "turn as a method"),
        ("def legal", "def moves", "must define legal"),
        ("Nim(Game)", "Nim", "subclass of Game"),
    ],
)
def test_a_class_that_lacks_something_is_refused_in_one_line(nim, old, new, words):
    known = game_ids()
    with pytest.raises(PlayoutError, match=words) as refusal:
        load_game(nim(old, new))
    assert str(refusal.value).isprintable()
    assert game_ids() == known


class Suit(enum.Enum):
    CUPS = "cups"


class Card(NamedTuple):
    suit: Suit
    rank: int


@dataclass(frozen=True)
class RichHand2(Game):
    cards: tuple[Card, ...] = (Card(Suit.CUPS, 3),)
    seen: frozenset[str] = frozenset(["é", "b", "a"])
    stakes: dict[int, float | None] = field(default_factory=lambda: {1: 0.5, 2: None})
    round: Annotated[int, Field(ge=0)] = 0

    seats = ("solo",)
    turn = legal = play = outcome = lambda self: None


def test_the_fields_of_a_dataclass_are_its_text():
    assert RichHand2.start == (
        '{"cards": [["cups", 3]], "seen": ["a", "b", "é"], '
        '"stakes": {"1": 0.5, "2": null}, "round": 0}'
    )
    assert RichHand2.setup() == RichHand2()
    assert RichHand2.setup(' {"round": 2}\r\n') == RichHand2(round=2)
    assert (RichHand2.id, RichHand2.title, RichHand2.rules) == ("rich-hand2", "Rich Hand2", "")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("round 2", "not a JSON object of cards, seen"),
        ("[" * 5000, "not a JSON object"),
        ("\ud800", "not a JSON object"),
        ('{"stakes": {"1": NaN}}', "not a JSON object"),
        ('{"rounds": 2}', "no field 'rounds'"),
        ('{"round": "2"}', "'round': input should be a valid integer"),
        ('{"round": -1}', "greater than or equal to 0"),
    ],
    ids=range(7),
)
def test_bad_text_names_its_cause(text, words):
    with pytest.raises(PositionError, match=words):
        RichHand2.setup(text)
