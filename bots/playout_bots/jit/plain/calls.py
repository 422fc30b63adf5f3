"""Calls: of the game's methods, of functions beside it, and of the built-ins that rules need."""

import ast
import inspect
import math
import sys
from types import FunctionType
from typing import Any

from playout.once.rules import DERIVED
from playout_bots.jit.plain import sequences, state
from playout_bots.jit.plain.arithmetic import as_number, compare, finite, operate, rounded
from playout_bots.jit.plain.kinds import (
    BIT,
    FLOAT,
    NONE,
    POINTER,
    WORD,
    Known,
    UnsupportedError,
    Value,
    integer,
    known,
)
from playout_bots.jit.plain.loops import Loops

DEEPEST_CALL, STACK_BYTES = 1000, 2**20
"""Python's own limit, and what any thread can spare."""
ROUNDINGS = {int: "trunc", round: "rint", math.floor: "floor", math.ceil: "ceil"}
FLOAT_FUNCTIONS = {math.sqrt: "sqrt", math.exp: "exp", math.log: "log", math.fabs: "fabs"}
LIBRARIES = {*sys.stdlib_module_names, "numpy"}
REFEREES = [f"Rules.{name}" for name in DERIVED]
BUILT_INS = "abs, all, any, bool, divmod, float, int, len, list, max, min, round, sum and tuple"


def _module_of(function: object) -> str:
    """A method of a built-in type names none itself."""
    owner = getattr(function, "__self__", None)
    return getattr(function, "__module__", None) or type(owner).__module__


class Calls(Loops):
    def _call(self, node: ast.Call) -> Value:
        if isinstance(node.func, ast.Attribute):
            return self._method(node, node.func)
        return self._function(node, self.value(node.func))

    def _method(self, node: ast.Call, name: ast.Attribute) -> Value:
        game = self.shared.game
        if ast.unparse(name.value) == "super()":
            parent = super(self.source.look_up("__class__"), game)
            return self._function(node, known(getattr(parent, name.attr, None)), [known(game)])
        kind, _ = owner = self.value(name.value)
        if owner == known(game):
            is_bound = isinstance(inspect.getattr_static(game, name.attr, None), FunctionType)
            return self._function(node, self.value(name), [owner] * is_bound)
        if isinstance(kind, Known) and (
            inspect.ismodule(kind.thing) or isinstance(kind.thing, type)
        ):
            return self._function(node, self.value(name))
        arguments = [self.value(each) for each in node.args]
        match name.attr, arguments:
            case "append", [value]:
                sequences.append(self, owner, value)
                return NONE
            case "pop", [] | [_]:
                return sequences.pop(self, owner, *arguments)
            case "count", [value]:
                return sequences.count(self, sequences.items_of(self, owner), value)
            case "index", [value] if isinstance(kind, Known) and isinstance(value.kind, Known):
                return self.worked_out(lambda whole, part: whole.index(part), [owner, value])
        raise UnsupportedError(f"{name.attr} cannot be compiled; there are append, pop and count")

    def _function(self, node: ast.Call, callee: Value, bound: list[Value] | None = None) -> Value:
        function = callee.kind.thing if isinstance(callee.kind, Known) else None
        module = _module_of(function)
        if module.startswith("numpy.random") or module in ("random", "_random", "secrets"):
            raise UnsupportedError("rules draw no random numbers; define is_chance and odds")
        if module == "playout.game" or getattr(function, "__qualname__", "") in REFEREES:
            raise UnsupportedError("this is the referee's; call allows, make and your own methods")
        if not isinstance(function, FunctionType) or module.partition(".")[0] in LIBRARIES:
            return self._built_in(node, function)
        arguments = [*(bound or []), *map(self.value, node.args)]
        named = {str(each.arg): self.value(each.value) for each in node.keywords}
        try:
            given = inspect.signature(function).bind(*arguments, **named)
        except TypeError as error:
            raise UnsupportedError(f"{function.__name__}: {error}") from None
        given.apply_defaults()
        values = given.arguments.values()
        return self.invoke(function, [it if isinstance(it, Value) else known(it) for it in values])

    def invoke(self, function: Any, arguments: list[Value]) -> Value:
        builder, arguments = self.builder, [self.holdable(each) for each in arguments]
        code, kind = self.shared.compile(function, tuple(each.kind for each in arguments))
        result = self.reserve(kind.llvm if kind else WORD)
        if "alwaysinline" not in code.attributes:
            self._require_stack(result)
        makes_move = self.source.is_ours and function is self.shared.game.make
        leading = (
            self.state,
            builder.add(self.depth, WORD(1)),
            self.stack_top,
            BIT(1) if makes_move else self.may_write,
        )
        codes = (each.code for each in arguments if not isinstance(each.kind, Known))
        failed = builder.call(code, [*leading, builder.bitcast(result, POINTER), *codes])
        with builder.if_then(failed, likely=False):
            builder.ret(BIT(1))
        return Value(kind, builder.load(result)) if kind else NONE

    def _require_stack(self, local: Any) -> None:
        """Before a call that may be recursive."""
        builder = self.builder
        used = builder.sub(self.stack_top, builder.ptrtoint(local, WORD))
        too_much = builder.icmp_signed(">", used, WORD(STACK_BYTES))
        too_deep = builder.icmp_signed(">", self.depth, WORD(DEEPEST_CALL))
        self.fail_if(builder.or_(too_much, too_deep), "the calls nest too deeply")

    def _built_in(self, node: ast.Call, function: Any) -> Value:
        if function is list:
            return self._list(node)
        if function in (min, max):
            return self._extreme(node, "<" if function is min else ">")
        if len(node.args) == 1 and not node.keywords:
            if function in (any, all):
                return self._quantified(node.args[0], decisive=function is any)
            if function is tuple and (field := state.field_of(self.value(node.args[0]))):
                return self.tuple_of([state.load(self, field, WORD(n)) for n in range(field.size)])
            if function is hash and self.source.is_ours:
                return integer(state.hash_of(self, self.value(node.args[0])))
            if function is sum:
                return self._sum(node.args[0])
            if result := self._of_one(function, node.args[0]):
                return result
        if function is divmod and len(node.args) == 2:
            pair = [self.value(each) for each in node.args]
            return self.tuple_of([operate(self, how, *pair) for how in (ast.FloorDiv, ast.Mod)])
        raise UnsupportedError(
            f"{ast.unparse(node.func)} cannot be compiled like this; there are {BUILT_INS},"
            " and in loops range, enumerate, zip and reversed"
        )

    def _of_one(self, function: Any, argument: ast.expr) -> Value | None:
        if function is bool:
            return as_number(self, self.test(argument))
        if function not in (len, float, abs, *ROUNDINGS, *FLOAT_FUNCTIONS):
            return None
        value = self.value(argument)
        if function is len:
            if isinstance(value.kind, Known) and not state.field_of(value):
                return self.worked_out(len, [value])
            return integer(sequences.items_of(self, value).length())
        value = self.number(value)
        if function in ROUNDINGS:
            return rounded(self, ROUNDINGS[function], value)
        if function is abs:
            negated = operate(self, ast.Sub, integer(0), value)
            is_negative = compare(self, "<", value, integer(0))
            return Value(value.kind, self.builder.select(is_negative, negated.code, value.code))
        code = self.converted(value, FLOAT)
        return Value(
            FLOAT, code if function is float else finite(self, FLOAT_FUNCTIONS[function], code)
        )

    def _sum(self, source: ast.expr) -> Value:
        self.write(total := self.temporary(), integer(0))
        with self.each(source) as value:
            self.write(total, operate(self, ast.Add, self.read(total), value))
        return self.read(total)

    def _quantified(self, source: ast.expr, decisive: bool) -> Value:
        answer, done = self.reserve(BIT), self.block()
        self.builder.store(BIT(decisive), answer)
        # A list is made whole before the first test, which matters if making it changes a field.
        with (self.each if isinstance(source, ast.GeneratorExp) else self.each_item)(
            source
        ) as value:
            bit = sequences.truth(self, value)
            self.leave_if(bit if decisive else self.builder.not_(bit), done)
        self.builder.store(BIT(not decisive), answer)
        self.arrive(done)
        return as_number(self, self.builder.load(answer))

    def _extreme(self, node: ast.Call, sign: str) -> Value:
        builder, best, found = self.builder, self.temporary(), self.reserve(BIT)
        if not node.args or any(each.arg != "default" for each in node.keywords):
            raise UnsupportedError("min and max take no key; compare tuples, or write a loop")

        def consider(value: Value) -> None:
            value = self.storable(value)
            with builder.if_then(builder.not_(builder.load(found))):
                self.write(best, value)
            builder.store(BIT(1), found)
            with builder.if_then(compare(self, sign, value, self.read(best))):
                self.write(best, value)

        builder.store(BIT(0), found)
        if len(node.args) == 1:
            with self.each(node.args[0]) as value:
                consider(value)
        else:
            for each in node.args:
                consider(self.value(each))
        for default in node.keywords:
            with builder.if_then(builder.not_(builder.load(found))):
                consider(self.value(default.value))
        self.fail_if(builder.not_(builder.load(found)), "there is no value to choose from")
        return self.read(best)
