"""A class's folder of bots, what its harness costs, and a Swiss whose server is killed.

    python benchmarks/contests.py [folder] [harness] [swiss]

Exits with 1 on a fault or a missed target.
"""

import argparse
import asyncio
import json
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import psutil
from entrants import BROKEN, SOUND
from outside_servers import free_port
from races.hosting import PLAYOUT
from server_harness import Frame, ServerProcess, dial, expect, send
from server_kills import Bot, Run

from playout.folders import DataFolder

ENTRANTS, MOST_MS = 30, 5
FIELD, KILLS = 64, 3


def play_folder(folder: Path, files: dict[str, str], *flags: str) -> Frame:
    (entrants := folder / "class").mkdir()
    for name, source in files.items():
        (entrants / f"{name}.py").write_text(source)
    flags = ("--move-time=0.1", f"--data={folder}", "--json", *flags)
    return dict(
        json.loads(subprocess.check_output([*PLAYOUT, "tournament", "connect4", entrants, *flags]))
    )


def a_class(folder: Path) -> bool:
    """A double round robin, in which each broken entrant has a fault of its own."""
    sound = {f"sound{number}": SOUND for number in range(ENTRANTS - len(BROKEN))}
    began, before = time.monotonic(), set(psutil.pids())
    result = play_folder(folder, sound | {name: source for name, (source, _) in BROKEN.items()})
    forfeits = {row["name"]: row["forfeits"] for row in result["standings"]}
    wronged = [name for name in sound if forfeits[name]]
    misnamed = [name for name, (_, reason) in BROKEN.items() if list(forfeits[name]) != [reason]]
    left = [
        p for p in psutil.process_iter(["cmdline"]) if p.pid not in before and p.info["cmdline"]
    ]
    print(
        f"{result['games']} games of {len(forfeits)} entrants in {time.monotonic() - began:.0f} s. "
        f"Sound ones that forfeited: {wronged}. Faults misnamed: {misnamed}. Processes left: {left}"
    )
    return result["games"] == ENTRANTS * (ENTRANTS - 1) and not (wronged or misnamed or left)


def harness(folder: Path) -> bool:
    """Two entrants that answer at once, one game at a time: all else is the harness."""
    play_folder(
        folder, {"one": SOUND, "two": SOUND}, "--games=200", "--concurrency=1", "--openings=none"
    )
    query = """SELECT (SELECT max(at) - min(at) FROM events WHERE match > 1),
        sum(json_array_length(snapshot, '$.moves')) FROM results WHERE match > 1"""
    with closing(sqlite3.connect(DataFolder(folder).database)) as database:
        seconds, moves = database.execute(query).fetchone()
    each = 1000 * seconds / moves
    print(f"{each:.2f} ms for each of {moves:,} moves, with the disk and the time between games")
    return bool(each < MOST_MS)


async def ask(server: ServerProcess, kind: str, answer: str, **fields: object) -> Frame:
    async with await dial(server.url) as socket:
        secret = server.data.house_secret.read_text()
        await send(
            socket, "hello", protocol=1, name="operator", kind="human", operator_secret=secret
        )
        await send(socket, kind, **fields)
        return await expect(socket, answer)


async def swiss(server: ServerProcess) -> bool:
    await server.start()
    (run := Run(server, 0)).up.set()
    bots = [Bot(run, f"bot{number}") for number in range(FIELD)]
    plan = {"title": "Swiss", "game": "ten", "format": "swiss"}
    cup = {"tournament": (await ask(server, "organise", "standings", plan=plan))["tournament"]}
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(bot.live()) for bot in bots]
        for bot in bots:
            while not bot.token:
                await asyncio.sleep(0.01)
            await ask(server, "enter", "ok", who=f"@{bot.name}", **cup)
        await ask(server, "direct", "ok", action="start", **cup)
        for _ in range(KILLS):
            goal = len(run.heard) + run.random.randrange(300, 900)
            while len(run.heard) < goal:
                await asyncio.sleep(0.001)
            server.kill()
            await server.start()
        while "finished" not in str(page := await ask(server, "tournaments", "tournaments", **cup)):
            await asyncio.sleep(0.2)
        for task in tasks:
            task.cancel()
    return audit_swiss(server.data, page["tournaments"][0])


def audit_swiss(data: DataFolder, shown: Frame) -> bool:
    """The standings that it shows, against the stored results."""
    with closing(sqlite3.connect(data.database)) as database:
        games = [json.loads(text) for (text,) in database.execute("SELECT snapshot FROM results")]
    points, boards = Counter[str](), Counter(game["tags"]["Board"] for game in games)
    for game in games:
        points.update({game["seats"][s]["name"]: n for s, n in game["outcome"]["scores"].items()})
    agree = {row["name"]: row["points"] for row in shown["standings"]} == dict(points)
    forfeits = sum(sum(row["forfeits"].values()) for row in shown["standings"])
    print(
        f"{shown['hosted']['round']} rounds of {len(points)} bots, killed {KILLS} times: "
        f"{shown['played']} games counted, {len(games)} stored on {len(boards)} boards, "
        f"{forfeits} forfeits. The points {'agree' if agree else 'DIFFER'}"
    )
    expected = shown["hosted"]["rounds"] * FIELD
    return agree and not forfeits and shown["played"] == len(games) == len(boards) == expected


def a_swiss(folder: Path) -> bool:
    server = ServerProcess(folder, flags=[f"--port={free_port()}"])
    try:
        return asyncio.run(swiss(server))
    finally:
        server.kill()


PARTS: dict[str, Callable[[Path], bool]] = {"folder": a_class, "harness": harness, "swiss": a_swiss}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=", ".join(PARTS))
    names, is_met = parser.parse_args().parts, True
    if not PARTS.keys() >= set(names):
        parser.error(f"choose from {', '.join(PARTS)}")
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            is_met &= PARTS[name](Path(folder))
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
