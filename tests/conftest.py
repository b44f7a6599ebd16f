import os
import random
import secrets
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets an empty ARSSES_HOME and no screen."""
    monkeypatch.setenv("ARSSES_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """A match that a host starts draws its own seed. In a test it is the same one on every run."""
    monkeypatch.setattr(secrets, "randbits", random.Random(0).getrandbits)


@pytest.fixture(scope="session")
def shared_data():
    if not (SHARED / "data").is_dir():
        pytest.skip("the outside test data is not at ../shared/data")
    return SHARED / "data"


@pytest.fixture
def arsses(tmp_path):
    """Run the real command line in a scratch folder."""

    def run(*arguments):
        command = [sys.executable, "-m", "arsses", *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)

    return run


@pytest.fixture
def refusal(arsses):
    """Run a command that must fail with one clear line, and return that line."""

    def run(*arguments):
        result = arsses(*arguments)
        assert result.returncode != 0
        assert len(result.stderr.strip().splitlines()) == 1, result.stderr
        return result.stderr

    return run


@pytest.fixture
def landmark_models(home):
    """The real models, in this test's ARSSES_HOME."""
    pytest.importorskip("mediapipe")
    built = Path(__file__).parents[1] / ".landmarks_cache" / "landmarks"
    if not built.is_dir():
        pytest.skip("`python3 run.py test` has not built the landmark models")
    return shutil.copytree(built, home / "landmarks")
