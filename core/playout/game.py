"""The one interface through which the server, the search and the clients see every game."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from playout import defaults
from playout.errors import IllegalMoveError, PlayoutError, PositionError, first_problem, quoted
from playout.notebook.positions import position_html

CHANCE = "chance"
"""The seat that dice, cards and weather move from."""

MAX_POSITION_LENGTH = 16_384


class Outcome(NamedTuple):
    """How a game ended: a reward for each seat, within the game's bounds, and why."""

    rewards: Mapping[str, float]
    reason: str


class GameOptions(BaseModel):
    """A game's own match options. A game that has some subclasses this."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class Game(ABC):
    """The class holds a game's rules; an instance is one position, and never changes.

    A frozen dataclass whose fields have defaults needs only `seats` and the four abstract methods.
    """

    id: ClassVar[str] = defaults.derived(defaults.id_of)
    title: ClassVar[str] = defaults.derived(defaults.title_of)
    rules: ClassVar[str] = defaults.derived(defaults.rules_of)
    seats: ClassVar[tuple[str, ...]]
    optional_seats: ClassVar[tuple[str, ...]] = ()
    reward_bounds: ClassVar[tuple[float, float]] = (0, 1)
    start: ClassVar[str] = defaults.derived(defaults.start_of)
    Options: ClassVar[type[GameOptions]] = GameOptions
    kernel: ClassVar[Any] = None
    """The `module:Name` of the same rules, compiled. Only bots import it."""

    # What every game defines.

    @abstractmethod
    def turn(self) -> str:
        """The seat to move, or `CHANCE`. Asked only while the game goes on."""

    @abstractmethod
    def legal(self) -> Sequence[str]:
        """The moves of the seat to move. Asked only while the game goes on."""

    @abstractmethod
    def play(self, move: str) -> Self:
        """The position after one of the `legal` moves."""

    @abstractmethod
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""

    # What a game may refine.

    @classmethod
    def parse(cls, text: str) -> Self:
        """The position that `str()` wrote, or a `PositionError`."""
        return defaults.read_fields(cls, text)

    def __str__(self) -> str:
        """This position as text. By default, the fields of a dataclass as JSON."""
        return defaults.write_fields(self)

    @classmethod
    def arrange(cls, text: str, options: Any, players: tuple[str, ...]) -> Self:
        """`parse`, for a game whose rules depend on its `Options` or on the seats in play."""
        return cls.parse(text)

    @classmethod
    def named_starts(cls) -> Mapping[str, str]:
        """Starting positions to offer by name."""
        return {}

    def players(self) -> tuple[str, ...]:
        """The seats in play."""
        return self.seats

    def chances(self) -> Sequence[float]:
        """On chance's turn, the probability of each `legal` move."""
        count = len(self.legal())
        return [1 / count] * count

    def read_move(self, text: str) -> str:
        """The `legal` move that someone typed, or an error that says why there is none."""
        legal = self.legal()
        if (move := text.strip()) in legal:
            return move
        choices = ", ".join(legal[:12]) + (", …" if len(legal) > 12 else "")
        raise IllegalMoveError(f"{quoted(text)} is not legal here; choose from {choices}.")

    def notation(self, move: str) -> str:
        """A legal move as people write it."""
        return move

    def diagram(self) -> str:
        """A plain text picture of the position."""
        return str(self)

    def view(self) -> dict[str, Any] | None:
        """What a client needs besides the position's text to draw it, as JSON."""
        return {"text": self.diagram()}

    def ticks(self) -> int:
        """Game time used so far. Of two solo games with one score, the quicker is the better."""
        return 0

    @defaults.unless_a_field
    def key(self) -> Hashable:
        """All that the rest of the game depends on. A planner merges positions with one key."""
        return str(self)

    @defaults.unless_a_field
    def earned(self) -> float:
        """The part of a lone seat's final reward that is banked already, and so not in the key."""
        return 0

    @defaults.unless_a_field
    def suggest(self, random: Random) -> str:
        """A rule of thumb: the move that a playout of `mcts` makes for the seat to move."""
        return random.choice(self.legal())

    def may_go_on(self) -> bool:
        """Whether a game that ends here could have gone on where it was played, and be imported."""
        return False

    def forfeit(self, seat: str, reason: str) -> Outcome:
        """The outcome when a seat gives up."""
        worst, best = self.reward_bounds
        return Outcome({s: worst if s == seat else best for s in self.players()}, reason)

    def timeout(self, seat: str) -> Outcome:
        """The outcome when a seat's clock runs out."""
        return self.forfeit(seat, "timeout")

    # What every game gets.

    @classmethod
    def setup(
        cls,
        position: str | None = None,
        options: Mapping[str, Any] | None = None,
        seats: Collection[str] | None = None,
    ) -> Self:
        """A match's first position, from unchecked input. Each part has a default."""
        if position is None:
            position = cls.start
        elif len(position) > MAX_POSITION_LENGTH:
            raise PositionError(f"A position has at most {MAX_POSITION_LENGTH:,} characters.")
        text = cls.named_starts().get(position.strip(), position)
        return cls.arrange(text, cls.read_options(options), cls.read_seats(seats))

    @classmethod
    def read_options(cls, options: Mapping[str, Any] | None) -> GameOptions:
        try:
            return cls.Options.model_validate(options or {})
        except ValidationError as error:
            known = ", ".join(cls.Options.model_fields) or "none"
            message = f"Bad option {first_problem(error)}. Options of {cls.id}: {known}."
            raise PlayoutError(message, "bad_options") from None

    @classmethod
    def read_seats(cls, seats: Collection[str] | None) -> tuple[str, ...]:
        """The seats in play, in the game's order. By default, those that are not optional."""
        required = tuple(seat for seat in cls.seats if seat not in cls.optional_seats)
        if seats is None:
            return required
        for seat in seats:
            if seat not in cls.seats:
                message = f"{cls.id} has no seat {quoted(seat)}; it has {', '.join(cls.seats)}."
                raise PlayoutError(message, "bad_seats")
        for seat in required:
            if seat not in seats:
                raise PlayoutError(f"{cls.id} needs the seat {quoted(seat)} too.", "bad_seats")
        return tuple(seat for seat in cls.seats if seat in seats)

    def after(self, *moves: str) -> Self:
        """The position after moves as people type them, each one checked."""
        position = self
        for text in moves:
            if outcome := position.outcome():
                message = f"{quoted(text)} comes after the end of the game ({outcome.reason})."
                raise IllegalMoveError(message)
            position = position.play(position.read_move(text))
        return position

    def _repr_html_(self) -> str:
        return position_html(self.diagram(), self.view())

    @classmethod
    def scores(cls, outcome: Outcome) -> dict[str, float]:
        """Each seat's reward, scaled to run from 0 to 1."""
        worst, best = cls.reward_bounds
        return {seat: (reward - worst) / (best - worst) for seat, reward in outcome.rewards.items()}
