"""How the computer plays a turn. Jack gives the same advice to a player who asks."""

from collections.abc import Sequence

from msgspec import Struct

from arsses.engine.dice import Dice
from arsses.titles.ghastly.duel import Blow, Duel, Fighter
from arsses.titles.ghastly.kinds import Member
from arsses.titles.ghastly.techniques import MENDED, TECHNIQUES, Cell, Technique, steps

_WORTH = {"burn": 9, "stun": 13, "weaken": 6, "expose": 6, "guard": 4, "fury": 5}  # in Energy; any other is worth 2
_A_DEFEAT = 12


class Order(Struct, frozen=True):
    """One thing that the acting Ghastly does. With nothing set, it waits."""

    cell: Cell | None = None  # where it goes, or where its Technique lands
    technique: str = ""
    reserve: int | None = None

    @property
    def is_move(self) -> bool:
        return bool(self.cell) and not self.technique


def carry_out(duel: Duel, order: Order) -> list[Blow]:
    """Anything but a Move is to be followed by `end_turn`."""
    if order.reserve is not None:
        duel.interchange(duel.fighters[order.reserve])
    elif order.cell and order.technique:
        return duel.use(TECHNIQUES[order.technique], order.cell)
    elif order.cell:
        duel.move(order.cell)
    return []


def advice(duel: Duel, dice: Dice) -> Order:
    actor, board = duel.actor, duel.board()
    assert actor.cell
    here, foes = actor.cell, [cell for cell, each in board.items() if each.side != actor.side]
    uses = [
        (_worth(duel, technique, cell) + dice.random(), technique, cell)
        for technique in actor.member.kind.techniques
        for cell, each in board.items()
        if technique.cost < actor.energy and (each.side == actor.side) == technique.boon
    ]
    cells = [here, *duel.moves()]

    def gap(cell: Cell) -> int:
        return min(steps(cell, foe) for foe in foes)

    for worth, technique, target in sorted(uses, reverse=True):
        if worth <= 1:
            break
        if target == here and technique.nearest == 0:  # on itself, so it can advance first
            stand = min(cells, key=gap)
        elif stands := [cell for cell in cells if target != here and technique.reaches(cell, target)]:
            stand = (min if technique.boon else max)(stands, key=gap)
        else:
            continue
        if worth < _A_DEFEAT and (relief := _relief(duel)):
            return Order(reserve=relief.id)
        return Order(target, technique.name) if stand == here else Order(stand)
    nearer = min(cells, key=gap)
    return Order() if nearer == here else Order(nearer)


def fought(teams: Sequence[Sequence[Member]], dice: Dice) -> Duel:
    """A whole battle, with the computer on both sides."""
    duel = Duel.between(teams, dice)
    while not duel.winners:
        order = advice(duel, dice)
        carry_out(duel, order)
        if not order.is_move:
            duel.end_turn(dice)
    return duel


def _relief(duel: Duel) -> Fighter | None:
    """A fresh reserve, for an actor who is about to burn out."""
    actor = duel.actor
    if "burn" not in actor.effects or 4 * actor.energy > actor.member.energy:
        return None
    return next((each for each in duel.reserves(actor.side) if 2 * each.energy > each.member.energy), None)


def _worth(duel: Duel, technique: Technique, target: Cell) -> float:
    worth = -float(technique.cost)
    for other in duel.touched(technique, target).values():
        damage = min(duel.actor.damage_to(other, technique), other.energy)
        worth += damage + _A_DEFEAT * (damage == other.energy)
        if other.suffers(technique):
            gains = {"mend": min(MENDED, other.member.energy - other.energy), "drain": damage // 2}
            worth += (_WORTH | gains).get(technique.effect, 2)
    return worth
