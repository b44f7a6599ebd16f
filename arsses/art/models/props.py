"""Markers and effects. Most are white, to be tinted."""

import numpy as np

from arsses.art.features import GOLD, INK
from arsses.art.motion import cycle, move, stance, steady, turn
from arsses.art.rig import Model, still
from arsses.art.shapes import Paint, Shape, blob, box, gem, glow, lathe, limb, plate
from arsses.geometry.pose import ORIGIN

WHITE = "#ffffff"


def _hoop(paint: Paint, inner: float, outer: float, sides: int) -> Shape:
    return lathe(paint, (inner, 0), (outer, 0), ((inner + outer) / 2, 0.008), (inner, 0), sides=sides)


def ring() -> Model:
    return still(_hoop(WHITE, 0.455, 0.5, sides=40))


def orb() -> Model:
    model = still(blob(WHITE, ORIGIN, 0.5))
    model.clips["idle"] = steady(1, stance(body=turn(360, 360)))
    return model


def slash() -> Model:
    angles = np.linspace(-1, 1, 11)
    joints = [(0.53 * np.sin(1.3 * a), 0.48 * np.cos(1.3 * a) - 0.36, 0, 0.16 * (1 - a * a)) for a in angles]
    return still(limb(WHITE, *joints, sides=4).scaled(z=0.15))


def stars() -> Model:
    point = plate(glow("#ffdf4a"), (0, 0), (0.04, 0.055), (0, 0.14), (-0.04, 0.055), thickness=0.04)
    star = point.turned(90).around(5).turned(-95)
    model = still(star.moved(z=0.46).around(5).turned(z=10))
    model.clips["idle"] = steady(1.6, stance(body=turn(y=360)))
    return model


def seal() -> Model:
    light = glow("#8fe3ff")
    chord = box(light, (0, 0.004, 0.18), (0.31, 0.003, 0.01))
    rune = gem(light, (0, 0.004, 0.42), (0.03, 0.004, 0.04))
    rune += box(light, (0, 0.004, 0.42), (0.008, 0.003, 0.035)).turned(y=20)
    model = still(_hoop(light, 0.475, 0.5, 24) + _hoop(light, 0.355, 0.372, 24) + chord.around(3) + rune.around(9))
    shackle = [(0.105 * np.cos(a), 0.5 + 0.12 * np.sin(a), 0, 0.032) for a in np.linspace(0, np.pi, 6)]
    keyhole = blob(INK, (0, 0.335, 0.07), (0.04, 0.04, 0.012), sides=6)
    keyhole += box(INK, (0, 0.275, 0.07), (0.014, 0.04, 0.008))
    model.part(
        "lock", "root", ORIGIN,
        plate(GOLD, (-0.17, 0.41), (-0.14, 0.44), (0.14, 0.44), (0.17, 0.41), (0.17, 0.24), (0.09, 0.16),
              (-0.09, 0.16), (-0.17, 0.24), thickness=0.14),
        limb("#d5dde8", (0.105, 0.42, 0, 0.032), *shackle, (-0.105, 0.42, 0, 0.032)),
        keyhole.around(2),
    )  # fmt: skip
    model.clips["idle"] = steady(6, stance(body=turn(y=-120), lock=turn(y=360)))
    return model


def arrow() -> Model:
    model = still(lathe(WHITE, (0, 0), (0.4, 0.5), (0.16, 0.5), (0.16, 1), sides=6))
    model.clips["idle"] = cycle(1, stance(body=turn(y=20)), stance(body=move(y=-0.1)), about=stance(body=move(y=0.1)))
    return model
