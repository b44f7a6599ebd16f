import pytest

from arsses.engine.match import Match
from arsses.engine.simulation import simulate
from arsses.geometry.camera import Camera
from arsses.hub.web.messages import Screen
from arsses.hub.web.scenes import Outlook, Studio
from arsses.render.stage import Stage
from arsses.titles.registry import find_title
from arsses.world.fusion import mounts_of


@pytest.mark.parametrize(
    "name", ["robot-arena", "jump-zone", "from-inside", "tennis", "bowling", "baseball", "golf", "hockey", "archery"]
)
def test_a_match_in_full_swing_becomes_draw_calls_that_a_phone_has_preloaded(name):
    match, studio = Match.start(find_title(name), seed=1), Studio()
    simulate(match, seconds=7)
    inputs = match.state.inputs
    outlook = Outlook(
        match.peek(0), Camera.typical(640, 360), inputs.players[0].head.pose, mounts_of(inputs), predicted=True
    )
    preloaded = set(studio.preload(match.game.models))
    draws = studio.record(outlook, Screen(640, 360), Stage()).draws
    assert any(draw.palette is not None for draw in draws)
    assert {draw.array for draw in draws} <= preloaded
