"""A battle as people play it: the board's place, the menus, and what is being shown."""

import math

from msgspec import Struct

from arsses.engine.body import apart, bearing, direction_of
from arsses.engine.menu import Menu
from arsses.engine.tick import Tick, presses
from arsses.geometry.pose import UP, Pose, turn_about
from arsses.room.room import Room
from arsses.titles.ghastly.duel import SIDE, Blow, Duel
from arsses.titles.ghastly.tactics import Order, advice
from arsses.titles.ghastly.techniques import TECHNIQUES, Cell, steps
from arsses.view.view import Cue

MOVE, INTERCHANGE, WAIT, ASK_JACK = "Move", "Interchange", "Wait", "Ask Jack"
_ON_A_TABLE_M, _ON_THE_FLOOR_M, _FARTHEST_M = 0.6, 1.2, 2.2


class Board(Struct, frozen=True):
    world_from_board: Pose  # side 0 sits at -y
    size: float

    @classmethod
    def aimed_at(cls, wand: Pose, room: Room, side: int) -> "Board":
        """On the table or floor where the wand points, or else on the floor ahead."""
        start, direction = wand.position, direction_of(wand)
        hit, angle = room.space.first_hit(start, direction), math.atan2(direction[1], direction[0])
        if hit and hit.normal[2] > 0.5 and apart(start, hit.point) <= _FARTHEST_M:
            x, y, z = hit.point
        else:
            ahead = min(_FARTHEST_M, apart(start, hit.point) - _ON_THE_FLOOR_M / 2) if hit else _FARTHEST_M
            x, y, z = start[0] + ahead * math.cos(angle), start[1] + ahead * math.sin(angle), 0.0
        turn = turn_about(UP, bearing(start, (x, y)) - math.pi / 2 + math.pi * side)
        return cls(Pose((x, y, z + 0.005), turn), _ON_A_TABLE_M if z > 0.2 else _ON_THE_FLOOR_M)

    def centre(self, cell: tuple[float, float]) -> tuple[float, float]:
        return (cell[0] - (SIDE - 1) / 2) * self.size / SIDE, (cell[1] - (SIDE - 1) / 2) * self.size / SIDE

    def cell_under(self, wand: Pose) -> Cell | None:
        board_from_wand = self.world_from_board.inverse() @ wand
        (x, y, z), (dx, dy, dz) = board_from_wand.position, direction_of(board_from_wand)
        if dz > -1e-3:
            return None
        column, row = (
            math.floor((at - z * along / dz) / self.size * SIDE + SIDE / 2) for at, along in ((x, dx), (y, dy))
        )
        return column, row


class Deed(Struct, frozen=True):
    """The order being shown."""

    time: float
    fighter: int
    start: Cell
    order: Order
    blows: tuple[Blow, ...]


class Bout(Struct):
    duel: Duel
    boards: dict[int, Board] = {}  # by seat: phones that share no room each have their own
    laid: list[int] = []
    menu: Menu | None = None
    picking: str = ""  # the menu's item whose cell or reserve is being chosen
    pick: int = 0
    aimed: Cell | None = None
    deed: Deed | None = None
    aftermath: tuple[Blow, ...] = ()
    turn_began: float = 0.0

    def orders(self, item: str) -> list[Order]:
        """Everything that a menu item allows now."""
        duel = self.duel
        if item == MOVE:
            return [Order(cell) for cell in sorted(duel.moves(), key=self._towards_the_foe)]
        if item == INTERCHANGE:
            return [Order(reserve=each.id) for each in duel.reserves(duel.actor.side)]
        if item in TECHNIQUES:
            return [Order(cell, item) for cell in duel.targets(TECHNIQUES[item])]
        return [Order()]

    def open_menu(self) -> None:
        items = (MOVE, *(each.name for each in self.duel.actor.member.kind.techniques), INTERCHANGE, WAIT, ASK_JACK)
        self.menu, self.picking = Menu(items, next(i for i, item in enumerate(items) if self.orders(item))), ""

    def follow(self, tick: Tick, seat: int) -> Order | None:
        """One tick of a player's choosing."""
        assert self.menu
        pressed = presses(tick.previous, tick.inputs, seat)
        if "touch" in pressed:
            return self._touched(tick, seat, self.picking or self.menu.items[self.menu.cursor])
        if self.picking:
            return self._pick(tick, seat, pressed)
        item = self.menu.choose(pressed, tick.effects, (seat,))
        if item == ASK_JACK:
            return advice(self.duel, tick.dice)
        if item == WAIT:
            return Order()
        if item and self.orders(item):
            self.picking, self.pick, self.aimed = item, 0, self._aim(tick, seat)
        elif item:
            tick.cue(Cue("miss"), to=[seat])
        return None

    def _touched(self, tick: Tick, seat: int, item: str) -> Order | None:
        """A finger on a lit cell. One on a Ghastly's head points behind it, so a Technique allows a step."""
        cells = (self.boards[seat].cell_under(pull.wand.pose) for pull in tick.pulls(seat) if pull.wand)
        if cell := next(cells, None):
            gaps = {order: steps(order.cell, cell) for order in self.orders(item) if order.cell}
            if gaps and min(gaps.values()) <= (item != MOVE):
                return min(gaps, key=gaps.__getitem__)
        tick.cue(Cue("miss"), to=[seat])
        return None

    def _pick(self, tick: Tick, seat: int, pressed: frozenset[str]) -> Order | None:
        """Point at a cell, or step through the choices."""
        orders, before = self.orders(self.picking), self.pick
        if (aimed := self._aim(tick, seat)) != self.aimed:
            self.aimed = aimed
            self.pick = next((i for i, order in enumerate(orders) if aimed and order.cell == aimed), self.pick)
        self.pick = (self.pick + bool(pressed & {"down", "right"}) - bool(pressed & {"up", "left"})) % len(orders)
        if self.pick != before:
            tick.cue(Cue("select"), to=[seat])
        if "b" in pressed:
            self.picking = ""
            tick.cue(Cue("back"), to=[seat])
            return None
        return orders[self.pick] if pressed & {"trigger", "a"} else None

    def _aim(self, tick: Tick, seat: int) -> Cell | None:
        wand = tick.player(seat).wand
        return self.boards[seat].cell_under(wand.pose) if wand and seat in self.boards else None

    def _towards_the_foe(self, cell: Cell) -> tuple[int, int]:
        return (cell[1], -cell[0]) if self.duel.actor.side else (-cell[1], cell[0])
