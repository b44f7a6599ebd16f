"""The computer's choice. It weighs every legal move in points of Hp, from a duel with the hidden cards taken out."""

from functools import cached_property

from msgspec import msgpack

from arsses.titles.monster_cards.cards import Creature, Effect
from arsses.titles.monster_cards.duel import MOST_ENERGY, NONE, STEP_COST, TURN_ENERGY, Duel, Move, Unit, Window
from arsses.titles.monster_cards.grid import Cell, Cells, beside, covered, each, steps_between, within
from arsses.titles.monster_cards.moves import cost_of, legal_moves, targets, touched_by
from arsses.titles.monster_cards.resolve import damage, play

_WIN = 1000.0
_HERO_HP, _CARD = 1.3, 5.0  # a point of a creature's Hp is worth 1
_FEAR, _HERO_FEAR = 0.15, 0.7  # the share of the harm threatened that is expected to come
_STAT_WORTH = {"atk": 1.1, "df": 1.0, "mv": 2.0}


def question(duel: Duel) -> bytes:
    return msgpack.encode(duel.seen_by(duel.actor))


def answer(asked: bytes) -> bytes:
    return msgpack.encode(choose(msgpack.decode(asked, type=Duel)))


def choose(duel: Duel) -> Move:
    moves = legal_moves(duel)
    if len(moves) == 1 or duel.turn == 0:
        return moves[len(moves) // 2]
    if duel.window:
        return max(moves, key=lambda move: _worth_of_answer(duel, move))
    return max(moves, key=_Planner(duel).worth)


def _worth(unit: Unit) -> float:
    if unit.is_hero:
        return _HERO_HP * unit.hp if unit.hp else -_WIN
    return unit.hp + 0.6 * (unit.atk + unit.df)


def _harm(unit: Unit, dealt: int) -> float:
    if unit.card == NONE:
        return _WIN if dealt >= unit.hp else _HERO_HP * dealt
    return _worth(unit) if dealt >= unit.hp else dealt


def _worth_of_answer(duel: Duel, move: Move) -> float:
    """Plays the window out, with no further answer."""
    side, after = duel.actor, duel.copy()
    play(after, move)
    while isinstance(after.window, Window):
        play(after, Move("pass"))
    balance = sum(_worth(unit) * (1 if unit.side == side else -1) for unit in after.units.values())
    own, other = after.sides[side], after.sides[1 - side]
    hindrance = len(after.walls) * (side != duel.side) + sum(4 if zone.side == side else -4 for zone in after.zones)
    return balance + 1.5 * (own.energy - other.energy) + _CARD * (len(own.hand) - len(other.hand)) / 2 + hindrance


class _Planner:
    def __init__(self, duel: Duel) -> None:
        self.duel, self.side = duel, duel.sides[duel.side]
        self.hero, self.enemies = duel.hero(duel.side), duel.army(1 - duel.side)
        self.rival = duel.hero(1 - duel.side)
        self.price = 0.4 if self.side.energy > MOST_ENERGY - TURN_ENERGY else 1.3  # of one Energy
        self._standings: dict[int, float] = {}

    def worth(self, move: Move) -> float:
        duel, cost = self.duel, cost_of(self.duel, move)
        match move.kind:
            case "move":
                unit = duel.units[move.unit]
                gain = self._standing(unit, move.cell, self.side.energy - cost) - self._present_standing(unit)
            case "swap":
                unit, left = duel.units[move.unit], self.side.energy - cost
                gain = self._standing(unit, move.cell, left) - self._present_standing(unit)
                gain += self._standing(self.hero, unit.cell, left) - self._present_standing(self.hero) - 2
            case "attack":
                enemy = duel.unit_at(move.cell)
                unit = duel.units[move.unit]
                gain = self._blow(unit, unit.cell, enemy) if enemy else self._breach(unit, move.cell)
            case "summon":
                gain = self._summon(move)
            case "spell" | "skill":
                gain = self._effect(move, duel.effect(move)) - (move.card in self.side.hand)
            case "draw":
                gain = 2 * _CARD if self.side.energy > 10 and len(self.side.deck) > 5 else 0
            case "end":
                return 0.01
            case _:
                return -1
        return gain - self.price * cost

    @cached_property
    def _threats(self) -> list[tuple[Cells, int, int]]:
        """Where each enemy could strike next turn, with its Atk and the Energy that it would take, strongest first."""
        duel, threats = self.duel, []
        blocked = duel.blocked & ~(0 if self.hero.moved else 1 << self.hero.cell)
        for enemy in sorted(self.enemies, key=lambda enemy: -enemy.atk):
            strikes, cells = duel.strikes(enemy), 0
            for cell in each(within(enemy.cell, enemy.mv, blocked)):
                cells |= strikes[cell]
            threats.append((cells, enemy.atk, duel.creature(enemy).attack.cost + STEP_COST))
        return threats

    def _danger(self, unit: Unit, cell: Cell) -> float:
        energy, dealt = self.duel.sides[self.rival.side].energy + TURN_ENERGY, 0
        for cells, atk, cost in self._threats:
            if cells >> cell & 1 and cost <= energy:
                energy, dealt = energy - cost, dealt + damage(atk, unit.df)
        for zone in self.duel.zones:
            if zone.cells >> cell & 1 and zone.side != self.hero.side and zone.effect.target == "enemies":
                dealt += abs(zone.effect.amount)
        return _HERO_FEAR * min(_harm(unit, dealt), 90) if unit.card == NONE else _FEAR * _harm(unit, dealt)

    def _present_standing(self, unit: Unit) -> float:
        if unit.id not in self._standings:
            self._standings[unit.id] = self._standing(unit, unit.cell, self.side.energy)
        return self._standings[unit.id]

    def _standing(self, unit: Unit, cell: Cell, energy: int) -> float:
        """How good a cell is for a unit: the attack that it offers now, the danger after, and nearness to the rival."""
        duel, best = self.duel, 0.0
        if not unit.attacked and (cost := duel.creature(unit).attack.cost) <= energy:
            strikes = duel.strikes(unit)[cell]
            for enemy in self.enemies:
                if strikes >> enemy.cell & 1:
                    best = max(best, self._blow(unit, cell, enemy) - self.price * cost)
        pull = 0.6 if unit.card == NONE else 1.6
        return 0.95 * best - self._danger(unit, cell) - pull * steps_between(cell, self.rival.cell)

    def _blow(self, unit: Unit, cell: Cell, enemy: Unit) -> float:
        dealt = damage(unit.atk, enemy.df)
        returns = dealt < enemy.hp and self.duel.strikes(enemy)[enemy.cell] >> cell & 1
        return _harm(enemy, dealt) - (0.8 * _harm(unit, damage(enemy.atk, unit.df) // 2) if returns else 0)

    def _breach(self, unit: Unit, cell: Cell) -> float:
        wall = self.duel.walls[cell]
        return 0 if wall.side == unit.side else 5 * min(damage(unit.atk, wall.df) / wall.hp, 1)

    def _summon(self, move: Move) -> float:
        card = self.duel.card(move.card)
        assert isinstance(card, Creature)
        unit = Unit(move.unit, move.card, move.cell, card.hp, card.atk, card.df, card.mv)
        lost = 0 if move.tribute == NONE else _worth(self.duel.units[move.tribute])
        return 0.55 * (_worth(unit) - lost) - 0.2 * steps_between(move.cell, self.rival.cell)

    def _effect(self, move: Move, effect: Effect) -> float:
        duel, source = self.duel, self.duel.units[move.unit]
        if effect.do == "energy":
            return 1.3 * min(effect.amount, MOST_ENERGY - self.side.energy)
        if effect.do == "draw":
            return _CARD * effect.amount * (len(self.side.deck) > 5) * (1 if len(self.side.hand) < 5 else 0.4)
        if not (effect.zone or effect.do == "wall"):
            return sum(self._touch(unit, effect) for unit in touched_by(duel, move))
        area = covered(effect.matrix, source.side)[source.cell]
        if effect.do == "wall":
            return 3.0 * (area & ~duel.blocked).bit_count() * (self._danger(self.hero, self.hero.cell) > 0)
        near = area if effect.zone == "turn" else beside(beside(area))
        return sum(1.2 * self._touch(unit, effect) for unit in targets(duel, effect, source, near))

    def _touch(self, unit: Unit, effect: Effect) -> float:
        match effect.do:
            case "damage":
                good = -_harm(unit, effect.amount)
            case "heal":
                good = min(effect.amount, self.duel.creature(unit).hp - unit.hp)
            case "banish":
                good = -_worth(unit)
            case "push":
                good = -2.0 * effect.amount * (steps_between(unit.cell, self.hero.cell) < 3)
            case stat:
                good = _STAT_WORTH[stat] * max(effect.amount, -getattr(unit, stat))
        return good if unit.side == self.hero.side else -good
