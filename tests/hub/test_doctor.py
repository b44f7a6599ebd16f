import json
from contextlib import closing

import numpy as np

from arsses.devices.joycon import bus
from arsses.devices.live import LiveSource
from arsses.hub import doctor
from arsses.signals.frames import Frame
from arsses.sim.joycon.bus import SimBus
from arsses.sim.joycon.controller import Quirks, SimJoyCon


def test_it_checks_everything_names_the_cures_and_fails_on_damaged_saves(arsses, home):
    home.mkdir()
    (home / "saves.sqlite").write_text("This is not a database at all.")
    result = arsses("doctor", "--json")
    found = {finding["check"]: finding for finding in json.loads(result.stdout)}
    assert (result.returncode, result.stderr, list(found)) == (1, "", list(doctor.CHECKS))
    assert found["Saves"]["verdict"] == "fault" and "move it away" in found["Saves"]["words"]
    assert found["Models"]["verdict"] == "note" and "run `" in found["Models"]["words"]


def test_models_that_run_and_a_new_home_are_fine(landmark_models):
    assert [finding.verdict for finding in (*doctor.models(), *doctor.saves())] == ["ok", "ok"]


def test_a_poor_link_is_told_from_a_good_one(monkeypatch):
    monkeypatch.setattr(bus, "HidBus", lambda: SimBus(SimJoyCon(), SimJoyCon("left", 2, quirks=Quirks(loss=0.3))))
    good, poor = doctor.joycons()
    assert (good.verdict, poor.verdict) == ("ok", "note")
    assert "move closer" in poor.words


def test_a_slow_camera_is_pointed_out():
    class Slow(LiveSource):
        def watch(self, wait_s):
            return (Frame.from_rgb(step / 5, np.zeros((48, 64, 3), np.uint8)) for step in range(100))

    with closing(Slow((frame for frame in ()), "")) as camera:
        assert "64x48 at 5 frames a second. That is slow" in doctor.watched(0, camera).words
