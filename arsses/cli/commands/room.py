"""`arsses room`: make, edit and look at a room."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arsses.cli.app import AsJson, app, say
from arsses.cli.watching import CameraFile, InWindow, Out, RoomFile, Seconds, Source
from arsses.errors import UserError

if TYPE_CHECKING:
    from arsses.room.room import Point, Room

room = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Make, edit and look at the play space.")
app.add_typer(room, name="room")

Corners = Annotated[list[str], typer.Argument(metavar="X,Y...", help="The corners in order, in metres.")]
Name = Annotated[str | None, typer.Option(help="What to call it.")]
_TAKES_POINTS = {"ignore_unknown_options": True}  # or -1,2 would be read as an option


def room_path(file: Path | None) -> Path:
    from arsses.store.rooms import default_room

    return file or default_room()


@room.command()
def quick(
    anchor: Annotated[str, typer.Argument(help="The batch printed on an anchor sheet, or the text of any QR code.")],
    number: Annotated[int, typer.Argument(min=1, max=99, help="The anchor's number in its batch.")] = 1,
    marker_size: Annotated[
        float | None, typer.Option(metavar="M", help="The code's side in metres, if ARsses did not print it.")
    ] = None,
    side: Annotated[float, typer.Option(metavar="M", help="The side of the square, in metres.")] = 3.0,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite a room that is already there.")] = False,
    file: RoomFile = None,
) -> None:
    """Start playing without a survey: one anchor on the floor, in the middle of a clear square."""
    from arsses.codes.payload import Kind, Payload, parse
    from arsses.room.room import quick_room
    from arsses.store.printers import printed_size
    from arsses.store.rooms import write_room

    path, payload = room_path(file), parse(anchor)
    if marker_size is None:
        payload = payload or parse(Payload(Kind.ANCHOR, number, anchor.upper()).text)
        if payload is None:
            raise UserError(
                f"{anchor!r} is not a print batch: give the four characters at the top of the anchor's sheet, "
                "or add --marker-size for a code of your own."
            )
        anchor, marker_size = payload.text, printed_size(payload)
    if path.is_file() and not replace:
        raise UserError(f"{path} already exists: add --replace to lose it, or choose another file with --room.")
    write_room(path, quick_room(anchor, marker_size, side), {})
    say(f"Saved {path}. Lay {anchor!r} face up on the floor, with {side / 2:g} m clear on every side of it.")


@room.command()
def edit(source: Source = "0", camera: CameraFile = None, file: RoomFile = None) -> None:
    """Draw the outline, furniture and zones through a camera, by walking to each corner or aiming at it."""
    from arsses.hub.editing import edit_room
    from arsses.hub.setting import Setting
    from arsses.room.summary import summary

    typer.echo("\n".join(summary(edit_room(Setting(source, camera=camera, room=file), say))))


@room.command()
def check(
    source: Source = "0",
    out: Out = None,
    window: InWindow = None,
    camera: CameraFile = None,
    seconds: Seconds = None,
    file: RoomFile = None,
) -> None:
    """Draw the room over the camera's picture, to see whether it fits."""
    from arsses.hub.editing import check_room
    from arsses.hub.setting import Setting

    typer.echo(check_room(Setting(source, out, window, camera, seconds, room=file), say))
    if out:
        typer.echo(f"Saved {out}")


@room.command()
def show(file: RoomFile = None, as_json: AsJson = False) -> None:
    """List what the room holds."""
    import msgspec

    from arsses.room.summary import summary

    found = _read(file)
    typer.echo(msgspec.json.encode(found) if as_json else "\n".join(summary(found)))


@room.command()
def plan(
    out: Annotated[Path, typer.Option(metavar="FILE.png", help="Where to save it.")], file: RoomFile = None
) -> None:
    """Draw the room from above, to scale."""
    from arsses.render.plan import draw_plan

    _save(out, ".png", file, lambda found, path: draw_plan(found).save(path))


@room.command()
def export(
    out: Annotated[Path, typer.Option(metavar="FILE.glb", help="Where to save it.")], file: RoomFile = None
) -> None:
    """Save the room as a glTF model."""
    from arsses.art.room_export import room_glb

    _save(out, ".glb", file, lambda found, path: path.write_bytes(room_glb(found)))


@room.command(context_settings=_TAKES_POINTS)
def outline(corners: Corners, file: RoomFile = None) -> None:
    """Set the edge of the play area."""
    from arsses.room.edits import set_outline

    _edit(file, lambda found: set_outline(found, map(_point, corners)))


@room.command("object", context_settings=_TAKES_POINTS)
def object_(
    corners: Corners,
    name: Name = None,
    height: Annotated[float | None, typer.Option(metavar="M", help="Leave it out for a column.")] = None,
    file: RoomFile = None,
) -> None:
    """Add furniture or another obstacle, by its perimeter."""
    from arsses.room.edits import add_object

    _edit(file, lambda found: add_object(found, map(_point, corners), name, height))


@room.command(context_settings=_TAKES_POINTS)
def zone(corners: Corners, name: Name = None, file: RoomFile = None) -> None:
    """Add a named area."""
    from arsses.room.edits import add_zone

    _edit(file, lambda found: add_zone(found, map(_point, corners), name))


@room.command(context_settings=_TAKES_POINTS)
def base(point: Annotated[str, typer.Argument(metavar="X,Y")], file: RoomFile = None) -> None:
    """Place the base."""
    from arsses.room.edits import set_base

    _edit(file, lambda found: set_base(found, _point(point)))


@room.command(context_settings=_TAKES_POINTS)
def spawn(points: Annotated[list[str], typer.Argument(metavar="X,Y...")], file: RoomFile = None) -> None:
    """Add places for players to start."""
    from arsses.room.edits import add_spawn

    _edit(file, lambda found: reduce(add_spawn, map(_point, points), found))


@room.command()
def accept(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="`outline` or an Object.  [default: all that fit]")
    ] = None,
    file: RoomFile = None,
) -> None:
    """Take up what the survey proposed."""
    from arsses.room import edits

    _edit(file, lambda found: reduce(edits.accept, names, found) if names else edits.accept_all(found))


@room.command()
def remove(
    names: Annotated[
        list[str], typer.Argument(metavar="NAME...", help="An Object, a zone, `outline`, `base`, `spawns`, `spawn 2`.")
    ],
    file: RoomFile = None,
) -> None:
    """Take things out of the room."""
    from arsses.room import edits

    # Later spawn points go first, so that the others keep their numbers.
    ordered = sorted(names, key=lambda name: (len(name), name), reverse=True)
    _edit(file, lambda found: reduce(edits.remove, ordered, found))


@room.command()
def undo(file: RoomFile = None) -> None:
    """Take back the last edit."""
    from arsses.store.rooms import undo_room

    undo_room(room_path(file))
    show(file)


def _point(text: str) -> "Point":
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        raise UserError(f"{text!r} is neither a point nor an option: write X,Y in metres, such as -1.5,2.") from None
    return x, y


def _read(file: Path | None) -> "Room":
    from arsses.store.rooms import read_room

    return read_room(room_path(file))[0]


def _edit(file: Path | None, change: "Callable[[Room], Room]") -> None:
    from arsses.store.rooms import update_room

    update_room(room_path(file), change(_read(file)))
    show(file)


def _save(out: Path, suffix: str, file: Path | None, write: "Callable[[Room, Path], object]") -> None:
    from arsses.folders import replacing
    from arsses.render.output import check_writable, write_errors

    found = _read(file)
    if out.exists() and out.samefile(room_path(file)):
        raise UserError(f"{out} is the room file itself: choose another name.")
    if not found.places():
        raise UserError("The room is empty: give it an outline first, with `arsses room outline`.")
    check_writable(out, suffix)
    with write_errors(out), replacing(out) as scratch:
        write(found, scratch)
    say(f"Saved {out}")
