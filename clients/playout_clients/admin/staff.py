"""A member of the staff at a terminal: the connection, and how answers are shown."""

import inspect
import json
from collections.abc import AsyncGenerator, Callable, Coroutine, Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel
from pydantic_core import to_json
from rich.table import Table

from playout.client.address import page_url
from playout.client.connection import Answer, Connection
from playout.errors import printable
from playout.protocol.base import Message
from playout.protocol.frames import read_client_message
from playout.protocol.replies import Ok
from playout_clients import options
from playout_clients.files.answers import answers
from playout_clients.local import lifetime
from playout_clients.options import flag
from playout_clients.progress import plain_console
from playout_clients.session import Credentials, open_session

Act = Callable[..., Coroutine[Any, Any, None]]
"""Takes a `Staff`, and then the command's own arguments."""


class Staff:
    def __init__(self, connection: Connection, as_json: bool) -> None:
        self.connection = connection
        self.as_json = as_json

    async def ask(self, kind: str, expected: type[Answer], /, **fields: object) -> Answer:
        return await self.connection.request(_request(kind, fields), expected)

    def stream(
        self, kind: str, expected: type[Answer], /, **fields: object
    ) -> AsyncGenerator[Answer, None]:
        return answers(self.connection, _request(kind, fields), expected)

    async def order(self, done: str, kind: str, /, **fields: object) -> None:
        await self.ask(kind, Ok, **fields)
        self.say({"done": True}, done)

    def link(self, page: str) -> str:
        return f"{page_url(self.connection.url)}#/{page}"

    def say(self, data: object, *lines: str) -> None:
        """The lines, or with `--json` the data."""
        if self.as_json:
            fields = (
                data.model_dump(exclude={"type", "id"}) if isinstance(data, BaseModel) else data
            )
            print(json.dumps(json.loads(to_json(fields))))
        elif lines:
            print(*map(printable, lines), sep="\n")

    def tabulate(self, titles: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        table = Table(*titles, box=None, pad_edge=False)
        for column in table.columns:
            column.overflow = "fold"
        for row in rows:
            table.add_row(*(printable(str(cell)) for cell in row))
        if table.rows and not self.as_json:
            plain_console().print(table)


def _request(kind: str, fields: dict[str, object]) -> Message:
    """Checked as the server would, so that a bad value gets its one line."""
    given = {name: value for name, value in fields.items() if value is not None}
    return read_client_message(to_json({"type": kind, **given}))


def _signing_in(
    *,
    url: options.Url = None,
    data: options.Data = None,
    key: options.Key = None,
    secret_file: Annotated[
        Path | None, flag("secret-file", "Another machine's house/secret, to be its operator.")
    ] = None,
    code: options.Code = None,
    signed_as: Annotated[str, flag("as", "Your name in the log.", metavar="NAME")] = "operator",
    as_json: options.Json = False,
) -> Callable[[Act, dict[str, object]], None]:
    async def perform(act: Act, arguments: dict[str, object]) -> None:
        credentials = Credentials(signed_as, operator=True, secret_file=secret_file, code=code)
        async with open_session(url, data, key, credentials) as session:
            await act(Staff(session.onlooker, as_json), **arguments)

    return lambda act, arguments: lifetime.run(perform(act, arguments))


def as_command(act: Act) -> Callable[..., None]:
    """With the flags that find the server and sign in."""
    _, *own = inspect.signature(act).parameters.values()
    common = inspect.signature(_signing_in).parameters

    def command(**arguments: Any) -> None:
        _signing_in(**{name: arguments.pop(name) for name in common})(act, arguments)

    parameters = [*own, *common.values()]
    command.__doc__ = act.__doc__
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    vars(command)["__signature__"] = inspect.Signature(parameters)
    return command
