from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playout_clients import options
from playout_clients.options import flag

if TYPE_CHECKING:
    from playout_clients.analysis.review import Reviews


def command(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=options.GAME_HELP)] = None,
    position: options.Position = None,
    moves: Annotated[str, flag("moves", "Moves to play first, with spaces between.")] = "",
    pgn: Annotated[Path | None, flag("pgn", "Review a file's games, in any format.")] = None,
    match: Annotated[str | None, flag("match", "Review a match, by its id or link.")] = None,
    output: Annotated[Path | None, flag("output", "Write the reviewed games to a file.")] = None,
    bot: options.BotSpec = "mcts",
    option: options.GameOptions = None,
    duel: options.Duel = False,
    as_json: options.Json = False,
    url: options.Url = None,
    data: options.Data = None,
    key: options.Key = None,
) -> None:
    """Show what a bot makes of one position, or of whole games."""
    from playout.errors import PlayoutError
    from playout.games import load_game
    from playout_clients.analysis.position import analyse
    from playout_clients.analysis.review import Reviews
    from playout_clients.parsing import read_start

    if sum(map(bool, (pgn, match, position or moves))) > 1:
        raise PlayoutError("--pgn and --match each take the place of --position and --moves.")
    if not (pgn or match):
        if game is None:
            raise PlayoutError("Name a game, or give --pgn FILE or --match ID to review.")
        analyse(read_start(game, position, option, duel=duel), moves.split(), bot, as_json=as_json)
        return
    reviews, rules = Reviews(bot, as_json, output), load_game(game) if game else None
    if pgn:
        reviews.add_file(pgn, rules)
    elif match:
        _review_match(reviews, match, url, data, key)
    reviews.finish()
    if reviews.errors:
        raise typer.Exit(1)


def _review_match(
    reviews: "Reviews", link: str, url: str | None, data: Path | None, key: str | None
) -> None:
    from playout.records import Record
    from playout_clients.analysis.match_review import fetch_match
    from playout_clients.local import lifetime
    from playout_clients.session import open_session
    from playout_clients.terminal.match.links import read_match

    match, server = read_match(link, url)

    async def fetch() -> tuple[Record, bool]:
        async with open_session(server, data, key) as session:
            connection = await session.connect("reviewer", operator=True)
            return await fetch_match(connection, match, by_house=reviews.is_usual)

    record, is_reviewed = lifetime.run(fetch())
    title = " - ".join(held.name if held else "?" for held in record.seats.values())
    if not is_reviewed:
        reviews.judge(record, title)
    reviews.add(record, title)
