"""The map page in real Chromium, with emulated location and motion."""

import itertools
from functools import partial

import numpy as np
import pytest

from arsses.engine.simulation import simulate
from benchmarks.ghastly import DEEDS, MORNING, played_by_a_bot
from tests.ghastly.playing import handset, meet_jack, walk_helsinki
from tests.ghastly.test_town import gpx
from tests.web.browsing import CHROMIUM, chromium
from tests.web.hosting import jpeg

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with chromium(
        tmp_path_factory.mktemp("camera") / "sky.mjpeg", [jpeg(np.full((160, 120, 3), 170, np.uint8))]
    ) as browser:
        yield browser


@pytest.fixture
def phone(browser, hub):
    phone = handset(browser, (240, 400))
    yield phone
    phone.close()
    assert phone.complaints == []
    assert all(address.startswith(hub.origins[0]) for address in phone.requested)


def test_a_newcomer_meets_jack_turns_to_find_a_ghastly_and_comes_back_with_it(hub, phone):
    page = phone.page
    meet_jack(phone, hub, "<b>Ana")
    assert (page.inner_text("#who"), "made-up town" in page.inner_text("#credit")) == ("<b>Ana", True)
    page.tap("#open-camp")
    page.tap("button:text('Search')")
    page.tap("text=Raise your phone")
    outing = hub.phones.outing_of(1)
    match = phone.until(lambda: outing.match)
    phone.move(gyro=(0, 1.5, 0))
    phone.until(lambda: match.state.phase == "pursue", seconds=120)
    phone.until(lambda: page.tap("#trigger button") or match.game.chase.flashes)
    hub.on_loop(lambda: simulate(match, skill=1.0))
    page.wait_for_selector(f"#toasts :text('{outing.encounter.brief.quarry}')")


def test_a_gpx_file_walks_for_a_player_whose_key_then_opens_the_same_profile_on_a_new_phone(hub, phone):
    page, seconds = phone.page, itertools.count(MORNING.time)
    hub.ghastly.league.clock = lambda: MORNING._replace(time=next(seconds))
    meet_jack(phone, hub, "Ana")
    page.tap("#open-camp")
    key = page.text_content("#sheet code")
    with page.expect_file_chooser() as chooser:
        page.tap("button:text('Open')")
    chooser.value.set_files({"name": "Sé.GPX", "mimeType": "", "buffer": gpx([(0, 0), (0, 5)]).encode()})
    page.wait_for_selector("#toasts :text('walk is over')")

    page.evaluate("localStorage.clear()")
    page.reload()
    for typed, shown in (("1234", "#trouble:text('no such key')"), (key.upper(), "#who:text('Ana')")):
        page.once("dialog", lambda dialog, typed=typed: dialog.accept(typed))
        page.tap("text=I already have a key")
        page.wait_for_selector(shown)


def test_a_real_walk_over_helsinki_captures_loots_completes_a_quest_and_takes_a_station(hub, phone, shared_data):
    """A bot takes the phone's place in the matches, which would last minutes."""
    deeds = walk_helsinki(
        hub, phone, shared_data / "maps", lambda outing: hub.on_loop(partial(played_by_a_bot, outing))
    )
    assert set(deeds) == set(DEEDS)
