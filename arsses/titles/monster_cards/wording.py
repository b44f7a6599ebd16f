"""Cards and moves in words. A card's text is made from its data, so the two cannot disagree."""

from arsses.titles.monster_cards.cards import Card, Creature, Effect, SpecialSummon
from arsses.titles.monster_cards.duel import NONE, SLOTS, Duel, Move, MoveKind, Unit
from arsses.titles.monster_cards.grid import NOWHERE, Cell, name_of

USES = {"everywhere": "Everywhere", "only": "Only this one", "quick": "Quick", "chain": "Chain", "action": "Action"}
LESSONS: dict[MoveKind, str] = {
    "place": "Your Hero has 50 Hp. Bring the other Hero's to 0 to win.",
    "summon": "Summon a creature: choose one from your hand, left of the board, and then a cell beside your Hero.",
    "move": "Each piece may move once a turn, for 1 Energy. Choose it, and then a blue cell.",
    "attack": "An enemy is in reach! Choose your piece, then the red cell. Damage is Atk less Df; survivors hit back.",
    "end": "When you are done, choose End turn, right of the board. Energy carries over, and each turn brings 5 more.",
    "support": "Support: for 1 Energy, another creature in range adds half its Atk to this fight.",
    "sacrifice": "Sacrifice: for 1 Energy, give up a creature and your Hero gains half its Atk and Df for this blow.",
    "spell": "You can cast a Spell. Choose it from your hand to read it, and then choose its effect on the right.",
    "skill": "A creature has a Skill, to use once a turn. Choose the creature, and then Skill on the right.",
    "swap": "Swap: for 1 Energy, a creature that can reach your Hero trades places. Choose it, and then the gold cell.",
    "draw": "Short of cards? Draw, on the right, buys one for 5 Energy.",
}
_WHOM = {
    "self": "this creature",
    "hero": "your Hero",
    "friend": "one of your creatures",
    "friends": "your creatures",
    "enemy": "an enemy",
    "enemies": "each enemy",
    "culprit": "that enemy",
}
_WHEN = {"attack": "an attack", "summon": "a summon", "spell": "a Spell", "skill": "a Skill"}


def effect_words(effect: Effect, is_spell: bool) -> str:
    whom, amount = _WHOM["hero" if is_spell and effect.target == "self" else effect.target], effect.amount
    if effect.zone:
        whom += " on entering" if effect.zone == "enter" else " in it each turn"
    elif effect.matrix:
        whom += " in range"
    words = {
        "damage": f"{amount} damage to {whom}",
        "heal": f"restore {amount} Hp to {whom}",
        "push": f"push {whom} {amount} cell{'s' * (amount > 1)} away",
        "banish": f"banish {whom} of Level {amount} or less",
        "energy": f"gain {amount} Energy",
        "draw": f"draw {amount} card{'s' * (amount > 1)}",
        "wall": f"raise Walls of {amount} Hp and {effect.df} Df",
        "shield": f"its target has +{amount} Df",
        "negate": "cancel it",
    }.get(effect.do, f"{amount:+} {effect.do.capitalize()} to {whom}")
    if effect.zone:
        words = f"Zone, {effect.turns} turn{'s' * (effect.turns > 1)}: {words}"
    if effect.when:
        words = f"against {_WHEN[effect.when]}: {words}"
    return words[0].upper() + words[1:]


def request_words(summon: SpecialSummon) -> str:
    group, plural = f"{summon.group} " if summon.group else "", "s" * (summon.count > 1)
    return {
        "tribute": f"Send one of your {group}creatures to the Graveyard",
        "banish": f"Banish {summon.count} {group}card{plural} from your Graveyard",
        "company": f"Have {summon.count} {group}creature{plural} on the board",
    }[summon.request]


def card_lines(card: Card) -> list[str]:
    """Its rules, with their costs in brackets."""
    if not isinstance(card, Creature):
        return [f"{USES[effect.use]} ({effect.cost}): {effect_words(effect, True)}" for effect in card.effect]
    lines = [f"Attack ({card.attack.cost})"]
    if card.summon:
        lines.append(f"Special summon ({card.summon.cost}): {request_words(card.summon)}")
    return lines + ([f"Skill ({card.skill.cost}): {effect_words(card.skill, False)}"] if card.skill else [])


def token_name(unit: int) -> str:
    return f"token {unit % SLOTS}" if unit % SLOTS else "the Hero's token"


def move_words(duel: Duel, move: Move) -> str:
    """What everyone is told of a move that is about to be played; nothing for a pass."""
    name = duel.creature(duel.units[move.unit]).name if move.unit in duel.units else "Hero"
    card = "" if move.card == NONE else duel.card(move.card).name
    there = "" if move.cell == NOWHERE else name_of(move.cell)
    match move.kind:
        case "attack":
            target = duel.unit_at(move.cell)
            return f"{name} attacks {duel.creature(target).name if target else 'a Wall'}"
        case "spell" | "skill":
            return f"{card}: {effect_words(duel.effect(move), move.kind == 'spell')}"
    return {
        "place": f"Hero starts on {there}",
        "draw": "Draws a card",
        "summon": f"Summons {card}",
        "move": f"{name} moves to {there}",
        "swap": f"{name} swaps with the Hero",
        "support": f"{name} supports",
        "sacrifice": f"{name} is sacrificed",
        "discard": f"{card} goes to the Graveyard",
        "end": "Ends the turn",
    }.get(move.kind, "")


def why_not_there(duel: Duel, unit: Unit, cell: Cell) -> str:
    """Why a unit cannot move to a cell."""
    name = duel.creature(unit).name
    if duel.actor != unit.side or duel.window:
        return f"{name} can move only in its own turn."
    if unit.moved:
        return f"{name} has already moved this turn."
    if not duel.sides[unit.side].energy:
        return "A move costs 1 Energy, and you have none."
    if duel.blocked >> cell & 1:
        return f"{name_of(cell)} is taken."
    return f"{name} cannot reach {name_of(cell)}: it takes {unit.mv} steps, none diagonal or through anything."


def why_not_card(duel: Duel, side: int, card: Card) -> str:
    """Why a card in a hand cannot be played."""
    energy = duel.sides[side].energy
    if duel.actor != side or duel.turn == 0:
        return f"{card.name} must wait for your turn."
    if not isinstance(card, Creature):
        if (cost := min(effect.cost for effect in card.effect)) > energy:
            return f"{card.name} costs {cost} Energy, and you have {energy}."
        return f"{card.name} has no target now, or this is not its moment."
    if duel.window:
        return "Only a Quick or Chain Spell can answer."
    if len(duel.army(side)) == SLOTS:
        return "You already have five creatures."
    if card.cost is None and card.summon:
        return f"{card.name} needs {card.summon.cost} Energy and its request: {request_words(card.summon)}."
    if card.cost and card.cost > energy:
        return f"{card.name} costs {card.cost} Energy, and you have {energy}."
    return "There is no free cell beside your Hero."
