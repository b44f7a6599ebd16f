"""Monster Cards as a title: who decides, by pointing, by the real table or as the computer."""

import math
from collections.abc import Sequence
from typing import ClassVar

from msgspec import msgpack

from arsses.codes.printables import Printable
from arsses.engine import bots
from arsses.engine.game import Need, Outcome, Viewer, phase
from arsses.engine.setup import Button, Option, Setup
from arsses.engine.tick import TICK_RATE, Tick
from arsses.errors import UserError
from arsses.signals.inputs import Seat
from arsses.titles.monster_cards import computer, hud, judging, pointing, printed, scene
from arsses.titles.monster_cards.cards import HERO, Spell
from arsses.titles.monster_cards.choices import BACK, UNDO, WAIT, Held, Step, moves_by_path
from arsses.titles.monster_cards.deck_file import decks_of, parse_deck
from arsses.titles.monster_cards.duel import NONE, SLOTS, Duel, Move, cards_of_side
from arsses.titles.monster_cards.grid import NOWHERE
from arsses.titles.monster_cards.moves import PASS, is_timely
from arsses.titles.monster_cards.reading import CELL_M, find_board
from arsses.titles.monster_cards.sitting import Sitting
from arsses.titles.monster_cards.wording import why_not_card, why_not_there
from arsses.view.view import Cue, View

COMPUTER = "computer"  # a button that only a bot has: while it is tapped, the title plays that seat itself
_COMPUTER_S = 2.0
_LOOK_TICKS = TICK_RATE // 10
_GREETING_S = 0.5  # in which the bots make themselves known
_ASTRAY_S = 2.0
_STARTERS = decks_of(())


def _texts(brief: bytes) -> tuple[str, ...]:
    return msgpack.decode(brief, type=tuple[str, ...]) if brief else ()


class _Computer:
    def play(self, view: View) -> bots.Move:
        return bots.Move(taps=frozenset({COMPUTER}))

    def act(self, senses: bots.Senses) -> bots.Move:
        return bots.Move(taps=frozenset({COMPUTER}))


class MonsterCards(Sitting):
    name: ClassVar[str] = "monster-cards"
    summary: ClassVar[str] = "Summon creatures and cast Spells on a board, until one Hero falls."
    players: ClassVar[tuple[int, int]] = (2, 2)
    modes: ClassVar[tuple[str, ...]] = ("virtual", "first-game", "table")
    needs: ClassVar[tuple[Need, ...]] = ("cards",)
    turn_based: ClassVar[bool] = True
    equipment: ClassVar[str] = "A camera. Paper is optional: four sheets for a first game, thirteen for everything."
    rules: ClassVar[tuple[str, ...]] = (
        "Bring the other Hero from 50 Hp to none.",
        "Each turn you draw a card and gain 5 Energy. Spend it to summon, move, attack and cast Spells.",
        "Touch or point at a card, a creature or a button. Lit cells show what it can do.",
    )
    buttons: ClassVar[tuple[Button, ...]] = (Button("trigger", "Choose"), Button("b", "Back"))
    options: ClassVar[tuple[Option, ...]] = (hud.ANSWER_TIME,)
    models: ClassVar[tuple[str, ...]] = (
        *dict.fromkeys(model for deck in _STARTERS for model in (deck.hero, *(card.model for card in deck.cards))),
        *scene.PROPS,
    )

    @phase()
    def lay_out(self, tick: Tick) -> None:
        """Paper modes wait for the board. The trigger goes on without it."""
        if self.ready_at == 0:
            self.ready_at = tick.time + _GREETING_S
        people = [seat for seat in tick.seats if not self.is_computer(seat, tick.time)]
        impatient = any(tick.pressed(seat, "trigger") for seat in people)
        if tick.time < self.ready_at or not (tick.mode == "virtual" or self.board or impatient or not people):
            return
        for seat in people:
            self.people[seat].real_tokens = tick.mode != "virtual" and self.board is not None
            self.people[seat].real_cards = tick.mode == "table" and self.board is not None
        self.state = Duel.dealt(
            tick.dice, _texts(tick.setup.brief), (self.people[0].real_cards, self.people[1].real_cards)
        )
        self.begin()
        tick.go(self.contest)

    @phase()
    def contest(self, tick: Tick) -> Outcome | None:
        if round(tick.time * TICK_RATE) % _LOOK_TICKS == 0 and any(person.real_tokens for person in self.people):
            judging.read_table(self, tick)
        for seat in tick.seats:
            if not self.is_computer(seat, tick.time):
                self._follow_person(tick, seat)
        if tick.time < self.ready_at:
            return None
        if self.duel.winner is None:
            self._go_on(tick)
            return None
        return self._outcome(tick, self.duel.winner)

    def before_phase(self, tick: Tick) -> None:
        for seat, person in enumerate(self.people):
            if tick.pressed(seat, COMPUTER):
                person.computer_until = tick.time + _COMPUTER_S
                if person.real_cards:  # its player has left, and the computer cannot hold paper
                    self.state, self.history = self.duel.taken_over(seat, tick.dice), []
                    self.begin()
                person.real_tokens = person.real_cards = False
        if round(tick.time * TICK_RATE) % _LOOK_TICKS == 0:
            self.board = find_board(tick.inputs.cards)
            for seat in tick.seats:
                self._keep_in_view(tick, seat)

    def _keep_in_view(self, tick: Tick, seat: Seat) -> None:
        """A virtual board comes back to one who has turned away, or whose camera has begun a new world."""
        person, head = self.people[seat], tick.player(seat).head
        if head is None:
            person.looked_at = tick.time  # so that a blink of the tracker leaves it where it was
            return
        if person.world_from_board is None or tick.time - person.looked_at > _ASTRAY_S:
            person.world_from_board = pointing.ahead_of(head.pose, seat)
        if pointing.looks_at(person.world_from_board.inverse() @ head.pose):
            person.looked_at = tick.time

    def _outcome(self, tick: Tick, winner: Seat) -> Outcome:
        tick.cue(Cue("victory"), to=(winner, None))
        tick.cue(Cue("defeat"), to=(1 - winner,))
        return Outcome(f"Victory to {decks_of(self.duel.decks)[winner].name}", (winner,))

    def _go_on(self, tick: Tick) -> None:
        """The computer's move, or the pass of someone who cannot answer or has let their time run out."""
        duel = self.duel
        if self.is_computer(duel.actor, tick.time):
            # The topic names the position, so that a thought about an earlier one is never played.
            if answer := tick.think(f"move {self.ready_at}", lambda: computer.question(duel)):
                self.make(tick, msgpack.decode(answer, type=Move))
        elif duel.window and hud.is_timed(self):
            limit = tick.option(hud.ANSWER_TIME) if "spell" in self.possible or self._may_hold_an_answer() else 0
            if tick.time >= self.ready_at + limit:
                self.make(tick, PASS)

    def _may_hold_an_answer(self) -> bool:
        duel, side = self.duel, self.duel.sides[self.duel.actor]
        unseen = (duel.card(card) for card in cards_of_side(duel.actor) if not duel.is_played(card))
        effects = (effect for card in unseen if isinstance(card, Spell) for effect in card.effect)
        return NONE in side.hand and any(is_timely(duel, effect) and effect.cost <= side.energy for effect in effects)

    def _aim(self, tick: Tick, seat: Seat) -> None:
        """The focus follows the wand. What was touched or stepped to keeps it until the wand moves on by a cell."""
        person, pulls, touched = self.people[seat], tick.pulls(seat), tick.pressed(seat, "touch")
        wand = pulls[0].wand if pulls else tick.player(seat).wand
        if not (wand and (board := pointing.world_from_board(self, tick.inputs, seat))):
            person.focus = None if touched else person.focus  # a touch that cannot be placed chooses nothing
            return
        board_from_wand = board.inverse() @ wand.pose
        if touched:
            person.parked = person.spot
        else:
            person.spot = pointing.spot_of(board_from_wand)
            if person.spot is None or (person.parked and math.dist(person.spot, person.parked) < CELL_M):
                return
            person.parked = None
        person.focus = pointing.pointed_at(self, seat, board_from_wand)

    def _follow_person(self, tick: Tick, seat: Seat) -> None:
        person, pulls = self.people[seat], tick.pulls(seat)
        self._aim(tick, seat)
        acting = self.duel.actor == seat
        turn = sum(
            sign for key, sign in (("up", 1), ("right", 1), ("down", -1), ("left", -1)) if tick.pressed(seat, key)
        )
        if turn and acting and self.offers:
            steps = [offer.step for offer in self.offers]
            person.focus = steps[(steps.index(person.focus) + turn) % len(steps) if person.focus in steps else 0]
            person.parked, self.waiting = person.spot, True
            tick.cue(Cue("select"), to=(seat,))
        if tick.pressed(seat, "b") and acting and (self.is_offered(BACK) or self.is_offered(UNDO)):
            self.choose(tick, BACK if self.path else UNDO)
            tick.cue(Cue("back"), to=(seat,))
        elif (pulls or tick.pressed(seat, "a")) and person.focus is not None:
            self._press(tick, seat, person.focus)

    def _press(self, tick: Tick, seat: Seat, step: Step) -> None:
        duel = self.duel
        if self._is_only_read(seat, step):
            tick.cue(Cue("select"), to=(seat,))
        elif duel.actor != seat:
            self.refuse(tick, seat, "Wait for your opponent.")
        elif step == WAIT:
            self.waiting = True
        elif self.is_offered(step):
            tick.cue(Cue("confirm"), to=(seat,))
            self.choose(tick, step)
        elif self.path and moves_by_path(duel, (step,)):
            tick.cue(Cue("confirm"), to=(seat,))
            self.begin((step,))
        else:
            self.refuse(tick, seat, self._why_not(seat, step))

    def _is_only_read(self, seat: Seat, step: Step) -> bool:
        """Whether it is pressed for its description, which is how a touch screen asks for one."""
        duel = self.duel
        if duel.actor == seat and (self.path or self.is_offered(step)):
            return False
        if not isinstance(step, int):
            return duel.actor != seat
        unit = duel.unit_at(step)
        return unit.side != seat if unit else step in duel.walls or any(zone.cells >> step & 1 for zone in duel.zones)

    def _why_not(self, seat: Seat, step: Step) -> str:
        duel = self.duel
        if isinstance(step, Held):
            return why_not_card(duel, seat, hud.card_named(duel, seat, step))
        unit = duel.unit_at(self.path[0]) if len(self.path) == 1 and isinstance(self.path[0], int) else None
        if unit is None or not isinstance(step, int) or step == NOWHERE:
            return "Choose something that is lit."
        if not duel.blocked >> step & 1:
            return why_not_there(duel, unit, step)
        if unit.attacked:
            return f"{duel.creature(unit).name} has already attacked this turn."
        return f"An attack needs {duel.creature(unit).attack.cost} Energy, and an enemy in its matrix."

    @staticmethod
    def think(question: bytes) -> bytes:
        return computer.answer(question)

    def buttons_of(self, seat: Seat, phase: str, setup: Setup) -> tuple[Button, ...]:
        """None, which leaves a phone's screen clear: the picture is its trigger, and Back lies by the board."""
        return ()

    def view(self, viewer: Viewer) -> View:
        return scene.draw(self, viewer, hud.panels(self, viewer))

    def score_of(self, seat: Seat) -> int:
        return self.duel.hero(seat).hp if self.state and seat * SLOTS in self.duel.units else HERO.hp

    @classmethod
    def bot(cls, seat: Seat, seed: int, skill: float = 0.5) -> bots.Bot:
        return _Computer()

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> bots.Actor:
        return _Computer()

    @classmethod
    def brief_of(cls, decks: Sequence[tuple[str, str]]) -> bytes:
        if len(decks) > 2:
            raise UserError(f"A duel has two decks, not {len(decks)}: give --deck once or twice.")
        for source, text in decks:
            parse_deck(text, source)
        return msgpack.encode([text for _, text in decks])

    @classmethod
    def paper(cls, mode: str | None = None, brief: bytes = b"") -> tuple[Printable, ...]:
        return printed.paper(mode or "table", decks_of(_texts(brief)))
