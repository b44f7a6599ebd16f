"""Monster Cards' paper on the simulator's table: decks that deal themselves, and people who play with them."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import count, product
from typing import NamedTuple

import numpy as np
from msgspec import structs

from arsses.codes import tabletop
from arsses.codes.tabletop import Mat, PlayingCard, Token
from arsses.engine.dice import Dice
from arsses.engine.game import Game
from arsses.engine.match import Match
from arsses.geometry.pose import Pose, Vec3
from arsses.render.window import Controls
from arsses.signals.inputs import PlayerInput, Seat
from arsses.signals.tracking import Tracking
from arsses.sim.artwork import WORLD_FROM_BOARD, printed_sheet
from arsses.sim.figures import REACH_S
from arsses.sim.playground import Playground
from arsses.sim.sheets import Sheet
from arsses.titles.monster_cards import computer, pointing
from arsses.titles.monster_cards.cards import DECK_SIZE
from arsses.titles.monster_cards.choices import Step, moves_by_path, path_of
from arsses.titles.monster_cards.duel import SLOTS, Duel, Move, cards_of_side
from arsses.titles.monster_cards.judging import slot_of
from arsses.titles.monster_cards.reading import ELSEWHERE, middle_of
from arsses.titles.monster_cards.rules import MonsterCards
from arsses.world.wand.arm import Stance
from arsses.world.wand.pointed import PointerWand

_HAND = [Pose((0.1 - 0.068 * column, 0.148 + 0.092 * row, 0.0)) for row, column in product(range(2), range(5))]
_LOOSE_M, _PILED_M, _CARD_M = 0.004, 0.001, 0.0001  # a loose card lies high enough to be slid onto any pile
_CARRY_S, _LIFT_M, _UNTIDY_M = 0.5, 0.04, 0.004
_THINK_S, _AIM_S, _PATIENCE_S = 0.2, 0.2, 6.0
_IN_PLACE_M = 0.02


class Aim(NamedTuple):
    seat: Seat
    at: Vec3  # in the simulator's world
    pressed: bool


Script = Iterator[Aim | None]  # an item a frame


class Duellists:
    """It deals every real deck beside its mat, and plays for `seats`. The match learns of it by pixels and presses."""

    def __init__(self, match: Match[Game], playground: Playground, seats: Sequence[Seat], seed: int) -> None:
        self.meant: list[Move] = []  # all that it has set out to do
        self._match, self._playground, self._seats, self._dice = match, playground, seats, Dice.seeded(seed)
        pieces, paper = playground.pieces, match.game.paper(match.state.mode, match.state.setup.brief)
        self._faces = [piece for piece in paper if isinstance(piece, PlayingCard)]
        self._mats = [sheet.pose(0) for piece, sheet in pieces.items() if isinstance(piece, Mat)]
        self._tokens = {p.side * SLOTS + p.slot: sheet for p, sheet in pieces.items() if isinstance(p, Token)}
        self._decks = [self._dice.shuffled(cards_of_side(side)) for side in (0, 1)]
        self._cards: dict[int, Sheet] = {}
        self._piled: list[int] = []
        self._untidiness, self._pointer = np.random.default_rng(seed), PointerWand(Stance())
        self._script = self._play()

    def read(self, tracking: Tracking, controls: Controls) -> dict[Seat, PlayerInput]:
        players = dict.fromkeys(self._seats, PlayerInput())
        if aim := self.step():
            rig = self._playground.rig
            x, y = rig.pixels(np.array([aim.at]), rig.path(rig.exposed_at(self._playground.time)))[0]
            aimed = self._pointer.follow(tracking, (x, y), dragging=False)
            players[aim.seat] = structs.replace(aimed, taps=frozenset({"trigger"} if aim.pressed else ()))
        return players

    def step(self) -> Aim | None:
        """Call it once a frame."""
        if self._game.state is None:
            return None
        for seat, person in enumerate(self._game.people):
            if person.real_cards:
                self._deal(seat)
        return next(self._script)

    @property
    def _game(self) -> MonsterCards:
        assert isinstance(self._match.game, MonsterCards)
        return self._match.game

    def _hand(self, seat: Seat) -> list[int]:
        return [card for card in self._decks[seat] if card in self._cards and not self._game.duel.is_played(card)]

    def _deal(self, seat: Seat) -> None:
        """Lay what has been drawn, and what a resumed match has already played."""
        duel, side = self._game.duel, self._game.duel.sides[seat]
        undealt = [card for card in self._decks[seat] if card not in self._cards]
        for card in filter(duel.is_played, undealt):
            self._lay(card, self._in_slot(card, slot_of(duel, card)))
        drawn = [card for card in undealt if card not in self._cards][: max(len(side.hand) - len(self._hand(seat)), 0)]
        for card, place in zip(drawn, self._free_places(seat), strict=False):
            self._lay(card, place)
        for card in (*side.graveyard, *side.banished):
            if card not in self._piled:
                self._piled.append(card)
                under = sum(other // DECK_SIZE == seat for other in self._piled)
                self._cards[card].move(self._playground.time, (0.0, 0.0, _PILED_M + _CARD_M * under - _LOOSE_M))

    def _lay(self, card: int, place: Pose) -> None:
        self._cards[card] = printed_sheet(self._faces[card], place @ Pose((0.0, 0.0, _LOOSE_M)))
        self._playground.lay(self._cards[card])

    def _in_slot(self, card: int, slot: int) -> Pose:
        x, y = tabletop.slot_middle(slot)
        return self._mats[card // DECK_SIZE] @ Pose((x / 1000, y / 1000, 0.0))

    def _free_places(self, seat: Seat) -> Iterator[Pose]:
        places = (self._mats[seat] @ place for place in _HAND)
        return (place for place in places if not any(_lies_at(sheet, place) for sheet in self._cards.values()))

    def _play(self) -> Script:
        while True:
            for seat in self._seats:
                yield from self._tidy(seat)
            game, duel = self._game, self._game.duel
            if duel.actor in self._seats and duel.winner is None and self._match.time > game.ready_at + _THINK_S:
                known = duel.seen_by(duel.actor)
                for card in self._hand(duel.actor):
                    known = known.revealing(card)
                yield from self._act(known, moves_by_path(known, ())[path_of(known, computer.choose(known))])
            yield None

    def _act(self, known: Duel, move: Move) -> Script:
        game, seat, before = self._game, known.actor, self._game.duel
        self.meant.append(move)

        def made() -> bool:
            return game.state is not before

        if move.kind in ("summon", "spell") and move.card in self._hand(seat):
            slot = move.unit % SLOTS if move.kind == "summon" else tabletop.GRAVEYARD
            yield from self._carry(self._cards[move.card], self._in_slot(move.card, slot))
            yield from self._wait(_PATIENCE_S, lambda: made() or game.laid == move.card)
        by_token, path = move.kind in ("place", "move", "summon"), path_of(known, move)
        for depth, step in enumerate(() if move.kind == "move" else path[: len(path) - by_token]):
            if not made() and len(game.path) == depth:
                yield from self._press(seat, step)
                yield from self._wait(_PATIENCE_S, lambda: made() or len(game.path) > depth)  # noqa: B023
        if by_token:
            yield from self._carry(self._tokens[move.unit], WORLD_FROM_BOARD @ Pose(middle_of(move.cell)))
        yield from self._wait(_PATIENCE_S, made)

    def _press(self, seat: Seat, step: Step) -> Script:
        if place := middle_of(step) if isinstance(step, int) else pointing.plaques(self._game, seat).get(step):
            at = WORLD_FROM_BOARD.apply((place[0], place[1], 0.0))
            yield from (Aim(seat, at, False) for _ in self._wait(_AIM_S))
            yield Aim(seat, at, True)

    def _tidy(self, seat: Seat) -> Script:
        """Put the paper where the duel has it."""
        for token in range(seat * SLOTS, (seat + 1) * SLOTS):
            sheet, unit = self._tokens[token], self._game.duel.units.get(token)
            yield from self._carry(sheet, WORLD_FROM_BOARD @ Pose(middle_of(unit.cell)) if unit else sheet.pose(0))
        for card in [card for card in self._cards if card // DECK_SIZE == seat]:
            if (slot := slot_of(self._game.duel, card)) != ELSEWHERE:
                yield from self._carry(self._cards[card], self._in_slot(card, slot))

    def _carry(self, sheet: Sheet, to: Pose) -> Script:
        """Lift it, take it through the air, and put it down a little untidily."""
        if _lies_at(sheet, to):
            return
        way = np.subtract(to.position, sheet.pose(math.inf).position)[:2]
        (x, y), now = way + self._untidiness.uniform(-_UNTIDY_M, _UNTIDY_M, 2), self._playground.time
        self._playground.scene.drag(sheet, now, (x, y, 0.0), _CARRY_S)
        for start, lift in zip(count(now + REACH_S, _CARRY_S / 2), (_LIFT_M, -_LIFT_M)):
            sheet.move(start, (0.0, 0.0, lift), _CARRY_S / 2)
        yield from self._wait(_CARRY_S + REACH_S)

    def _wait(self, seconds: float, until: Callable[[], bool] = lambda: False) -> Script:
        end = self._playground.time + seconds
        while self._playground.time < end and not until():
            yield None


def _lies_at(sheet: Sheet, place: Pose) -> bool:
    return math.dist(sheet.pose(math.inf).position[:2], place.position[:2]) < _IN_PLACE_M
