import shlex
from typing import TYPE_CHECKING, Annotated

import typer

from playout_clients.options import (
    GAME_HELP,
    Clock,
    Data,
    Duel,
    GameOptions,
    Key,
    Position,
    Url,
    flag,
)

if TYPE_CHECKING:
    from playout_clients.terminal.match.player import Player


def command(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=GAME_HELP)] = None,
    level: Annotated[
        int | None, flag("level", "The bot's level: 1 for a child, up to 8 for full strength.")
    ] = None,
    bot: Annotated[
        str | None, flag("bot", "Another opponent: a spec, or @name.", metavar="SPEC")
    ] = None,
    person: Annotated[bool, flag("person", "Invite a person, by a link.")] = False,
    join: Annotated[
        str | None,
        flag("join", "Take an open seat, or go back to your own.", metavar="MATCH|LINK"),
    ] = None,
    seat: Annotated[str | None, flag("seat", "Your seat. By default, the first.")] = None,
    duel: Duel = False,
    position: Position = None,
    option: GameOptions = None,
    clock: Clock = None,
    name: Annotated[str | None, flag("name", "Your name. By default, your login.")] = None,
    rated: Annotated[bool, flag("rated", "Count the match for ratings; no hints or undo.")] = False,
    unlisted: Annotated[bool, flag("unlisted", "Keep the match out of the lobby.")] = False,
    listed: Annotated[bool, flag("listed", "Offer an invitation in the lobby too.")] = False,
    url: Url = None,
    data: Data = None,
    key: Key = None,
) -> None:
    """Play a game in the terminal, against a bot or a person."""

    from dataclasses import replace

    from playout.errors import PlayoutError
    from playout.games import game_ids, load_game, needs_loading
    from playout_clients.local import lifetime
    from playout_clients.parsing import read_clock, read_pairs
    from playout_clients.session import open_session
    from playout_clients.terminal.match import seating
    from playout_clients.terminal.match.links import read_match
    from playout_clients.terminal.match.player import Player

    if listed and unlisted:
        raise PlayoutError("Give --listed or --unlisted, not both.")
    if join is not None:
        match, url = read_match(join, url)
    elif game is None:
        raise PlayoutError(f"Name a game ({', '.join(game_ids())}), or a match with --join.")
    else:
        game = load_game(game).id if needs_loading(game) else game
        opponent = seating.read_opponent(bot, level, person, duel)
        plan = seating.MatchPlan(
            game,
            seat,
            opponent,
            position,
            read_pairs(option),
            read_clock(clock),
            rated,
            unlisted if listed or unlisted else None,
        )
        if url is None:
            plan.check()
    my_name = seating.read_name(name)

    async def play() -> None:
        async with open_session(url, data, key) as session:
            connection = await session.connect(my_name)
            player = Player(connection, session.url)
            if join is None:
                if plan.is_for_own_bot:
                    player.challenge = lambda spec: seating.create(
                        session, connection, replace(plan, opponent=spec)
                    )
                await player.sit(await seating.create(session, connection, plan))
            else:
                await player.sit(await seating.join(connection, match, seat))
            await _play(player)

    lifetime.run(play())


async def _play(player: "Player") -> None:
    from playout_clients.terminal import has_screen
    from playout_clients.terminal.match.sentences import result
    from playout_clients.terminal.plain.play import PlainGame
    from playout_clients.terminal.plain.transcript import say

    if not has_screen():
        await PlainGame(player).play()
        return

    from playout_clients.terminal.apps.play import PlayApp

    await PlayApp(player).run_until_quit()
    match = player.match
    if match.outcome:
        say(f"Match {match.match}. {result(match, player.my_seat)}")
    else:
        again = shlex.join(["playout", "play", "--join", match.match])
        say(f"To go on, repeat your --name, --url or --data with: {again}")
