"""Statements, and a function's whole body."""

import ast
from collections.abc import Sequence

from playout_bots.jit.plain import sequences
from playout_bots.jit.plain.arithmetic import operate
from playout_bots.jit.plain.calls import Calls
from playout_bots.jit.plain.frame import LEADING, Loop
from playout_bots.jit.plain.kinds import BIT, NONE, WORD, Kind, Known, UnsupportedError, Value

MOST_ROUNDS = 10**7
"""Of one `while`. Machine code cannot be interrupted, so a loop that never ends must fail."""


class Statements(Calls):
    walked: frozenset[str] = frozenset()
    """The names that the enclosing loops walk over."""

    def define(self, kinds: Sequence[Kind]) -> None:
        """Writes the function, for arguments of these kinds."""
        parameters = self.source.tree.args
        if parameters.vararg or parameters.kwarg:
            raise UnsupportedError("* and ** cannot be compiled; name each argument")
        names = [*parameters.posonlyargs, *parameters.args, *parameters.kwonlyargs]
        codes = iter(self.builder.function.args[len(LEADING) :])
        for name, kind in zip(names, kinds, strict=True):
            self.write(name.arg, Value(kind, None if isinstance(kind, Known) else next(codes)))
        self._run(self.source.tree.body)
        self._return(ast.Return(None))
        self.builder.unreachable()

    def _run(self, statements: Sequence[ast.stmt]) -> None:
        for statement in statements:
            self.visit(statement)

    def _return(self, node: ast.Return) -> None:
        builder, value = self.builder, self.value(node.value) if node.value else NONE
        if value != NONE:
            value = self.storable(value)
            kind = self.width((self.key, "return"), value.kind)
            address = builder.bitcast(self.result, kind.llvm.as_pointer())
            builder.store(self.converted(value, kind), address)
        elif self.source.returns_a_value:
            self.fail_if(BIT(1), f"{self.source.tree.name} gives no value here; add a return")
        builder.ret(BIT(0))
        builder.position_at_end(self.block())

    def _expr(self, node: ast.Expr) -> None:
        self.value(node.value)

    def _pass(self, node: ast.Pass) -> None:
        pass

    def _assign(self, node: ast.Assign) -> None:
        target, *others = node.targets
        if isinstance(target, ast.Name) and not others and self.is_new_list(node.value):
            used = (each for each in ast.walk(node.value) if isinstance(each, ast.Name))
            if target.id in self.walked or any(each.id == target.id for each in used):
                raise UnsupportedError(f"the old {target.id} is still in use; choose another name")
            self.write(target.id, self.new_list(node.value, target.id))
            return
        value = self.value(node.value)
        for target in node.targets:
            self.bind(target, value)

    def _annassign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self._assign(ast.Assign([node.target], node.value))

    def _augassign(self, node: ast.AugAssign) -> None:
        target, how = node.target, type(node.op)
        if not isinstance(target, ast.Subscript):
            self.bind(target, operate(self, how, self.value(target), self.value(node.value)))
            return
        sequence, index = self.value(target.value), self.value(target.slice)
        before = sequences.get_item(self, sequence, index)
        sequences.set_item(
            self, sequence, index, operate(self, how, before, self.value(node.value))
        )

    def _if(self, node: ast.If) -> None:
        condition = None if isinstance(node.test, ast.BoolOp) else self.value(node.test)
        if condition and isinstance(condition.kind, Known):
            self._run(node.body if condition.kind.thing else node.orelse)
            return
        bit = sequences.truth(self, condition) if condition else self.test(node.test)
        with self.builder.if_else(bit) as branches:
            for branch, statements in zip(branches, (node.body, node.orelse), strict=True):
                with branch:
                    self._run(statements)

    def _for(self, node: ast.For) -> None:
        items, after, walked = self.items(node.iter), self.block(), self.walked
        self.walked = walked | {it.id for it in ast.walk(node.iter) if isinstance(it, ast.Name)}
        with self.loop(items.length) as (index, loop):
            self.bind(node.target, items.at(index))
            self._run_in(Loop(loop.again, after), node.body)
        self.walked = walked
        self._run(node.orelse)
        self.arrive(after)

    def _while(self, node: ast.While) -> None:
        after, otherwise = self.block(), self.block()
        with self.loop(lambda: WORD(MOST_ROUNDS)) as (_, loop):
            self.leave_if(self.builder.not_(self.test(node.test)), otherwise)
            self._run_in(Loop(loop.again, after), node.body)
        self.fail_if(BIT(1), f"this loop has not ended after {MOST_ROUNDS:,} rounds")
        self.arrive(otherwise)
        self._run(node.orelse)
        self.arrive(after)

    def _run_in(self, loop: Loop, body: Sequence[ast.stmt]) -> None:
        self.loops.append(loop)
        self._run(body)
        self.loops.pop()

    def _break(self, node: ast.Break) -> None:
        self.jump(self.loops[-1].done)

    def _continue(self, node: ast.Continue) -> None:
        self.jump(self.loops[-1].again)

    def _assert(self, node: ast.Assert) -> None:
        self.fail_if(self.builder.not_(self.test(node.test)), ast.unparse(node))

    def _raise(self, node: ast.Raise) -> None:
        if not self.source.is_ours:
            self.fail_if(BIT(1), ast.unparse(node))
            return
        assert isinstance(node.exc, ast.Call)
        message = self.value(node.exc.args[0]).kind
        assert isinstance(message, Known)
        self.fail_if(BIT(1), message.thing)
