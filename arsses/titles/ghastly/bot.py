"""A computer Boothkaros, who watches the sparks, shoots at focal points, and in battle asks Jack."""

import random

from arsses.engine.body import apart
from arsses.engine.bots import Move, Senses
from arsses.titles.ghastly.bout import ASK_JACK
from arsses.view.hud import Text

_TRIGGER = frozenset({"trigger"})


class Boothkaros:
    def __init__(self, seed: int, skill: float) -> None:
        self._random, self._skill = random.Random(seed), skill

    def act(self, senses: Senses) -> Move:
        if senses.mode == "battle":
            return self._battle(senses)
        if senses.phase == "hunt":
            clue = next(burst.position for burst in senses.view.bursts if burst.id == "clue")
            return Move(aim=clue, seconds=0.4)
        points = [node.pose.position for node in senses.view.nodes if node.id.startswith("focus")]
        if not points:
            return Move()
        x, y, z = (along + self._random.gauss(0, 0.1 - 0.09 * self._skill) for along in points[0])
        return Move(aim=(x, y, z), shoot=True, seconds=0.9 - 0.5 * self._skill)

    def _battle(self, senses: Senses) -> Move:
        board = next((node.pose.position for node in senses.view.nodes if node.id == "board"), None)
        if senses.phase == "lay_the_board" and board:
            near = apart(board, senses.eye) < 3 and senses.time > 1
            return Move(_TRIGGER if near else frozenset(), aim=board, seconds=0.5)
        lines = [row.text for panel in senses.view.hud for row in panel.rows if isinstance(row, Text)]
        if f"> {ASK_JACK}" in lines:
            return Move(_TRIGGER, aim=board, seconds=0.6)
        return Move(
            frozenset({"up"} if ASK_JACK in lines else ()), aim=board, seconds=0.2 if ASK_JACK in lines else 0.7
        )
