import pytest

from playout import PlayoutError, find_game, load_game
from playout.bot_kinds import check_spec, resolve_paths, spec_files
from playout.policies import offer_policies
from playout.protocol.lab import Trace
from playout.spec import Spec
from playout_bots import Searcher, analyse, play_match
from playout_bots.lab import trace
from support.planning import EXAMPLES
from support.searching import visits

TEXTBOOK = EXAMPLES.parent / "policies/textbook.py"
NIM = f"{EXAMPLES}/nim.py:Nim"
"""It is interpreted, so its policies are too."""


def written(folder, text):
    (file := folder / "mine.py").write_text(text)
    return file


@pytest.mark.parametrize("game", ["connect4", NIM])
def test_a_users_uct_searches_as_the_built_in_one_does(game):
    start, spec = load_game(game).setup(), "classic:sims=300,seed=1"
    assert visits(analyse(start, f"{spec},policy={TEXTBOOK}")) == visits(analyse(start, spec))


def test_each_function_is_replaced_by_itself(tmp_path):
    file = written(
        tmp_path,
        "def in_turn(step, child): return -child.visits\n"
        "def last(step): return step.children[-1]\n"
        "def reverse(step, score): return 1 - score\n"
        "def rarest(candidates): return min(candidates, key=lambda each: each.visits)\n",
    )

    def search(key):
        return analyse(load_game(NIM).setup('{"stones": 3}'), f"classic:sims=90,seed=1,{key}")

    assert set(visits(search(f"select={file}:in_turn")).values()) == {30}
    assert sorted(visits(search(f"select={file}:last")).values()) == [0, 0, 90]
    assert {it.move: it.value for it in search(f"backup={file}:reverse").candidates}["3"] == 0
    usual, rarest = search("c=1.4"), search(f"final={file}:rarest")
    assert usual.pv[0] == "3" != rarest.pv[0] == min(visits(usual), key=visits(usual).get)


def test_rave_beats_uct_in_hex():
    result = play_match("hex", "classic:sims=300,policy=rave", "classic:sims=300", games=8, seed=1)
    assert result.wins >= 7


def test_all_moves_as_first_counts_what_the_seat_played():
    searcher = Searcher(find_game("hex").setup(), "classic:policy=rave,seed=1,memory=1")
    searcher.step(4000)
    pool = searcher._search.pool
    assert pool.swapped
    counts = [pool.tree.notes[child][0] for child in pool.children(1)]
    assert 0.4 < sum(counts) / len(counts) / 4000 < 0.5  # Red fills nearly half of the board.
    assert all(
        count >= own for count, own in zip(counts, pool.visits(pool.children(1)), strict=True)
    )
    assert not any(searcher._search.workers[0].trial.by_move)


@pytest.mark.parametrize("policy", ["rave", "grave", "ucb1-tuned"])
@pytest.mark.parametrize(
    ("game", "moves", "best"), [(NIM, "3 3", "3"), ("connect4", "1 2 1 2 1", "1")]
)
def test_the_shipped_policies_find_the_move(policy, game, moves, best):
    position = load_game(game).setup().after(*moves.split())
    spec = f"mcts:sims=3000,seed=1,policy={policy}" + ",nets=none" * (game == "connect4")
    assert analyse(position, spec).pv[0] == best


@pytest.mark.parametrize(
    ("text", "key", "complaint"),
    [
        ("x = 1", "policy={}", "defines none of score"),
        ("def score(child): return 0", "policy={}", r"write def score\(step, child\)"),
        ("x = 1", "backup={}:nothing", "has no function nothing"),
        ("TUNING = {'cc': 1}\ndef select(step): return 0", "policy={}", "cc, which is no tunable"),
        ("def select(step): return 0", "policy={}", "one of step.children"),
        ("def final_move(candidates): return 7", "policy={}", "one of its candidates"),
        ("", "policy=ucb", "choose from uct, puct"),
        ("", "tuning.nothing=1", "no tunable 'nothing'"),
        ("", "tuning.quota=7", "from 0 to 1"),
        ("", "tuning.quota=lots", "valid number"),
    ],
)
def test_a_bad_policy_is_named(tmp_path, text, key, complaint):
    with pytest.raises(PlayoutError, match=complaint):
        analyse(load_game(NIM).setup(), f"classic:sims=9,{key.format(written(tmp_path, text))}")


def test_one_that_cannot_be_compiled_gets_its_line(tmp_path):
    file = written(tmp_path, "def score(step, child):\n    return child.wins\n")
    with pytest.raises(PlayoutError, match=r"mine\.py, line 2"):
        analyse(find_game("ten").setup(), f"classic:sims=9,policy={file}")


def test_a_file_is_for_local_specs_only():
    for key in (f"policy={TEXTBOOK}", f"final={TEXTBOOK}:final_move", "tuning.k=1"):
        with pytest.raises(PlayoutError, match="House bots take no such"):
            Spec.parse(f"mcts:{key}").house_settings(find_game("ten"))
    with pytest.raises(PlayoutError, match="There is no policy"):
        trace(Trace(game="ten", policy="textbook.py"))
    spec = resolve_paths(Spec.parse("mcts:select=textbook.py:score"), TEXTBOOK.parent)
    assert spec_files(check_spec(str(spec))) == [TEXTBOOK.resolve()]


def test_the_lab_shows_an_offered_policy(tmp_path, monkeypatch):
    monkeypatch.setattr("playout.policies._files", {})
    text = (
        "TUNING = {'c': 0.25}\n"
        "def score(step, child): return child.mean + step.c * 8 / (1 + 3 * child.visits)\n"
        "def backup(step, score): return score / 2\n"
        "def final_move(candidates): return candidates[-1]\n"
    )
    offer_policies([str(written(tmp_path, text))])
    traced = trace(Trace(game="nim", policy="mine", skip=30, detail=5), load_game(NIM))
    assert ("mine" in traced.policies, traced.usual_c) == (True, 0.25)
    first = traced.simulations[0]
    for option in first.selection[0].options:
        assert option.exploration == pytest.approx(2 / (1 + 3 * traced.nodes[option.node].visits))
    best = max(first.selection[0].options, key=lambda it: it.exploitation + it.exploration)
    assert best.node == first.selection[0].node
    assert set(first.gains) == {0, 0.5} and first.favourite in "123"
