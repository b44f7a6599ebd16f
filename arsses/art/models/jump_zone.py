"""Jump Zone's obstacles, made to the metre, and its pickups. A trap's "spring" runs from harmless to sprung in 1 s."""

from arsses.art.features import BONE, GOLD, INK, eyes, flame, spike
from arsses.art.motion import REST, cycle, grow, keyed, stance, steady, turn
from arsses.art.rig import Model
from arsses.art.shapes import Shape, blob, box, gem, glow, join, lathe, limb, plate, rock
from arsses.geometry.pose import ORIGIN

RED, CREAM, STONE, IRON, WOOD, LEAF = "#e8453c", "#fff6e6", "#9aa0b4", "#4a5068", "#a86b3c", "#4fae52"

# fmt: off


def _striped(first: str, second: str, y: float, radius: float) -> Shape:
    return limb((first, second) * 3 + (first,), *((n / 7 - 0.5, y, 0, radius) for n in range(8)), sides=6)


def _posts(paint: str, low: float, high: float) -> Shape:
    return (limb(paint, (0.5, low, 0, 0.025), (0.5, high, 0, 0.025), sides=6)
            + gem(GOLD, (0.5, high + 0.03, 0), 0.045)).paired()


def _model(*shapes: Shape) -> Model:
    m = Model()
    m.part("body", "root", ORIGIN, *shapes)
    return m


def _spinning(*shapes: Shape) -> Model:
    m = _model(*shapes)
    m.clips["idle"] = steady(2.5, stance(body=turn(y=360)))
    return m


def jump_hurdle() -> Model:
    return _model(_striped(RED, CREAM, 0.2, 0.03), _posts(IRON, 0, 0.25),
                  box(IRON, (0.5, 0.012, 0), (0.03, 0.012, 0.11)).paired())


def jump_beam() -> Model:
    """Its underside is at the origin."""
    down = plate(glow("#7df0ff"), (0, -0.01), (0.07, 0.07), (0.025, 0.07), (-0.025, 0.07), (-0.07, 0.07)).moved(z=0.07)
    m = _model(_striped(GOLD, INK, 0.06, 0.06), down.moved(0.0, 0.02),
               blob(IRON, (0.53, 0.06, 0), (0.07, 0.09, 0.09)).paired(),
               limb(IRON, (0.53, 0.1, 0, 0.012), (0.53, 0.24, 0, 0.012)).paired())
    m.pair("rotor", "body", (0.53, 0.24, 0), box(CREAM, (0.53, 0.24, 0), (0.13, 0.004, 0.02)))
    m.clips["idle"] = steady(0.5, stance(rotor=turn(y=360)))
    return m


def jump_spikes() -> Model:
    places = [(x / 7, z) for x in range(-3, 4) for z in (-0.06, 0.06)]
    m = _model(box(IRON, (0, 0.012, 0), (0.52, 0.012, 0.12)),
               box(GOLD, (0, 0.014, 0.125), (0.52, 0.014, 0.01)).around(2),
               *(box(INK, (x, 0.024, z), (0.035, 0.002, 0.035)) for x, z in places))
    for index, (x, z) in enumerate(places):
        m.part(f"spike{index}", "body", (x, 0.024, z),
               limb((CREAM, RED), (x, 0.024, z, 0.045), (x, 0.24, z, 0.016), (x, 0.36, z, 0), sides=4))
    m.clips["spring"] = keyed((0, {f"spike{index}": grow(0.12) for index in range(len(places))}), (1, REST))
    return m


def jump_lava() -> Model:
    m = _model(box(glow("#ff5a1f"), (0, 0.006, 0), (0.55, 0.006, 0.12)),
               *(blob(glow("#ffb02e"), (x, 0.01, 0.04 * side), (0.09, 0.008, 0.04), sides=6)
                 for x, side in ((-0.38, 1), (-0.1, -1), (0.16, 1), (0.42, -1))),
               *(rock("#3a3038", (x / 6.5, 0.015, z), (0.075, 0.025, 0.025)) for x in range(-3, 4)
                 for z in (-0.135, 0.135)))
    m.pair("fire", "body", (0.27, 0, 0), flame((0.27, 0.02, 0), 0.16))
    m.clips["idle"] = cycle(1.1, stance(fire_l=grow(1.4), fire_r=grow(0.6)))
    return m


def jump_pendulum() -> Model:
    """The ball is at the origin."""
    studs = join(spike(BONE, (0, 0, 0.11), (0, 0, 0.1), 0.04).turned(tilt).around(6).turned(y=30) for tilt in (-45, 45))
    return _model(blob(IRON, ORIGIN, 0.145, sides=10), studs, eyes("#ff4b33", (0.055, 0.01, 0.125), 0.035, INK),
                  *(gem(STONE, (0, 0.2 + 0.11 * link, 0), (0.03, 0.075, 0.03)) for link in range(10)))


def jump_cactus() -> Model:
    m = _model(lathe((WOOD, RED), (0.1, 0), (0.13, 0.16), (0.15, 0.2)))
    m.part("plant", "body", (0, 0.2, 0),
           limb(LEAF, (0, 0.2, 0, 0.09), (0, 0.6, 0, 0.115), (0, 0.95, 0, 0.105), (0, 1.06, 0, 0.04), sides=8),
           *(limb(LEAF, (0, y, 0, 0.04), (0.15, y + 0.03, 0, 0.04), (0.17, y + 0.24, 0, 0.03)).scaled(x=side)
             for y, side in ((0.45, 1), (0.58, -1))),
           *(spike(BONE, (0, y, 0.09), (0, 0.02, 0.08), 0.012).around(5).turned(y=200 * y)
             for y in (0.3, 0.45, 0.6, 0.74)),
           eyes("#ffe94d", (0.045, 0.88, 0.095), 0.03, INK), gem("#ff7ad9", (0, 1.09, 0), (0.08, 0.05, 0.08)))
    m.clips["idle"] = cycle(1.6, stance(plant=turn(z=3)))
    return m


def jump_gate() -> Model:
    m = _model(_posts(STONE, 0, 1.2), box(STONE, (0.5, 0.06, 0), (0.06, 0.06, 0.06)).paired())
    m.pair("door", "body", (0.47, 0, 0),
           *(plate(WOOD, (x, 0.05), (x + 0.08, 0.05), (x + 0.08, 1.1 - 0.4 * x), (x + 0.04, 1.17 - 0.4 * x),
                   (x, 1.1 - 0.4 * x), thickness=0.02)
             for x in (0.01, 0.13, 0.25, 0.37)),
           *(box(IRON, (0.24, y, 0.015), (0.235, 0.025, 0.008)) for y in (0.3, 0.8)),
           gem(glow("#7df0ff"), (0.05, 0.58, 0.03), 0.045))
    m.clips["spring"] = keyed((0, REST), (0.85, stance(door=turn(y=-22))), (1, stance(door=turn(y=-88))))
    return m


def jump_stomper() -> Model:
    return _model(box(STONE, (0, 0.3, 0), (0.48, 0.22, 0.12)), box(IRON, (0, 0.52, 0), (0.5, 0.03, 0.13)),
                  eyes("#ff4b33", (0.17, 0.36, 0.115), 0.075, INK, splay=0),
                  box(INK, (0, 0.17, 0.12), (0.24, 0.045, 0.005)),
                  *(box(BONE, (x / 11, 0.185, 0.124), (0.035, 0.03, 0.005)) for x in range(-2, 3)),
                  *(spike(IRON, (x / 7, 0.09, 0), (0, -0.09, 0), 0.08) for x in range(-3, 4)))


def jump_flames() -> Model:
    """Two dragons' heads, whose breath meets just above the origin."""
    m = _model((blob(RED, (0.56, 0.1, 0), (0.1, 0.085, 0.08)) + limb(RED, (0.54, 0.08, 0, 0.06), (0.42, 0.08, 0, 0.05))
                + spike(BONE, (0.58, 0.16, 0), (0.08, 0.13, 0), 0.03)
                + gem(glow("#ffe94d"), (0.52, 0.14, 0.065), 0.022)).paired())
    m.pair("fire", "body", (0.43, 0.08, 0), flame(ORIGIN, 0.5).scaled(0.6, 1, 0.6).turned(z=90).moved(0.38, 0.08))
    m.clips["spring"] = keyed((0, stance(fire=grow(0.15))), (1, REST))
    return m


def jump_flag() -> Model:
    m = _model(lathe(IRON, (0.09, 0), (0.03, 0.05)), limb(CREAM, (0, 0, 0, 0.014), (0, 1, 0, 0.012)),
               gem(GOLD, (0, 1.03, 0), 0.04))
    m.part("cloth", "body", (0, 0.8, 0),
           *(box((CREAM, INK)[(x + y) % 2], (0.05 + 0.08 * x, 0.93 - 0.08 * y, 0), (0.04, 0.04, 0.005))
             for x in range(5) for y in range(3)))
    m.clips["idle"] = steady(4, stance(cloth=turn(y=360)))
    return m


def jump_coin() -> Model:
    return _spinning(lathe((GOLD, "#d9931a", GOLD), (0.4, -0.08), (0.5, -0.04), (0.5, 0.04), (0.4, 0.08),
                           sides=12).turned(90),
                     gem(glow("#fff3b0"), ORIGIN, (0.2, 0.28, 0.17)))


def jump_heart() -> Model:
    return _spinning(blob(RED, (0.24, 0.2, 0), (0.3, 0.3, 0.2)).paired(),
                     limb(RED, (0, 0.12, 0, 0.53), (0, -0.55, 0, 0), sides=8).scaled(z=0.36))


def jump_clock() -> Model:
    return _spinning(lathe("#3d9bff", (0.48, -0.1), (0.48, 0.1), sides=12).turned(90),
                     lathe(CREAM, (0.39, -0.12), (0.39, 0.12), sides=12).turned(90),
                     box(GOLD, (0, 0.54, 0), (0.12, 0.07, 0.07)),
                     box(INK, (0, 0.14, 0), (0.03, 0.17, 0.135)), box(INK, (0.1, 0, 0), (0.12, 0.03, 0.135)))
