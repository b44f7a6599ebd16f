"""What the player sees in the room: the Aggracar, the shots, and the screen itself where there is no TV."""

import math

from arsses.engine.game import Viewer
from arsses.engine.menu import GOLD, GREY
from arsses.engine.party.hud import ALARM, GREEN
from arsses.engine.staging import arrows
from arsses.engine.tick import player_in
from arsses.geometry.pose import Pose, turn_about
from arsses.room.drawing import faded
from arsses.titles.from_inside.aggracar import between
from arsses.titles.from_inside.content import BOSS, HP, KINDS, RIFT, SENTENCE_S, STAGES
from arsses.titles.from_inside.picture import RIFT_LIGHT, figure, relief
from arsses.titles.from_inside.screen import Screen
from arsses.titles.from_inside.state import HERO, Campaign
from arsses.view.hud import Meter, Panel, Text
from arsses.view.scene import Burst, Colour, Line, Node, on_wand
from arsses.view.view import View

MODELS = (*(kind.model for kind in KINDS.values()), "orb", "ring")
VENOM: Colour = (0.65, 1.0, 0.25, 1.0)
_BEAM: Colour = (0.45, 0.9, 1.0, 1.0)
_BEAM_S, _HURT_S = 0.15, 0.7
_SIGHT = Pose((1.0, 0.0, 0.0), turn_about((0.0, 1.0, 0.0), -math.pi / 2))


def scene(campaign: Campaign, viewer: Viewer) -> View:
    if (screen := campaign.screen) is None:
        return View()
    time, nodes = viewer.time, [] if screen.real else list(relief(campaign, screen, viewer))
    bursts = list(campaign.flourishes.bursts(time))
    for invader in (each for each in campaign.invaders if each.act != "march"):
        nodes.append(figure(invader, time))
        if invader.lives and campaign.shields(invader):
            nodes.append(
                _orb(f"shield {invader.id}", Pose(invader.chest), 1.15 * invader.height, faded(RIFT_LIGHT, 0.2))
            )
        if invader.act == "emerge":
            place = screen.at((RIFT[0], RIFT[1] + 1), 0.05)
            bursts.append(
                Burst(f"rift {invader.id}", time - invader.age, "sparks", "room", place, RIFT_LIGHT, 0.5, 1.2, 90)
            )
    nodes += [_orb(f"dart {dart.id}", Pose(dart.place), 0.12, VENOM) for dart in campaign.darts]
    corners = (screen.at((8.0 * x, 4.5 * y), 0.01) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)))
    lines = [Line("frame", tuple(corners), width=0.025, colour=RIFT_LIGHT)]
    wand = player_in(viewer.inputs, HERO).wand
    if wand and viewer.phase == "struggle":
        nodes.append(_orb("sight", _SIGHT, 0.012, _BEAM, on_wand(HERO)))
        nodes.append(Node("sight ring", "ring", on_wand(HERO), _SIGHT, 0.08, tint=_BEAM, glow=1.0, shadow=False))
    if campaign.shot and (fresh := 1 - (time - campaign.shot[0]) / _BEAM_S) > 0:
        _, (x, y, z), end = campaign.shot
        muzzle = between((x, y, z - 0.1), end, 0.1)  # a beam along the line of sight would be a dot
        lines.append(Line("beam", (muzzle, end), width=0.012, colour=faded(_BEAM, fresh)))
    hurt = 1 - (time - campaign.hurt_at) / _HURT_S
    return View(
        time, tuple(nodes), campaign.flourishes.labels(time), tuple(bursts), _hud(campaign, screen, viewer),
        (0.9, 0.05, 0.1, hurt) if hurt > 0 else None, lines=tuple(lines),
    )  # fmt: skip


def _orb(name: str, pose: Pose, size: float, colour: Colour, mount: str = "room") -> Node:
    return Node(name, "orb", mount, pose, size, tint=colour, glow=1.0, shadow=False)


def _hud(campaign: Campaign, screen: Screen, viewer: Viewer) -> tuple[Panel, ...]:
    gress, head = campaign.gress, player_in(viewer.inputs, HERO).head
    stage, title = gress.stage, f"Stage {gress.number + 1} of {len(STAGES)}: {gress.stage.name}"
    to_the_screen = (screen.centre, "Gress", RIFT_LIGHT)
    if viewer.phase == "tune_in":
        found = (
            "The TV is found: a step to the side sharpens it"
            if screen.real
            else "Look at the TV, or play on this screen"
        )
        rows = [Text(f"←  {title}  →" if campaign.farthest else title, 0.05, GOLD), Text(found, 0.036)]
        return Panel("bottom", (*rows, Text("Press the trigger to begin", 0.036))), *arrows(head, [to_the_screen])
    if viewer.phase == "story":
        told = stage.sentences[int((viewer.time - viewer.phase_start) / SENTENCE_S) % len(stage.sentences)]
        controls = f"Stick: {stage.task.lower()}\nTrigger: go on, and shoot whatever comes out"
        return Panel("top", (Text(title, 0.05, GOLD), Text(told))), Panel("bottom", (Text(controls, 0.038, GREEN),))
    done = len(gress.things) - len(gress.left)
    meters = Meter(campaign.hp / HP, f"Hp {campaign.hp}", ALARM, 0.26)
    trouble = Meter(done / max(len(gress.things), 1), f"Gress {done} of {len(gress.things)}", GREEN, 0.26)
    panels = [Panel("top-left", (meters, trouble)), Panel("top-right", (Text(f"{campaign.score:,}", 0.055, GOLD),))]
    if viewer.phase == "thanks":
        problem = campaign.ledger.problem
        note = Text(f"Not saved. {problem}" if problem else "Progress saved", 0.032, GREY)
        return (*panels, Panel("bottom", (Text(stage.thanks, 0.055, GOLD), note)))
    foes = [each for each in campaign.invaders if each.in_the_room]
    rows = [Text(f"Stick: {stage.task.lower()}" if gress.left else "Drive them out of your room", 0.036)]
    bosses = (Meter(each.lives / each.kind.lives, BOSS, RIFT_LIGHT) for each in foes if each.sort == BOSS)
    foes.sort(key=lambda each: each.act != "windup")
    pointed = [(each.place, each.sort, ALARM if each.act == "windup" else GOLD) for each in foes]
    panels += [Panel("top", (*rows, *bosses)), *campaign.flourishes.panels(viewer.time)]
    return (*panels, *arrows(None if viewer.outcome else head, [*pointed, *[to_the_screen] * bool(gress.left)]))
