"""What a phone's page is told of the evening, beside its view."""

from arsses.engine.menu import GOLD, GREY
from arsses.hub.web.evening import Evening
from arsses.hub.web.guests import Guest
from arsses.hub.web.messages import Player, Status
from arsses.view.hud import Meter, Panel, Text

_STICK = "stick"
_READ_FIRST = {"centre": 0, "bottom": 1, "top": 2}


def status_of(evening: Evening, guest: Guest, tracker_ready: bool, arrays: list[str]) -> Status:
    now, title, match, owner = evening.clock(), evening.title, evening.match, evening.lobby.owner_of(guest)
    offered = (
        match.game.buttons_of(owner.seat, match.state.phase, match.state.setup)
        if match and owner.seat is not None
        else ()
    )
    buttons = [(button.name, button.label) for button in offered]
    return Status(
        stage="match" if match else "measuring" if guest.device.guidance else "lobby",
        seat=owner.seat,
        title=title.caption() if title else "",
        summary=_summary(evening, guest),
        players=[
            Player(each.name, each.ready, each.device.connected(now), each is owner) for each in evening.lobby.players
        ],
        buttons=[button for button in buttons if button[0] != _STICK],
        stick=any(name == _STICK for name, _ in buttons),
        menu=bool(match and match.state.menu),
        advice=_advice(evening, guest, tracker_ready),
        arrays=arrays,
    )


def _summary(evening: Evening, guest: Guest) -> str:
    """The rules; or in a match the HUD's words, for a wand that has a seat of its own and so no other screen."""
    title, match = evening.title, evening.match
    if not match:
        return "\n".join(title.rules or [title.summary]) if title else ""
    if guest.kind != "wand" or guest.seat is None:
        return ""
    panels = sorted(match.peek(guest.seat).hud, key=lambda panel: _READ_FIRST.get(panel.corner, len(_READ_FIRST)))
    rows = (row for panel in panels if not panel.legend for row in panel.rows if isinstance(row, Text | Meter))
    return "\n".join(row.text for row in rows if row.text)


def lobby_panel(evening: Evening, guest: Guest) -> Panel:
    """For eyes that cannot read the page's own lobby."""
    status = status_of(evening, guest, True, [])
    names = (
        Text(player.name + ": ready" * player.ready, 0.04, GOLD if player.ready else GREY) for player in status.players
    )
    prompt = "Pull the trigger when you are ready" if status.title and not guest.ready else "Waiting for the start"
    return Panel("top", (Text(status.title or "Lobby", 0.07), *names, Text(status.advice or prompt, 0.04)))


def _advice(evening: Evening, guest: Guest, tracker_ready: bool) -> str:
    """The one thing that the player most needs to know."""
    look, title, match = guest.device.look, evening.title, evening.match
    if guest.device.guidance:
        return guest.device.guidance
    if match and guest.plays and guest.seat is None:
        return "A match is under way. You play in the next one."
    if not match and title and guest.plays and (lacking := evening.lacking()):
        return lacking[0]
    if guest.kind == "wand" or look is None:
        return ""
    if not tracker_ready:
        return "The hub is getting ready. The first time, this takes a minute."
    if look.warnings:
        return look.warnings[0]
    if match and match.state.hold:
        return ""  # the engine's own panel says it
    if title and "cards" in title.needs:
        optional = "head" not in title.needs  # it plays without paper too, and asks for it itself
        return "" if optional or (look.pose and evening.table.seen_by(guest.id)) else "Point the camera at your cards"
    return "Point the camera at an anchor" if evening.landmarks.anchors and not look.pose else ""
