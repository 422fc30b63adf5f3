"""Each page is read from top to bottom, and all that it shows is done.

The reader has a home folder of their own, and `playout up` running as after `scripts/start`.
A block of a kind that `Reader.follow` does not know fails, and so does a command that does not run.
"""

import ast
import asyncio
import contextlib
import inspect
import json
import os
import re
import tomllib
from pathlib import Path
from pkgutil import resolve_name

import pytest
from outside_servers import SEARCH_PATH
from websockets.sync.client import connect

from playout import PlayoutError, find_game
from playout.client.address import socket_url
from playout.games import GROUP
from playout.protocol.frames import read_client_message, read_server_message
from playout_bots.jit.cache import cache_folder
from playout_clients.runner.plan_file import read_plan
from support import parsers
from support.broker import Mosquitto
from support.browser import Puppet
from support.commands import PATIENCE, PLAYOUT, hosting
from support.compose import read_config
from support.manual import INLINE, PAGES, ROOT, Code, code_on
from support.programs import require
from support.shell import Job

# The only commands that are not run, and what checks them instead.
NOT_RUN = {
    # Benchmarks and fits take minutes, and some rewrite files that are checked in.
    r"\S*python |\w+\.py ": parsers.python_script,
    # CI has no Docker engine. tests/e2e/deployment runs the services without one.
    r"docker compose ": parsers.compose,
    # These install or test Playout, which is what CI is in the middle of.
    r"scripts/(test|install)|\.ci/run": parsers.own_script,
    r"npm ": parsers.npm,
    r"cd ": parsers.folder,
    r"\S*pip install ": parsers.pip,
    r"apt install ": parsers.apt,
    r"git pull$|(\.|source) \.venv/bin/activate$": lambda _: None,
}

TWO_PLIES_LEFT = "6k1/8/8/8/8/8/8/R3K3 w - - 98 80"
# How the others are changed. Of a flag that is given twice, the last counts.
REWRITES = {
    # Playout is installed already.
    r"^scripts/start": "playout",
    # A run has two games for each pairing, which in chess end by the fifty-move rule.
    r"playout (match|tournament) [^|>]*": r"\g<0> --games 2 ",
    r"playout (match|tournament) (chess|\S+\.toml) [^|>]*": (
        rf"\g<0> --openings none --position '{TWO_PLIES_LEFT}' "
    ),
    r"playout bench[^|>]*": r"\g<0> --seconds 0 ",
    # Training has the smallest rounds, and no match.
    r"^playout train.*--game .*": r"\g<0> --generations 1",
    r"^playout train(?!.*--(round|game) ).*": r"\g<0> --round N",
    r"--round \S+": "--round 100,1,1",
    r"^playout train(?!.*--game ).*": r"\g<0> --games 0",
    r"^playout tune.*": r"\g<0> --games 4",
    # The test's server hosts no game from the page.
    r"^playout (play|match) (\S+ering\.py|\"openspiel)": r"PLAYOUT_URL= PLAYOUT_DATA=~/third \g<0>",
    # Nothing listens on a fixed port or beyond this machine, and nothing connects there.
    r"--host \S+": "--host 127.0.0.1",
    r"--port \d+": "--port 0",
    r"mqtt://localhost": "mqtt://127.0.0.1:$BROKER",
    r"^mosquitto_sub": "mosquitto_sub -h 127.0.0.1 -p $BROKER -d",
    r"^node \S+$": r"\g<0> $SOCKET",
    # A second server needs a data folder of its own.
    r"^playout( +(up|serve|--)|$)": r"PLAYOUT_DATA=~/second \g<0>",
    # What the reader fills in, or types.
    r"\b(URL|LINK)\b": r"$\1",
    r"^playout uci": r"echo go | \g<0>",
}

COMMAND = re.compile(
    r"(playout|\S*python|\w+\.py|node|npm|\S*pip|apt|mosquitto_sub|printf|docker compose) "
    r"|scripts/\w+( |$)|\.ci/run"
)
"""How a span of code begins if it is a command."""
SYNOPSIS = re.compile(r"playout [a-z]+$|playout .*(\[| [A-Z]+(\.\.\.)?( |$))")
"""A span with just a command's name, or with placeholders, is checked for its flags."""
RUNNABLE = re.compile(r"(playout|scripts/start|printf|node|mosquitto_sub)\b(?!.*(&&|;))")
ELSEWHERE = re.compile(r"--url[ =](?!URL\b)|--mqtt[ =](?!mqtt://localhost( |$))|(?<!mqtt)://")
FIRST_SCREEN = r"q Quit|(Playout|The relay) is at|Subscribed"
"""A command that would go on for ever is stopped here."""
CONNECTED = r"Ready as"
"""A bot stays for the rest of its page."""
TROUBLE = re.compile(r"Traceback|ERROR|WARNING|forfeit")
OWN_FILES = {"my-map.txt": "P..R.E\n", "maps/first.txt": "P..R.E\n", "maps/second.txt": "E.R..P\n"}
"""What the pages suppose that the reader has."""


class Reader(contextlib.ExitStack):
    def __init__(self, home, site):
        super().__init__()
        self.home, self.site = home, site
        self.names = {"__name__": "__main__"}
        self.printed = ""
        for name in ("benchmarks", "examples"):
            (home / name).symlink_to(ROOT / name)
        for name, text in OWN_FILES.items():
            (home / name).parent.mkdir(exist_ok=True)
            (home / name).write_text(text)
        self.environment = os.environ | {
            "HOME": str(home),
            "PATH": os.pathsep.join([str(Path(PLAYOUT).parent), SEARCH_PATH]),
            "TERM": "xterm-256color",
            "PLAYOUT_CACHE": str(cache_folder().parent),
            "PLAYOUT_DATA": str(site.data),
            "PLAYOUT_NO_BROWSER": "1",
            "PLAYOUT_PORT": "0",
            "PLAYOUT_URL": site.url,
            "SOCKET": socket_url(site.url),
            "URL": site.url,
        }

    def follow(self, code):
        """A block whose first line is a comment with a file's name is saved there first."""
        if named := re.match(r"# ([\w-]+\.\w+)\n", code.text):
            (self.home / named[1]).write_text(code.text)
        ways = {
            INLINE: self.span,
            "sh": self.script,
            "python": self.python,
            "toml": self.toml,
            "json": self.json,
            "yaml": self.yaml,
            "dotenv": self.dotenv,
            "escape": find_game("escape").setup,
            "text": self.text,
        }
        assert code.language in ways, f"Nothing checks a block of {code.language!r}."
        ways[code.language](code.text)

    def span(self, text):
        if text.startswith('{"type"'):
            self.json(text)
        elif text == "scripts/start":
            parsers.own_script(text)
        elif SYNOPSIS.match(text):
            parsers.synopsis(text)
        elif COMMAND.match(text):
            self.script(text)

    def script(self, text):
        uncommented = re.sub(r"(^|\s)# .*", "", text).replace("\\\n", "")
        for line in filter(None, map(str.strip, re.split(r"\n|&& (?=docker)", uncommented))):
            checks = (check for start, check in NOT_RUN.items() if re.match(start, line))
            next(checks, self.run)(line)

    def run(self, line):
        assert RUNNABLE.match(line), f"Nothing checks this program: {line}"
        assert not ELSEWHERE.search(line), f"It names a server that is not the test's: {line}"
        for pattern, replacement in REWRITES.items():
            line = re.sub(pattern, replacement, line)
        self._provide_for(line)
        with contextlib.ExitStack() as stack:
            job = stack.enter_context(Job(line, self.home, self.environment))
            status = job.wait(f"{FIRST_SCREEN}|{CONNECTED}")
            assert status in (0, None), f"{line}\nended with {status}:\n{job.text}"
            assert not TROUBLE.search(job.text), f"{line}\n{job.text}"
            if re.search(CONNECTED, job.text):
                self.push(stack.pop_all())
        assert "Traceback" not in job.text, f"{line}\n{job.text}"
        self.printed += job.text

    def _provide_for(self, line):
        for program in re.findall(r"\b(?:stockfish|node|mosquitto_sub)\b", line):
            require(program)
        if re.search(r"playout train|\.toml", line):
            require("stockfish")
        if "$BROKER" in line and "BROKER" not in self.environment:
            broker = asyncio.run(Mosquitto(self.home / "broker").start())
            self.callback(broker.kill)
            self.environment["BROKER"] = str(broker.port)
        if "$LINK" in line:
            friend = self.enter_context(Puppet(self.site.url, "friend"))
            friend.send("create", game="ten", seats={"a": "me", "b": "open"})
            match = friend.receive("snapshot")["match"]
            self.environment["LINK"] = f"{self.site.url}#/match/{match}"

    def python(self, text):
        """A quotation from examples/, which has tests of its own, or else a notebook's cell."""
        if any(text in file.read_text() for file in ROOT.glob("examples/*/*.py")):
            return

        async def cell():
            code = compile(text, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
            if inspect.iscoroutine(result := eval(code, self.names)):
                await result

        with contextlib.chdir(self.home):
            asyncio.run(cell())

    def toml(self, text):
        """A tournament's plan, or the entry point of one of the example games."""
        fields = tomllib.loads(text)
        if "project" not in fields:
            read_plan(fields)
            return
        with pytest.MonkeyPatch.context() as patch:
            patch.syspath_prepend(ROOT / "examples" / "games")
            for name, target in fields["project"]["entry-points"][GROUP].items():
                assert resolve_name(target).id == name

    def json(self, text):
        """A frame, or a line with the fields of one that a command on the page has printed."""
        if "type" not in (shown := json.loads(text)):
            printed = map(json.loads, re.findall(r"\{\".*\}", self.printed))
            assert shown.keys() in [line.keys() for line in printed]
        elif read_server_message(text) is None:
            read_client_message(text)

    def yaml(self, text):
        """lichess-bot's configuration, which the tests of `playout uci` apply."""
        assert "uci_options:" in text, "Nothing checks this YAML."

    def dotenv(self, text):
        variables = dict(re.findall(r"^(\w+)=(.*)", text, re.MULTILINE))
        for name in variables:
            assert f"${{{name}" in (ROOT / "docker-compose.yml").read_text()
        read_config(variables)

    def text(self, text):
        """A diagram, or frames that are sent (`>`) and received (`<`), in which M is the match."""
        if "─" in text:
            return
        match = "M"
        with connect(socket_url(self.site.url), proxy=None, max_queue=None) as socket:
            frames = (json.loads(frame) for frame in iter(lambda: socket.recv(PATIENCE), None))
            events = (frame for frame in frames if frame["type"] != "thinking")
            for line in text.splitlines():
                assert line[:2] in ("> ", "< "), "Nothing checks this text."
                if line[0] == ">":
                    socket.send(line[2:].replace('"M"', f'"{match}"'))
                    continue
                match = (frame := next(events)).get("match", match)
                shown = json.loads(line[2:].replace('"M"', f'"{match}"'))
                assert only_what_is_shown(frame, shown) == shown


def only_what_is_shown(real, shown):
    if isinstance(real, dict) and isinstance(shown, dict):
        return {key: only_what_is_shown(real[key], shown[key]) for key in shown if key in real}
    return real


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    data, nim = tmp_path_factory.mktemp("data"), ROOT / "examples/games/nim.py:Nim"
    with hosting("up", "--data", data, "--game", nim, "--threads", 2) as server:
        server.data = data
        yield server


@pytest.fixture
def reader(tmp_path, site):
    with Reader(tmp_path, site) as reader:
        yield reader


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_all_that_a_page_shows_works(page, reader):
    # Where Compose is not installed, all else on the page is still done before the test skips.
    for code in sorted(code_on(page), key=lambda code: "docker compose" in code.text):
        try:
            reader.follow(code)
        except (Exception, SystemExit) as error:
            error.add_note(f"At {page.name}:{code.line}\n{code.text}")
            raise


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("yaml", "new: kind"),
        ("", "playout bench"),
        ("text", "Some output"),
        ("sh", "playout analyse ten --depth 3"),
        ("sh", "playout analyse nothing | cat"),
        ("sh", "true"),
        ("sh", "python benchmarks/levels.py ten --no-such-flag"),
        ("sh", "docker compose logs nobody"),
        ("sh", "docker compose up --no-such-flag"),
        (INLINE, "playout export [ID] [--no-such-flag]"),
        (INLINE, "playout analyze"),
        (INLINE, '{"type": "hint"}'),
        ("python", "from playout import Nothing"),
        ("toml", 'game = "ten"\nbots = ["mcts"]'),
    ],
)
def test_a_wrong_or_unknown_example_fails(language, text, reader):
    with pytest.raises((AssertionError, ImportError, PlayoutError, SystemExit)):
        reader.follow(Code(language, text, 1))
