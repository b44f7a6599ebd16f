"""What a capture looks like."""

import math

from arsses.engine.body import apart, bearing
from arsses.engine.game import Viewer
from arsses.engine.menu import GOLD
from arsses.engine.tick import player_in
from arsses.geometry.pose import UP, Pose, Vec3, compose, turn_about
from arsses.titles.ghastly.chase import FIND_M, FIND_RAD, SECONDS, WINDUP_S, Chase, turn_to
from arsses.titles.ghastly.kinds import KINDS, TIERS
from arsses.view.hud import Drawing, Mark, Meter, Panel, Text
from arsses.view.scene import ROOM, WHITE, Burst, Colour, Node, on_wand
from arsses.view.view import View

MINT: Colour = (0.35, 0.95, 0.75, 1.0)
DANGER: Colour = (1.0, 0.3, 0.35, 1.0)
_BALLOONS: dict[str, Colour] = {"blue": (0.3, 0.6, 1.0, 1.0), "red": DANGER, "yellow": GOLD}
_SIZE_M, _GLANCE_S = 0.8, 0.05


def sight(viewer: Viewer) -> list[Node]:
    """A ring on the wand's ray, which serves a phone, a Joy-Con and a mouse alike."""
    if viewer.seat is None or viewer.outcome:
        return []
    pose = Pose((0.7, 0.0, 0.0), turn_about((0, 1, 0), -math.pi / 2))
    return [Node("sight", "ring", on_wand(viewer.seat), pose, 0.04, glow=1.0, shadow=False)]


def jack(words: str) -> Panel:
    return Panel("bottom", (Text("Jack", 0.036, MINT), Text(words, 0.04)))


def chase_view(chase: Chase, viewer: Viewer) -> View:
    time = viewer.time
    if viewer.phase == "hunt":
        return _trail(chase, viewer)
    nodes = [_quarry(chase, viewer), *sight(viewer)]
    tint = DANGER if chase.strikes_at else GOLD
    for point in () if viewer.outcome else chase.points:
        place = chase.focus(point, time)
        velocity = _velocity(place, chase.focus(point, time + _GLANCE_S))
        upright = compose(turn_about(UP, bearing(place, chase.eye)), turn_about((0, 1, 0), math.pi / 2))
        for name, model, scale in (("focus", "orb", 0.9), ("halo", "ring", 1.9)):
            pose, size = Pose(place, upright), scale * chase.reach
            nodes.append(Node(f"{name} {point}", model, ROOM, pose, size, velocity, tint=tint, glow=1.0, shadow=False))
    bursts = [
        Burst(f"shot {each.time:.3f}", each.time, "sparks", ROOM, each.place, GOLD, 0.4, 0.7, 70)
        if each.hit
        else Burst(f"shot {each.time:.3f}", each.time, "smoke", ROOM, each.place, WHITE, 0.08, 0.4, 8)
        for each in chase.flashes
    ]
    if not chase.points:
        began, place = chase.flashes[-1].time, chase.place(time)
        bursts.append(Burst("sealed", began, "implode" if chase.wild else "confetti", ROOM, place, MINT, 0.9, 1.6, 160))
    hurt = 1 - (time - chase.struck_at) / 0.7
    vignette = (0.9, 0.05, 0.1, hurt) if hurt > 0 else None
    return View(time, tuple(nodes), (), tuple(bursts), _hud(chase, viewer), vignette)


def _trail(chase: Chase, viewer: Viewer) -> View:
    gap = apart(chase.eye, chase.goal)
    near = gap <= FIND_M
    warmth = Meter(min(FIND_M / max(gap, 0.1), 1.0), "Right here!" if near else "Warm" if gap < 5 else "Cold", MINT)
    words = "It is close, my dear. Turn with the arrow." if near else "Walk where the sparks lead, my dear."
    sparks = Burst("clue", 0.0, "rise", ROOM, chase.clue, MINT, 0.3, 1.4, 50, repeat=True)
    return View(bursts=(sparks,), hud=(Panel("top", (warmth,)), jack(words), *_arrow(chase.clue, viewer, MINT)))


def _quarry(chase: Chase, viewer: Viewer) -> Node:
    time = viewer.time
    x, y, z = place = chase.place(time)
    age = time - chase.flashes[-1].time if not chase.points else 0.0
    size = _SIZE_M * max(1 - age / (1.5 if chase.wild else 0.1), 0.001)
    pose = Pose((x, y, z - size / 2), turn_about(UP, bearing(place, chase.eye) + math.pi / 2 + 8 * age * age))
    velocity = _velocity(place, chase.place(time + _GLANCE_S))
    if not chase.wild:
        return Node("quarry", "ghastly_balloon", ROOM, pose, size, velocity, tint=_BALLOONS[chase.quarry], shadow=False)
    hit_at = max((each.time for each in chase.flashes if each.hit), default=-9.0)
    clip, start, speed = "idle", 0.0, 1.0
    if chase.strikes_at:
        clip, start, speed = "windup", chase.strikes_at - WINDUP_S, 1 / WINDUP_S
    elif time - chase.struck_at < 0.5:
        clip, start = "attack", chase.struck_at
    elif time - hit_at < 0.4:
        clip, start = "hit", hit_at
    return Node(
        "quarry", KINDS[chase.quarry].model, ROOM, pose, size, velocity, clip, start, speed, clip != "idle",
        glow=0.45, flash=max(0.0, 0.8 - 4 * (time - hit_at)), shadow=False,
    )  # fmt: skip


def _hud(chase: Chase, viewer: Viewer) -> tuple[Panel, ...]:
    if viewer.outcome:
        return ()
    if not chase.points:
        words = f"{chase.quarry} is drawn into your Boothable!" if chase.wild else "Pop!"
        return (Panel("top", (Text(words, 0.05, MINT),)),)
    name = f"{chase.quarry} · {TIERS[KINDS[chase.quarry].tier]}" if chase.wild else f"{chase.quarry.title()} Balloon"
    left = viewer.time_left or 0.0
    rows = (Text(name, 0.045, GOLD), Meter(left / SECONDS, f"{len(chase.points)} to hit · {left:.0f} s", MINT, 0.3))
    marks = (Mark(0.045 * (index - (chase.hearts - 1) / 2), 0, 0.035, 0.035, DANGER) for index in range(chase.hearts))
    hearts = (Drawing(0.045 * chase.hearts, 0.04, tuple(marks)),) if chase.wild else ()
    panels = [
        Panel("top", rows + hearts),
        *_arrow(chase.place(viewer.time), viewer, DANGER if chase.strikes_at else GOLD),
    ]
    if chase.strikes_at:
        panels.append(jack("It is going to strike! Hit a point to stop it."))
    elif len(chase.points) == chase.count:
        panels.append(jack("Put the ring on each golden point, and fire."))
    return tuple(panels)


def _arrow(place: Vec3, viewer: Viewer, colour: Colour) -> list[Panel]:
    head = None if viewer.seat is None else player_in(viewer.inputs, viewer.seat).head
    turn = turn_to(head.pose, place) if head else 0.0
    if abs(turn) < 0.8 * FIND_RAD:
        return []
    return [Panel("left" if turn > 0 else "right", (Text("←" if turn > 0 else "→", 0.13, colour),), backdrop=False)]


def _velocity(now: Vec3, soon: Vec3) -> Vec3:
    x, y, z = ((b - a) / _GLANCE_S for a, b in zip(now, soon, strict=True))
    return x, y, z
