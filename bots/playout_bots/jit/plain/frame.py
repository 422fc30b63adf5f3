"""One function as it is being written: its variables, its loops and its run-time checks."""

import ast
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from llvmlite import ir

from playout_bots.jit.plain.constants import constant
from playout_bots.jit.plain.kinds import (
    BIT,
    DOUBLE,
    FLOAT,
    INT,
    POINTER,
    WORD,
    Kind,
    Known,
    List,
    Number,
    Tuple,
    UnsupportedError,
    Value,
    WidenedError,
    widest,
)
from playout_bots.jit.plain.raising import raise_in_python
from playout_bots.jit.plain.source import Source

LEADING = (POINTER, WORD, WORD, BIT, POINTER)
"""Every function takes the state, the depth of calls, where the stack began, whether it may change
the state, and the address for its result. It returns whether it has failed."""


class Shared(NamedTuple):
    """What the functions of one program share."""

    module: Any
    game: Any
    """The class whose methods these are. As a value, it stands for the position."""
    widths: dict[Hashable, Kind]
    """The widest kind that each variable, list and result has had in any attempt."""
    constants: dict[int, tuple[object, Value]]
    compile: Callable[[Any, tuple[Kind, ...]], tuple[Any, Kind | None]]
    """Gives a function's code and the kind of its result."""


class Variable(NamedTuple):
    kind: Kind
    address: Any
    is_set: Any


class Loop(NamedTuple):
    again: Any
    done: Any


class Frame:
    def __init__(self, shared: Shared, source: Source, code: Any, key: Hashable) -> None:
        self.shared, self.source, self.key = shared, source, key
        self.state, self.depth, self.stack_top, self.may_write, self.result, *_ = code.args
        self._entry = ir.IRBuilder(code.append_basic_block())
        self.builder = ir.IRBuilder(body := code.append_basic_block())
        self._entry.position_before(self._entry.branch(body))
        self.variables: dict[str, Variable] = {}
        self.loops: list[Loop] = []
        self.node: ast.AST = source.tree

    def reserve(self, kind: Any, first: Any = None) -> Any:
        """Room on the stack."""
        address = self._entry.alloca(kind)
        if first is not None:
            self._entry.store(first, address)
        return address

    def block(self) -> Any:
        return self.builder.append_basic_block()

    def jump(self, target: Any) -> None:
        """Whatever is written next cannot be reached."""
        self.builder.branch(target)
        self.builder.position_at_end(self.block())

    def arrive(self, block: Any) -> None:
        self.builder.branch(block)
        self.builder.position_at_end(block)

    def leave_if(self, condition: Any, target: Any) -> None:
        self.builder.cbranch(condition, target, rest := self.block())
        self.builder.position_at_end(rest)

    @contextmanager
    def loop(self, length: Callable[[], Any]) -> Iterator[tuple[Any, Loop]]:
        """Counts from 0, while that is below the `length`."""
        builder, counter = self.builder, self.reserve(WORD)
        head, loop = self.block(), Loop(self.block(), self.block())
        builder.store(WORD(0), counter)
        self.arrive(head)
        self.leave_if(
            builder.icmp_signed(">=", index := builder.load(counter), length()), loop.done
        )
        yield index, loop
        self.arrive(loop.again)
        builder.store(builder.add(index, WORD(1), flags=["nsw", "nuw"]), counter)
        builder.branch(head)
        builder.position_at_end(loop.done)

    def fail_if(self, condition: Any, problem: str, number: Any = None) -> None:
        """`{}` in the problem stands for the number."""
        with self.builder.if_then(condition, likely=False):
            place = self.shared.game.id if self.source.is_ours else self.source.place(self.node)
            raise_in_python(self.builder, f"{place}: {problem}.", number)
            self.builder.ret(BIT(1))

    def fail_unless_below(self, index: Any, length: Any, problem: str, shown: Any = None) -> None:
        outside = self.builder.icmp_unsigned(">=", index, length)
        self.fail_if(outside, problem, index if shown is None else shown)

    def bounded(self, load: Any, low: int, high: int) -> Any:
        """Tells LLVM what a load can give, so that it drops the checks that cannot fail."""
        if -(2**30) < low <= high < 2**30:
            load.set_metadata(
                "range", self.shared.module.add_metadata([load.type(low), load.type(high + 1)])
            )
        return load

    def runtime(self, value: Value) -> Value:
        """A constant as code."""
        if not isinstance(value.kind, Known):
            return value
        thing, made = value.kind.thing, self.shared.constants
        if id(thing) not in made:
            made[id(thing)] = thing, constant(self.shared.module, thing)
        return made[id(thing)][1]

    def number(self, value: Value) -> Value:
        if not isinstance((value := self.runtime(value)).kind, Number):
            raise UnsupportedError(f"this needs a number, not {value.kind.noun}")
        return value

    def whole(self, value: Value) -> Any:
        if (value := self.number(value)).kind is FLOAT:
            raise UnsupportedError("this needs an integer; divide with //, or write int(x)")
        return value.code

    def converted(self, value: Value, kind: Kind) -> Any:
        """To a kind that is at least as wide."""
        if value.kind is INT and kind is FLOAT:
            return self.builder.sitofp(value.code, DOUBLE)
        if isinstance(kind, Tuple) and value.kind != kind:
            codes = map(self.converted, self.parts(value), kind.items)
            return self.packed(kind, list(codes)).code
        return value.code

    def parts(self, value: Value) -> list[Value]:
        assert isinstance(value.kind, Tuple)
        extract = self.builder.extract_value
        return [Value(kind, extract(value.code, at)) for at, kind in enumerate(value.kind.items)]

    def packed(self, kind: Kind, codes: list[Any]) -> Value:
        whole = kind.llvm(None)
        for place, code in enumerate(codes):
            whole = self.builder.insert_value(whole, code, place)
        return Value(kind, whole)

    def storable(self, value: Value) -> Value:
        """A list lives in the place where it is written, so nothing else may keep hold of it."""
        if isinstance((value := self.runtime(value)).kind, List):
            raise UnsupportedError(
                "a list can be passed to a function, but not returned, nested or given another"
                " name; copy it with list(x), or pass one in to be filled"
            )
        return value

    def width(self, holder: Hashable, kind: Kind) -> Kind:
        """The kind of whatever holds this one, among others."""
        widths = self.shared.widths
        before = widths.setdefault(holder, kind)
        if (wide := widest(before, kind)) != before:
            widths[holder] = wide
            raise WidenedError
        return wide

    def write(self, name: str, value: Value) -> None:
        if name not in self.variables:
            is_plain = not isinstance(value.kind, Known | List)
            kind = self.width((self.key, name), value.kind) if is_plain else value.kind
            address = None if isinstance(kind, Known) else self.reserve(kind.llvm)
            self.variables[name] = Variable(kind, address, self.reserve(BIT, BIT(0)))
        kind, address, is_set = self.variables[name]
        if not isinstance(kind, Known | List):
            self.width((self.key, name), value.kind)
        elif kind != value.kind:
            raise UnsupportedError(f"{name} is {kind.noun} already; use another name for this")
        if address is not None:
            self.builder.store(self.converted(value, kind), address)
        self.builder.store(BIT(1), is_set)

    def read(self, name: str) -> Value:
        kind, address, is_set = self.variables[name]
        unset = self.builder.not_(self.builder.load(is_set))
        self.fail_if(unset, f"{name.partition(' ')[0]} has no value yet")
        return Value(kind, None if address is None else self.builder.load(address))

    def temporary(self, purpose: str = "this") -> str:
        """A variable's name for the present node, which no user's can be."""
        return f"{purpose} {id(self.node)}"
