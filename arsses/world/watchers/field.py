"""The watchers' glimpses and the players' controllers in, and each player's input out. All times are on one clock."""

import math
from collections import defaultdict
from collections.abc import Collection

from arsses.geometry.pose import Pose
from arsses.room.room import Room
from arsses.signals.controller import ControllerState
from arsses.signals.inputs import Located, PlayerInput, Pull
from arsses.vision.bodies.watcher import Glimpse, Standing
from arsses.world.wand.held import RECENTRE
from arsses.world.watchers.carried import Carried
from arsses.world.watchers.floor import Floor
from arsses.world.watchers.identities import Identities
from arsses.world.watchers.player import Player

AT_BASE_M = 0.8
_EYES_BELOW_CROWN_M = 0.11
_SURVEY_M = 0.05  # by which the cameras themselves may be misplaced
_SURE_M = 0.3  # with more confusion than this, a controller does not guide its player's body
_SIGHT_S = 0.4  # for which a body that is hidden is still the best guide
_MOVED_CHAIR_S = 60.0  # for which something that is no player's body is kept out of the background


class Field:
    def __init__(self, room: Room) -> None:
        self.room, self.floor = room, Floor(room)
        self.players: defaultdict[int, Player] = defaultdict(Player)
        self._identities = Identities()

    def move_to(self, room: Room) -> None:
        """The players keep their headings and bibs."""
        self.room, self.floor = room, Floor(room)

    def keep(self, players: Collection[int]) -> None:
        for gone in self.players.keys() - players:
            del self.players[gone]

    def standing(self, time: float) -> list[Standing]:
        """For a watcher's next frame."""
        named = [player.body for player in self.players.values()]
        return [
            Standing(
                body.number, body.place_at(time), body.height, body in named or time - body.moved_at < _MOVED_CHAIR_S
            )
            for body in sorted(self.floor.bodies, key=lambda body: body.number)
        ]

    def see(self, watcher: int, glimpse: Glimpse) -> None:
        guides = {
            who.body: who.carried
            for who in self.players.values()
            if who.body and who.carried and not who.carried.lying and who.confusion_m < _SURE_M
        }
        self.floor.see(watcher, glimpse, guides)
        bodies = [body for body in self.floor.bodies if body.proven]
        self._identities.judge(bodies, list(self.players.values()), self.floor.time)

    def tie(self, player: int) -> bool:
        """Whoever stands at the base, alone, is this player, and so is any bib that they wear."""
        base = self.room.base
        there = [body for body in self.floor.bodies if base and body.proven and math.dist(body.place, base) < AT_BASE_M]
        if len(there) == 1:
            self._identities.vouch(there[0], self.players[player])
        return len(there) == 1

    def beside(self, player: int, own_head: Located | None, now: float) -> Located | None:
        """The head of someone who carries a camera: the watchers fill in while that is lost."""
        who = self.players[player]
        who.own_head, who.carried = own_head, None
        if not self._sight(who, now):
            who.reckoning.place = None
        return own_head or self._head(who, now)

    def follow(self, player: int, state: ControllerState, offset_s: float, now: float) -> tuple[PlayerInput, bool]:
        """Someone with only a controller, whose clock is `offset_s` behind; and whether they just set its heading."""
        who = self.players[player]
        carried = who.carried = who.carried or Carried()
        gestures = carried.follow(state, offset_s, now)
        steps = [made.time for made in gestures if made.name == "step"]
        if self._sight(who, now) and who.body:
            who.reckoning.learn(who.body, steps, carried.facing)
        else:
            effort = math.inf if not state.connected else 0.0 if carried.lying else carried.effort
            who.reckoning.carry_on(steps, carried.facing, effort, now)
        presses = [(min(edge.time + offset_s, now), edge.button) for edge in state.edges if edge.down]
        head, base, aimed = self._head(who, now), self.room.base, False
        for time, button in presses:
            if button in RECENTRE and base and head and who.body:
                aimed = carried.point_at(base, head.pose.position, time)
        wand = (who.laid_down if carried.lying and not aimed else None) or (head and carried.wand(head, now))
        who.laid_down = wand if carried.lying else None
        pulls = tuple(Pull(time, head and carried.wand(head, time)) for time, button in presses if button == "trigger")
        return PlayerInput(head, wand, state.buttons, state.stick, gestures, state.connected, state.taps, pulls), aimed

    def _sight(self, who: Player, now: float) -> bool:
        """Take the body's place, if it is in sight or, though hidden, is placed more surely than by counting steps."""
        body, lately = who.body, now - _SIGHT_S - min(now - self.floor.time, 0.3)
        if body is None or body.known_at < lately:
            return False
        late_m = 0.5 * body.speed * max(now - body.time, 0.0)
        doubt = math.hypot(body.doubt, body.slip_m, who.confusion_m, late_m, _SURVEY_M)
        if body.seen_at < lately and doubt > who.reckoning.doubt + _SURVEY_M:
            return False
        who.reckoning.sight(body, doubt, now)
        return True

    def _head(self, who: Player, now: float) -> Located | None:
        reckoning = who.reckoning
        if reckoning.place is None:
            return None
        eye = reckoning.place.real, reckoning.place.imag, reckoning.height - _EYES_BELOW_CROWN_M
        pose = who.carried.head(eye) if who.carried else Pose.looking(eye, (eye[0] + 1, *eye[1:]))
        return Located(pose, now, reckoning.doubt)
