"""From Inside: the planet Gress, its people, and the Aggracar militia."""

import numpy as np

from arsses.art.features import BONE, GOLD, INK, bat_wing, eyes, flame, spike, spikes
from arsses.art.motion import Stance, cycle, fighting_clips, grow, move, stance, steady, turn, walk
from arsses.art.rig import Model
from arsses.art.shapes import Paint, Shape, blob, box, gem, glow, join, lathe, limb, plate, rock
from arsses.codes.tv import CENTRES, PATCH, patch_of
from arsses.geometry.pose import ORIGIN

PLUM, IRON, CRIMSON, VENOM = "#7a3fa0", "#3c3652", "#d8344a", "#b6ff3d"
STRAW, WOOD, STONE, PEACH = "#e8bf5a", "#8a5a36", "#c9cde0", "#ffd9a8"

# fmt: off


def _soldier(skin: Paint, girth: float, *gear: Shape) -> Model:
    """The militia's build: a beetle's shell, a horned helm, and green eyes."""
    m = Model()
    m.pair("leg", "root", (0.1, 0.36, 0),
           limb((skin, IRON), (0.6 * girth, 0.38, 0, 0.06), (0.8 * girth, 0.2, 0.06, 0.045),
                (0.8 * girth, 0.03, 0, 0.05)),
           spike(IRON, (0.8 * girth, 0.04, 0), (0, -0.02, 0.17), 0.05))
    m.part("body", "root", (0, 0.38, 0), blob(skin, (0, 0.52, 0), (girth, 0.21, 0.8 * girth)),
           blob(IRON, (0, 0.56, -0.07), (1.1 * girth, 0.22, 0.8 * girth)),
           gem(glow(VENOM), (0, 0.55, 0.78 * girth), 0.05),
           lathe(CRIMSON, (0.9 * girth, 0.3), (0.75 * girth, 0.42)).scaled(z=0.8))
    m.part("head", "body", (0, 0.7, 0.03), blob(skin, (0, 0.79, 0.05), (0.15, 0.12, 0.13)),
           lathe(IRON, (0.17, 0.83), (0.13, 0.92), (0, 0.96)).moved(z=0.04),
           eyes(VENOM, (0.065, 0.79, 0.16), 0.045, INK),
           limb(BONE, (0.12, 0.88, 0.04, 0.035), (0.23, 0.94, 0.04, 0.028), (0.2, 1.07, 0.06, 0)).paired(),
           spike(BONE, (0.06, 0.72, 0.14), (-0.03, -0.08, 0.06), 0.025).paired(), *gear)
    m.pair("arm", "body", (girth, 0.64, 0), blob(CRIMSON, (girth + 0.03, 0.66, 0), 0.085, sides=6),
           limb((skin, IRON), (girth + 0.04, 0.63, 0, 0.045), (girth + 0.11, 0.48, 0.04, 0.04),
                (girth + 0.08, 0.44, 0.18, 0.05)))
    return m


def _drilled(m: Model, beat: float, stride: Stance) -> Model:
    m.clips = fighting_clips(
        beat=beat, sway=stance(body=move(y=0.012), arm=turn(-5, 0, 6)), stride=stride,
        windup=stance(body=turn(-14), arm=turn(-80, 0, 25), head=grow(1.15)),
        strike=stance(root=move(z=0.35), body=turn(24), arm=turn(15)), droop=stance(arm=turn(25)),
        fallen=stance(root=turn(-70, 200) + grow(0.05)))
    return m


def aggracar_trooper() -> Model:
    m = _soldier(PLUM, 0.18)
    m.part("glaive", "arm_r", ORIGIN, limb(IRON, (-0.26, 0.15, 0.19, 0.014), (-0.26, 0.85, 0.19, 0.014)),
           gem(glow(VENOM), (-0.26, 0.93, 0.19), (0.06, 0.15, 0.02)))
    return _drilled(m, 1.2, walk(32))


def aggracar_skulker() -> Model:
    m = _soldier("#3f9a8a", 0.13,
                 limb("#24504c", (0, 0.82, -0.02, 0.19), (0, 0.98, -0.08, 0.11), (0, 1.02, -0.3, 0), sides=6))
    m.part("gun", "arm_r", ORIGIN,
           limb((IRON, glow(VENOM)), (-0.2, 0.46, 0, 0.035), (-0.18, 0.47, 0.45, 0.022), (-0.18, 0.47, 0.52, 0.05)))
    m.part("tail", "body", ORIGIN,
           limb("#3f9a8a", (0, 0.38, -0.08, 0.06), (0.1, 0.2, -0.3, 0.04), (0.25, 0.36, -0.42, 0)))
    return _drilled(m, 0.7, walk(42))


def aggracar_bulwark() -> Model:
    m = _soldier("#b5652e", 0.29, spike(BONE, (0, 0.9, 0.14), (0, 0.18, 0.12), 0.05))
    m.part("shield", "arm_l", ORIGIN,
           plate(IRON, (0.02, 0.7), (0.02, 0.25), (0.25, 0.06), (0.48, 0.25), (0.48, 0.7),
                 thickness=0.05).moved(z=0.28),
           gem(CRIMSON, (0.25, 0.44, 0.31), (0.15, 0.2, 0.05)))
    m.part("maul", "arm_r", ORIGIN, limb(WOOD, (-0.38, 0.35, 0.19, 0.02), (-0.42, 0.75, 0.25, 0.02)),
           rock(STONE, (-0.42, 0.8, 0.26), 0.1))
    return _drilled(m, 1.8, walk(20))


def aggracar_warlord() -> Model:
    m = _soldier(CRIMSON, 0.21, spike(GOLD, (0, 0.9, 0.1), (0, 0.2, 0.03), 0.04).around(6).moved(z=0.04))
    m.pair("wing", "body", (0.1, 0.68, -0.18),
           bat_wing(IRON, PLUM, (0.1, 0.62, -0.18), (0.36, 0.98, -0.24), (0.7, 0.86, -0.28), (0.62, 0.5, -0.26),
                    (0.34, 0.32, -0.22)))
    m.part("artifact", "arm_l", ORIGIN, gem(glow("#e0a8ff"), (0.3, 0.58, 0.22), (0.08, 0.12, 0.08)))
    return _drilled(m, 1.4, stance(wing=turn(y=22), leg=turn(12)))


def aggracar_stinger() -> Model:
    m = Model()
    m.part("body", "root", (0, 0.55, 0),
           limb((PLUM, IRON, PLUM, glow(VENOM)), (0, 0.62, -0.05, 0.14), (0, 0.42, -0.16, 0.17), (0, 0.22, -0.1, 0.12),
                (0, 0.12, 0.08, 0.07), (0, 0.24, 0.34, 0), sides=6))
    m.part("head", "body", (0, 0.6, 0.05), blob(PLUM, (0, 0.7, 0.08), (0.21, 0.17, 0.17)),
           eyes(VENOM, (0.09, 0.71, 0.22), 0.07, INK), spike(BONE, (0.1, 0.82, 0.06), (0.08, 0.2, 0), 0.04).paired())
    m.pair("arm", "body", (0.12, 0.62, -0.08),
           bat_wing(IRON, CRIMSON, (0.12, 0.58, -0.08), (0.36, 0.88, -0.1), (0.68, 0.78, -0.12), (0.58, 0.5, -0.12),
                    (0.34, 0.4, -0.1)))
    return _drilled(m, 0.6, stance(arm=turn(z=28)))


def aggracar_leaper() -> Model:
    skin = "#e0792e"
    m = Model()
    m.pair("leg", "root", (0.22, 0.3, -0.15),
           limb((skin, IRON), (0.2, 0.32, -0.15, 0.13), (0.48, 0.62, -0.1, 0.08), (0.42, 0.03, -0.12, 0.04)),
           spikes(BONE, (0.36, 0.03, -0.1), (0.48, 0.03, -0.1), 3, (0, 0, 0.2), 0.03))
    m.part("body", "root", (0, 0.3, 0), blob(skin, (0, 0.42, -0.05), (0.28, 0.27, 0.32)),
           spikes(IRON, (0, 0.66, -0.02), (0, 0.5, -0.33), 3, (0, 0.26, -0.12), 0.08))
    m.part("head", "body", (0, 0.55, 0.15), blob(skin, (0, 0.62, 0.22), (0.27, 0.18, 0.2)),
           eyes(VENOM, (0.14, 0.74, 0.34), 0.08, IRON), blob(INK, (0, 0.56, 0.36), (0.19, 0.06, 0.07)),
           spikes(BONE, (-0.13, 0.61, 0.41), (0.13, 0.61, 0.41), 4, (0, -0.09, 0.01), 0.03))
    m.pair("arm", "body", (0.18, 0.4, 0.18),
           limb((skin, BONE), (0.18, 0.4, 0.18, 0.06), (0.22, 0.1, 0.3, 0.04), (0.22, 0, 0.42, 0)))
    return _drilled(m, 0.9, stance(leg=turn(30), arm=turn(-25)))


def _folk(robe: Paint, skin: Paint, iris: Paint, *hat: Shape) -> Model:
    m = Model()
    m.pair("leg", "root", (0.1, 0.2, 0), blob(skin, (0.11, 0.07, 0.03), (0.08, 0.07, 0.11), sides=6))
    m.part("body", "root", (0, 0.2, 0), lathe(robe, (0.25, 0.1), (0.2, 0.35), (0.11, 0.52)))
    m.part("head", "body", (0, 0.5, 0), blob(skin, (0, 0.66, 0), (0.25, 0.2, 0.2)),
           blob(iris, (0.095, 0.67, 0.175), (0.04, 0.06, 0.03), sides=6).paired(), *hat)
    m.pair("arm", "body", (0.15, 0.44, 0), limb(robe, (0.15, 0.44, 0, 0.055), (0.3, 0.28, 0.03, 0.045)),
           gem(skin, (0.32, 0.25, 0.03), 0.06))
    m.clips = {"idle": cycle(2, stance(head=turn(z=6), body=move(y=0.01))), "move": cycle(0.45, walk(40)),
               "cheer": cycle(0.6, stance(root=move(y=0.07), arm=turn(z=20)),
                              about=stance(root=move(y=0.07), arm=turn(z=105)))}
    return m


def gress_villager() -> Model:
    leaf = plate("#3fae4a", (0, 0.84), (0.16, 0.88), (0.24, 1.05), (0.06, 1.0), thickness=0.03)
    return _folk("#ff8a5c", PEACH, INK, leaf.paired())


def gress_sage() -> Model:
    return _folk("#4a6fe0", PEACH, INK, lathe("#4a6fe0", (0.32, 0.76), (0.17, 0.82), (0, 1.15)),
                 gem(glow(GOLD), (0, 0.9, 0.13), 0.05),
                 limb("#ffffff", (0, 0.58, 0.15, 0.12), (0, 0.25, 0.26, 0)))


def gress_shadow() -> Model:
    light = glow("#6ff7ff")
    return _folk("#232a66", "#171b45", light,
                 limb(("#171b45", light), (0, 0.8, 0, 0.14), (0.04, 0.96, -0.02, 0.07), (-0.06, 1.12, 0, 0)),
                 lathe(light, (0.17, 0.47), (0.19, 0.52)))


def _prop(*shapes: Shape) -> Model:
    m = Model()
    m.part("body", "root", ORIGIN, *shapes)
    return m


def gress_cage() -> Model:
    return _prop(limb(IRON, (0, 0, 0.36, 0.018), (0, 0.7, 0.36, 0.018), (0, 0.92, 0, 0.018),
                      sides=3).around(9).turned(y=20),
                 lathe(IRON, (0.4, 0), (0.4, 0.05)), lathe(CRIMSON, (0.4, 0.7), (0, 1)),
                 gem(GOLD, (0, 0.12, 0.4), 0.08))


def gress_hut() -> Model:
    return _prop(lathe("#fff0d6", (0.38, 0), (0.36, 0.5)), lathe((STRAW, "#c9923a"), (0.55, 0.45), (0.3, 0.75), (0, 1)),
                 box(WOOD, (0, 0.16, 0.34), (0.09, 0.16, 0.02)))


def gress_fire() -> Model:
    m = _prop(flame((0, 0.1, 0), 0.9), flame((0.28, 0.05, 0.05), 0.5).paired())
    m.clips["idle"] = cycle(0.9, stance(body=turn(0, 25, 4) + grow(1.08)))
    return m


def gress_well() -> Model:
    return _prop(lathe(STONE, (0.36, 0), (0.36, 0.3)), blob(glow("#4db8ff"), (0, 0.3, 0), (0.3, 0.09, 0.3)),
                 box(WOOD, (0.3, 0.5, 0), (0.025, 0.25, 0.025)).paired(),
                 lathe("#4a6fe0", (0.52, 0.7), (0, 1), sides=4))


def gress_stone() -> Model:
    """Pale, to be tinted."""
    return _prop(rock("#f0f0f8", (0, 0.5, 0), (0.27, 0.5, 0.18)), gem(INK, (0, 0.58, 0.18), (0.14, 0.24, 0.05)),
                 gem(glow("#ffffff"), (0, 0.58, 0.22), (0.08, 0.15, 0.04)))


def gress_spark() -> Model:
    m = Model()
    m.part("body", "root", (0, 0.5, 0), blob(glow("#ffffff"), (0, 0.5, 0), 0.25),
           *(spike(glow("#ffffff"), ORIGIN, (0, 0.5, 0), 0.16).turned(z=72 * ray).moved(y=0.5) for ray in range(5)))
    m.clips["idle"] = steady(3, stance(body=turn(z=360)))
    return m


def gress_rift() -> Model:
    m = _prop(lathe(glow("#1a0d33"), (0.44, 0), (0.44, 0.01), sides=14).turned(90).moved(y=0.45),
              *(rock(IRON, (0, 0.47, 0), (0.09, 0.06, 0.04)).turned(z=36 * n).moved(y=0.45) for n in range(10)))
    arm = plate(glow("#c77dff"), (0.16, 0.14), (0, 0), (0.08, 0.2), (0.36, 0.22), (0.24, 0.15), thickness=0.004)
    m.part("whirl", "root", (0, 0.45, 0), *(arm.turned(z=60 * n).moved(0, 0.45, 0.02) for n in range(6)))
    m.clips["idle"] = steady(4, stance(whirl=turn(z=360)))
    return m


def tv_codes() -> Model:
    """The codes at the corners of a picture that is 0.81 high, about the origin."""
    def rectangle(paint: Paint, left: float, right: float, low: float, high: float, z: float) -> Shape:
        corners = 0.81 * np.array([(left, low, z), (right, low, z), (right, high, z), (left, high, z)])
        return Shape(corners[[[0, 1, 2], [0, 2, 3]]], (paint, paint))

    shapes = []
    for text, (x, y) in CENTRES.items():
        patch, left, top = patch_of(text), x - PATCH / 2, y + PATCH / 2
        module = PATCH / len(patch)
        shapes.append(rectangle(glow("#ffffff"), left, left + PATCH, top - PATCH, top, -0.001))
        for row, inks in enumerate(patch):
            runs = left + module * (1 + np.flatnonzero(np.diff(inks)).reshape(-1, 2))
            shapes += [rectangle(glow("#000000"), start, end, top - (row + 1) * module, top - row * module, 0)
                       for start, end in runs]
    return _prop(*shapes)


def gress_land() -> Model:
    """A painted backdrop of 1.44 by 0.81, about the origin."""
    def flat(paint: Paint, layer: int, *outline: tuple[float, float]) -> Shape:
        return plate(paint, *outline, thickness=0.0002).moved(z=0.0012 * layer - 0.012)

    def disc(paint: Paint, layer: int, x: float, y: float, across: float, up: float) -> Shape:
        angles = np.linspace(0, 2 * np.pi, 12, endpoint=False)
        return flat(paint, layer, *((x + across * np.cos(angle), y + up * np.sin(angle)) for angle in angles))

    def band(paint: Paint, low: float, high: float) -> Shape:
        return flat(paint, 0, (-0.72, low), (0.72, low), (0.72, high), (-0.72, high))

    skies = join(band(paint, 0.2 + 0.05 * n, 0.25 + 0.05 * n + 0.005 * (n == 3))
                 for n, paint in enumerate(("#ffe0c2", "#c4e6f5", "#93d0f5", "#6fb7f0")))
    peaks = join(flat(paint, 2 + n % 2, (x - 0.13, 0.2), (x + 0.13, 0.2), (x, top))
                 for n, (paint, x, top) in enumerate((
        ("#8f86d0", -0.58, 0.3), ("#6f6bb8", -0.42, 0.33), ("#8f86d0", -0.26, 0.28), ("#6f6bb8", -0.05, 0.26),
        ("#8f86d0", 0.24, 0.28), ("#6f6bb8", 0.42, 0.34), ("#8f86d0", 0.58, 0.29))))
    trees = join(flat(WOOD, 5, (x - 0.005, y), (x + 0.005, y), (x, y + 0.06))
                 + disc(paint, 6, x, y + 0.055, 0.03, 0.027)
                 for paint, x,
                 y in (("#ff9ec4", -0.44, 0.15), ("#2f8f5b", -0.34, 0.17), ("#2f8f5b", -0.67, 0.06),
                       ("#ff9ec4", 0.36, 0.17),
                                     ("#2f8f5b", -0.2, 0.18), ("#2f8f5b", 0.67, -0.17), ("#ff9ec4", 0.52, -0.19)))
    flowers = join(flat(("#fff6e6", "#ffe45c", "#3f9a50")[n % 3], 5, (x - 0.006, y), (x, y - 0.004), (x + 0.006, y),
                        (x, y + 0.007))
                   for n in range(36) for x, y in [(0.68 * np.sin(2.4 * n * n), -0.11 + 0.27 * np.sin(5.1 * n))])
    return _prop(skies, band("#62bf66", -0.405, 0.2), disc("#fff6e6", 1, -0.33, 0.345, 0.035, 0.035),
                 disc("#ffb8d9", 1, 0.33, 0.36, 0.02, 0.02),
                 peaks, disc("#78cf6e", 1, -0.1, -0.1, 0.52, 0.24), disc("#dcc98f", 2, -0.38, -0.11, 0.13, 0.06),
                 disc("#dcc98f", 2, 0, -0.28, 0.1, 0.045), disc("#6d5a86", 4, 0.42, 0.095, 0.3, 0.05), trees, flowers,
                 flat(CRIMSON, 7, (0.56, 0.08), (0.71, 0.08), (0.635, 0.19)),
                 flat(INK, 8, (0.615, 0.08), (0.655, 0.08), (0.635, 0.14)))
