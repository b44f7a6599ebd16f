"""The Rak'j deck of Monster Cards: the desert swarm and its hexes."""

from arsses.art.features import BONE, GOLD, INK, eyes, spike, spikes
from arsses.art.motion import Stance, grow, move, stance, turn
from arsses.art.pieces import piece, still
from arsses.art.rig import Model
from arsses.art.shapes import Paint, Shape, blob, gem, glow, join, lathe, limb, plate
from arsses.geometry.pose import Vec3

SAND, RUST, PLUM, TEAL, AMBER = "#e2b269", "#c4502a", "#4a2140", "#1fa89a", "#f59a23"
SUN, VENOM = glow("#ffd54a"), glow("#a6ff4d")
_SCUTTLE: Stance = stance(legs_l=turn(y=18), legs_r=turn(y=-18), body=turn(z=4))

# fmt: off


def _legs(m: Model, paint: Paint, height: float, spread: float, *rows: float) -> None:
    m.pair("legs", "root", (0.08, height, 0), *(
        limb(paint, (0.08, height, z, 0.035), (0.65 * spread, height + 0.12, 1.5 * z, 0.032), (spread, 0, 2 * z, 0.008),
             sides=3) for z in rows))


def _bug_head(m: Model, shell: Paint, iris: Paint, at: Vec3, size: float, *more: Shape) -> None:
    head = blob(shell, (0, 0, 0), (1, 0.85, 0.9), sides=6) + eyes(iris, (0.48, 0.2, 0.66), 0.32, INK, 25)
    head += limb(BONE, (0.45, -0.45, 0.5, 0.2), (0.55, -0.7, 1.1, 0.15), (0.12, -0.8, 1.5, 0), sides=3).paired()
    head += limb(PLUM, (0.3, 0.7, 0.1, 0.08), (0.6, 1.6, 0.2, 0.07), (1.2, 1.9, 0.7, 0), sides=3).paired()
    m.part("head", "body", at, head.scaled(size, size, size).moved(*at), *more)


def _sun(at: Vec3, radius: float) -> Shape:
    disc = lathe((GOLD, SUN), (0.6, -0.05), (0.6, 0.05), (0, 0.2), sides=10)
    rays = spike(AMBER, (0, 0, 0.55), (0, 0, 0.45), 0.15).around(10)
    return (disc + rays).turned(90).scaled(radius, radius, radius).moved(*at)


def rakj_oracle() -> Model:
    """The Hero: a robed insect priest under a sun."""
    m = Model()
    m.part("body", "root", (0, 0.3, 0),
           lathe((GOLD, RUST, GOLD, PLUM, TEAL), (0.3, 0), (0.28, 0.05), (0.13, 0.4), (0.13, 0.45), (0.2, 0.6),
                (0.06, 0.68)),
           plate(BONE, (-0.05, 0.4, 0.135), (0.05, 0.4, 0.135), (0.09, 0.06, 0.275), (-0.09, 0.06, 0.275)),
           _sun((0, 0.84, -0.12), 0.3))
    _bug_head(m, SAND, "#7dffe0", (0, 0.77, 0.04), 0.14)
    m.pair("arm", "body", (0.17, 0.58, 0),
           limb((RUST, SAND), (0.16, 0.58, 0, 0.05), (0.28, 0.43, 0.08, 0.075), (0.32, 0.46, 0.2, 0.025)))
    m.part("staff", "arm_r", (-0.32, 0.46, 0.2),
           limb(PLUM, (-0.32, 0.02, 0.2, 0.018), (-0.34, 0.86, 0.2, 0.018), sides=4), gem(VENOM,
                (-0.34, 0.95, 0.2), 0.07),
           limb(GOLD, (0, 0, 0, 0.025), (0.1, 0.08, 0, 0.02), (0.07, 0.22, 0, 0), sides=3).paired()
                .moved(-0.34, 0.84, 0.2))
    return piece(m, beat=1.8, sway=stance(body=move(y=0.012), arm=turn(-6), head=turn(y=8)),
                 stride=stance(body=turn(z=6)), strike=stance(body=turn(15), arm_r=turn(-30), staff=turn(95)))


def dune_skitter() -> Model:
    m = Model()
    m.part("body", "root", (0, 0.3, 0), blob(PLUM, (0, 0.3, 0), (0.13, 0.11, 0.17), sides=6),
           blob(AMBER, (0, 0.44, -0.24), (0.22, 0.22, 0.24)),
           spikes(RUST, (0, 0.62, -0.14), (0, 0.6, -0.36), 3, (0, 0.14, -0.04), 0.05))
    _legs(m, PLUM, 0.3, 0.48, 0.12, 0, -0.12)
    _bug_head(m, RUST, "#fff6a8", (0, 0.42, 0.2), 0.18)
    return piece(m, beat=0.7, sway=stance(body=move(y=0.015), head=turn(y=10)), stride=_SCUTTLE,
                 strike=stance(head=turn(20) + move(z=0.1)))


def glass_scorpion() -> Model:
    glass, deep = "#6fe0d0", "#16776f"
    m = Model()
    m.part("body", "root", (0, 0.2, 0), *(gem(glass, (0, 0.24, z), (0.22, 0.15, 0.19)) for z in (0.08, -0.08, -0.22)))
    _legs(m, deep, 0.2, 0.42, 0.03, -0.07, -0.17)
    _bug_head(m, TEAL, "#ffe94d", (0, 0.28, 0.22), 0.13)
    joints = ((0.3, -0.36), (0.46, -0.44), (0.63, -0.44), (0.78, -0.35), (0.86, -0.2))
    m.part("tail", "body", (0, 0.26, -0.3),
           *(gem((glass, TEAL)[i % 2], (0, y, z), (0.1, 0.13, 0.12)) for i, (y, z) in enumerate(joints)),
           limb((RUST, VENOM), (0, 0.87, -0.14, 0.04), (0, 0.85, -0.03, 0.08), (0, 0.68, 0.12, 0)))
    m.pair("claw", "body", (0.15, 0.24, 0.12),
           limb(deep, (0.15, 0.24, 0.12, 0.04), (0.34, 0.26, 0.22, 0.04), sides=4), gem(glass, (0.35, 0.28, 0.3), 0.12),
           spike(glass, (0.4, 0.28, 0.34), (-0.05, 0, 0.24), 0.06), spike(BONE, (0.3, 0.28, 0.34),
                (-0.06, 0, 0.17), 0.04))
    return piece(m, sway=stance(tail=turn(5, 0, 6), claw=turn(y=8)), stride=_SCUTTLE,
                 strike=stance(tail=turn(50), claw=turn(y=-25)))


def sun_wasp() -> Model:
    yellow = "#ffc62e"
    m = Model()
    m.part("body", "root", (0, 0.6, 0), blob(RUST, (0, 0.62, 0), 0.13, sides=6),
           *(limb(PLUM, (0.08, 0.56, z, 0.02), (0.2, 0.5, z + 0.1, 0.018), (0.15, 0.36, z + 0.14, 0), sides=3).paired()
             for z in (0.05, -0.03)))
    m.part("tail", "body", (0, 0.54, -0.06),
           limb((yellow, INK, yellow, INK, yellow, SUN), (0, 0.55, -0.06, 0.04), (0, 0.46, -0.14, 0.13),
                (0, 0.39, -0.15, 0.16), (0, 0.31, -0.12, 0.155), (0, 0.24, -0.07, 0.125), (0, 0.17, 0.03, 0.04),
                (0, 0.08, 0.22, 0), sides=7))
    _bug_head(m, yellow, "#ff6a4a", (0, 0.78, 0.09), 0.135)
    m.pair("wing", "body", (0.06, 0.68, -0.08),
           plate("#d9f3ff", (0.06, 0.68), (0.26, 0.92), (0.54, 1), (0.5, 0.8)).moved(z=-0.09),
           plate("#a9dcf0", (0.06, 0.66), (0.42, 0.74), (0.48, 0.58), (0.3, 0.54)).moved(z=-0.1))
    return piece(m, beat=0.3, sway=stance(wing=turn(y=22), body=move(y=0.006)), stride=stance(wing=turn(y=35)),
                 strike=stance(body=turn(-25), tail=turn(-55)))


def spitting_cobra() -> Model:
    scale = "#7a3fa0"
    m = Model()
    m.part("coil", "root", (0, 0, 0),
           limb(scale, (0.45, 0.1, -0.1, 0), (0.32, 0.06, 0.18, 0.055), (0, 0.08, 0.3, 0.08), (-0.27, 0.09, 0.12, 0.09),
                (-0.22, 0.1, -0.2, 0.1), (0.1, 0.11, -0.22, 0.1), (0.14, 0.15, 0.02, 0.1), (0, 0.22, 0.06, 0.09)))
    hood = ((0, 0.42), (0.2, 0.58), (0.29, 0.76), (0.2, 0.92), (0, 0.97))
    m.part("body", "root", (0, 0.2, 0.05),
           limb(SAND, (0, 0.18, 0.06, 0.095), (0, 0.4, 0.08, 0.085), (0, 0.65, 0, 0.08), (0, 0.86, 0.04, 0.07)),
           plate(scale, *hood, thickness=0.06).paired().moved(z=-0.03),
           gem(GOLD, (0.17, 0.73, 0), (0.07, 0.12, 0.02)).paired())
    m.part("head", "body", (0, 0.85, 0.04),
           blob(scale, (0, 0.91, 0.13), (0.125, 0.08, 0.17), sides=6), gem(RUST, (0, 0.81, 0.15), (0.09, 0.04, 0.14)),
           eyes("#a6ff4d", (0.07, 0.95, 0.22), 0.034, INK, 30),
           spike(BONE, (0.05, 0.88, 0.24), (0, -0.11, 0), 0.02).paired())
    return piece(m, beat=1.8, sway=stance(body=turn(z=8), head=turn(z=-8)), stride=stance(coil=turn(y=20)),
                 strike=stance(body=turn(35), head=turn(-30)))


def scarab_keeper() -> Model:
    m = Model()
    m.part("body", "root", (0, 0.25, 0), blob(GOLD, (0, 0.28, -0.06), (0.27, 0.14, 0.36), sides=6),
           blob("#1d5fa8", (0.11, 0.35, -0.1), (0.22, 0.21, 0.34)).paired())
    _legs(m, PLUM, 0.2, 0.5, 0.12, -0.02, -0.16)
    horn = limb(GOLD, (0, 0.4, 0.34, 0.05), (0, 0.54, 0.44, 0.04), (0, 0.68, 0.4, 0), sides=4)
    _bug_head(m, TEAL, "#fff6a8", (0, 0.3, 0.3), 0.15, horn)
    m.part("sun", "body", (0, 0.8, -0.05), _sun((0, 0.8, -0.05), 0.24))
    return piece(m, beat=2, sway=stance(sun=move(y=0.03) + turn(z=18)), stride=_SCUTTLE,
                 strike=stance(head=turn(-30), sun=grow(1.4)))


def mantis_reaver() -> Model:
    green, pale = "#6faa35", "#d5e88a"
    m = Model()
    _legs(m, "#3f6b24", 0.3, 0.4, 0.04, -0.12)
    m.part("body", "root", (0, 0.32, 0),
           limb((green, pale, green, green), (0, 0.42, -0.52, 0), (0, 0.32, -0.26, 0.14), (0, 0.34, 0, 0.07),
                (0, 0.66, 0.07, 0.1), (0, 0.8, 0.1, 0.04), sides=6),
           plate(RUST, (0.03, 0.62, -0.03), (0.34, 0.66, -0.36), (0.3, 0.46, -0.48), (0.06, 0.44, -0.22)).paired())
    _bug_head(m, green, "#ff6a4a", (0, 0.88, 0.13), 0.135)
    m.pair("arm", "body", (0.08, 0.68, 0.08),
           limb(green, (0.08, 0.68, 0.08, 0.04), (0.26, 0.54, 0.16, 0.045), (0.36, 0.84, 0.24, 0.04), sides=4),
           plate(BONE, (0.36, 0.78, 0.26), (0.34, 0.9, 0.22), (0.46, 0.82, 0.4), (0.49, 0.6, 0.48), (0.42, 0.36, 0.46),
                 (0.42, 0.64, 0.37), thickness=0.03))
    return piece(m, sway=stance(body=turn(z=4), arm=turn(-8), head=turn(z=-10)), stride=_SCUTTLE,
                 strike=stance(body=turn(20), arm=turn(45, -25)))


def sand_wyrm() -> Model:
    m = Model()
    m.part("dune", "root", (0, 0, 0), lathe(SAND, (0.46, 0), (0.3, 0.1), (0.2, 0.12), sides=9),
           limb(RUST, (0.3, 0, -0.2, 0.09), (0.42, 0.22, -0.24, 0.07), (0.34, 0.44, -0.24, 0)))
    m.part("body", "root", (0, 0.05, 0),
           limb((RUST, PLUM, RUST, PLUM, RUST, PLUM), (0, 0.04, 0, 0.2), (0, 0.24, -0.08, 0.21), (0, 0.3, -0.1, 0.18),
                (0, 0.52, -0.15, 0.21), (0, 0.59, -0.15, 0.18), (0, 0.8, -0.08, 0.21), (0, 0.88, 0, 0.17), sides=7),
           spikes(GOLD, (0.17, 0.26, -0.1), (0.17, 0.76, -0.14), 3, (0.17, 0.06, -0.04), 0.055).paired())
    maw = lathe((RUST, GOLD, PLUM, SUN), (0.17, -0.14), (0.26, 0.1), (0.22, 0.17), (0.09, 0.1), (0, 0.13))
    maw += spike(BONE, (0, 0.15, 0.2), (0, 0.1, -0.1), 0.045).around(8)
    maw += spike(RUST, (0, 0.06, 0.22), (0, 0.2, 0.2), 0.08).turned(y=45).around(4)
    m.part("head", "body", (0, 0.86, 0), maw.turned(80).moved(0, 0.9, 0.08))
    return piece(m, beat=2.2, sway=stance(body=turn(3, 0, 5), head=turn(y=10)), stride=stance(body=move(y=-0.06)),
                 strike=stance(body=turn(38), head=grow(1.25)))


def sand_whirl() -> Model:
    return still(join(
        lathe((SAND, AMBER)[i % 2], (0.04 + 0.075 * i, 0.16 * i), (0.11 + 0.075 * i, 0.16 * i + 0.13))
             .turned(z=5 - 2 * i)
        .moved(x=0.06 * (-1) ** (i // 2)) for i in range(6)))


def sun_disc() -> Model:
    return still(_sun((0, 0.5, 0), 0.5) + gem(BONE, (0, 0.5, 0.08), (0.22, 0.11, 0.04)) + gem(PLUM,
                (0, 0.5, 0.12), 0.08))


def venom_flask() -> Model:
    return still(lathe((VENOM, VENOM, "#bfeee2", "#bfeee2", GOLD, RUST), (0.16, 0), (0.36, 0.2), (0.33, 0.42),
                (0.1, 0.62),
                       (0.1, 0.76), (0.16, 0.82), (0.08, 0.97)) + gem(PLUM, (0, 0.28, 0.32), (0.12, 0.15, 0.05)))


def brood_eggs() -> Model:
    egg = limb((RUST, AMBER, SUN), (0, 0, 0.26, 0.12), (0, 0.2, 0.29, 0.2), (0, 0.5, 0.32, 0.15),
                (0, 0.7, 0.34, 0), sides=6)
    return still(lathe(PLUM, (0.5, 0), (0.4, 0.1)) + egg.around(4) + egg.moved(z=-0.29).scaled(1, 1.4, 1))


def mirage() -> Model:
    trunk = limb(RUST, (0.16, 0.05, 0, 0.06), (0.1, 0.42, 0, 0.045), (-0.02, 0.76, 0, 0.035))
    frond = limb(TEAL, (0, 0, 0, 0.02), (0.2, 0.12, 0, 0.07), (0.44, -0.08, 0, 0), sides=3)
    pool = lathe((SAND, glow("#7fe3e0")), (0.5, 0), (0.42, 0.07), (0, 0.08), sides=9)
    return still(pool.turned(18) + trunk + frond.around(6).moved(-0.02, 0.78))


def sunken_skull() -> Model:
    skull = blob(BONE, (0, 0, 0), (0.3, 0.29, 0.27)) + gem(PLUM, (0, -0.12, 0.25), (0.04, 0.06, 0.03))
    skull += blob(PLUM, (0.125, 0.02, 0.21), (0.085, 0.09, 0.06), sides=6).paired()
    skull += limb(RUST, (0.24, 0.12, 0, 0.08), (0.44, 0.22, 0, 0.06), (0.42, 0.5, 0, 0)).paired()
    return still(lathe(SAND, (0.56, 0), (0.34, 0.15), (0, 0.2), sides=9) + skull.turned(z=-14).moved(y=0.42))


def sand_jaws() -> Model:
    jaw = limb(PLUM, (0.14, 0.1, 0, 0.11), (0.38, 0.42, 0, 0.1), (0.34, 0.74, 0, 0.065), (0.1, 0.98, 0, 0))
    teeth = spikes(BONE, (0.26, 0.34, 0), (0.31, 0.72, 0), 3, (-0.19, 0.02, 0), 0.05)
    glare = eyes("#a6ff4d", (0.09, 0.2, 0.2), 0.055, INK, 20)
    return still(lathe(SAND, (0.52, 0), (0.3, 0.13), (0, 0.16), sides=9) + (jaw + teeth).paired() + glare)


def amber_spires() -> Model:
    """About as wide as it is tall, to fill a cell as a Wall."""
    spire = limb((RUST, AMBER, SUN), (0, 0, 0, 0.17), (0, 0.12, 0, 0.15), (0, 0.7, 0, 0.11), (0, 1, 0, 0), sides=4)
    lesser = spire.scaled(0.85, 0.62, 0.85).turned(z=-12).moved(x=0.27).turned(y=30).around(5)
    return still(lathe(PLUM, (0.5, 0), (0.42, 0.06)) + spire + lesser)
