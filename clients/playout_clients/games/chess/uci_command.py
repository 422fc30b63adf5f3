from typing import Annotated

import typer

from playout_clients.options import BotSpec


def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[COMMAND]", help="One to obey, such as bench, instead of reading."),
    ] = None,
    bot: BotSpec = "mcts",
) -> None:
    """Be a UCI engine, for a chess GUI or lichess-bot."""
    import os
    import sys

    from playout.bot_kinds import shut_down_kinds
    from playout.stdin import take_stdin
    from playout_bots.games.chess.uci.console import Console
    from playout_bots.players.kinds import check_game, check_spec

    # The protocol gets the two streams to itself: a bot's `print` or `input` would break it.
    lines = os.fdopen(take_stdin(), encoding="utf-8-sig", errors="replace")
    output = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)

    def leave(status: int) -> None:
        shut_down_kinds()
        sys.stdout.flush()
        os._exit(status)  # A bot may be thinking still, and its thread cannot be stopped.

    def write(line: str) -> None:
        try:
            output.write(f"{line}\n".encode("ascii", "backslashreplace"))
        except OSError:
            leave(0)  # The GUI has gone.

    spec = check_spec(bot)
    check_game(spec, "chess")
    try:
        Console(spec, write).run([" ".join(words)] if words else lines)
    except KeyboardInterrupt:
        leave(130)
    leave(0)
