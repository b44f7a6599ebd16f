"""The one generator of legal moves, for hints, for checking the table and for the computer."""

from collections.abc import Iterator

from arsses.codes.tabletop import STARTING_POINTS
from arsses.titles.monster_cards.cards import Creature, Effect, SpecialSummon, Spell
from arsses.titles.monster_cards.duel import DRAW_COST, NONE, SLOTS, STEP_COST, Duel, Move, Unit, Window
from arsses.titles.monster_cards.grid import NOWHERE, Cells, beside, cell_at, covered, each, within

END, PASS, DRAW = Move("end"), Move("pass"), Move("draw")


def legal_moves(duel: Duel) -> list[Move]:
    """All that `duel.actor` may do with the cards that are known. A summon names the first free Creature Zone."""
    if duel.winner is not None:
        return []
    if duel.turn == 0:
        return [Move("place", duel.side * SLOTS, cell_at(*point)) for point in STARTING_POINTS[duel.side]]
    energy = duel.sides[duel.actor].energy
    moves = _answers(duel, duel.window) if duel.window else _actions(duel)
    return [move for move in moves if cost_of(duel, move) <= energy]


def cost_of(duel: Duel, move: Move) -> int:
    match move.kind:
        case "move" | "swap" | "support" | "sacrifice":
            return STEP_COST
        case "attack":
            return duel.creature(duel.units[move.unit]).attack.cost
        case "spell" | "skill":
            return duel.effect(move).cost
        case "summon":
            card = duel.card(move.card)
            assert isinstance(card, Creature)
            return card.summon.cost if move.option and card.summon else card.cost or 0
        case "draw":
            return DRAW_COST
    return 0


def targets(duel: Duel, effect: Effect, source: Unit, area: Cells | None = None) -> list[Unit]:
    """Whom an effect could touch, within its matrix or a Zone's `area`."""
    match effect.target:
        case "self":
            return [source]
        case "hero":
            return [duel.hero(source.side)]
        case "culprit":
            culprit = duel.units.get(duel.window.move.unit) if duel.window else None
            units = [culprit] if culprit else []
        case "friend" | "friends":
            units = [unit for unit in duel.army(source.side) if not unit.is_hero]
        case _:
            units = duel.army(1 - source.side)
    if area is None and effect.matrix:
        area = covered(effect.matrix, source.side)[source.cell]
    if effect.do == "banish":
        units = [unit for unit in units if not unit.is_hero and duel.creature(unit).level <= effect.amount]
    return units if area is None else [unit for unit in units if area >> unit.cell & 1]


def touched_by(duel: Duel, move: Move) -> list[Unit]:
    """Whom a Spell or Skill would touch if it took effect now."""
    effect, source = duel.effect(move), duel.units.get(move.unit)
    if source is None or effect.zone:
        return []
    return [unit for unit in targets(duel, effect, source) if move.cell in (NOWHERE, unit.cell)]


def in_group(duel: Duel, card: int, summon: SpecialSummon) -> bool:
    return card != NONE and summon.group.casefold() in ("", duel.card(card).group.casefold())


def _actions(duel: Duel) -> Iterator[Move]:
    side, blocked = duel.sides[duel.side], duel.blocked
    prey = sum(1 << unit.cell for unit in duel.army(1 - duel.side)) | sum(1 << cell for cell in duel.walls)
    for unit in duel.army(duel.side):
        yield from _unit_actions(duel, unit, blocked, prey)
    for card in side.hand:
        if card != NONE and isinstance(creature := duel.card(card), Creature):
            yield from _summons(duel, card, creature, blocked)
            yield Move("discard", card=card)
    yield from _spells(duel)
    if side.deck:
        yield DRAW
    yield END


def _unit_actions(duel: Duel, unit: Unit, blocked: Cells, prey: Cells) -> Iterator[Move]:
    if not unit.moved and unit.mv > 0:
        for cell in each(within(unit.cell, unit.mv, blocked) & ~blocked):
            yield Move("move", unit.id, cell)
        hero = duel.hero(unit.side)
        if not unit.is_hero and beside(within(unit.cell, unit.mv - 1, blocked)) >> hero.cell & 1:
            yield Move("swap", unit.id, hero.cell)
    if not unit.attacked:
        for cell in each(duel.strikes(unit)[unit.cell] & prey):
            yield Move("attack", unit.id, cell)
    if not unit.used_skill and (skill := duel.creature(unit).skill):
        for cell in _aims(duel, skill, unit):
            yield Move("skill", unit.id, cell, unit.card)
    if not unit.is_hero:
        yield Move("discard", unit.id, card=unit.card)


def _summons(duel: Duel, card: int, creature: Creature, blocked: Cells) -> Iterator[Move]:
    hero = duel.hero(duel.side)
    slot = next((number for number in range(hero.id + 1, hero.id + SLOTS) if number not in duel.units), None)
    if slot is None:
        return
    ways = [] if creature.cost is None else [(0, NONE)]
    if summon := creature.summon:
        kin = [unit.id for unit in duel.army(duel.side) if in_group(duel, unit.card, summon)]
        fallen = [each for each in duel.sides[duel.side].graveyard if in_group(duel, each, summon)]
        if summon.request == "tribute":
            ways += [(1, tribute) for tribute in kin]
        elif len(kin if summon.request == "company" else fallen) >= summon.count:
            ways.append((1, NONE))
    for cell in each(beside(1 << hero.cell) & ~blocked):
        for option, tribute in ways:
            yield Move("summon", slot, cell, card, option, tribute)


def _spells(duel: Duel) -> Iterator[Move]:
    side, hero = duel.sides[duel.actor], duel.hero(duel.actor)
    held = [(card, spell) for card in side.hand if card != NONE and isinstance(spell := duel.card(card), Spell)]
    for card, option in [(card, option) for card, spell in held for option in range(len(spell.effect))] + side.unspent:
        effect = duel.effect(Move("spell", card=card, option=option))
        if is_timely(duel, effect):
            for cell in _aims(duel, effect, hero):
                yield Move("spell", hero.id, cell, card, option)


def is_timely(duel: Duel, effect: Effect) -> bool:
    if duel.window is None:
        return effect.use != "chain"
    return effect.use == "quick" or (effect.when == duel.window.move.kind and not duel.window.negated)


def _aims(duel: Duel, effect: Effect, source: Unit) -> list[int]:
    """The cell of each target to choose from; NOWHERE alone if there is no choice; nothing if it would do nothing."""
    if effect.zone or effect.do == "wall":
        area = covered(effect.matrix, source.side)[source.cell]
        return [NOWHERE] if (area if effect.zone else area & ~duel.blocked) else []
    if effect.do == "draw" and not duel.sides[source.side].deck:
        return []
    units = targets(duel, effect, source)
    if effect.target in ("friend", "enemy"):
        return [unit.cell for unit in units]
    return [NOWHERE] if units else []


def _answers(duel: Duel, window: Window) -> Iterator[Move]:
    yield PASS
    if not window.negated:
        yield from supports(duel, window)
    if window.side == duel.side:
        return
    yield from _spells(duel)
    if not window.negated and hero_suffers(duel, window):
        for unit in duel.army(window.side):
            if not unit.is_hero:
                yield Move("sacrifice", unit.id, card=unit.card)


def supports(duel: Duel, window: Window) -> Iterator[Move]:
    """A supporter has the opposing fighter in its own matrix. In defence there must be a Return Attack to support."""
    if window.move.kind != "attack":
        return
    attacker, defender = duel.units.get(window.move.unit), duel.unit_at(window.move.cell)
    if window.side == duel.side:
        fighter, aim = attacker, window.move.cell
    elif attacker and defender and duel.can_strike(defender, attacker.cell):
        fighter, aim = defender, attacker.cell
    else:
        return
    for unit in duel.army(window.side):
        busy = unit is fighter or unit.is_hero or unit.attacked or unit.id in window.supporters
        if not busy and duel.can_strike(unit, aim):
            yield Move("support", unit.id)


def hero_suffers(duel: Duel, window: Window) -> bool:
    move, hero = window.move, duel.hero(window.side)
    if move.kind in ("spell", "skill"):
        return any(unit is hero for unit in touched_by(duel, move))
    return move.kind == "attack" and move.cell == hero.cell
