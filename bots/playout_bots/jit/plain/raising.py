"""How compiled rules fail: they set a Python exception, and every caller returns at once."""

from typing import Any

from llvmlite import binding, ir
from numba.core import cgutils

from playout.errors import RulesError
from playout_bots.jit.plain.kinds import POINTER, SLOT, WORD

FAILED = -(2**63)
"""What an entry point returns in the place of its result."""
_ERROR, _RAISE = "playout_rules_error", "raise_rules_error"

binding.add_symbol(_ERROR, id(RulesError))


def raise_in_python(builder: Any, message: str, number: Any) -> None:
    """`{}` in the message stands for the number."""
    template = message.replace("%", "%%").replace("{}", "%lld", number is not None)
    text = cgutils.make_bytearray(template.encode("ascii", "backslashreplace") + b"\0")
    stored = cgutils.global_constant(builder.module, "message", text)
    builder.call(_raiser(builder.module), [stored.bitcast(POINTER), number or WORD(0)])


def _raiser(module: Any) -> Any:
    if _RAISE in module.globals:
        return module.globals[_RAISE]
    function = ir.Function(module, ir.FunctionType(ir.VoidType(), [POINTER, WORD]), _RAISE)
    function.linkage = "internal"
    function.attributes.add("cold")
    function.attributes.add("noinline")
    builder = ir.IRBuilder(function.append_basic_block())

    def call(name: str, kind: Any, *arguments: Any) -> Any:
        return builder.call(ir.Function(module, kind, name), arguments)

    error = ir.GlobalVariable(module, POINTER.pointee, _ERROR)
    lock = call("PyGILState_Ensure", ir.FunctionType(SLOT, []))
    call("PyErr_Format", ir.FunctionType(POINTER, [POINTER] * 2, True), error, *function.args)
    call("PyGILState_Release", ir.FunctionType(ir.VoidType(), [SLOT]), lock)
    builder.ret_void()
    return function
