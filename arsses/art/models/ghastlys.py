"""The Ghastlys: six body plans, which each kind dresses in its own way. And their board and Balloon."""

from arsses.art.features import BONE, GOLD, INK, bat_wing, eyes, flame, spike, spikes
from arsses.art.motion import cycle, fighting_clips, grow, move, stance, turn
from arsses.art.rig import Model
from arsses.art.shapes import NOTHING, Paint, Shape, blob, box, gem, glow, join, lathe, limb, plate, rock
from arsses.geometry.pose import ORIGIN, Vec3

# fmt: off

_ICE, _MOON, _LEAF, _PINK = glow("#8ff0ff"), glow("#fff3b0"), "#5cb84a", "#ff9ec4"


def _face(y: float, z: float, apart: float = 0.1, size: float = 0.055, iris: Paint = INK) -> Shape:
    """Round eyes with a glint, and a small mouth."""
    eye = blob(iris, (apart, y, z), (size, 1.3 * size, 0.6 * size), sides=6)
    eye += gem(glow("#ffffff"), (apart + 0.25 * size, y + 0.45 * size, z + 0.5 * size), 0.38 * size)
    return eye.paired() + gem(INK, (0, y - 1.7 * size, z + 0.01), (0.8 * size, 0.45 * size, 0.5 * size))


def _creature(body: Shape, head: Shape, arm: Shape, tail: Shape, neck: Vec3, shoulder: Vec3, rump: Vec3,
              flap: float = 10, beat: float = 2.0) -> Model:
    m = Model()
    m.part("body", "root", (0, 0.3, 0), body)
    m.part("head", "body", neck, head)
    m.pair("arm", "body", shoulder, arm)
    m.part("tail", "body", rump, tail)
    clips = fighting_clips(
        beat=beat, sway=stance(body=move(y=0.02), arm=turn(z=flap), tail=turn(y=16)), stride={},
        windup=stance(body=turn(-18), head=grow(1.2), arm=turn(z=45)),
        strike=stance(root=move(z=0.45), body=turn(22), arm=turn(-50)), droop={},
        fallen=stance(body=turn(y=200) + grow(0.03)))
    m.clips = {name: clips[name] for name in ("idle", "windup", "attack", "hit", "defeat")}
    return m


def _wisp(skin: Paint, hem: Paint, crown: Shape, skirt: Shape | None = None, face: Shape | None = None) -> Model:
    if skirt is None:
        skirt = lathe((hem, skin), (0.32, 0.2), (0.28, 0.34), (0.27, 0.58))
        skirt += spike(hem, (0, 0.22, 0.24), (0, -0.15, 0.07), 0.1).around(7)
    head = blob(skin, (0, 0.6, 0), (0.3, 0.28, 0.28)) + (face or _face(0.62, 0.25)) + crown
    arm = limb(skin, (0.22, 0.46, 0.04, 0.07), (0.38, 0.46, 0.12, 0.06), (0.46, 0.54, 0.16, 0), sides=4)
    tail = limb(hem, (0, 0.3, -0.1, 0.12), (0, 0.12, -0.24, 0.07), (0.08, 0.1, -0.42, 0), sides=4)
    return _creature(skirt, head, arm, tail, (0, 0.5, 0), (0.22, 0.46, 0), (0, 0.3, -0.1), flap=18)


def _beast(fur: Paint, pale: Paint, crown: Shape, tail: Shape, back: Shape = NOTHING, iris: Paint = "") -> Model:
    body = blob(fur, (0, 0.36, -0.06), (0.2, 0.19, 0.32)) + blob(pale, (0, 0.38, 0.16), (0.15, 0.16, 0.12), sides=6)
    body += limb((fur, INK), (0.14, 0.34, -0.22, 0.09), (0.16, 0.12, -0.26, 0.05), (0.16, 0, -0.22, 0.055), sides=4
                 ).paired()
    head = blob(fur, (0, 0.62, 0.2), (0.22, 0.19, 0.19)) + limb(pale, (0, 0.56, 0.3, 0.1), (0, 0.54, 0.47, 0.04))
    head += gem(INK, (0, 0.56, 0.48), 0.04)
    head += eyes(iris, (0.1, 0.66, 0.35), 0.05, INK) if iris else _face(0.67, 0.35, 0.11, 0.042)
    leg = limb((fur, INK), (0.12, 0.34, 0.14, 0.07), (0.13, 0.12, 0.17, 0.045), (0.13, 0, 0.19, 0.055), sides=4)
    return _creature(body + back, head + crown, leg, tail, (0, 0.5, 0.16), (0.12, 0.34, 0.14), (0, 0.4, -0.32), flap=2)


def _flier(coat: Paint, breast: Paint, wing: Shape, crown: Shape, face: Shape, tail: Shape | None = None) -> Model:
    body = blob(coat, (0, 0.42, 0), (0.19, 0.24, 0.18)) + blob(breast, (0, 0.41, 0.08), (0.14, 0.18, 0.13), sides=6)
    body += spike(GOLD, (0.08, 0.22, 0.03), (0, -0.12, 0.05), 0.04).paired()
    fan = plate(coat, (0, 0.3, -0.1), (-0.15, 0.08, -0.3), (0, 0.03, -0.34), (0.15, 0.08, -0.3))
    head = blob(coat, (0, 0.72, 0.03), (0.2, 0.17, 0.17)) + face + crown
    return _creature(body, head, wing, tail or fan, (0, 0.6, 0), (0.14, 0.52, 0), (0, 0.3, -0.1), flap=24, beat=1.0)


def _feathers(inner: Paint, outer: Paint, span: float) -> Shape:
    tips = ((1, 0.82), (1, 0.62), (0.86, 0.45), (0.62, 0.34))
    quills = join(plate(outer, (0.14, 0.52), (0.62 * span * x, 0.3 * y + 0.46), (span * x, y),
                        (0.7 * span * x, y - 0.08)) for x, y in tips)
    return quills.moved(z=-0.03) + blob(inner, (0.25, 0.56, -0.01), (0.17, 0.11, 0.035), sides=6)


def _serpent(scales: Paint, band: Paint, crown: Shape, fin: Paint, iris: Paint) -> Model:
    body = limb((scales, band, scales, band), (0, 0.68, 0.06, 0.1), (0, 0.5, -0.04, 0.125), (0.04, 0.3, 0.08, 0.14),
                (0.04, 0.13, 0, 0.13), (0, 0.12, -0.2, 0.11), sides=6)
    tail = limb((scales, band), (0, 0.12, -0.18, 0.11), (0.2, 0.18, -0.34, 0.08), (0.3, 0.4, -0.36, 0.03), sides=6)
    tail += plate(fin, (0.3, 0.36), (0.5, 0.58), (0.32, 0.52), (0.18, 0.64)).moved(z=-0.36)
    head = blob(scales, (0, 0.75, 0.12), (0.19, 0.15, 0.22)) + blob(band, (0, 0.68, 0.22), (0.13, 0.06, 0.15), sides=6)
    head += eyes(iris, (0.1, 0.8, 0.27), 0.05, fin) + crown
    arm = plate(fin, (0.1, 0.48), (0.38, 0.6), (0.32, 0.46), (0.34, 0.32))
    return _creature(body, head, arm, tail, (0, 0.66, 0.06), (0.1, 0.48, 0), (0, 0.12, -0.18), flap=16)


def _walker(body: Shape, head: Shape, limbs: Paint, width: float, hand: Shape = NOTHING) -> Model:
    """Anything at all, on two stubby legs."""
    legs = limb(limbs, (0.11, 0.24, 0, 0.05), (0.13, 0.04, 0, 0.045), sides=4)
    legs += blob(limbs, (0.14, 0.04, 0.05), (0.08, 0.045, 0.11), sides=6)
    arm = limb(limbs, (width - 0.04, 0.44, 0, 0.045), (width + 0.12, 0.34, 0.08, 0.035), sides=4)
    arm += gem(limbs, (width + 0.14, 0.32, 0.1), 0.07) + hand
    tail = gem(limbs, (0, 0.24, -0.18), 0.06)
    return _creature(body + legs.paired(), head, arm, tail, (0, 0.55, 0), (width, 0.44, 0), (0, 0.24, -0.1))


def _ears(paint: Paint, height: float, y: float = 0.74, z: float = 0.17) -> Shape:
    return (spike(paint, (0.13, y, z), (0.08, height, 0), 0.1)
            + spike(_PINK, (0.13, y + 0.02, z + 0.045), (0.06, 0.7 * height, -0.01), 0.055)).paired()


def _brush(paints: tuple[Paint, Paint, Paint], lean: float = 0) -> Shape:
    return limb(paints, (0, 0.4, -0.32, 0.04), (0.5 * lean, 0.52, -0.46, 0.12), (lean, 0.74, -0.48, 0.11),
                (1.2 * lean, 0.96, -0.38, 0))


def _antlers(paint: Paint, bud: Paint, y: float, z: float) -> Shape:
    beam = limb(paint, (0.08, 0, 0, 0.035), (0.2, 0.16, 0, 0.028), (0.36, 0.34, 0, 0.012), sides=3)
    beam += spike(paint, (0.19, 0.15, 0), (-0.04, 0.22, 0), 0.028) + spike(paint, (0.24, 0.2, 0), (0.2, 0, 0), 0.025)
    buds = join(gem(bud, at, 0.055) for at in ((0.36, 0.34, 0), (0.15, 0.36, 0), (0.43, 0.2, 0)))
    return (beam + buds).moved(0, y, z).paired()


def _crown(y: float, radius: float, z: float = 0) -> Shape:
    points = spike(GOLD, (0, y + 0.04, radius), (0, 0.16, 0.03), 0.05).around(5)
    return (lathe(GOLD, (radius, y), (1.15 * radius, y + 0.06), sides=6) + points).moved(z=z)


def ghastly_boolet() -> Model:
    cap = limb(("#6a5cff", "#ffffff", "#6a5cff"), (0, 0.78, 0, 0.24), (0.05, 0.94, 0, 0.15), (0.18, 1.02, 0, 0.08),
               (0.32, 0.94, 0, 0.02), sides=6)
    tongue = blob(_PINK, (0, 0.48, 0.28), (0.05, 0.07, 0.03), sides=6)
    return _wisp("#f4f2ff", "#bdb4f5", cap + gem(_MOON, (0.35, 0.9, 0), 0.07) + tongue)


def ghastly_wickit() -> Model:
    candle = lathe((GOLD, GOLD, "#ff7a8a", "#fff0d0", "#ff7a8a"), (0.2, 0.06), (0.38, 0.14), (0.24, 0.16),
                   (0.24, 0.28), (0.24, 0.38), (0.25, 0.56))
    return _wisp("#fff0d0", "#ffb347", flame((0, 0.88, 0), 0.36), candle)


def ghastly_drizzlo() -> Model:
    puffs = join(blob("#e3ecff", at, size, sides=6) for at, size in (
        ((0.27, 0.66, -0.02), 0.19), ((-0.28, 0.64, 0), 0.18), ((0.1, 0.86, -0.03), 0.18), ((-0.14, 0.82, 0), 0.15)))
    rain = join(gem(glow("#4fb4ff"), (x, y, 0.08), (0.045, 0.09, 0.045))
                for x, y in ((-0.22, 0.26), (-0.08, 0.1), (0.06, 0.24), (0.22, 0.13)))
    return _wisp("#a9bde6", "#6d86c4", puffs, rain)


def ghastly_jellume() -> Model:
    strand = limb(("#ff8ad8", glow("#ffc6f0"), _ICE), (0, 0.46, 0.18, 0.04), (0.04, 0.3, 0.24, 0.035),
                  (-0.03, 0.15, 0.18, 0.03), (0.03, 0, 0.27, 0), sides=3)
    bell = lathe("#b45cf0", (0.38, 0.42), (0.29, 0.5)) + gem(_ICE, (0, 0.8, 0.19), 0.05).around(5)
    return _wisp("#d891ff", "#ff8ad8", bell + gem(_ICE, (0, 0.93, 0), (0.05, 0.09, 0.05)), strand.around(6))


def ghastly_rejkna() -> Model:
    paints = ("#ff7b2e", "#ffb347", glow("#ffe45c"))
    tails = _brush(paints, 0.3) + _brush(paints, -0.3) + _brush(paints)
    return _beast("#ff7b2e", "#fff3df", _ears("#d9531c", 0.27) + gem(_ICE, (0, 0.76, 0.33), (0.03, 0.05, 0.03)), tails)


def ghastly_thistlepig() -> Model:
    quills = join(spikes(paint, (0, 0.45, 0.04), (0, 0.42, -0.3), 4, (0, 0.36, -0.14), 0.07).turned(
        z=roll, about=(0, 0.36, 0)) for roll, paint in ((-70, _LEAF), (-35, "#b05ce0"), (0, _LEAF), (35, "#b05ce0"),
                                                        (70, _LEAF)))
    tail = gem(_PINK, (0, 0.4, -0.42), 0.06)
    return _beast("#c99a6b", _PINK, _ears("#a8794d", 0.12) + blob("#e07cff", (0, 0.85, 0.16), 0.08, 6), tail, quills)


def ghastly_vargrim() -> Model:
    mane = spike("#e8f6ff", (0, 0.12, 0), (0, 0.24, -0.1), 0.1).turned(-90).around(8).turned(90).moved(0, 0.56, 0.1)
    fangs = spike(BONE, (0.05, 0.52, 0.42), (0, -0.09, 0), 0.022).paired()
    ridge = spikes(_ICE, (0, 0.5, -0.02), (0, 0.48, -0.28), 3, (0, 0.24, -0.08), 0.06)
    return _beast("#48608f", "#e8f6ff", _ears("#2f4068", 0.22) + fangs, _brush(("#48608f", "#e8f6ff", _ICE), 0.2),
                  mane + ridge, "#8ff0ff")


def ghastly_cervane() -> Model:
    ears = spike("#e8d3a0", (0.18, 0.68, 0.16), (0.2, 0.04, 0), 0.06).paired()
    moss = blob(_LEAF, (0, 0.48, -0.1), (0.19, 0.1, 0.22), sides=6) + gem(_PINK, (0.12, 0.56, -0.08), 0.05).paired()
    return _beast("#e8d3a0", "#ffffff", _antlers("#7a5230", glow(_PINK), 0.76, 0.16) + ears,
                  gem("#ffffff", (0, 0.48, -0.4), 0.09), moss)


def ghastly_pidgeist() -> Model:
    hat = lathe((INK, INK, "#e0485a", INK), (0.2, 0.85), (0.2, 0.87), (0.11, 0.87), (0.11, 0.92), (0.13, 1.06))
    face = _face(0.75, 0.17, 0.1, 0.042) + spike("#ffb347", (0, 0.69, 0.17), (0, -0.02, 0.15), 0.055)
    return _flier("#93a0bf", "#58d0b0", _feathers("#93a0bf", "#dfe6f7", 0.52), hat.turned(z=-8, about=(0, 0.8, 0)),
                  face)


def ghastly_flittern() -> Model:
    wing = bat_wing("#3b2a63", "#c6509c", (0.14, 0.52, 0), (0.34, 0.76, 0), (0.62, 0.62, 0), (0.5, 0.38, 0),
                    (0.28, 0.3, 0))
    face = _face(0.74, 0.17, 0.09, 0.045, glow("#ffd93b")) + spike(BONE, (0.04, 0.66, 0.18), (0, -0.08, 0),
                                                                   0.02).paired()
    return _flier("#57408f", "#c9b6f2", wing, _ears("#57408f", 0.27, 0.8, 0.02), face)


def ghastly_strixa() -> Model:
    discs = blob(BONE, (0.09, 0.73, 0.15), (0.105, 0.11, 0.05)).paired() + _face(0.73, 0.19, 0.09, 0.05,
                                                                                 glow("#ff9d1f"))
    scholar = box("#27306b", (0, 0.9, 0.03), (0.19, 0.015, 0.19)).turned(y=45) + gem(_MOON, (0.26, 0.82, 0.05), 0.04)
    return _flier("#80552f", "#f0dcae", _feathers("#80552f", "#c08c4f", 0.6), scholar,
                  discs + spike(GOLD, (0, 0.69, 0.19), (0, -0.08, 0.06), 0.035))


def ghastly_lunamoth() -> Model:
    wing = blob("#9ff0c8", (0.38, 0.7, -0.05), (0.26, 0.2, 0.02)) + blob("#62cfc0", (0.3, 0.36, -0.05),
                                                                         (0.18, 0.17, 0.02))
    wing += blob(_MOON, (0.43, 0.72, -0.05), (0.09, 0.09, 0.035), 6) + spike("#62cfc0", (0.34, 0.26, -0.05),
                                                                             (0.08, -0.26, 0), 0.05)
    feelers = plate(_MOON, (0.05, 0.85), (0.18, 0.94), (0.22, 1.1), (0.08, 1.0)).paired()
    return _flier("#f4f2ff", "#d8ccff", wing, feelers, _face(0.73, 0.17, 0.1, 0.055, "#40308a"))


def ghastly_umbrasol() -> Model:
    rays = spike(glow("#ffb52e"), (0, 0, 0.24), (0, 0, 0.2), 0.07).around(10)
    halo = (rays + lathe(glow("#ffe45c"), (0.27, -0.01), (0.27, 0.01), sides=10)).turned(90).moved(0, 0.78, -0.15)
    plumes = join(limb(("#2a1f52", glow("#ff5a1f")), (0, 0.3, -0.1, 0.05), (x, 0.12, -0.16, 0.07),
                       (1.8 * x, 0, -0.1, 0),
                       sides=3) for x in (-0.18, 0, 0.18))
    face = eyes("#ffe45c", (0.09, 0.75, 0.16), 0.05, GOLD) + spike(GOLD, (0, 0.69, 0.17), (0, -0.06, 0.17), 0.06)
    return _flier("#2a1f52", glow("#ff8a2e"), _feathers("#2a1f52", glow("#ff6a2a"), 0.72), halo, face, plumes)


def ghastly_voltail() -> Model:
    bolt = plate(glow("#fff35c"), (0.13, 0.98), (0.06, 0.85), (0.22, 0.99), (0.19, 1.01), (0.3, 1.16), (0.1, 1.03))
    return _serpent("#ffd12e", "#2a2a3d", bolt.moved(z=0.08).paired(), _ICE, "#8ff0ff")


def ghastly_koiru() -> Model:
    whiskers = limb(GOLD, (0.1, 0.7, 0.3, 0.018), (0.28, 0.72, 0.32, 0.015), (0.36, 0.56, 0.3, 0), sides=3).paired()
    crest = spikes("#ff4f3a", (0, 0.86, 0.18), (0, 0.8, -0.06), 3, (0, 0.18, -0.08), 0.07)
    return _serpent("#fff6ee", "#ff4f3a", whiskers + crest, "#ffa98f", "#4fb4ff")


def ghastly_ondrassa() -> Model:
    frill = plate(_ICE, (0.1, 0.76), (0.42, 0.66), (0.33, 0.78), (0.48, 0.92), (0.29, 0.9), (0.3, 1.08)).paired()
    pearl = blob(glow("#ffffff"), (0, 1.02, 0.1), 0.06, sides=6)
    return _serpent("#1f62c9", "#7fe6e0", frill + _crown(0.87, 0.1, 0.1) + pearl, "#7fe6e0", "#ffffff")


def ghastly_morrel() -> Model:
    stalk = lathe("#f6eed6", (0.16, 0.14), (0.23, 0.28), (0.19, 0.64)) + _face(0.46, 0.2, 0.09, 0.045)
    cap = lathe(("#e6c9a0", "#e5403a", "#e5403a", "#e5403a"), (0.18, 0.6), (0.44, 0.62), (0.38, 0.78), (0.2, 0.93),
                (0, 0.97))
    spots = blob("#ffffff", (0, 0.74, 0.36), 0.06, 4).around(6) + blob("#ffffff", (0.1, 0.89, 0.18), 0.05, 4).around(3)
    return _walker(stalk, cap + spots, "#e6c9a0", 0.2)


def ghastly_kettlin() -> Model:
    pot = blob("#3aa6c9", (0, 0.44, 0), (0.31, 0.27, 0.29)) + _face(0.47, 0.27)
    pot += limb("#f4f2ff", (0.24, 0.5, 0, 0.08), (0.4, 0.58, 0, 0.05), (0.47, 0.74, 0, 0.04))
    pot += limb(GOLD, (-0.2, 0.64, 0, 0.03), (-0.42, 0.7, 0, 0.03), (-0.46, 0.52, 0, 0.03), (-0.28, 0.42, 0, 0.03),
                sides=4)
    steam = blob(glow("#e8f6ff"), (0.48, 0.84, 0), 0.06, 6) + blob(glow("#e8f6ff"), (0.4, 0.97, 0), 0.085, 6)
    lid = lathe("#f4f2ff", (0.2, 0.66), (0.15, 0.75), (0, 0.79)) + gem(GOLD, (0, 0.83, 0), 0.06)
    return _walker(pot + steam, lid, "#27728f", 0.26)


def ghastly_bellgrim() -> Model:
    bell = lathe(("#5fc9a8", "#c98f2e", "#c98f2e", "#e0ac42", "#e0ac42"), (0.38, 0.2), (0.35, 0.27), (0.26, 0.4),
                 (0.23, 0.68), (0.15, 0.8), (0, 0.83))
    yoke = box("#6b4526", (0, 0.87, 0), (0.34, 0.05, 0.06)) + spike(BONE, (0.3, 0.9, 0), (0.08, 0.18, 0), 0.05).paired()
    return _walker(bell + eyes("#7dffcf", (0.1, 0.56, 0.22), 0.06, INK), yoke, "#4a3a2a", 0.3,
                   blob("#8a8f9c", (0.47, 0.36, 0.14), 0.11, sides=6))


def ghastly_tickerjack() -> Model:
    dial = lathe(("#d93a4a", GOLD, BONE), (0.31, -0.12), (0.31, 0.1), (0.26, 0.12), (0, 0.125), sides=10)
    hands = spike(INK, (0, 0.45, 0.14), (0.19, -0.06, 0), 0.025) + spike(INK, (0, 0.45, 0.14), (-0.14, -0.08, 0), 0.03)
    bells = (blob(GOLD, (0.2, 0.85, 0), (0.14, 0.1, 0.13), sides=6) + gem(INK, (0.23, 0.97, 0), 0.035)).paired()
    return _walker(dial.turned(90).moved(y=0.5) + hands + _face(0.58, 0.13), bells, INK, 0.3)


def ghastly_gourdo() -> Model:
    lobes = blob("#ff8a1f", (0, 0.5, 0.13), (0.19, 0.28, 0.2), sides=6).around(6)
    fire = glow("#fff35c")
    grin = plate(fire, (0, 0.42), (-0.07, 0.39), (-0.19, 0.46), (-0.1, 0.32), (0.1, 0.32), (0.19, 0.46), (0.07, 0.39),
                 thickness=0.1) + plate(fire, (0.04, 0.52), (0.19, 0.54), (0.15, 0.66), thickness=0.1).paired()
    hat = limb(("#3b2a63", "#8bd94a", "#3b2a63", "#3b2a63"), (0, 0.74, 0, 0.38), (0, 0.78, 0, 0.18), (0, 0.84, 0, 0.16),
               (-0.04, 1.02, 0, 0.08), (-0.2, 1.12, 0, 0), sides=7)
    return _walker(lobes + grin.moved(z=0.27), hat, "#3f7a2c", 0.3)


def ghastly_cairnox() -> Model:
    stones = rock("#7d8594", (0, 0.32, 0), (0.3, 0.15, 0.24)) + rock("#a3abb8", (0.02, 0.56, 0), (0.24, 0.12, 0.2))
    top = rock("#8d95a3", (-0.02, 0.77, 0), (0.19, 0.1, 0.16)) + rock(_LEAF, (0.03, 0.92, 0), (0.11, 0.055, 0.1))
    return _walker(stones + gem(_ICE, (0, 0.54, 0.21), (0.06, 0.09, 0.03)), top + _face(0.79, 0.16, 0.08, 0.036, _ICE),
                   "#5d6472", 0.3, rock("#a3abb8", (0.46, 0.28, 0.1), 0.12))


def ghastly_old_yggra() -> Model:
    trunk = lathe("#6b4526", (0.32, 0.12), (0.22, 0.28), (0.2, 0.62), (0.27, 0.8), sides=7)
    trunk += eyes("#c8ff5c", (0.09, 0.58, 0.19), 0.055, "#b9d9a0")
    trunk += spikes("#b9d9a0", (-0.12, 0.44, 0.22), (0.12, 0.44, 0.22), 4, (0, -0.26, 0.08), 0.06)
    leaves = blob("#2f8f45", (0, 0.9, 0.26), (0.24, 0.17, 0.22), sides=6).around(5) + blob(_LEAF, (0, 1.06, 0),
                                                                                           (0.3, 0.2, 0.3))
    return _walker(trunk, leaves + gem(_MOON, (0.1, 0.84, 0.45), 0.05).around(7), "#54341b", 0.26,
                   spikes(_LEAF, (0.38, 0.34, 0.1), (0.46, 0.3, 0.1), 3, (0.08, 0.2, 0.04), 0.05))


def ghastly_khan_barona() -> Model:
    robe = lathe((GOLD, "#a3162f", GOLD, "#a3162f"), (0.2, 0.1), (0.28, 0.2), (0.24, 0.34), (0.25, 0.4), (0.33, 0.56))
    robe += (blob(GOLD, (0.33, 0.52, 0), (0.13, 0.08, 0.13), 6) + spike(BONE, (0.38, 0.56, 0), (0.14, 0.14, 0),
                                                                        0.05)).paired()
    robe += plate("#2a1f52", (0, 0.6, -0.24), (-0.4, 0.56, -0.16), (-0.52, 0.04, -0.3), (0.52, 0.04, -0.3),
                  (0.4, 0.56, -0.16))
    horns = limb(BONE, (0.22, 0.74, 0, 0.07), (0.42, 0.86, 0, 0.055), (0.4, 1.12, 0.04, 0), sides=4).paired()
    whiskers = limb("#ffffff", (0.02, 0.56, 0.29, 0.03), (0.17, 0.53, 0.28, 0.04), (0.22, 0.28, 0.3, 0),
                    sides=3).paired()
    return _wisp("#4a55b8", "#2a1f52", horns + _crown(0.82, 0.16), robe,
                 eyes("#ffe45c", (0.11, 0.66, 0.24), 0.06, "#ffffff") + whiskers)


def ghastly_board() -> Model:
    """Its top is at 0, so that things stand on it and a real table does not hide it."""
    m = Model()
    tiles = join(box(("#2b2f66", "#4b4f9c")[(x + z) % 2], ((x - 3.5) / 8, -0.004, (z - 3.5) / 8), (0.06, 0.004, 0.06))
                 for x in range(8) for z in range(8))
    rim = box(GOLD, (0, 0, 0.515), (0.515, 0.008, 0.012)) + gem(glow("#59f2bf"), (0.515, 0.04, 0.515),
                                                                (0.022, 0.045, 0.022))
    m.part("board", "root", ORIGIN, tiles, rim.around(4), box("#12142e", (0, -0.008, 0), (0.51, 0.004, 0.51)))
    return m


def ghastly_balloon() -> Model:
    """White, to be tinted."""
    m = Model()
    m.part("body", "root", (0, 0.5, 0),
           lathe("#ffffff", (0.05, 0.14), (0.02, 0.19), (0.2, 0.34), (0.32, 0.56), (0.3, 0.74), (0.17, 0.88),
                 (0, 0.92), sides=10),
           _face(0.6, 0.29), limb(BONE, (0, 0.15, 0, 0.008), (0.04, 0, 0, 0.008), (-0.02, -0.14, 0, 0.008), sides=3),
           box(GOLD, (-0.02, -0.2, 0), 0.07))
    m.clips["idle"] = cycle(3, stance(body=turn(z=7)))
    return m
