"""Importing a map, and following a walk over it."""

import math
import random
import re
from datetime import UTC, datetime
from itertools import pairwise

import pytest

from arsses.devices.gpx_file import parse_walk
from arsses.devices.osm_file import Part, read_town
from arsses.errors import UserError
from arsses.store.ghastly_town import save_town, saved_town, town_path
from arsses.titles.ghastly.world.records import Realm
from arsses.titles.ghastly.world.things import Moment, things_near
from arsses.town.pace import Fix, Pace
from arsses.town.town import Position
from benchmarks import ghastly as benchmark

HERE = Position(-33.9, 151.2)
PATH = [(0, 0), (1000, 0)]


def box(west, east):
    return [(west, -50), (east, -50), (east, 50), (west, 50), (west, -50)]


def extract(folder, *ways):
    """Each way is its places and its tags. A place of None is a node that was clipped away."""
    numbers, nodes, lines = {None: 9999}, [], []
    for way, (places, tags) in enumerate(ways, 1):
        for place in (place for place in places if place not in numbers):
            numbers[place], at = len(numbers), HERE.moved(place)
            nodes.append(f'<node id="{numbers[place]}" lat="{at.latitude:.7f}" lon="{at.longitude:.7f}"/>')
        inside = [f'<nd ref="{numbers[p]}"/>' for p in places] + [f'<tag k="{k}" v="{v}"/>' for k, v in tags.items()]
        lines.append(f'<way id="{way}">{"".join(inside)}</way>')
    (folder / "town.osm").write_text(f'<osm version="0.6">{"".join(nodes + lines)}</osm>', "utf-8")
    return folder / "town.osm"


def gpx(places, seconds=0):
    points = []
    for index, at in enumerate(map(HERE.moved, places)):
        time = f"<time>{datetime.fromtimestamp(seconds * index, UTC).isoformat()}</time>" * bool(seconds)
        points.append(f'<trkpt lat="{at.latitude}" lon="{at.longitude}">{time}</trkpt>')
    return f'<gpx version="1.1"><trk><name>Café</name><trkseg>\n{"".join(points)}\n</trkseg></trk></gpx>'


def eastings(town):
    return [haunt.place[0] for haunt in town.haunts_near((0, 0), 5000)]


@pytest.mark.parametrize(
    "hazard",
    [
        (box(400, 600), {"amenity": "school"}),
        ([*box(400, 600)[:2], None, *box(400, 600)[2:]], {"amenity": "school"}),
        (box(400, 600), {"access": "private", "landuse": "residential"}),
        (box(400, 600), {"natural": "water"}),
        (box(400, 600), {"building": "yes"}),
        ([(400, 10), (600, 10)], {"railway": "rail"}),
        ([(400, 20), (600, 20)], {"highway": "motorway"}),
        ([(400, 20), (600, 20)], {"highway": "motorway", "layer": "-1"}),
        ([(400, 5), (600, 5)], {"waterway": "river", "layer": "-1"}),
        ([(400, 5), (600, 5)], {"natural": "cliff"}),
        (box(400, 600), {"power": "substation"}),
    ],
)
def test_nothing_lies_on_or_beside_a_hazard(tmp_path, hazard):
    found = eastings(read_town(extract(tmp_path, (PATH, {"highway": "footway"}), hazard)))
    assert len(found) > 15
    assert not [east for east in found if 400 <= east <= 600]


@pytest.mark.parametrize(
    "tags",
    [
        {"highway": "footway", "access": "private"},
        {"highway": "footway", "footway": "crossing"},
        {"highway": "footway", "tunnel": "yes"},
        {"highway": "residential", "maxspeed": "60"},
        {"highway": "service"},
        {"highway": "cycleway"},
        {"highway": "path", "access": "residents"},
        {"highway": "path", "tidal": "yes"},
        {"highway": "footway", "man_made": "pier"},
    ],
)
def test_a_map_with_nowhere_safe_is_refused(tmp_path, tags):
    with pytest.raises(UserError, match="no safe public paths"):
        read_town(extract(tmp_path, (PATH, tags)))


def test_nothing_lies_beside_a_school_that_is_mapped_as_a_point(tmp_path):
    path, at = extract(tmp_path, (PATH, {"highway": "cycleway", "foot": "designated"})), HERE.moved((500, 0))
    school = f'<node id="50" lat="{at.latitude}" lon="{at.longitude:.7f}"><tag k="amenity" v="school"/></node>'
    path.write_text(path.read_text().replace("<way", f"{school}<way"))
    assert 40 < min(abs(east - 500) for east in eastings(read_town(path))) < 80


def test_nothing_lies_where_a_path_runs_out_of_the_part_or_the_extract(tmp_path):
    path, corner = extract(tmp_path, (PATH, {"highway": "footway"})), HERE.moved((600, 50))
    assert 200 < max(eastings(read_town(path, Part(HERE, 0.6)))) <= 300
    bounds = f'<bounds minlat="-34" minlon="151" maxlat="{corner.latitude:.7f}" maxlon="{corner.longitude:.7f}"/>'
    path.write_text(path.read_text().replace("<node", f"{bounds}<node", 1))
    assert 500 < max(eastings(read_town(path))) <= 600


def test_an_extract_is_the_same_under_any_name_and_from_any_editor(tmp_path):
    path = extract(tmp_path, (PATH, {"highway": "footway", "name": "Töölönlahti"}))
    ways_first = re.sub("(<node.*?)(<way.*</way>)", r"\2\1", path.read_text("utf-8"))
    (tmp_path / "Töölö 市.OSM").write_text(ways_first.replace("><", ">\r\n<"), "utf-8-sig")
    assert read_town(tmp_path / "Töölö 市.OSM") == read_town(path)


def test_a_walk_is_the_same_in_any_code_page_and_with_times_that_lack_a_zone():
    text = gpx([(0, 0), (0, 4), (0, 8)], seconds=3)
    assert [fix.time for fix in parse_walk(text.encode(), "")] == [0, 3, 6]
    for variant in (text.encode("utf-8-sig"), text.encode("cp1252"), text.replace("+00:00", "", 1).encode()):
        assert parse_walk(variant, "") == parse_walk(text.encode(), "")


def test_one_quiet_street_with_no_landmarks_has_everything(tmp_path):
    town = read_town(extract(tmp_path, ([(0, 0), (2000, 0), None], {"highway": "residential"})))
    sorts = {thing.sort for east in eastings(town) for thing in things_near(town, Realm(), (east, 0), Moment(0))}
    assert sorts == {"spot", "spirit", "great", "station", "shop", "wild", "blue", "red"}


def test_a_wide_extract_is_refused_unless_a_part_is_chosen(tmp_path):
    path = extract(tmp_path, (PATH, {"highway": "path"}), ([(9e4, 0), (9.1e4, 0)], {"highway": "path"}))
    with pytest.raises(UserError, match="--around"):
        read_town(path)
    assert max(eastings(read_town(path, Part(HERE, 4)))) <= 1000


def test_a_bad_file_is_one_clear_line_and_the_map_is_kept(tmp_path, refusal):
    save_town(town := read_town(extract(tmp_path, (PATH, {"highway": "path"}))))
    (tmp_path / "broken.osm.pbf").write_bytes(b"\0\0\0\x0dnot a map")
    assert "cannot be read" in refusal("ghastly", "import", "broken.osm.pbf")
    assert "GPX" in refusal("ghastly", "walk", "broken.osm.pbf")
    assert "not a position" in refusal("ghastly", "block", "--at", "nan,3")
    assert saved_town() == town
    town_path().write_bytes(town_path().read_bytes().replace(b"version\x01", b"version\x02"))
    with pytest.raises(UserError, match="newer"):
        saved_town()


def paused(fixes):
    pace = Pace()
    return [fix.time for fix in fixes if pace.note(fix) or pace.too_fast]


def test_play_pauses_in_a_vehicle_and_resumes_on_foot():
    times = paused(Fix(t, (min(t, 120) * 10 + t, 0), 10) for t in range(240))
    assert times[0] < 40
    assert 120 < times[-1] < 150


def test_a_jumpy_position_does_not_pause_play():
    luck = random.Random(1)

    def jumpy(t):
        leap = 400 * (t % 37 < 6) + 300 * (t > 900)
        return Fix(t, (1.4 * t + leap + luck.gauss(0, 25), luck.gauss(0, 25)), 30)

    assert paused(map(jumpy, range(3600))) == []


def test_real_walks_pause_only_on_their_fast_stretches(shared_data):
    assert paused(parse_walk((shared_data / "maps" / "korita-zbevnica.gpx").read_bytes(), "")) == []
    fixes = parse_walk((shared_data / "maps" / "cerknicko-jezero.gpx").read_bytes(), "")
    speeds = {b.time: math.dist(a.place, b.place) / (b.time - a.time) for a, b in pairwise(fixes)}
    times = paused(fixes)
    assert 0 < len(times) < len(fixes) / 5
    assert sum(speeds[time] for time in times) / len(times) > 15 / 3.6


def test_a_real_walk_over_helsinki_captures_loots_completes_a_quest_and_takes_a_station(shared_data):
    assert all(benchmark.walked(shared_data / "maps", benchmark.MORNING).values())


def test_a_look_up_reads_no_more_haunts_in_a_larger_town(shared_data, tmp_path):
    small, large = (read_town(benchmark.repeated(shared_data / "maps", n, tmp_path)) for n in (1, 2))
    counts = [sum(len(tile.haunts) for tile in town.tiles.values()) for town in (small, large)]
    assert counts[1] == pytest.approx(2 * counts[0], rel=0.05)
    assert max(len(tile.haunts) for tile in large.tiles.values()) <= 64
