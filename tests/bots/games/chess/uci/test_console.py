"""`playout uci`: its words in this process, and the real command under python-chess."""

import queue
import subprocess
import sys
import threading
import time

import chess
import chess.engine
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from playout import PlayoutError, find_game
from playout.games.chess.hooks import LEVELS
from playout.games.chess.scores import permille_of
from playout.spec import Spec
from playout_bots.games.chess.uci.commands import KEYWORDS, Go, Line
from playout_bots.games.chess.uci.console import Console
from support.commands import PATIENCE, PLAYOUT, playout, refusal
from support.manual import ROOT, code_on
from support.polyglot import polyglot

START = Line.at(find_game("chess").setup())
BACK_RANK = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
LADDER = "7k/8/8/8/8/8/R7/1R2K3 w - - 0 1"


class Gui:
    def __init__(self, spec):
        self._orders, self.answers = queue.Queue(), queue.Queue()
        self.console = Console(Spec.parse(spec), self.answers.put)
        lines = iter(self._orders.get, None)
        self._thread = threading.Thread(target=self.console.run, args=(lines,), daemon=True)
        self._thread.start()

    def ask(self, *lines, until="bestmove"):
        for line in lines:
            self._orders.put(line)
        heard = [self.answers.get(timeout=PATIENCE)]
        while not heard[-1].startswith(until):
            heard.append(self.answers.get(timeout=PATIENCE))
        return heard

    def move(self, *lines):
        return self.ask(*lines)[-1].split()[1]

    def leave(self):
        self._orders.put("quit")
        self._thread.join()


@pytest.fixture
def gui():
    yield (gui := Gui("mcts:seed=1"))
    gui.leave()


def field(line, name):
    return line.split()[line.split().index(name) + 1]


def best_line(info):
    return info.partition(" pv ")[2].split()


def test_nodes_are_simulations(gui):
    *_, info, best = gui.ask("position startpos moves e2e4", "go nodes 777")
    assert field(info, "nodes") == "777"
    assert START.position.after("e2e4", *best_line(info))
    assert best == "bestmove {} ponder {}".format(*best_line(info))


@pytest.mark.parametrize(
    ("position", "go", "mate"),
    [
        (BACK_RANK, "nodes 500", "1"),
        (LADDER, "mate 2", "2"),
        (f"{LADDER} moves a2a7", "nodes 5000", "-1"),
    ],
)
def test_mates_are_counted_in_moves(gui, position, go, mate):
    assert field(gui.ask(f"position fen {position}", f"go {go}")[-2], "mate") == mate


def test_scores_are_for_the_side_to_move(gui):
    for side, sign in ("w", 1), ("b", -1):
        fen = f"rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR {side} KQkq - 0 1"
        assert sign * int(field(gui.ask(f"position fen {fen}", "go depth 3")[-2], "cp")) > 300


def test_a_level_bounds_the_search_until_it_is_lifted(gui):
    assert "option name Level type spin default 8 min 1 max 8" in gui.ask("uci", until="uciok")
    *_, info, best = gui.ask("setoption name Level value 1", "go movetime 60000")
    assert int(field(info, "nodes")) < 100 and field(info, "pv") == best.split()[1]
    *_, info, _ = gui.ask("setoption name Level value 8", "go nodes 200")
    assert field(info, "nodes") == "200"


def test_multipv(gui):
    lines = gui.ask("setoption name multipv value 3", "go nodes 2000")[-4:-1]
    assert [field(line, "multipv") for line in lines] == ["1", "2", "3"]
    assert len({field(line, "pv") for line in lines}) == 3
    assert all(len(best_line(line)) > 1 for line in lines)


def test_searchmoves_bind_one_search_even_with_a_full_tree(gui):
    options = "Hash value 1", "Threads value 2", "MultiPV value 9"
    setup = [f"setoption name {option}" for option in options]
    assert gui.move(*setup, f"position fen {BACK_RANK}", "go nodes 500") == "a1a8"
    *infos, _ = gui.ask("go searchmoves e1e2 a1b1 nodes 50000")
    assert {field(line, "pv") for line in infos} == {"e1e2", "a1b1"}
    assert gui.move("go nodes 1 searchmoves e1f1") == "e1f1"
    assert gui.move("go nodes 500") == "a1a8"
    search = gui.console._thinker._search
    assert (search.settings.memory, len(search.workers)) == (1, 2)


@pytest.mark.parametrize(
    "position", ["startpos", f"fen {BACK_RANK}", f"fen {BACK_RANK} moves a1a8"]
)
@pytest.mark.parametrize(
    ("go", "end"), [("infinite", "stop"), ("ponder nodes 9", "ponderhit"), ("ponder", "stop")]
)
def test_an_endless_search_answers_isready_and_moves_only_when_told(gui, position, go, end):
    heard = gui.ask(f"position {position}", f"go {go}", until="info")
    heard += gui.ask("isready", until="readyok")
    assert not any(line.startswith("bestmove") for line in heard)
    assert (gui.move(end) == "(none)") == position.endswith("a1a8")


@pytest.mark.parametrize(
    "go",
    [
        "wtime -5 btime -5 winc -1",
        "wtime 0 btime 0 movestogo 0",
        "movetime 0",
        "nodes 0",
        "depth 0",
        "wtime 100.5",
        "nodes 5 searchmoves a1a1",
    ],
)
def test_odd_limits_get_a_legal_move(gui, go):
    assert gui.move(f"go {go}") in START.position.legal()


def test_the_clock_is_shared_out(gui):
    gui.ask("isready", until="readyok")

    def budget(words, overhead=0):
        go = Go.read(words.split(), START, 1, overhead)
        go.began = gui.console._thinker._search.started = time.perf_counter()
        return gui.console._thinker._budget(go)

    def seconds(words, overhead=0):
        return budget(words, overhead).seconds

    assert seconds("wtime 0 btime 600000") == 0
    assert 10 < budget("wtime 600000").usual < 40 < budget("wtime 600000 movestogo 5").usual < 200
    assert budget("wtime 600000").usual < seconds("wtime 600000") < 100
    assert seconds("wtime 600000 movestogo 1") < 600
    assert seconds("wtime 600000 winc 9000") > seconds("wtime 600000") + 5
    assert seconds("wtime 5000", overhead=5000) == 0
    assert seconds("movetime 250") == 0.25


@pytest.mark.parametrize(
    "position",
    [
        "startpos moves" + " g1f3 g8f6 f3g1 f6g8" * 3,
        "startpos moves" + " g1f3 g8f6 f3g1 f6g8" * 3 + " b1c3",
        "fen 7k/8/8/8/8/8/R7/1R2K3 w - - 120 90",
        "fen 7k/8/8/8/8/8/8/4K3 w - - 0 1",
    ],
)
def test_a_draw_that_nobody_claimed_still_gets_a_move(gui, position):
    legal = START.read(position.split()).position.legal()
    assert gui.move(f"position {position}", "go nodes 50") in legal


def test_a_finished_game(gui):
    mated = gui.ask(f"position fen {BACK_RANK} moves a1a8", "go")
    assert mated == ["info depth 0 score mate 0", "bestmove (none)"]
    stalemated = gui.ask("position fen 7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "go")
    assert stalemated == ["info depth 0 score cp 0", "bestmove (none)"]


def test_the_tree_is_kept_until_a_new_game(gui):
    gui.move("go nodes 900")
    gui.move("go nodes 900")
    assert gui.console._thinker._search.reused > 800
    gui.move("ucinewgame", "go nodes 900")
    assert gui.console._thinker._search.reused == 0


@pytest.mark.parametrize(("rights", "kept"), [("KQkq -", "K -"), ("- e6", "- -")])
def test_rights_that_the_pieces_rule_out_are_dropped(rights, kept):
    fen = "4k3/8/8/3P4/8/8/8/4K2R w {} 0 1".format
    line = Line.at(find_game("chess").setup()).read(["fen", *fen(rights).split()])
    assert str(line.position) == fen(kept)


def test_a_bad_line_changes_nothing(gui):
    bad = ["xyzzy", "setoption", "setoption name Hash value lots", "setoption name Nope value 1"]
    *remarks, _ = gui.ask(f"position fen {BACK_RANK}", "", *bad, "joho isready", until="readyok")
    assert [line.split()[:2] for line in remarks] == [["info", "string"]] * len(bad)
    assert gui.move("go nodes 500") == "a1a8"


@pytest.mark.parametrize(
    "position",
    [
        "fen 4k3/pppppppp/p7/8/8/8/PPPPPPPP/4K3 b - - 0 1",
        "fen 8/8 w",
        "startpos moves e2e4 e2e4",
        "startpos e2e4",
        "",
    ],
)
def test_a_refused_position_never_gets_the_move_of_the_one_before(position):
    gui = Gui("random")
    remark, answer = gui.ask("position startpos", f"position {position}", "go")
    assert (remark.split()[:2], answer) == (["info", "string"], "bestmove (none)")
    assert chess.Board().parse_uci(gui.move("position startpos", "go"))
    gui.leave()


@pytest.mark.parametrize("form", ["{};", "{} ;", '"{}"'])
def test_a_fen_is_read_as_it_was_pasted(form):
    assert str(START.read(["fen", *form.format(BACK_RANK).split()]).position) == BACK_RANK


def test_a_bot_without_a_score_reports_none():
    gui = Gui("random")
    info, _ = gui.ask("go")
    assert (" pv " in info, "score" in info) == (True, False)
    gui.leave()


def test_the_manual_configures_lichess_bot_with_options_that_exist():
    [config] = [
        code.text for code in code_on(ROOT / "docs/how-to/uci.md") if code.language == "yaml"
    ]
    with chess.engine.SimpleEngine.popen_uci([PLAYOUT, "uci"], timeout=PATIENCE) as engine:
        engine.configure(yaml.safe_load(config)["engine"]["uci_options"])
        assert engine.play(chess.Board(), chess.engine.Limit(nodes=10)).move


WORDS = st.sampled_from([*KEYWORDS, "e2e4", "startpos", "fen", "moves"])


@given(st.lists(WORDS | st.text() | st.integers().map(str)))
def test_any_words_are_read_or_refused(words):
    go = Go.read(words, START, 1, 10)
    assert min(go.limits.values(), default=0) >= 0
    assert set(go.only) <= set(START.position.legal())
    try:
        line = START.read(words)
    except PlayoutError:
        return
    assert str(line.start.after(*line.moves)) == str(line.position)


def test_uci_is_answered_before_numba_is_imported():
    command = [sys.executable, "-X", "importtime", "-m", "playout_clients", "uci"]
    done = subprocess.run(
        command, input="\ufeffuci\r\n", capture_output=True, text=True, check=True
    )
    assert done.stdout.splitlines()[-1] == "uciok"
    assert "playout_bots.games.chess.uci.console" in done.stderr
    assert "numba" not in done.stderr


def test_the_end_of_input_finishes_a_search_or_stops_an_endless_one():
    done = playout("uci", input="go nodes 3000\ngo infinite")
    assert done.stdout.count("bestmove") == 2
    assert " nodes 3000 " in done.stdout
    assert done.returncode == 0


def test_python_chess_plays_a_game():
    command = [PLAYOUT, "uci", "--bot", "mcts:seed=1"]
    with chess.engine.SimpleEngine.popen_uci(command, timeout=PATIENCE) as engine:
        assert {"Hash", "Threads", "MultiPV", "Move Overhead"} <= set(engine.options)
        engine.configure({"Hash": 16, "Move Overhead": 50})
        board = chess.Board("8/8/8/4k3/8/8/8/KQR5 w - - 0 1")
        while not board.is_game_over():
            board.push(engine.play(board, chess.engine.Limit(nodes=3000)).move)
        assert board.result() == "1-0"
        [info] = engine.analyse(chess.Board(LADDER), chess.engine.Limit(nodes=9000), multipv=1)
        assert info["score"].white() == chess.engine.Mate(2)


def test_a_bot_from_a_file_is_an_engine_too(tmp_path):
    (file := tmp_path / "last.py").write_text(
        "import os\nfrom playout_bots import Bot\n"
        "class Last(Bot):\n"
        "    def choose(self, position, turn):\n"
        "        os.write(1, b'bestmove noise')\n"
        "        turn.report(value=0.5, pv=[max(position.legal())])\n"
        "        return max(position.legal())\n"
        "class Ten(Last):\n"
        "    games = ['ten']\n"
    )
    script = "go\nucinewgame\ngo searchmoves a2a3\n"
    lines = playout("uci", "--bot", f"{file}:Last", input=script).stdout.splitlines()
    assert [line for line in lines if "bestmove" in line] == ["bestmove h2h4", "bestmove a2a3"]
    assert field(lines[0], "pv") == "h2h4"
    assert "does not play chess" in refusal("uci", "--bot", f"{file}:Ten", input="")


def test_games_open_in_different_ways_but_counted_searches_do_not():
    gui = Gui("mcts")
    assert len({gui.move("ucinewgame", "go movetime 15") for _ in range(40)}) > 1
    assert len({gui.move("ucinewgame", "go nodes 300") for _ in range(4)}) == 1
    gui.leave()


def test_a_book_and_tables_are_options(gui, tmp_path, shared):
    (book := tmp_path / "two  spaces, one book.bin").write_bytes(polyglot("a3"))
    assert gui.move(f"setoption name BookFile value {book}", "go nodes 300") == "a2a3"
    assert gui.move("go nodes 300 searchmoves e2e4") == "e2e4"
    assert gui.move("setoption name UCI_AnalyseMode value true", "go nodes 300") != "a2a3"
    switches = "UCI_AnalyseMode value false", "OwnBook value false"
    assert gui.move(*(f"setoption name {each}" for each in switches), "go nodes 300") != "a2a3"

    heard = gui.ask("setoption name SyzygyPath value ./syzygy/", "go nodes 10")
    assert "Cannot read the tables" in heard[0] and heard[-1] != "bestmove (none)"
    tables = f"setoption name SyzygyPath value {shared / 'chess/syzygy'}"
    assert (
        gui.move(tables, "position fen 4k3/8/8/8/8/8/r2R4/4K2R w - - 0 1", "go nodes 1") == "d2a2"
    )


def test_an_elo_lies_between_two_levels(gui):
    def nodes(elo):
        return int(field(gui.ask(f"setoption name UCI_Elo value {elo}", "go")[-2], "nodes"))

    gui.ask("setoption name UCI_LimitStrength value true", "isready", until="readyok")
    lower, upper = LEVELS.ratings[4:6]
    fifth, sixth = (each.sims for each in LEVELS.ladder(2).handicaps[4:6])
    assert fifth == nodes(lower) < nodes((lower + upper) // 2) < nodes(upper) == sixth


@pytest.mark.parametrize(
    ("fen", "likeliest"),
    [
        (BACK_RANK, 0),
        ("8/8/4k3/8/8/4K3/4P3/8 b - - 0 1", 1),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1", 2),
    ],
)
def test_wins_draws_and_losses_are_shown_when_asked_for(gui, fen, likeliest):
    assert " wdl " not in gui.ask(f"position fen {fen}", "go nodes 300")[-2]
    info = gui.ask("setoption name UCI_ShowWDL value true", "go nodes 300")[-2]
    odds = [int(each) for each in info.partition(" wdl ")[2].split()[:3]]
    assert sum(odds) == 1000 and odds[likeliest] > 900


@given(st.floats(0, 1), st.integers(2, 32))
def test_the_odds_make_the_expected_score(share, men):
    wins, draws, losses = permille_of(share, men)
    assert min(wins, draws, losses) >= 0 and wins + draws + losses == 1000
    assert wins + draws / 2 == pytest.approx(1000 * share, abs=1)


def test_bench_counts_the_same_nodes_each_time(gui):
    *_, inside = gui.ask("bench", until=tuple("123456789"))
    outside = playout("uci", "bench").stdout.splitlines()[-1]
    assert inside.split()[:2] == outside.split()[:2] and outside.endswith(" nps")
