"""A computer player of Super Lasercon. It knows only its own screen, and who is in plain sight."""

from msgspec.structs import replace

from arsses.engine.body import apart
from arsses.engine.bots import Move, Senses
from arsses.engine.party.wits import Wits
from arsses.geometry.pose import Vec3
from arsses.signals.inputs import Seat
from arsses.titles.super_lasercon.content import ITEMS, THROW_M
from arsses.view.hud import Drawing

_JOG = 2.0  # m/s
_TOO_NEAR_TO_IGNORE_M = 3.5
_PERSONAL_SPACE_M = 2.0
_UNDER_THE_LOCK_M = 0.45


class Trooper(Wits):
    _quarry: Seat | None = None

    def act(self, senses: Senses) -> Move:
        places = {node.id: node.pose.position for node in senses.view.nodes}
        if spawn := places.get("spawn"):
            return Move(go=spawn[:2], pace=_JOG, seconds=0.5)
        if senses.phase != "battle":
            return Move(aim=(*senses.setup.base, 1.4), seconds=0.5)
        foe = next((seat for seat in senses.seen if f"foe:{seat}" in places), None)
        noticed, self._quarry = self._quarry is not None, foe
        circle, line = places.get("lock:shoot"), places.get("lock:trace")
        boxes = [place for name, place in places.items() if name.startswith("box:")]
        box = min(boxes, key=lambda place: apart(senses.eye, place), default=None)
        spot = circle or line
        if spot and (foe is None or apart(senses.eye, senses.seen[foe]) > _TOO_NEAR_TO_IGNORE_M):
            if apart(senses.eye, spot) > _UNDER_THE_LOCK_M:
                return Move(aim=spot, shoot=bool(circle), seconds=0.35 - 0.2 * self.skill)
            return self.roam(senses)
        move = Move(go=box[:2], pace=_JOG, seconds=0.4) if box and not spot else self.roam(senses, _JOG)
        return move if foe is None else self._fight(senses, senses.seen[foe], move, noticed)

    def _fight(self, senses: Senses, head: Vec3, move: Move, noticed: bool) -> Move:
        """It takes a moment to react, and shoots on the move."""
        taps = self._objects(senses, apart(senses.eye, head)) if noticed else frozenset[str]()
        if apart(senses.eye, head) < _PERSONAL_SPACE_M:
            move = self.flee(senses, head)
        aim, seconds = self.aim_at(senses, head), 0.8 - 0.45 * self.skill
        return replace(move, pace=1.2, aim=aim, shoot=noticed, taps=taps, seconds=seconds)

    def _objects(self, senses: Senses, metres: float) -> frozenset[str]:
        rows = (row for panel in senses.view.hud for row in panel.rows if isinstance(row, Drawing))
        carried = [mark.text.split()[0] for row in rows for mark in row.marks if mark.text[-1:].isdigit()]
        useful = [name for name in carried if name != "Grenade" or metres < THROW_M]
        return frozenset(ITEMS[name].button for name in useful if self.dice.random() < 0.3)
