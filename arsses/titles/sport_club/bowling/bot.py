"""A bowler who goes for the pocket, and then for the spare."""

from arsses.engine.body import apart
from arsses.engine.bots import Move, Senses
from arsses.titles.sport_club.amateur import Amateur
from arsses.titles.sport_club.bowling.lane import SPOTS, meant
from arsses.titles.sport_club.stage import AIM
from arsses.view.scene import Line, Node


class BowlingBot(Amateur):
    def play(self, senses: Senses, nodes: dict[str, Node], lines: dict[str, Line]) -> list[Move]:
        if AIM not in lines:
            return self.wait_for_turn(senses)
        self.face(senses, lines[AIM].points[-1], 0.45 if apart(senses.place, lines[AIM].points[-1]) > 4 else -0.3)
        return self.deliver(
            senses, meant([spot for pin, spot in enumerate(SPOTS) if f"pin:{pin}" in nodes], self.skill)
        )
