"""Expressions, but for calls."""

import ast
import inspect
from collections.abc import Callable, Sequence
from typing import Any

from playout.errors import RulesError
from playout.once.fields import Field, Int
from playout_bots.jit.plain import sequences, state
from playout_bots.jit.plain.arithmetic import COMPARISONS, as_number, compare, operate
from playout_bots.jit.plain.constants import is_data
from playout_bots.jit.plain.frame import Frame
from playout_bots.jit.plain.kinds import (
    BIT,
    WORD,
    Known,
    Tuple,
    UnsupportedError,
    Value,
    integer,
    known,
)
from playout_bots.jit.plain.sequences import Items, items_of, truth

ADVICE: dict[type[ast.AST] | tuple[type[ast.AST], ...], str] = {
    (ast.Dict, ast.DictComp): "a dict cannot be compiled; use a list, indexed by number",
    (ast.Set, ast.SetComp): "a set cannot be compiled; use a list, with append and `in`",
    ast.JoinedStr: "text cannot be compiled; use it only in reason, caption and diagram",
    ast.Slice: "a slice cannot be compiled; loop over range(start, stop)",
    ast.Starred: "* cannot be compiled; write each value out",
    ast.GeneratorExp: "a generator works only in sum, any, all, min, max and list",
    (ast.Yield, ast.YieldFrom): "yield cannot be compiled; append to a list that is passed in",
    (ast.Lambda, ast.FunctionDef): "a nested function cannot be compiled; make it a method",
    (ast.Try, ast.With): "try and with cannot be compiled; test with `if` first",
    ast.Match: "match cannot be compiled; use if and elif",
    (ast.Global, ast.Nonlocal): "only fields last from call to call; make this a field",
    (ast.Import, ast.ImportFrom): "move this import to the top of the file",
}


class Expressions(Frame):
    """A method for each kind of syntax, named after it."""

    def visit(self, node: ast.AST) -> Any:
        outer, self.node = self.node, node
        try:
            if not (method := getattr(self, f"_{type(node).__name__.lower()}", None)):
                advice = (text for kinds, text in ADVICE.items() if isinstance(node, kinds))
                raise UnsupportedError(next(advice, "this cannot be compiled; use plain loops"))
            return method(node)
        except UnsupportedError as error:
            if self.source.is_ours:
                raise
            raise RulesError(f"Cannot compile {self.source.quote(node)} ({error}).") from None
        finally:
            self.node = outer

    def value(self, node: ast.expr) -> Value:
        return self.visit(node)  # type: ignore[no-any-return]

    def test(self, node: ast.expr) -> Any:
        """A bit. Here the sides of `and` and `or` need not be of one kind."""
        if not isinstance(node, ast.BoolOp):
            return truth(self, self.value(node))
        tests = [lambda part=part: self.test(part) for part in node.values]
        return self._until(isinstance(node.op, ast.Or), tests)

    def _until(self, decisive: bool, tests: Sequence[Callable[..., Any]]) -> Any:
        answer, done = self.reserve(BIT), self.block()
        for test in tests:
            self.builder.store(bit := test(), answer)
            self.leave_if(bit if decisive else self.builder.not_(bit), done)
        self.arrive(done)
        return self.builder.load(answer)

    def items(self, node: ast.expr) -> Items:
        return items_of(self, self.value(node))

    def invoke(self, function: Any, arguments: list[Value]) -> Value:
        raise NotImplementedError

    def holdable(self, value: Value) -> Value:
        """As a variable or an argument holds it. A field or a function stays what it is."""
        is_constant = isinstance(value.kind, Known) and is_data(value.kind.thing)
        return self.runtime(value) if is_constant else value

    def bind(self, target: ast.expr, value: Value) -> None:
        """Assigns to a name, a field, an item, or several of those."""
        if isinstance(target, ast.Name):
            value = self.holdable(value)
            self.write(target.id, value if isinstance(value.kind, Known) else self.storable(value))
        elif isinstance(target, ast.Tuple | ast.List):
            for each, part in zip(target.elts, self._unpack(value, len(target.elts)), strict=True):
                self.bind(each, part)
        elif isinstance(target, ast.Subscript):
            sequences.set_item(self, self.value(target.value), self.value(target.slice), value)
        elif isinstance(target, ast.Attribute):
            state.store(self, self._settable(target), WORD(0), value)
        else:
            self.visit(target)

    def _settable(self, target: ast.Attribute) -> Field:
        game, name = self.shared.game, target.attr
        if self.value(target.value) != known(game) or name not in game.fields:
            raise UnsupportedError(
                f"{name} is no field; add `{name} = Int(low, high)` to the class"
            )
        if not isinstance(field := game.fields[name], Int):
            raise UnsupportedError(f"set the items of {name} one at a time")
        return field

    def _unpack(self, value: Value, count: int) -> list[Value]:
        if isinstance((value := self.holdable(value)).kind, Tuple):
            if len(parts := self.parts(value)) != count:
                raise UnsupportedError(f"there are {len(parts)} values for {count} names")
            return parts
        items = items_of(self, value)
        differs = self.builder.icmp_signed("!=", length := items.length(), WORD(count))
        self.fail_if(differs, f"there are {{}} values for {count} names", length)
        return [items.at(WORD(index)) for index in range(count)]

    def tuple_of(self, values: Sequence[Value]) -> Value:
        values = [self.storable(value) for value in values]
        return self.packed(Tuple(tuple(it.kind for it in values)), [it.code for it in values])

    def _constant(self, node: ast.Constant) -> Value:
        return known(node.value)

    def _name(self, node: ast.Name) -> Value:
        if node.id in self.variables:
            return self.read(node.id)
        return known(self.source.look_up(node.id))

    def _namedexpr(self, node: ast.NamedExpr) -> Value:
        self.bind(node.target, value := self.value(node.value))
        return value

    def _tuple(self, node: ast.Tuple | ast.List) -> Value:
        return self.tuple_of([self.value(each) for each in node.elts])

    def _attribute(self, node: ast.Attribute) -> Value:
        kind, _ = owner = self.value(node.value)
        if isinstance(kind, Tuple) and node.attr in kind.names:
            return self.parts(owner)[kind.names.index(node.attr)]
        if not isinstance(kind, Known) or state.field_of(owner):
            raise UnsupportedError(f"{kind.noun} has no {node.attr} that can be compiled")
        if not hasattr(kind.thing, node.attr):
            raise UnsupportedError(f"there is no {node.attr}; check its spelling, or declare it")
        member = getattr(kind.thing, node.attr)
        if kind.thing is self.shared.game and isinstance(member, Int):
            return state.load(self, member, WORD(0))
        if isinstance(member, property):
            return self.invoke(member.fget, [owner])
        if inspect.isdatadescriptor(member) and not isinstance(member, Field):
            raise UnsupportedError(f"{node.attr} cannot be compiled; make it a method")
        return known(member)

    def _subscript(self, node: ast.Subscript) -> Value:
        sequence, index = self.value(node.value), self.value(node.slice)
        is_known = isinstance(sequence.kind, Known) and not state.field_of(sequence)
        if is_known and isinstance(index.kind, Known):
            return self.worked_out(lambda whole, part: whole[part], [sequence, index])
        return sequences.get_item(self, sequence, index)

    def worked_out(self, function: Callable[..., Any], constants: Sequence[Any]) -> Value:
        """Something that needs only constants is done now, in Python."""
        try:
            return known(function(*(each.kind.thing for each in constants)))
        except Exception as error:
            raise UnsupportedError(f"this raises {type(error).__name__}: {error}") from None

    def _binop(self, node: ast.BinOp) -> Value:
        return operate(self, type(node.op), self.value(node.left), self.value(node.right))

    def _unaryop(self, node: ast.UnaryOp) -> Value:
        if isinstance(node.op, ast.Not):
            return as_number(self, self.builder.not_(self.test(node.operand)))
        operand = self.value(node.operand)
        if isinstance(node.op, ast.Invert):
            return operate(self, ast.BitXor, operand, integer(-1))
        sign = -1 if isinstance(node.op, ast.USub) else 1
        if isinstance(operand.kind, Known):
            return self.worked_out(lambda number: -number if sign < 0 else +number, [operand])
        return operate(self, ast.Mult, operand, integer(sign))

    def _boolop(self, node: ast.BoolOp) -> Value:
        name = self.temporary()

        def kept(part: ast.expr) -> Any:
            self.write(name, value := self.storable(self.value(part)))
            return truth(self, value)

        self._until(isinstance(node.op, ast.Or), [lambda it=it: kept(it) for it in node.values])
        return self.read(name)

    def _ifexp(self, node: ast.IfExp) -> Value:
        name = self.temporary()
        with self.builder.if_else(self.test(node.test)) as branches:
            for branch, part in zip(branches, (node.body, node.orelse), strict=True):
                with branch:
                    self.write(name, self.storable(self.value(part)))
        return self.read(name)

    def _compare(self, node: ast.Compare) -> Value:
        left = self.value(node.left)

        def holds(operator: ast.cmpop, right: ast.expr) -> Any:
            nonlocal left
            if isinstance(operator, ast.In | ast.NotIn):
                found = sequences.count(self, self.items(right), left)
                return compare(
                    self, ">" if isinstance(operator, ast.In) else "==", found, integer(0)
                )
            if type(operator) not in COMPARISONS:
                raise UnsupportedError("`is` cannot be compiled; compare numbers with ==")
            before, left = left, self.value(right)
            return compare(self, COMPARISONS[type(operator)], before, left)

        pairs = zip(node.ops, node.comparators, strict=True)
        return as_number(self, self._until(False, [lambda it=it: holds(*it) for it in pairs]))
