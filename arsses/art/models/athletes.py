"""Sport Club's computer players. Each is drawn with `athlete_kit` over it, tinted in its side's colour."""

from arsses.art.features import INK
from arsses.art.models.sports import WHITE, baseball_bat, baseball_mitt, hockey_stick, racket
from arsses.art.motion import REST, cycle, keyed, move, stance, turn, walk
from arsses.art.rig import Model
from arsses.art.shapes import NOTHING, Shape, blob, box, lathe, limb

_SKIN, _SHORTS, _KIT = "#d9a074", "#eef1f6", "#fefefe"
_RIGHT_HAND = (-0.19, 0.41, 0.03)

# fmt: off


def _athlete(right: Shape = NOTHING, left: Shape = NOTHING, kit: bool = False) -> Model:
    """Either the kit alone, or all the rest. What each hand holds has its grip at the origin."""
    m = Model()
    m.pair("leg", "root", (0.06, 0.38, 0),
           limb((_SHORTS, _SKIN, _KIT), (0.06, 0.4, 0, 0.062), (0.07, 0.26, 0.01, 0.055), (0.072, 0.16, 0, 0.036),
                (0.075, 0.04, 0, 0.036), sides=6),
           blob(INK, (0.075, 0.03, 0.025), (0.045, 0.035, 0.08), sides=6))
    m.part("body", "root", (0, 0.4, 0),
           lathe((_SHORTS, _KIT, _KIT, _KIT), (0.115, 0.35), (0.12, 0.41), (0.125, 0.58), (0.115, 0.66), (0.04, 0.7),
                 sides=10).scaled(z=0.75))
    m.part("head", "body", (0, 0.7, 0),
           blob(_SKIN, (0, 0.82, 0), (0.135, 0.135, 0.125), sides=10),
           blob(INK, (0.048, 0.82, 0.112), (0.016, 0.027, 0.012), sides=6).paired(),
           limb("#8a3b2c", (-0.04, 0.765, 0.1, 0.007), (0, 0.75, 0.108, 0.01), (0.04, 0.765, 0.1, 0.007), sides=3),
           lathe(_KIT, (0.14, 0.87), (0.125, 0.94), (0.07, 0.99), (0, 1), sides=10),
           box(_KIT, (0, 0.885, 0.15), (0.085, 0.008, 0.06)), blob(WHITE, (0, 0.93, 0.12), (0.025, 0.025, 0.01), 4))
    m.pair("arm", "body", (0.135, 0.64, 0),
           limb((_KIT, _SKIN), (0.125, 0.66, 0, 0.046), (0.17, 0.55, 0, 0.04), (0.19, 0.43, 0.025, 0.026), sides=6),
           blob(_SKIN, (0.19, 0.41, 0.03), 0.04, sides=6))
    m.part("held_r", "arm_r", _RIGHT_HAND, right.moved(*_RIGHT_HAND))
    m.part("held_l", "arm_l", (0.19, 0.41, 0.03), left.moved(*_RIGHT_HAND).scaled(x=-1))
    for name, part in m.parts.items():
        kept = [n for n, paint in enumerate(part.shape.paints) if (paint == _KIT) == kit]
        paints = tuple(part.shape.paints[n] for n in kept)
        m.parts[name] = part._replace(shape=Shape(part.shape.triangles[kept], paints))
    ready = stance(body=turn(8), arm=turn(-20, 0, 8), leg=turn(z=7))
    back = stance(body=turn(5, -65), head=turn(y=55), arm_r=turn(10, 0, 65), held_r=turn(45), leg=turn(z=12))
    through = stance(body=turn(10, 75), head=turn(y=-55), arm_r=turn(-60, 0, 45), held_r=turn(45), leg=turn(z=12))
    coiled = stance(body=turn(-14, -45), head=turn(y=40), arm_r=turn(20, 0, 150), arm_l=turn(-75), leg_l=turn(-75))
    flung = stance(body=turn(28, 30), head=turn(-20, -25), arm_r=turn(-95, 0, 10), leg_l=turn(-30), leg_r=turn(40))
    m.clips = {
        "idle": cycle(1.2, stance(body=turn(2) + move(y=0.006), arm=turn(4)), about=ready),
        "move": cycle(0.5, walk(38), about=stance(body=turn(10))),
        "swing": keyed((0, back), (0.18, through), (0.3, through), (0.6, ready)),
        "throw": keyed((0, ready), (0.55, coiled), (0.8, coiled), (0.95, flung), (1.2, flung), (1.6, ready)),
    }
    return m


def _grip(model: Model, length: float, tipped: float) -> Shape:
    return model.posed(REST).scaled(length, length, length).turned(y=90).turned(tipped)


def athlete_kit() -> Model:
    return _athlete(kit=True)


def tennis_player() -> Model:
    return _athlete(right=_grip(racket(), 0.5, 75).turned(y=-35))


def batter() -> Model:
    return _athlete(right=_grip(baseball_bat(), 0.6, 10).turned(z=25).moved(z=0.05))


def fielder() -> Model:
    return _athlete(left=baseball_mitt().posed(REST).scaled(0.2, 0.2, -0.2).turned(40).moved(y=-0.04))


def skater() -> Model:
    return _athlete(right=hockey_stick().posed(REST).scaled(-0.56, 0.56, 0.56).turned(148).turned(y=15))
