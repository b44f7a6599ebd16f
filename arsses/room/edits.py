"""Changes to a room. Each returns a sound new room, or raises a `UserError` that says what to do."""

import unicodedata
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import count, groupby
from typing import Any

from msgspec.structs import replace

from arsses.errors import UserError
from arsses.room.checks import check_outline, check_point, check_shapes, misplacements
from arsses.room.room import Object, Point, Polygon, Room, Zone

OUTLINE, BASE, SPAWNS = "outline", "base", "spawns"  # what `remove` and `accept` call the things with no name


def changed(room: Room, **fields: Any) -> Room:
    """Only a misplacement that the change brings about is refused, so that older ones can be mended one by one."""
    after = replace(room, **fields)
    check_shapes(after)
    known = misplacements(room)
    if problems := [problem for problem in misplacements(after) if problem not in known]:
        raise UserError(problems[0])
    return after


def set_outline(room: Room, corners: Iterable[Point]) -> Room:
    outline = _polygon(corners)
    check_outline(outline)
    return changed(room, outline=outline)


def add_object(room: Room, corners: Iterable[Point], name: str | None = None, height: float | None = None) -> Room:
    thing = Object(_name(room, name, "Column" if height is None else "Object"), _polygon(corners), height)
    return changed(room, objects=(*room.objects, thing))


def add_zone(room: Room, corners: Iterable[Point], name: str | None = None) -> Room:
    return changed(room, zones=(*room.zones, Zone(_name(room, name, "Zone"), _polygon(corners))))


def set_base(room: Room, point: Point) -> Room:
    return changed(room, base=point)


def add_spawn(room: Room, point: Point) -> Room:
    return changed(room, spawns=(*room.spawns, point))


def remove(room: Room, name: str) -> Room:
    """Remove an Object, a zone or a proposed Object by name; or "outline", "base", "spawns" or "spawn 2"."""
    choices: dict[str, dict[str, Any]] = {}
    for thing in room.proposals.objects:
        choices[thing.name] = {"proposals": replace(room.proposals, objects=_without(room.proposals.objects, thing))}
    for field, nothing in ((OUTLINE, ()), (BASE, None), (SPAWNS, ())):
        if getattr(room, field):
            choices[field] = {field: nothing}
    for index in range(len(room.spawns)):
        choices[f"spawn {index + 1}"] = {"spawns": room.spawns[:index] + room.spawns[index + 1 :]}
    choices |= {thing.name: {"objects": _without(room.objects, thing)} for thing in room.objects}
    choices |= {zone.name: {"zones": _without(room.zones, zone)} for zone in room.zones}
    if (name := _meant(name, choices)) not in choices:
        raise UserError(f"The room has no {name!r}: {_choose(choices, 'it holds nothing to remove')}.")
    return changed(room, **choices[name])


def proposal_names(room: Room) -> list[str]:
    return [OUTLINE] * bool(room.proposals.outline) + [thing.name for thing in room.proposals.objects]


def accept(room: Room, name: str) -> Room:
    """Take up the proposed "outline", or a proposed Object by name."""
    found, name = room.proposals, _meant(name, proposal_names(room))
    if name == OUTLINE and found.outline:
        return changed(room, outline=found.outline, proposals=replace(found, outline=(), walls=()))
    for thing in found.objects:
        if thing.name == name:
            rest = replace(room, proposals=replace(found, objects=_without(found.objects, thing)))
            return add_object(rest, thing.perimeter, None if name in _names(room) else name, thing.height)
    raise UserError(f"Nothing called {name!r} is proposed: {_choose(proposal_names(room), 'draw it yourself')}.")


def accept_all(room: Room) -> Room:
    """Take up every proposal that fits. An outline that was drawn stays."""
    names = [name for name in proposal_names(room) if name != OUTLINE or not room.outline]
    if not names:
        cure = "name the outline to replace yours" if room.proposals.outline else "survey the room, or draw it yourself"
        raise UserError(f"There is nothing new to accept: {cure}.")
    after = room
    for name in names:
        with suppress(UserError):
            after = accept(after, name)
    return accept(room, names[0]) if after == room else after  # if none fits, the first says why


def _polygon(corners: Iterable[Point]) -> Polygon:
    """Without a corner that was given twice running, or the first given again at the end."""
    polygon = tuple(corner for corner, _ in groupby(corners))
    for corner in polygon:
        check_point(corner)
    return polygon[:-1] if len(polygon) > 1 and polygon[0] == polygon[-1] else polygon


def _names(room: Room) -> set[str]:
    return {thing.name for thing in room.objects} | {zone.name for zone in room.zones}


def _name(room: Room, wanted: str | None, stem: str) -> str:
    if wanted in (OUTLINE, BASE, SPAWNS):
        raise UserError(f"The name {wanted!r} is the room's own: choose another.")
    if wanted is not None:
        return wanted
    taken = _names(room) | set(proposal_names(room))
    return next(name for number in count(1) if (name := f"{stem} {number}") not in taken)


def _meant(typed: str, names: Collection[str]) -> str:
    """The one name that differs from what was typed only in letter case, or in how its accents are composed."""

    def folded(name: str) -> str:
        return unicodedata.normalize("NFD", name).casefold()

    alike = [name for name in names if folded(name) == folded(typed)]
    return alike[0] if len(alike) == 1 else typed


def _without(things: tuple[Object | Zone, ...], unwanted: Object | Zone) -> tuple[Any, ...]:
    return tuple(thing for thing in things if thing is not unwanted)


def _choose(names: Iterable[str], otherwise: str) -> str:
    listed = ", ".join(map(repr, names))
    return f"choose from {listed}" if listed else otherwise
