"""A folder of entrants, and bots that are programs."""

import csv
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from entrants import BROKEN, SOUND, bot

from playout import find_game
from playout.spec import Spec, SpecError
from playout_bots import Turn
from playout_bots.players.kinds import check_spec, make_bot
from playout_bots.programs.program import ProgramError
from support.commands import PLAYOUT, alive, descendants, playout_json, refusal, running, wait_for
from support.programs import require

EXAMPLES = Path(__file__).parents[2] / "examples/bots"
TEN = find_game("ten").setup()


def folder_of(tmp_path, files):
    (folder := tmp_path / "class").mkdir()
    for name, source in files.items():
        (folder / f"{name}.py").write_text(source)
    return folder


def test_broken_entrants_forfeit_by_name_and_reason_and_the_rest_play_on(tmp_path):
    sound = {
        "=1+1": bot("print('thinking\\x1b[2J')"),
        "random": bot("turn.stop.wait(); turn.report(value=0.25)"),
        "a.py, b": bot(top="from _shared import ANSWER"),
    }
    files = sound | {name: source for name, (source, _) in BROKEN.items()} | {"_shared": "ANSWER=1"}
    folder = folder_of(tmp_path, files)
    limits = ["--move-time", 0.3, "--prepare-time", 8, "--concurrency", 4]
    result = playout_json("tournament", "ten", folder, "--games", 1, "--openings", "none", *limits)
    rows = {row["name"]: row for row in result["standings"]}
    assert rows.keys() == sound.keys() | BROKEN.keys()
    assert result["games"] == 13 * 12 // 2
    for name in sound:
        assert (rows[name]["forfeits"], rows[name]["wins"] >= 10) == ({}, True)
    for name, (_, reason) in BROKEN.items():
        assert list(rows[name]["forfeits"]) == [reason], name
    assert rows["syntax"]["forfeits"] == {"crash": 12}
    left = (each.info["cmdline"] or [] for each in psutil.process_iter(["cmdline"]))
    assert not [words for words in left if "987" in words or str(folder) in " ".join(words)]

    reports = {file.stem: file.read_text() for file in (folder / "playout-reports").glob("*.txt")}
    assert "SyntaxError" in reports["syntax"]
    assert "    1 / 0" in reports["raises"]
    assert "lost by forfeit (crash) against random" in reports["raises"]
    assert "Your move? " in reports["asks"]
    assert "thinking" in reports["=1+1"]
    assert "\x1b" not in reports["=1+1"]
    assert len(reports["floods"]) < 100_000
    with (folder / "playout-reports/standings.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {"'=1+1", "a.py, b"} < {row["name"] for row in csv.DictReader(file)}


def test_no_entrant_outlives_a_killed_run(tmp_path):
    began = tmp_path / "began"
    hanging = bot(f"open({str(began)!r}, 'w'); 9**9**9**9")
    folder = folder_of(tmp_path, {"sound": SOUND, "hangs": hanging})
    with running("tournament", "ten", folder, "--move-time", 100) as run:
        wait_for(began.exists)
        entrants = [each for each in descendants(run) if str(folder) in " ".join(each.cmdline())]
        assert len(entrants) == 2
        run.send_signal(signal.SIGKILL)
        wait_for(lambda: not alive(entrants))


def test_a_folder_without_bots_is_refused(tmp_path):
    assert "no .py file" in refusal("tournament", "ten", tmp_path)


def test_the_move_time_holds_a_search_back():
    result = playout_json("match", "ten", "classic:movetime=60000", "random", "--move-time", 0.05)
    assert [row["forfeits"] for row in result["standings"]] == [{}, {}]


def test_the_examples_in_javascript_and_c_play(tmp_path):
    require("node")
    program = tmp_path / "random move"
    compiling = [require("cc"), "-Wall", "-Werror", "-o", program, EXAMPLES / "random_move.c"]
    subprocess.run(compiling, check=True)
    bots = (f"exec:cmd=node {EXAMPLES / 'thirds.mjs'}", f"exec:cmd='{program}'")
    result = playout_json("match", "ten", *bots, "--games", 8, "--openings", "none")
    assert result["wins"] >= 4
    assert playout_json("match", "chess", *bots, "--move-time", 2)["games"] == 2
    assert [row["forfeits"] for row in result["standings"]] == [{}, {}]
    stats = playout_json("analyse", "ten", "--bot", bots[0])["stats"]
    assert (stats["value"], stats["candidates"][0]["move"]) == (1, "1")


@pytest.mark.parametrize(
    ("answer", "reason", "cause"),
    [
        ("print('{\"move\": null}')", "illegal move", "None"),
        ('print(\'{"error": "No idea"}\')', "crash", "No idea"),
        ("sys.exit('Oops')", "crash", "status 1, saying 'Oops'"),
        ("print('1')", "timeout", "within 0.5 s"),
        ("print('x' * 2**21)", "flood", "printed over"),
        ("while True: print('{\"stats\": 7}')", "timeout", "within 0.5 s"),
    ],
)
def test_a_program_that_fails_is_told_why(tmp_path, answer, reason, cause):
    script = tmp_path / "bot.py"
    script.write_text(f"import sys\ninput()\nprint('{{\"ready\": 1}}')\ninput()\n{answer}\ninput()")
    player = make_bot(Spec("exec", {"cmd": f"{sys.executable} -u {script}"}))
    player.prepare(TEN)
    with pytest.raises(ProgramError, match=cause) as failure:
        player.choose(TEN, Turn(TEN, move_time=0.5))
    assert failure.value.reason == reason


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("exec", "cmd"),
        ("exec:cmd=no-such-program", "no program"),
        ("exec:cmd='open", "closing quotation"),
        ("exec:cmd=true,dir=nowhere", "no folder"),
    ],
)
def test_a_bad_spec_is_named(spec, cause):
    with pytest.raises(SpecError, match=cause):
        check_spec(spec)


def test_a_python_bot_can_be_a_program_too(tmp_path):
    (tmp_path / "ada.py").write_text(bot("print('no answer')"))
    program = f"exec:cmd={PLAYOUT} entrant ten {tmp_path / 'ada.py'}"
    result = playout_json("match", "ten", program, "random", "--move-time", 5)
    assert (result["games"], [row["forfeits"] for row in result["standings"]]) == (2, [{}, {}])
