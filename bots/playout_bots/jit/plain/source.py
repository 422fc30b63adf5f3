"""A function's syntax, what its names mean, and where its lines are."""

import ast
import builtins
import inspect
import linecache
from pathlib import Path
from typing import Any

from playout_bots.jit.plain.kinds import UnsupportedError


class Source:
    def __init__(self, function: Any) -> None:
        self.function, code = function, function.__code__
        name = function.__name__
        if hasattr(function, "__wrapped__") or name == "<lambda>":
            raise UnsupportedError(f"{name} must be a plain def, without a decorator")
        try:
            text = inspect.getsource(function)
        except OSError:
            raise UnsupportedError(f"the source of {name} is not known; put it in a file") from None
        indented = text[:1].isspace()
        tree: Any = ast.parse("if True:\n" * indented + text).body[0]
        self.tree: ast.FunctionDef = tree.body[0] if indented else tree
        ast.increment_lineno(self.tree, code.co_firstlineno - 1 - indented)
        self.locals = {*code.co_varnames, *code.co_cellvars}
        returns = (node for node in ast.walk(self.tree) if isinstance(node, ast.Return))
        self.returns_a_value = any(it.value and ast.unparse(it.value) != "None" for it in returns)
        self.is_ours = function.__module__.startswith("playout_bots.")
        """Playout's own code may overflow, as its hashes do, and is the one to call `make`."""

    def look_up(self, name: str) -> object:
        """A name from outside the function."""
        function = self.function
        cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
        if name in cells:
            return cells[name].cell_contents
        for space in (function.__globals__, vars(builtins)):
            if name in space and name not in self.locals:
                return space[name]
        raise UnsupportedError(f"{name} has no value here; give it one first")

    def place(self, node: Any) -> str:
        """Without the folder, since players may be shown it."""
        return f"{Path(self.function.__code__.co_filename).name}, line {node.lineno}"

    def quote(self, node: Any) -> str:
        file = self.function.__code__.co_filename
        return f"{file}, line {node.lineno}: {linecache.getline(file, node.lineno).strip()}"
