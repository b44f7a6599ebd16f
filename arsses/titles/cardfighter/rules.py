"""The rules of Cardfighter."""

from typing import ClassVar

from arsses.codes.payload import Kind, parse
from arsses.codes.printables import FoldCard
from arsses.engine.bots import Bot
from arsses.engine.game import Need, Outcome, Viewer, phase
from arsses.engine.setup import Button
from arsses.engine.tick import Tick
from arsses.signals.inputs import Seat
from arsses.titles.cardfighter import hud, scene
from arsses.titles.cardfighter.battle import FEINT_FADES, Attack, Battle, Card, Event, Foe, Notice, Stance
from arsses.titles.cardfighter.bot import Duellist
from arsses.titles.cardfighter.cards import CARDS
from arsses.titles.cardfighter.content import MODES, SLEEPING_BOSS, Blow
from arsses.view.view import Cue, View

CAMERA_DELAY = 0.1  # a counter may be this much later still, since the player sees the table late
PERFECT = 0.07  # either side of the middle of the window
BOUNCE = 0.15  # a second press this soon after a counter belongs to the same stroke
GONE_SECONDS = 6.0  # a card unseen for this long is no longer waited for
LANDING_GRACE = 0.4  # of stun left when a card that was in the air or covered settles
FLIP_SECONDS = 2.7  # from a stun to the next attack, so that a prompt flip never shifts the rhythm
WAVE_BREAK, TURN_UP_SECONDS = 2.4, 1.4  # added to that between waves, and if there are cards to turn back up
SEAL_BREATH = 0.5
BREATH = 0.8  # the least between anything else and the next attack
MOST_CARDS = 14

COUNTER_POINTS, PERFECT_POINTS, SEAL_POINTS_A_STAR = 100, 150, 100
FLAWLESS_POINTS, HEALTH_POINTS = 1000, 500
_NUMBERS = tuple(card.number for card in CARDS)


class Cardfighter(Battle):
    name: ClassVar[str] = "cardfighter"
    summary: ClassVar[str] = "Counter the creatures on your cards to stun them, then flip the cards to seal them."
    equipment = "The printed cards, and a webcam or a phone"
    rules = (
        "Lay any of the cards face up. A fighter stands on each.",
        "Strike as its ring closes, to stun it. You have one try at each blow.",
        "Turn its real card over while it is stunned, to seal it. A flip at any other time hurts.",
    )
    players: ClassVar[tuple[int, int]] = (1, 4)
    modes: ClassVar[tuple[str, ...]] = tuple(MODES)
    needs: ClassVar[tuple[Need, ...]] = ("cards", "head")
    models: ClassVar[tuple[str, ...]] = (*(card.model for card in CARDS), *scene.PROPS)
    printables: ClassVar[tuple[FoldCard, ...]] = CARDS
    buttons: ClassVar[tuple[Button, ...]] = (Button("trigger", "Strike"),)
    keeps_best_scores: ClassVar[bool] = True

    @phase()
    def muster(self, tick: Tick) -> None:
        """A wave waits for face-up cards, and the first also for the player's word."""
        if tick.entering:
            self.mode_name, self.foes, self.flawless = tick.mode, {}, True
        self._watch_cards(tick)
        line_up = self.line_up()
        self.foes = {
            card: foe for card, foe in self.foes.items() if line_up.get(card) == foe.kind and self.cards[card].face_up
        }
        self._raise_foes(tick)
        if self.foes and not self.cards_to_turn_up() and (self.begun or _strokes(tick)):
            self.begun = True
            tick.go(self.herald)

    @phase(seconds=1.6)
    def herald(self, tick: Tick) -> None:
        if tick.entering:
            self.order = tick.dice.shuffled(_NUMBERS) if self.wave_index else list(_NUMBERS)  # gentlest first
            tick.cue(Cue("roar" if self.wave.boss else "wave", speech=f"{self.wave.name}. {self.wave.motto}"))
        self._watch_cards(tick)

    @phase()
    def fight(self, tick: Tick) -> Outcome | None:
        self._watch_cards(tick)
        if not self.wave.boss:
            self._raise_foes(tick)
        for card, foe in self.present("fighting", "stunned", "asleep").items():
            self._judge_card(tick, card, foe)
        for seat, time in _strokes(tick):
            self._counter(tick, seat, time)
        if self.attack:
            self._press_attack(tick, self.attack)
        else:
            self._begin_attack(tick)
        if not self.health:
            self.attack = None
            tick.cue(Cue("defeat", rumble="defeated"))
            return Outcome("Defeat")
        if not self.present("fighting", "stunned"):
            # Taking cards away wins nothing: with no seal, the wave starts again on the cards that are left.
            self.attack = None
            tick.go(self.respite if any(foe.stance == "sealed" for foe in self.foes.values()) else self.muster)
        return None

    @phase(seconds=1.2)
    def respite(self, tick: Tick) -> Outcome | None:
        self._watch_cards(tick)
        if tick.entering:
            self.score += FLAWLESS_POINTS * self.flawless
            self.wounds = max(0, self.wounds - 1)
        if tick.time_is_up:
            if self.wave_index + 1 == len(self.mode.waves):
                self.score += HEALTH_POINTS * self.health
                tick.cue(Cue("victory"))
                return Outcome("Victory", tick.seats)
            self.wave_index += 1
            self.foes = {}
            self.next_attack_at += WAVE_BREAK + TURN_UP_SECONDS * bool(self.cards_to_turn_up())
        return None

    def view(self, viewer: Viewer) -> View:
        return scene.draw(self, viewer, hud.panels(self, viewer))

    @classmethod
    def bot(cls, seat: Seat, seed: int, skill: float = 0.5) -> Bot:
        return Duellist(seat, seed, skill)

    def _watch_cards(self, tick: Tick) -> None:
        for text, now in sorted(tick.inputs.cards.items()):
            if text not in self.cards and now.seen and len(self.cards) < MOST_CARDS:
                payload = parse(text)
                if payload and payload.kind is Kind.FIGHTER and payload.number in _NUMBERS:
                    self.cards[text] = Card(payload.number, tick.time)
        for text, card in list(self.cards.items()):
            card.settled = False
            if (sighting := tick.inputs.cards.get(text)) and sighting.seen:
                card.seen_at, card.face_up, card.settled = tick.time, sighting.face_up, sighting.resting
            elif tick.time - card.seen_at > GONE_SECONDS:
                del self.cards[text]

    def _raise_foes(self, tick: Tick) -> None:
        risen = {card: kind for card, kind in self.line_up().items() if card not in self.foes}
        risen = {card: kind for card, kind in risen.items() if self.cards[card].face_up}
        for card, kind in risen.items():
            stance: Stance = "asleep" if kind == SLEEPING_BOSS and not self.wave.boss else "fighting"
            self.foes[card] = Foe(kind, stance, tick.time, self.wave.guard)
        if risen:
            tick.cue(Cue("summon"))

    def _judge_card(self, tick: Tick, text: str, foe: Foe) -> None:
        card = self.cards[text]
        if foe.stance != "stunned":
            if not card.face_up and not foe.upset:
                self._hurt(tick, text, "upset", damage=1)
            foe.upset = not card.face_up
        elif not card.face_up:
            foe.stance, foe.sealed_at = "sealed", tick.time
            self._award(tick, text, "seal", SEAL_POINTS_A_STAR * foe.fighter.card.rank)
            if self.present("fighting", "stunned"):
                self._rest(tick, SEAL_BREATH)
            tick.cue(Cue("seal", rumble="hit"))
        elif not card.settled:  # a flip may be under way, and doubt must not turn it into a wrong one
            foe.stunned_until = max(foe.stunned_until, tick.time + LANDING_GRACE)
        elif tick.time >= foe.stunned_until:
            foe.stance, foe.guard = "fighting", 1
            self._rest(tick, BREATH)
            tick.cue(Cue("back"))

    def _begin_attack(self, tick: Tick) -> None:
        if tick.time < self.next_attack_at or self.upset_cards():
            return
        if self.present("stunned") and not self.wave.relentless:
            return
        card = self.next_attacker()
        if card is None or not self.in_sight(card, tick.time):
            return
        foe, pace = self.foes[card], self.mode.pace * self.wave.pace
        first_meeting = not foe.turns and (self.wave_index == 0 or self.wave.boss)
        blows = foe.fighter.attacks[0] if first_meeting else tick.dice.choice(foe.fighter.attacks)
        foe.turns += 1
        timed = [Blow(tick.time + blow.shows / pace, tick.time + blow.lands / pace, blow.style) for blow in blows]
        self.attack = Attack(card, tick.time, timed)

    def _press_attack(self, tick: Tick, attack: Attack) -> None:
        fighter = self.foes[attack.card].fighter
        if any(tick.reached(beat) for blow in attack.blows for beat in blow.beats):
            tick.cue(Cue(fighter.call))
        attack.blows = [blow for blow in attack.blows if blow.style != "feint" or tick.time < blow.lands - FEINT_FADES]
        if not self.in_sight(attack.card, tick.time):
            self._call_off(tick)
        elif tick.time > attack.real_blow.lands + self.mode.leeway + CAMERA_DELAY:
            if attack.card in tick.inputs.cards and any(tick.player(seat).head for seat in tick.seats):
                self._hurt(tick, attack.card, "early" if attack.spoiled else "late", fighter.damage)
            else:  # the creature could not be drawn, so the blow could not be seen coming
                self._call_off(tick)

    def _counter(self, tick: Tick, seat: Seat, time: float) -> None:
        """Each seat has one try at each blow, which is why mashing fails."""
        attack = self.attack
        if attack is None:
            tick.cue(Cue("swing"), to=[seat])
            return
        foe, blow = self.foes[attack.card], attack.real_blow
        if seat in attack.spoiled or time < foe.parried_at + BOUNCE:
            return
        if time < blow.lands - self.mode.leeway:
            if not tick.pressed(seat, "trigger") and seat not in attack.drawn_back:
                attack.drawn_back.add(seat)  # a sensor cannot tell a backswing from a swing
                return
            # Among friends, a stroke meant for the blow that another has just countered is no mistake.
            if len(tick.seats) == 1 or time > foe.parried_at + self.mode.leeway * 2 + CAMERA_DELAY:
                attack.spoiled.add(seat)
                self.notice = Notice("early", attack.card, tick.time)
                tick.cue(Cue("miss"), to=[seat])
            return
        perfect = abs(time - blow.lands - CAMERA_DELAY / 2) <= PERFECT
        self._award(tick, attack.card, "perfect" if perfect else "parry", PERFECT_POINTS if perfect else COUNTER_POINTS)
        self.combo += 1
        foe.parried_at = tick.time
        attack.blows, attack.spoiled = [later for later in attack.blows if later.lands > blow.lands], set()
        attack.drawn_back = set()
        tick.cue(Cue("parry"))
        tick.cue(Cue(rumble="hit"), to=[seat])
        if not attack.blows:
            self._break_guard(tick, foe)

    def _break_guard(self, tick: Tick, foe: Foe) -> None:
        self._call_off(tick)
        foe.guard -= 1
        if foe.guard:
            tick.cue(Cue("hit"))
            return
        foe.stance, foe.stunned_until = "stunned", tick.time + self.wave.stun_seconds
        self._rest(tick, BREATH if self.wave.relentless else FLIP_SECONDS)
        tick.cue(Cue("stun"))

    def _hurt(self, tick: Tick, card: str, why: Event, damage: int) -> None:
        self.wounds += damage
        self.combo, self.flawless = 0, False
        if tick.time - self.hurt_at > scene.HURT_SECONDS:  # never restart the red flash while it shows
            self.hurt_at = tick.time
        self.notice = Notice(why, card, tick.time)
        self._call_off(tick)
        tick.cue(Cue("hurt", rumble="hurt"))

    def _award(self, tick: Tick, card: str, event: Event, points: int) -> None:
        self.notice = Notice(event, card, tick.time, points * self.multiplier)
        self.score += self.notice.points

    def _call_off(self, tick: Tick) -> None:
        self.attack = None
        self._rest(tick, BREATH)

    def _rest(self, tick: Tick, seconds: float) -> None:
        self.next_attack_at = max(self.next_attack_at, tick.time + seconds)


def _strokes(tick: Tick) -> list[tuple[Seat, float]]:
    """Who counters on this tick, and when they did it."""
    presses = [(seat, pull.time) for seat in tick.seats for pull in tick.pulls(seat)[:1]]
    return presses + [(seat, swing.time) for seat in tick.seats for swing in tick.gestures(seat, "swing")]
