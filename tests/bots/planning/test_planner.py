import math
import signal
import threading
from _thread import interrupt_main
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playout import CHANCE, Game, Outcome, PlayoutError, find_game, load_game
from playout.testing import ConformanceError, check_game
from playout.units import plan_lines
from playout_bots import SearchBot, Searcher, analyse, evaluate, plan
from support.once import example, toy
from support.planning import EXAMPLES, expected_reward, optimum
from support.searching import think


@dataclass(frozen=True)
class Maze(Game):
    """A random acyclic problem. A node is a decision, a chance event or an end."""

    seed: int = 0
    node: int = 0
    gain: int = 0

    seats = ("solo",)
    reward_bounds = (-200, 200)

    def ways(self):
        return ways_of(self.seed, self.node)

    def turn(self):
        return CHANCE if self.node % 3 == 1 else "solo"

    def legal(self):
        return [str(number) for number in range(len(self.ways()))]

    def chances(self):
        return [odds / sum(it[2] for it in self.ways()) for _, _, odds in self.ways()]

    def play(self, move):
        node, gain, _ = self.ways()[int(move)]
        return replace(self, node=node, gain=self.gain + gain)

    def outcome(self):
        return Outcome({"solo": self.gain}, "end") if self.node >= 12 else None

    def key(self):
        return self.node

    def earned(self):
        return self.gain


@cache
def ways_of(seed, node):
    dice = Random(f"{seed} {node}")
    count = dice.choice([1, 2, 3, 4, 40 if node % 3 == 1 else 5])
    odds = [dice.choice([0, 1, 1, 50]) for _ in range(count - 1)] + [1]
    return [(node + dice.randint(1, 4), dice.randint(-9, 9), each) for each in odds]


@given(st.integers(0, 10**6))
@settings(max_examples=30)
def test_a_small_graph_is_solved_exactly(seed):
    made = plan(Maze(seed), "mcts:sims=5000,seed=1,memory=4")
    assert (made.exact, made.error) == (True, 0)
    assert made.reward == pytest.approx(optimum(Maze(seed)), abs=1e-9)
    assert made.stats.simulations < 1000 and made.stats.nodes <= 12


@dataclass(frozen=True)
class Slope(Game):
    """Climb to 3. A leap of two succeeds half of the time, and otherwise falls back to 0."""

    height: int = 0
    leaping: bool = False
    spent: float = 0
    wait_cost: float = 0

    seats = ("climber",)
    reward_bounds = (-1000, 0)

    def turn(self):
        return CHANCE if self.leaping else "climber"

    def legal(self):
        return ["land", "fall"] if self.leaping else ["wait", "step", "leap"]

    def play(self, move):
        cost = {"wait": self.wait_cost, "step": 3, "leap": 1}.get(move, 0)
        height = {"step": self.height + 1, "land": self.height + 2, "fall": 0}.get(
            move, self.height
        )
        return replace(self, height=height, leaping=move == "leap", spent=self.spent + cost)

    def outcome(self):
        return Outcome({"climber": -self.spent}, "top") if self.height >= 3 else None

    def key(self):
        return self.height, self.leaping

    def earned(self):
        return -self.spent


@pytest.mark.parametrize("wait_cost", [0, 0.01, 5])
def test_cycles_are_solved_and_a_free_loop_is_no_plan(wait_cost):
    # From 2, a step costs 3. From 0, two leaps on average reach 2. So it is 5, by leaping first.
    made = plan(Slope(wait_cost=wait_cost), "mcts:sims=500,seed=1")
    assert (made.exact, made.moves, made.reward) == (True, ["leap"], pytest.approx(-5))
    assert made.move_for(Slope(height=2)) == "step"


def test_a_limit_on_the_length_that_the_key_leaves_out_does_not_spoil_a_cycle():
    class Limited(Slope):
        def outcome(self):
            return Outcome({"climber": -999}, "tired") if self.spent > 12 else super().outcome()

    for seed in range(20):
        made = plan(Limited(wait_cost=3), f"mcts:sims=500,seed={seed}")
        assert (made.exact, made.reward) == (True, pytest.approx(-5))


ICE = """
seats = ("skater",)
moves = ("wait", "up", "down", "left", "right", "grip", "slip")
x, y, heading = Int(0, 39), Int(0, 39), Int(0, 4)
def is_chance(self): return self.heading > 0
def allows(self, move): return (move > 4) == (self.heading > 0)
def odds(self, move): return 9 if move == 5 else 1
def make(self, move):
    if move == 5:
        self.y = min(max(self.y + (self.heading == 2) - (self.heading == 1), 0), 39)
        self.x = min(max(self.x + (self.heading == 4) - (self.heading == 3), 0), 39)
    self.heading = move if move < 5 else 0
def over(self): return (self.x, self.y) in ((39, 39), (9, 9), (3, 0))
def reward(self, seat): return self.x / 39
"""


@pytest.mark.parametrize("sims", [300, 100_000])
def test_in_a_large_maze_with_free_moves_the_plan_goes_somewhere(tmp_path, sims):
    made = plan(toy(tmp_path, ICE).setup(), f"mcts:sims={sims},seed=1")
    assert made.moves != ["wait"] and made.exact == (sims > 300)
    assert made.reward >= (1 - 1e-9 if made.exact else 0.2)


def test_ctrl_c_comes_through_the_compiled_planner(request):
    # A run in the background starts with the signal ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    plan(Round(5, 0))
    for delay in (0.011, 0.023, 0.037):
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(delay, interrupt_main).start()
            plan(Round(13, 0), "mcts:movetime=60000")


@dataclass(frozen=True)
class Round(Game):
    """With no hooks, and with fields that have their names."""

    key: int
    earned: float
    route: tuple[int, ...] = ()

    seats = ("driver",)
    reward_bounds = (-20, 0)
    start = '{"key": 8, "earned": 0}'

    def turn(self):
        return "driver"

    def legal(self):
        return [str(stop) for stop in range(1, self.key) if stop not in self.route]

    def play(self, move):
        return replace(self, route=(*self.route, int(move)))

    def outcome(self):
        return None if self.legal() else Outcome({"driver": -length(self.route)}, "home")


PLACES = [(dice.random(), dice.random()) for dice in [Random(1)] for _ in range(13)]


def length(route):
    stops = [PLACES[stop] for stop in (0, *route)]
    return sum(map(math.dist, stops, [*stops[1:], stops[0]]))


def test_without_chance_it_gives_the_best_whole_plan():
    check_game(Round, games=2)
    made = plan(Round(9, 0), "mcts:sims=2000,seed=1")
    assert made.reward == -length(list(map(int, made.moves)))
    assert made.reward == pytest.approx(-min(map(length, permutations(range(1, 9)))))
    assert (len(made.moves), made.error, made.exact) == (8, 0, False)
    stats = analyse(Round(9, 0), "mcts:sims=2000,seed=1")
    assert (stats.pv, -20 + 20 * stats.value) == (made.moves, pytest.approx(made.reward))


def test_a_bot_never_gives_up_the_plan_that_it_has():
    bot, start, moves, values = SearchBot("mcts:sims=30,seed=1"), Round(13, 0), [], []
    while not start.after(*moves).outcome():
        stats = think(bot, start, *moves)
        moves, values = [*moves, stats.pv[0]], [*values, stats.value]
    assert values == sorted(values)


@pytest.mark.parametrize("name", ["trip", "shipment", "junction", "stock"])
def test_the_small_examples_are_solved(name):
    start = example(name).setup({"trip": "days=3", "stock": "week=5"}.get(name))
    made = plan(start, "mcts:sims=100000,seed=1")
    assert (made.exact, made.reward) == (True, pytest.approx(optimum(start)))
    assert expected_reward(start, made.move_for) == pytest.approx(made.reward)


@pytest.mark.parametrize("name", ["trip", "shipment", "junction", "stock", "delivery"])
def test_the_large_examples_conform_and_are_planned_in_little_memory(name):
    game = load_game(f"{EXAMPLES / name}.py:Big{name.title()}")
    check_game(game, games=2)
    bot, chance = (evaluate(game, it, games=4) for it in ("mcts:sims=500,memory=1", "random"))
    assert bot.mean > chance.mean


def test_an_unfinished_plan_has_an_interval_that_holds_its_value():
    start, held = example("stock").setup("week=5"), 0
    for seed in range(20):
        made = plan(start, f"mcts:sims=6,seed={seed},memory=2")
        value = expected_reward(
            start, lambda it, made=made: made.move_for(it) or it.suggest(Random())
        )
        assert not made.exact and 0 < made.error < 2
        held += abs(made.reward - value) <= made.error
    assert held >= 17


def test_what_is_solved_is_not_searched_again():
    bot, start = SearchBot("mcts:sims=5000,seed=1"), example("stock").setup()
    first = think(bot, start)
    later = think(bot, start, first.pv[0], "demand-1")
    assert first.exact and later.exact
    assert first.simulations > later.simulations == 0


def test_the_plan_is_a_decision_tree_in_the_games_units():
    made = plan(example("shipment").setup("place=Genoa days_left=2"), "mcts:sims=100")
    assert plan_lines(made.stats) == [
        "road-Munich → -7.6",
        "├ if on-time (70%) → -4",
        "└ if delayed (30%) → -16",
    ]


def test_a_games_own_kernel_lends_its_plan():
    start = find_game("escape").setup("dash")
    made = plan(start, "mcts:sims=200,seed=1")
    assert (
        start.after(*made.moves).outcome().rewards == {"runner": made.reward} and made.reward > 0.5
    )


def test_suggestions_guide_playouts_and_must_be_legal():
    class Guided(Round):
        def suggest(self, random):
            return self.legal()[-1]

    class Wrong(Round):
        def suggest(self, random):
            return "far"

    assert plan(Guided(13, 0), "mcts:sims=1").moves == [str(stop) for stop in range(12, 0, -1)]
    searcher = Searcher(Guided(13, 0))
    [first] = searcher.step().pv[:1]
    assert searcher.root.value == pytest.approx(
        1 - length([int(first), *(n for n in range(12, 0, -1) if str(n) != first)]) / 20, abs=1e-6
    )
    with pytest.raises(PlayoutError, match="suggest gives 'far'"):
        plan(Wrong(5, 0))
    with pytest.raises(ConformanceError, match="suggest"):
        check_game(Wrong)


def test_what_the_rules_raise_comes_through_and_a_stop_ends_it():
    class Broken(Round):
        def play(self, move):
            raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"):
        plan(Broken(5, 0))
    stop = threading.Event()
    assert (
        len(
            plan(
                Round(13, 0), "mcts:movetime=600000", stop=stop, on_report=lambda _: stop.set()
            ).moves
        )
        == 12
    )


@pytest.mark.parametrize(
    ("members", "complaint"),
    [
        ({"key": lambda self: (self.stock, self.ordered)}, "have the key"),
        ({"key": lambda self: (self.week, self.ordered)}, "have the key"),
        ({"earned": lambda self: 0}, "has gained"),
        ({"earned": lambda self: None}, "no finite number"),
        ({"key": lambda self: [self.week]}, "unhashable"),
    ],
)
def test_the_check_catches_a_key_that_merges_different_futures(members, complaint):
    with pytest.raises(ConformanceError, match=complaint) as raised:
        check_game(type("Careless", (example("stock"),), members))
    assert raised.value.rule == "key"


@pytest.mark.parametrize(
    ("game", "spec"), [("ten", "mcts"), ("escape", "classic"), ("escape", "mcts:level=2")]
)
def test_what_cannot_be_planned_is_refused(game, spec):
    with pytest.raises(PlayoutError, match="A plan is"):
        plan(find_game(game).setup(), spec)
