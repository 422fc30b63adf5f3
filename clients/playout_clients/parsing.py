"""Flag values that have a syntax of their own."""

import json
from typing import Any

from pydantic import ValidationError

from playout.errors import PlayoutError, quoted
from playout.protocol.parts import TimeControl


def read_pairs(pairs: list[str] | None) -> dict[str, Any]:
    """`NAME=VALUE` flags. A value that reads as JSON, such as a number, is taken as that."""
    values: dict[str, Any] = {}
    for pair in pairs or ():
        name, _, value = (part.strip() for part in pair.partition("="))
        if not name or not value:
            raise PlayoutError(f"{quoted(pair)} should read NAME=VALUE.")
        try:
            values[name] = json.loads(value)
        except ValueError:
            values[name] = value
    return values


def read_clock(text: str | None) -> TimeControl | None:
    if text is None:
        return None
    initial, _, increment = text.partition("+")
    try:
        return TimeControl(initial=float(initial), increment=float(increment or 0))
    except (ValueError, ValidationError):
        message = f"{quoted(text)} is no clock; give seconds and an increment, such as 300+2."
        raise PlayoutError(message) from None
