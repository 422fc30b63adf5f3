"""Machine code, compiled once and kept for each user.

Numba's own cache goes stale when a function that is called from another file changes. So here a
file's name is a hash of all that went into it: sources, argument types, versions and processor.
"""

import hashlib
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from platformdirs import user_cache_path

from playout.errors import PlayoutError
from playout.files import written_whole
from playout_bots.jit.compiler import compile_now
from playout_bots.jit.dispatch import code_of
from playout_bots.jit.native import PORTABLE
from playout_bots.jit.sources import sources_of

KEEP_SECONDS = 30 * 24 * 3600
KEEP_FILES = 200

_IMPORTED_AT = time.time()
_loaded: dict[tuple[Any, ...], Any] = {}
_loading: dict[tuple[Any, ...], threading.Lock] = {}
_only_loading = ContextVar("only_loading", default=False)


class NotCompiledError(PlayoutError):
    pass


def cache_folder() -> Path:
    chosen = os.environ.get("PLAYOUT_CACHE")
    return Path(chosen or user_cache_path("playout", appauthor=False)).expanduser() / "kernels"


def compiled(function: Callable[..., Any], *examples: Any, title: str = "") -> Callable[..., Any]:
    """`function` as machine code that releases the GIL, for arguments of just these types.

    What it returns does not check the types again. `title` names the work in the progress line.
    """
    signature = tuple(numba.typeof(example) for example in examples)
    key = function, signature
    if key not in _loaded:
        if _only_loading.get() and not ((path := _path(*key)) and path.exists()):
            raise NotCompiledError(title)
        with _loading.setdefault(key, threading.Lock()):
            if key not in _loaded:
                _loaded[key] = _obtain(function, signature, title or function.__name__)
    return _loaded[key].entry_point  # type: ignore[no-any-return]


@contextmanager
def only_loading() -> Iterator[None]:
    """Within this, what would take long to make raises `NotCompiledError` instead."""
    token = _only_loading.set(True)
    try:
        yield
    finally:
        _only_loading.reset(token)


def require_permission(title: str) -> None:
    """For long work besides `compiled`."""
    if _only_loading.get():
        raise NotCompiledError(title)


def _obtain(function: Callable[..., Any], signature: tuple[Any, ...], title: str) -> Any:
    path = _path(function, signature)
    if path and (result := _read(path)):
        return result
    with progress(f"Compiling {title}, once"), alone(path):
        if path and (result := _read(path)):
            return result
        result = compile_now(function, signature, title)
        if path:
            _write(path, result)
        return result


def _path(function: Callable[..., Any], signature: tuple[Any, ...]) -> Path | None:
    """Where the code belongs, or None if the files on disk may not be what this process runs."""
    boards = list(_classes_in(signature))
    owners = [
        compile_now,
        function,
        *boards,
        *(part for board in boards for part in code_of(board).values()),
    ]
    contents = fingerprint(owners)
    return (
        path_for(function.__name__, function.__qualname__, signature, contents)
        if contents
        else None
    )


def fingerprint(owners: Iterable[Any]) -> list[bytes]:
    """Of the sources that these rest on. Empty if one has changed since this process began."""
    files = sources_of(owner.__module__ for owner in owners)
    if not files or any(_IMPORTED_AT < file.stat().st_mtime <= time.time() for file in files):
        return []
    return sorted(hashlib.sha256(file.read_bytes()).digest() for file in files)


def path_for(name: str, *sources: object) -> Path:
    """Where code belongs that was made of these, by these tools and for this processor."""
    processor = cpu_target.target_context.codegen().magic_tuple()
    tools = (sys.version, numba.__version__, np.__version__, numba.config.BOUNDSCHECK, PORTABLE)
    digest = hashlib.sha256(repr((sources, processor, tools)).encode())
    return cache_folder() / f"{name}-{digest.hexdigest()[:32]}.code"


def _classes_in(kinds: Iterable[Any]) -> Iterator[type]:
    """The NamedTuples, at any depth."""
    for kind in kinds:
        if hasattr(kind, "instance_class"):
            yield kind.instance_class
            yield from _classes_in(kind.types)


def read_payload(path: Path) -> bytes | None:
    """None if the file is missing or damaged."""
    try:
        content = path.read_bytes()
    except OSError:
        return None
    checksum, payload = content[:32], content[32:]
    if hashlib.sha256(payload).digest() != checksum:
        return None
    with suppress(OSError):
        path.touch()
    return payload


def write_payload(path: Path, payload: bytes) -> None:
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with written_whole(path) as file:
            file.write(hashlib.sha256(payload).digest() + payload)
        _prune(path.parent)


def _read(path: Path) -> Any:
    if not (payload := read_payload(path)):
        return None
    with global_compiler_lock:
        # Unlike Numba's own loader, this skips importing the compiler, which takes a second.
        if b"NRT_" in payload:  # Numba's allocator, which our own kernels do without.
            rtsys.initialize(cpu_target.target_context)
        return CompileResult._rebuild(cpu_target.target_context, *pickle.loads(payload))


def _write(path: Path, result: Any) -> None:
    # Code that holds the address of a large global array is good for this process only.
    if result.library.has_dynamic_globals:
        return
    with global_compiler_lock:
        payload = serialize.dumps(result._reduce())
    write_payload(path, payload)


def _prune(folder: Path) -> None:
    """Drops what no install has used lately."""
    by_use = sorted(((file.stat().st_mtime, file) for file in folder.iterdir()), reverse=True)
    for rank, (used, file) in enumerate(by_use):
        if rank >= KEEP_FILES or used < time.time() - KEEP_SECONDS:
            file.unlink(missing_ok=True)


@contextmanager
def alone(path: Path | None) -> Iterator[None]:
    """One process compiles while the others wait for its file. With no cache, each does its own."""
    from filelock import FileLock

    with ExitStack() as stack:
        if path:
            with suppress(OSError, NotImplementedError):
                path.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(path.with_suffix(".lock")))
        yield


@contextmanager
def progress(message: str) -> Iterator[None]:
    if sys.stderr is not None and sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

        columns = (
            SpinnerColumn(),
            TextColumn("{task.description}", markup=False),
            TimeElapsedColumn(),
        )
        console = Console(stderr=True)
        with Progress(*columns, console=console, transient=True, redirect_stdout=False) as shown:
            shown.add_task(message)
            yield
    else:
        if sys.stderr is not None:
            print(f"{message}...", file=sys.stderr, flush=True)
        yield
