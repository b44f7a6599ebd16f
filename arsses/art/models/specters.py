"""The Specters, and the Knight's things. Each Specter leaves room for its nucleus at (0, 0.5, 0.1)."""

import numpy as np

from arsses.art.features import BONE, GOLD, INK, bat_wing, eyes, flame, spike, spikes
from arsses.art.motion import Stance, cycle, fighting_clips, grow, move, stance, steady, turn
from arsses.art.rig import Model
from arsses.art.shapes import Paint, Shape, blob, box, gem, glow, join, lathe, limb, plate
from arsses.geometry.pose import ORIGIN, Vec3

# fmt: off


def _claw(paint: Paint, wrist: Vec3, length: float) -> Shape:
    x, y, z = wrist
    return join(limb(paint, (x, y, z, 0.02), (x + spread, y + 0.02, z + 0.6 * length, 0.016),
                     (x + 1.2 * spread, y - 0.6 * length, z + length, 0), sides=3) for spread in (-0.05, 0, 0.05))


def _tail(paints: tuple[Paint, Paint], top: float, radius: float) -> Shape:
    return limb((paints[0], *paints), (0, top, 0, radius), (0.02, 0.6 * top, -0.04, 0.62 * radius),
                (-0.04, 0.28 * top, -0.12, 0.32 * radius), (0.06, 0, -0.24, 0), sides=6)


def _ribs(paint: Paint, width: float) -> Shape:
    """A cage that is open at the front."""
    return join(limb(paint, (0, y, -0.07, 0.02), (w, y, -0.02, 0.022), (w, y - 0.02, 0.09, 0.017),
                     (0.65 * w, y - 0.04, 0.16, 0), sides=3)
                for y, w in ((0.6, width), (0.52, 1.05 * width), (0.44, 0.85 * width))).paired()


def _skull(at: Vec3, size: float, fire: Paint) -> Shape:
    skull = blob(BONE, (0, 0.15, 0), (1, 0.95, 1)) + box(BONE, (0, -0.6, 0.42), (0.5, 0.25, 0.4))
    skull += (blob(INK, (0.4, 0.05, 0.76), (0.32, 0.32, 0.2), sides=6) + gem(glow(fire), (0.4, 0.05, 0.93), 0.18)
              ).paired()
    skull += gem(INK, (0, -0.35, 0.85), (0.12, 0.2, 0.12))
    skull += spikes(BONE, (-0.38, -0.8, 0.72), (0.38, -0.8, 0.72), 4, (0, -0.4, 0), 0.13)
    return skull.scaled(size, size, size).moved(*at)


def _haunt(m: Model, beat: float, windup: Stance, sway: Stance) -> Model:
    """Every Specter floats, rears up, lunges, and is drawn into its nucleus when it dies."""
    m.clips = fighting_clips(
        beat=beat, sway=stance(body=move(y=0.015), tail=turn(8, 0, 14), arm=turn(-6, 0, 8)) | sway,
        stride=stance(tail=turn(0, 0, 22), arm=turn(-12), head=turn(z=6)),
        windup=stance(body=turn(-10), head=turn(-14) + grow(1.15), tail=turn(-25)) | windup,
        strike=stance(root=move(z=0.4), body=turn(24), head=turn(-22) + grow(1.3), arm=turn(-25, -35), tail=turn(40)),
        droop=stance(arm=turn(45, 0, -15)),
        fallen=stance(body=turn(y=300) + grow(0.03), arm=turn(z=60)))
    return m


def specter_wisp() -> Model:
    """A round sheet of a ghost with a candle's flame for a topknot."""
    sheet, shade = "#d6f6ff", "#6cc4f0"
    m = Model()
    m.part("body", "root", (0, 0.5, 0),
           lathe((shade, sheet, sheet), (0.27, 0.28), (0.22, 0.38), (0.2, 0.55), (0.2, 0.7), sides=10).moved(z=-0.08),
           spike(shade, (0, 0.3, 0.2), (0, -0.14, 0.07), 0.08).around(8).moved(z=-0.08))
    m.part("tail", "body", (0, 0.3, -0.08), _tail((shade, glow("#9fe8ff")), 0.32, 0.15).moved(z=-0.06))
    m.part("head", "body", (0, 0.65, -0.05),
           blob(sheet, (0, 0.75, -0.05), (0.235, 0.2, 0.22), sides=10),
           plate(INK, (0.035, 0.75), (0.09, 0.72), (0.145, 0.76), (0.15, 0.84), thickness=0.07).moved(z=0.14).paired(),
           gem(glow("#5ff5ff"), (0.095, 0.765, 0.18), 0.024).paired(),
           blob(INK, (0, 0.665, 0.14), (0.06, 0.035, 0.03), sides=6),
           limb((sheet, shade, glow("#9fe8ff")), (0, 0.9, -0.05, 0.11), (0.02, 1, -0.08, 0.06),
                (-0.04, 1.06, -0.1, 0.03), (0.03, 1.13, -0.14, 0)))
    m.pair("arm", "body", (0.18, 0.58, -0.04),
           limb((sheet, sheet, shade), (0.16, 0.58, -0.04, 0.07), (0.3, 0.57, 0.04, 0.06), (0.34, 0.58, 0.15, 0.045),
                (0.33, 0.48, 0.22, 0)))
    return _haunt(m, 1.6, stance(arm=turn(-50, 0, 55) + grow(1.25)), {})


def specter_stalker() -> Model:
    """A wolf's shade with long forelegs, which slinks round behind its prey."""
    fur, dark, eye = "#58d68d", "#1f7a5a", "#f4ff5c"
    m = Model()
    m.part("body", "root", (0, 0.5, 0),
           blob(dark, (0, 0.62, -0.14), (0.24, 0.2, 0.17)), _ribs(fur, 0.15),
           spikes(fur, (0.1, 0.76, -0.16), (0.23, 0.66, -0.14), 3, (0.15, 0.14, -0.06), 0.055).paired())
    m.part("tail", "body", (0, 0.45, -0.1), _tail((dark, glow("#8dffb8")), 0.5, 0.12).moved(z=-0.13))
    m.part("head", "body", (0, 0.7, 0),
           blob(fur, (0, 0.8, 0.04), (0.15, 0.125, 0.14)),
           limb(fur, (0, 0.78, 0.1, 0.085), (0, 0.76, 0.32, 0.045), sides=4), gem(INK, (0, 0.785, 0.33), 0.035),
           limb(dark, (0, 0.71, 0.07, 0.06), (0, 0.64, 0.27, 0.025), sides=4),
           spikes(BONE, (0.045, 0.735, 0.17), (0.028, 0.735, 0.29), 3, (0, -0.06, 0), 0.016).paired(),
           eyes(eye, (0.075, 0.85, 0.14), 0.036, dark),
           spike(dark, (0.09, 0.88, 0), (0.08, 0.21, -0.04), 0.065).paired(),
           spikes(fur, (0.12, 0.75, 0), (0.13, 0.81, 0), 2, (0.13, -0.04, -0.03), 0.04).paired())
    m.pair("arm", "body", (0.2, 0.63, -0.08),
           limb((dark, fur), (0.2, 0.63, -0.08, 0.07), (0.36, 0.46, -0.04, 0.04), (0.3, 0.36, 0.16, 0.045)),
           _claw(glow("#d9ffe6"), (0.3, 0.36, 0.17), 0.19))
    return _haunt(m, 1.0, stance(arm=turn(-95, 0, 25) + grow(1.2)), stance(head=turn(y=14)))


def specter_banshee() -> Model:
    """A wailing woman whose hair streams out like a fan."""
    gown, hair, skin = "#ff8fd0", "#b23a9c", "#ffe6f6"
    lock = limb((hair, hair, glow("#ff9df0")), (0, 0.06, 0, 0.05), (0.03, 0.18, -0.03, 0.05),
                (-0.02, 0.27, -0.05, 0.03), (0.03, 0.37, -0.07, 0), sides=4)
    m = Model()
    m.part("body", "root", (0, 0.5, 0),
           lathe((gown, gown, skin), (0.06, 0.44), (0.085, 0.58), (0.12, 0.66), (0.03, 0.72)).scaled(z=0.6))
    m.part("tail", "body", (0, 0.45, 0),
           lathe((hair, gown, gown), (0.23, 0.12), (0.19, 0.19), (0.11, 0.36), (0.05, 0.46)).moved(z=-0.03),
           spike(hair, (0, 0.14, 0.17), (0, -0.14, 0.09), 0.065).around(8).moved(z=-0.03))
    m.part("head", "body", (0, 0.7, 0),
           blob(skin, (0, 0.82, 0.02), (0.095, 0.135, 0.09)), blob(hair, (0, 0.86, -0.025), (0.12, 0.125, 0.1)),
           blob(INK, (0, 0.765, 0.095), (0.032, 0.055, 0.02), sides=6),
           plate(INK, (0.015, 0.875), (0.025, 0.84), (0.075, 0.835), thickness=0.03).moved(z=0.098).paired())
    m.part("hair", "head", (0, 0.84, -0.04),
           join(lock.turned(z=angle) for angle in range(-105, 106, 30)).moved(0, 0.84, -0.04))
    m.pair("arm", "body", (0.1, 0.65, 0),
           limb(skin, (0.1, 0.65, 0, 0.028), (0.24, 0.56, 0.03, 0.022), (0.36, 0.58, 0.1, 0.02), sides=4),
           plate(gown, (0.23, 0.56, 0.03), (0.1, 0.64, 0), (0.17, 0.4, 0), (0.29, 0.27, 0.03), (0.35, 0.57, 0.09)),
           _claw(skin, (0.36, 0.58, 0.1), 0.1))
    return _haunt(m, 2.0, stance(arm=turn(0, 0, 60), hair=grow(1.4)), stance(hair=turn(z=9) + grow(1.06)))


def specter_warden() -> Model:
    """An empty suit of armour with a horned helm and an axe."""
    steel, dark, fire = "#aebfe0", "#4a5a8c", glow("#ffb13d")
    m = Model()
    m.part("body", "root", (0, 0.5, 0),
           lathe((dark, steel, steel), (0.12, 0.34), (0.15, 0.42), (0.24, 0.64), (0.12, 0.73), sides=6)
           .scaled(z=0.55).moved(z=-0.06),
           plate(steel, (0.02, 0.36), (0.15, 0.37), (0.2, 0.22), (0.08, 0.18), thickness=0.05).paired())
    m.part("tail", "body", (0, 0.35, -0.05), _tail((dark, glow("#8fb0ff")), 0.36, 0.11).moved(z=-0.06))
    m.part("head", "body", (0, 0.72, -0.02),
           lathe((steel, steel, dark), (0.125, 0.73), (0.115, 0.88), (0.08, 0.95), (0, 0.99)).moved(z=-0.02),
           box(INK, (0, 0.85, 0.085), (0.085, 0.024, 0.02)), box(INK, (0, 0.8, 0.09), (0.018, 0.06, 0.015)),
           gem(fire, (0.045, 0.85, 0.105), (0.032, 0.018, 0.014)).paired(),
           limb(GOLD, (0.1, 0.89, -0.02, 0.04), (0.21, 0.93, -0.02, 0.032), (0.22, 1.09, 0, 0)).paired())
    m.pair("arm", "body", (0.24, 0.67, -0.04),
           blob(steel, (0.28, 0.68, -0.04), (0.13, 0.09, 0.12), sides=6),
           spike(GOLD, (0.32, 0.73, -0.04), (0.09, 0.12, 0), 0.035),
           limb((dark, steel), (0.35, 0.53, -0.02, 0.04), (0.36, 0.47, 0.06, 0.065), (0.36, 0.45, 0.17, 0.055)))
    m.part("axe", "arm_r", (-0.36, 0.45, 0.15),
           limb(dark, (-0.36, 0.22, 0.15, 0.016), (-0.4, 0.92, 0.2, 0.016), sides=4),
           plate(steel, (-0.39, 0.8), (-0.39, 0.86), (-0.55, 0.97), (-0.6, 0.8), (-0.53, 0.65)).moved(z=0.19))
    return _haunt(m, 2.4, stance(arm_r=turn(-70, 0, 15) + move(y=0.12), axe=turn(35)), {})


def specter_phantom() -> Model:
    """A grinning mask in a jester's cap, with two loose gloves and hardly any body."""
    cloth, dark = "#b58cff", "#5b35b8"
    m = Model()
    m.part("body", "root", (0, 0.5, 0),
           spike(GOLD, (0, 0.68, 0.04), (0, -0.05, 0.17), 0.05).around(9),
           plate(dark, (0, 0.68, -0.08), (0.2, 0.64, -0.04), (0.27, 0.33, -0.06), (0.1, 0.4, -0.1),
                 (0, 0.28, -0.12)).paired())
    m.part("tail", "body", (0, 0.36, 0),
           join(gem(glow(paint), (x, y, 0), (r, 1.5 * r, r)) for paint, x, y, r in
                ((cloth, 0, 0.28, 0.06), ("#ffd75c", 0.04, 0.14, 0.042), (cloth, -0.02, 0.04, 0.027))))
    m.part("head", "body", (0, 0.7, 0),
           blob("#fff8ee", (0, 0.82, 0.02), (0.135, 0.155, 0.08)),
           plate(INK, (0, 0.765), (0, 0.715), (0.06, 0.735), (0.1, 0.8), thickness=0.03).moved(z=0.085).paired(),
           plate(INK, (0.06, 0.87), (0.018, 0.84), (0.06, 0.91), (0.105, 0.86), thickness=0.03).moved(z=0.085).paired(),
           limb((cloth, dark, cloth), (0.04, 0.92, -0.01, 0.08), (0.17, 1.05, -0.02, 0.06), (0.29, 1.04, 0, 0.035),
                (0.34, 0.93, 0.02, 0.008)).paired(),
           blob(glow("#ffd75c"), (0.345, 0.9, 0.02), 0.035, sides=5).paired())
    m.pair("arm", "body", (0.15, 0.6, 0),
           blob("#fff8ee", (0.38, 0.56, 0.1), (0.06, 0.06, 0.035), sides=6),
           join(spike("#fff8ee", (0.38, 0.57, 0.1), (x, y, 0.04), 0.026)
                for x, y in ((-0.12, 0.04), (-0.04, 0.16), (0.04, 0.17), (0.11, 0.12))),
           gem(dark, (0.38, 0.48, 0.09), (0.065, 0.035, 0.05)))
    return _haunt(m, 1.2, stance(arm=turn(-20, 0, 40) + grow(1.4)), stance(head=turn(z=16)))


def specter_brood() -> Model:
    """A bloated bell with three faces in it, trailing feelers."""
    flesh, dark = "#ffb066", "#d4552e"
    m = Model()
    m.part("body", "root", (0, 0.5, 0), blob(dark, (0, 0.54, -0.1), (0.2, 0.17, 0.14)))
    m.part("head", "body", (0, 0.62, -0.04),
           lathe((dark, flesh, flesh, flesh), (0.38, 0.62), (0.33, 0.69), (0.31, 0.83), (0.19, 0.97), (0, 1.02),
                 sides=10).scaled(z=0.75).moved(z=-0.06),
           _skull((0, 0.83, 0.13), 0.1, "#ff5a2a"), _skull(ORIGIN, 0.075, "#ff5a2a").turned(y=30)
           .moved(0.2, 0.77, 0.1).paired())
    m.part("tail", "body", (0, 0.5, -0.1), _tail((dark, glow("#ffd08a")), 0.44, 0.09).moved(z=-0.1))
    m.pair("arm", "body", (0.22, 0.62, 0),
           join(limb((flesh, dark, glow("#ffd08a")), (x, 0.64, z, 0.04), (x + 0.05, 0.45, z, 0.03),
                     (x - 0.02, 0.28, z + 0.04, 0.022), (x + 0.07, 0.1, z + 0.08, 0), sides=4)
                for x, z in ((0.16, 0.06), (0.28, -0.03), (0.2, -0.16))))
    return _haunt(m, 2.2, stance(arm=turn(-30, 0, 65)), stance(head=grow(1.07)))


def specter_king() -> Model:
    """The Hollow King: a crowned skull over an empty rib cage, on ragged wings."""
    robe, dark, fire = "#c22f55", "#4d1538", "#6dfff0"
    m = Model()
    m.part("body", "root", (0, 0.5, 0), _ribs(BONE, 0.13),
           limb(BONE, (0, 0.36, -0.07, 0.025), (0, 0.74, -0.05, 0.025)),
           plate(robe, (0, 0.7, -0.1), (0.24, 0.7, -0.05), (0.3, 0.2, -0.08), (0.17, 0.28, -0.12),
                 (0.1, 0.12, -0.14), (0, 0.25, -0.15)).paired(),
           blob(GOLD, (0.2, 0.69, -0.01), (0.1, 0.05, 0.09), sides=5).paired(),
           spikes(dark, (0.08, 0.7, -0.09), (0.2, 0.7, -0.06), 3, (0.09, 0.22, -0.04), 0.045).paired())
    m.part("tail", "body", (0, 0.38, -0.04), _tail((dark, glow(fire)), 0.38, 0.11).moved(z=-0.03))
    m.part("head", "body", (0, 0.72, 0), _skull((0, 0.83, 0.02), 0.11, fire),
           lathe(GOLD, (0.1, 0.9), (0.115, 0.95)).moved(z=0.02),
           spike(GOLD, (0, 0.94, 0.095), (0, 0.14, 0.035), 0.03).around(7).moved(z=0.02),
           gem(glow("#ff4d6d"), (0, 0.93, 0.135), 0.025))
    m.pair("wing", "body", (0.1, 0.66, -0.12),
           bat_wing(dark, robe, (0.1, 0.66, -0.12), (0.36, 0.98, -0.18),
                    (0.66, 0.8, -0.2), (0.58, 0.54, -0.18), (0.4, 0.42, -0.16), (0.14, 0.46, -0.13)))
    m.pair("arm", "body", (0.2, 0.66, 0),
           limb((robe, BONE), (0.2, 0.66, 0, 0.04), (0.31, 0.5, 0.05, 0.055), (0.33, 0.5, 0.19, 0.018)),
           _claw(BONE, (0.33, 0.5, 0.19), 0.14))
    return _haunt(m, 2.0, stance(arm=turn(-80, 0, 35), wing=turn(0, -20, 25) + grow(1.15)), stance(wing=turn(y=14)))


def light_sword() -> Model:
    """Held at the origin, with its blade along x, as a wand points."""
    blade = limb((glow("#9fe4ff"), glow("#e6faff"), glow("#ffffff")), (0, 0.1, 0, 0.034), (0, 0.3, 0, 0.042),
                 (0, 0.84, 0, 0.036), (0, 1, 0, 0), sides=4).turned(y=45).scaled(z=0.45)
    guard = limb(GOLD, (0, 0.09, 0, 0.022), (0.07, 0.09, 0, 0.016), (0.125, 0.14, 0, 0), sides=4).paired()
    grip = limb("#3d4a8a", (0, -0.07, 0, 0.015), (0, 0.08, 0, 0.017), sides=6) + gem(GOLD, (0, -0.085, 0), 0.028)
    sword = blade + guard + grip + gem(glow("#3fa9ff"), (0, 0.1, 0), 0.034)
    m = Model()
    m.part("body", "root", ORIGIN, sword.scaled(0.65, 1, 0.65).turned(z=-90))
    return m


def nucleus() -> Model:
    """A bright core inside two tumbling hoops. White, to be tinted."""
    hoop = lathe(glow("#ffffff"), (0.45, 0), (0.5, -0.025), (0.5, 0.025), (0.45, 0), sides=14)
    m = Model()
    m.part("body", "root", ORIGIN, blob(glow("#ffffff"), ORIGIN, 0.3, sides=6))
    m.part("hoops", "root", ORIGIN, hoop, hoop.turned(x=90))
    m.clips["idle"] = steady(2, stance(body=turn(y=-360), hoops=turn(360, 0, 360)))
    return m


def warden_guard() -> Model:
    """Two upright plates with a slit between them."""
    half = plate("#dbe4f7", (0.13, 0.5), (0.13, -0.5), (0.4, -0.3), (0.5, 0), (0.4, 0.3), thickness=0.08)
    m = Model()
    m.part("body", "root", ORIGIN, (half + box(glow("#ffb13d"), (0.13, 0, 0.02), (0.025, 0.5, 0.04))).paired())
    return m


def rite_candle() -> Model:
    """A tall candlestick. It burns in `idle`, and is out in `unlit`."""
    m = Model()
    m.part("body", "root", ORIGIN,
           lathe(GOLD, (0.12, 0), (0.03, 0.07), (0.018, 0.3), (0.04, 0.35), (0.018, 0.4), (0.02, 0.62), (0.09, 0.68),
                 sides=6),
           lathe(BONE, (0.04, 0.68), (0.036, 0.85), sides=6))
    m.part("fire", "body", (0, 0.85, 0), flame((0, 0.88, 0), 0.2))
    m.clips["idle"] = cycle(0.9, stance(fire=grow(1.12) + turn(y=30)), stance(fire=turn(z=6)))
    m.clips["unlit"] = cycle(1, {}, about=stance(fire=grow(0.05)))
    return m


def rite_circle() -> Model:
    """A five-pointed star in a ring of runes, on the ground. White, to be tinted."""
    light = glow("#ffffff")
    rings = join(lathe(light, (r, 0), (r + 0.006, 0), (r + 0.003, 0.002), (r, 0), sides=40) for r in (0.494, 0.44))
    chord = box(light, (0, 0.001, 0.44 * np.cos(0.4 * np.pi)), (0.44 * np.sin(0.4 * np.pi), 0.0005, 0.002))
    m = Model()
    m.part("body", "root", ORIGIN, rings, chord.around(5))
    m.part("runes", "root", ORIGIN, gem(light, (0, 0.001, 0.47), (0.009, 0.001, 0.017)).around(30))
    m.clips["idle"] = steady(4, stance(runes=turn(y=12)))
    return m
