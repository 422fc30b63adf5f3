"""Where a match's frames are published."""

from typing import NamedTuple

ROOT = "playout/matches"
EVENTS, THINKING, SNAPSHOT = "events", "thinking", "snapshot"
QOS = {EVENTS: 1, THINKING: 0, SNAPSHOT: 1}
ANY = "+"


class Post(NamedTuple):
    """A message on one of a match's topics."""

    match: str
    channel: str
    payload: bytes
    retained: bool = False


def topic(match: str, channel: str) -> str:
    return f"{ROOT}/{match}/{channel}"


def read_post(name: str, payload: bytes, retained: bool) -> Post | None:
    """None for a topic that is not ours, or is from a later version."""
    root, match, channel = ["", "", *name.rsplit("/", 2)][-3:]
    return Post(match, channel, payload, retained) if root == ROOT and channel in QOS else None
