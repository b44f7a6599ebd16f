"""The command itself."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from arsses.hub.web import network
from arsses.hub.web.certificate import kept_certificate
from arsses.hub.web.keeping import read_kept
from tests.web.hosting import LOOPBACK, Phone, has_ended, until


@contextmanager
def serving(*options):
    command = [sys.executable, "-m", "arsses", "serve", "--host", LOOPBACK, "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as hub:
        try:
            yield hub, next(found[0] for line in hub.stdout if (found := re.search(r"https://\S+/#\S+", line)))
        finally:
            hub.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process")
def test_a_family_starts_a_title_and_finds_it_again_after_the_hub_is_killed():
    with serving("--title", "cardfighter") as (hub, address):
        before = Phone(address)
        before.join("Ana")
        until(lambda: before.report(ready=True).json()["status"]["seat"] == 0)
        until(lambda: read_kept().snapshot)
        helpers = psutil.Process(hub.pid).children(recursive=True)
    until(lambda: all(map(has_ended, helpers)))
    with serving() as (hub, address):
        after = Phone(address)
        after.key, after.ticket = before.key, before.ticket
        assert (after.token, after.report().status_code) == (before.token, 401)
        after.join("Ana")
        status = after.report().json()["status"]
        after.join("Ben", key="")
        hub.send_signal(signal.SIGINT)
        assert (hub.communicate(timeout=60)[1], hub.returncode) == ("", 0)
    assert (status["stage"], status["seat"], status["menu"]) == ("match", 0, True)
    assert [guest.name for guest in read_kept().lobby.guests] == ["Ana", "Ben"]


def test_a_port_in_use_is_one_clear_line(refusal):
    with network.listen(LOOPBACK, 0) as taken:
        assert "--port" in refusal("serve", "--host", LOOPBACK, "--port", taken.getsockname()[1])


def test_the_certificate_is_kept_until_a_new_address_needs_another():
    first = kept_certificate(["192.168.1.5", "localhost"]).read_bytes()
    assert kept_certificate(["192.168.1.5"]).read_bytes() == first
    second = kept_certificate(["192.168.7.7"]).read_bytes()
    assert second != first
    assert kept_certificate(["192.168.1.5"]).read_bytes() == second
