"""Runs the services of docker-compose.yml as local processes.

Commands, environments and health checks are the file's own, as `docker-compose config` reads it.
Only what Docker would provide is replaced: volumes by folders, and the network by loopback ports.
"""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
from outside_servers import AS_USER, SEARCH_PATH, free_port

from playout_bots.jit.cache import cache_folder
from support.commands import descendants, wait_for
from support.programs import require

ROOT = Path(__file__).parents[2]


def read_config(variables=None, env_file=os.devnull):
    command = [require("docker-compose"), "--env-file", env_file, "--profile", "*"]
    environment = {"PATH": os.environ["PATH"], "HOME": str(Path.home()), **(variables or {})}
    done = subprocess.run(
        [*command, "config", "--format", "json"],
        cwd=ROOT,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    # It writes a file for Compose to read again, in which a dollar sign is doubled.
    return json.loads(done.stdout.replace("$$", "$"))


class Stack:
    def __init__(self, folder, variables, env_file=os.devnull):
        self.folder = folder
        self.services = read_config(variables, env_file)["services"]
        self.ports = {
            name: (ports[0]["target"] if "ports" in service else ports[0], free_port())
            for name, service in self.services.items()
            if (ports := service.get("ports") or service.get("expose"))
        }
        shutil.copytree(ROOT / "deploy", folder / "deploy", dirs_exist_ok=True)
        self.processes = []
        # Compiling the kernels again would take minutes.
        cache_folder().mkdir(parents=True, exist_ok=True)
        if not (kernels := self.volume("kernels") / "kernels").exists():
            kernels.symlink_to(cache_folder())

    def port(self, name):
        return self.ports[name][1]

    def url(self, name):
        return f"{'mqtt' if name == 'broker' else 'http'}://127.0.0.1:{self.port(name)}/"

    def volume(self, name):
        (path := self.folder / "volumes" / name).mkdir(parents=True, exist_ok=True)
        return path

    def start(self, name, **variables):
        with (self.folder / f"{name}.log").open("a") as log:
            command = self.command(name, self.services[name]["command"])
            command["env"] |= variables
            if name == "postgres" and AS_USER:
                command |= AS_USER
                for volume in self.services[name]["volumes"]:
                    shutil.chown(self.volume(volume["source"]), **AS_USER)
            self.processes.append(process := subprocess.Popen(**command, stdout=log, stderr=log))
        return process

    def is_healthy(self, name):
        kind, *check = self.services[name]["healthcheck"]["test"]
        assert kind == "CMD"
        return subprocess.run(**self.command(name, check), capture_output=True).returncode == 0

    def up(self, *names):
        """Starts them all at once, and returns their processes when they are healthy."""
        started = [self.start(name) for name in names]
        for name, process in zip(names, started, strict=True):
            wait_for(lambda n=name, p=process: p.poll() is not None or self.is_healthy(n))
            assert process.poll() is None, self.log(name)
        return started

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def kill(self):
        for process in self.processes:
            for each in [process, *descendants(process)] if process.poll() is None else ():
                with contextlib.suppress(psutil.NoSuchProcess):
                    each.kill()
            process.wait()

    def command(self, name, words):
        mounts = self._mount(self.services[name])
        environment = {
            variable: value if variable == "PLAYOUT_KEY" else self._localise(value, mounts)
            for variable, value in self.services[name]["environment"].items()
        }
        return {
            "args": [self._localise(word, mounts) for word in words],
            "env": {
                "TMPDIR": str(self.folder),
                "PATH": f"{Path(sys.executable).parent}:{SEARCH_PATH}",
                **environment,
            },
            "cwd": self.folder,
        }

    def _mount(self, service):
        """Where each path of the container lies here. A volume within another is a link."""
        mounts = {"/deploy": self.folder / "deploy"}
        for volume in service.get("volumes", ()):
            target, source = Path(volume["target"]), self.volume(volume["source"])
            if outer := mounts.get(str(target.parent)):
                if not (outer / target.name).exists():
                    (outer / target.name).symlink_to(source)
            else:
                mounts[str(target)] = source
        return mounts

    def _localise(self, text, mounts):
        for name, (inside, outside) in self.ports.items():
            text = text.replace(f"{name}:{inside}", f"127.0.0.1:{outside}")
            text = str(outside) if text == str(inside) else text
        # A path on no volume is a KeyError, as it would be lost or read-only in the container.
        text = re.sub(r"(?:^|(?<==))/\w+", lambda path: str(mounts[path[0]]), text)
        return text.replace("0.0.0.0", "127.0.0.1")
