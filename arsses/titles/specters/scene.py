"""What the Knight sees: the circle and its candles, the Specters, and the sword."""

import math

from arsses.engine.body import bearing, pointing
from arsses.engine.game import Viewer
from arsses.geometry.pose import ORIGIN, UP, Pose, Vec3, turn_about
from arsses.signals.inputs import PlayerInput
from arsses.titles.specters.battle import Battle
from arsses.titles.specters.blade import BLADE_M, SUNBLADE_M
from arsses.titles.specters.content import HALT, KINDS, MODES, NUCLEUS_M, SPELLS, SUNBLADE, WARD
from arsses.titles.specters.haunting import RISE_S, Foe, Knight
from arsses.view.hud import Panel
from arsses.view.scene import WHITE, Burst, Colour, Label, Line, Node, on_head, on_wand
from arsses.view.view import View

_PROPS = ("light_sword", "nucleus", "warden_guard", "rite_candle", "rite_circle")
MODELS = (*sorted({kind.model for kind in KINDS.values()}), *_PROPS)
GOLD: Colour = (1.0, 0.85, 0.25, 1.0)
DANGER: Colour = (1.0, 0.25, 0.2, 1.0)
_STEEL: Colour = (0.7, 0.92, 1.0, 1.0)
_NUCLEUS_IN_MODEL = (0.0, -0.13, 0.5)
_HAND_IN_SIGHT: Vec3 = (0.2, 0.2, 0.42)
_CLIPS = {"rise": "idle", "circle": "move", "close": "move"}
_HURT_S = 0.7


def scene(battle: Battle, viewer: Viewer, hud: tuple[Panel, ...]) -> View:
    knight, time = battle.knight, viewer.time
    if knight is None:
        return View(hud=hud)
    nodes, bursts = _circle(battle, viewer), list[Burst]()
    for foe in battle.foes:
        nodes += _foe(battle, foe, knight, viewer)
        if foe.alive:
            size = foe.kind.size
            mist = (foe.nucleus[0], foe.nucleus[1], foe.nucleus[2] - 0.45 * size)
            bursts.append(
                Burst(f"mist {foe.id}", 0.0, "rise", "room", mist, foe.kind.colour, 0.45 * size, 1.6, 14, True)
            )
    labels = []
    for spark in battle.sparks:
        name, (x, y, z) = f"{spark.time:.3f} {spark.place[0]:.3f}", spark.place
        radius, count = (0.45, 90) if spark.grand else (0.22, 30)
        bursts.append(Burst(name, spark.time, "sparks", "room", spark.place, spark.colour, radius, 0.8, count))
        if spark.words:
            labels.append(Label(name, spark.words, "room", (x, y, z + 0.14 + 0.1 * (time - spark.time)), 0.06, GOLD))
    sunlit = battle.under(SUNBLADE, time)
    nodes += _sword(viewer.inputs.players.get(0, PlayerInput()), sunlit)
    lines = _trail(battle, time, SUNBLADE.colour if sunlit else _STEEL)
    return View(time, tuple(nodes), tuple(labels), tuple(bursts), hud, _vignette(battle, time), lines=lines)


def _circle(battle: Battle, viewer: Viewer) -> list[Node]:
    (x, y), count = battle.centre, len(MODES[viewer.mode].verses)
    spells = [spell.colour for spell in SPELLS if battle.under(spell, viewer.time)]
    tint = DANGER if battle.outside else spells[0] if spells else GOLD
    pose = Pose((x, y, 0.005), turn_about(UP, battle.front + math.pi / 2))
    nodes = [Node("circle", "rite_circle", pose=pose, scale=2 * battle.radius, tint=tint, glow=1.0, shadow=False)]
    for index in range(count):
        angle = battle.front + math.tau * index / count
        place = (x + 0.94 * battle.radius * math.cos(angle), y + 0.94 * battle.radius * math.sin(angle), 0.0)
        clip = "idle" if index < battle.candles else "unlit"
        nodes.append(Node(f"candle {index}", "rite_candle", pose=Pose(place), scale=0.95, clip=clip, glow=0.3))
    return nodes


def _foe(battle: Battle, foe: Foe, knight: Knight, viewer: Viewer) -> list[Node]:
    kind, time = foe.kind, viewer.time
    if foe.sort == "bolt":
        bolt = Node(f"nucleus {foe.id}", "nucleus", pose=Pose(foe.nucleus), scale=kind.size, tint=kind.colour, glow=1.0)
        return [bolt] if foe.alive else []
    facing = Pose(foe.nucleus, turn_about(UP, bearing(foe.nucleus, knight.eye) + math.pi / 2))
    x, y, z = (-kind.size * along for along in _NUCLEUS_IN_MODEL)
    risen = min(foe.age / RISE_S, 1.0) if foe.act == "rise" else 1.0
    shade = HALT.colour if battle.under(HALT, time) else kind.colour if foe.sort == "spawn" else WHITE
    speed = 1 / foe.lasts if foe.act == "windup" else 1.0
    body = Node(
        f"specter {foe.id}", kind.model, pose=facing @ Pose((x, y, z - 0.3 * (1 - risen) ** 2)), scale=kind.size,
        clip=_CLIPS.get(foe.act, foe.act), clip_start=time - foe.age, clip_speed=speed, once=foe.act not in _CLIPS,
        tint=(*shade[:3], 0.86 * risen), glow=0.55, flash=max(0.0, 0.8 - 4 * (time - foe.touched_at)), shadow=False,
    )  # fmt: skip
    if foe.act in ("rise", "defeat"):
        return [body]
    urgency = min(foe.age / foe.lasts, 1.0) if foe.act == "windup" else 0.0
    tint = (1.0, GOLD[1] + (DANGER[1] - GOLD[1]) * urgency, GOLD[2], 1.0)
    scale = NUCLEUS_M * (1.3 + 0.6 * urgency)
    nodes = [body, Node(f"nucleus {foe.id}", "nucleus", pose=facing, scale=scale, tint=tint, glow=1.0, shadow=False)]
    if kind.guarded and not battle.under(SUNBLADE, time):
        pose = facing @ Pose((0.0, -0.07, 0.0), turn_about((0, 1, 0), 0.0 if foe.upright else math.pi / 2))
        nodes.append(Node(f"guard {foe.id}", "warden_guard", pose=pose, scale=0.21, glow=0.4, shadow=False))
    return nodes


def _sword(player: PlayerInput, sunlit: bool) -> list[Node]:
    if not player.wand:
        return []
    length, tint = (SUNBLADE_M, SUNBLADE.colour) if sunlit else (BLADE_M, WHITE)
    mount, pose, wand = on_wand(0), Pose(), player.wand.pose
    if player.head and math.hypot(*wand.inverse().apply(player.head.pose.position)[1:]) < 0.05:
        # A pointer lies along the line of sight, where a blade would be a dot, so it is drawn from a hand to its tip.
        head_from_world = player.head.pose.inverse()
        hand, tip = player.head.pose.apply(_HAND_IN_SIGHT), wand.apply((length * 0.7, 0, 0))
        length = math.dist(hand, tip)
        turn = pointing(bearing(hand, tip), math.asin((tip[2] - hand[2]) / length))
        mount, pose = on_head(0), head_from_world @ Pose(hand, turn)
    rolled = Pose(ORIGIN, turn_about((1, 0, 0), 0.5))  # so that its flat shows
    return [Node("sword", "light_sword", mount, pose @ rolled, length, tint=tint, glow=0.5, shadow=False)]


def _trail(battle: Battle, time: float, colour: Colour) -> tuple[Line, ...]:
    lines = []
    for slash in battle.blade.trail if battle.blade else ():
        if (fresh := 1 - (time - slash.time) / 0.3) > 0:
            lines.append(
                Line(f"trail {slash.time:.3f}", tuple(slash.tips(5)), "room", 0.035 * fresh, (*colour[:3], fresh))
            )
    return tuple(lines)


def _vignette(battle: Battle, time: float) -> Colour | None:
    if time - battle.hurt_at < _HURT_S:
        return (0.9, 0.05, 0.1, 1 - (time - battle.hurt_at) / _HURT_S)
    return (*WARD.colour[:3], 0.5) if battle.under(WARD, time) else None
