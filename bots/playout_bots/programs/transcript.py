"""What an entrant printed and how it failed, game by game, within a bounded size."""

from dataclasses import dataclass, field

HEAD, TAIL = 2000, 4000
"""Of a game's output, so many characters are kept from its start and its end."""
MOST_CHARACTERS = 2**20


@dataclass
class GameOutput:
    title: str = "Getting ready"
    fault: str = ""
    _head: str = ""
    _tail: str = ""
    _length: int = 0

    def add(self, text: str) -> None:
        room = HEAD - len(self._head)
        self._head += text[:room]
        self._tail = (self._tail + text[room:])[-TAIL:]
        self._length += len(text)

    def __str__(self) -> str:
        cut = self._length - len(self._head) - len(self._tail)
        return self._head + (f"\n[{cut:,} characters left out]\n" if cut else "") + self._tail


@dataclass
class Transcript:
    games: list[GameOutput] = field(default_factory=list)
    left_out: int = 0
    _size: int = 0

    def keep(self, output: GameOutput) -> None:
        if size := len(str(output)) + len(output.fault):
            self._size += size
            if self._size > MOST_CHARACTERS:
                self.left_out += 1
            else:
                self.games.append(output)
