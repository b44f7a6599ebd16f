"""The hole as a model on the floor, laid afresh from the ball for each stroke, and larger as the cup nears."""

import math
from typing import TYPE_CHECKING

from arsses.engine.body import along, apart, bearing
from arsses.engine.game import Viewer
from arsses.room.room import Point
from arsses.titles.sport_club.flight import clamp
from arsses.titles.sport_club.golf.course import CUP_M, GREEN_M, ROOM_SCALE, ROUGH_M, Hole
from arsses.titles.sport_club.golf.shots import CLUBS
from arsses.titles.sport_club.stage import AIM, GOLD, GREEN, Stage
from arsses.titles.sport_club.venue import Stand, Venue
from arsses.view.hud import Drawing, Mark, Panel, Text
from arsses.view.scene import WHITE, Colour, Prism

if TYPE_CHECKING:
    from arsses.titles.sport_club.golf.rules import Golf

BAR = 0.5  # the power bar's width
_BALL_AHEAD_M, _MARK_BEYOND_M = 1.7, 2.6
_GROUND: dict[str, tuple[Colour, float]] = {  # each lies a little over the one before
    "rough": ((0.17, 0.42, 0.2, 1.0), -0.03),
    "fairway": ((0.33, 0.66, 0.27, 1.0), -0.024),
    "water": ((0.2, 0.55, 0.92, 1.0), -0.018),
    "sand": ((0.95, 0.85, 0.58, 1.0), -0.014),
    "green": (WHITE, -0.008),
    "cup": ((0.03, 0.04, 0.03, 1.0), -0.002),
}


def to_par(over: int) -> str:
    return f"{over:+}" if over else "even par"


def draw(game: "Golf", viewer: Viewer, stand: Stand) -> Stage:
    hole, plan = game.hole, game.lined_up
    if hole.indoors:
        stage = Stage(viewer, Venue(scale=1 / ROOM_SCALE, rise=1 / ROOM_SCALE), in_room=True)
        for zone in viewer.setup.room.zones:
            colour = _GROUND["water" if "water" in zone.name.lower() else "sand"][0]
            stage.prisms.append(Prism(f"hazard:{zone.name}", zone.perimeter, "zone", colour=colour))
        _patch(stage, "green", "green", hole.cup, 1.5)
        stage.label("hole", f"Hole {game.number + 1}", (*hole.cup, 0.65 * ROOM_SCALE), GOLD)  # furniture hides the flag
        stage.point_at(stage.venue.point((*game.ball.place, 0.0))[:2], "Ball", WHITE)
    else:
        fit = stand.fitted(_MARK_BEYOND_M + 0.4, 0.65, start=_BALL_AHEAD_M)
        scale = min(fit * _MARK_BEYOND_M / plan.distance, 0.25)
        spot = along(game.lay, game.facing, -_BALL_AHEAD_M / scale)
        stage = Stage(viewer, stand.venue(spot, game.facing, scale))
        _course(stage, hole, game.lay, plan.lie == "green")
    _patch(stage, "cup", "cup", hole.cup, max(CUP_M, 0.025 / stage.venue.scale))
    stage.put("flag", "pennant", (*hole.cup, 0.0), 0.5, yaw=bearing((0.0, 0.0), hole.wind), glow=0.4)
    if game.flight:
        stage.ball("golf_ball", game.flight, viewer.time, 0.055)
    elif not game.holed:
        at = (*game.ball.place, 0.027 / stage.venue.rise)
        stage.put("ball", "golf_ball", at, 0.055, velocity=(*game.ball.velocity, 0.0), shadow=True, glow=0.5)
    if game.prompt(
        stage, "Swing to the gold mark" if game.delivery.forward is not None else "Hold the trigger and swing"
    ):
        mark = (*along(game.lay, plan.bearing, min(plan.distance, plan.reach)), 0.0)
        stage.line(AIM, [(*game.lay, 0.0), mark], 0.008, (1.0, 1.0, 1.0, 0.7))
        stage.put("mark", "ring", mark, 0.22, GOLD, glow=1.0)
    if viewer.seat is not None and viewer.seat == game.seat_up:
        behind = along(game.lay, plan.bearing - 0.4, -0.12 / stage.venue.scale)
        stage.hold("golf_club", 0.9, game.swung_at(viewer), tip=(*behind, 0.03 / stage.venue.rise))
    _hud(game, stage)
    return stage


def _patch(stage: Stage, name: str, kind: str, centre: Point, radius: float) -> None:
    colour, height = _GROUND[kind]
    model = "putting_green" if kind == "green" else "turf"
    stage.put(name, model, (*centre, height / stage.venue.rise), 2 * radius * stage.venue.scale, colour)


def _course(stage: Stage, hole: Hole, lay: Point, putting: bool) -> None:
    """Only what is near enough to matter, since each patch is drawn whole."""
    _patch(stage, "green", "green", hole.cup, GREEN_M)
    if putting:
        _patch(stage, "fringe", "fairway", hole.cup, GREEN_M + 1.5)
        _slope(stage, hole)
        return
    scale, to_go = stage.venue.scale, apart(lay, hole.cup)
    for number, point in enumerate(hole.spine):
        if apart(point, hole.cup) < to_go + 10:
            _patch(stage, f"fairway:{number}", "fairway", point, hole.width)
            if (len(hole.spine) - number) % 2:
                _patch(stage, f"rough:{number}", "rough", point, hole.width + ROUGH_M)
                onward = bearing(hole.spine[max(number - 1, 0)], hole.spine[max(number, 1)])
                for side in (-1, 1):
                    at = along(point, onward + side * math.pi / 2, hole.width + ROUGH_M - 3 - number * 5 % 7)
                    stage.put(f"tree:{number}:{side}", "fir_tree", (*at, 0.0), clamp(16 * scale, 0.2, 1.2))
    for number, hazard in enumerate(hole.hazards):
        _patch(stage, f"hazard:{number}", hazard.kind, hazard.centre, hazard.radius)


def _slope(stage: Stage, hole: Hole) -> None:
    """Dashes that drift downhill, faster on a steeper green."""
    downhill, drift = bearing((0.0, 0.0), hole.slope), stage.time * 3 * math.hypot(*hole.slope) % 3
    for row in range(-2, 2):
        for column in range(-2, 3):
            start = along(along(hole.cup, downhill, 3 * row + drift), downhill + math.pi / 2, 3 * column)
            stage.line(
                f"slope:{row}:{column}",
                [(*start, 0.0), (*along(start, downhill, 0.6), 0.0)],
                0.012,
                (1.0, 1.0, 1.0, 0.5),
            )


def _hud(game: "Golf", stage: Stage) -> None:
    hole, plan = game.hole, game.lined_up
    unit = ROOM_SCALE if hole.indoors else 1.0
    stroke = game.strokes + (stage.viewer.phase in ("address", "handover"))
    stage.board(
        Text(f"Hole {game.number + 1}   Par {hole.par}   Stroke {stroke}", colour=GOLD),
        *(
            Text(f"{game.athlete(place).name}   {to_par(sum(card))}", 0.04, game.colour(place))
            for place, card in enumerate(game.cards)
        ),
    )
    to_go = apart(game.flight.at(stage.time) if game.flight else game.ball.place, hole.cup) / unit
    rows = [Text(f"{to_go:.{int(to_go < 10)}f} m to go"), Text(f"{CLUBS[plan.club].name}, {plan.lie}", 0.038)]
    if plan.lie != "green" and any(hole.wind):
        way = round((bearing((0.0, 0.0), hole.wind) - game.facing) / (math.pi / 2)) % 4
        rows.append(Text(f"Wind {'↑←↓→'[way]} {math.hypot(*hole.wind):.0f} m/s", 0.038))
    stage.aside(*rows)
    bar = (
        Mark(0.0, 0.0, BAR, 0.035, (1.0, 1.0, 1.0, 0.25), 0.3),
        Mark(BAR * (game.power - 1) / 2, 0.0, BAR * game.power, 0.035, GREEN, 0.3),
        Mark(BAR * (plan.power - 0.5), 0.0, 0.014, 0.06, GOLD, 0.0),
    )
    stage.hud.append(Panel("bottom-left", (Text("Power", 0.032), Drawing(BAR, 0.06, bar))))
