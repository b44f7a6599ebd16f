#!/usr/bin/env python3
"""Set ARsses up in .venv if it is not yet, then run it.

    python3 run.py [ARGS]        `arsses ARGS`; with no ARGS, the demo
    python3 run.py test [ARGS]   lint, types and tests; ARGS go to pytest

This file uses only the standard library and runs on Python 3.8, so that it can look for a newer one.
"""

from __future__ import annotations

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import time
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
RECEIPT = VENV / "arsses-installed.txt"  # written last, so an interrupted install is done again

SUPPORTED = ("3.13", "3.12", "3.11")
DEBIAN_PACKAGES = ("libegl1", "libgl1", "libgl1-mesa-dri", "libglib2.0-0", "libsm6", "libusb-1.0-0", "libzbar0")
DEBIAN_TEST_PACKAGES = ("xvfb", "xdotool")
TEST_MODELS = ROOT / ".landmarks_cache"  # an ARSSES_HOME that holds only the landmark models


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    """Run a set-up step, leaving standard input and output to the command that the user asked for."""
    return subprocess.call([str(part) for part in command], stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def output(*command: str | Path) -> str | None:
    """What a command prints; None if it is missing or fails."""
    try:
        printed = subprocess.check_output(list(map(str, command)), stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return None
    return printed.decode(errors="replace").strip()


def version_of(*python: str | Path) -> str | None:
    """Such as "3.12", for a 64-bit Python that starts."""
    return output(*python, "-c", "import sys; assert sys.maxsize > 2**32; print('%d.%d' % sys.version_info[:2])")


def find_python() -> list[str]:
    candidates = [[sys.executable], *([f"python{version}"] for version in SUPPORTED), ["python3"], ["python"]]
    if os.name == "nt":
        candidates += [["py", f"-{version}"] for version in SUPPORTED]
    for python in candidates:
        if version_of(*python) in SUPPORTED:
            return python
    sys.exit(
        f"ARsses needs a 64-bit Python {SUPPORTED[-1]} to {SUPPORTED[0]}, and found none: install Python "
        f"{SUPPORTED[0]} from https://www.python.org/downloads/ or your package manager, then run this again."
    )


def missing_debian_packages(wanted: list[str]) -> list[str]:
    # A renamed package, such as libzbar0t64, still provides its old name.
    listing = output("dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package} ${Provides}\\n")
    if listing is None or not shutil.which("apt-get"):
        return []
    lines = [line.replace(",", " ").split() for line in listing.splitlines()]
    present = {name for words in lines if words[:1] == ["installed"] for name in words}
    return [name for name in wanted if name not in present]


def install_debian_packages(wanted: list[str]) -> None:
    """Install those that are missing where that needs no password; otherwise print the line that does."""
    missing = missing_debian_packages(wanted)
    if not missing:
        return
    is_root = output("id", "-u") == "0"
    if is_root or output("sudo", "-n", "true") is not None:
        say(f"Installing system packages: {' '.join(missing)}")
        apt = [*([] if is_root else ["sudo", "-n"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        succeeds(*apt, "update")
        if succeeds(*apt, "install", "-y", "--no-install-recommends", *missing):
            return
    say(f"Some system packages are missing. Install them with: sudo apt-get install {' '.join(missing)}")


def make_venv() -> None:
    python = find_python()
    if output(*python, "-c", "import ensurepip") is None:
        install_debian_packages([f"python{version_of(*python)}-venv"])
    say(f"Making {VENV}")
    if not succeeds(*python, "-m", "venv", "--clear", VENV):
        sys.exit(f"{VENV} could not be made: mend what is reported above, then run this again.")


def receipt(testing: bool) -> str:
    """What an install depends on. An editable one also holds this folder's path."""
    inputs = [(ROOT / "pyproject.toml").read_bytes(), (ROOT / "constraints.txt").read_bytes(), os.fsencode(ROOT)]
    return f"{zlib.crc32(b''.join(inputs)):08x} play" + (" test" if testing else "")


def is_installed(testing: bool) -> bool:
    return PYTHON.exists() and RECEIPT.exists() and RECEIPT.read_text("ascii").startswith(receipt(testing))


def install(testing: bool) -> None:
    if version_of(PYTHON) not in SUPPORTED or output(PYTHON, "-c", "import pip") is None:
        make_venv()
    RECEIPT.unlink(missing_ok=True)
    install_debian_packages([*DEBIAN_PACKAGES, *(DEBIAN_TEST_PACKAGES if testing else ())])
    if testing and not any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))):
        install_debian_packages(["chromium"])  # by itself, since Ubuntu has no such package
    say("Installing ARsses and its libraries. The first time, this takes a minute or two.")
    options = ["--quiet", "--disable-pip-version-check", "--prefer-binary", "--constraint", "constraints.txt"]
    if not sys.dont_write_bytecode:
        options.append("--no-compile")  # Python then compiles only the modules that are used
    caller = Path.cwd()
    os.chdir(ROOT)  # pip would take brackets in this folder's path for extras
    installed = succeeds(PYTHON, "-m", "pip", "install", *options, "--editable", ".[test]" if testing else ".")
    os.chdir(caller)
    if not installed:
        sys.exit("The libraries could not be installed: check the network and disk space, then run this again.")
    RECEIPT.write_text(receipt(testing), "ascii")


def drop_stale_kernels() -> None:
    """numba recompiles a kernel whose file has changed, but not the kernels in other files that call it."""
    indexes = list((ROOT / "arsses").rglob("*.nbi"))
    sources = {index.parent.parent / f"{index.name.split('.')[0]}.py" for index in indexes}
    with contextlib.suppress(OSError):  # another run may be replacing these files
        oldest = min((index.stat().st_mtime for index in indexes), default=0)
        if any(not source.exists() or oldest < source.stat().st_mtime <= time.time() for source in sources):
            for cached in list((ROOT / "arsses").rglob("*.nb[ic]")):
                cached.unlink()


def set_up(testing: bool) -> None:
    with (ROOT / "run.py").open("rb") as lock:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_SH if is_installed(testing) else fcntl.LOCK_EX)  # two starts make one install
        if not is_installed(testing):
            install(testing)
    drop_stale_kernels()


def build_test_models() -> bool:
    """Once, from a wheel, so that testing needs only the package index. Without MediaPipe there is nothing to build."""
    if output(PYTHON, "-c", "import mediapipe") is None:
        return True
    command = [str(PYTHON), "-m", "arsses", "models", "--build"]
    environment = {**os.environ, "ARSSES_HOME": str(TEST_MODELS)}
    return subprocess.call(command, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL) == 0


def check_pages() -> bool:
    """The JSDoc types of the hub's pages, where there is a Node.js to check them."""
    npm = shutil.which("npm")
    if not npm or not (ROOT / "package.json").exists():
        say("== tsc: skipped, for want of Node.js")
        return True
    say("== tsc")
    install = ["install", "--no-package-lock", "--no-audit", "--no-fund", "--silent"]
    return all(subprocess.call([npm, *arguments], cwd=ROOT) == 0 for arguments in (install, ["run", "-s", "check"]))


def check(pytest_arguments: list[str]) -> int:
    """Run every check, even after one has failed, so that one run shows all there is to mend."""
    code = [name for name in ("arsses", "tests", "benchmarks", "run.py") if (ROOT / name).exists()]
    lint_imports = "from importlinter.cli import lint_imports_command; lint_imports_command()"
    checks = {
        "ruff check": ["-m", "ruff", "check", *code],
        "ruff format": ["-m", "ruff", "format", "--check", *code],
        "mypy": ["-m", "mypy"],
        "lint-imports": ["-c", lint_imports],
        "pytest": ["-m", "pytest", "-n", "2", *pytest_arguments],
    }
    failed = [] if build_test_models() else ["landmark models"]
    failed += [] if check_pages() else ["tsc"]
    for name, arguments in checks.items():
        say(f"== {name}")
        if subprocess.call([str(PYTHON), *arguments], cwd=ROOT):
            failed.append(name)
    say(f"Failed: {', '.join(failed)}" if failed else "Every check passed.")
    return 1 if failed else 0


def play(arguments: list[str]) -> int:
    command = [str(PYTHON), "-P", "-m", "arsses", *arguments]  # -P: no file in the caller's folder shadows a library
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the game too, which decides how to end
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    try:
        set_up(testing)
        return check(arguments[1:]) if testing else play(arguments or ["demo"])
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        sys.exit(f"ARsses could not be set up ({error}): mend that, or delete {VENV}, then run this again.")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
