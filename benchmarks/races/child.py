"""A program that answers line by line."""

import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol


class Ask(Protocol):
    def __call__(self, question: str, prefix: str = "") -> str:
        """The next line of output that begins with `prefix`."""


@contextmanager
def talking_to(command: Sequence[str | Path], **options: Any) -> Iterator[Ask]:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, **options) as process:

        def ask(question: str, prefix: str = "") -> str:
            assert process.stdin and process.stdout
            print(question, file=process.stdin, flush=True)
            for line in process.stdout:
                if line.startswith(prefix):
                    return str(line)
            raise RuntimeError(f"{command[0]} ended without an answer to {question!r}.")

        yield ask
