"""Errors that are meant for a person: a stable code, and one sentence that names the cause."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class PlayoutError(Exception):
    """Something the user can put right. It is shown as one line, never as a traceback."""

    code = "error"

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        if code is not None:
            self.code = code


class PositionError(PlayoutError):
    """The text is no position of this game, or one that the rules cannot reach."""

    code = "bad_position"


class MalformedMoveError(PlayoutError):
    """The text is no move of this game in any position."""

    code = "malformed_move"


class IllegalMoveError(PlayoutError):
    """The move is well formed, but the rules forbid it here."""

    code = "illegal_move"


class AmbiguousMoveError(PlayoutError):
    """The text fits more than one legal move."""

    code = "ambiguous_move"


class RulesError(PlayoutError):
    """A game's own code cannot be compiled, or has gone wrong."""

    code = "bad_rules"


def quoted(text: object, limit: int = 40) -> str:
    """Users' text, fit for a message: short, on one line, with control characters escaped."""
    text = str(text)
    return repr(text if len(text) <= limit else text[:limit] + "…")


def printable(text: str) -> str:
    """Someone else's text on one line, with nothing in it that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def first_problem(error: "ValidationError", skip: int = 0) -> str:
    """A failed validation as `field: what is wrong`, without the first `skip` parts of the path."""
    problem = error.errors(include_url=False, include_input=False)[0]
    field = ".".join(str(part) for part in problem["loc"][skip:])
    cause = problem["msg"].removeprefix("Value error, ")
    cause = cause[:1].lower() + cause[1:200]
    return f"{quoted(field, 80)}: {cause}" if field else cause
