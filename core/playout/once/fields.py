"""The fields of a game's state. Together they are one list of integers, here as in a kernel."""

import math
from collections.abc import Iterator
from operator import index as whole_number
from typing import Any, Self, overload

from playout.errors import PositionError, quoted

LARGEST = 2**31 - 1
READ_ONLY = "only begin, make and restore may change a field"


class Field:
    """Some slots of the state, each holding an integer from `low` to `high`."""

    name: str

    def __init__(self, shape: tuple[int, ...], low: int, high: int, start: int | None) -> None:
        self.shape, self.size = shape, math.prod(map(whole_number, shape))
        self.low, self.high = whole_number(low), whole_number(high)
        self.start = min(max(0, self.low), self.high) if start is None else whole_number(start)
        if not -LARGEST <= self.low <= self.start <= self.high <= LARGEST:
            raise ValueError(f"a field needs low <= start <= high, all within ±{LARGEST:,}")
        if len(shape) > 2 or min(shape, default=1) < 1:
            raise ValueError("a field's size is a length, or (rows, columns), of at least 1")

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @property
    def is_cache(self) -> bool:
        """Whether it follows from the other fields, and so is left out of the position's text."""
        return self.name.startswith("_")

    def values(self, game: Any) -> list[int]:
        first = game._offsets[self.name]
        return list(game._state[first : first + self.size])

    def put(self, game: Any, slot: int, value: int) -> None:
        if isinstance(game._state, tuple):
            raise AttributeError(READ_ONLY)
        if not self.low <= (value := whole_number(value)) <= self.high:
            raise ValueError(self.beyond_range(value))
        game._state[game._offsets[self.name] + slot] = value

    def beyond_range(self, value: object) -> str:
        return f"{self.name} holds {self.low} to {self.high}, not {value}"

    def beyond_size(self, axis: str, length: int, index: object) -> str:
        return f"{self.name} has no {axis} {index}; it has 0 to {length - 1}"

    def write(self, values: list[int]) -> str:
        return ",".join(map(str, values))

    def read(self, text: str) -> list[int]:
        try:
            values = [int(number) for number in text.split(",")]
        except ValueError:
            raise PositionError(f"{self.name} holds whole numbers, not {quoted(text)}.") from None
        if len(values) != self.size:
            raise PositionError(f"{self.name} holds {self.size} numbers, not {len(values)}.")
        return values


class Int(Field):
    """One integer. It starts at `start`, or else as near to 0 as it can."""

    def __init__(self, low: int, high: int, start: int | None = None) -> None:
        super().__init__((), low, high, start)

    @overload
    def __get__(self, game: None, owner: type) -> Self: ...
    @overload
    def __get__(self, game: object, owner: type) -> int: ...
    def __get__(self, game: Any, owner: type) -> Any:
        return self if game is None else game._state[game._offsets[self.name]]

    def __set__(self, game: object, value: int) -> None:
        self.put(game, 0, value)


class Choice(Int):
    """An integer whose values have names, by which the position's text shows it."""

    def __init__(self, *names: str, start: int = 0) -> None:
        super().__init__(0, len(names) - 1, start)
        self.names = names
        if len(set(names)) < len(names) or any(name.split() != [name] for name in names):
            raise ValueError("a choice's names are different words, without spaces")

    def write(self, values: list[int]) -> str:
        return self.names[values[0]]

    def read(self, text: str) -> list[int]:
        if text not in self.names:
            problem = f"{self.name} is one of {', '.join(self.names)}, not {quoted(text)}."
            raise PositionError(problem)
        return [self.names.index(text)]


class Ints(Field):
    """A row of integers, or with a `size` of (rows, columns) a table of them."""

    def __init__(
        self, size: int | tuple[int, int], low: int, high: int, start: int | None = None
    ) -> None:
        super().__init__(size if isinstance(size, tuple) else (size,), low, high, start)

    @overload
    def __get__(self, game: None, owner: type) -> Self: ...
    @overload
    def __get__(self, game: object, owner: type) -> "Slots": ...
    def __get__(self, game: Any, owner: type) -> Any:
        return self if game is None else Slots(self, game)

    def __set__(self, game: object, value: object) -> None:
        raise AttributeError(f"set the items of {self.name} one at a time")


class Slots:
    """The items of one position's `Ints`. A negative index is an error, like any other outside."""

    __slots__ = ("_field", "_first", "_game")

    def __init__(self, field: Ints, game: Any) -> None:
        self._field, self._game, self._first = field, game, game._offsets[field.name]

    def __getitem__(self, index: int | tuple[int, int]) -> int:
        return self._game._state[self._first + self._slot(index)]  # type: ignore[no-any-return]

    def __setitem__(self, index: int | tuple[int, int], value: int) -> None:
        self._field.put(self._game, self._slot(index), value)

    def __len__(self) -> int:
        return self._field.size

    def __iter__(self) -> Iterator[int]:
        return (self._game._state[self._first + slot] for slot in range(len(self)))

    def count(self, value: int) -> int:
        return self._field.values(self._game).count(value)

    def _slot(self, index: int | tuple[int, int]) -> int:
        field = self._field
        if not isinstance(index, tuple):
            if not 0 <= index < field.size:
                raise IndexError(field.beyond_size("index", field.size, index))
            return index
        if len(field.shape) != len(index):
            raise IndexError(f"{field.name} does not take {len(index)} indices")
        (row, column), (rows, columns) = index, field.shape
        if not 0 <= row < rows:
            raise IndexError(field.beyond_size("row", rows, row))
        if not 0 <= column < columns:
            raise IndexError(field.beyond_size("column", columns, column))
        return row * columns + column
