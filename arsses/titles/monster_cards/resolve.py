"""Applies a legal move to a duel."""

from typing import Literal

from msgspec import Struct, structs

from arsses.titles.monster_cards.cards import HERO, Creature, Effect, Spell
from arsses.titles.monster_cards.duel import (
    EMPTY_DECK_DAMAGE,
    MOST_ENERGY,
    NONE,
    SLOTS,
    STEP_COST,
    TURN_ENERGY,
    Duel,
    Move,
    Unit,
    Wall,
    Window,
    Zone,
)  # fmt: skip
from arsses.titles.monster_cards.grid import NOWHERE, Cell, cell_at, column_and_row, covered, each
from arsses.titles.monster_cards.moves import cost_of, in_group, supports, targets, touched_by

EventKind = Literal["arrive", "walk", "strike", "damage", "heal", "atk", "df", "mv", "fall", "draw", "negate", "turn"]


class Event(Struct, frozen=True, omit_defaults=True):
    """Something to show. The rules never read these."""

    kind: EventKind
    unit: int = NONE
    cell: Cell = NOWHERE  # where a walk began, or a strike lands; else where it happened
    amount: int = 0
    card: int = NONE  # of one that fell


def damage(atk: int, df: int) -> int:
    return max(atk - df, 0)


def play(duel: Duel, move: Move) -> list[Event]:
    """Change the duel by one of its `legal_moves`, and say what happened."""
    referee = _Referee(duel)
    duel.sides[duel.actor].energy -= cost_of(duel, move)
    getattr(referee, f"do_{move.kind}")(move)
    if duel.winner is not None:
        duel.window = None
    return referee.events


class _Referee:
    def __init__(self, duel: Duel) -> None:
        self.duel = duel
        self.side = duel.sides[duel.actor]
        self.events: list[Event] = []

    def do_place(self, move: Move) -> None:
        duel = self.duel
        self._arrive(move, HERO)
        duel.side = 1 - duel.side
        if len(duel.units) == 2:
            duel.turn = 1
            self.events.append(Event("turn", duel.side * SLOTS))

    def do_draw(self, move: Move) -> None:
        self._draw(self.duel.side, 1)

    def do_summon(self, move: Move) -> None:
        duel, creature = self.duel, self.duel.card(move.card)
        assert isinstance(creature, Creature)
        self.side.hand.remove(move.card)
        if move.tribute != NONE:
            self._remove(duel.units[move.tribute])
        if move.option and (summon := creature.summon) and summon.request == "banish":
            for card in [card for card in self.side.graveyard if in_group(duel, card, summon)][-summon.count :]:
                self.side.graveyard.remove(card)
                self.side.banished.append(card)
                self.side.unspent = [left for left in self.side.unspent if left[0] != card]
        self._arrive(move, creature)
        self._open_window(move)

    def do_move(self, move: Move) -> None:
        unit = self.duel.units[move.unit]
        unit.moved = True
        self._walk(unit, move.cell)

    def do_swap(self, move: Move) -> None:
        self._walk(self.duel.hero(self.duel.side), self.duel.units[move.unit].cell)
        self.do_move(move)

    def do_attack(self, move: Move) -> None:
        duel = self.duel
        duel.units[move.unit].attacked = True
        duel.window = Window(move, duel.side)
        self._end_support_if_spent(duel.window)

    def do_skill(self, move: Move) -> None:
        self.duel.units[move.unit].used_skill = True
        self._open_window(move)

    def do_spell(self, move: Move) -> None:
        """The card goes to the Graveyard at once, but its other effect stays open for the turn."""
        duel, side, spell = self.duel, self.side, self.duel.card(move.card)
        assert isinstance(spell, Spell)
        if move.card in side.hand:
            side.hand.remove(move.card)
            side.graveyard.append(move.card)
            if all(effect.use != "only" for effect in spell.effect):
                side.unspent += [(move.card, option) for option in range(len(spell.effect)) if option != move.option]
        else:
            side.unspent.remove((move.card, move.option))
        if duel.window:
            self._take_effect(move, 0)
        else:
            self._open_window(move)

    def do_support(self, move: Move) -> None:
        window = self._strengthen(self.duel.units[move.unit].atk // 2)
        window.supporters += (move.unit,)
        self._end_support_if_spent(window)

    def do_sacrifice(self, move: Move) -> None:
        unit = self.duel.units[move.unit]
        self._strengthen(unit.atk // 2).df += unit.df // 2
        self._remove(unit)

    def do_discard(self, move: Move) -> None:
        if move.unit == NONE:
            self.side.hand.remove(move.card)
            self.side.graveyard.append(move.card)
        else:
            self._remove(self.duel.units[move.unit])

    def do_end(self, move: Move) -> None:
        self._open_window(move)

    def do_pass(self, move: Move) -> None:
        duel, window = self.duel, self.duel.window
        assert window
        if window.side == duel.side:
            window.side = 1 - duel.side
            return
        duel.window = None
        if window.negated:
            return
        if window.move.kind == "attack":
            self._fight(window)
        elif window.move.kind in ("spell", "skill"):
            self._take_effect(window.move, window.df)
        elif window.move.kind == "end":
            self._next_turn()

    def _open_window(self, move: Move) -> None:
        self.duel.window = Window(move, 1 - self.duel.side)

    def _end_support_if_spent(self, window: Window) -> None:
        duel = self.duel
        if window.side == duel.side and (self.side.energy < STEP_COST or not any(supports(duel, window))):
            window.side = 1 - duel.side

    def _strengthen(self, atk: int) -> Window:
        window = self.duel.window
        assert window
        window.atk = (window.atk[0], window.atk[1] + atk) if window.side else (window.atk[0] + atk, window.atk[1])
        return window

    def _fight(self, window: Window) -> None:
        """An answer may have removed or pushed a fighter, and then the attack is lost."""
        duel, cell = self.duel, window.move.cell
        attacker, defender = duel.units.get(window.move.unit), duel.unit_at(cell)
        if attacker is None or not duel.can_strike(attacker, cell):
            return
        atk = attacker.atk + window.atk[attacker.side]
        self.events.append(Event("strike", attacker.id, cell))
        if wall := duel.walls.pop(cell, None):
            dealt = damage(atk, wall.df + window.df)
            self.events.append(Event("damage", NONE, cell, dealt))
            if dealt < wall.hp:
                duel.walls[cell] = structs.replace(wall, hp=wall.hp - dealt)
        elif defender and defender.side != attacker.side:
            self._hurt(defender, damage(atk, defender.df + window.df))
            if defender.hp > 0 and duel.can_strike(defender, attacker.cell):
                self.events.append(Event("strike", defender.id, attacker.cell))
                self._hurt(attacker, damage(defender.atk + window.atk[defender.side], attacker.df) // 2)

    def _take_effect(self, move: Move, hero_df: int) -> None:
        duel, effect, source = self.duel, self.duel.effect(move), self.duel.units.get(move.unit)
        if source is None:
            return
        area = covered(effect.matrix, source.side)[source.cell] if effect.matrix else 0
        if effect.zone:
            duel.zones.append(Zone(source.side, area, effect, effect.turns))
        elif effect.do == "wall":
            wall = Wall(source.side, effect.amount, effect.df, duel.card(move.card).model)
            duel.walls |= dict.fromkeys(each(area & ~duel.blocked), wall)
        elif effect.do == "energy":
            self._gain(source.side, effect.amount)
        elif effect.do == "draw":
            self._draw(source.side, effect.amount)
        elif effect.do == "shield" and duel.window:
            duel.window.df += effect.amount
        elif effect.do == "negate" and duel.window:
            duel.window.negated = True
            self.events.append(Event("negate", cell=source.cell))
        else:
            for unit in touched_by(duel, move):
                self._touch(unit, effect, source.cell, hero_df if unit.is_hero and unit.side != source.side else 0)

    def _touch(self, unit: Unit, effect: Effect, origin: Cell, df: int = 0) -> None:
        if self.duel.units.get(unit.id) is not unit:
            return
        match effect.do:
            case "damage":
                self._hurt(unit, damage(effect.amount, df))
            case "heal":
                healed = min(effect.amount, self.duel.creature(unit).hp - unit.hp)
                unit.hp += healed
                self.events.append(Event("heal", unit.id, unit.cell, healed))
            case "atk" | "df" | "mv":
                setattr(unit, effect.do, max(getattr(unit, effect.do) + effect.amount, 0))
                self.events.append(Event(effect.do, unit.id, unit.cell, effect.amount))
            case "banish":
                self._remove(unit, banished=True)
            case "push":
                self._push(unit, origin, effect.amount)

    def _push(self, unit: Unit, origin: Cell, steps: int) -> None:
        """Straight away from the origin, along the row or column that parts them most, until it is blocked."""
        (x, y), (from_x, from_y) = column_and_row(unit.cell), column_and_row(origin)
        across, along = x - from_x, y - from_y
        dx, dy = (across // abs(across), 0) if abs(across) > abs(along) else (0, (along > 0) - (along < 0))
        cell, blocked = unit.cell, self.duel.blocked
        for step in range(1, steps + 1):
            ahead = cell_at(x + dx * step, y + dy * step)
            if ahead == NOWHERE or blocked >> ahead & 1:
                break
            cell = ahead
        if cell != unit.cell:
            self._walk(unit, cell, sets_off_zones=False)

    def _arrive(self, move: Move, creature: Creature) -> None:
        unit = Unit(move.unit, move.card, move.cell, creature.hp, creature.atk, creature.df, creature.mv)
        self.duel.units[unit.id] = unit
        self.events.append(Event("arrive", unit.id, unit.cell))
        self._enter(unit, 0)

    def _walk(self, unit: Unit, cell: Cell, sets_off_zones: bool = True) -> None:
        self.events.append(Event("walk", unit.id, unit.cell))
        left, unit.cell = 1 << unit.cell, cell
        if sets_off_zones:
            self._enter(unit, left)

    def _enter(self, unit: Unit, left: int) -> None:
        for zone in self.duel.zones:
            if zone.effect.zone == "enter" and not zone.cells & left:
                self._set_off(zone, 1 << unit.cell, unit)

    def _set_off(self, zone: Zone, cells: int, only: Unit | None = None) -> None:
        hero = self.duel.hero(zone.side)
        for unit in targets(self.duel, zone.effect, hero, zone.cells & cells):
            if only is None or unit is only:
                self._touch(unit, zone.effect, hero.cell)

    def _hurt(self, unit: Unit, amount: int) -> None:
        unit.hp = max(unit.hp - amount, 0)
        self.events.append(Event("damage", unit.id, unit.cell, amount))
        if unit.hp == 0 and not unit.is_hero:
            self._remove(unit)
        elif unit.hp == 0 and self.duel.winner is None:
            self.duel.winner = 1 - unit.side

    def _remove(self, unit: Unit, banished: bool = False) -> None:
        side = self.duel.sides[unit.side]
        del self.duel.units[unit.id]
        (side.banished if banished else side.graveyard).append(unit.card)
        self.events.append(Event("fall", unit.id, unit.cell, card=unit.card))

    def _gain(self, side: int, energy: int) -> None:
        self.duel.sides[side].energy = min(self.duel.sides[side].energy + energy, MOST_ENERGY)

    def _draw(self, number: int, count: int) -> None:
        side = self.duel.sides[number]
        drawn = [side.deck.pop() for _ in range(min(count, len(side.deck)))]
        side.hand += drawn
        self.events.append(Event("draw", number * SLOTS, amount=len(drawn)))

    def _resupply(self, side: int) -> None:
        self._gain(side, TURN_ENERGY)
        if self.duel.sides[side].deck:
            self._draw(side, 1)
        else:
            self._hurt(self.duel.hero(side), EMPTY_DECK_DAMAGE)

    def _next_turn(self) -> None:
        duel = self.duel
        duel.side, duel.turn = 1 - duel.side, duel.turn + 1
        self.events.append(Event("turn", duel.side * SLOTS))
        for side in duel.sides:
            side.unspent = []
        for unit in duel.units.values():
            unit.moved = unit.attacked = unit.used_skill = False
        if duel.turn > 2:  # neither player's first turn
            self._resupply(duel.side)
        for zone in duel.zones:
            if zone.side == duel.side and zone.effect.zone == "turn":
                self._set_off(zone, zone.cells)
        aged = [structs.replace(zone, turns=zone.turns - (zone.side == duel.side)) for zone in duel.zones]
        duel.zones = [zone for zone in aged if zone.turns]
