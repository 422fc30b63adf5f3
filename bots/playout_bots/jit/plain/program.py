"""From some functions over a game's state to machine code, and the call of it from Numba."""

import ctypes
import pickle
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from llvmlite import binding, ir
from numba import types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.extending import intrinsic

from playout.errors import RulesError
from playout_bots.jit.cache import path_for, read_payload, require_permission, write_payload
from playout_bots.jit.plain.frame import LEADING, Shared
from playout_bots.jit.plain.kinds import (
    BIT,
    DOUBLE,
    INT,
    POINTER,
    WORD,
    Buffer,
    Kind,
    Known,
    UnsupportedError,
    WidenedError,
)
from playout_bots.jit.plain.raising import FAILED
from playout_bots.jit.plain.source import Source
from playout_bots.jit.plain.statements import Statements

ELEMENTS = {"uint16": ir.IntType(16), "int64": WORD, "float32": ir.FloatType(), "float64": DOUBLE}
_programs: dict[str, "Program"] = {}


class Program(NamedTuple):
    addresses: list[int]
    library: Any
    """It keeps the code alive."""

    def call(self, entry: int, *arguments: Any) -> int:
        """From Python, with NumPy arrays and integers."""
        words = [each if isinstance(each, int) else each.ctypes.data for each in arguments]
        function = ctypes.PYFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * len(words))
        return int(function(self.addresses[entry])(*words))


def compile_program(game: type, entries: Sequence[Callable[..., int]]) -> Program:
    """Each entry takes a position, and then integers and `Annotated[Array, dtype]`s.

    Its machine code takes the position's state as an array of int32.
    """
    with global_compiler_lock:
        library = cpu_target.target_context.codegen().create_library("rules")
        widths, source_of = dict[Hashable, Kind](), cache(Source)
        while True:
            with suppress(WidenedError):
                writer = _Writer(library.create_ir_module("rules"), game, widths, source_of)
                exported = [writer.export(entry) for entry in entries]
                break
        path = path_for("rules", text := str(writer.shared.module))
        # All machine code in a process shares one set of names.
        names = [f"{path.stem}.{function.name}" for function in exported]
        if path.stem not in _programs:
            text = text.replace('@"entry.', f'@"{path.stem}.entry.')
            library = _machine_code(library, text, path)
            addresses = [library.get_pointer_to_function(name) for name in names]
            _programs[path.stem] = Program(addresses, library)
        return _programs[path.stem]


def _machine_code(library: Any, text: str, path: Path) -> Any:
    if payload := read_payload(path):
        return library.codegen.unserialize_library(pickle.loads(payload))
    require_permission("the rules")
    library.enable_object_caching()
    library.add_llvm_module(binding.parse_assembly(text))
    library.finalize()
    write_payload(path, pickle.dumps(library.serialize_using_object_code()))
    return library


class _Writer:
    """One attempt at the whole program."""

    def __init__(
        self,
        module: Any,
        game: type,
        widths: dict[Hashable, Kind],
        source_of: Callable[..., Source],
    ) -> None:
        self.shared, self._source_of = Shared(module, game, widths, {}, self.compile), source_of
        self._written: dict[Hashable, Any] = {}
        self._open: set[Hashable] = set()

    def compile(self, function: Any, kinds: tuple[Kind, ...]) -> tuple[Any, Kind | None]:
        key, module, source = (function, kinds), self.shared.module, self._source_of(function)
        if key in self._open:  # It calls itself, and may not have shown yet what it returns.
            self._written[key].attributes.discard("alwaysinline")
            if source.returns_a_value:
                self.shared.widths.setdefault((key, "return"), INT)
        elif key not in self._written:
            parameters = [*LEADING, *(it.llvm for it in kinds if not isinstance(it, Known))]
            name = module.get_unique_name("function")
            code = self._written[key] = ir.Function(module, ir.FunctionType(BIT, parameters), name)
            code.linkage = "internal"
            code.attributes.add("alwaysinline")
            self._open.add(key)
            Statements(self.shared, source, code, key).define(kinds)
            self._open.remove(key)
        return self._written[key], self.shared.widths.get((key, "return"))

    def export(self, entry: Callable[..., int]) -> Any:
        _, *annotations, _ = entry.__annotations__.values()
        kinds = [INT if it is int else Buffer(ELEMENTS[get_args(it)[1]]) for it in annotations]
        try:
            inner, _ = self.compile(entry, (Known(self.shared.game), *kinds))
        except UnsupportedError as error:
            raise RulesError(f"Cannot compile {self.shared.game.__name__}: {error}.") from None
        signature = ir.FunctionType(WORD, [POINTER, *(kind.llvm for kind in kinds)])
        outer = ir.Function(self.shared.module, signature, f"entry.{entry.__name__}")
        for argument in outer.args:
            if argument.type != WORD:
                argument.add_attribute("noalias")
        builder = ir.IRBuilder(outer.append_basic_block())
        result, (state, *rest) = builder.alloca(WORD), outer.args
        leading = (
            state,
            WORD(0),
            builder.ptrtoint(result, WORD),
            BIT(0),
            builder.bitcast(result, POINTER),
        )
        failed = builder.call(inner, [*leading, *rest])
        builder.ret(builder.select(failed, WORD(FAILED), builder.load(result)))
        return outer


if TYPE_CHECKING:

    def call_entry(address: int, arguments: tuple[Any, ...]) -> int:
        """From compiled code, with arrays and integers. It raises what the entry raises."""

else:

    @intrinsic
    def call_entry(_context: Any, address: Any, arguments: Any) -> Any:
        def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            codes = []
            for place, kind in enumerate(arguments):
                code = builder.extract_value(values[1], place)
                if isinstance(kind, types.Array):
                    codes.append(context.make_array(kind)(context, builder, code).data)
                else:
                    codes.append(context.cast(builder, code, kind, types.int64))
            signature = ir.FunctionType(WORD, [code.type for code in codes])
            result = builder.call(builder.inttoptr(values[0], signature.as_pointer()), codes)
            with builder.if_then(builder.icmp_signed("==", result, WORD(FAILED)), likely=False):
                context.call_conv.return_exc(builder)
            return result

        return types.int64(types.int64, arguments), build
