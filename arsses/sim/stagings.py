"""Ready-made scenes, each with the path that it is filmed along."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from arsses.errors import UserError
from arsses.geometry.pose import Floats
from arsses.sim import paths
from arsses.sim.artwork import BATCH, hang_anchors, lay_cards, printed_sheet, table_places
from arsses.sim.figures import Person
from arsses.sim.paths import Path
from arsses.sim.rooms import Room, build_room
from arsses.sim.scene import Scene
from arsses.titles.cardfighter.cards import CARDS


class Staging(NamedTuple):
    scene: Scene
    path: Path
    seconds: float


def _table(variant: str, seed: int, seconds: float = 8.0) -> Staging:
    cards = [(card, batch) for batch in (BATCH, "T3N3") for card in CARDS][:12]
    rng, places = np.random.default_rng([seed, 10]), table_places(len(cards), seed)
    sheets = [
        printed_sheet(card, place, batch, rng.normal(0, 0.0004))
        for (card, batch), place in zip(cards, places, strict=True)
    ]
    scene = Scene(build_room(variant, seed), sheets)
    for time in np.arange(2.5, seconds, 8.0).tolist():
        scene.sweep(time)
    return Staging(scene, paths.seated(seed), seconds)


def _flips(variant: str, seed: int, seconds: float = 8.0) -> Staging:
    scene = Scene(build_room(variant, seed), lay_cards(CARDS, seed))
    for turn, time in enumerate(np.arange(1.0, seconds, 7.0).tolist()):
        flipped, covered, dragged = (scene.sheets[(turn + offset) % len(CARDS)] for offset in (1, 5, 3))
        scene.flip(flipped, time)
        scene.cover(covered, time + 1.8)
        scene.drag(dragged, time + 4.5, (0.04 * (-1) ** (turn // len(CARDS)), 0.0, 0.0))
    return Staging(scene, paths.seated(seed), seconds)


def _with_anchors(room: Room, seed: int, count: int | None = None) -> Scene:
    return Scene(room, hang_anchors(room, count, seed))


def _still(variant: str, seed: int, seconds: float = 4.0) -> Staging:
    room = build_room(variant, seed)
    spot = room.anchor_spots[0]
    path = paths.tripod(spot.apply((0.1, -0.05, 2.0)), spot.apply((-0.08, -0.1, 0.0)))
    return Staging(_with_anchors(room, seed, 1), path, seconds)


def _range(variant: str, seed: int, seconds: float = 8.0) -> Staging:
    room = build_room(variant, seed, hall=True)
    return Staging(_with_anchors(room, seed, 1), paths.approach(room.anchor_spots[0], seconds, seed), seconds)


def _walk(variant: str, seed: int, seconds: float = 16.0) -> Staging:
    room = build_room(variant, seed)
    scene, path = _with_anchors(room, seed), paths.walk(room, seconds, seed)
    if variant == "cluttered":
        scene.figures.append(_passer_by(room, path))
    return Staging(scene, path, seconds)


def _passer_by(room: Room, path: Path) -> Person:
    """Someone who laps the room ahead of the camera, hurrying and dawdling across its view."""
    x, y, _ = path(0.0).position
    start = math.atan2(y / room.loop[1], x / room.loop[0])

    def route(time: float) -> Floats:
        angle = start + math.tau * time / paths.lap_seconds(room) + 1.15 + 0.45 * math.cos(0.55 * time)
        return np.array([(room.loop[0] + 0.3) * math.cos(angle), (room.loop[1] + 0.3) * math.sin(angle)])

    return Person(route)


def _survey(variant: str, seed: int, seconds: float | None = None) -> Staging:
    room = build_room(variant, seed)
    seconds = seconds or paths.SURVEY_S * (len(room.anchor_spots) + 0.5)
    return Staging(_with_anchors(room, seed), paths.survey(room, seconds, seed), seconds)


SCENES: dict[str, Callable[..., Staging]] = {
    "table": _table,
    "flips": _flips,
    "still": _still,
    "range": _range,
    "walk": _walk,
    "survey": _survey,
}


def stage(name: str, variant: str = "home", seed: int = 0, seconds: float | None = None) -> Staging:
    """One of `SCENES`, lasting its usual time unless told otherwise."""
    if name not in SCENES:
        raise UserError(f"There is no scene called {name!r}: choose from {', '.join(SCENES)}.")
    return SCENES[name](variant, seed) if seconds is None else SCENES[name](variant, seed, seconds)
