"""Bots play a whole match at a virtual table or on a virtual field, as fast as the computer can."""

import math
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from arsses.engine.crowd import Crowd
from arsses.engine.driver import Driver
from arsses.engine.journal import Journal
from arsses.engine.match import Match
from arsses.engine.table import VirtualTable, text_of
from arsses.errors import UserError
from arsses.room.room import Point
from arsses.signals.inputs import Inputs, Seat

FRAME_RATE = 30
LONGEST_SECONDS = 24 * 3600


class Summary(Struct):
    finished: bool
    seconds: float
    winners: tuple[Seat, ...]
    scores: dict[Seat, int]
    state_hash: str
    reason: str | None

    @classmethod
    def of(cls, match: Match[Any]) -> "Summary":
        outcome = match.outcome
        winners, reason = (outcome.winners, outcome.reason) if outcome else ((), None)
        return cls(outcome is not None, round(match.time, 3), winners, match.scores, match.state_hash(), reason)

    def __str__(self) -> str:
        scores = ", ".join(
            f"player {seat + 1} scored {score:,}{' and won' if seat in self.winners else ''}"
            for seat, score in self.scores.items()
        )
        return f"{self.reason or 'Unfinished'} after {self.seconds:.1f} s: {scores}. State hash {self.state_hash}."


def require_duration(seconds: float) -> None:
    if not 0 < seconds <= LONGEST_SECONDS:
        raise UserError(f"A match cannot run for {seconds:g} seconds: give more than 0, up to {LONGEST_SECONDS}.")


def simulate(
    match: Match[Any],
    seed: int = 0,
    seconds: float = 3600.0,
    *,
    skill: float = 0.5,
    table: VirtualTable | None = None,
    watched: Callable[[Point], bool] | None = None,
    journal: Journal | None = None,
    on_frame: Callable[[Inputs], None] | None = None,
) -> Summary:
    """Play until the match is decided or `seconds` have passed. By default all the title's cards are on the table.

    `on_frame` is called `FRAME_RATE` times a second with the heads and cards that the match has just been given.
    """
    require_duration(seconds)
    table = table or VirtualTable(
        () if "room" in match.game.needs else filter(None, map(text_of, match.game.printables))
    )
    crowd = Crowd(match, match.state.seats, seed, skill, watched)
    driver = Driver(match, journal=journal)
    for frame in range(math.ceil(seconds * FRAME_RATE)):
        time = frame / FRAME_RATE
        players = crowd.play(time)
        for act in crowd.acts:
            table.carry_out(act, time)
        inputs = Inputs(players, table.cards_at(time))
        driver.advance(time, inputs)
        if on_frame:
            on_frame(inputs)
        if match.outcome:
            break
    return Summary.of(match)
