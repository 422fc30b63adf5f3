"""Bounds on how fast, and how deeply nested, messages may come."""

import time

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_AS_LISTS = bytes.maketrans(b"{}", b"[]")


class Allowance:
    """A token bucket that holds so many `seconds`' worth."""

    __slots__ = ("_balance", "_checked", "_most", "_rate")

    def __init__(self, per_second: float, seconds: float = 2) -> None:
        self._rate = per_second
        self._balance = self._most = max(seconds * per_second, 1)
        self._checked = time.monotonic()

    def spend(self) -> float:
        """Takes one, if need be on credit. Returns the seconds until the debt is paid, or 0."""
        now = time.monotonic()
        earned, self._checked = (now - self._checked) * self._rate, now
        self._balance = min(self._balance + earned, self._most) - 1
        return 0 if self._balance >= 0 else -self._balance / self._rate

    def take(self) -> bool:
        """Takes one only if it is there."""
        if self.spend():
            self._balance += 1
            return False
        return True


def nested_beyond(frame: bytes, depth: int) -> bool:
    """Whether valid JSON goes more than `depth` lists and objects deep."""
    if frame.count(b"[") + frame.count(b"{") <= depth:
        return False
    unescaped = frame.replace(b"\\\\", b"").replace(b'\\"', b"")
    outside_strings = unescaped.translate(_AS_LISTS, _NOT_STRUCTURE).split(b'"')[::2]
    brackets = b"".join(outside_strings)
    # Each pass takes off the innermost level. The parser has refused anything past 256.
    for _ in range(min(depth, 256)):
        brackets = brackets.replace(b"[]", b"")
    return bool(brackets)
