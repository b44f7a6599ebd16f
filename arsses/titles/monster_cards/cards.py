"""What a card is. These types are also the schema of a deck file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Name = Annotated[str, Meta(min_length=1, max_length=24)]
Word = Annotated[str, Meta(max_length=14)]
Cost = Annotated[int, Meta(ge=0, le=20)]
Stat = Annotated[int, Meta(ge=0, le=99)]
Few = Annotated[int, Meta(ge=1, le=5)]
Use = Literal["everywhere", "only", "quick", "chain", "action"]
Deed = Literal["damage", "heal", "atk", "df", "mv", "push", "banish", "energy", "draw", "wall", "shield", "negate"]
Target = Literal["self", "hero", "friend", "friends", "enemy", "enemies", "culprit"]

DECK_SIZE = 30


class Effect(Struct, frozen=True, forbid_unknown_fields=True):
    """A creature's Skill, or one of a Spell's effects."""

    do: Deed
    cost: Cost
    amount: Annotated[int, Meta(ge=-99, le=99)] = 0
    target: Target = "self"
    matrix: str = ""
    use: Use = "everywhere"
    when: Literal["attack", "summon", "spell", "skill"] | None = None  # what a Chain answers
    zone: Literal["enter", "turn"] | None = None  # the matrix becomes a Zone, which acts at this moment
    turns: Few = 3  # of its owner's, that a Zone lasts
    df: Stat = 0  # of a Wall, whose Hp is the amount


class Attack(Struct, frozen=True, forbid_unknown_fields=True):
    cost: Cost
    matrix: str


class SpecialSummon(Struct, frozen=True, forbid_unknown_fields=True):
    cost: Cost
    request: Literal["tribute", "banish", "company"]
    group: Word = ""  # any, if empty
    count: Few = 1


class Printed(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    name: Name
    model: str
    copies: Annotated[int, Meta(ge=1, le=3)] = 1
    level: Few = 1
    type: Word = ""
    group: Word = ""


class Creature(Printed, frozen=True, kw_only=True):
    hp: Annotated[int, Meta(ge=1, le=99)]
    atk: Stat
    df: Stat
    mv: Annotated[int, Meta(ge=0, le=9)]
    attack: Attack
    cost: Cost | None = None  # with none, only its special summon brings it
    summon: SpecialSummon | None = None
    skill: Effect | None = None


class Spell(Printed, frozen=True, kw_only=True):
    effect: Annotated[tuple[Effect, ...], Meta(min_length=1, max_length=2)]


Card = Creature | Spell


class Deck(Struct, frozen=True):
    name: str
    colour: tuple[float, float, float]
    hero: str  # its model
    cards: tuple[Card, ...]  # one for each copy


HERO = Creature(name="Hero", model="", hp=50, atk=20, df=0, mv=5, attack=Attack(3, ".x. x@x .x."))
