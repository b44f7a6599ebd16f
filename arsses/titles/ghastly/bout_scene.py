"""What a battle looks like. Everything hangs from the board."""

import math

from arsses.engine.body import bearing
from arsses.engine.game import Viewer
from arsses.engine.menu import GOLD, GREY
from arsses.geometry.pose import UP, Pose, turn_about
from arsses.room.room import square
from arsses.titles.ghastly.bout import ASK_JACK, INTERCHANGE, MOVE, WAIT, Board, Bout, Deed
from arsses.titles.ghastly.chase_scene import DANGER, MINT, jack, sight
from arsses.titles.ghastly.duel import MIST_ROUND, SIDE, Blow, Fighter
from arsses.titles.ghastly.kinds import GREAT
from arsses.titles.ghastly.tactics import Order
from arsses.titles.ghastly.techniques import EFFECTS, TECHNIQUES, Cell, steps
from arsses.view.hud import Corner, Drawing, Mark, Meter, Panel, Text
from arsses.view.scene import WHITE, Burst, Colour, Label, Line, Node, Prism, on_node
from arsses.view.view import View

MOVE_S, DEED_S = 0.5, 1.3
_BOARD = on_node("board")
_SIDES: tuple[Colour, Colour] = ((0.35, 0.75, 1.0, 1.0), (1.0, 0.45, 0.4, 1.0))
_CORNERS: tuple[Corner, Corner] = ("top-left", "top-right")
_DIM: Colour = (0.48, 0.5, 0.58, 1.0)
_LAYING = "Point down at a table or the floor, and lay the board."
_LESSONS = {
    MOVE: "Choose with up, down and OK. You may Move first, then act.",
    INTERCHANGE: "Swap with a reserve. It ends the turn, and sheds all Effects.",
    WAIT: "End the turn, and save your Energy.",
    ASK_JACK: "Let an old Boothkaros choose this one.",
}


def bout_view(bout: Bout, viewer: Viewer, rival: str) -> View:
    board = bout.boards.get(viewer.seat or 0)
    if board is None:
        return View()
    nodes = [Node("board", "ghastly_board", pose=board.world_from_board, scale=board.size, glow=0.5, shadow=False)]
    if viewer.phase == "lay_the_board":
        words = "Your rival is laying a board." if viewer.seat in bout.laid else _LAYING
        return View(nodes=(*nodes, *sight(viewer)), hud=(jack(words),))
    labels, bursts, lines = list[Label](), list[Burst](), list[Line]()
    for cell, fighter in bout.duel.board().items():
        nodes += _figure(bout, board, fighter, cell, viewer.time)
        words, share = " ".join([str(fighter.energy), *fighter.effects]), fighter.energy / fighter.member.energy
        place = _above(board, _walked(bout.deed, fighter, cell, viewer.time), 1.35)
        labels.append(Label(f"energy {fighter.id}", words, _BOARD, place, board.size / 45, _SIDES[fighter.side], share))
    began, blows = (bout.deed.time, bout.deed.blows) if bout.deed else (bout.turn_began, bout.aftermath)
    colour = TECHNIQUES[bout.deed.order.technique].colour if bout.deed and bout.deed.blows else DANGER
    for blow in blows if viewer.time - began < DEED_S else ():
        name, place = f"blow {began:.2f} {blow.fighter}", _above(board, blow.cell, 0.5)
        bursts.append(Burst(name, began, "sparks" if blow.damage else "rise", _BOARD, place, colour, board.size / 7))
        labels.append(_news(board, blow, name, viewer.time - began))
        if bout.deed and viewer.time - began < 0.45:
            lines.append(Line(name, (_above(board, bout.deed.start, 0.6), place), _BOARD, board.size / 60, colour))
    mine = viewer.seat == bout.duel.actor.side and bout.menu is not None
    if mine and bout.picking:
        nodes += sight(viewer) + _pointer(bout, board)
    hud = (*_teams(bout, viewer, rival), *(_menu(bout) if mine else _commentary(bout)))
    prisms = _choices(bout, board) if mine else ()
    return View(viewer.time, tuple(nodes), tuple(labels), tuple(bursts), hud, prisms=prisms, lines=tuple(lines))


def _above(board: Board, cell: tuple[float, float], cells: float) -> tuple[float, float, float]:
    return *board.centre(cell), cells * board.size / SIDE


def _walked(deed: Deed | None, fighter: Fighter, cell: Cell, time: float) -> tuple[float, float]:
    if not (deed and deed.fighter == fighter.id and deed.order.is_move):
        return cell
    (x, y), share = deed.start, min((time - deed.time) / MOVE_S, 1.0)
    return x + (cell[0] - x) * share, y + (cell[1] - y) * share


def _figure(bout: Bout, board: Board, fighter: Fighter, cell: Cell, time: float) -> list[Node]:
    deed, width = bout.deed, board.size / SIDE
    foes = [other for other, each in bout.duel.board().items() if each.side != fighter.side]
    faces, clip = min(foes, key=lambda other: steps(cell, other), default=(cell[0], -1)), "idle"
    if deed and deed.fighter == fighter.id and deed.order.technique and deed.order.cell:
        faces, clip = faces if deed.order.cell == cell else deed.order.cell, "attack"
    elif deed and any(blow.fighter == fighter.id and blow.damage for blow in deed.blows):
        clip = "hit" if fighter.energy else "defeat"
    playing = deed and clip != "idle" and (clip == "defeat" or time - deed.time < 0.5)
    place = _above(board, _walked(deed, fighter, cell, time), 0.02)
    pose = Pose(place, turn_about(UP, bearing(cell, faces) + math.pi / 2))
    size = width * (1.5 if fighter.member.kind.tier == GREAT else 1.15)
    body = Node(
        f"ghastly {fighter.id}", fighter.member.kind.model, _BOARD, pose, size, clip=clip if playing else "idle",
        clip_start=deed.time if deed and playing else -0.37 * fighter.id, once=bool(playing), glow=0.35,
    )  # fmt: skip
    tint = GOLD if fighter is bout.duel.actor else _SIDES[fighter.side]
    return [body, Node(f"ring {fighter.id}", "ring", _BOARD, Pose(place), width, tint=tint, glow=1.0, shadow=False)]


def _news(board: Board, blow: Blow, name: str, age: float) -> Label:
    words = " ".join(filter(None, (f"-{blow.damage}" if blow.damage else "", blow.effect.title())))
    colour = EFFECTS[blow.effect].colour if blow.effect else WHITE
    return Label(name, words, _BOARD, _above(board, blow.cell, 2.0 + 0.5 * age), board.size / 20, colour)


def _pointer(bout: Bout, board: Board) -> list[Node]:
    cell = bout.orders(bout.picking)[bout.pick].cell
    if cell is None:
        return []
    pose = Pose(_above(board, cell, 0.1 if bout.picking == MOVE else 1.7))
    return [Node("pointer", "arrow", _BOARD, pose, board.size / 12, tint=GOLD, glow=1.0, shadow=False)]


def _choices(bout: Bout, board: Board) -> tuple[Prism, ...]:
    """The cells that the menu's item reaches."""
    here = bout.duel.actor.cell
    assert bout.menu and here
    item = bout.menu.items[bout.menu.cursor]
    cells, colour = bout.duel.moves() if item == MOVE else [], MINT
    if technique := TECHNIQUES.get(item):
        cells = [(x, y) for x in range(SIDE) for y in range(SIDE) if technique.reaches(here, (x, y))]
        colour = MINT if technique.boon else DANGER
    tile = square(0.84 * board.size / SIDE)
    return tuple(
        Prism(f"cell {x:.3f} {y:.3f}", tuple((x + a, y + b) for a, b in tile), "zone", _BOARD, 0.004, colour=colour)
        for x, y in map(board.centre, cells)
    )


def _teams(bout: Bout, viewer: Viewer, rival: str) -> list[Panel]:
    panels = []
    for side, colour in enumerate(_SIDES):
        team = [each for each in bout.duel.fighters if each.side == side]
        marks = (
            Mark(0.028 * (index - (len(team) - 1) / 2), 0, 0.022, 0.022, colour if each.energy else _DIM)
            for index, each in enumerate(team)
        )
        name = viewer.setup.name_of(side) if side in viewer.seats else rival
        panels.append(Panel(_CORNERS[side], (Text(name, 0.036, colour), Drawing(0.17, 0.026, tuple(marks)))))
    return panels


def _menu(bout: Bout) -> list[Panel]:
    assert bout.menu
    actor, chosen = bout.duel.actor, bout.menu.items[bout.menu.cursor]
    energy = Meter(actor.energy / actor.member.energy, f"{actor.member.name} {actor.energy}", _SIDES[actor.side], 0.22)
    if bout.picking:
        return [Panel("top-left", (energy,)), jack(_forecast(bout, bout.orders(chosen)[bout.pick]))]
    rows = []
    for item in bout.menu.items:
        words = f"{item} ({TECHNIQUES[item].cost})" if item in TECHNIQUES else item
        colour = _DIM if not bout.orders(item) else GOLD if item == chosen else GREY
        rows.append(Text(f"> {words}" if item == chosen else words, 0.038, colour))
    return [Panel("top-left", (energy, *rows)), jack(_lesson(bout, chosen))]


def _lesson(bout: Bout, item: str) -> str:
    """What the item does, and why it is dim."""
    actor, technique = bout.duel.actor, TECHNIQUES.get(item)
    words = technique.words if technique else _LESSONS[item]
    if bout.orders(item):
        return words
    if technique:
        return f"{words}\n{'Too little Energy.' if technique.cost >= actor.energy else 'Nobody is in its range.'}"
    if item == INTERCHANGE:
        return "You have no reserve to bring in."
    return f"{actor.member.name} {'has moved already' if bout.duel.moved else 'cannot Move now'}."


def _forecast(bout: Bout, order: Order) -> str:
    duel = bout.duel
    if order.reserve is not None:
        reserve = duel.fighters[order.reserve]
        return f"Bring in {reserve.member.name}, with {reserve.energy} Energy?"
    if not (order.technique and order.cell):
        return "Put the ring on a green cell, or use up and down. Then OK."
    technique, target = TECHNIQUES[order.technique], duel.board()[order.cell]
    effect = (
        f" It {EFFECTS[technique.effect].words if target.suffers(technique) else 'resists'}."
        if technique.effect
        else ""
    )
    damage = "" if technique.boon else f": {duel.actor.damage_to(target, technique)} damage"
    return f"{technique.name} on {target.member.name}{damage}.{effect}"


def _commentary(bout: Bout) -> list[Panel]:
    name, order = bout.duel.actor.member.name, bout.deed.order if bout.deed else Order()
    if order.technique:
        return [Panel("bottom", (Text(f"{name} uses {order.technique}!", 0.05, TECHNIQUES[order.technique].colour),))]
    if order.reserve is not None:
        return [Panel("bottom", (Text(f"{bout.duel.fighters[order.reserve].member.name} comes in for {name}"),))]
    mist = " · the mist drains everyone" * (bout.duel.round >= MIST_ROUND)
    return [Panel("bottom", (Text(f"Round {bout.duel.round} · {name}{mist}", 0.036),))]
