"""The `playout` command."""

import importlib
import os
import pkgutil
import re
import sys
from importlib.metadata import entry_points, version

import typer

from playout_clients import commands


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Play against Monte Carlo tree search bots, and watch them think. "
        "With no command, this is `playout up`.",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(lambda: None)
    for module in pkgutil.iter_modules(commands.__path__):
        source = importlib.import_module(f"{commands.__name__}.{module.name}")
        app.command(module.name.rstrip("_"), **getattr(source, "SETTINGS", {}))(source.command)
    for entry in entry_points(group="playout.commands"):
        app.command(entry.name)(entry.load())
    return app


def run(arguments: list[str]) -> int:
    """Runs a command, and returns its exit status."""
    if arguments[:1] == ["--version"]:
        print(version("playout"))
        return 0
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:], "--help"]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["up", *arguments]
    try:
        return build_app()(arguments, prog_name="playout", standalone_mode=False) or 0
    except typer.Abort:
        raise KeyboardInterrupt from None
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        return _complain(error, arguments)


def _complain(error: BaseException, arguments: list[str]) -> int:
    """One line for what the user can put right. Anything else is a bug, and keeps its traceback."""
    from playout.errors import PlayoutError, quoted
    from playout_clients.progress import note

    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    status = 1
    if isinstance(error, typer.TyperException):
        message, status = error.format_message(), error.exit_code
    elif isinstance(error, OSError) and error.strerror:
        message = f"{error.strerror}: {error.filename}" if error.filename else error.strerror
    elif isinstance(error, PlayoutError):
        message = str(error)
    elif isinstance(error, ValueError) and (garbled := _garbled(arguments)):
        message = f"{quoted(garbled)} is not text in this system's encoding."
    else:
        raise error
    note(f"playout: {message}")
    return status


def _garbled(arguments: list[str]) -> str | None:
    """An argument with bytes that could not be decoded. Only a file's name can have them."""
    return next((each for each in arguments if re.search("[\udc80-\udcff]", each)), None)
