"""Robot Arena's robots, the scrap that fights them, and its platforms."""

from arsses.art.features import GOLD, INK, eyes, spike, spikes
from arsses.art.models.arena import SHELL, SLATE, STEEL
from arsses.art.motion import Stance, cycle, fighting_clips, grow, move, stance, steady, turn, walk
from arsses.art.rig import Model
from arsses.art.shapes import blob, box, gem, glow, lathe, limb, plate
from arsses.geometry.pose import ORIGIN

RUST, OIL, HOT = "#c2622d", "#3a3038", glow("#ff4b33")

# fmt: off


def _brawler(m: Model, beat: float, stride: Stance, strike: Stance) -> Model:
    m.clips = fighting_clips(
        beat=beat, sway=stance(body=move(y=0.015), arm=turn(-5, 0, 4)), stride=stride,
        windup=stance(body=turn(-16), arm=turn(-70, 0, 25)), strike=stance(root=move(z=0.25)) | strike,
        droop=stance(arm=turn(20)), fallen=m.grounded(stance(root=turn(0, 0, 100), arm=turn(z=50))))
    return m


def battle_robot() -> Model:
    """A pale boxer with a jet pack, to be tinted in its player's colour."""
    light = glow("#ffffff")
    m = Model()
    m.pair("leg", "root", (0.12, 0.34, 0),
           limb(SLATE, (0.12, 0.34, 0, 0.055), (0.14, 0.12, 0, 0.05)),
           box(SHELL, (0.15, 0.07, 0.03), (0.09, 0.07, 0.14)))
    m.part("body", "root", (0, 0.36, 0),
           lathe((SLATE, SHELL, SHELL), (0.13, 0.3), (0.16, 0.38), (0.25, 0.58), (0.17, 0.68)).scaled(z=0.8),
           gem(light, (0, 0.54, 0.18), (0.07, 0.07, 0.04)),
           limb((STEEL, SLATE, glow("#ffb13d")), (0.1, 0.68, -0.22, 0.05), (0.1, 0.6, -0.23, 0.075),
                (0.1, 0.42, -0.23, 0.075), (0.1, 0.3, -0.23, 0), sides=6).paired())
    m.part("head", "body", (0, 0.68, 0),
           blob(SHELL, (0, 0.82, 0), (0.21, 0.16, 0.18)), box(INK, (0, 0.82, 0.13), (0.14, 0.055, 0.05)),
           box(light, (0.065, 0.825, 0.18), (0.035, 0.028, 0.006)).paired(),
           plate(GOLD, (0.16, 0.8), (0.24, 0.82), (0.3, 1.04), (0.17, 0.92), thickness=0.04).paired())
    m.pair("arm", "body", (0.26, 0.6, 0),
           blob(SHELL, (0.29, 0.62, 0), 0.1, sides=6), limb(SLATE, (0.3, 0.6, 0, 0.045), (0.35, 0.42, 0.08, 0.045)),
           blob(SHELL, (0.36, 0.38, 0.15), (0.12, 0.11, 0.14)), box(GOLD, (0.36, 0.39, 0.27), (0.08, 0.035, 0.025)))
    _brawler(m, 0.9, walk(45), stance(body=turn(12, 30), arm_r=turn(-70) + grow(1.5), arm_l=turn(30)))
    m.clips["jump"] = cycle(0.5, stance(leg=turn(5)),
                            about=stance(arm=turn(-20, 0, 60), leg_l=turn(-40), leg_r=turn(25)))
    return m


def scrap_mite() -> Model:
    m = Model()
    m.part("body", "root", (0, 0.3, 0), blob(RUST, (0, 0.38, -0.12), (0.34, 0.24, 0.38)),
           spikes(STEEL, (0, 0.58, 0.05), (0, 0.5, -0.38), 3, (0, 0.22, -0.08), 0.07))
    m.part("head", "body", (0, 0.32, 0.2), blob(OIL, (0, 0.33, 0.28), (0.22, 0.17, 0.18)),
           eyes("#ff4b33", (0.09, 0.38, 0.42), 0.06, STEEL))
    m.pair("arm", "head", (0.14, 0.25, 0.36), limb(STEEL, (0.14, 0.25, 0.36, 0.05), (0.22, 0.24, 0.54, 0.04),
                                                   (0.05, 0.24, 0.68, 0)))
    m.pair("leg", "body", (0.25, 0.3, -0.1),
           *(limb(OIL, (0.25, 0.3, z, 0.04), (0.48, 0.4, 1.4 * z, 0.035), (0.56, 0, 1.6 * z, 0.01), sides=4)
             for z in (0.12, -0.08, -0.28)))
    return _brawler(m, 0.5, stance(leg_l=turn(y=18), leg_r=turn(y=-18)), stance(head=turn(15) + grow(1.3)))


def scrap_hornet() -> Model:
    m = Model()
    m.part("body", "root", (0, 0.6, 0),
           limb((GOLD, OIL, GOLD, OIL, HOT), (0, 0.68, 0, 0.14), (0, 0.58, -0.16, 0.2), (0, 0.46, -0.18, 0.2),
                (0, 0.34, -0.1, 0.15), (0, 0.28, 0.05, 0.07), (0, 0.34, 0.36, 0), sides=7))
    m.part("head", "body", (0, 0.7, 0.08), blob(OIL, (0, 0.76, 0.16), 0.16),
           eyes("#ff4b33", (0.08, 0.78, 0.28), 0.065, GOLD),
           spike(STEEL, (0.06, 0.88, 0.16), (0.08, 0.2, 0.1), 0.02).paired())
    m.pair("arm", "body", (0.1, 0.74, -0.08),
           plate(glow("#9fe8ff"), (0.1, 0.74, -0.08), (0.4, 0.98, -0.12), (0.6, 0.96, -0.14), (0.48, 0.76, -0.12)))
    return _brawler(m, 0.3, stance(arm=turn(z=25)), stance(body=turn(-25)))


def scrap_crusher() -> Model:
    m = Model()
    m.pair("leg", "root", (0.22, 0.14, 0), box(OIL, (0.24, 0.11, 0), (0.1, 0.11, 0.3)),
           *(limb(STEEL, (0.3, 0.11, z, 0.07), (0.36, 0.11, z, 0.05), sides=6) for z in (-0.18, 0, 0.18)))
    m.part("body", "root", (0, 0.25, 0), box(RUST, (0, 0.48, 0), (0.27, 0.25, 0.2)),
           box(HOT, (0, 0.42, 0.2), (0.15, 0.09, 0.008)),
           spikes(OIL, (-0.13, 0.52, 0.21), (0.13, 0.52, 0.21), 4, (0, -0.16, 0), 0.04),
           limb(OIL, (0.16, 0.6, -0.2, 0.06), (0.18, 1.0, -0.24, 0.075), sides=6).paired())
    m.part("head", "body", (0, 0.72, 0.04), box(OIL, (0, 0.8, 0.06), (0.15, 0.09, 0.13)),
           eyes("#ffe94d", (0.07, 0.8, 0.19), 0.05, RUST))
    m.pair("arm", "body", (0.32, 0.66, 0), limb(STEEL, (0.3, 0.66, 0, 0.08), (0.45, 0.5, 0.2, 0.05)),
           box(SLATE, (0.47, 0.44, 0.3), (0.12, 0.17, 0.12)), box(GOLD, (0.47, 0.44, 0.3), (0.125, 0.04, 0.125)))
    return _brawler(m, 1.4, stance(body=turn(z=4), arm=turn(10)), stance(body=turn(22), arm=turn(10, -25)))


def hover_pad() -> Model:
    """Its top is at the origin."""
    light = glow("#59d9ff")
    m = Model()
    m.part("deck", "root", ORIGIN,
           lathe((SLATE, SLATE, light, GOLD, STEEL), (0.14, -0.2), (0.46, -0.1), (0.52, -0.06), (0.52, -0.035),
                 (0.46, -0.002), (0.4, 0), sides=6),
           lathe(SLATE, (0.2, 0), (0.2, 0.004), sides=6), box(SHELL, (0, 0, 0.3), (0.1, 0.004, 0.02)).around(6))
    m.part("core", "root", (0, -0.26, 0), gem(light, (0, -0.27, 0), (0.11, 0.13, 0.11)))
    m.clips["idle"] = steady(2, stance(core=turn(y=360)))
    return m


def buzz_saw() -> Model:
    m = Model()
    m.part("foot", "root", ORIGIN, lathe((OIL, RUST, HOT), (0.25, 0), (0.2, 0.2), (0.14, 0.36), (0, 0.46)))
    m.part("blade", "root", ORIGIN, lathe(SHELL, (0.36, 0.24), (0.36, 0.27), sides=10),
           plate(HOT, (0.33, 0.255, -0.1), (0.52, 0.255, 0.12), (0.33, 0.255, 0.1), thickness=0.03).around(10))
    m.clips["idle"] = steady(0.9, stance(blade=turn(y=360)))
    return m


def arena_flag() -> Model:
    """White, to be tinted."""
    m = Model()
    m.part("pole", "root", ORIGIN, limb(STEEL, (0, 0, 0, 0.018), (0, 0.95, 0, 0.014)), gem(SHELL, (0, 0.99, 0), 0.05))
    m.part("cloth", "root", (0, 0.8, 0), plate(SHELL, (0, 0.93), (0, 0.62), (0.42, 0.66), (0.32, 0.78), (0.42, 0.9)))
    m.clips["idle"] = steady(5, stance(cloth=turn(y=360)))
    return m
