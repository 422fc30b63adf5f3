"""The turning points of whole games: the moves that cost their side the most."""

import contextlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from playout.archives import unpacked
from playout.entries import naming_errors
from playout.errors import PlayoutError, quoted
from playout.files import read_lines
from playout.games.chess import Chess
from playout.games.chess.pgn.reading import MainLine, main_line, move_number, title_of
from playout.games.chess.pgn.syntax import PgnGame, split_games
from playout.protocol.parts import Result
from playout.spec import Spec
from playout_bots.players.bot import Bot, Turn
from playout_bots.players.kinds import check_spec, make_bot
from playout_clients.progress import note, progress_bar

USUAL_SIMULATIONS = 20_000
MARKS = ((0.25, "??"), (0.12, "?"))
"""The expected score that a move must give away to earn each mark."""


class Opinion(NamedTuple):
    position: Chess
    white: float
    """White's expected score."""
    best: str | None


class TurningPoint(NamedTuple):
    ply: int
    number: str
    seat: str
    move: str
    notation: str
    mark: str
    before: float
    """The mover's expected score."""
    after: float
    best: str

    def __str__(self) -> str:
        move = f"{self.number} {self.notation}{self.mark}"
        change = f"from {self.before:.0%} to {self.after:.0%} for {self.seat}"
        return f"  {move:<16} {change}; better was {self.best}"


def review_file(file: Path, spec_text: str, *, as_json: bool) -> int:
    """Returns how many games could not be read. Each of those is reported."""
    spec = check_spec(spec_text)
    if spec == Spec("mcts", {}):
        spec = Spec("mcts", {"sims": str(USUAL_SIMULATIONS)})
    games, reviews, problems = _read_games(file), [], []
    with contextlib.closing(make_bot(spec)) as bot:
        bot.prepare(Chess.setup())
        with progress_bar() as bar:
            task = bar.add_task("positions", total=sum(len(game.words) + 1 for game in games))
            for game in games:
                try:
                    with naming_errors(title_of(game)):
                        checked = main_line(game)
                except PlayoutError as error:
                    problems.append(f"{file}: {error}")
                    note(problems[-1])
                    bar.advance(task, len(game.words) + 1)
                    continue
                opinions = _opinions(checked, bot, lambda: bar.advance(task))
                points = turning_points(checked.moves, opinions)
                reviews.append(
                    {
                        "game": game.number,
                        **{seat: game.tag(seat) or "?" for seat in Chess.seats},
                        "values": [round(opinion.white, 4) for opinion in opinions],
                        "turning_points": [point._asdict() for point in points],
                    }
                )
                if not as_json:
                    print(
                        title_of(game),
                        "\n".join(map(str, points)) or "  No turning point.",
                        sep="\n",
                    )
    if as_json:
        print(json.dumps({"games": reviews, "errors": problems}))
    return len(problems)


def _read_games(file: Path) -> list[PgnGame]:
    with unpacked(file) as files:
        if games := [game for each in files for game in split_games(read_lines(each))]:
            return games
    raise PlayoutError(f"{quoted(file, 200)} holds no game in PGN.", "bad_file")


def _opinions(game: MainLine, bot: Bot, on_position: Callable[[], None]) -> list[Opinion]:
    """One for the start, and one after each move."""
    start, moves, _ = game
    position = start
    opinions: list[Opinion] = []
    for ply in range(len(moves) + 1):
        position = position.play(moves[ply - 1]) if ply else start
        if result := Result.of(position):
            # Players may go on past a draw that neither claims.
            white = opinions[-1].white if 0 < ply < len(moves) else result.scores["white"]
            opinions.append(Opinion(position, white, None))
        else:
            turn = Turn(start, moves[:ply], analysing=True)
            best = position.read_move(bot.choose(position, turn))
            value = turn.stats.value if turn.stats else 0.5
            opinions.append(Opinion(position, _for(position.turn(), value), best))
        on_position()
    return opinions


def _for(seat: str, value: float) -> float:
    """White's expected score as that seat's, or the other way round."""
    return value if seat == "white" else 1 - value


def turning_points(moves: list[str], opinions: list[Opinion]) -> list[TurningPoint]:
    points = []
    for ply, move in enumerate(moves):
        position, white, best = opinions[ply]
        seat = position.turn()
        before, after = _for(seat, white), _for(seat, opinions[ply + 1].white)
        mark = next((mark for loss, mark in MARKS if before - after >= loss), None)
        if mark and best and best != move:
            written, better = position.notation(move), position.notation(best)
            number = move_number(position)
            points.append(
                TurningPoint(ply, number, seat, move, written, mark, before, after, better)
            )
    return points
