"""The kind of bot `exec`: any program that speaks JSON lines."""

import shlex
import shutil
import sys
import threading
from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from playout.bot_kinds import BotKind
from playout.errors import first_problem, quoted
from playout.files import expand_home, is_file
from playout.spec import SpecError
from playout_bots.players.file_bot import PREPARE_SECONDS
from playout_bots.programs.pool import ProgramPool
from playout_bots.programs.program_bot import ProgramBot

_pools: dict[str, ProgramPool] = {}
_lock = threading.Lock()


class ExecKeys(BaseModel):
    model_config = ConfigDict(extra="forbid")

    cmd: str
    dir: Path = Path()
    timeout: int = Field(round(1000 * PREPARE_SECONDS), ge=1, le=10**9)
    """Milliseconds for the answer to `start`."""


class ExecKind(BotKind):
    def __init__(self, keys: Mapping[str, str]) -> None:
        super().__init__(keys)
        try:
            self._read = ExecKeys.model_validate(keys)
            words = shlex.split(self._read.cmd, posix=sys.platform != "win32")
        except ValidationError as error:
            raise SpecError(
                f"Bad key {first_problem(error)}; exec has cmd, dir and timeout."
            ) from None
        except ValueError as error:
            raise SpecError(
                f"Cannot read the command {quoted(keys['cmd'], 200)}: {error}."
            ) from None
        self._folder = expand_home(self._read.dir).absolute()
        if not self._folder.is_dir():
            raise SpecError(f"There is no folder {quoted(self._read.dir, 200)}.")
        beside = str(self._folder / expand_home(words[0]))
        if not (program := shutil.which(beside if "/" in words[0] else words[0])):
            raise SpecError(f"There is no program {quoted(words[0], 200)} that can be run.")
        self._command = [program, *words[1:]]

    def pool(self) -> ProgramPool:
        return ProgramPool(self._command, self._folder, self._read.timeout / 1000)

    def make_bot(self) -> ProgramBot:
        with _lock:
            return ProgramBot(_pools.setdefault(self._read.model_dump_json(), self.pool()))

    def files(self) -> list[Path]:
        return [path for word in self._command if is_file(path := self._folder / word)]

    @classmethod
    def resolve_paths(cls, keys: Mapping[str, str], folder: Path) -> Mapping[str, str]:
        return {**keys, "dir": str(folder / expand_home(keys.get("dir", ".")))}

    @classmethod
    def shut_down(cls) -> None:
        while _pools:
            _pools.popitem()[1].close()
