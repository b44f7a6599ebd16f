"""Sets the hub up from the command line's options, and tells the host how people join."""

import io
import math
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path

import segno

from arsses.devices.joycon.bus import HidBus
from arsses.devices.joycon.driver import JoyCons
from arsses.errors import UserError
from arsses.hub.decks import brief_of
from arsses.hub.processes import thinking_process
from arsses.hub.setting import Setting
from arsses.hub.watching import start_watching
from arsses.hub.web import network
from arsses.hub.web.certificate import check_certificate, kept_certificate
from arsses.hub.web.evening import Evening
from arsses.hub.web.keeping import Kept, read_kept
from arsses.hub.web.lobby import Choice
from arsses.hub.web.local import EveningTracker, HubJoyCons, HubScreen
from arsses.hub.web.server import Hub, in_background
from arsses.hub.web.workers import Workers
from arsses.store.rooms import default_room, read_room
from arsses.titles.registry import find_title

_WARNING = """Each phone warns that the page is not private, because the hub made its own certificate.
  iPhone: tap Show Details, then "visit this website".  Android: tap Advanced, then Proceed."""
_NOBODY = """No phone has joined yet. If one has tried:
  - allow Python through this computer's firewall;
  - put both on the same Wi-Fi. A guest network keeps its devices apart, so use another, or a phone's hotspot."""
_PATIENCE_SECONDS = 90.0


@dataclass(frozen=True)
class Invitation:
    host: str
    port: int
    title: str | None = None
    mode: str | None = None
    seats: int = 0
    room: Path | None = None
    certificate: Path | None = None
    key: Path | None = None
    afresh: bool = False
    joycons: bool = False
    screen: Setting | None = None  # the hub's own camera and window, for one of the players
    watch: tuple[str, ...] = ()  # the hub's own fixed cameras
    decks: tuple[Path, ...] = ()


def serve(invitation: Invitation, show: Callable[[str], None]) -> None:
    """Until Ctrl+C."""
    if invitation.key and not invitation.certificate:
        raise UserError("--key belongs to a certificate: give --certificate too.")
    if invitation.certificate:
        check_certificate(invitation.certificate, invitation.key)
    with ExitStack() as stack:
        listener = stack.enter_context(network.listen(invitation.host, invitation.port))
        evening = _evening(invitation, stack.enter_context(thinking_process()))
        hosts = network.reachable_hosts(invitation.host)
        certificate = invitation.certificate or kept_certificate([*hosts, "127.0.0.1", "localhost"])
        hub = Hub(evening, stack.enter_context(closing(Workers())), listener, hosts, invitation.room)
        hub.chores.append(_Herald(evening, show).announce)
        hub.chores.append(start_watching(stack, evening, invitation.watch, show))
        if invitation.joycons:
            hub.chores.append(HubJoyCons(evening, stack.enter_context(JoyCons(HidBus()).start())).poll)
        feed = invitation.screen and stack.enter_context(
            invitation.screen.feed(evening.title.printables if evening.title else ())
        )
        show(_welcome(hub, self_signed=invitation.certificate is None))
        server = hub.server(certificate, invitation.key)
        if invitation.screen and feed:  # a window must have the main thread
            activity, tracker = HubScreen(evening, hub.on_loop), EveningTracker(evening, feed.camera, feed.source.live)
            feed.outlast_unplugging()  # or the host's cable would end everyone's evening
            stack.enter_context(in_background(server, listener))
            invitation.screen.run(feed, activity, "ARsses", math.inf, show, tracker)
        else:
            with suppress(KeyboardInterrupt):
                server.run([listener])


def _evening(invitation: Invitation, thinker: Executor) -> Evening:
    evening = Evening(Kept() if invitation.afresh else read_kept(), thinker=thinker)
    if invitation.room or default_room().exists():
        evening.set_room(*read_room(invitation.room or default_room()))
    absent = {"joycon": not invitation.joycons, "headset": not invitation.screen}
    for guest in [guest for guest in evening.lobby.guests if absent.get(guest.kind) and guest.seat is None]:
        evening.dismiss(guest)
    if invitation.decks:
        title = find_title(invitation.title or "monster-cards")
        evening.briefs[title.name] = brief_of(title, invitation.decks)
    if invitation.title:
        choice = Choice(invitation.title.lower(), invitation.mode, invitation.seats)
        Evening().choose(choice)  # a mistake must not cost the match that was kept
        if choice != evening.lobby.choice:
            evening.stop()
            evening.choose(choice)
        evening.starts_itself = True
    elif invitation.mode or invitation.seats:
        raise UserError("--mode and --seats belong to a title: give --title too.")
    return evening


def _welcome(hub: Hub, self_signed: bool) -> str:
    first, *others = hub.join_addresses
    code = io.StringIO()
    segno.make(first, error="l").terminal(code, compact=True, border=2)
    # White on black whatever the terminal's colours, since not every phone reads a code in negative.
    lines = [f"\x1b[97;40m{line}\x1b[0m" for line in code.getvalue().splitlines()]
    lines += [f"Scan this with each phone, on the same Wi-Fi: {first}"]
    lines += [f"  or, on another of this computer's networks: {address}" for address in others]
    lines += [_WARNING] * self_signed + [f"The console, for the host alone: {hub.console_address}"]
    if (title := hub.evening.title) and title.needs_tracking() and not hub.evening.room:
        lines += [f"Phones need a room for {title.name}: make one with `arsses calibrate room` or `arsses room quick`."]
    lines += ["The match that was under way is waiting, paused."] * bool(hub.evening.match)
    return "\n".join([*lines, "Keep this computer awake. Ctrl+C ends the evening, and keeps it for a restart."])


class _Herald:
    """Says who comes and goes, and what to try when nobody does."""

    def __init__(self, evening: Evening, show: Callable[[str], None]) -> None:
        self._evening, self._show = evening, show
        self._names = {guest.id: guest.name for guest in evening.lobby.guests}
        self._worry_at: float | None = evening.clock() + _PATIENCE_SECONDS

    def announce(self) -> None:
        names = {guest.id: guest.name for guest in self._evening.lobby.guests}
        for guest in names.keys() ^ self._names.keys():
            self._show(f"{names[guest]} joined." if guest in names else f"{self._names[guest]} left.")
        self._names = names
        if self._worry_at and (names or self._evening.clock() > self._worry_at):
            self._worry_at = None
            if not names:
                self._show(_NOBODY)
