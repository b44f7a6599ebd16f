"""Hp, shield, weapon, radar, the cross of objects and the info box."""

import math
from functools import lru_cache
from typing import TYPE_CHECKING

from arsses.engine.game import Viewer
from arsses.engine.menu import GOLD, GREY
from arsses.engine.party import hud
from arsses.engine.party.figures import heading
from arsses.engine.party.game import LIVES
from arsses.engine.plan import SEAT_COLOURS, Pin
from arsses.engine.tick import player_in
from arsses.room.room import Point
from arsses.signals.inputs import Seat
from arsses.titles.super_lasercon import content
from arsses.titles.super_lasercon.content import ITEMS, WEAPONS
from arsses.titles.super_lasercon.state import Fighter
from arsses.view.hud import Drawing, Mark, Meter, Panel, Text
from arsses.view.scene import WHITE, Colour

if TYPE_CHECKING:
    from arsses.titles.super_lasercon.rules import SuperLasercon

RADAR_M = 10.0  # to its rim, where anything farther is shown
_RADAR, _INFO_S = 0.22, 6.0
_GREEN: Colour = (0.35, 0.95, 0.5, 1.0)
_BLUE: Colour = (0.35, 0.75, 1.0, 1.0)
_DIAL = (
    Mark(0, 0, _RADAR, _RADAR, (0.02, 0.1, 0.1, 0.75)),
    Mark(0, 0, _RADAR / 2, _RADAR / 2, (0.3, 1.0, 0.7, 0.1)),
    Mark(0, 0, _RADAR, 0.002, (0.3, 1.0, 0.7, 0.3)),
    Mark(0, 0, 0.002, _RADAR, (0.3, 1.0, 0.7, 0.3)),
    Mark(0, 0, 0.009, 0.016, WHITE),
)
_ARMS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def panels(game: "SuperLasercon", viewer: Viewer, sight: bool) -> tuple[Panel, ...]:
    fighting = viewer.phase == "battle"
    clock = hud.clock(viewer, "" if fighting else game.calls.get(viewer.phase, game.summary))
    scores = {seat: game.score_of(seat) for seat in sorted(game.present)}
    if viewer.seat is None or viewer.seat not in game.fighters:
        return clock, hud.scoreboard(viewer, scores)
    me = game.fighters[viewer.seat]
    standing = f"Score {game.score_of(viewer.seat)}   Best {max(scores.values(), default=0)}"
    if viewer.mode == "survival":
        standing = f"Lives {LIVES(viewer.setup) - me.defeats:.0f}   Players left {len(game.playing)}"
    info = (Text(line, 0.036) for time, line in me.info[-2:] if viewer.time - time < _INFO_S)
    shown = [
        Panel("top-left", _health(me)),
        Panel("top-left", (Text(standing, 0.036, GOLD), *info)),
        Panel("top-right", (_radar(game, viewer, viewer.seat),), backdrop=False),
        Panel("bottom-left", (_cross(tuple(me.items.get(name, 0) for name in ITEMS)),), False, legend=True),
        _weapon(me.weapon, me.ammunition.get(me.weapon)),
        hud.notices(_advice(me) if viewer.seat in game.playing else "", game.warning(viewer) or _danger(me)),
    ]
    if viewer.phase == "countdown":
        shown.append(Panel("centre", (Text(str(max(math.ceil(viewer.time_left or 0), 1)), 0.25, GOLD),), False))
    else:
        shown += [clock, *[hud.sight(struck=viewer.time - me.struck_at < 0.4)] * sight]
    if (
        me.bound_for is not None
        and viewer.seat in game.playing
        and (head := player_in(viewer.inputs, viewer.seat).head)
    ):
        shown += hud.signpost(head.pose, Pin(game.spawns[me.bound_for], f"Zone {me.bound_for + 1}", _GREEN))
    return tuple(panel for panel in shown if panel.rows)


def _health(me: Fighter) -> tuple[Meter, Meter]:
    return (
        Meter(me.hp / content.FULL_HP, f"Hp {me.hp}", _GREEN if me.hp > 30 else hud.ALARM, 0.3),
        Meter(me.shield / content.FULL_SHIELD, f"Shield {me.shield}", _BLUE, 0.3),
    )


def _advice(me: Fighter) -> str:
    if me.bound_for is not None:
        return f"Go to zone {me.bound_for + 1}"
    if me.lock:
        return "Shoot the gold circle" if me.lock.traced >= 1 else "Follow the line"
    return ""


def _danger(me: Fighter) -> str:
    return "Step out of the cover: it burns" if me.in_cover else "You are on their radar" if me.lock else ""


def _radar(game: "SuperLasercon", viewer: Viewer, seat: Seat) -> Drawing:
    """Up is straight ahead. Opponents show only near a Box, inside cover, or to a Scanner."""
    me, head = game.fighters[seat], player_in(viewer.inputs, seat).head
    if head is None:
        return Drawing(_RADAR, _RADAR, _DIAL)
    (x, y, _), yaw = head.pose.position, heading(head.pose)

    def blip(place: Point, colour: Colour, rounding: float) -> Mark:
        reach = min(math.dist(place, (x, y)) / RADAR_M, 1.0) * (_RADAR / 2 - 0.01)
        angle = math.atan2(place[1] - y, place[0] - x) - yaw
        return Mark(
            round(-reach * math.sin(angle), 3), round(-reach * math.cos(angle), 3), 0.017, 0.017, colour, rounding
        )

    seen = game.playing if viewer.time < me.scanning_until else set(game.shown(viewer))
    marks = [blip(box, GOLD, 0.2) for box in game.boxes]
    marks += [
        blip(fix.place, SEAT_COLOURS[other], 1.0) for other, fix in game.trails.latest() if other in seen - {seat}
    ]
    marks += [] if me.bound_for is None else [blip(game.spawns[me.bound_for], _GREEN, 0.2)]
    return Drawing(_RADAR, _RADAR, (*_DIAL, *marks))


@lru_cache(maxsize=32)
def _cross(counts: tuple[int, ...]) -> Drawing:
    marks = [Mark(0, 0, 0.05, 0.016, GREY, 0.3), Mark(0, 0, 0.016, 0.05, GREY, 0.3)]
    for (name, item), count in zip(ITEMS.items(), counts, strict=True):
        across, down = _ARMS[item.button]
        colour = item.colour if count else (*GREY[:3], 0.55)
        marks.append(Mark(0.13 * across, 0.066 * down, 0.19, 0.058, colour, 0.5, f"{name} {count}" if count else name))
    return Drawing(0.45, 0.19, tuple(marks))


@lru_cache(maxsize=64)
def _weapon(name: str, ammunition: int | None) -> Panel:
    weapon, cell = WEAPONS[name], 0.007
    bars = (
        Mark((left + wide / 2 - 12) * cell, (top + tall / 2 - 5) * cell, wide * cell, tall * cell, weapon.colour, 0.4)
        for left, top, wide, tall in weapon.icon
    )
    words = Text(name if ammunition is None else f"{name}   {ammunition}", 0.036)
    return Panel("bottom-right", (Drawing(24 * cell, 10 * cell, tuple(bars)), words))
