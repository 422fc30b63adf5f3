"""The options of our engine, and the bot that they describe."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from playout.errors import PlayoutError, quoted
from playout.games.chess.hooks import LEVELS, ChessKeys
from playout.levels import TOP_LEVEL
from playout.protocol.parts import Occupant
from playout.spec import SEARCHING_KINDS, Spec
from playout_bots.games.chess.references import References
from playout_bots.games.chess.uci.commands import INTEGER

USUAL_HASH, USUAL_ELO = 256, 1500
EMPTY = "<empty>"
SETOPTION = re.compile(r"name\s+(.+?)(?:\s+value\s*(.*))?")


@dataclass
class Spin:
    value: int
    low: int
    high: int

    def declare(self) -> str:
        return f"type spin default {self.value} min {self.low} max {self.high}"

    def set(self, text: str) -> None:
        if not (number := INTEGER.fullmatch(text)):
            raise PlayoutError(f"{quoted(text)} is not a number.")
        self.value = max(self.low, min(int(number[1]), self.high))


@dataclass
class Check:
    value: bool = False

    def declare(self) -> str:
        return f"type check default {str(self.value).lower()}"

    def set(self, text: str) -> None:
        if text.lower() not in ("true", "false"):
            raise PlayoutError(f"{quoted(text)} is neither true nor false.")
        self.value = text.lower() == "true"


@dataclass
class Text:
    value: str = ""
    key: str = ""
    """That of the spec, if it names a file. One that cannot be read is refused."""

    def declare(self) -> str:
        return f"type string default {self.value or EMPTY}"

    def set(self, text: str) -> None:
        text = "" if text == EMPTY else text
        if text and self.key:
            References(ChessKeys.model_validate({self.key: text}))
        self.value = text


class Player(NamedTuple):
    spec: Spec
    level: float = TOP_LEVEL


class Options:
    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self._all: dict[str, Spin | Check | Text] = {
            "MultiPV": Spin(1, 1, 256),
            "Move Overhead": Spin(10, 0, 5000),
            "Ponder": Check(),
            "UCI_ShowWDL": Check(),
            "UCI_AnalyseMode": Check(),
            "UCI_Opponent": Text(),
        }
        if spec.kind in SEARCHING_KINDS:
            settings = spec.search_settings()
            self._all |= {
                "Hash": Spin(settings.memory or USUAL_HASH, 1, 2**20),
                "Threads": Spin(settings.threads, 1, 256),
                "OwnBook": Check(True),
                "BookFile": Text(spec.keys.get("book", ""), "book"),
                "SyzygyPath": Text(spec.keys.get("syzygy", ""), "syzygy"),
            }
            if spec.kind == "mcts":
                self._all |= {
                    "Level": Spin(settings.level or TOP_LEVEL, 1, TOP_LEVEL),
                    "UCI_LimitStrength": Check(),
                    "UCI_Elo": Spin(USUAL_ELO, LEVELS.ratings[0], LEVELS.ratings[-1]),
                }

    def __getitem__(self, name: str) -> Any:
        return self._all[name].value

    def declarations(self) -> list[str]:
        return [f"option name {name} {option.declare()}" for name, option in self._all.items()]

    def set(self, text: str) -> None:
        """`text` is what follows `setoption`."""
        if not (found := SETOPTION.fullmatch(text)):
            raise PlayoutError("It should read setoption name NAME value VALUE.")
        options = {name.lower(): option for name, option in self._all.items()}
        if not (option := options.get(" ".join(found[1].lower().split()))):
            raise PlayoutError(f"There is no option {quoted(found[1])}.")
        option.set(found[2] or "")

    def player(self) -> Player:
        kind, level = self._spec.kind, TOP_LEVEL * 1.0
        if kind not in SEARCHING_KINDS:
            return Player(self._spec)
        keys = {"memory": str(self["Hash"]), "threads": str(self["Threads"])}
        keys |= {"book": self["BookFile"] * self["OwnBook"], "syzygy": self["SyzygyPath"]}
        if kind == "mcts":
            level = (
                LEVELS.level_for(self["UCI_Elo"]) if self["UCI_LimitStrength"] else self["Level"]
            )
            keys["level"] = str(int(level))
        given = {key: value for key, value in (self._spec.keys | keys).items() if value}
        return Player(Spec(kind, given), level)

    def opponents(self) -> list[Occupant]:
        """`UCI_Opponent` has a title, a rating, `human` or `computer`, and a name."""
        words = self["UCI_Opponent"].split()
        return [Occupant(name="", kind="human", player="")] if words[2:3] == ["human"] else []
