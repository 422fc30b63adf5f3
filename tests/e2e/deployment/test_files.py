"""What can be checked of the images without a Docker engine."""

import ipaddress
import re
import shlex
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from playout_server import Limits
from support.compose import ROOT, read_config


def stages():
    """The Dockerfile's stages, each as a list of instructions."""
    text = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
    found = re.findall(r"^FROM \S+ AS (\w+)\n(.*?)(?=^FROM|\Z)", text, re.MULTILINE | re.DOTALL)
    return {name: re.findall(r"^[A-Z].*", body, re.MULTILINE) for name, body in found}


def test_the_pins_satisfy_the_project():
    text = (ROOT / "deploy/requirements.txt").read_text()
    assert "://" not in text
    pins = {}
    for line in re.findall(r"^\w.*", text.replace("\\\n", ""), re.MULTILINE):
        pin, *hashes = line.split("--hash=")
        assert hashes, pin
        requirement = Requirement(pin)
        [exact] = requirement.specifier
        pins.setdefault(requirement.name, []).append(exact.version)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for needed in map(
        Requirement, project["dependencies"] + project["optional-dependencies"]["postgres"]
    ):
        versions = pins.get(canonicalize_name(needed.name))
        advice = f"For {needed}, run the command at the top of deploy/requirements.txt."
        assert versions, advice
        assert all(version in needed.specifier for version in versions), advice


def test_every_volume_lies_on_a_folder_of_the_images_own_user():
    users = set()
    for name, service in read_config()["services"].items():
        stage = stages()[service["build"]["target"]]
        users |= {[line for line in stage if line.startswith("USER")][-1]}
        for volume in service.get("volumes", ()):
            made, owned = re.search(r"mkdir (.*) && chown (.*)", "\n".join(stage)).groups()
            assert re.search(rf"{volume['target']}\b", made), name
            assert "/" + volume["target"].split("/")[1] in owned.split(), name
            # Replicas would race to fill a volume from a folder that is not empty.
            assert name != "bots" or f"{volume['target']}/" not in made
    assert users == {"USER 10001:10001"}


def test_what_is_copied_exists_and_is_in_the_build_context():
    admitted = re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    needed = [
        project["project"]["readme"],
        *project["project"]["license-files"],
        *project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"],
    ]
    for line in (line for stage in stages().values() for line in stage):
        if line.startswith("COPY") and "--from" not in line:
            needed += [word for word in line.split()[1:-1] if word[0] not in "-."]
    for path in needed:
        assert (ROOT / path).exists()
        assert path.split("/")[0] in admitted


def test_services_restart_and_bots_can_be_scaled():
    config = read_config({"PUBLISH_WEB": "127.0.0.1:9000", "BOT_REPLICAS": "3"})
    services = config["services"]
    assert {service["restart"] for service in services.values()} == {"unless-stopped"}
    assert services["bots"]["deploy"]["replicas"] == 3
    assert not services["bots"].keys() & {"ports", "container_name"}
    assert "data" not in [volume["source"] for volume in services["bots"]["volumes"]]
    [port] = services["server"]["ports"]
    assert (port["host_ip"], port["published"], port["target"]) == ("127.0.0.1", "9000", 8765)


@pytest.mark.parametrize("address", [None, "", "0.0.0.0"])
def test_ports_stay_on_loopback_until_one_variable_opens_them(address):
    config = read_config({} if address is None else {"PUBLISH_ADDRESS": address})
    ports = [port for service in config["services"].values() for port in service.get("ports", ())]
    assert [port["host_ip"] for port in ports] == [address or "127.0.0.1"] * 4
    assert [*config["networks"]["default"]["driver_opts"].values()] == [address or "127.0.0.1"]


def test_services_start_under_the_snap_and_have_room_for_their_connections():
    for service in read_config()["services"].values():
        assert "security_opt" not in service
        assert service["ulimits"]["nofile"]["soft"] > Limits().connections
        assert any("chmod a-s" in line for line in stages()[service["build"]["target"]])


def test_the_manual_trusts_the_networks_gateway_alone():
    [network] = read_config()["networks"]["default"]["ipam"]["config"]
    advised = re.findall(
        r"PLAYOUT_TRUSTED_PROXY=(\S+)", (ROOT / "docs/how-to/deployment.md").read_text()
    )
    assert advised == [str(ipaddress.ip_network(network["subnet"])[1])]


def test_the_image_compiles_the_searches_as_its_own_user_unless_told_not_to(tmp_path):
    lines = stages()["playout"]
    [step] = [line for line in lines if "playout compile" in line]
    assert lines.index(step) > lines.index("USER 10001:10001")
    (stub := tmp_path / "playout").write_text('#!/bin/sh\necho "$@"')
    stub.chmod(0o755)
    for switch, said in [("yes", b"compile\n"), ("no", b"")]:
        environment = {"COMPILE": switch, "PATH": str(tmp_path)}
        assert (
            subprocess.check_output(step.removeprefix("RUN "), shell=True, env=environment) == said
        )


def test_the_image_compiles_the_standard_library(tmp_path):
    [step] = [line for line in stages()["playout"] if "compileall" in line]
    _, _, *arguments, library = shlex.split(step)
    version = library.rpartition("python")[2]
    assert re.search(rf"FROM python:{version}-\S+ AS playout", (ROOT / "Dockerfile").read_text())
    (tmp_path / "module.py").touch()
    subprocess.run([sys.executable, *arguments, tmp_path], check=True)
    assert list(tmp_path.glob("__pycache__/module.*.pyc"))
