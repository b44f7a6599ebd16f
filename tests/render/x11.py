"""A virtual X screen, and a keyboard and mouse for it."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest


@contextmanager
def virtual_screen(monkeypatch):
    """800 x 600, with no window manager."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "800x600x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
            yield
        finally:
            server.terminate()


def xdotool(words):
    subprocess.run(["xdotool", *words.split()], check=True, timeout=30)
