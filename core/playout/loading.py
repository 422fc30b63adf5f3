"""Classes from users' own files, named as `path/to/file.py:Name`.

This runs the file, so a reference must never come from the network.
"""

import contextlib
import hashlib
import importlib.util
import inspect
import io
import linecache
import re
import sys
import threading
import traceback
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from playout.errors import PlayoutError, quoted
from playout.files import read_text

T = TypeVar("T")

MAX_SOURCE_BYTES = 2**24
REFERENCE = re.compile(r"(?P<path>.+?\.py)(?::(?P<name>\w*))?", re.IGNORECASE)

_modules: dict[Path, ModuleType] = {}
_folders: set[Path] = set()
_lock = threading.RLock()


class LoadError(PlayoutError):
    code = "bad_file"


def is_reference(text: str) -> bool:
    """Whether the text names a Python file, with or without a class."""
    return REFERENCE.fullmatch(text.strip()) is not None


def locate(reference: str) -> tuple[Path, str]:
    """The file, which exists, and the name of the class, which may be empty. Nothing is run."""
    if not (found := REFERENCE.fullmatch(reference.strip())):
        raise LoadError(f"{quoted(reference, 200)} should read path/to/file.py:Name.")
    with contextlib.suppress(OSError, RuntimeError, ValueError):
        if (path := Path(found["path"]).expanduser().resolve()).is_file():
            return path, found["name"] or ""
    raise LoadError(f"There is no file {quoted(found['path'], 200)}.")


def load_class(reference: str, base: type[T]) -> type[T]:
    """The subclass of `base` that a reference names. Its file is run once in a process."""
    path, name = locate(reference)
    members = vars(_load(path))
    fitting = {
        key: member
        for key, member in members.items()
        if isinstance(member, type) and issubclass(member, base) and member is not base
    }
    if name not in fitting:
        if name in members:
            raise LoadError(f"{name} in {path} must be a subclass of {base.__name__}.")
        problem = f"{path} has no class {name}" if name else f"Name a class, as in {path}:Name"
        choices = ", ".join(key for key in fitting if not inspect.isabstract(fitting[key]))
        known = f"choose from {choices}" if choices else f"it defines no {base.__name__}"
        raise LoadError(f"{problem}; {known}.")
    if missing := sorted(getattr(fitting[name], "__abstractmethods__", ())):
        raise LoadError(f"{name} in {path} must define {', '.join(missing)}.")
    return fitting[name]


def load_module(reference: str) -> ModuleType:
    """The file that a reference names, which is run once in a process."""
    return _load(locate(reference)[0])


def describe(error: BaseException, *, public: bool = False) -> str:
    """An exception as one line, with the last place in a loaded file that it came through.

    A `public` one leaves out the file's folder.
    """
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    own = [
        f"{Path(file).name if public else file}, line {line}: "
        for file, line in places
        if Path(file).parent in _folders
    ]
    detail = error.msg if isinstance(error, SyntaxError) else str(error)
    cause = f"{type(error).__name__}: {' '.join(detail.split())[:300]}".removesuffix(": ")
    return "".join(own[-1:]) + cause


def _load(path: Path) -> ModuleType:
    with _lock:
        if path not in _modules:
            _open_folder(path.parent)
            name = _module_name(path)
            _modules[path] = sys.modules.get(name) or _run(path, name)
        return _modules[path]


def _open_folder(folder: Path) -> None:
    """Lets a file import its siblings, even where another file's had the same names.

    They come after installed packages, so that someone's `chess.py` hides nothing from Playout.
    """
    others = _folders - {folder}
    _folders.add(folder)
    importlib.invalidate_caches()
    for name in [name for name in sys.modules if "." not in name]:
        if _home(sys.modules[name]) in others and PathFinder.find_spec(name, [str(folder)]):
            for part in [part for part in sys.modules if part.partition(".")[0] == name]:
                del sys.modules[part]
    rivals = (index for index, entry in enumerate(sys.path) if Path(entry) in others)
    if str(folder) not in sys.path[: (place := next(rivals, len(sys.path)))]:
        sys.path.insert(place, str(folder))


def _home(module: ModuleType) -> Path | None:
    """The folder from which a module or a package was imported."""
    spec = getattr(module, "__spec__", None)
    place = spec and next(iter(spec.submodule_search_locations or ()), spec.origin)
    return Path(place).parent if place else None


def _module_name(path: Path) -> str:
    """The file's own name where that imports it, so that its siblings see the same classes."""
    with contextlib.suppress(ValueError):
        spec = importlib.util.find_spec(path.stem) if path.stem.isidentifier() else None
        if spec and spec.origin and Path(spec.origin).resolve() == path:
            return path.stem
    return f"playout_file_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"


def _run(path: Path, name: str) -> ModuleType:
    source = read_text(path, MAX_SOURCE_BYTES)
    # Rules are compiled from their source, which must be what runs here even if the file changes.
    linecache.cache[str(path)] = len(source), None, io.StringIO(source).readlines(), str(path)
    spec = importlib.util.spec_from_loader(name, SourceFileLoader(name, str(path)))
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)  # Dataclasses look there.
    try:
        with contextlib.redirect_stdout(sys.stderr):  # Standard output may be promised to JSON.
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise LoadError(f"Cannot load {path.name}: {describe(error)}") from error
    return module
