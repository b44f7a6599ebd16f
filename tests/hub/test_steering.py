from contextlib import closing

import numpy as np
import pytest

from arsses.hub.feed import simulated_table
from arsses.hub.steering import Steering
from arsses.render.window import Controls
from arsses.titles.cardfighter.cards import CARDS


def test_keys_move_the_simulated_head_and_slide_a_card():
    with closing(simulated_table(CARDS[:1], live=False)) as table:
        steering, (sheet,) = Steering(table), table.scene.sheets
        head, laid = table.rig.path(0.0), sheet.pose(0.0).position
        x, y = table.rig.pixels(np.array([laid]), head)[0]
        steering.steer(Controls(frozenset("g"), ("g",), (x, y)))
        steering.steer(Controls(frozenset("g"), (), (x + 200, y)))
        for step in range(1, 11):
            table.time = step / 10
            steering.steer(Controls(frozenset("a")))
        assert sheet.pose(3.0).position[0] - laid[0] == pytest.approx(0.11, abs=0.03)
        assert table.rig.path(3.0).position[0] - head.position[0] == pytest.approx(-0.3, abs=0.04)
