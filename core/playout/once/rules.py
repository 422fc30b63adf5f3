"""The base class of rules that are written once. It derives the `Game` that referees."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from itertools import accumulate
from random import Random
from typing import Any, ClassVar, Self

from pydantic_core import from_json

from playout import defaults
from playout.errors import PositionError, quoted
from playout.game import CHANCE, Game, Outcome
from playout.hooks import Hooks, NetKeys, load_hook
from playout.once.fields import Field, Int
from playout.once.grid import Grid

MAX_SLOTS = 2048
MAX_MOVE_NAMES = 2**16
DERIVED = ("turn", "legal", "play", "outcome", "chances", "suggest", "players", "parse", "__str__")
"""The kernel would not follow a class that had its own of these."""


class Rules(Game):
    """A game whose state is its `Int`, `Ints` and `Grid` fields, and which is compiled as it is.

    A move is its index in `moves`, and a seat its index in `seats`.
    """

    moves: ClassVar[Sequence[str]]
    """The name of every move that the game can have, chance's too."""
    symmetries: ClassVar[Sequence[str | Mapping[str, str]]] = ()
    """Each is the name of one of the grid's, or maps moves to their images."""
    nets: ClassVar[str | None] = None
    """A file from `playout train`, counted from the class's own, for `mcts` to play with."""
    mover: Int
    """The seat to move. Every game has this field."""

    kernel = defaults.derived(lambda game: partial(_kernel, game))
    common_hooks = Hooks(spec_keys=NetKeys)
    start = defaults.derived(lambda game: str(game.first()))

    fields: ClassVar[dict[str, Field]] = {}
    _offsets: ClassVar[dict[str, int]]
    _numbers: ClassVar[dict[str, int]]
    _has_key: ClassVar[bool]
    _has_earned: ClassVar[bool]
    _prefers: ClassVar[bool]
    _state: Sequence[int]
    """A tuple, but for the moment in which a position is being made."""

    # What every game defines.

    @abstractmethod
    def allows(self, move: int) -> bool:
        """Whether the move is legal. A game in which none is has ended."""

    @abstractmethod
    def make(self, move: int) -> None:
        """Changes the fields by a legal move, `mover` included."""

    @abstractmethod
    def reward(self, seat: int) -> float:
        """What the seat gets, once the game has ended."""

    # What a game may refine.

    def begin(self) -> None:
        """Sets the fields for the first position."""

    def over(self) -> bool:
        """Whether the game has ended, whatever `allows` would say."""
        return False

    def is_chance(self) -> bool:
        """Whether chance moves next, in the place of `mover`."""
        return False

    def odds(self, move: int) -> float:
        """How likely one of chance's legal moves is, beside the others."""
        return 1

    def prefer(self, luck: float) -> int:
        """A rule of thumb: the move that a playout of `mcts` makes. `luck` is from 0 up to 1."""
        return self._allowed[int(luck * len(self._allowed))]

    def reason(self) -> str:
        """Why the game has ended."""
        return "game over"

    def restore(self) -> None:
        """Runs on a position read from text: fills its caches, or raises `ValueError`."""

    # What is derived.

    def __init_subclass__(cls) -> None:
        _refuse_derived_names(cls)
        if hasattr(cls, "seats"):
            cls.mover = Int(0, max(len(cls.seats) - 1, 0))
            cls.mover.name = "mover"
        members = {name: it for base in reversed(cls.__mro__) for name, it in vars(base).items()}
        found = (name for name, it in members.items() if isinstance(it, Field) and it.name == name)
        cls.fields = {name: members[name] for name in sorted(found, key=lambda it: it == "mover")}
        firsts = accumulate((field.size for field in cls.fields.values()), initial=0)
        cls._offsets = dict(zip(cls.fields, firsts, strict=False))
        cls._numbers = {name: number for number, name in enumerate(getattr(cls, "moves", ()))}
        cls._has_key, cls._has_earned = (defaults.defines(cls, it) for it in ("key", "earned"))
        cls._prefers = cls.prefer is not Rules.prefer

    @classmethod
    def main_grid(cls) -> Grid | None:
        """The grid that is drawn, and whose cells the moves may name."""
        grids = (it for it in cls.fields.values() if isinstance(it, Grid) and not it.is_cache)
        return next(grids, None)

    def __init__(self, state: Sequence[int]) -> None:
        vars(self)["_state"] = list(state)

    def __setattr__(self, name: str, value: object) -> None:
        if name not in self.fields:
            raise AttributeError(f"{name} is no field; add `{name} = Int(low, high)` to the class")
        super().__setattr__(name, value)

    def _frozen(self) -> Self:
        state = tuple(self._state)
        vars(self).clear()
        vars(self)["_state"] = state
        return self

    @classmethod
    def first(cls) -> Self:
        """The position that `begin` makes."""
        return cls._begun()._frozen()

    @classmethod
    def _begun(cls) -> Self:
        if fault := _fault(cls):
            raise defaults.NoStartError(fault)
        position = cls([field.start for field in cls.fields.values() for _ in range(field.size)])
        position.begin()
        return position

    @classmethod
    def parse(cls, text: str) -> Self:
        """Words such as `stones=7`, or JSON. A field that is left out is as at the start."""
        position = cls._begun()
        public = {name: field for name, field in cls.fields.items() if not field.is_cache}
        unread = dict(public)
        try:
            for word in _words_of(text):
                name, _, written = word.partition("=")
                if not (field := unread.pop(name, None)):
                    known = ", ".join(f"{name}=…" for name in public)
                    raise PositionError(f"Expected each of {known} once, not {quoted(word)}.")
                for slot, value in enumerate(field.read(written)):
                    field.put(position, slot, value)
            position.restore()
        except ValueError as error:
            raise PositionError(f"Bad position: {error}.") from None
        return position._frozen()

    def __str__(self) -> str:
        return " ".join(self._words())

    def _words(self, but: object = None) -> list[str]:
        shown = (it for it in self.fields.values() if it.low < it.high and it is not but)
        return [f"{it.name}={it.write(it.values(self))}" for it in shown if not it.is_cache]

    def __repr__(self) -> str:
        return f"{type(self).__name__}.setup({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other._state == self._state

    def __hash__(self) -> int:
        return hash(self._state)

    @cached_property
    def _allowed(self) -> list[int]:
        return [] if self.over() else list(filter(self.allows, range(len(self.moves))))

    def turn(self) -> str:
        return CHANCE if self.is_chance() else self.seats[self.mover]

    def legal(self) -> list[str]:
        return [self.moves[move] for move in self._allowed]

    def chances(self) -> list[float]:
        odds = [self.odds(move) for move in self._allowed]
        if min(odds) < 0 or not (total := sum(odds)) > 0:
            raise ValueError(f"odds cannot be negative, or all 0, but are {odds}")
        return [each / total for each in odds]

    def suggest(self, random: Random) -> str:
        return self.moves[self.prefer(random.random())]

    def play(self, move: str) -> Self:
        after = type(self)(self._state)
        after.make(self._numbers[move])
        return after._frozen()

    def outcome(self) -> Outcome | None:
        if not self.over() and any(map(self.allows, range(len(self.moves)))):
            return None
        rewards = {name: self.reward(seat) for seat, name in enumerate(self.seats)}
        return Outcome(rewards, self.reason())

    def read_move(self, text: str) -> str:
        move = text.strip()
        return super().read_move(move.lower() if move not in self._numbers else move)

    def caption(self) -> str:
        """A line below the grid. By default, the other fields."""
        return "  ".join(it for it in self._words(self.main_grid()) if not it.startswith("mover="))

    def diagram(self) -> str:
        if not (grid := self.main_grid()):
            return "\n".join(word.replace("=", ": ", 1) for word in self._words())
        return f"{grid.diagram(grid.values(self))}\n{self.caption()}".rstrip()

    def view(self) -> dict[str, Any]:
        view: dict[str, Any] = {"text": self.diagram()}
        if grid := self.main_grid():
            view["grid"] = grid.view(grid.values(self)) | {"caption": self.caption()}
        return view


def _words_of(text: str) -> list[str]:
    def written(value: object) -> str:
        items = value if isinstance(value, list) else [value]
        return ",".join(str(int(item) if isinstance(item, bool) else item) for item in items)

    if not text.lstrip().startswith("{"):
        return text.split() or [""]
    return [
        f"{name}={written(value)}"
        for name, value in from_json(text.encode(errors="replace")).items()
    ]


def _kernel(game: type[Rules], kind: str, settings: object) -> Any:
    return load_hook("playout_bots.once.kinds:kernel")(game, kind, settings)


def _refuse_derived_names(game: type[Rules]) -> None:
    for name, member in vars(game).items():
        if name in DERIVED:
            raise TypeError(f"{name} is derived; write allows, make and reward, or use Game")
        taken = {*dir(Rules), *Rules.__annotations__, *Game.__annotations__} - {"key", "earned"}
        if isinstance(member, Field) and name in taken:
            raise TypeError(f"every game has {name} already; leave that field out, or rename it")


def _fault(game: type[Rules]) -> str | None:
    moves = getattr(game, "moves", None)
    if not isinstance(moves, tuple | list) or not all(isinstance(it, str) for it in moves):
        return 'It needs a tuple that names every move, such as moves = ("left", "right").'
    if not 0 < len(moves) == len(game._numbers) <= MAX_MOVE_NAMES:
        return f"It needs 1 to {MAX_MOVE_NAMES:,} moves, each with a name of its own."
    if sum(field.size for field in game.fields.values()) > MAX_SLOTS:
        return f"Its fields hold more than {MAX_SLOTS:,} numbers."
    if game.optional_seats:
        return "All of its seats must play; only a Game can have optional_seats."
    return None
