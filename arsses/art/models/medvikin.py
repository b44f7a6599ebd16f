"""The Medvikin deck of Monster Cards: bear clans, their beasts and their gear."""

from arsses.art.features import BONE, GOLD, INK, eyes, flame, spike, spikes
from arsses.art.motion import move, stance, turn, walk
from arsses.art.pieces import piece, still
from arsses.art.rig import Model
from arsses.art.shapes import Paint, Shape, blob, box, gem, glow, join, lathe, limb, plate, rock

STEEL, WOOD, BLUE, ICE, RED = "#c3cedb", "#8a5a33", "#2f6fb5", "#a9e2f7", "#c8372d"
RUNE = glow("#7df3ff")
_HAND = (0.33, 0.38, 0.17)

# fmt: off


def _bear(fur: Paint, muzzle: Paint, cloth: Paint, *, hat: Shape, right: Shape, left: Shape | None = None,
          back: Shape | None = None, girth: float = 1.0, iris: Paint = "#ffe9a8") -> Model:
    """A bear on its hind legs. What it holds is given upright, about the grip."""
    m = Model()
    m.pair("leg", "root", (0.11, 0.26, 0),
           limb(fur, (0.11 * girth, 0.28, 0, 0.1), (0.14 * girth, 0.03, 0.01, 0.075)),
           gem(muzzle, (0.14 * girth, 0.035, 0.07), (0.08, 0.04, 0.12)))
    trunk = lathe((cloth, WOOD, fur, fur), (0.24, 0.17), (0.225, 0.31), (0.235, 0.36), (0.23, 0.52), (0.12, 0.66))
    trunk += gem(GOLD, (0, 0.335, 0.215), (0.06, 0.05, 0.03)) + gem(muzzle, (0, 0.48, 0.18), (0.14, 0.11, 0.06))
    m.part("body", "root", (0, 0.26, 0), (trunk + back if back else trunk).scaled(girth, 1, 0.9 * girth))
    m.part("head", "body", (0, 0.62, 0.03),
           blob(fur, (0, 0.74, 0.05), (0.19, 0.16, 0.17)),
           limb(muzzle, (0, 0.69, 0.15, 0.095), (0, 0.685, 0.29, 0.062), sides=6),
           gem(INK, (0, 0.72, 0.29), (0.05, 0.035, 0.035)),
           limb(fur, (0.165, 0.86, 0, 0.06), (0.165, 0.86, 0.05, 0.06), sides=6).paired(),
           gem(muzzle, (0.168, 0.865, 0.05), (0.035, 0.035, 0.01)).paired(),
           eyes(iris, (0.085, 0.78, 0.19), 0.034, INK), hat)
    m.pair("arm", "body", (0.22 * girth, 0.55, 0),
           limb((fur, cloth, fur), (0.19 * girth, 0.57, 0, 0.09), (0.33, 0.44, 0.02, 0.07), (0.33, 0.4, 0.1, 0.07),
                (0.33, 0.37, 0.22, 0.055)))
    m.part("weapon", "arm_r", (-_HAND[0], *_HAND[1:]), right.turned(12, 0, 10).moved(-_HAND[0], *_HAND[1:]))
    if left:
        m.part("guard", "arm_l", _HAND, left.moved(*_HAND))
    return piece(m, sway=stance(body=turn(2) + move(y=0.012), arm=turn(-5, 0, 4), head=turn(y=6)), stride=walk(35),
                 strike=stance(body=turn(20, 20), arm_r=turn(-35), weapon=turn(100)))


def _helm(horn: Paint = BONE) -> Shape:
    cap = lathe((GOLD, STEEL, STEEL), (0.165, 0.825), (0.16, 0.86), (0.11, 0.93), (0, 0.98)).moved(z=0.05)
    return cap + limb(horn, (0.11, 0.9, 0.07, 0.04), (0.24, 0.95, 0.08, 0.035), (0.25, 1.1, 0.1, 0), sides=4).paired()


def _shaft(length: float) -> Shape:
    return limb(WOOD, (0, -0.2, 0, 0.022), (0, length, 0, 0.022), sides=4)


def _axe(blade: Paint = STEEL) -> Shape:
    head = plate(blade, (0, 0.33), (-0.14, 0.2), (-0.2, 0.33), (-0.15, 0.5), (0, 0.39), thickness=0.03)
    return _shaft(0.44) + head


def _shield(face: Paint) -> Shape:
    disc = lathe((STEEL, STEEL, face, GOLD), (0.5, -0.03), (0.5, 0.03), (0.43, 0.04), (0.13, 0.08), (0, 0.18), sides=10)
    return (disc + box(BONE, (0, 0.05, 0), (0.42, 0.025, 0.05)).around(4)).turned(90)


def _cape(paint: Paint) -> Shape:
    return plate(paint, (-0.2, 0.63, -0.16), (0.2, 0.63, -0.16), (0.3, 0.08, -0.34), (-0.3, 0.08, -0.34))


def medvikin_jarl() -> Model:
    """The Hero: crowned, caped, with a sword."""
    crown = lathe(GOLD, (0.12, 0.86), (0.135, 0.93)) + spike(GOLD, (0, 0.92, 0.11), (0, 0.13, 0.03), 0.04).around(5)
    sword = plate(RUNE, (-0.04, 0.08), (0.04, 0.08), (0.05, 0.52), (0, 0.64), (-0.05, 0.52), thickness=0.025)
    sword += box(GOLD, (0, 0.07, 0), (0.11, 0.02, 0.03)) + _shaft(0.06).scaled(y=0.5)
    return _bear("#7a4c2c", "#e3c398", BLUE, hat=crown.moved(z=0.05), right=sword, back=_cape(BLUE), girth=1.08,
                 left=_shield(BLUE).scaled(0.36, 0.36, 0.36).moved(z=0.07))


def cub_scout() -> Model:
    cap = limb(("#3f8f5a", "#3f8f5a"), (0, 0.84, 0.05, 0.15), (0, 0.97, 0, 0.07), (0, 0.98, -0.18, 0), sides=6)
    feather = spike(RED, (0.09, 0.9, 0.08), (0.08, 0.2, -0.06), 0.03)
    pack = box(WOOD, (0, 0.48, -0.28), (0.16, 0.13, 0.08))
    return _bear("#d29a52", "#fbe8c4", "#3f8f5a", hat=cap + feather, back=pack, girth=0.8,
                 right=_shaft(0.45) + gem(STEEL, (0, 0.52, 0), (0.05, 0.12, 0.02)))


def shieldbearer() -> Model:
    hammer = _shaft(0.3) + box(STEEL, (0, 0.3, 0), (0.1, 0.06, 0.06))
    return _bear("#6f7480", "#d9dbe0", BLUE, hat=_helm(), right=hammer, girth=1.1,
                 left=_shield(BLUE).scaled(0.62, 0.68, 0.5).moved(-0.1, -0.03, 0.1))


def berserker() -> Model:
    mane = spikes(RED, (0, 0.88, 0.13), (0, 0.84, -0.08), 4, (0, 0.2, -0.05), 0.055)
    pads = spikes(BONE, (0.2, 0.62, 0.05), (0.2, 0.62, -0.05), 2, (0.14, 0.13, 0), 0.04).paired()
    return _bear("#8f4526", "#efc79a", RED, hat=mane, right=_axe(), left=_axe().scaled(x=-1).turned(12, 0, -10),
                 back=pads, iris="#ff8a5c")


def rune_seer() -> Model:
    hood = lathe(("#ffffff", "#5b4bb0", "#5b4bb0"), (0.2, 0.82), (0.15, 0.87), (0.07, 1.02), (0, 1.18)).moved(z=0.04)
    staff = _shaft(0.5) + gem(RUNE, (0, 0.6, 0), (0.07, 0.12, 0.07))
    staff += limb(BONE, (0, 0.44, 0, 0.025), (0.11, 0.54, 0, 0.02), (0.08, 0.72, 0, 0), sides=3).paired()
    robe = lathe("#5b4bb0", (0.32, 0.03), (0.24, 0.3))
    return _bear("#b9a98f", "#f5eedd", "#5b4bb0", hat=hood, right=staff, back=robe, girth=0.88, iris="#7df3ff")


def elder_ursa() -> Model:
    antler = limb(RUNE, (0.08, 0.86, 0.05, 0.03), (0.22, 1.02, 0.03, 0.025), (0.24, 1.24, 0, 0), sides=4)
    antler += spike(RUNE, (0.2, 1, 0.03), (0.2, 0.1, 0), 0.028)
    antler += spike(RUNE, (0.17, 0.97, 0.04), (-0.07, 0.17, 0), 0.025)
    maul = _shaft(0.4) + rock(ICE, (0, 0.44, 0), (0.17, 0.11, 0.11))
    shards = spikes(ICE, (0.2, 0.6, 0.06), (0.17, 0.6, -0.1), 3, (0.16, 0.17, 0), 0.06).paired()
    return _bear("#f1f5fa", "#b9cfe3", "#1f3f73", hat=antler.paired(), right=maul, back=shards + _cape("#1f3f73"),
                 girth=1.25, iris="#7df3ff")


def frost_raven() -> Model:
    black, sheen = "#2b3350", "#4a67a8"
    m = Model()
    m.part("body", "root", (0, 0.5, 0),
           limb(black, (0, 0.3, -0.2, 0.03), (0, 0.42, -0.04, 0.15), (0, 0.58, 0.06, 0.14), (0, 0.7, 0.1, 0.07),
                sides=6),
           gem(ICE, (0, 0.52, 0.15), (0.1, 0.14, 0.06)),
           plate(sheen, (0, 0.36, -0.14), (-0.16, 0.12, -0.36), (0, 0.04, -0.44), (0.16, 0.12, -0.36)),
           limb(GOLD, (0.06, 0.34, 0.02, 0.02), (0.07, 0.2, 0.06, 0.018), (0.07, 0.17, 0.15, 0), sides=3).paired())
    m.part("head", "body", (0, 0.68, 0.1),
           blob(black, (0, 0.77, 0.12), 0.125), spike(GOLD, (0, 0.75, 0.2), (0, -0.05, 0.22), 0.06),
           eyes("#7df3ff", (0.065, 0.8, 0.21), 0.03, black, 35),
           spikes(ICE, (0, 0.87, 0.14), (0, 0.83, 0.04), 3, (0, 0.13, -0.1), 0.035))
    tips = ((0.58, 0.95), (0.62, 0.76), (0.55, 0.6), (0.42, 0.48), (0.27, 0.42))
    m.pair("wing", "body", (0.1, 0.6, 0),
           plate(sheen, (0.1, 0.62), (0.28, 0.84), (0.46, 0.86), (0.44, 0.62), (0.12, 0.46), thickness=0.04),
           join(limb((black, ICE), (0.24, 0.7, 0, 0.03), (0.06 + 0.76 * x, 0.18 + 0.75 * y, 0, 0.06), (x, y, 0, 0),
                     sides=3) for x, y in tips))
    return piece(m, beat=0.8, sway=stance(body=move(y=-0.03), wing=turn(z=18)), stride=stance(wing=turn(z=35)),
                 strike=stance(body=turn(45), wing=turn(y=50)))


def tundra_tusker() -> Model:
    wool, dark = "#8b5e3c", "#563722"
    m = Model()
    m.part("body", "root", (0, 0.45, 0),
           blob(wool, (0, 0.52, -0.08), (0.3, 0.3, 0.42)), gem("#f1f5fa", (0, 0.78, -0.05), (0.24, 0.12, 0.34)),
           spikes(dark, (0.26, 0.42, 0.12), (0.24, 0.42, -0.3), 4, (0.03, -0.24, 0), 0.08).paired(),
           spikes(ICE, (0, 0.84, 0.05), (0, 0.78, -0.26), 3, (0, 0.2, -0.06), 0.06))
    for name, z in (("fore", 0.14), ("hind", -0.3)):
        m.pair(name, "root", (0.17, 0.35, z),
               limb((dark, BONE), (0.17, 0.38, z, 0.11), (0.18, 0.05, z, 0.09), (0.18, 0, z, 0.1)))
    m.part("head", "body", (0, 0.6, 0.25),
           blob(wool, (0, 0.66, 0.33), (0.2, 0.22, 0.18)), eyes("#ffe9a8", (0.1, 0.7, 0.47), 0.034, dark, 30),
           limb(dark, (0, 0.6, 0.45, 0.085), (0, 0.42, 0.56, 0.065), (0, 0.24, 0.55, 0.05), (0, 0.18, 0.65, 0.035)),
           gem(dark, (0.24, 0.68, 0.27), (0.12, 0.15, 0.03)).paired(),
           limb(BONE, (0.11, 0.53, 0.42, 0.045), (0.22, 0.35, 0.55, 0.045), (0.3, 0.4, 0.72, 0.035),
                (0.24, 0.62, 0.8, 0), sides=4).paired())
    step = turn(25)
    return piece(m, beat=2, sway=stance(body=move(y=0.01), head=turn(4, 6)),
                 stride=stance(fore_l=step, fore_r=-step, hind_l=-step, hind_r=step),
                 strike=stance(head=turn(-35), body=turn(-8)))


def ice_rampart() -> Model:
    blocks = join(rock(ICE, (x, 0.22, z), (0.25, 0.22, 0.25)) for x in (-0.24, 0.24) for z in (-0.2, 0.2))
    shard = limb((ICE, "#f1fbff"), (0.22, 0.3, 0.2, 0.17), (0.25, 0.6, 0.22, 0.14), (0.28, 0.8, 0.24, 0), sides=4)
    return still(blocks + shard.around(4) + limb(RUNE, (0, 0.3, 0, 0.15), (0, 0.75, 0, 0.12), (0, 0.98, 0, 0), sides=4))


def hearth() -> Model:
    log = limb(WOOD, (0.32, 0.06, 0, 0.06), (0, 0.25, 0, 0.05))
    return still(gem("#7d8694", (0, 0.08, 0.42), 0.13).around(9) + log.around(5) + flame((0, 0.25, 0), 0.7))


def mead_horn() -> Model:
    return still(limb((BONE, GOLD, BONE, BONE, GOLD), (-0.5, 0.42, 0, 0), (-0.36, 0.16, 0, 0.07), (-0.26, 0.12, 0, 0.1),
                      (0.1, 0.2, 0, 0.16), (0.3, 0.52, 0, 0.21), (0.33, 0.62, 0, 0.24), sides=7)
                 + blob("#fff3c4", (0.33, 0.64, 0), (0.2, 0.1, 0.2), sides=6))


def round_shield() -> Model:
    return still(_shield(BLUE).moved(y=0.5))


def rune_stone() -> Model:
    strokes = (((-0.05, 0.2), (-0.05, 0.8)), ((-0.05, 0.8), (0.13, 0.64)), ((0.13, 0.64), (-0.05, 0.5)),
               ((-0.05, 0.5), (0.14, 0.24)))
    rune = join(limb(RUNE, (*a, 0.18, 0.03), (*b, 0.18, 0.03), sides=4) for a, b in strokes)
    return still(rock("#66708a", (0, 0.5, 0), (0.34, 0.5, 0.16)) + rune)


def war_horn() -> Model:
    horn = limb((GOLD, RED, WOOD, GOLD, WOOD, GOLD), (-0.44, 0.72, 0, 0.05), (-0.46, 0.62, 0, 0.035),
                (-0.42, 0.34, 0, 0.06), (-0.2, 0.16, 0, 0.085), (-0.12, 0.15, 0, 0.095), (0.14, 0.32, 0, 0.13),
                (0.24, 0.48, 0, 0.26), sides=7)
    blast = join(spike(RUNE, (0.3 + 0.2 * x, 0.62 - 0.12 * x, 0), (0.12 + 0.16 * x, 0.26 - 0.1 * x, 0), 0.04)
                 for x in (-1, 0, 1))
    return still(horn + blast)


def avalanche() -> Model:
    peak = lathe(("#66708a", "#f1fbff"), (0.46, 0), (0.2, 0.6), (0, 1), sides=5).moved(x=-0.14, z=-0.1)
    slide = ((0.04, 0.6, 0.08, 0.09), (0.16, 0.4, 0.16, 0.13), (0.34, 0.2, 0.2, 0.2), (0.06, 0.12, 0.34, 0.13))
    return still(peak + join(blob("#f1fbff", (x, y, z), radius, sides=6) for x, y, z, radius in slide))


def thick_hide() -> Model:
    half = ((0.14, 0.98), (0.2, 0.8), (0.48, 0.88), (0.3, 0.58), (0.3, 0.38), (0.5, 0.1), (0.16, 0.16))
    pelt = plate("#8b5e3c", (0, 0.5), (0, 1), *half, (0, 0), thickness=0.06).paired()
    toes = join(gem(BONE, (x, y, 0.04), (0.05, 0.07, 0.03)) for x, y in ((0.055, 0.66), (0.16, 0.57))).paired()
    return still(pelt + toes + blob(BONE, (0, 0.43, 0.04), (0.14, 0.12, 0.03), sides=6))
