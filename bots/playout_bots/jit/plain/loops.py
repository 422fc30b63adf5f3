"""What can be looped over, and the expressions that are loops: comprehensions and lists."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import reduce
from typing import Any

from playout_bots.jit.plain import sequences
from playout_bots.jit.plain.arithmetic import operate
from playout_bots.jit.plain.expressions import Expressions
from playout_bots.jit.plain.kinds import WORD, UnsupportedError, Value, integer, known
from playout_bots.jit.plain.sequences import Items


class Loops(Expressions):
    def items(self, node: ast.expr) -> Items:
        if isinstance(node, ast.List):
            return sequences.items_of(self, self._tuple(node))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            makers: dict[Value, Callable[[ast.Call], Items]] = {
                known(range): self._range,
                known(enumerate): self._enumerate,
                known(zip): self._zip,
                known(reversed): self._reversed,
            }
            if (make := makers.get(self.value(node.func))) and node.args:
                return make(node)
        return super().items(node)

    def _range(self, node: ast.Call) -> Items:
        bounds = [self.value(each) for each in node.args]
        start, stop, step, *_ = *[integer(0)] * (len(bounds) == 1), *bounds, integer(1)
        return sequences.counting(self, start, stop, step)

    def _enumerate(self, node: ast.Call) -> Items:
        items, rest = self.items(node.args[0]), [*node.args[1:], *(k.value for k in node.keywords)]
        start = self.value(rest[0]) if rest else integer(0)

        def at(index: Any) -> Value:
            return self.tuple_of([operate(self, ast.Add, start, integer(index)), items.at(index)])

        return Items(items.length, at)

    def _zip(self, node: ast.Call) -> Items:
        builder, columns = self.builder, [self.items(each) for each in node.args]

        def shorter(one: Any, other: Any) -> Any:
            for strict in node.keywords:
                differ = builder.icmp_signed("!=", one, other)
                self.fail_if(builder.and_(differ, self.test(strict.value)), "the lengths differ")
            return builder.select(builder.icmp_signed("<", one, other), one, other)

        return Items(
            lambda: reduce(shorter, [column.length() for column in columns]),
            lambda index: self.tuple_of([column.at(index) for column in columns]),
        )

    def _reversed(self, node: ast.Call) -> Items:
        items = self.items(node.args[0])
        last = self.builder.sub(length := items.length(), WORD(1))
        return Items(lambda: length, lambda index: items.at(self.builder.sub(last, index)))

    @contextmanager
    def each_item(self, node: ast.expr) -> Iterator[Value]:
        items = self.items(node)
        with self.loop(items.length) as (index, _):
            yield items.at(index)

    @contextmanager
    def each(self, node: ast.expr) -> Iterator[Value]:
        """What is written inside runs for each value of a sequence or a comprehension."""
        if not isinstance(node, ast.GeneratorExp | ast.ListComp):
            with self.each_item(node) as value:
                yield value
            return
        outer = dict(self.variables)
        own: set[str] = set()
        with ExitStack() as loops:
            for clause in node.generators:
                items = self.items(clause.iter)
                index, loop = loops.enter_context(self.loop(items.length))
                own |= self._bind_privately(clause.target, items.at(index))
                for condition in clause.ifs:
                    self.leave_if(self.builder.not_(self.test(condition)), loop.again)
            yield self.value(node.elt)
        for name in own:
            del self.variables[name]
        self.variables |= {name: outer[name] for name in own & outer.keys()}

    def _bind_privately(self, target: ast.expr, value: Value) -> set[str]:
        """A comprehension's names hide the function's."""
        names = {each.id for each in ast.walk(target) if isinstance(each, ast.Name)}
        for name in names:
            self.variables.pop(name, None)
        key, self.key = self.key, (self.key, id(target))
        self.bind(target, value)
        self.key = key
        return names

    def is_new_list(self, node: ast.expr) -> bool:
        if isinstance(node, ast.BinOp):
            return isinstance(node.op, ast.Mult) and isinstance(node.left, ast.List)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            return self.value(node.func) == known(list)
        return isinstance(node, ast.List | ast.ListComp)

    def new_list(self, node: ast.expr, origin: object) -> Value:
        """Lists with one `origin` hold one kind of item."""
        made = sequences.new_list(self, (self.key, "items", origin))
        if isinstance(node, ast.BinOp):
            assert isinstance(node.left, ast.List)
            values = [self.value(each) for each in node.left.elts]
            times = self.whole(self.value(node.right))
            with self.loop(lambda: times):
                self._extend(made, values)
        elif isinstance(node, ast.List):
            self._extend(made, [self.value(each) for each in node.elts])
        else:
            for source in node.args if isinstance(node, ast.Call) else [node]:
                with self.each(source) as value:
                    self._extend(made, [value])
        return made

    def _extend(self, made: Value, values: Sequence[Value]) -> None:
        for value in values:
            sequences.append(self, made, value)

    def _list(self, node: ast.expr) -> Value:
        return self.new_list(node, id(node))

    _listcomp = _list

    def _binop(self, node: ast.BinOp) -> Value:
        if self.is_new_list(node):
            return self._list(node)
        if any(map(self.is_new_list, (node.left, node.right))):
            raise UnsupportedError("write a list as [x] * n, or append to it")
        return super()._binop(node)
