"""What a player of Super Lasercon sees in the room."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from arsses.engine.game import Viewer
from arsses.engine.menu import GOLD, GREY
from arsses.engine.party.figures import ANDROID, android
from arsses.engine.party.tableau import BLUE, LEFT, RED, RIGHT, beam, figure, prop, tableau
from arsses.engine.plan import SEAT_COLOURS
from arsses.engine.tick import player_in
from arsses.geometry.pose import UP, Pose, Vec3, compose, turn_about
from arsses.room.room import Object, Point, circle
from arsses.titles.super_lasercon import content
from arsses.titles.super_lasercon.arena import PIECES
from arsses.titles.super_lasercon.content import WEAPONS
from arsses.titles.super_lasercon.hud import panels
from arsses.titles.super_lasercon.locks import CIRCLE_M, Lock
from arsses.titles.super_lasercon.state import Charge, Fighter, Flash
from arsses.view.scene import Burst, Colour, Label, Line, Node, Prism, on_wand
from arsses.view.view import Thing, View

if TYPE_CHECKING:
    from arsses.titles.super_lasercon.rules import SuperLasercon

MODELS = (ANDROID, "ring", "orb", "arrow", "supply_box", "mine", *PIECES, *(each.model for each in WEAPONS.values()))
GREEN: Colour = (0.35, 1.0, 0.55, 1.0)
_BUBBLE: Colour = (0.45, 0.8, 1.0, 0.25)
_FIRE: Colour = (1.0, 0.55, 0.15, 1.0)
_BEAM_S = 0.18
_AT_THE_EYE_M = 0.12  # a wand this near the head is a held phone
_ALONG_WAND = turn_about(UP, math.pi / 2)
_UPRIGHT = turn_about((0.0, 1.0, 0.0), math.pi / 2)


def poster() -> View:
    blue, red = figure(BLUE, (-1.1, -0.4, 0), RIGHT + 15, size=1.2), figure(RED, (1.0, 0.2, 0), LEFT, "hit")
    cover = prop("barricade", (0.75, -0.2, 0), 0.6, -30), prop("pylon", (-0.35, 0.7, 0), 1.3, 20)
    return tableau(blue, red, *beam(blue, red), *cover, prop("supply_box", (-0.05, -0.6, 0), 0.55, 25))


def view(game: "SuperLasercon", viewer: Viewer) -> View:
    """A spectator sees the arena, but nobody in it."""
    things: list[Thing] = [*_cover(game.pieces)]
    things += [Node(f"box:{x:.2f},{y:.2f}", "supply_box", pose=Pose((x, y, 0.0)), scale=0.5) for x, y in game.boxes]
    me = None if viewer.seat is None else game.fighters.get(viewer.seat)
    if me is None or viewer.seat is None:
        return View(hud=panels(game, viewer, sight=False)).holding(things)
    player = player_in(viewer.inputs, viewer.seat)
    held = bool(
        player.head and player.wand and math.dist(player.head.pose.position, player.wand.pose.position) < _AT_THE_EYE_M
    )
    things += _others(game, viewer, player.head.pose.position if player.head else None)
    things += [_charge(charge, viewer) for charge in game.charges]
    for number, flash in enumerate(game.flashes):
        things += _flash(f"{flash.kind}:{flash.seat}:{flash.time:.2f}:{number}", flash, viewer, held)
    if me.bound_for is None:
        things += _gun(viewer.seat, me, held)
        things += _lock(me.lock) if me.lock else ()
    elif viewer.seat in game.playing:
        things += _spawn_zone(game.spawns[me.bound_for], me.bound_for + 1)
    hud = panels(game, viewer, held and me.bound_for is None)
    return View(hud=hud, vignette=_vignette(me, viewer)).holding(things)


@lru_cache(maxsize=2)
def _cover(pieces: tuple[Object, ...]) -> list[Node]:
    nodes = []
    for number, piece in enumerate(pieces):
        (left, near), _, (right, far), _ = piece.perimeter
        turn = turn_about(UP, math.pi / 2 * (far - near > right - left))
        pose = Pose(((left + right) / 2, (near + far) / 2, 0.0), turn)
        nodes.append(Node(f"cover:{number}", piece.name, pose=pose, scale=piece.drawn_height))
    return nodes


def _others(game: "SuperLasercon", viewer: Viewer, eye: Vec3 | None) -> Iterator[Thing]:
    """Nodes are hidden by what stands before them. Labels are not, so only a player just hit has one."""
    for seat in game.in_play(viewer.seats):
        fighter, player = game.fighters[seat], player_in(viewer.inputs, seat)
        if seat == viewer.seat or not player.head:
            continue
        (x, y, z), since_hurt = player.head.pose.position, viewer.time - fighter.hurt_at
        down = fighter.bound_for is not None and viewer.phase == "battle"
        if player.virtual:
            body = android(seat, player.head.pose, game.trails.velocity(seat), eye)
            if down and since_hurt < 1:
                body = replace(body, clip="defeat", clip_start=fighter.hurt_at, once=True)
            opacity = min(body.tint[3], 0.35 if down else 1.0)
            yield replace(body, tint=(*body.tint[:3], opacity), flash=max(0.7 - 3 * since_hurt, 0.0))
        if down:
            continue
        yield Node(
            f"foe:{seat}", "ring", pose=Pose((x, y, 0.01)), scale=0.8, tint=SEAT_COLOURS[seat], glow=1.0, shadow=False
        )
        yield _weapon(seat, fighter, Pose((0.05, 0.0, 0.0), _ALONG_WAND), 0.5)
        if viewer.time < fighter.safe_until:
            yield Node(
                f"safe:{seat}",
                "orb",
                pose=Pose((x, y, z / 2 + 0.1)),
                scale=z + 0.4,
                tint=_BUBBLE,
                glow=1.0,
                shadow=False,
            )
        if since_hurt < 0.8:
            name, health = viewer.setup.name_of(seat), fighter.hp / content.FULL_HP
            yield Label(
                f"hp:{seat}", name, position=(x, y, z + 0.45), height=0.12, colour=SEAT_COLOURS[seat], meter=health
            )


def _weapon(seat: int, fighter: Fighter, wand_from_gun: Pose, length: float) -> Node:
    return Node(f"gun:{seat}", WEAPONS[fighter.weapon].model, on_wand(seat), wand_from_gun, length, shadow=False)


def _gun(seat: int, me: Fighter, held: bool) -> Iterator[Thing]:
    yield _weapon(seat, me, Pose((0.42, -0.13, -0.12) if held else (0.08, 0.0, 0.0), _ALONG_WAND), 0.28)
    if not held:
        colour = (*WEAPONS[me.weapon].colour[:3], 0.45)
        yield Line("sight", ((0.22, 0.0, 0.0), (12.0, 0.0, 0.0)), on_wand(seat), 0.003, colour)


def _charge(charge: Charge, viewer: Viewer) -> Node:
    share = min((viewer.time - charge.time) / (0.6 * content.FUSE_S), 1.0)
    x, y, z = (start + (end - start) * share for start, end in zip(charge.start, charge.place, strict=True))
    thrown = charge.kind == "Grenade"
    pose = Pose((x, y, z + 3 * share * (1 - share) * thrown - 0.1 * share))
    name = f"charge:{charge.owner}:{charge.kind}:{charge.time:.2f}"
    return Node(name, "mine", pose=pose, scale=0.2 if thrown else 0.3, tint=SEAT_COLOURS[charge.owner])


def _flash(name: str, flash: Flash, viewer: Viewer, held: bool) -> Iterator[Thing]:
    colour, age = WEAPONS[flash.weapon].colour, viewer.time - flash.time
    if flash.kind == "blast":
        yield Burst(name, flash.time, position=flash.end, colour=_FIRE, radius=content.BLAST_M, count=120)
        yield Burst(f"{name}:smoke", flash.time, "smoke", position=flash.end, colour=GREY, radius=1.0)
    elif flash.kind == "opened":
        yield Burst(name, flash.time, "confetti", position=flash.end, colour=GOLD, radius=0.8, count=70)
    elif math.dist(flash.start, flash.end) > 0:
        if age < _BEAM_S:
            # A beam that left from the lens itself would be seen end on.
            start = (*flash.start[:2], flash.start[2] - 0.15 * (held and flash.seat == viewer.seat))
            yield Line(name, (start, flash.end), width=0.025, colour=(*colour[:3], 1 - age / _BEAM_S))
        if age < 0.4:
            radius = 0.45 if flash.kind == "hit" else 0.18
            yield Burst(name, flash.time, position=flash.end, colour=colour, radius=radius, seconds=0.4, count=20)


def _spawn_zone(place: Point, number: int) -> Iterator[Thing]:
    outline = circle(place, content.SPAWN_RADIUS_M, 20)
    yield Prism("spawn", outline, "zone", colour=GREEN)
    yield Prism("spawn:column", outline, top=1.2, colour=(*GREEN[:3], 0.5))
    yield Node("spawn", "arrow", pose=Pose((*place, 0.7)), scale=0.5, tint=GREEN, glow=0.8)
    yield Label("spawn", f"Zone {number}", position=(*place, 1.5), height=0.22, colour=GREEN)


def _lock(lock: Lock) -> Iterator[Thing]:
    turn, points = compose(turn_about(UP, lock.yaw), _UPRIGHT), tuple(map(lock.in_room, lock.circles))
    yield Line("lock", points, width=0.02, colour=(1.0, 1.0, 1.0, 0.6))
    for number, point in enumerate(points):
        due = number == lock.shot and lock.traced >= 1
        tint = GOLD if due else GREEN if number < lock.shot else GREY
        yield Node(
            f"circle:{number}", "ring", pose=Pose(point, turn), scale=2 * CIRCLE_M, tint=tint, glow=1.0, shadow=False
        )
        if due:
            yield Node("lock:shoot", "orb", pose=Pose(point), scale=0.13, tint=GOLD, glow=1.0, shadow=False)
    if lock.shot:
        done = (*points[: lock.shot], lock.in_room(lock.on_line(max(lock.traced, 0.01))))
        yield Line("lock:done", done, width=0.04, colour=GREEN)
    if lock.traced < 1:
        ahead = Pose(lock.in_room(lock.on_line(lock.traced + 0.25)))
        yield Node("lock:trace", "orb", pose=ahead, scale=0.07, tint=GOLD, glow=1.0, shadow=False)


def _vignette(me: Fighter, viewer: Viewer) -> Colour | None:
    if not me.hp:
        return (0.1, 0.1, 0.15, 0.7)
    # It fades more slowly than any gun fires, so that a hail of hits does not flash.
    if (strength := 0.6 - 0.5 * (viewer.time - me.hurt_at)) > 0:
        return (1.0, 0.1, 0.1, strength)
    return (*_BUBBLE[:3], 0.4) if viewer.time < me.safe_until else None
