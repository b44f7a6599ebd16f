"""Cardfighter's saved state, and the questions that both its rules and its views ask of it."""

from typing import Literal

from msgspec import Struct, field

from arsses.engine.game import Game
from arsses.signals.inputs import Seat
from arsses.titles.cardfighter.content import (
    BOSS_NUMBER,
    FIGHTERS,
    MINIONS,
    MODES,
    SLEEPING_BOSS,
    Blow,
    Fighter,
    Mode,
    Wave,
)

NEVER = -1000.0  # a time so long ago that nothing from it still shows
IN_SIGHT_SECONDS = 1.5  # a card unseen for longer does not attack
FEINT_FADES = 0.35  # seconds before its ring would have closed
MOST_MULTIPLIER = 5

Stance = Literal["fighting", "stunned", "sealed", "asleep"]
Event = Literal["parry", "perfect", "seal", "early", "late", "upset"]


class Card(Struct):
    """A card that was seen lately."""

    number: int
    seen_at: float
    face_up: bool = True
    settled: bool = True  # seen at rest just now


class Foe(Struct):
    kind: str  # a key of FIGHTERS
    stance: Stance
    risen_at: float
    guard: int
    turns: int = 0
    upset: bool = False  # flipped at the wrong time, and not yet turned back
    parried_at: float = NEVER
    stunned_until: float = NEVER
    sealed_at: float = NEVER

    @property
    def fighter(self) -> Fighter:
        return FIGHTERS[self.kind]


class Attack(Struct):
    card: str
    since: float
    blows: list[Blow]  # still to come, in match seconds
    spoiled: set[Seat] = set()  # seats that swung too early for the next real blow
    drawn_back: set[Seat] = set()  # seats that have had their backswing for it

    @property
    def real_blow(self) -> Blow:
        return next(blow for blow in self.blows if blow.style != "feint")


class Notice(Struct, frozen=True):
    """Something that has just happened on a card."""

    event: Event
    card: str
    time: float
    points: int = 0


class Battle(Game):
    mode_name: str = next(iter(MODES))
    wave_index: int = 0
    wounds: int = 0
    score: int = 0
    combo: int = 0
    flawless: bool = True  # in this wave
    begun: bool = False
    hurt_at: float = NEVER
    next_attack_at: float = NEVER
    order: list[int] = field(default_factory=list)  # in which card numbers take their turns
    cards: dict[str, Card] = field(default_factory=dict)
    foes: dict[str, Foe] = field(default_factory=dict)  # by card, even one that has gone and may come back
    attack: Attack | None = None
    notice: Notice | None = None

    def score_of(self, seat: Seat) -> int:
        return self.score

    @property
    def mode(self) -> Mode:
        return MODES[self.mode_name]

    @property
    def wave(self) -> Wave:
        return self.mode.waves[self.wave_index]

    @property
    def health(self) -> int:
        return max(0, self.mode.health - self.wounds)

    @property
    def multiplier(self) -> int:
        return min(MOST_MULTIPLIER, 1 + self.combo // 3)

    def present(self, *stances: Stance) -> dict[str, Foe]:
        """The foes in those stances whose cards are on the table."""
        return {card: foe for card, foe in self.foes.items() if foe.stance in stances and card in self.cards}

    def upset_cards(self) -> list[str]:
        return [card for card, foe in self.present("fighting", "asleep").items() if foe.upset]

    def in_sight(self, card: str, time: float) -> bool:
        return card in self.cards and time - self.cards[card].seen_at <= IN_SIGHT_SECONDS

    def next_attacker(self) -> str | None:
        """It depends on which cards there are, never on when each was noticed."""
        foes = self.present("fighting")
        return min(
            foes, key=lambda card: (foes[card].turns, self.order.index(self.cards[card].number), card), default=None
        )

    def line_up(self) -> dict[str, str]:
        """Which fighter this wave wants on which card. A boss takes its own card, or else any other."""
        if self.wave.boss:
            host = min(self.cards, key=self._unfitness_for_boss, default=None)
            return {host: self.wave.boss} if host else {}
        numbers = {text: card.number for text, card in sorted(self.cards.items())}
        if set(numbers.values()) == {BOSS_NUMBER}:  # it has no guards on the table, so it calls one
            return dict.fromkeys(numbers, MINIONS[1 + self.wave_index % len(MINIONS)])
        return {text: MINIONS.get(number, SLEEPING_BOSS) for text, number in numbers.items()}

    def cards_to_turn_up(self) -> list[str]:
        return [card for card in self.line_up() if not self.cards[card].face_up]

    def _unfitness_for_boss(self, text: str) -> tuple[bool, bool, bool, str]:
        card = self.cards[text]
        return card.number != BOSS_NUMBER, not card.face_up, text not in self.foes, text
