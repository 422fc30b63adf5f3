"""Copying a starter under its new name."""

import ast
import keyword
import re
import shlex
from importlib.resources import files
from pathlib import Path

from playout.defaults import id_of
from playout.errors import PlayoutError, quoted
from playout.games import game_ids, replaceable_ids

NAME = re.compile(r"[A-Za-z][A-Za-z0-9 _-]{0,30}")


def write_starter(kind: str, name: str) -> str:
    """Returns what to tell its owner. `name` may have a folder before it, and `.py` after."""
    path, source = Path(name), files(__package__).joinpath(f"{kind}.py").read_text("utf-8")
    if not NAME.fullmatch(stem := path.name.removesuffix(".py")):
        rule = "a letter, and then up to 30 letters, digits, - or _"
        raise PlayoutError(f"A name is {rule}; {quoted(name)} is not.")
    words = re.findall("[A-Za-z0-9]+", stem)
    title = "".join(word[0].upper() + word[1:] for word in words)
    used = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    title = f"My{title}" if title in used or keyword.iskeyword(title) else title
    game_id = id_of(type(title, (), {}))
    if kind == "game" and game_id in game_ids() and game_id not in replaceable_ids():
        raise PlayoutError(f"There is a game {game_id} already; choose another name.")
    path = path.with_name("_".join(words).lower() + ".py")
    source = re.sub(r"\bStarter\b", title, source).replace("FOLDER", f"{path.stem}-nets")
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(source.replace("FILE", path.name))
    except FileExistsError:
        raise PlayoutError(f"{path} exists already; choose another name.") from None
    commands = [line for line in source.splitlines() if line.startswith("playout ")]
    tries = (command.replace("FILE", shlex.quote(str(path))) for command in commands)
    return "\n  ".join([f"Wrote {path}, with the class {title}. Try:", *tries])
