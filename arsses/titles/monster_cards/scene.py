"""The duel as it stands on the board. Everything hangs from one node, which hangs from a printed code or the room."""

import math
from dataclasses import dataclass, field

from arsses.codes import tabletop
from arsses.codes.payload import Kind
from arsses.engine.game import Viewer
from arsses.engine.menu import GOLD, GREY
from arsses.geometry.pose import UP, Pose, Vec3, turn_about
from arsses.titles.monster_cards import pointing
from arsses.titles.monster_cards.cards import Card, Creature
from arsses.titles.monster_cards.choices import Held, Step
from arsses.titles.monster_cards.deck_file import decks_of
from arsses.titles.monster_cards.duel import NONE, SLOTS, Unit
from arsses.titles.monster_cards.grid import NOWHERE, Cell, each
from arsses.titles.monster_cards.hud import MINT, RED, card_named, colour_of, is_playable
from arsses.titles.monster_cards.judging import chores
from arsses.titles.monster_cards.reading import CELL_M, middle_of, numbered, on_mat
from arsses.titles.monster_cards.sitting import SHOWN_S, Shown, Sitting
from arsses.view.hud import Panel
from arsses.view.scene import ROOM, WHITE, Burst, Colour, Label, Line, Node, Prism, on_card, on_node
from arsses.view.view import View

PROPS = ("duel_board", "plaque", "cell_frame", "ring", "arrow")
_BOARD = on_node("board")
_BOARD_M = 10 * CELL_M  # the model's length, with its rim
_EMBLEM_M = 0.03
_WALK_S, _ARRIVE_S, _STRIKE_S, _HIT_S, _FALL_S = 0.45, 0.35, 0.6, 0.4, 0.9
_SKY: Colour = (0.4, 0.8, 1.0, 1.0)
_LIT: dict[str | None, Colour] = {"move": _SKY, "attack": RED, "swap": GOLD, None: MINT}
_SLATE: Colour = (0.13, 0.15, 0.22, 0.92)


def draw(game: Sitting, viewer: Viewer, hud: tuple[Panel, ...]) -> View:
    paper = game.board if game.board and game.board.code in viewer.inputs.cards else None
    if paper:
        root = Node("board", "ring", on_card(paper.code), paper.code_from_board, scale=0)
    elif placed := game.people[viewer.seat or 0].world_from_board:
        root = Node("board", "ring", ROOM, placed, scale=0)
    else:
        return View(hud=hud)
    if game.state is None:
        return View(hud=hud)
    stage = _Stage(game, viewer, [root])
    if not paper:
        stage.nodes.append(Node("slab", "duel_board", _BOARD, scale=_BOARD_M, glow=0.35, shadow=False))
    stage.terrain()
    for unit in game.duel.units.values():
        stage.unit(unit)
    for index, shown in enumerate(game.shown):
        stage.event(f"{index}:{shown.start}", shown)
    stage.mats()
    if viewer.seat is not None and not viewer.outcome and not game.is_computer(viewer.seat, viewer.time):
        stage.choices(viewer.seat)
        stage.chores()
    return View(
        nodes=tuple(stage.nodes), labels=tuple(stage.labels), bursts=tuple(stage.bursts), prisms=tuple(stage.prisms),
        lines=tuple(stage.lines), hud=hud,
    )  # fmt: skip


def _heading(source: Vec3, target: Vec3) -> float:
    return math.atan2(target[0] - source[0], source[1] - target[1])


@dataclass
class _Stage:
    game: Sitting
    viewer: Viewer
    nodes: list[Node]
    labels: list[Label] = field(default_factory=list)
    bursts: list[Burst] = field(default_factory=list)
    prisms: list[Prism] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)

    def prop(self, name: str, model: str, at: Vec3, scale: float, tint: Colour) -> None:
        self.nodes.append(Node(name, model, _BOARD, Pose(at), scale, tint=tint, glow=1.0, shadow=False))

    def fill(self, name: str, cell: Cell, colour: Colour) -> None:
        (x, y, _), half = middle_of(cell), 0.47 * CELL_M
        outline = ((x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half))
        self.prisms.append(Prism(f"{name}:{cell}", outline, "zone", _BOARD, 0.001, colour=colour))

    def arc(self, name: str, start: Cell, end: Cell, colour: Colour) -> None:
        (x, y, _), (to_x, to_y, _) = middle_of(start), middle_of(end)
        shares = [step / 8 for step in range(9)]
        points = tuple((x + (to_x - x) * s, y + (to_y - y) * s, 0.01 + 0.2 * s * (1 - s)) for s in shares)
        self.lines.append(Line(name, points, _BOARD, 0.003, colour))

    def terrain(self) -> None:
        duel = self.game.duel
        for index, zone in enumerate(duel.zones):
            colour = colour_of(duel, zone.side)
            for cell in each(zone.cells):
                self.fill(f"zone{index}", cell, colour)
                name, at = f"zone{index}:{cell}", middle_of(cell)
                self.bursts.append(Burst(name, -cell / 7, "rise", _BOARD, at, colour, 0.018, 1.8, 4, repeat=True))
        for cell, wall in duel.walls.items():
            self.nodes.append(Node(f"wall:{cell}", wall.model, _BOARD, Pose(middle_of(cell)), 0.038))
            self.labels.append(Label(f"wall:{cell}", str(wall.hp), _BOARD, middle_of(cell, 0.04), 0.011, GREY))
        if duel.window and (move := duel.window.move).cell != NOWHERE and move.unit in duel.units:
            self.arc("threat", duel.units[move.unit].cell, move.cell, RED)

    def figure(self, name: str, unit: int, card: int, pose: Pose, growth: float, clip: str, start: float) -> None:
        duel = self.game.duel
        model = decks_of(duel.decks)[unit // SLOTS].hero if card == NONE else duel.card(card).model
        height = 0.064 if card == NONE else 0.04 + 0.004 * duel.card(card).level
        once = clip not in ("idle", "move")
        self.nodes.append(
            Node(name, model, _BOARD, pose, height * growth, clip=clip, clip_start=start, once=once, glow=0.2)
        )

    def stance_of(self, unit: int) -> float:
        """Towards the opponent, but far enough round for its owner to see more than its back."""
        return math.pi * (unit < SLOTS) + (0.9 if unit // SLOTS == (self.viewer.seat or 0) else 0.0)

    def unit(self, unit: Unit) -> None:
        duel, now = self.game.duel, self.viewer.time
        at, heading, growth, clip, start = middle_of(unit.cell), self.stance_of(unit.id), 1.0, "idle", -0.37 * unit.id
        for shown in self.game.shown:
            event, age = shown.event, now - shown.start
            if event.unit != unit.id or age < 0:
                continue
            if event.kind == "walk" and age < _WALK_S:
                origin, share = middle_of(event.cell), age / _WALK_S
                heading, clip = _heading(origin, at), "move"
                x, y = (a + (b - a) * share for a, b in zip(origin[:2], at, strict=False))
                at = x, y, 0.05 * share * (1 - share)
            elif event.kind == "arrive" and age < _ARRIVE_S:
                growth = math.sin(2 * age / _ARRIVE_S) / math.sin(2)
            elif event.kind == "strike" and age < _STRIKE_S:
                heading, clip, start = _heading(at, middle_of(event.cell)), "attack", shown.start
            elif event.kind == "damage" and (age < _HIT_S or not unit.hp):
                clip, start = "hit" if unit.hp else "defeat", shown.start
        name, colour = f"unit:{unit.id}", colour_of(duel, unit.side)
        self.figure(name, unit.id, unit.card, Pose(at, turn_about(UP, heading)), growth, clip, start)
        self.prop(f"base:{unit.id}", "ring", (at[0], at[1], 0.002), 0.9 * CELL_M, colour)
        corner = 0.33 * CELL_M * (-1 if self.viewer.seat else 1)
        foot = at[0] + corner, at[1] - corner, 0.004
        self.labels.append(Label(name, str(unit.hp), _BOARD, foot, 0.011, colour))

    def event(self, name: str, shown: Shown) -> None:
        event, age = shown.event, self.viewer.time - shown.start
        if event.cell == NOWHERE or age > SHOWN_S:
            return
        at = middle_of(event.cell)
        if event.kind == "fall" and age < _FALL_S:
            pose, growth = Pose(at, turn_about(UP, self.stance_of(event.unit))), min(4 * (_FALL_S - age), 1)
            self.figure(
                f"fallen:{name}", event.unit, event.card, pose, growth, "idle" if age < 0 else "defeat", shown.start
            )
            self.bursts.append(Burst(name, shown.start + 0.5, "smoke", _BOARD, at, GREY, 0.03))
        elif event.kind == "arrive":
            colour = colour_of(self.game.duel, event.unit // SLOTS)
            self.bursts.append(Burst(name, shown.start, "rise", _BOARD, at, colour, 0.035))
        elif event.kind in ("damage", "heal", "atk", "df", "mv", "negate") and age >= 0:
            words = {"damage": f"-{event.amount}", "heal": f"+{event.amount}", "negate": "Cancelled"}
            colour = RED if event.kind == "damage" or event.amount < 0 else MINT
            text = words.get(event.kind, f"{event.amount:+} {event.kind.capitalize()}")
            self.labels.append(Label(name, text, _BOARD, (at[0], at[1], 0.11 + 0.02 * age), 0.02, colour))
            self.bursts.append(Burst(name, shown.start, "sparks", _BOARD, (at[0], at[1], 0.025), colour, 0.04, 0.5, 24))

    def mats(self) -> None:
        """The pencil work: each Note Zone, and the Energy Counter."""
        duel = self.game.duel
        for number, text in numbered(self.viewer.inputs.cards, Kind.PLAY_MAT).items():
            if number not in (1, 2):
                continue
            side, mount = number - 1, on_card(text)
            counter = Pose(on_mat(tabletop.energy_middle(duel.sides[side].energy), 0.001))
            self.nodes.append(Node(f"energy:{side}", "arrow", mount, counter, 0.018, tint=GOLD, glow=1.0, shadow=False))
            for unit in duel.army(side):
                if not unit.is_hero:
                    x, y = tabletop.slot_middle(unit.id % SLOTS)
                    note = on_mat((x, y - tabletop.SLOT_MM[1] / 2))
                    self.labels.append(Label(f"note:{unit.id}", f"{unit.hp}/{unit.atk}/{unit.df}", mount, note, 0.008))

    def choices(self, seat: int) -> None:
        game, focus = self.game, self.game.people[seat].focus
        acting = game.duel.actor == seat
        for offer in game.offers if acting else ():
            if isinstance(offer.step, int):
                colour = _LIT.get(offer.kind, MINT)
                self.fill("lit", offer.step, colour)
                self.prop(f"lit:{offer.step}", "cell_frame", middle_of(offer.step, 0.001), 0.92 * CELL_M, colour)
        if acting and game.path and isinstance(game.path[0], int):
            self.prop("chosen", "cell_frame", middle_of(game.path[0], 0.002), CELL_M, GOLD)
        if isinstance(focus, int):
            self.prop("focus", "cell_frame", middle_of(focus, 0.003), 1.08 * CELL_M, WHITE)
            if (unit := game.duel.unit_at(focus)) and not game.path:
                for cell in each(game.duel.strikes(unit)[unit.cell]):
                    self.fill("matrix", cell, RED)
        if (spot := game.people[seat].spot) and not game.people[seat].parked:
            self.prop("pointer", "ring", (*spot, 0.006), 0.3 * CELL_M, WHITE)
        for index, (step, (x, y)) in enumerate(pointing.plaques(game, seat).items()):
            self.plaque(f"plaque:{index}", seat, step, (x, y, 0.0))

    def plaque(self, name: str, seat: int, step: Step, at: Vec3) -> None:
        game, words, live, middle = self.game, str(step), True, at
        if isinstance(step, Held):
            card = card_named(game.duel, seat, step)
            copies = sum(game.duel.card(held) == card for held in game.duel.sides[seat].hand if held != NONE)
            words, live = card.name + f" ×{copies}" * (copies > 1), is_playable(game, seat, step)  # noqa: RUF001
            self.emblem(name, seat, card, at, live)
            middle = at[0] + _EMBLEM_M / 2 * (1 if seat else -1), at[1], at[2]
        picked = step == game.people[seat].focus or (game.duel.actor == seat and step in game.path)
        red, green, blue, _ = colour_of(game.duel, seat)
        share = 0.3 if isinstance(step, Held) and not isinstance(card, Creature) else 0.5
        tint = (
            (0.72, 0.55, 0.12, 1.0) if picked else (share * red, share * green, share * blue, 1.0) if live else _SLATE
        )
        self.prop(name, "plaque", at, pointing.PLAQUE_M[0], tint)
        self.labels.append(Label(name, words, _BOARD, middle, 0.011, WHITE if live else (0.62, 0.64, 0.7, 1.0)))

    def emblem(self, name: str, seat: int, card: Card, plaque: Vec3, live: bool) -> None:
        """A card's model, on the end of its plaque that is nearer the board."""
        at = plaque[0] + (-1 if seat else 1) * (pointing.PLAQUE_M[0] / 2 - 0.008), plaque[1], 0.002
        pose, tint = Pose(at, turn_about(UP, math.pi * seat)), WHITE if live else GREY
        self.nodes.append(
            Node(f"{name}:emblem", card.model, _BOARD, pose, _EMBLEM_M, tint=tint, glow=0.2, shadow=False)
        )

    def chores(self) -> None:
        for index, chore in enumerate(chores(self.game, self.viewer.time)):
            name = f"chore:{index}"
            if chore.lies != NOWHERE:
                self.prop(f"{name}:lies", "cell_frame", middle_of(chore.lies, 0.002), CELL_M, RED)
            if chore.belongs != NOWHERE:
                self.prop(name, "cell_frame", middle_of(chore.belongs, 0.002), CELL_M, GOLD)
            if NOWHERE not in (chore.lies, chore.belongs):
                self.arc(name, chore.lies, chore.belongs, GOLD)
