"""Devices on the hub itself that take seats beside phones: Joy-Cons, and a webcam with its window."""

from collections.abc import Callable

from msgspec import structs

from arsses.devices.joycon.driver import JoyCons
from arsses.devices.joycon.reports import PLAYER_LIGHTS
from arsses.devices.joycon.seating import Place
from arsses.engine.game import JoyConUse
from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.hub.controllers import Keyboard
from arsses.hub.loop import Overlay
from arsses.hub.web.evening import Evening
from arsses.hub.web.guests import Guest
from arsses.hub.web.infrared import Scanner
from arsses.hub.web.status import lobby_panel
from arsses.hub.web.workers import Landmarks, Sight
from arsses.render.window import Controls
from arsses.signals.controller import ButtonEdge, ControllerState
from arsses.signals.frames import Frame
from arsses.signals.tracking import Tracking
from arsses.view.scene import ROOM
from arsses.vision.tracker import Tracker
from arsses.world.cards import Cards

_SCREEN_KEY = "screen"


class HubJoyCons:
    """Each Joy-Con is a guest. Call `poll` before each tick."""

    def __init__(self, evening: Evening, joycons: JoyCons, live: bool = True) -> None:
        self._evening, self._joycons = evening, joycons
        self._scanner = Scanner(evening, joycons, live)
        self._known: set[Place] = set()

    def poll(self) -> None:
        now, lobby, match = self._evening.clock(), self._evening.lobby, self._evening.match
        for place, state in self._joycons.poll().items():
            if state.connected and (guest := self._guest(place, state)):
                guest.device.offset = now - self._joycons.bus.now()
                guest.device.hear(state, now)
                owner = lobby.owner_of(guest)
                number = lobby.players.index(owner) if owner.seat is None else owner.seat
                use = match.joycon(owner.seat) if match and owner.seat is not None else JoyConUse()
                self._joycons.set_lights(place.seat, 0 if use.dark else PLAYER_LIGHTS[number % len(PLAYER_LIGHTS)])
                if use.infrared:
                    self._scanner.hear(place, guest, state)
                for cue in guest.device.take_cues(now):
                    if cue.rumble:
                        self._joycons.sessions()[place].rumble(cue.rumble)
        self._scanner.poll(now)

    def _guest(self, place: Place, state: ControllerState) -> Guest | None:
        """One that was dismissed, or found no seat, asks again with a press."""
        key = f"joycon {place}"
        guest, asking = self._evening.lobby.with_key(key), place not in self._known or state.taps
        self._known.add(place)
        try:
            return guest or (self._evening.admit("Joy-Con", "joycon", key) if asking else None)
        except UserError:
            return None


class EveningTracker(Tracker):
    """Starts afresh whenever the evening moves between its room and a table."""

    def __init__(self, evening: Evening, camera: Camera | None, live: bool) -> None:
        self._evening, self._lens, self._is_live = evening, camera, live
        self.landmarks: Landmarks = evening.landmarks
        self._tracker = self.landmarks.tracker(camera, live)

    def track(self, frame: Frame) -> Tracking:
        if (landmarks := self._evening.landmarks) is not self.landmarks:
            self.landmarks, self._tracker = landmarks, landmarks.tracker(self._lens, self._is_live)
        self._tracker.expect(self._evening.expected)
        return self._tracker.track(frame)


class HubScreen:
    """The frame loop's activity for whoever looks through the hub's own camera.

    `on_loop` runs a function on the evening's event loop, and waits for its result.
    """

    over = False

    def __init__(self, evening: Evening, on_loop: Callable[[Callable[[], Overlay]], Overlay]) -> None:
        self.models = evening.title.models if evening.title else ()
        self._evening, self._on_loop = evening, on_loop
        self._guest = evening.lobby.with_key(_SCREEN_KEY) or evening.admit("Host", "headset", _SCREEN_KEY)
        self._cards, self._keyboard = Cards(), Keyboard(0)

    def step(self, tracking: Tracking, controls: Controls) -> Overlay:
        time, keys = tracking.frame.time, self._keyboard.read(tracking, controls)[0]
        state = ControllerState(buttons=keys.buttons, edges=tuple(ButtonEdge(time, name, True) for name in keys.taps))
        cards = self._cards.see(tracking)
        sight = Sight(time, tracking.camera, tracking.world_from_camera, tracking.markers, cards)
        return self._on_loop(lambda: self._exchange(sight, state))

    def _exchange(self, sight: Sight, state: ControllerState) -> Overlay:
        evening, guest, now = self._evening, self._guest, self._evening.clock()
        self.over = guest not in evening.lobby.guests
        guest.device.offset = now - sight.time
        guest.device.hear(state, now)
        world_from_shared = evening.see(guest, sight).inverse()
        view, mounts = evening.outlook(guest)
        hud = view.hud if guest.seat is not None else (lobby_panel(evening, guest),)
        view = structs.replace(view, hud=hud, cues=tuple(guest.device.take_cues(now)))
        return Overlay(
            view, {ROOM: world_from_shared} | {mount: world_from_shared @ at for mount, at in mounts.items()}
        )
