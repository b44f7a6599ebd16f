"""Which file holds the room of a source. The simulator has its own, so that it never touches the real room."""

from pathlib import Path

from arsses import folders
from arsses.hub.feed import SIMULATOR
from arsses.store.rooms import default_room

SIMULATED_ROOM = folders.bundled("samples", "simulated-room.zip")  # surveyed from the sample walk


def room_to_write(source: str, given: Path | None) -> Path:
    return given or (folders.home() / SIMULATED_ROOM.name if source == SIMULATOR else default_room())


def room_to_read(source: str, given: Path | None) -> Path:
    path = room_to_write(source, given)
    return SIMULATED_ROOM if source == SIMULATOR and given is None and not path.exists() else path
