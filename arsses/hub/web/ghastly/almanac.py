"""What the map page is told once: the Ghastlys, their portraits and the Shop."""

from functools import cache

import msgspec

from arsses.hub.ghastly.league import KEY_DIGITS
from arsses.titles.ghastly.kinds import KINDS, TIERS, TOP_LEVEL, Kind, Member
from arsses.titles.ghastly.world.things import REACH_M
from arsses.titles.ghastly.world.visit import MOST_STAKE, SHOP, STARTERS
from arsses.town.town import TILE_M


@cache
def almanac() -> bytes:
    kinds = {name: _entry(kind) for name, kind in KINDS.items()}
    shop = [(name, *item) for name, item in SHOP.items()]
    numbers = {"reach": REACH_M, "tile": TILE_M, "mostStake": MOST_STAKE, "keyDigits": KEY_DIGITS}
    return msgspec.json.encode({"kinds": kinds, "shop": shop, "starters": STARTERS, **numbers})


def _entry(kind: Kind) -> dict[str, object]:
    members = [Member(kind.name, level) for level in range(1, TOP_LEVEL + 1)]
    return kind._asdict() | {
        "tier": TIERS[kind.tier],
        "moves": [(f"{each.name} · {each.cost} Energy", each.words) for each in kind.techniques],
        "levels": [{"energy": member.energy, "attack": member.attack} for member in members],
    }


@cache
def portrait(name: str) -> str:
    """As SVG."""
    from arsses.art.models import ghastlys  # scipy is slow to load
    from arsses.art.picture import draw

    picture = draw(getattr(ghastlys, KINDS[name].model)().posed({}))
    paths = []
    for wash in picture.washes:
        outlines = ("M" + " ".join(f"{800 * x:.0f},{-800 * y:.0f}" for x, y in each) + "Z" for each in wash.outlines)
        colour = bytes(round(255 * part) for part in wash.colour).hex()
        paths.append(f'<path fill="#{colour}" d="{"".join(outlines)}"/>')
    box = f"0 {-800 * picture.height:.0f} {800 * picture.width:.0f} {800 * picture.height:.0f}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" fill-rule="evenodd">{"".join(paths)}</svg>'
