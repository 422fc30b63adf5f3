"""Commands that are too long to run, or cannot run here, go to their real parsers instead."""

import argparse
import json
import os
import re
import runpy
import shlex
import subprocess
import sys
import tomllib
from functools import cache
from unittest import mock

import pytest
import typer

from playout_clients import admin
from playout_clients.cli import build_app
from support.compose import read_config
from support.manual import ROOT
from support.programs import require


@cache
def playout_commands():
    acts = typer.main.get_command(admin.app).commands
    return typer.main.get_command(build_app()).commands | {f"admin {n}": acts[n] for n in acts}


def flags_of(command):
    return {flag for parameter in playout_commands()[command].params for flag in parameter.opts}


def synopsis(line):
    """`playout COMMAND`, with placeholders: the command has the flags that it is shown with."""
    words = line.split()
    command = " ".join(words[1:3]) if " ".join(words[1:3]) in playout_commands() else words[1]
    assert command in playout_commands()
    assert set(re.findall(r"--[\w-]+", line)) <= flags_of(command)


class ParsedError(BaseException):
    """Ends a script once it has accepted its arguments."""


def python_script(line):
    """`python FILE ...`, `python -m MODULE ...`, or `NAME.py ...` for a benchmark."""
    words = shlex.split(line)
    if words[0].endswith(".py"):
        words = ["python", f"benchmarks/{words[0]}", *words[1:]]
    _, name, *arguments = words
    if name == "-m":
        name, *arguments = arguments
        run = runpy.run_module
    else:
        name, run = str(ROOT / name), runpy.run_path
        if "parse_args(" not in (ROOT / name).read_text():
            assert not arguments, "It takes no arguments."
            return
    parse = argparse.ArgumentParser.parse_args

    def parse_and_stop(parser, *_):
        parse(parser, arguments)
        raise ParsedError

    with (
        mock.patch.object(argparse.ArgumentParser, "parse_args", parse_and_stop),
        mock.patch.object(sys, "path", [str(ROOT / "benchmarks"), *sys.path]),
        mock.patch.dict(os.environ),
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setitem(sys.modules, "pyspiel", mock.MagicMock())  # The extra `bench` is not in CI.
        try:
            run(name, run_name="__main__")
        except ParsedError:
            return
    raise AssertionError("It never read its arguments.")


def compose(line):
    """Compose reads the flags, the service exists, and `playout` reads what is left for it."""
    words = shlex.split(line)[2:]
    services = read_config()["services"]
    after_verb = words[3:] if words[0] == "--profile" else words[1:]
    operands = [word for word in after_verb if not word.startswith("-")]
    if operands:
        assert re.split("[=:]", operands[0])[0] in services
    own = words[: words.index(operands[0])] if operands and operands[0] in services else words
    done = subprocess.run([require("docker-compose"), *own, "--help"], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    if "playout" in words:
        command, *arguments = words[words.index("playout") + 1 :]
        with mock.patch.dict(os.environ, PLAYOUT_DATABASE="as the container has it"):
            playout_commands()[command].make_context(command, arguments)


def npm(line):
    scripts = json.loads((ROOT / "clients/web/package.json").read_text())["scripts"]
    assert line in ("npm ci", *(f"npm run {name}" for name in scripts))


def pip(line):
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"][
        "optional-dependencies"
    ]
    assert shlex.split(line)[-1] in (".", *(f".[{name}]" for name in extras))


def apt(line):
    installed = re.search(r"packages=\((.*)\)", (ROOT / ".ci/run").read_text())[1]
    assert set(line.split()[2:]) <= set(installed.split())


def own_script(line):
    assert os.access(ROOT / line.split()[0], os.X_OK)


def folder(line):
    assert (ROOT / line.split()[1]).is_dir()
