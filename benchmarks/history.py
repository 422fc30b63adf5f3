"""The time for a page of the history, under each kind of filter, among many stored matches.

python benchmarks/history.py [--matches 100000]
"""

import argparse
import asyncio
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from races.race import counted
from server_harness import Frame, ServerProcess, expect, send, sign_in

from playout import find_game
from playout.protocol.parts import Occupant, Result
from playout_server.live.matches import change_of
from playout_server.referee import seating
from playout_server.referee.match import Terms
from playout_server.referee.transition import Transition
from playout_server.store.changes import Change
from playout_server.store.sqlite import open_store

MOST_MS = 100
BATCH, PLAYERS, TRIES = 1000, 500, 7
FILTERS: dict[str, Frame] = {
    "the newest": {},
    "the oldest": {"before": 200},
    "a game that nobody played": {"game": "hex"},
    "a name that nobody has": {"player": "nobody"},
    "a name that all have, and a result that none has": {"player": "e", "result": "drawn"},
    "a bot with half the matches, on the first day": {"who": "mcts", "until": 86_400},
    "one player's wins in one game": {"player": "player 7", "result": "won", "game": "ten"},
    "rated, in a tournament": {"rated": True, "in_tournament": True},
    "one's own": {"mine": True},
}


def finished(number: int, dice: random.Random) -> Change:
    first = find_game(dice.choice(["ten", "chess"])).setup()
    names = (f"Player {dice.randrange(PLAYERS)}" for _ in range(2))
    holders = [Occupant(name=name, kind="human", player=name) for name in names]
    if number % 2:
        holders[1] = Occupant(name="mcts", kind="bot", player="house", house=True)
    seats: dict[str, Occupant | None] = dict(zip(first.players(), holders, strict=True))
    terms = Terms(game=first.id, options={}, start=str(first), created=60 * number, creator="")
    match = seating.draft(f"m{number}", terms, first, seats, {}, ())
    result = Result(scores=dict(zip(seats, dice.sample([0, 1], 2), strict=True)), reason="timeout")
    return change_of(Transition(match, 0).announce().end(result), terms.created)


async def measure(server: ServerProcess, matches: int) -> float:
    async with open_store(server.data.database) as store:
        dice = random.Random(1)
        for batch in counted("Storing matches", matches // BATCH):
            await store.log.append(
                [finished((batch - 1) * BATCH + n, dice) for n in range(BATCH)], 0
            )
    await server.start()
    slowest = 0.0
    async with await sign_in(server.url, "reader") as socket:
        for title, wish in FILTERS.items():
            times = []
            for _ in range(TRIES):
                began = time.perf_counter()
                await send(socket, "history", limit=100, **wish)
                found = len((await expect(socket, "history"))["matches"])
                times.append(1000 * (time.perf_counter() - began))
            print(
                f"{statistics.median(times):5.1f} ms, at most {max(times):5.1f}: {title} ({found})"
            )
            slowest = max(slowest, *times)
    return slowest


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    with tempfile.TemporaryDirectory() as folder:
        server = ServerProcess(Path(folder))
        try:
            return int(asyncio.run(measure(server, parser.parse_args().matches)) > MOST_MS)
        finally:
            server.kill()


if __name__ == "__main__":
    sys.exit(main())
