"""Sport Club's kit and grounds. What is held stands upright on its grip; a ground runs away along -z."""

import numpy as np

from arsses.art.features import GOLD, INK
from arsses.art.motion import REST, cycle, keyed, stance, steady, turn
from arsses.art.rig import Model
from arsses.art.shapes import Paint, Shape, blob, box, gem, glow, join, lathe, limb, plate
from arsses.geometry.pose import ORIGIN

WHITE, RED, BLUE, WOOD, STEEL, DIRT = "#ffffff", "#e0342f", "#2f7de0", "#e3b777", "#b9c2d0", "#c98b52"

# fmt: off


def _thing(*shapes: Shape) -> Model:
    model = Model()
    model.part("body", "root", ORIGIN, *shapes)
    return model


def _held(*shapes: Shape) -> Model:
    model = _thing(*shapes)
    model.clips["idle"] = cycle(2.5, stance(body=turn(z=2)))
    model.clips["swing"] = keyed((0, stance(body=turn(-50, 0, 20))),
                                 (0.15, stance(body=turn(-35, 0, 75))), (0.45, REST))
    return model


def _seamed(paint: Paint, seam: Paint) -> Model:
    angles = np.linspace(0, 2 * np.pi, 21)
    path = np.column_stack([np.cos(angles), np.sin(angles), 0.75 * np.sin(2 * angles)])
    path *= 0.48 / np.linalg.norm(path, axis=1, keepdims=True)
    model = _thing(blob(paint, ORIGIN, 0.5, sides=12), limb(seam, *((x, y, z, 0.035) for x, y, z in path), sides=3))
    model.clips["idle"] = steady(0.7, stance(body=turn(360)))
    return model


def _sheet(paint: Paint, left: float, right: float, near: float, far: float, y: float = 0) -> Shape:
    """A level strip, cut up so that it follows a lens's curve."""
    cuts = np.linspace(near, far, 4)
    half = (far - near) / 6
    return join(box(paint, ((left + right) / 2, y - 0.002, -cut - half), ((right - left) / 2, 0.002, half))
                for cut in cuts[:-1])


def _disc(paint: Paint, radius: float, y: float = 0, sides: int = 24) -> Shape:
    return lathe(paint, (radius, y - 1e-4), (0, y), sides=sides)


def racket() -> Model:
    angles = np.linspace(-np.pi / 2, 1.5 * np.pi, 17)
    rim = limb(RED, *((0.19 * np.cos(a), 0.74 + 0.25 * np.sin(a), 0, 0.017) for a in angles), sides=4)
    offsets = np.linspace(-0.75, 0.75, 7)
    strings = [box(WHITE, (0.19 * o, 0.74, 0), (0.002, 0.25 * (1 - o * o) ** 0.5, 0.002)) for o in offsets]
    strings += [box(WHITE, (0, 0.74 + 0.25 * o, 0), (0.19 * (1 - o * o) ** 0.5, 0.002, 0.002)) for o in offsets]
    return _held(rim, *strings, limb(RED, (0, 0.3, 0, 0.018), (0.1, 0.53, 0, 0.014)).paired(),
                 lathe((WHITE, INK, WHITE), (0.03, -0.05), (0.026, -0.02), (0.024, 0.24), (0.02, 0.32)))


def tennis_ball() -> Model:
    return _seamed("#dff53a", WHITE)


def tennis_court() -> Model:
    """A tenth of its size in play."""
    return _thing((_sheet("#3f8f5a", -2.7, 2.7, -5.1, 5.1, -0.01) + _sheet("#3568b8", -2.1, 2.1, -4.5, 4.5))
                  .scaled(0.1, 0.1, 0.1))


def bowling_ball() -> Model:
    holes = [blob(INK, (x, y, 0.44), (0.06, 0.06, 0.035), sides=6) for x, y in ((-0.1, 0.16), (0.1, 0.16), (0, -0.14))]
    return _thing(blob("#d8d8e8", ORIGIN, 0.5, sides=16), *holes)


def bowling_pin() -> Model:
    return _thing(lathe((WHITE, WHITE, WHITE, WHITE, RED, WHITE, RED, WHITE, WHITE, WHITE), (0.07, 0), (0.135, 0.14),
                        (0.16, 0.3), (0.13, 0.46), (0.075, 0.6), (0.064, 0.65), (0.06, 0.69), (0.066, 0.75),
                        (0.086, 0.88), (0.06, 0.97), (0, 1), sides=10))


def bowling_lane() -> Model:
    """A seventh of its size in play, with the bowler at the origin."""
    edges = np.linspace(-0.53, 0.53, 12)
    boards = [_sheet((WOOD, "#d9a662", "#ecc78e")[n % 3], edges[n], edges[n + 1], 1, 7) for n in range(11)]
    darts = [plate("#6b3a1c", (x - 0.025, 0.004, -y), (x + 0.025, 0.004, -y), (x, 0.004, -y - 0.25), thickness=0.002)
             for x, y in ((n * 0.14, 3.6 - 0.14 * abs(n)) for n in range(-3, 4))]
    side = (_sheet("#2b3040", 0.53, 0.77, 1, 7, -0.03) + box("#46507a", (0.8, 0.01, -3.3), (0.03, 0.04, 2.3))
            + box(glow("#59d9ff"), (0.8, 0.055, -3.3), (0.008, 0.005, 2.3))
            + box("#28306a", (0.82, 0.3, -6.6), (0.05, 0.33, 1.0)))
    stars = [gem(glow(GOLD), (x, 0.9, -6.08), (size, size, 0.02))
             for x, size in ((-0.6, 0.07), (-0.33, 0.11), (0, 0.16), (0.33, 0.11), (0.6, 0.07))]
    hood = (box("#4a2f9a", (0, 0.9, -6.85), (0.87, 0.27, 0.75)) + box("#0c0d14", (0, 0.28, -7.55), (0.8, 0.36, 0.04))
            + _sheet("#0c0d14", -0.8, 0.8, 7, 7.55, -0.06)
            + box(glow("#ff5fa2"), (0, 0.64, -6.09), (0.87, 0.015, 0.01)))
    foul_line = _sheet(RED, -0.53, 0.53, 1, 1.04, 0.004)
    return _thing(join([*boards, *darts, side.paired(), hood, *stars, foul_line]).scaled(1 / 7, 1 / 7, 1 / 7))


def baseball_bat() -> Model:
    return _held(lathe((WOOD, INK, WOOD, RED, WOOD, WOOD), (0.035, -0.05), (0.018, -0.02), (0.02, 0.25), (0.04, 0.58),
                       (0.043, 0.63), (0.048, 0.92), (0.025, 0.96)))


def baseball_ball() -> Model:
    return _seamed(WHITE, RED)


def baseball_mitt() -> Model:
    fingers = [limb("#a9642c", (x, 0.4, 0, 0.1), (1.5 * x, 0.8, -0.05, 0.09), (1.5 * x, 0.95, -0.15, 0.05))
               for x in (-0.1, 0.02, 0.14, 0.26)]
    return _held(blob("#8a4d1f", (0.03, 0.3, 0), (0.33, 0.33, 0.13)), *fingers,
                 limb("#a9642c", (-0.2, 0.2, 0, 0.11), (-0.45, 0.6, -0.12, 0.07)))


def ballpark() -> Model:
    """A thirtieth of its size in play, with home plate at the origin."""
    def fan(paint: Paint, radius: float, y: float) -> Shape:
        arc = ((radius * np.sin(a), y, -radius * np.cos(a)) for a in np.linspace(-0.85, 0.85, 13))
        return plate(paint, (0, y, 1), *arc, thickness=0.002)

    grass = [fan(("#4da64a", "#429640")[n % 2], 22 - 2.5 * n, -0.1 + 0.01 * n) for n in range(4)]
    infield = plate("#4da64a", (0, -0.02, -1.4), (3.7, -0.02, -5), (0, -0.02, -8.6), (-3.7, -0.02, -5), thickness=0.002)
    bases = [box(WHITE, (0, 0.02, 0), (0.25, 0.03, 0.25)).turned(y=45).moved(x, 0, z)
             for x, z in ((5, -5), (0, -10), (-5, -5))]
    home = plate(WHITE, (0, 0, 0.2), (0.22, 0, 0), (0.22, 0, -0.22), (-0.22, 0, -0.22), (-0.22, 0, 0), thickness=0.004)
    stands = [(box(("#1d5c3a", "#23508f")[n % 2], (0, 0.6, -22.1), (1.45, 0.7, 0.1))
               + box(GOLD, (0, 1.33, -22.1), (1.45, 0.05, 0.12))).turned(y=7.4 * n) for n in range(-6, 7)]
    poles = box(GOLD, (0, 2.2, -22), (0.08, 2.2, 0.08)).turned(y=45).paired()
    mound = lathe(DIRT, (1, -0.02), (0.5, 0.06), sides=12).moved(z=-6)
    return _thing(join([*grass, fan(DIRT, 11.5, -0.04), infield, *bases, home, *stands, poles, mound,
                        _disc(DIRT, 2.2, -0.05)])
                  .scaled(1 / 30, 1 / 30, 1 / 30))


def golf_club() -> Model:
    return _held(lathe((INK, STEEL), (0.018, -0.05), (0.013, 0.22), (0.007, 0.95), sides=6),
                 blob("#39425a", (-0.055, 0.97, 0), (0.08, 0.04, 0.05)))


def golf_ball() -> Model:
    return _thing(blob(WHITE, ORIGIN, 0.5, sides=10))


def turf() -> Model:
    """A white disc, to be tinted as grass, sand or water."""
    return _thing(_disc(WHITE, 0.5, sides=32))


def putting_green() -> Model:
    """Mown in rings."""
    return _thing(lathe(("#6cbf52", "#5fb348") * 6, *((0.5 - ring / 24, 0) for ring in range(13)), sides=32))


def pennant() -> Model:
    model = _thing(lathe(WHITE, (0.012, 0), (0.012, 1), sides=5), gem(GOLD, (0, 1.01, 0), 0.025))
    model.part("cloth", "body", (0, 0.85, 0), plate(RED, (0, 0.98), (0, 0.72), (0.4, 0.85), thickness=0.008))
    model.clips["idle"] = cycle(0.9, stance(cloth=turn(y=14)))
    return model


def fir_tree() -> Model:
    tiers = [lathe(paint, (0.3 - 0.07 * n, 0.18 + 0.22 * n), (0, 0.56 + 0.22 * n), sides=7)
             for n, paint in enumerate(("#1f6b3a", "#278046", "#319653"))]
    return _thing(lathe("#6b4423", (0.05, 0), (0.04, 0.25), sides=5), *tiers)


def hockey_stick() -> Model:
    return _held(box(WOOD, (0, 0.4, 0), (0.018, 0.45, 0.012)), box(RED, (0, 0.3, 0), (0.02, 0.1, 0.014)),
                 plate(INK, (0.02, 0.83), (0.02, 0.92), (-0.2, 1.03), (-0.24, 0.96), (-0.02, 0.83), thickness=0.02))


def hockey_puck() -> Model:
    return _thing(lathe((INK, glow("#ff8a2b"), INK), (0.5, 0), (0.5, 0.08), (0.5, 0.2), (0.48, 0.28), sides=14))


def hockey_goal() -> Model:
    """Its mouth is 1 wide, on the origin, and opens forwards."""
    frame = limb(RED, (0.5, 0, 0, 0.022), (0.5, 0.55, 0, 0.022)).paired() + box(RED, (0, 0.55, 0), (0.52, 0.02, 0.02))
    cords = [limb(WHITE, (x, 0.55, 0, 0.005), (x, 0.45, -0.14, 0.005), (x, 0, -0.22, 0.005), sides=3)
             for x in np.linspace(-0.5, 0.5, 11)]
    cords += [box(WHITE, (0, y, -0.22 + 0.178 * y), (0.5, 0.004, 0.004)) for y in np.linspace(0.01, 0.45, 6)]
    return _thing(frame, *cords)


def archery_bow() -> Model:
    """Unstrung, since the string moves."""
    stave = [(0, y, -0.17 * np.cos(2.9 * y) + 0.17, 0.022 - 0.028 * abs(y)) for y in np.linspace(-0.55, 0.55, 11)]
    return _thing(limb("#d08a45", *stave), lathe(RED, (0.028, -0.07), (0.028, 0.07), sides=6))


def archery_range() -> Model:
    """A twelfth of its size in play, with the target's line at the origin."""
    stripes = [_sheet(("#57a846", "#4c9b3e")[n % 2], -3, 3, -1.5 * n + 1, -1.5 * n + 2.5) for n in range(8)]
    rope = box(WHITE, (2.2, 0.004, 3.5), (0.02, 0.003, 6)).paired()
    posts = [lathe((WHITE, RED), (0.03, 0), (0.03, 0.3), (0.035, 0.42), sides=5).moved(2.2, 0, 1.5 * n).paired()
             for n in range(7)]
    hedge = [blob(("#2c7a3c", "#256b35")[n % 2], (n * 0.7, 0.35, -2.2), (0.55, 0.6, 0.4), 6) for n in range(-4, 5)]
    return _thing(join([*stripes, rope, *posts, *hedge]).scaled(1 / 12, 1 / 12, 1 / 12))


def archery_arrow() -> Model:
    """Its point is at the origin, and it flies along -z."""
    vane = plate(WHITE, (0, 0.72), (0.07, 0.86), (0.07, 0.98), (0, 0.94), thickness=0.006).around(3)
    return _thing((lathe((STEEL, WHITE), (0, 0), (0.022, 0.07), (0.011, 0.08), sides=5)
                   + lathe("#6b4423", (0.011, 0.08), (0.011, 1), sides=5) + vane).turned(90))


def archery_target() -> Model:
    """Ten rings, 1 across, round the origin."""
    paints = ("#f4f4f0", "#dfdfda", "#23252d", "#3a3d48", "#2f9be0", "#55b2ee", RED, "#f05a50", "#ffcf21", "#ffe66b")
    face = lathe(("#b8934e", "#d9b76a", *paints), (0.54, -0.08), (0.54, -0.002),
                 *((0.5 - 0.05 * ring, 0) for ring in range(11)), sides=28)
    return _thing(face.turned(90))
