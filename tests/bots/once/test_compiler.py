"""Compiled rules give what Python gives, or an error that names the line."""

import textwrap
from functools import cache

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from playout.errors import RulesError
from playout_bots.jit.plain.program import compile_program
from support.once import toy

TABLES = """
import random, statistics
class Leg(NamedTuple):
    days: int
    risk: float

LEGS = [Leg(2, 0.5), Leg(7, 0.25)]
RAGGED = [[], [4, 5], [6, 7, 8, 9, 10]]
PAIRS = ((0, 1), (-1, 2), (3, 3))

def twice(n, times=2, *, plus=0):
    return n * times + plus

def fill(values, n):
    values.append(n)
    return n

def factorial(n):
    return 1 if n <= 1 else n * factorial(n - 1)
"""


def compile_f(folder, body, members=""):
    """`f(a, b)` as Python and as machine code. In both it may change the fields."""
    body = textwrap.indent(textwrap.dedent(body).strip(), "    ")
    game = toy(folder, f"{members}\ndef f(self, a, b):\n{body}", TABLES)

    def entry(game: object, a: int, b: int) -> int:
        return game.f(a, b)

    program = compile_program(game, [entry])
    state = np.array(game.first()._state, np.int32)
    return game.first().f, lambda a, b: program.call(0, state, a, b)


SAME = [
    "return (a < b < 5) + 2 * (a and b) + 3 * (a or b) + (not a) + ~b - -a",
    "return int((a / 4 + 0.5) // 0.75) + round(b / 2) + math.floor(a % 1.5 * 9)",
    "x = 0\nfor i in range(a, b, -2): x += i / 2\nreturn int(x * 2)",
    "return sum(i * j for i in range(abs(a)) if i != 2 for j in range(b, i, 3))",
    "i = a\ntotal = sum(i for i in range(4))\nreturn i + total",
    "return any(x == a for row in RAGGED for x in row) + 2 * all(x > b for x in RAGGED[1])",
    "return min(a, b, 2) + max((x * a for x in RAGGED[b % 3]), default=-1) + max(PAIRS)[0]",
    "return int(LEGS[a % 2].days * LEGS[b % 2].risk * 8) + RAGGED[2][a % 5 - 5] + PAIRS[-1][b % 2]",
    "return sum(i * x * y for i, (x, y) in enumerate(reversed(PAIRS), a)) + len(RAGGED[b % 3])",
    "return sum(x * y for x, y in zip(RAGGED[2], range(a), strict=False)) + ((a, b) in PAIRS)",
    "return ((a, b) < (1, 2)) + 2 * ((a, b) >= (b, a))",
    "return (a in range(1, 6, 2)) + 2 * (b not in [1, 2]) + math.ceil(b / 3)",
    "q = [(a, b)]\nq.append((1, 2.5))\nx, y = q.pop(0)\nreturn int(x + y + q[0][1] * 2) + len(q)",
    "v = [0] * 5\nv[a % 5] += 3\nv[-1] -= b\nfill(v, a)\nreturn sum(v) * v.count(0) + v.pop()",
    "v = [x for x in range(a) if x % 2]\nw = list(v)\nw.append(b)\nreturn len(v) * 10 + sum(w)",
    "v = [0]\nany([fill(v, i) for i in range(a)])\nall(fill(v, i) for i in (b, 2))\nreturn len(v)",
    "v = [1]\nfor x in v:\n    if x < a: v.append(x + 2)\nreturn len(v)",
    "for i in range(a):\n    if i == b: break\nelse:\n    i = 99\nreturn i",
    "while a < 5:\n    a += 1\n    if a % 2: continue\n    if a == b: break\nreturn a",
    "a, b = b, a\nq, r = divmod(a, 3)\nreturn twice(q, plus=r) + twice(b, 5) + factorial(a)",
    "return (c if (c := a - b) > 0 else 7) + self.moves.index('z') + self.LIMIT",
    "cells = self.board\nreturn len(cells) + cells.count(0) + self.doubled + self.half(a)",
    "return super().allows(a) + int(math.sqrt(abs(a)) * 100) + (-2) ** abs(b)",
]
MEMBERS = """
LIMIT = 4
@property
def doubled(self): return 2 * self.LIMIT + self.n
@staticmethod
def half(n): return n // 2
"""


@pytest.mark.parametrize("body", SAME)
def test_it_gives_what_python_gives(tmp_path, body):
    plain, fast = compile_f(tmp_path, body, MEMBERS)
    pairs = [(a, b) for a in range(-4, 9) for b in range(-4, 9)]
    assert [fast(*pair) for pair in pairs] == [plain(*pair) for pair in pairs]


@pytest.fixture(scope="module")
def operator(tmp_path_factory):
    return cache(lambda sign: compile_f(tmp_path_factory.mktemp("toy"), f"return a {sign} b"))


WHOLE = st.integers(-70, 70) | st.integers(-(2**63) + 1, 2**63 - 1)


@given(st.sampled_from(["+", "-", "*", "//", "%", "<<", ">>", "**", "&", "|", "^"]), WHOLE, WHOLE)
@example("<<", 1, 63)
@example("<<", 0, 70)
@example("**", -1, 67)
def test_integers_are_exact_or_an_error(operator, sign, a, b):
    plain, fast = operator(sign)
    try:
        wanted = plain(a, b if sign not in ("<<", "**") or b < 200 else 200 + b % 2)
    except (ZeroDivisionError, ValueError, OverflowError):
        wanted = None
    if wanted == -(2**63):
        return  # An entry point cannot return it.
    if isinstance(wanted, int) and abs(wanted) < 2**63:
        assert fast(a, b) == wanted
    else:
        with pytest.raises(RulesError, match=r"toy\d+\.py, line \d+: "):
            fast(a, b)


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("return self.board[0, a]", "board has no column 3; it has 0 to 2"),
        ("return self.board[b, 0]", "board has no row -1; it has 0 to 1"),
        ("return self.row[b]", "row has no index -1"),
        ("return RAGGED[1][a]", "the index 3 is out of range"),
        ("return RAGGED[a - 3][b]", "the index -1 is out of range"),
        ("v = []\nreturn v.pop()", "the index -1 is out of range"),
        ("self.n = 1\nreturn 0", "only begin, make and restore may change a field"),
        ("if b > 0: x = 1\nreturn x", "x has no value yet"),
        ("x, y = RAGGED[a - 1]\nreturn x", "there are 5 values for 2 names"),
        ("return max(x for x in RAGGED[0])", "no value to choose from"),
        ("assert a < b, '100% {}'\nreturn 0", "assert a < b, '100% {}'"),
        ("return int(math.log(b))", "not a finite number"),
        ("return self.f(a, b)", "nest too deeply"),
    ],
)
def test_what_fails_in_python_fails_with_its_line(tmp_path, body, problem):
    plain, fast = compile_f(tmp_path, body)
    with pytest.raises(Exception):  # noqa: B017
        plain(3, -1)
    with pytest.raises(RulesError, match=r"^toy\d+\.py, line \d+: ") as raised:
        fast(3, -1)
    assert problem in str(raised.value)


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("while a: b += 1\nreturn b", "has not ended"),
        ("if b > 0: return 1", "add a return"),
        ("x = self.f(a, b)\nv = [x] * a\nv.append(b)\nreturn v[x]", "nest too deeply"),
        ("v = [0] * 5000\nreturn v[0]", "at most 2048 items"),
    ],
)
def test_so_does_what_machine_code_cannot_follow(tmp_path, body, problem):
    with pytest.raises(RulesError, match=problem):
        compile_f(tmp_path, body)[1](3, -1)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("x = {1: 2}", "use a list, indexed by number"),
        ("x = self.moves[a]", "use a number, such as a move's index"),
        ("x = RAGGED[1][1:]", "loop over range"),
        ("x = self.board[a][b]", r"as \[row, column\]"),
        ("x = self.row[a / 2]", "divide with //"),
        ("x = sorted(PAIRS)", "there are abs, all"),
        ("print(a)", "print cannot be compiled"),
        ("x = self.missing", "there is no missing"),
        ("self.extra = 1", r"add `extra = Int"),
        ("self.row = 1", "one at a time"),
        ("RAGGED[1][0] = 1", "only a field, or a list"),
        ("x = [1]; y = x", r"copy it with list\(x\)"),
        ("x = [1]; x = [i for i in x]", "choose another name"),
        ("x = [[0] * 2]", "not returned, nested"),
        ("a = (1, 2)", "keep to one kind"),
        ("x = a is None", "compare numbers with =="),
        ("x = twice()", "missing a required argument"),
        ("x = random.randrange(6)", "define is_chance and odds"),
        ("x = statistics.fmean(PAIRS[0])", "fmean cannot be compiled"),
        ("x = self.legal()", "call allows, make"),
        ("x = lambda: 1", "make it a method"),
    ],
)
def test_what_cannot_be_compiled_gets_its_line_and_advice(tmp_path, line, advice):
    with pytest.raises(RulesError, match=advice) as raised:
        compile_f(tmp_path, f"{line}\nreturn 0")
    assert f"{tmp_path}/toy" in str(raised.value)
    assert line in str(raised.value)


def test_a_file_that_changes_later_is_compiled_as_it_was_loaded(tmp_path):
    game = toy(tmp_path, "def f(self): return 1")
    [file] = tmp_path.glob("*.py")
    file.write_text(file.read_text().replace("return 1", "return 22"))

    def entry(game: object) -> int:
        return game.f()

    assert compile_program(game, [entry]).call(0, np.zeros(20, np.int32)) == 1
