"""The map page in real Chromium, with emulated location and motion."""

from collections import Counter
from functools import partial

import numpy as np
import pytest

from arsses.engine.simulation import simulate
from arsses.hub.ghastly.walker import wanted
from benchmarks.ghastly import DEEDS, MORNING, helsinki_walk
from tests.web.browsing import CHROMIUM, Handset, chromium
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
    handset = Handset(browser, (240, 400), permissions=("camera", "accelerometer", "gyroscope", "geolocation"))
    handset.page.emulate_media(reduced_motion="reduce")
    yield handset
    handset.close()
    assert handset.complaints == []
    assert all(address.startswith(hub.origins[0]) for address in handset.requested)


def meet_jack(phone, hub, name):
    page = phone.page
    page.goto(hub.join_addresses[0])
    page.tap("#to-the-map")
    for _ in range(5):
        page.tap("#story .primary")
    page.fill("#name", name)
    page.tap("#story .tile")
    page.wait_for_selector("#who:not(:empty)")


def win(outing):
    """A bot takes the phone's place."""
    outing.lacking = list
    simulate(outing.start(seed=1), skill=0.8)


def test_a_newcomer_meets_jack_turns_to_find_a_ghastly_and_comes_back_with_it(hub, phone):
    page = phone.page
    phone.move()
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


def test_a_real_walk_over_helsinki_captures_loots_completes_a_quest_and_takes_a_station(hub, phone, shared_data):
    """The hub's clock follows the walk's. The phone is moved to each place where there is something to do."""
    league, page, now, tried, deeds = hub.ghastly.league, phone.page, MORNING, set(), Counter()
    town, fixes = helsinki_walk(shared_data / "maps")
    league.town, league.clock = town, lambda: now
    page.expose_function("noted", lambda words: deeds.update(deed for deed in DEEDS if DEEDS[deed] in words))
    page.add_init_script(
        """new MutationObserver((changes) => changes.forEach(({ target, addedNodes }) =>
             target.id === "toasts" && addedNodes.forEach((line) => noted(line.textContent))))
           .observe(document, { childList: true, subtree: true })"""
    )

    def stand(place):
        at = town.origin.moved(place)
        phone.context.set_geolocation({"latitude": at.latitude, "longitude": at.longitude, "accuracy": 8})

    def sights(place):
        league.locate(2, place)
        look = league.look(2)
        quests = " ".join(quest.words for quest in league.profile(1).quests)
        useful = {
            "wild": not deeds["captures"],
            "station": not deeds["Stations"],
            "spirit": not deeds["Quests"] and not quests,
        }
        useful |= dict.fromkeys(("blue", "red"), bool(quests))
        look.pins = [pin for pin in look.pins if useful.get(pin.sort) and "Find and fight" not in pin.words]
        return wanted(look, tried), league.news.pop(2, None)

    meet_jack(phone, hub, "Ana")
    league.enrol("scout", "Scout", "Morrel")
    assert "OpenStreetMap" in page.inner_text("#credit")
    for fix in fixes:
        now = MORNING._replace(time=MORNING.time + fix.time)
        pin, loot = hub.on_loop(partial(sights, fix.place))
        if loot and not deeds["Spots"]:
            stand(fix.place)
            phone.until(lambda: deeds["Spots"])
        if pin:
            tried.add(pin.id)
            stand(fix.place)
            page.dispatch_event(f".ready[data-id='{pin.id}']", "click")
            page.tap("#sheet .primary")
            if pin.sort == "spirit":
                page.wait_for_selector("#toasts :text('New Quest')")
                continue
            page.wait_for_url("**/ghastly/play#*")
            hub.on_loop(partial(win, hub.phones.outing_of(1)))
            page.wait_for_selector("#who:not(:empty)")
        if len(deeds) == len(DEEDS):
            break
    assert set(deeds) == set(DEEDS)
