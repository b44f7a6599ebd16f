"""`arsses ghastly`: look after the map of your town."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arsses.cli.app import AsJson, app
from arsses.errors import UserError

if TYPE_CHECKING:
    from arsses.town.town import Position

ghastly = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Import and look after Ghastly's map.")
app.add_typer(ghastly, name="ghastly")


@ghastly.command("import")
def import_(
    extract: Annotated[Path, typer.Argument(help="An OpenStreetMap .osm.pbf or .osm file.")],
    around: Annotated[str | None, typer.Option(metavar="LAT,LON", help="Take only the part round here.")] = None,
    km: Annotated[float, typer.Option(min=0.5, max=60, help="The side of that part.")] = 10,
) -> None:
    """Make the hub's map from an extract. Profiles are kept."""
    from arsses.devices.osm_file import Part, read_town
    from arsses.store.ghastly_town import save_town

    town = read_town(extract, Part(_position(around), km) if around else None)
    save_town(town)
    haunts = sum(len(tile.haunts) for tile in town.tiles.values())
    typer.echo(f"Found {haunts:,} safe places. Start `arsses serve` again to play on them.")


@ghastly.command()
def block(
    at: Annotated[str, typer.Option(metavar="LAT,LON", help="The middle of the place.")],
    metres: Annotated[float, typer.Option(min=0, max=5000, help="0 lifts the block that is there.")] = 50,
) -> None:
    """Keep everything away from a place, at once."""
    from arsses.hub.ghastly import league

    typer.echo(f"Blocked places: {league.block(_position(at), metres)}.")


@ghastly.command()
def key(player: Annotated[int | None, typer.Argument(help="Their number. With none, they are listed.")] = None) -> None:
    """Give a new key to a player who has lost theirs. The old one stops working."""
    import textwrap

    from arsses.hub.ghastly import league

    if player is not None:
        digits = " ".join(textwrap.wrap(league.new_key(player), 4))
        typer.echo(f'{league.roll()[player].name} taps "I already have a key" on the map, and types: {digits}')
        return
    lines = [f"{n:3}  {p.name}: {p.tokens} Tokens, with {', '.join(p.team)}" for n, p in league.roll().items()]
    typer.echo("\n".join(lines) or "Nobody has played Ghastly's map at this hub.")


@ghastly.command()
def walk(
    track: Annotated[Path, typer.Argument(help="A GPX file. A walk from elsewhere is moved onto the map.")],
    as_json: AsJson = False,
) -> None:
    """Let a bot play the map along a walk. It has saves of its own, which are thrown away."""
    import json
    import os
    import tempfile

    from arsses.devices.gpx_file import read_gpx
    from arsses.hub.ghastly import walker
    from arsses.hub.ghastly.league import League, wall_clock

    league = League()
    fixes, notes = walker.laid_on(league.town, read_gpx(track), str(track))
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ARSSES_HOME"] = scratch
        league.enrol("bot", "Matteo", "Rejkna")
        league.news[1] += notes
        for seconds, news in walker.walk(league, 1, fixes, wall_clock()):
            typer.echo(json.dumps({"time": seconds, "news": news}) if as_json else f"{seconds / 60:6.1f} min  {news}")


def _position(text: str) -> "Position":
    from arsses.town.town import Position

    try:
        latitude, longitude = map(float, text.split(","))
        if abs(latitude) <= 85 and abs(longitude) <= 180:
            return Position(latitude, longitude)
    except ValueError:
        pass
    raise UserError(f"{text!r} is not a position: give degrees north and east, as in 60.171,24.944.")
