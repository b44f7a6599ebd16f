"""The rink, its skaters and the clock."""

import math
from typing import TYPE_CHECKING

from arsses.engine.body import along, bearing
from arsses.engine.game import Viewer
from arsses.engine.tick import TICK_RATE, player_in
from arsses.titles.sport_club.hockey.rink import FACE_OFF_S, Rink, rink_in
from arsses.titles.sport_club.stage import GOLD, GREEN, GREY, Stage
from arsses.titles.sport_club.venue import Venue
from arsses.view.hud import Text
from arsses.view.scene import Prism

if TYPE_CHECKING:
    from arsses.titles.sport_club.hockey.rules import Hockey

_ICE, _PAINT = (0.85, 0.95, 1.0, 1.0), (0.9, 0.2, 0.2, 0.9)


def draw(game: "Hockey", viewer: Viewer) -> Stage:
    stage, rink = Stage(viewer, Venue(), in_room=True), rink_in(viewer.setup.room)
    mine = next((skater for skater in game.skaters if viewer.seat is not None and skater.seat == viewer.seat), None)
    own = mine.side if mine else 0
    _rink(game, stage, rink, own)
    stage.put("puck", "hockey_puck", (*game.puck.place, 0.005), 0.15, velocity=(*game.puck.velocity, 0.0), shadow=True)
    for number, skater in enumerate(game.skaters):
        name = "blade" if skater is mine else f"{'keeper' if skater.keeper else 'skater'}:{skater.side != own}:{number}"
        colour = game.colour(skater.side) if skater is not mine else GOLD if game.holder == number else GREEN
        stage.put(name, "ring", (*skater.blade, 0.004), 0.42, colour, glow=1.0)
        if skater is mine:
            stage.reach("hockey_stick", 0.9, skater.swung_at, (*skater.blade, 0.03))
        elif skater.seat is None or not player_in(viewer.inputs, skater.seat).head:
            facing = bearing(rink.goal(skater.side), rink.goal(1 - skater.side))
            at, moving = along(skater.blade, facing, -0.28), viewer.phase == "play" and not skater.keeper
            stage.figure(f"figure:{number}", "skater", at, facing, colour, height=0.7, moving=moving)
    stage.point_at(game.puck.place, "Puck", GOLD)
    if viewer.phase == "face_off":
        stage.label(
            "count",
            str(math.ceil(3 * (1 - (viewer.time - viewer.phase_start) / FACE_OFF_S))),
            (*game.puck.place, 0.3),
            GOLD,
        )
    minutes, seconds = divmod(math.ceil(game.ticks_left / TICK_RATE), 60)
    stage.board(
        Text(f"Period {game.period}   {minutes}:{seconds:02}", 0.038, GREY),
        *(Text(f"{game.athlete(side).name}   {game.goals[side]}", colour=game.colour(side)) for side in (0, 1)),
    )
    if mine and mine.keeper:
        stage.hint("Point to slide across your goal, and swing to lunge")
    elif mine:
        holding = game.holder is not None and game.skaters[game.holder] is mine
        free = "Point at the puck to take it" if game.holder is None else "Point at the puck, and swing to rob them"
        stage.hint("Swing to shoot" if holding else free)
        stage.label("target", "Shoot here", (*rink.goal(1 - own), 1.0), GOLD)
    return stage


def _rink(game: "Hockey", stage: Stage, rink: Rink, own: int) -> None:
    outline = rink.walls.outline
    stage.prisms += [Prism(f"ice:{coat}", outline, "zone", colour=_ICE) for coat in range(3)]  # each is thin
    stage.fence("boards", outline, 0.12, (0.3, 0.55, 1.0, 1.0))
    stage.line("rail", [(*corner, 0.12) for corner in (*outline, outline[0])], 0.03, GOLD)
    stage.put("centre", "ring", (*rink.venue.origin, 0.002), 1.0, _PAINT, glow=0.6)
    for side in (0, 1):
        name, yaw = "goal:own" if side == own else "goal:theirs", rink.venue.yaw + math.pi * (1 - side)
        stage.put(name, "hockey_goal", (*rink.goal(side), 0.0), 2 * rink.half_mouth, yaw=yaw)
        posts = [
            (*rink.goal(side, across * rink.half_mouth, out), 0.003)
            for across, out in ((-1, 0), (-0.7, 0.5), (0.7, 0.5), (1, 0))
        ]
        stage.line(f"crease:{side}", [*posts, posts[0]], 0.025, game.colour(side))
