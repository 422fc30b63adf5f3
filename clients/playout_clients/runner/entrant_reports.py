"""A text file for each entrant: its games, its faults and what it printed."""

import re
from collections.abc import Iterator
from pathlib import Path

from playout.errors import printable
from playout.files import write_text
from playout.tournament.scoreboard import Scoreboard
from playout.tournament.spreadsheet import standings_csv
from playout_bots.programs.transcript import Transcript

RESULTS = {1: "won", 0.5: "drew", 0: "lost"}


def write_reports(
    folder: Path, board: Scoreboard, transcripts: list[Transcript], page: str
) -> None:
    write_text(folder / "standings.csv", standings_csv(board.ranking()))
    places, taken = [row.name for row in board.ranking()], set[str]()
    for entrant, tally in enumerate(board.tallies):
        stem = re.sub(r'[<>:"/\\|?*\x00-\x1f]|^\.', "_", tally.name)
        stem += f" {entrant + 1}" * (stem.casefold() in taken)
        taken.add(stem.casefold())
        lines = [
            f"{tally.name}: place {places.index(tally.name) + 1} of {len(places)}",
            f"Won {tally.wins}, drew {tally.draws}, lost {tally.losses}. The games are at {page}",
            *(f"Forfeits by {reason}: {count}" for reason, count in tally.forfeits.items()),
            "",
            "== Games",
            *_games(board, entrant),
            *_output(transcripts[entrant]),
        ]
        write_text(folder / f"{stem}.txt", "".join(f"{printable(line)}\n" for line in lines))


def _games(board: Scoreboard, entrant: int) -> Iterator[str]:
    for fixture, result in board.games:
        if entrant not in (pair := fixture[:2]):
            continue
        side = pair.index(entrant)
        points = 0 if result.points is None else abs(side - result.points)
        opponent, forfeit = board.tallies[pair[1 - side]].name, result.forfeits[side]
        how = f" by forfeit ({forfeit})" if forfeit else " by forfeit" * any(result.forfeits)
        played = f"match {', '.join(result.matches)}" if result.matches else "not played"
        yield f"Round {fixture.round + 1}: {RESULTS[points]}{how} against {opponent}; {played}"


def _output(transcript: Transcript) -> Iterator[str]:
    for game in transcript.games:
        yield from ("", f"== {game.title}", *str(game).expandtabs().splitlines())
        if game.fault:
            yield f"Forfeit by {game.fault}"
    if transcript.left_out:
        yield f"The output of {transcript.left_out:,} more games is left out."
