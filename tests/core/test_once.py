import pickle
import sys
from subprocess import run

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playout import CHANCE, PlayoutError, PositionError, find_game, load_game
from playout.client.hosting import hosting_problems
from playout.games import game_ids, replaceable_ids, source_digest
from playout.once.symmetries import permutations
from playout.testing import ConformanceError, check_game
from support.once import example, toy, toy_file


@pytest.mark.parametrize("game", ["connect4", "reversi", "hex"])
def test_the_shipped_games_conform(game):
    assert len(set(check_game(game, games=3))) == 3


@pytest.mark.parametrize("name", ["pig", "breakthrough"])
def test_the_examples_conform(name):
    assert len(set(check_game(example(name), games=3))) == 3


def test_a_position_is_a_value():
    start = find_game("connect4").setup()
    one, other = start.after(*"1234"), start.after(*"3214")
    assert one == other == pickle.loads(pickle.dumps(one)) != start
    assert len({one, other, start}) == 2
    assert str(one).endswith("/xoxo... mover=0")
    with pytest.raises(AttributeError, match="only begin, make and restore"):
        one.board[0, 0] = 1


def test_chance_and_repeated_turns():
    rolled = example("pig").setup().after("roll")
    assert (rolled.turn(), rolled.chances()) == (CHANCE, [pytest.approx(1 / 6)] * 6)
    assert [rolled.after(face).turn() for face in "61"] == ["first", "second"]
    assert str(rolled.after("6", "hold")) == "banked=6,0,0 at_stake=0 rolling=0 mover=1"


def test_text_may_leave_fields_out_and_have_any_spacing(tmp_path):
    position = toy(tmp_path).setup("  n=-7\r\n\tboard=x../..o ")
    assert str(position) == "board=x../..o row=0,0,0 n=-7 plies=0 mover=0"
    assert position.view()["grid"]["rows"] == ["x..", "..o"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "Expected each of"),
        ("n=1 n=2", "once"),
        ("m=1", "not 'm=1'"),
        ("n=1001", "n holds -1000 to 1000, not 1001"),
        ("n=1.5", "whole numbers"),
        ("row=1,2", "holds 3 numbers"),
        ("board=x../..", "2 rows of 3"),
        ("board=x../..?", "one of .xo"),
        ("mover=2", "mover holds 0 to 1"),
    ],
)
def test_bad_text_is_refused_with_its_cause(tmp_path, text, complaint):
    with pytest.raises(PositionError, match=complaint):
        toy(tmp_path).setup(text)


@given(st.text("board=mover01xo./, ", max_size=70))
def test_any_text_is_a_position_or_a_position_error(text):
    try:
        position = find_game("connect4").setup(text)
    except PositionError:
        return
    assert position.setup(str(position)) == position


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        (["...x...", "......."], "hangs in the air"),
        ([".......", "xx....."], "as many discs"),
        (["ooo....", "xxxx..o"], "went on after red"),
    ],
)
def test_connect_four_refuses_what_cannot_arise(rows, complaint):
    with pytest.raises(PositionError, match=complaint):
        find_game("connect4").setup("board=" + "/".join(["......."] * 4 + rows))


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("moves = ('x', 'x')", "a name of its own"),
        ("moves = range(3)", "names every move"),
        ("def legal(self): return []", "legal is derived"),
        ("mover = Int(0, 1)", "every game has mover already"),
        ("start = Int(0, 1)", "every game has start already"),
        ("big = Ints(5000, 0, 1)", "more than 2,048 numbers"),
        ("wrong = Int(3, 1)", "low <= start <= high"),
        ("other = Grid(2, 2, 'x.')", "different characters"),
        ("symmetries = ('spin',)", "the symmetries are mirror"),
        ("symmetries = 'mirror'", "a tuple of symmetries"),
        ("symmetries = ({'x': 'y'},)", "image of one move"),
        ("def begin(self): self.m = 1", r"line \d+: AttributeError: m is no field"),
    ],
)
def test_a_faulty_class_is_refused_as_it_loads(tmp_path, body, complaint):
    with pytest.raises(PlayoutError, match=complaint):
        toy(tmp_path, body)


def test_symmetries_make_their_whole_group():
    sizes = [len(permutations(find_game(game))) for game in ("connect4", "reversi", "hex")]
    assert sizes == [2, 4, 2]


@pytest.mark.parametrize(
    ("rule", "body"),
    [
        (
            "symmetries",
            "symmetries = ({'x': 'y', 'y': 'x'},)\ndef over(self): return self.n\n"
            "def make(self, move): self.n = move",
        ),
        (
            "text",
            "_seen = Int(0, 9)\ndef make(self, move): self._seen = self.plies = self.plies + 1",
        ),
        ("outcome", "def allows(self, move): self.n = 1"),
        ("play", "def make(self, move): self.board[0, -1] = 1"),
    ],
)
def test_the_check_finds_what_only_such_a_game_can_get_wrong(tmp_path, rule, body):
    with pytest.raises(ConformanceError) as raised:
        check_game(toy_file(tmp_path, body), games=3)
    assert raised.value.rule == rule


def test_a_users_game_takes_the_place_of_a_new_shipped_one(tmp_path):
    class Hosted:
        games = [type("Summary", (), {"game": "hex", "digest": source_digest("hex")})]

    assert not hosting_problems(Hosted, {"hex": "hex"}, "url")
    mine = load_game(toy_file(tmp_path, "id = 'hex'"))
    assert find_game("hex") is mine
    assert game_ids().count("hex") == 1
    assert replaceable_ids() == ["connect4", "reversi"]
    assert hosting_problems(Hosted, {"hex": "mine.py"}, "url")["hex"].code == "different_rules"
    with pytest.raises(PlayoutError, match="needs an id of its own"):
        load_game(toy_file(tmp_path, "id = 'hex'"))


def test_so_does_an_installed_one(tmp_path):
    (folder := tmp_path / "mine-1.dist-info").mkdir()
    (folder / "METADATA").write_text("Metadata-Version: 2.1\nName: mine\nVersion: 1\n")
    module = toy_file(tmp_path, "id = 'hex'").split("/")[-1].replace(".py", "")
    (folder / "entry_points.txt").write_text(f"[playout.games]\nhex = {module}\n")
    script = "import playout; print(playout.find_game('hex').title)"
    done = run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("Toy\n", "")
