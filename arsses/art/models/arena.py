"""Super Lasercon's android, guns, cover and Box. Guns point forward, with the grip at the origin."""

from arsses.art.features import GOLD, INK
from arsses.art.motion import cycle, fighting_clips, move, stance, steady, turn
from arsses.art.rig import Model, still
from arsses.art.shapes import Shape, blob, box, gem, glow, join, lathe, limb
from arsses.geometry.pose import ORIGIN

SHELL, STEEL, SLATE = "#f4f6fa", "#8b95a7", "#39425a"

# fmt: off


def android() -> Model:
    """A pale robot, to be tinted in its player's colour, with its gun arm raised."""
    light = glow("#ffffff")
    m = Model()
    m.pair("leg", "root", (0.065, 0.47, 0),
           limb((SHELL, INK, SHELL), (0.065, 0.47, 0, 0.055), (0.075, 0.3, 0.02, 0.042), (0.075, 0.25, 0.02, 0.04),
                (0.08, 0.04, 0, 0.055), sides=6),
           gem(STEEL, (0.075, 0.28, 0.055), 0.04), box(SLATE, (0.08, 0.022, 0.025), (0.045, 0.022, 0.08)))
    m.part("body", "root", (0, 0.48, 0),
           lathe((SLATE, INK, SHELL, SHELL), (0.08, 0.44), (0.105, 0.51), (0.07, 0.58), (0.15, 0.73), (0.1, 0.8))
           .scaled(z=0.72),
           gem(light, (0, 0.7, 0.095), (0.04, 0.04, 0.02)), box(SLATE, (0, 0.69, -0.11), (0.075, 0.085, 0.035)),
           box(light, (0.035, 0.69, -0.148), (0.01, 0.06, 0.004)).paired())
    m.part("head", "body", (0, 0.8, 0),
           limb(INK, (0, 0.79, 0, 0.035), (0, 0.85, 0, 0.035)), blob(SHELL, (0, 0.905, 0), (0.085, 0.08, 0.085)),
           box(INK, (0, 0.905, 0.058), (0.066, 0.027, 0.027)),
           box(light, (0.03, 0.907, 0.086), (0.02, 0.01, 0.003)).paired(),
           limb(STEEL, (0.08, 0.89, 0, 0.025), (0.1, 1.02, -0.03, 0)).paired())
    m.pair("arm", "body", (0.16, 0.75, 0),
           blob(SHELL, (0.165, 0.76, 0), (0.065, 0.055, 0.065), sides=6),
           limb((INK, SHELL), (0.17, 0.74, 0, 0.032), (0.17, 0.66, 0.08, 0.032), (0.05, 0.71, 0.18, 0.038)),
           blob(SLATE, (0.035, 0.72, 0.19), 0.036, sides=6))
    m.clips = fighting_clips(
        beat=1.4, stride=stance(leg_l=turn(35), leg_r=turn(-35), body=turn(y=5)),
        sway=stance(body=turn(1.5) + move(y=0.005)), windup=stance(body=turn(5)),
        strike=stance(body=turn(-6), arm=turn(-12)), droop=stance(arm=turn(50)),
        fallen=m.grounded(stance(root=turn(-85), arm=turn(50, 0, 40), leg=turn(-10, 0, 12))))
    return m


def _gun(*shapes: Shape) -> Model:
    return still(box(INK, (0, -0.15, -0.2), (0.045, 0.14, 0.06)).turned(12), *shapes)


def _tube(paint: str, start: float, end: float, radius: float, x: float = 0, y: float = 0) -> Shape:
    return limb(paint, (x, y, start, radius), (x, y, end, radius), sides=8)


def blaster() -> Model:
    light = glow("#59d9ff")
    return _gun(limb((SLATE, SHELL, SHELL), (0, 0, -0.42, 0.05), (0, 0, -0.3, 0.11), (0, 0, 0.05, 0.1),
                     (0, 0, 0.25, 0.05), sides=8),
                _tube(SLATE, 0.2, 0.52, 0.035), *(_tube(light, z, z + 0.03, 0.07) for z in (0.28, 0.36, 0.44)),
                box(light, (0, 0.1, -0.12), (0.015, 0.025, 0.14)))


def pulse_rifle() -> Model:
    light = glow("#73ff80")
    return _gun(box(SHELL, (0, 0, -0.02), (0.06, 0.07, 0.32)), box(SLATE, (0, -0.03, -0.45), (0.04, 0.1, 0.12)),
                _tube(SLATE, 0.3, 0.68, 0.025), box(light, (0, -0.16, 0.08), (0.03, 0.1, 0.05)),
                box(light, (0, 0.02, 0), (0.064, 0.012, 0.25)), box(SLATE, (0, 0.1, -0.05), (0.02, 0.025, 0.16)))


def scatter_gun() -> Model:
    light = glow("#ffcc40")
    return _gun(box(SHELL, (0, 0, -0.22), (0.1, 0.08, 0.2)), _tube(SLATE, -0.05, 0.45, 0.055, x=0.058).paired(),
                limb(light, (0.058, 0, 0.42, 0.055), (0.08, 0, 0.56, 0.085), sides=8).paired(),
                box(GOLD, (0, -0.07, 0.15), (0.09, 0.03, 0.12)), box(light, (0, 0.085, -0.2), (0.05, 0.008, 0.1)))


def railgun() -> Model:
    light = glow("#d980ff")
    return _gun(box(SHELL, (0, 0, -0.25), (0.06, 0.08, 0.24)),
                box(SLATE, (0.055, 0, 0.4), (0.014, 0.035, 0.45)).paired(),
                _tube(light, 0, 0.7, 0.022), _tube(INK, -0.35, -0.02, 0.035, y=0.13),
                *(_tube(light, z, z + 0.025, 0.09) for z in (0.05, 0.17, 0.29)))


def launcher() -> Model:
    return _gun(_tube(SLATE, -0.55, 0.4, 0.1), _tube(SHELL, -0.3, 0.1, 0.115), _tube(GOLD, -0.58, -0.48, 0.13),
                limb(glow("#ff6b40"), (0, 0, 0.4, 0.07), (0, 0, 0.5, 0.13), (0, 0, 0.75, 0), sides=8))


def barricade() -> Model:
    light = glow("#59d9ff")
    return still(box(STEEL, (0, 0.5, 0), (0.44, 0.47, 0.1)), box(SLATE, (0.44, 0.5, 0), (0.06, 0.5, 0.154)).paired(),
                 box(SLATE, (0, 0.06, 0), (0.44, 0.06, 0.15)), box(SHELL, (0, 0.95, 0), (0.4, 0.045, 0.13)),
                 box(light, (0.44, 0.55, 0), (0.015, 0.33, 0.158)).paired(),
                 box(INK, (0, 0.62, 0), (0.36, 0.11, 0.108)),
                 join(box(GOLD, ORIGIN, (0.03, 0.09, 0.112)).turned(z=-25).moved(x / 7, 0.62) for x in range(-2, 3)))


def pylon() -> Model:
    light = glow("#ff7ad9")
    return still(box(STEEL, (0, 0.5, 0), (0.17, 0.48, 0.17)), box(SLATE, (0, 0.05, 0), (0.2, 0.05, 0.2)),
                 box(SHELL, (0, 0.96, 0), (0.2, 0.04, 0.2)),
                 box(SLATE, (0.17, 0.5, 0.17), (0.028, 0.42, 0.028)).around(4),
                 box(INK, (0, 0.52, 0.17), (0.07, 0.32, 0.006)).around(4),
                 join(box(light, (0, y, 0.176), (0.045, 0.045, 0.005)) for y in (0.3, 0.45, 0.6, 0.75)).around(4))


def supply_box() -> Model:
    light = glow("#ffe27a")
    m = still(box(GOLD, (0, 0.36, 0), (0.4, 0.32, 0.4)), box(SLATE, (0.39, 0.36, 0.39), (0.07, 0.36, 0.07)).around(4),
              box(SLATE, (0, 0.54, 0), (0.42, 0.025, 0.42)), blob(INK, (0, 0.3, 0.4), (0.18, 0.18, 0.02)).around(4),
              gem(light, (0, 0.3, 0.41), (0.12, 0.12, 0.04)).around(4))
    m.part("beacon", "root", ORIGIN, gem(light, (0, 0.98, 0), (0.13, 0.19, 0.13)))
    m.clips["idle"] = steady(3, stance(beacon=turn(y=360)))
    return m


def mine() -> Model:
    m = still(blob(SHELL, (0, 0.25, 0), (0.38, 0.25, 0.38)),
              limb(SLATE, (0, 0.2, 0.3, 0.1), (0, 0.1, 0.55, 0)).around(6))
    m.part("lamp", "root", ORIGIN, gem(glow("#ffffff"), (0, 0.52, 0), 0.14))
    m.clips["idle"] = cycle(1, stance(lamp=move(y=0.05)))
    return m
