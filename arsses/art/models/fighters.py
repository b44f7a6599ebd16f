"""Cardfighter's creatures."""

from arsses.art.features import BONE, GOLD, INK, bat_wing, eyes, flame, spike, spikes
from arsses.art.motion import fighting_clips, grow, move, stance, turn, walk
from arsses.art.rig import Model
from arsses.art.shapes import blob, box, gem, glow, join, lathe, limb, plate, rock

# A creature reads best as a table, with one solid or one stance to a line.
# fmt: off


def bramble() -> Model:
    """A thorny goblin who heaves a spiked club over his head."""
    skin, moss, bark, wood, thorn = "#7dbb3f", "#3f7a2c", "#6b4226", "#b07c44", "#d8403a"
    m = Model()
    m.pair("leg", "root", (0.09, 0.3, 0),
           limb(skin, (0.09, 0.3, 0, 0.07), (0.16, 0.17, 0.05, 0.055), (0.15, 0.04, 0, 0.045)),
           blob(skin, (0.16, 0.045, 0.05), (0.075, 0.045, 0.12), sides=6),
           spikes(BONE, (0.125, 0.035, 0.13), (0.195, 0.035, 0.13), 2, (0, -0.02, 0.07), 0.022))
    m.part("body", "root", (0, 0.3, 0),
           blob(skin, (0, 0.44, 0), (0.19, 0.19, 0.16)),
           lathe((wood, bark, bark), (0.2, 0.21), (0.165, 0.31), (0.185, 0.32), (0.185, 0.37)).scaled(z=0.9),
           gem(GOLD, (0, 0.345, 0.155), (0.055, 0.05, 0.03)),
           spikes(thorn, (0, 0.42, -0.13), (0, 0.55, -0.1), 2, (0, 0.07, -0.13), 0.04))
    m.part("head", "body", (0, 0.58, 0.03),
           blob(skin, (0, 0.73, 0.05), (0.2, 0.17, 0.17)),
           blob(moss, (0, 0.615, 0.12), (0.15, 0.055, 0.125), sides=6),
           blob(INK, (0, 0.655, 0.15), (0.125, 0.03, 0.075), sides=6),
           spike(BONE, (0.08, 0.63, 0.205), (0.025, 0.1, 0.025), 0.025).paired(),
           limb(skin, (0, 0.74, 0.18, 0.04), (0, 0.715, 0.25, 0.035), (0, 0.68, 0.3, 0)),
           eyes("#ffe94d", (0.082, 0.765, 0.19), 0.045, moss),
           plate(skin, (0.16, 0.68, 0.04), (0.3, 0.72, 0.01), (0.43, 0.87, -0.04), (0.16, 0.8, 0.04),
                 thickness=0.03).paired(),
           plate("#e79a86", (0.19, 0.72, 0.05), (0.28, 0.74, 0.03), (0.36, 0.83, 0), (0.19, 0.78, 0.05)).paired(),
           spikes(thorn, (0, 0.87, 0.11), (0, 0.85, -0.06), 3, (0, 0.16, -0.05), 0.05))
    m.pair("arm", "body", (0.19, 0.53, 0),
           limb((skin, skin, bark), (0.18, 0.53, 0, 0.055), (0.29, 0.42, 0, 0.045), (0.3, 0.39, 0.06, 0.055),
                (0.31, 0.37, 0.12, 0.055)),
           blob(skin, (0.31, 0.36, 0.16), 0.07, sides=6),
           blob(bark, (0.22, 0.55, 0), (0.1, 0.06, 0.1), sides=6),
           spikes(thorn, (0.26, 0.57, 0.04), (0.26, 0.57, -0.04), 2, (0.09, 0.07, 0), 0.028))
    club = limb(wood, (0, -0.1, 0, 0.028), (0, 0.12, 0, 0.032), (0, 0.4, 0, 0.1), (0, 0.48, 0, 0.055), sides=6)
    club += spike(BONE, (0, 0.39, 0.07), (0, 0.02, 0.1), 0.03).around(5)
    club += spike(BONE, (0.05, 0.28, 0), (0.09, 0, 0), 0.025).around(3)
    m.part("club", "arm_r", (-0.31, 0.36, 0.16), club.turned(22, 0, 28).moved(-0.31, 0.36, 0.16))
    m.clips = fighting_clips(
        beat=1.4, stride=walk(35),
        sway=stance(body=turn(3) + move(y=0.012), arm=turn(-5, 0, 5), club=turn(8)),
        windup=stance(body=turn(-18, -20), head=turn(5, 15), arm_r=turn(-115, 0, -10) + move(y=0.1),
                      club=turn(60, 0, 10) + grow(1.25), arm_l=turn(-30, 0, 45), leg_l=turn(-50)),
        strike=stance(root=move(z=0.25), body=turn(28, 25), head=turn(-22, -15), arm_r=turn(-45),
                      club=turn(85) + grow(1.25), arm_l=turn(40), leg_l=turn(25), leg_r=turn(-25)),
        droop=stance(arm=turn(25, 0, -10), club=turn(40)),
        fallen=m.grounded(stance(root=turn(-82), head=turn(10, 25), arm=turn(60, 0, 30), club=turn(-85, 0, 30),
                                 leg=turn(-15, 0, 15))))
    return m


def cinder() -> Model:
    """A salamander imp who swells a fireball overhead and hurls it."""
    skin, belly, coal = "#e8502a", "#ffcf7d", "#4a2230"
    m = Model()
    m.pair("leg", "root", (0.08, 0.3, 0),
           limb((skin, skin, coal), (0.07, 0.32, 0, 0.07), (0.14, 0.22, 0.08, 0.06), (0.14, 0.11, -0.03, 0.032),
                (0.14, 0.025, 0.02, 0.04)),
           spikes(coal, (0.11, 0.025, 0.02), (0.17, 0.025, 0.02), 3, (0, -0.015, 0.12), 0.026))
    m.part("body", "root", (0, 0.3, 0),
           lathe(skin, (0.05, 0.23), (0.135, 0.31), (0.13, 0.42), (0.09, 0.54), (0.05, 0.6)),
           blob(belly, (0, 0.39, 0.075), (0.095, 0.14, 0.075)),
           spikes(coal, (0, 0.36, -0.11), (0, 0.52, -0.07), 3, (0, 0.05, -0.09), 0.035))
    m.part("tail", "body", (0, 0.3, -0.08),
           limb((skin, skin, skin, coal), (0, 0.3, -0.06, 0.07), (0.05, 0.17, -0.22, 0.055), (0.2, 0.16, -0.31, 0.042),
                (0.32, 0.27, -0.3, 0.03), (0.35, 0.42, -0.27, 0.02)),
           flame((0.35, 0.43, -0.27), 0.22))
    m.part("head", "body", (0, 0.57, 0),
           blob(skin, (0, 0.7, 0.02), (0.17, 0.14, 0.15)),
           blob(skin, (0, 0.665, 0.13), (0.125, 0.05, 0.12), sides=6),
           blob(INK, (0, 0.625, 0.12), (0.115, 0.035, 0.105), sides=6),
           blob(belly, (0, 0.585, 0.11), (0.11, 0.035, 0.11), sides=6),
           spikes(BONE, (-0.05, 0.65, 0.21), (0.05, 0.65, 0.21), 4, (0, -0.045, 0.005), 0.016),
           eyes("#fff6a8", (0.075, 0.74, 0.135), 0.046, coal),
           limb(coal, (0.11, 0.77, 0, 0.045), (0.22, 0.83, -0.02, 0.035), (0.24, 0.92, 0, 0.022),
                (0.19, 1, 0.03, 0)).paired(),
           spikes(belly, (0.14, 0.63, 0), (0.15, 0.69, 0), 2, (0.11, 0.01, -0.05), 0.03).paired())
    m.part("crest", "head", (0, 0.82, 0), flame((0, 0.83, 0), 0.27))
    m.pair("arm", "body", (0.09, 0.52, 0),
           limb((skin, coal), (0.08, 0.52, 0, 0.042), (0.21, 0.42, 0.01, 0.032), (0.28, 0.44, 0.14, 0.04)),
           spikes(coal, (0.255, 0.44, 0.16), (0.31, 0.44, 0.13), 3, (0.03, 0.03, 0.08), 0.02))
    m.part("fire", "arm_r", (-0.3, 0.47, 0.19), flame((-0.3, 0.51, 0.19), 0.2))
    m.clips = fighting_clips(
        beat=1.1, stride=walk(40) | stance(tail=turn(y=25)),
        sway=stance(body=move(y=0.015), tail=turn(y=16), arm=turn(z=7), crest=grow(1.14) + turn(y=25),
                    fire=grow(0.85) + turn(y=30)),
        windup=stance(body=turn(-15, -15, -8), head=turn(-8), arm_r=turn(-50, 25, 50) + move(y=0.05) + grow(1.2),
                      fire=turn(60, 0, 40) + grow(2.6), arm_l=turn(-25), crest=grow(1.4), tail=turn(25)),
        strike=stance(root=move(z=0.15), body=turn(25, 35), head=turn(-20, -25), arm_r=turn(-30, -25),
                      fire=turn(-70) + grow(1.5) + move(0, -0.1, 0.3), arm_l=turn(45), leg_l=turn(25)),
        droop=stance(arm=turn(40, 0, -15), fire=grow(0.05), crest=grow(0.5), tail=turn(-20)),
        fallen=m.grounded(stance(root=turn(85), head=turn(-55, 0, 20), arm=turn(0, 60, 30), leg=turn(10, 0, 20),
                                 tail=turn(-60, -50), fire=grow(0.05), crest=grow(0.05))))
    return m


def gloom() -> Model:
    """A hooded wraith that rises on spread wings before it swoops."""
    robe, shade, skin, ghost = "#6546a8", "#37265f", "#b565c9", glow("#7dffe0")
    tatters = spike(shade, (0, 0.3, 0.135), (0, -0.2, 0.05), 0.065).around(7)
    m = Model()
    m.part("body", "root", (0, 0.55, 0),
           lathe((shade, robe, robe), (0.18, 0.28), (0.16, 0.34), (0.11, 0.52), (0.13, 0.66)), tatters,
           lathe((skin, robe), (0.2, 0.57), (0.19, 0.6), (0.08, 0.71)),
           gem(ghost, (0, 0.6, 0.18), (0.035, 0.055, 0.03)),
           limb((shade, ghost), (0, 0.3, 0, 0.11), (0, 0.14, -0.04, 0.055), (0.03, 0.03, -0.16, 0)))
    m.part("head", "body", (0, 0.68, 0),
           limb((skin, robe, robe, robe, robe), (0, 0.8, 0.14, 0.135), (0, 0.8, 0.11, 0.165), (0, 0.81, -0.02, 0.16),
                (0, 0.88, -0.13, 0.1), (0, 0.99, -0.17, 0.045), (0, 1.04, -0.29, 0), sides=7),
           blob(INK, (0, 0.8, 0.14), (0.125, 0.125, 0.025)),
           plate(ghost, (0.018, 0.8), (0.07, 0.79), (0.098, 0.86)).moved(z=0.165).paired(),
           spikes(ghost, (-0.04, 0.755, 0.162), (0.04, 0.755, 0.162), 4, (0, -0.04, 0), 0.013),
           spike(robe, (0.09, 0.9, 0.04), (0.07, 0.16, -0.01), 0.05).paired())
    m.pair("wing", "body", (0.08, 0.62, -0.09),
           bat_wing(shade, skin, (0.08, 0.62, -0.09), (0.32, 0.88, -0.14),
                    (0.6, 0.72, -0.17), (0.5, 0.48, -0.15), (0.32, 0.38, -0.12), (0.1, 0.45, -0.09)))
    m.pair("arm", "body", (0.14, 0.58, 0.02),
           limb(robe, (0.13, 0.58, 0.02, 0.04), (0.22, 0.49, 0.07, 0.045), (0.23, 0.48, 0.18, 0.07)),
           blob(BONE, (0.23, 0.49, 0.21), 0.04, sides=5),
           join(limb(BONE, (0.23, 0.49, 0.21, 0.016), (x, 0.5, 0.3, 0.015), (x, 0.41, 0.35, 0), sides=3)
                for x in (0.18, 0.23, 0.28)))
    m.clips = fighting_clips(
        beat=1.8, stride=stance(wing=turn(0, 35, 12), body=move(y=0.04)),
        sway=stance(body=move(y=0.035), wing=turn(0, 16, -8), arm=turn(8)),
        windup=stance(body=turn(-14) + move(y=0.22, z=-0.1), head=turn(14), wing=turn(0, -8, 38) + grow(1.3),
                      arm=turn(-70, 30)),
        strike=stance(body=turn(45) + move(z=0.4), head=turn(-40), wing=turn(0, -60, -5),
                      arm=turn(-50, -25) + grow(1.3)),
        droop=stance(body=move(y=-0.06), wing=turn(0, 10, -42), arm=turn(45)),
        fallen=m.grounded(stance(body=turn(86) + grow(0.85), head=turn(-25, 30), wing=turn(0, -24, -10),
                                 arm=turn(-80, 0, -25))))
    return m


def boulder() -> Model:
    """A mossy golem who lifts both fists and brings them down together."""
    stone, dark, pale, moss, ember = "#9a948b", "#655f5e", "#bdb4a3", "#6a9c3c", glow("#ffb02e")
    m = Model()
    m.pair("leg", "root", (0.13, 0.3, 0),
           rock(dark, (0.14, 0.22, -0.02), (0.085, 0.11, 0.09)), rock(stone, (0.16, 0.075, 0.02), (0.11, 0.07, 0.14)))
    m.part("body", "root", (0, 0.32, 0),
           rock(dark, (0, 0.38, -0.01), (0.17, 0.1, 0.13)), rock(stone, (0, 0.63, -0.02), (0.28, 0.21, 0.2)),
           blob(dark, (0, 0.57, 0.17), (0.11, 0.11, 0.04), sides=6), gem(ember, (0, 0.57, 0.2), (0.06, 0.08, 0.04)),
           limb(ember, (0.08, 0.58, 0.185, 0.012), (0.14, 0.55, 0.18, 0.012), (0.19, 0.62, 0.165, 0.006),
                sides=3).paired(),
           spike(ember, (0.1, 0.78, -0.13), (0.07, 0.22, -0.08),
                 0.06), spike(ember, (-0.09, 0.78, -0.14), (-0.06, 0.16, -0.08), 0.05))
    m.part("head", "body", (0, 0.78, 0.08),
           rock(pale, (0, 0.87, 0.09), (0.125, 0.11, 0.115)), box(INK, (0, 0.865, 0.19), (0.085, 0.04, 0.018)),
           box(ember, (0.048, 0.872, 0.205), (0.026, 0.018, 0.01)).paired(),
           box(dark, (0, 0, 0), (0.068, 0.022, 0.04)).turned(z=14).moved(0.06, 0.925, 0.18).paired(),
           rock(stone, (0, 0.785, 0.17), (0.12, 0.045, 0.08)),
           spike(pale, (0.07, 0.8, 0.225), (0, 0.055, 0), 0.024).paired())
    m.pair("arm", "body", (0.3, 0.74, 0),
           rock(pale, (0.35, 0.77, 0), (0.14, 0.12, 0.15)), blob(moss, (0.35, 0.865, 0), (0.125, 0.05, 0.13), sides=6),
           rock(dark, (0.41, 0.56, 0.02), (0.075, 0.13, 0.08)), rock(stone, (0.45, 0.32, 0.08), (0.15, 0.17, 0.155)),
           lathe(ember, (0.1, 0.47), (0.1, 0.505), sides=6).moved(0.43, 0, 0.05),
           join(box(pale, (x, 0.23, 0.2), (0.036, 0.06, 0.045)) for x in (0.37, 0.45, 0.53)))
    m.clips = fighting_clips(
        beat=2.6, stride=walk(24),
        sway=stance(body=turn(2) + move(y=0.012), arm=turn(-4, 0, 3)),
        windup=stance(body=turn(-14), head=turn(8), arm=turn(-165, 0, 16) + move(y=0.05)),
        strike=stance(root=move(z=0.15), body=turn(38) + move(y=-0.04), head=turn(-28), arm=turn(-80, -22)),
        droop=stance(body=turn(8) + move(y=-0.03), arm=turn(-18, 0, -4)),
        fallen=stance(body=turn(-80) + move(y=-0.1, z=0.25), head=turn(45, 0, 30) + move(0.12, 0.1, -0.26),
                      arm=turn(-5, 0, 15) + move(0.05, 0, -0.13), leg=turn(-80, 35) + move(0.05, -0.17, 0.22)))
    return m


def volt() -> Model:
    """A mantis that rears with both lightning blades flung wide, then scissors them shut."""
    shell, dark, stripe, spark = "#f2cb2c", "#27356e", "#1fa9b5", glow("#9df4ff")
    m = Model()
    for name, z, reach in (("leg", 0.02, 0.2), ("hind", -0.08, -0.2)):
        m.pair(name, "root", (0.04, 0.33, z),
               limb(shell, (0.03, 0.33, z, 0.03), (0.21, 0.38, z + reach / 2, 0.028), sides=4),
               limb(dark, (0.2, 0.41, z + reach / 2, 0.03), (0.27, 0.17, z + reach * 0.8, 0.022),
                    (0.28, 0, z + reach, 0.006), sides=4))
    m.part("body", "root", (0, 0.33, 0),
           limb((dark, shell, shell), (0, 0.29, -0.02, 0.07), (0, 0.45, 0.02, 0.05), (0, 0.63, 0.05, 0.11),
                (0, 0.73, 0.06, 0.035), sides=6),
           gem(spark, (0, 0.61, 0.145), (0.035, 0.06, 0.025)))
    m.part("tail", "body", (0, 0.33, -0.05),
           limb((shell, dark, shell, dark, spark), (0, 0.33, -0.03, 0.05), (0, 0.31, -0.17, 0.11),
                (0, 0.32, -0.24, 0.115),
                (0, 0.36, -0.33, 0.095), (0, 0.41, -0.39, 0.065), (0, 0.56, -0.48, 0), sides=6))
    m.pair("wing", "body", (0.03, 0.62, -0.03),
           plate(stripe, (0.03, 0.62, -0.03), (0.2, 0.6, -0.2), (0.25, 0.48, -0.42), (0.07, 0.5, -0.24),
                 thickness=0.008))
    m.part("head", "body", (0, 0.73, 0.06),
           limb(shell, (0, 0.88, 0.06, 0.06), (0, 0.82, 0.09, 0.115), (0, 0.71, 0.17, 0.035), sides=6),
           eyes("#ff5d7a", (0.088, 0.835, 0.155), 0.056, dark, splay=28),
           limb(dark, (0.03, 0.73, 0.17, 0.018), (0.05, 0.68, 0.2, 0.016), (0.008, 0.65, 0.22, 0), sides=3).paired(),
           limb(dark, (0.025, 0.88, 0.09, 0.012), (0.06, 0.99, 0.1, 0.01), (0.15, 1.05, 0.05, 0.008), sides=3).paired(),
           gem(spark, (0.15, 1.05, 0.05), 0.028).paired())
    m.pair("arm", "body", (0.09, 0.64, 0.05),
           spike(dark, (0.08, 0.65, 0.05), (0.13, 0.08, -0.02), 0.05),
           limb((dark, shell), (0.09, 0.64, 0.05, 0.03), (0.21, 0.52, 0.09, 0.028), (0.28, 0.68, 0.19, 0.045)))
    bolt = plate(spark, (0, 0.05), (0.14, 0.01), (0.17, -0.17), (0.09, -0.15), (-0.03, -0.02), thickness=0.024)
    bolt += plate(spark, (0.12, -0.11), (0.24, -0.15), (0.2, -0.45), thickness=0.024)
    m.pair("blade", "arm", (0.28, 0.68, 0.19),
           bolt.turned(y=-40).moved(0.28, 0.68, 0.19), gem(dark, (0.28, 0.69, 0.19), 0.06))
    m.clips = fighting_clips(
        beat=0.9,
        stride=stance(leg_l=turn(y=22), leg_r=turn(y=-22), hind_l=turn(y=-22), hind_r=turn(y=22), wing=turn(z=15)),
        sway=stance(body=turn(z=3), arm_l=turn(7), arm_r=turn(-7), tail=turn(6), wing=turn(z=6)),
        windup=stance(body=turn(-16) + move(y=0.05), head=turn(16), arm=turn(-20, 25, 40),
                      blade=turn(0, 0, 95) + grow(1.25), wing=turn(20, -45, 25), tail=turn(30), leg=turn(z=18)),
        strike=stance(root=move(z=0.35), body=turn(28), head=turn(-25), arm=turn(0, -35),
                      blade=turn(-60, -55) + grow(1.25)),
        droop=stance(arm=turn(35, 0, -15), blade=grow(0.7), tail=turn(-15), wing=turn(z=-20)),
        fallen=stance(root=move(y=-0.22, z=-0.2), body=turn(75), head=turn(-50, 0, 30), tail=turn(-80), leg=turn(z=48),
                      hind=turn(z=48), arm=turn(-40, 30), blade=turn(0, 0, 60) + grow(0.5), wing=turn(-55, -40)))
    return m


def frost() -> Model:
    """A knight of ice who crouches behind the shield with the lance drawn back."""
    steel, blue, navy, ice = "#dbeaf5", "#5a9fdc", "#2b4682", glow("#a6ecff")
    m = Model()
    m.pair("leg", "root", (0.08, 0.38, 0),
           limb((navy, steel), (0.075, 0.38, 0, 0.06), (0.1, 0.23, 0.02, 0.052), (0.11, 0.04, 0, 0.065), sides=6),
           gem(blue, (0.1, 0.23, 0.06), (0.055, 0.065, 0.045)),
           limb(blue, (0.11, 0.04, -0.06, 0.05), (0.115, 0.045, 0.06, 0.06), (0.125, 0.01, 0.18, 0), sides=4))
    m.part("body", "root", (0, 0.38, 0),
           lathe((blue, navy, steel, steel), (0.18, 0.3), (0.12, 0.42), (0.115, 0.46), (0.185, 0.61),
                 (0.09, 0.71)).scaled(z=0.8),
           gem(ice, (0, 0.585, 0.135), (0.05, 0.07, 0.03)))
    m.part("cape", "body", (0, 0.69, -0.09),
           plate(navy, (0, 0.7, -0.1), (0.15, 0.68, -0.1), (0.27, 0.12, -0.25), (0.12, 0.2, -0.24),
                 (0, 0.1, -0.28)).paired())
    m.part("head", "body", (0, 0.7, 0),
           lathe(steel, (0.09, 0.69), (0.125, 0.74), (0.125, 0.87), (0.08, 0.93), (0, 0.95)),
           lathe(INK, (0.118, 0.775), (0.118, 0.85)).moved(z=0.018),
           plate(ice, (-0.024, 0.797), (0.016, 0.797), (0.026, 0.835), (-0.024, 0.818))
           .turned(y=25).moved(0.05, 0, 0.121).paired(),
           gem(blue, (0, 0.85, 0.12), (0.028, 0.06, 0.025)),
           spikes(ice, (0, 0.91, 0.05), (0, 0.89, -0.08), 3, (0, 0.16, -0.05), 0.036),
           plate(blue, (0.11, 0.8, 0.02), (0.19, 0.85, -0.02), (0.22, 1, -0.07), (0.11, 0.87, 0.02)).paired())
    m.pair("arm", "body", (0.18, 0.64, 0),
           blob(blue, (0.21, 0.655, 0), (0.105, 0.075, 0.105), sides=6),
           spike(ice, (0.24, 0.68, 0), (0.09, 0.13, 0), 0.04),
           limb((navy, steel), (0.2, 0.62, 0, 0.042), (0.26, 0.49, 0, 0.042), (0.28, 0.46, 0.12, 0.055)),
           blob(navy, (0.28, 0.46, 0.14), 0.05, sides=5))
    kite = ((0, 0.22), (0.15, 0.16), (0.14, -0.05), (0, -0.27), (-0.14, -0.05), (-0.15, 0.16))
    flake = gem(steel, (0, 0, 0), (0.02, 0.012, 0.11)).around(3).turned(90).moved(0, 0.02, 0.028)
    shield = plate(steel, *kite, thickness=0.03) + plate(navy, *kite).scaled(0.8, 0.8).moved(z=0.014) + flake
    m.part("shield", "arm_l", (0.28, 0.46, 0.14), shield.turned(-6, 18).moved(0.27, 0.44, 0.21))
    lance = lathe((navy, blue, blue, ice), (0.018, -0.2), (0.018, 0.05), (0.095, 0.06), (0.048, 0.14), (0, 0.7),
                  sides=6)
    m.part("lance", "arm_r", (-0.28, 0.46, 0.14), lance.turned(12, 0, 14).moved(-0.28, 0.46, 0.14))
    m.clips = fighting_clips(
        beat=2, stride=walk(28) | stance(cape=turn(8)),
        sway=stance(body=move(y=0.008), cape=turn(5), arm=turn(-3), lance=turn(3)),
        windup=stance(root=move(z=-0.12), body=turn(8, -40), head=turn(0, 38), arm_l=turn(-25, 0, 0),
                      shield=turn(20, 20) + grow(1.2), arm_r=turn(0, 0, 75), lance=turn(68, -45, 0) + grow(1.2),
                      leg_l=turn(-30), leg_r=turn(30), cape=turn(30)),
        strike=stance(root=move(z=0.3), body=turn(15, 30), head=turn(-10, -28), arm_r=turn(-60, 25),
                      lance=turn(126) + grow(1.2), arm_l=turn(20, 25), leg_l=turn(35), leg_r=turn(-30), cape=turn(40)),
        droop=stance(arm=turn(25), lance=turn(55), shield=turn(z=-20)),
        fallen=m.grounded(stance(root=turn(-86), head=turn(0, 35), cape=turn(-14), arm=turn(30, 40, 25),
                                 lance=turn(-50, 0, 20), shield=turn(-30), leg=turn(z=14))))
    return m


def sovereign() -> Model:
    """The crowned dragon, who rears with wings high and fire gathering in his jaws."""
    scale, dark, belly, skin = "#a8223c", "#4d1530", "#f3c877", "#ee7b3c"
    m = Model()
    m.pair("leg", "root", (0.14, 0.28, -0.04),
           blob(scale, (0.17, 0.21, -0.02), (0.1, 0.15, 0.15), sides=6),
           limb(dark, (0.2, 0.05, -0.07, 0.06), (0.21, 0.045, 0.13, 0.065), sides=4),
           spikes(BONE, (0.175, 0.04, 0.13), (0.245, 0.04, 0.13), 3, (0, -0.03, 0.08), 0.022))
    m.part("body", "root", (0, 0.26, -0.04),
           limb(scale, (0, 0.12, -0.07, 0.1), (0, 0.28, -0.04, 0.2), (0, 0.48, 0, 0.17), (0, 0.64, 0, 0.09),
                (0, 0.8, 0.04, 0.075), sides=7),
           limb((belly, GOLD, belly, GOLD, belly), (0, 0.14, 0.03, 0.06), (0, 0.27, 0.06, 0.13), (0, 0.37, 0.075, 0.13),
                (0, 0.48, 0.08, 0.115), (0, 0.58, 0.07, 0.08), (0, 0.74, 0.07, 0.045), sides=6),
           spikes(GOLD, (0, 0.36, -0.2), (0, 0.7, -0.06), 4, (0, 0.06, -0.11), 0.04))
    m.part("tail", "body", (0, 0.2, -0.15),
           limb(scale, (0, 0.22, -0.14, 0.11), (0.04, 0.1, -0.36, 0.075), (0.22, 0.07, -0.46, 0.05),
                (0.39, 0.12, -0.38, 0.025)),
           gem(GOLD, (0, 0, 0), (0.11, 0.06, 0.03)).turned(0, -30, 30).moved(0.44, 0.15, -0.35))
    crown = lathe(GOLD, (0.07, 0), (0.082, 0.045), sides=6)
    crown += spike(GOLD, (0, 0.035, 0.06), (0, 0.09, 0.025), 0.03).around(6)
    m.part("head", "body", (0, 0.76, 0.04),
           blob(scale, (0, 0.85, 0.07), (0.135, 0.105, 0.13)),
           limb(scale, (0, 0.83, 0.12, 0.09), (0, 0.815, 0.33, 0.06), sides=6).scaled(1.1, 0.7, about=(0, 0.82, 0)),
           spike(BONE, (0, 0.84, 0.29), (0, 0.07, 0.02), 0.024), gem(INK, (0.032, 0.825, 0.33), 0.014).paired(),
           spikes(BONE, (0.06, 0.795, 0.19), (0.042, 0.795, 0.31), 3, (0, -0.055, 0), 0.016).paired(),
           eyes("#ffe23d", (0.075, 0.885, 0.165), 0.036, dark, splay=30),
           limb(BONE, (0.09, 0.9, 0.02, 0.04), (0.19, 0.94, -0.04, 0.033), (0.23, 1.03, -0.07, 0.022),
                (0.2, 1.13, -0.05, 0)).paired(),
           spike(dark, (0.1, 0.81, 0.04), (0.12, 0, -0.08), 0.04).paired(),
           (crown + gem(glow("#5df0ff"), (0, 0.028, 0.075), 0.024)).moved(0, 0.935, 0.06))
    m.part("jaw", "head", (0, 0.78, 0.08),
           limb(belly, (0, 0.765, 0.08, 0.06), (0, 0.735, 0.29, 0.03), sides=4).scaled(x=1.5))
    m.part("fire", "head", (0, 0.775, 0.17), flame((0, 0, 0), 0.09).turned(100).moved(0, 0.775, 0.19))
    m.pair("wing", "body", (0.1, 0.56, -0.1),
           bat_wing(dark, skin, (0.1, 0.56, -0.1), (0.36, 0.92, -0.18),
                    (0.72, 0.84, -0.24), (0.64, 0.54, -0.21), (0.43, 0.4, -0.16), (0.14, 0.38, -0.11)))
    m.pair("arm", "body", (0.14, 0.52, 0.04),
           limb((scale, dark), (0.13, 0.52, 0.04, 0.055), (0.23, 0.42, 0.1, 0.04), (0.22, 0.45, 0.22, 0.042)),
           spikes(BONE, (0.195, 0.45, 0.22), (0.245, 0.45, 0.22), 3, (0, -0.04, 0.07), 0.017))
    m.clips = fighting_clips(
        beat=2.4, stride=walk(20) | stance(wing=turn(y=25), tail=turn(y=20)),
        sway=stance(body=turn(2), wing=turn(0, 10, 6), tail=turn(y=12), jaw=turn(4), arm=turn(6)),
        windup=stance(body=turn(-18) + move(y=0.05), head=turn(-14), jaw=turn(42), fire=grow(3.6) + move(y=-0.03),
                      arm=turn(-45, 30), wing=turn(0, -5, 32) + grow(1.35), tail=turn(25)),
        strike=stance(root=move(z=0.12), body=turn(30), head=turn(-28), jaw=turn(40), fire=grow(6.5) + move(y=-0.04),
                      wing=turn(0, -35, -10), tail=turn(-15)),
        droop=stance(wing=turn(0, 10, -35), jaw=turn(22), arm=turn(35), fire=grow(0.05)),
        fallen=stance(root=move(y=-0.02, z=-0.25), body=turn(88), head=turn(-78, 0, 18), jaw=turn(8), tail=turn(-80),
                      fire=grow(0.05), wing=turn(0, -24, -15), arm=turn(-60, 40, 50), leg=turn(-10, 25, 35)))
    return m
