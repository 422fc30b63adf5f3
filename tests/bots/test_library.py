from statistics import correlation

import pytest

from playout import PlayoutError, find_game
from playout_bots import Bot, Searcher, analyse, evaluate, play_match
from playout_bots.arena.spsa import Parameter, Tuner
from support.commands import playout, playout_json, refusal
from support.once import example, toy
from support.planning import EXAMPLES

STOCK = f"{EXAMPLES}/stock.py:Stock"


def test_steps_add_up_to_one_search_whose_whole_tree_can_be_walked():
    start = find_game("connect4").setup()
    searcher = Searcher(start, "classic:seed=1")
    for count in (1, 199, 300):
        stats = searcher.step(count)
    assert stats.candidates == analyse(start, "classic:seed=1,sims=500").candidates
    nodes = list(searcher.root.walk())
    assert len(nodes) == stats.nodes == 501
    assert max(node.depth for node in nodes) == stats.depth
    for node in nodes[1:40]:
        assert node.visits == 1 + sum(child.visits for child in node.children)
        assert node.position == start.after(*node.line) and node.seat == node.parent.position.turn()
    searcher.step()
    with pytest.raises(PlayoutError, match="has gone on"):
        nodes[0].children  # noqa: B018


def test_the_tree_is_kept_from_move_to_move():
    searcher = Searcher(find_game("reversi").setup())
    searcher.step(500)
    best = searcher.root.children[0]
    below = {child.move: child.visits for child in best.children}
    searcher.play(best.move.upper())
    assert {child.move: child.visits for child in searcher.root.children} == below
    with pytest.raises(PlayoutError, match="not legal"):
        searcher.play("a1")


class Lowest(Bot):
    def choose(self, position, turn):
        return position.legal()[0]


def test_a_seeded_match_is_the_same_on_any_number_of_workers():
    one, two = (
        play_match("connect4", "classic:sims=50", Lowest, games=21, seed=3, workers=n)
        for n in (1, 2)
    )
    assert one == two
    assert (one.games, one.second) == (21, "Lowest") and one.elo > 200


def test_an_sprt_ends_a_match_and_repeats_prove_nothing():
    result = play_match("connect4", "classic:sims=200", "random", games=500, sprt=(0, 100), seed=1)
    assert (result.verdict, result.games < 60) == ("H1", True)
    same = play_match("connect4", Lowest, Lowest, games=40, openings=False, sprt=(0, 100))
    assert (same.verdict, same.pairs.total(), same.score) == (None, 1, 0.5)


def test_bots_that_are_compared_meet_the_same_draws():
    stock = example("stock")

    class Rule(Bot):
        def choose(self, position, turn):
            return position.moves[position.prefer(0)]

    best, rule = (evaluate(stock, bot, games=40) for bot in ("mcts:sims=1000,memory=2", Rule))
    assert correlation(best.rewards, rule.rewards) > 0.7
    assert 0 < best.minus(rule).error < min(best.error, rule.error)
    assert sum(each.games for each in rule.histogram()) == 40
    assert evaluate(stock, Rule, games=40, seed=2).rewards != rule.rewards
    assert play_match(stock, "mcts:sims=1000,memory=2", "random", games=10).wins == 10


def test_spsa_finds_a_peak_and_keeps_whole_keys_whole(tmp_path):
    body = """
    seats = ("solo",)
    moves = tuple(map(str, range(100)))
    def allows(self, move): return self.plies < 2
    def make(self, move):
        self.n += abs(move - (70, 20)[self.plies])
        self.plies += 1
    def reward(self, seat): return 1 - self.n / 200
    """
    (file := tmp_path / "aim.py").write_text(
        "from playout_bots import Bot\n"
        "class Aim(Bot):\n"
        "    def __init__(self, x: float = 0, y: int = 0): self.aims = x, y\n"
        "    def choose(self, position, turn): return str(round(self.aims[position.plies]))\n"
    )
    ranges = [Parameter.parse(text) for text in ("x=0..99", "y=0..99")]
    found = Tuner(toy(tmp_path, body).setup(), f"{file}:Aim", ranges).run(
        600, 1, 1, lambda *_: None
    )
    assert found == pytest.approx({"x": 70, "y": 20}, abs=6)
    assert (type(found["x"]), type(found["y"])) == (float, int)


def test_the_tune_command_confirms_its_result():
    flags = "--param", "c=0.1..12", "--games", 200, "--sprt", "0,150"
    report = playout_json("tune", "connect4", "classic:sims=300,c=30", *flags)
    assert report["params"]["c"] < 5 and report["sprt"]["verdict"] == "H1"
    assert report["spec"] == f"classic:sims=300,c={report['params']['c']}"


def test_the_plan_and_evaluate_commands_speak_in_the_games_units():
    made = playout_json("plan", STOCK, "--bot", "mcts:sims=5000")
    assert made["exact"] and made["error"] == 0 and len(made["moves"]) == 1
    text = playout("plan", STOCK, "--bot", "mcts:sims=5000").stdout
    assert f"Expected reward {made['reward']:.4g}, exact" in text and "├ if demand-" in text
    analysis = playout("analyse", STOCK).stdout
    assert f"reward {made['reward']:.4g}," in analysis and "in rate" not in analysis
    report = playout_json("evaluate", STOCK, "random", "mcts:sims=1000", "--games", 20)
    assert report["gains"][0]["mean"] == pytest.approx(report["bots"][1]["mean"] - report["mean"])
    assert "#" in playout("evaluate", STOCK, "random", "--games", 20).stdout


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("plan", "ten"), "one seat"),
        (("evaluate", "ten", "random"), "several seats"),
        (("tune", "ten", "classic"), "Name each key"),
        (("tune", "ten", "classic", "--param", "c=3..1"), "lower end"),
        (("tune", "ten", "classic", "--param", "c=1"), "KEY=LOW..HIGH"),
        (("tune", "ten", "classic", "--param", "d=1..2"), "no key 'd'"),
        (("tune", "ten", "classic", "--param", "c=-1..2"), "Bad key 'c'"),
        (("tune", "ten", "classic", "--param", "c=1..2", "--sprt", "5"), "two Elo gains"),
    ],
)
def test_refusals(arguments, complaint):
    assert complaint in refusal(*arguments)


def test_the_notebook_runs_and_everything_draws_itself(monkeypatch, tmp_path):
    nbclient = pytest.importorskip("nbclient", reason="nbclient is not installed")
    import nbformat

    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(EXAMPLES.parent / "library.ipynb", 4)
    nbclient.execute(notebook, cwd=EXAMPLES.parent, timeout=200)
    results = [out for cell in notebook.cells for out in cell.get("outputs", ()) if "data" in out]
    drawn = [result["data"]["text/html"] for result in results]
    parts = ["<circle", "Best line", "<details", "Best line", "Elo", "exact", "mean reward"]
    assert [part in html for part, html in zip(parts, drawn, strict=True)] == [True] * len(parts)


def test_a_games_text_stays_text_in_a_notebook(tmp_path):
    body = "moves = ('<b>', 'y')\nboard = Grid(1, 2, '<&')\ndef begin(self): self.board[0] = 1"
    searcher = Searcher(toy(tmp_path, body).setup())
    for thing in (searcher.step(9), searcher, searcher.position):
        assert "&lt;" in thing._repr_html_() and "<b>" not in thing._repr_html_()
