"""run.py, copied beside a stand-in for the environment's Python, so that nothing is really installed."""

import ast
import importlib.util
import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PYTHON = """#!/bin/sh
here=$(dirname "$0")
echo "$*" >> "$here/calls"
case "$*" in
*version_info*) echo 3.12 ;;
*"pip install"*) echo "pip talks"; test ! -e "$here/offline" ;;
*"-m mypy"*) test ! -e "$here/mistyped" ;;
*"models --build"*) echo "$ARSSES_HOME" > "$here/models"; test ! -e "$here/offline" ;;
*"-m arsses"*) printf '{"folder": "%s", "last": "%s"}' "$PWD" "$5"; exit 7 ;;
esac
"""

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-in is a shell script")


class Checkout:
    def __init__(self, folder):
        self.root, self.programs = folder / "my games", folder / "my games" / ".venv" / "bin"
        self.programs.mkdir(parents=True)
        for name in ("run.py", "pyproject.toml", "constraints.txt"):
            shutil.copy(ROOT / name, self.root)
        (self.programs / "python").write_text(PYTHON)
        (self.programs / "python").chmod(0o755)
        (self.programs / "dirname").symlink_to(shutil.which("dirname"))

    def run(self, *arguments):
        """With no package manager on the path."""
        command, environment = [sys.executable, self.root / "run.py", *arguments], {"PATH": str(self.programs)}
        return subprocess.run(command, cwd=self.root.parent, env=environment, capture_output=True, text=True)

    def calls(self, word):
        return [line for line in (self.programs / "calls").read_text().splitlines() if word in line]

    def module(self):
        spec = importlib.util.spec_from_file_location("run", self.root / "run.py")
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def test_it_parses_on_python_3_8_and_needs_only_the_standard_library():
    tree = ast.parse((ROOT / "run.py").read_text(), feature_version=(3, 8))
    imported = {name.name for node in ast.walk(tree) if isinstance(node, ast.Import) for name in node.names}
    imported |= {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert imported <= sys.stdlib_module_names


def test_a_command_keeps_its_output_folder_arguments_and_exit_code(checkout, tmp_path):
    result = checkout.run("scan", "my photo.jpg")
    assert json.loads(result.stdout) == {"folder": str(tmp_path), "last": "my photo.jpg"}
    assert "pip talks" in result.stderr
    assert result.returncode == 7


def test_it_installs_once_and_again_only_when_the_pins_change(checkout):
    checkout.run()
    assert checkout.run().stderr == ""
    assert checkout.calls("arsses") == ["-P -m arsses demo"] * 2
    assert len(checkout.calls("pip install")) == 1
    (checkout.root / "constraints.txt").write_text("numpy==2.0.0\n")
    checkout.run()
    assert len(checkout.calls("--constraint constraints.txt")) == 2


def test_a_failed_install_runs_nothing_and_is_tried_again(checkout):
    (checkout.programs / "offline").touch()
    assert "check the network" in checkout.run().stderr
    assert checkout.calls("arsses") == []
    (checkout.programs / "offline").unlink()
    assert checkout.run().returncode == 7
    assert len(checkout.calls("pip install")) == 2


def test_only_testing_installs_the_test_tools_and_any_failing_check_fails_it(checkout):
    checkout.run()
    assert checkout.run("test").returncode == 0
    checkout.run()
    assert [line.split()[-1] for line in checkout.calls("pip install")] == [".", ".[test]"]
    (checkout.programs / "mistyped").touch()
    result = checkout.run("test")
    assert (result.returncode, result.stderr.splitlines()[-1]) == (1, "Failed: mypy")
    assert [len(checkout.calls(tool)) for tool in ("ruff check", "ruff format", "importlinter", "pytest")] == [2] * 4


def test_testing_builds_the_landmark_models_apart_from_the_users_own(checkout):
    checkout.run()
    assert not (checkout.programs / "models").exists()
    checkout.run("test")
    assert (checkout.programs / "models").read_text().strip() == str(checkout.root / ".landmarks_cache")
    (checkout.programs / "offline").touch()
    assert checkout.run("test").stderr.splitlines()[-1] == "Failed: landmark models"


@pytest.mark.parametrize(("changed", "left"), [("menu.py", 4), ("lens.py", 0)])
def test_a_change_to_any_file_with_kernels_drops_every_compiled_kernel(checkout, changed, left):
    package = checkout.root / "arsses"
    (package / "__pycache__").mkdir(parents=True)
    compiled = [
        f"__pycache__/{name}-9.py312.{kind}" for name in ("lens.bend", "solver.fit") for kind in ("nbi", "1.nbc")
    ]
    for time, name in enumerate(["lens.py", "solver.py", "menu.py", *compiled, changed]):
        (package / name).touch()
        os.utime(package / name, (time, time))
    checkout.run()
    assert len(list(package.rglob("*.nb?"))) == left


def test_every_library_that_pyproject_asks_for_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    asked = [Requirement(line) for line in project["dependencies"] + project["optional-dependencies"]["test"]]
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pinned = {Requirement(line).name for line in lines if line and not line.startswith("#")}
    assert {canonicalize_name(each.name) for each in asked} - pinned == set()


def test_a_plain_install_takes_no_untried_major_version():
    asked = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    unbounded = {each.name for each in asked if each.specifier.contains("9999")}
    assert unbounded == {"cryptography", "pillow", "pillow-heif", "font-source-sans-pro"}


def test_an_old_python_finds_a_supported_one_or_says_which_to_get(checkout):
    run = checkout.module()
    run.version_of = lambda *python: "3.12" if python == ("python3.12",) else "3.8"
    assert run.find_python() == ["python3.12"]
    run.version_of = lambda *python: "3.14"
    with pytest.raises(SystemExit, match=r"install Python 3\.13"):
        run.find_python()


@pytest.mark.parametrize(("user", "sudo", "prefix"), [("0", None, "env"), ("1000", "", "sudo"), ("1000", None, None)])
def test_missing_debian_packages_are_installed_or_else_named(checkout, monkeypatch, capsys, user, sudo, prefix):
    run, commands = checkout.module(), []
    listing = "installed libgl1 \ninstalled libzbar0t64 libzbar0 (= 1.0), other\nconfig-files libegl1 "
    monkeypatch.setattr(shutil, "which", lambda name: name)
    run.output = lambda program, *_: {"dpkg-query": listing, "id": user, "sudo": sudo}[program]
    run.succeeds = lambda *command: commands.append(command) is None
    run.install_debian_packages(["libegl1", "libgl1", "libzbar0"])
    if prefix:
        assert (commands[-1][0], *commands[-1][-2:]) == (prefix, "--no-install-recommends", "libegl1")
    else:
        assert commands == []
        assert capsys.readouterr().err.endswith("sudo apt-get install libegl1\n")
