"""An evening in simulated time, whose hub gets nothing but fixed cameras' pixels and Joy-Cons' bytes."""

import time
from collections.abc import Callable, Sequence

from arsses.devices.joycon.driver import JoyCons
from arsses.hub.watching import OwnCamera
from arsses.hub.web.evening import Evening
from arsses.hub.web.guests import Guest
from arsses.hub.web.local import HubJoyCons
from arsses.hub.web.watchers import Watchers
from arsses.signals.inputs import PlayerInput
from arsses.sim.field import field_plan, field_scene
from arsses.sim.joycon.bus import SimBus
from arsses.sim.joycon.controller import Quirks, SimJoyCon
from arsses.sim.players import FieldPlayer
from arsses.sim.rig import Rig
from arsses.sim.source import SimSource

TICK_S = 1 / 30


class Rehearsal:
    """The hub is told the room, but neither where the cameras are nor their lenses. Each films every `every` ticks."""

    def __init__(
        self, players: Sequence[FieldPlayer], bibs: Sequence[int], rigs: Sequence[Rig], every: int = 3
    ) -> None:
        quirks = Quirks(loss=0.02, jitter_s=0.004)
        self.joycons = [SimJoyCon("right", n + 1, player.joycon, quirks) for n, player in enumerate(players)]
        self._driver = JoyCons(SimBus(*self.joycons))
        self.evening = Evening(clock=self._driver.bus.now)
        self.evening.set_room(field_plan())
        self.watchers, self._hands = Watchers(self.evening, live=False), HubJoyCons(self.evening, self._driver)
        self._ticks, self._every, self._inputs = 0, every, dict[int, PlayerInput]()
        self._placer, self.evening.placer = self.evening.placer, self._noted
        while len(self.evening.lobby.guests) < len(players):
            self._ticks += 1
            self._driver.wait(TICK_S)
            self._hands.poll()
        macs = {f"joycon {place}": session.decoder.mac for place, session in self._driver.sessions().items()}
        self.evening.lobby.guests.sort(key=lambda guest: macs[guest.key])  # so that player n takes seat n
        scene = field_scene(players, bibs)
        self._sources = [SimSource(scene, rig) for rig in rigs]
        self._cameras = [OwnCamera(self.evening, self.watchers, n, None, 0.0) for n in range(len(rigs))]
        self.hub_cpu_s = 0.0  # leaving out the filming, and the Joy-Cons' driver, which runs the simulated ones

    @property
    def time(self) -> float:
        return self._ticks * TICK_S

    @property
    def inputs(self) -> list[PlayerInput]:
        """Each player's latest, in the lobby too."""
        return [self._inputs[guest.id] for guest in self.evening.lobby.players]

    def tick(self) -> None:
        self._ticks += 1
        self._driver.wait(TICK_S)
        due = [n for n in range(len(self._sources)) if (self._ticks + n) % self._every == 0]
        frames = {n: self._sources[n].frame(self.time) for n in due}
        began = time.process_time()
        for n, frame in frames.items():
            self._cameras[n].show(frame)
        self._hands.poll()
        self.watchers.poll()
        self.evening.tick()
        self.hub_cpu_s += time.process_time() - began

    def until(self, seconds: float) -> None:
        while self.time < seconds - 1e-6:
            self.tick()

    def press(self, button: str, *players: int) -> None:
        """Takes two ticks."""
        for held in ({button}, set()):
            for player in players:
                self.joycons[player].held = set(held)
            self.tick()

    def _noted(self, guest: Guest, unwatched: Callable[[], PlayerInput], now: float) -> PlayerInput:
        self._inputs[guest.id] = self._placer(guest, unwatched, now)
        return self._inputs[guest.id]

    def close(self) -> None:
        for source in self._sources:
            source.close()
        self.watchers.close()
        self._driver.close()
