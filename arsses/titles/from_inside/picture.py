"""Gress, as a shallow relief on the screen's own plane. The TV and a virtual screen show the very same nodes."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from arsses.codes.tv import ASPECT
from arsses.engine.game import Viewer
from arsses.engine.menu import GOLD
from arsses.engine.party.hud import GREEN
from arsses.engine.staging import standing
from arsses.geometry.pose import Pose
from arsses.room.room import Point
from arsses.titles.from_inside.aggracar import EMERGE_S, WINDUP_S, Invader
from arsses.titles.from_inside.content import HOME, RIFT, STAGES
from arsses.titles.from_inside.gress import UNLOCK_S, Gress, Thing
from arsses.titles.from_inside.screen import Screen
from arsses.titles.from_inside.state import Campaign
from arsses.view.hud import Panel, Text
from arsses.view.scene import WHITE, Colour, Node
from arsses.view.view import Broadcast, View

_SCENERY = ("gress_land", "gress_rift", "gress_well", "gress_sage", "gress_shadow", "gress_fire", "arrow")
MODELS = (*_SCENERY, "tv_codes", *sorted({stage.thing for stage in STAGES}))
RIFT_LIGHT: Colour = (0.8, 0.5, 1.0, 1.0)
_WATER: Colour = (0.35, 0.7, 1.0, 1.0)
_UNPLACED = Screen((0.0, 0.0, 1.2), 0.0, 0.6)
_LAND_WIDTH = 1.44  # of its model
_SET_BACK = 5.0  # heights, from the picture to its camera: so far that the relief barely shifts
_CODES_OUT = 0.25  # heights
_VILLAGERS: tuple[Point, ...] = ((-6.6, -0.9), (-5.9, 0.5), (6.3, -1.3))


def broadcast(campaign: Campaign, viewer: Viewer) -> Broadcast:
    screen, gress = campaign.screen or _UNPLACED, campaign.gress
    nodes = list(relief(campaign, screen, viewer))
    for invader in campaign.invaders:
        if invader.act == "emerge" and (fading := 1 - 3 * invader.age / EMERGE_S) > 0:
            nodes.append(replace(figure(invader, viewer.time), tint=(1.0, 1.0, 1.0, fading)))
    # The codes stand clear of the relief, and are smaller by as much as they are nearer.
    pose = standing(screen.at((0.0, 0.0), _CODES_OUT * screen.height), screen.yaw)
    scale = ASPECT * screen.height / _LAND_WIDTH * (1 - _CODES_OUT / _SET_BACK)
    nodes.append(Node("codes", "tv_codes", pose=pose, scale=scale, glow=1.0, shadow=False))
    words = gress.stage.task if gress.left else "Drive them out of your room"
    if viewer.phase == "tune_in":
        words = "Look this way, to open the passage"
    elif viewer.phase == "thanks" or viewer.outcome:
        words = viewer.outcome.reason if viewer.outcome else gress.stage.thanks
    hud = (Panel("top", (Text(gress.stage.name, 0.06, GOLD), Text(words, 0.038))),)
    eye = screen.at((0.0, 0.0), _SET_BACK * screen.height)
    return Broadcast(View(viewer.time, tuple(nodes), hud=hud), Pose.looking(eye, screen.centre), _SET_BACK)


def figure(invader: Invader, time: float) -> Node:
    clip = {"march": "move", "emerge": "move"}.get(invader.act, invader.act)
    return Node(
        f"aggracar {invader.id}", invader.kind.model, pose=standing(invader.place, invader.yaw), scale=invader.height,
        velocity=invader.velocity, clip=clip, clip_start=time - invader.age, once=clip not in ("idle", "move"),
        clip_speed=1 / WINDUP_S if clip == "windup" else 1.0, glow=0.3, shadow=invader.act not in ("march", "emerge"),
        flash=max(0.0, 0.6 - 3 * (time - invader.hurt_at)),
    )  # fmt: skip


def relief(campaign: Campaign, screen: Screen, viewer: Viewer) -> Iterator[Node]:
    gress, stage = campaign.gress, campaign.gress.stage
    scale = ASPECT * screen.height / _LAND_WIDTH
    yield Node("gress", "gress_land", pose=screen.pose, scale=scale, tint=stage.light, glow=1.0, shadow=False)
    saved = bool(gress.things) and not gress.left
    yield _piece(screen, "rift", "gress_rift", RIFT, 2.3, out=0.02)
    yield _piece(screen, "home", "gress_well" if stage.trouble == "carry" else "gress_sage", HOME, 1.5)
    for index, place in enumerate(_VILLAGERS):
        yield _piece(screen, f"villager {index}", "gress_villager", place, 1.0, "cheer" if saved else "idle")
    for index, thing in enumerate(gress.things):
        yield from _trouble(screen, gress, f"thing {index}", thing)
    for index, place in enumerate(gress.patrols()):
        yield _piece(screen, f"patrol {index}", "aggracar_trooper", place, 1.3, "move")
    (x, y), moving = gress.shadow, viewer.phase == "struggle" and any(gress.heading)
    shadow = _piece(screen, "shadow", "gress_shadow", (x, y), 1.4, "move" if moving else "idle", out=0.7)
    yield replace(shadow, pose=standing(shadow.pose.position, screen.yaw + gress.heading[0]))
    if gress.laden:
        yield _piece(screen, "load", "gress_spark", (x, y + 1.4), 0.7, tint=_WATER, out=0.7)
    if goal := gress.goal:
        yield _piece(screen, "goal", "arrow", (goal[0], goal[1] + 1.7), 0.7, tint=GOLD, out=0.7)
    yield from (figure(invader, viewer.time) for invader in campaign.invaders if invader.act == "march")


def _piece(
    screen: Screen, name: str, model: str, place: Point, size: float, clip: str = "idle", tint: Colour = WHITE,
    out: float = 0.35,
) -> Node:  # fmt: skip
    """What is lower in the picture is nearer."""
    pose = standing(screen.at(place, (out + 0.05 * (2 - place[1])) * screen.unit), screen.yaw)
    return Node(name, model, pose=pose, scale=size * screen.unit, clip=clip, tint=tint, glow=0.55, shadow=False)


def _trouble(screen: Screen, gress: Gress, name: str, thing: Thing) -> Iterator[Node]:
    model, (x, y) = gress.stage.thing, thing.place
    mood = "cheer" if thing.done else "move" if thing.follows else "idle"
    if model == "gress_cage":
        yield _piece(screen, f"{name} captive", "gress_villager", (x, y), 0.95, mood)
        if not thing.done:
            yield _piece(screen, name, model, (x, y + 0.6 * thing.effort / UNLOCK_S), 1.5)
    elif model == "gress_hut":
        yield _piece(screen, name, model, (x, y), 1.7)
        if not thing.done:
            yield _piece(screen, f"{name} fire", "gress_fire", (x, y + 0.7), 1.4, out=1.1)
    elif model == "gress_stone":
        dull = (0.5, 0.52, 0.62, 1.0)
        yield _piece(
            screen, name, model, (x, y), 1.5, tint=GREEN if thing.done else GOLD if thing is gress.singing else dull
        )
    elif model == "gress_villager":
        yield _piece(screen, name, model, (x, y), 0.8, mood)
    elif not thing.done:
        yield _piece(screen, name, model, (x, y + 0.1 * math.sin(gress.age)), 0.9, tint=GOLD)
