"""A plan's TOML file, whose paths count from its own folder."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from playout.bot_kinds import resolve_paths
from playout.errors import PlayoutError, first_problem, printable, quoted
from playout.files import expand_home, is_file, read_text
from playout.loading import is_reference
from playout.spec import Spec
from playout.tournament.plan import Plan, shortened

MAX_PLAN_BYTES = 2**20


def read_plan(flags: dict[str, Any], file: Path | None = None) -> Plan:
    """The plan in `file`, with the `flags` that are not None laid over it."""
    given = {name: value for name, value in flags.items() if value is not None}
    try:
        return Plan.model_validate((_read_fields(file) if file else {}) | given)
    except ValidationError as error:
        where = f" in {quoted(file, 200)}" if file else ""
        raise PlayoutError(f"Bad setting{where}: {first_problem(error)}.") from None


def entrants_in(folder: Path) -> list[dict[str, str]]:
    """Each `.py` file, named by its stem. Hidden ones, and helpers that begin with `_`, are not."""
    files = sorted(file for file in folder.absolute().iterdir() if file.suffix.lower() == ".py")
    entered = [file for file in files if is_file(file) and not file.name.startswith((".", "_"))]
    if not entered:
        raise PlayoutError(f"There is no .py file in {quoted(folder, 200)}.")
    return [{"spec": str(file), "name": shortened(printable(file.stem))} for file in entered]


def _read_fields(file: Path) -> dict[str, Any]:
    try:
        fields = tomllib.loads(read_text(file, MAX_PLAN_BYTES))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise PlayoutError(f"{quoted(file, 200)} is not TOML: {error}.") from None
    if isinstance(fields.get("game"), str) and is_reference(fields["game"]):
        fields["game"] = str(file.parent / expand_home(fields["game"]))
    for name in ("openings", "position"):
        if isinstance(fields.get(name), str) and is_file(file.parent / fields[name]):
            fields[name] = str(file.parent / fields[name])
    if isinstance(fields.get("bots"), list):
        fields["bots"] = [_found_beside(bot, file.parent) for bot in fields["bots"]]
    return fields


def _found_beside(bot: Any, folder: Path) -> Any:
    """A bot whose file or program lies by the plan. It keeps the name that it was written as."""
    entrant = {"spec": bot} if isinstance(bot, str) else bot
    if not (isinstance(entrant, dict) and isinstance(text := entrant.get("spec"), str)):
        return bot
    if text.startswith("@"):
        return bot
    spec = Spec.parse(text)
    if (found := resolve_paths(spec, folder)) == spec:
        return bot
    return {"name": shortened(text), **entrant, "spec": str(found)}
