"""What the pilots see: robots, platforms, hitboxes, Zones and the course."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from arsses.engine.game import Viewer
from arsses.engine.menu import GOLD
from arsses.engine.party.figures import ANDROID
from arsses.engine.party.hud import ALARM, GREEN, life
from arsses.engine.party.tableau import BLUE, RED, prop, tableau
from arsses.engine.plan import SEAT_COLOURS
from arsses.engine.staging import arrows, standing
from arsses.engine.tick import player_in
from arsses.geometry.pose import Pose, Vec3
from arsses.room.drawing import faded
from arsses.room.room import circle
from arsses.signals.inputs import Seat
from arsses.titles.robot_arena.field import PAD_M, RING_M, SAW_M, ZONE_M, Field
from arsses.titles.robot_arena.robots import HITBOX_HEIGHT_M, HITBOX_M, HP, KINDS, LIFE, WAVES, Robot
from arsses.titles.robot_arena.state import Arena
from arsses.view.hud import Meter, Panel, Text
from arsses.view.scene import WHITE, Burst, Colour, Label, Line, Node, Prism
from arsses.view.view import View

_PROPS = ("hover_pad", "buzz_saw", "arena_flag", "ring", "orb", "stars", "arrow")
MODELS = (ANDROID, *(kind.model for kind in KINDS.values()), *_PROPS)
SPARKS: Colour = (1.0, 0.75, 0.3, 1.0)
_GOALS = {
    "battle": "punch the other players' shins, and guard your own",
    "zone": "stand your robot on the Zones for longer than anyone else",
    "arena": "together, destroy every wave",
    "run": "take your robot through its rings to the flag",
}
_CONTROLS = "Stick: run     Trigger: punch     B: bolt     A: jump, and again in the air"
_TAUGHT_S = 8.0


POSTER = tableau(
    replace(prop("battle_robot", (-0.65, -0.4, 0), 1.0, 60, BLUE), clip="attack", clip_start=-0.15),
    replace(prop("battle_robot", (0.55, -0.1, 0.4), 0.9, -50, RED), clip="hit", clip_start=-0.1),
    prop("hover_pad", (0.55, -0.1, 0.4), 1.0),
    prop("scrap_mite", (1.1, -0.7, 0), 0.45, -50),
)


def scene(arena: Arena, viewer: Viewer, party: View) -> View:
    """Over what every game on foot shows."""
    if (layout := arena.layout) is None:
        return party
    time, seats = viewer.time, arena.in_play(arena.robots)
    machines = [*(arena.robots[seat] for seat in seats), *arena.enemies]
    wrecks = [wreck for wreck in arena.wrecks if time - wreck.hurt_at < 1.2]
    nodes = [*party.nodes, *_furniture(arena, layout, viewer)]
    nodes += [node for robot in machines + wrecks for node in _robot(robot, viewer)]
    nodes += [
        Node(f"bolt {bolt.id}", "orb", pose=Pose(bolt.place), scale=0.08, velocity=bolt.velocity,
             tint=SEAT_COLOURS[bolt.owner] if bolt.owner in viewer.seats else ALARM, glow=1.0)
        for bolt in arena.bolts
    ]  # fmt: skip
    labels = [*party.labels, *arena.flourishes.labels(time), *(_life(robot, viewer) for robot in machines)]
    labels += [_possession(arena, index, zone) for index, zone in enumerate(layout.zones)]
    prisms = list(party.prisms)
    for seat in seats:
        if fix := arena.trails.now(seat):
            colour, place = SEAT_COLOURS[seat], fix.place
            nodes.append(_ring(f"hitbox {seat}", (*place, 0.0), HITBOX_M, colour))
            if seat != viewer.seat:  # from within, it would veil everything
                outline = circle(place, HITBOX_M, 12)
                prisms.append(Prism(f"hitbox {seat}", outline, top=HITBOX_HEIGHT_M, colour=faded(colour, 0.5)))
                name, share = viewer.setup.name_of(seat), arena.hp[seat] / HP
                labels.append(Label(f"hitbox {seat}", name, "room", (*place, 1.1), 0.07, colour, share))
    jets = tuple(
        Burst(f"jets {robot.id}", 0.0, "smoke", "room", robot.place, SPARKS, 0.1, 0.3, 12, repeat=True)
        for robot in machines
        if robot.jumps == 2 and robot.velocity[2] > 0
    )
    return replace(
        party, nodes=tuple(nodes), labels=tuple(labels), prisms=tuple(prisms), lines=_lanes(layout),
        bursts=arena.flourishes.bursts(time) + jets, hud=_hud(arena, viewer, party.hud),
    )  # fmt: skip


def _colour(seat: Seat | None) -> Colour:
    return WHITE if seat is None else SEAT_COLOURS[seat]


def _ring(name: str, place: Vec3, radius: float, colour: Colour) -> Node:
    pose = Pose((place[0], place[1], place[2] + 0.005))
    return Node(name, "ring", pose=pose, scale=2 * radius, tint=colour, glow=1.0, shadow=False)


def _flag(name: str, place: Vec3, colour: Colour) -> Node:
    return Node(name, "arena_flag", pose=Pose(place), scale=0.55, tint=colour, glow=0.4, shadow=False)


def _furniture(arena: Arena, layout: Field, viewer: Viewer) -> Iterator[Node]:
    for index, pad in enumerate(layout.pads):
        yield Node(f"pad {index}", "hover_pad", pose=Pose(pad), scale=2 * PAD_M, glow=0.2)
    for index, saw in enumerate(layout.saws):
        yield Node(f"saw {index}", "buzz_saw", pose=Pose(saw.at(viewer.time)), scale=2.4 * SAW_M, glow=0.2)
    for index, zone in enumerate(layout.zones):
        yield _ring(f"zone {index}", zone, ZONE_M, _colour(arena.holder(index)))
        yield _flag(f"flag {index}", zone, _colour(arena.holder(index)))
    if layout.lanes:
        yield _flag("goal", (*layout.middle, 0.0), GOLD)
    if layout.lanes and (seat := viewer.seat) is not None:
        for ahead, ring in enumerate(layout.lanes[seat % 2][arena.rings[seat] :][:2]):
            yield _ring(f"ring {ahead}", ring, RING_M, faded(WHITE, 0.5) if ahead else GOLD)
            if not ahead:
                pose = Pose((ring[0], ring[1], ring[2] + 0.12))
                yield Node("next", "arrow", pose=pose, scale=0.2, tint=GOLD, glow=1.0, shadow=False)


def _lanes(layout: Field) -> tuple[Line, ...]:
    return tuple(
        Line(f"lane {side}", tuple((x, y, z + 0.01) for x, y, z in lane), width=0.02, colour=faded(_colour(side), 0.6))
        for side, lane in enumerate(layout.lanes)
    )


def _clip(robot: Robot, viewer: Viewer) -> tuple[str, float | None]:
    """With its start, if it plays once."""
    if not robot.life:
        return ("stunned", None) if robot.id in viewer.seats else ("defeat", robot.hurt_at)
    if robot.winding_since is not None:
        return "windup", robot.winding_since
    for clip, start in (("attack", max(robot.punched_at, robot.fired_at)), ("hit", robot.hurt_at)):
        if viewer.time - start < 0.4:
            return clip, start
    if robot.id in viewer.seats and robot.place[2] > robot.ground:
        return "jump", None
    return "move" if math.hypot(*robot.velocity) > 0.2 and not viewer.outcome else "idle", None


def _robot(robot: Robot, viewer: Viewer) -> Iterator[Node]:
    (x, y, z), (clip, start), height = robot.place, _clip(robot, viewer), robot.kind.height
    colour = _colour(robot.id if robot.id in viewer.seats else None)
    yield Node(
        f"{'robot' if robot.life else 'fallen'} {robot.id}", robot.kind.model, pose=standing(robot.place, robot.yaw),
        scale=height, velocity=(0.0, 0.0, 0.0) if viewer.outcome else (*robot.velocity[:2], 0.0), clip=clip,
        clip_start=start or 0.0, clip_speed=1.6 if clip == "windup" else 1.0, once=start is not None, tint=colour,
        glow=0.25, flash=max(0.0, 0.5 - 3 * (viewer.time - robot.hurt_at)), shadow=robot.ground == 0,
    )  # fmt: skip
    if robot.id == viewer.seat:
        yield _ring("mine", (x, y, robot.ground), 0.16, colour)
    if robot.dazzled_until is not None:
        yield Node(f"stars {robot.id}", "stars", pose=Pose((x, y, z + height)), scale=0.28, glow=1.0, shadow=False)


def _life(robot: Robot, viewer: Viewer) -> Label:
    (x, y, z), colour = robot.place, SEAT_COLOURS[robot.id] if robot.id in viewer.seats else ALARM
    words = "You" if robot.id == viewer.seat else ""
    place = x, y, z + robot.kind.height + 0.12
    return Label(f"robot {robot.id}", words, "room", place, 0.04, colour, robot.life / robot.kind.life)


def _possession(arena: Arena, index: int, zone: Vec3) -> Label:
    holder, ticks = arena.holder(index), arena.possession[index]
    theirs = sorted(ticks.values(), reverse=True)
    words = "Free" if holder is None else f"+{(theirs[0] - sum(theirs[1:2])) / 60:.0f} s"
    return Label(f"zone {index}", words, "room", (zone[0], zone[1], zone[2] + 0.68), 0.06, _colour(holder))


def _hud(arena: Arena, viewer: Viewer, party: tuple[Panel, ...]) -> tuple[Panel, ...]:
    panels = [*party, *arena.flourishes.panels(viewer.time)]
    if viewer.phase == "briefing":
        panels.append(Panel("bottom", (Text(f"{viewer.mode.title()}: {_GOALS[viewer.mode]}", 0.045, GOLD),)))
    if arena.wave:
        panels.append(Panel("top", (Text(f"Wave {arena.wave} of {len(WAVES)}: {len(arena.enemies)} left"),)))
    if (seat := viewer.seat) is None:
        return tuple(panels)
    robot, hp = arena.robots[seat], arena.hp[seat]
    rows: list[Meter | Text] = [
        Meter(hp / HP, f"Your Hp {hp}", SEAT_COLOURS[seat], 0.3),
        replace(life(robot.life, LIFE), text=f"Robot {robot.life}"),
    ]
    if robot.dazzled_until is not None:
        rows.append(Text(f"Dazzled: {math.ceil(robot.dazzled_until - viewer.time)}", colour=ALARM))
    if viewer.phase == "briefing" or viewer.time - viewer.phase_start < _TAUGHT_S:
        panels.append(Panel("bottom", (Text(_CONTROLS, 0.034),), legend=True))
    head = player_in(viewer.inputs, seat).head if arena.in_play([seat]) and not viewer.outcome else None
    return (Panel("top-left", tuple(rows)), *panels, *arrows(head, [(robot.place, "Your robot", GREEN)]))
