"""The console's page in real Chromium."""

import cv2
import numpy as np
import pypdfium2
import pytest
import zxingcpp

from arsses.geometry.pose import Pose
from arsses.hub.web.console import measuring
from arsses.hub.web.lobby import Choice
from arsses.room.room import quick_room, square
from arsses.store.rooms import default_room, read_room
from arsses.titles.registry import all_titles
from arsses.titles.spy_behind import SpyBehind
from arsses.view.scene import Node, Prism
from arsses.view.view import Broadcast, View
from tests.vision.test_calibration import photographs
from tests.web.browsing import CHROMIUM, Handset, chromium
from tests.web.hosting import Phone
from tests.web.test_console import Replayed

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")

MARKUP = "<img src=x>"
_LISTEN = """
    window.spoken = [];
    window.sounds = 0;
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => [{ localService: true, lang: "en-GB" }];
    speechSynthesis.speak = ({ text }) => spoken.push(text);
    AudioBufferSourceNode.prototype.start = () => sounds++;
"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("camera") / "none.mjpeg", []) as browser:
        yield browser


@pytest.fixture
def laptop(browser, hub):
    """The posters have a test of their own."""
    laptop = Handset(browser, size=(1100, 620), permissions=())
    laptop.context.add_init_script(_LISTEN)
    laptop.page.route("**/console/poster/*", lambda route: route.abort())
    laptop.page.goto(hub.console_address)
    yield laptop
    laptop.close()
    assert laptop.complaints == []
    assert all(address.removeprefix("blob:").startswith(hub.origins[0]) for address in laptop.requested)


def picture_of(element):
    return cv2.imdecode(np.frombuffer(element.screenshot(), np.uint8), cv2.IMREAD_COLOR)


def test_a_host_runs_a_match_from_the_join_code_to_the_replay(hub, laptop):
    page, evening = laptop.page, hub.evening
    hub.on_loop(lambda: evening.set_room(quick_room("anchor", 0.15, side=8)))
    code = picture_of(page.locator("#code"))
    assert evening.host_token not in page.url
    laptop.until(lambda: page.locator(".tile").count() == len(all_titles()))
    phone = Phone(zxingcpp.read_barcodes(code)[0].text)
    phone.join(MARKUP)
    hub.chores.append(lambda: setattr(evening.lobby.guests[0].device, "heard_at", evening.clock()))
    page.wait_for_selector("#faces li")
    assert page.inner_text("#faces span") == MARKUP

    page.click(".tile[data-title=spy-behind]")
    page.click("text=+ Add a bot")
    page.click("button:text-is('Stock')")
    page.get_by_label("Suspension after a capture: more").dblclick()
    page.fill("#seats input", "<b>Ana</b>")
    page.keyboard.press("Enter")
    page.click("#start")
    page.wait_for_selector("#standings >> text=<b>Ana</b>")
    setup = evening.match.state.setup
    assert (setup.mode, setup.options["suspension"], len(setup.lobby)) == ("stock", 40, 3)
    laptop.until(lambda: evening.match.time > 1)
    assert page.locator("#live circle.pin").count() == 0

    sounds = page.evaluate("sounds")
    page.click("#pause")
    page.wait_for_selector("#caption:has-text('Paused.')")
    assert evening.match.paused
    assert "Paused." in page.evaluate("spoken.at(-1)")
    assert page.evaluate("sounds") > sounds
    page.reload()
    page.click("#resume")
    laptop.until(lambda: not evening.match.paused)

    page.click("#stop")
    page.click("#yes")
    page.locator("#scrub").fill("1")
    page.wait_for_selector("#live text.pin >> text=Bot 2")
    assert evening.match is None
    assert page.locator("main img[src=x], main b:text-is('Ana')").count() == 0


def test_a_room_is_drawn_on_the_plan(hub, laptop):
    page, evening = laptop.page, hub.evening

    def pixel(x, y):
        where = (
            "(svg, [x, y]) => ((p) => [p.x, p.y])(new DOMPoint(100 * x, -100 * y).matrixTransform(svg.getScreenCTM()))"
        )
        return page.locator("#drawing").evaluate(where, [x, y])

    def use(tool, *points):
        page.click(f"#tools >> text={tool}")
        page.wait_for_selector(f"#tools [aria-pressed=true]:text-is('{tool}')")
        for point in points:
            with page.expect_response(lambda answer: '"edit"' in (answer.request.post_data or "")):
                page.mouse.click(*pixel(*point))

    page.click("#tabs >> text=Room")
    use("Outline", (-2, -2), (2, -2), (2, 2), (0, 3), (-2, 2), (-2, -2))
    use("Object", (0, 0), (1, 0), (1, 1))
    page.fill("#shape-name", MARKUP)
    page.fill("#shape-height", "0.8")
    page.click("#close-shape")
    use("Zone", (-1, -1), (-1, 1), (-1.5, 0), (-1, -1))
    use("Base", (0, -1))
    use("Spawn point", (1, -1), (2.8, 0))
    assert "outside" in page.wait_for_selector("#toast.bad").text_content()
    use("Remove", (0, 3))
    use("Move")
    page.mouse.move(*pixel(2, 2))
    page.mouse.down()
    page.mouse.move(*pixel(2.5, 1.5))
    page.mouse.up()
    laptop.until(lambda: (2.5, 1.5) in evening.room.outline)
    room = read_room(default_room())[0]
    assert room.outline == ((-2, -2), (2, -2), (2.5, 1.5), (-2, 2))
    assert (room.objects[0].name, room.objects[0].height, len(room.zones)) == (MARKUP, 0.8, 1)
    assert (room.base, room.spawns) == ((0, -1), ((1, -1),))
    assert page.text_content("#drawing text.object") == MARKUP
    page.click("text=Undo")
    laptop.until(lambda: (2, 2) in read_room(default_room())[0].outline)


def test_print_buttons_give_pdfs_and_the_guide_shows_the_camera(laptop, monkeypatch):
    page = laptop.page
    page.click("#tabs >> text=Print")
    page.fill("#anchor-count", "2")
    with page.expect_download() as download:
        page.click("#print [data-print=anchors]")
    assert len(pypdfium2.PdfDocument(download.value.path().read_bytes())) == 2

    monkeypatch.setattr(measuring, "open_source", lambda _: Replayed(photographs("webcam")[:1]))
    page.click("#tabs >> text=Devices")
    page.click("text=Calibrate a camera…")
    page.click("#own-camera")
    page.wait_for_selector("#guide-meters >> text=1 view")
    page.wait_for_selector("#seen[href]")
    laptop.until(lambda: page.locator("#finder circle").count() == 54)
    page.click("#guide-cancel")
    page.wait_for_selector("#guide", state="hidden")


def test_a_titles_broadcast_takes_the_plans_place(hub, laptop, monkeypatch):
    view = View(prisms=(Prism("lawn", square(2), "zone", colour=(0, 1, 0, 1)),), nodes=(Node("imp", "cinder"),))
    broadcast = Broadcast(view, Pose.looking((0, -3, 2), (0, 0, 0.3)), 1.2)
    monkeypatch.setattr(SpyBehind, "broadcast", lambda *_: broadcast)

    def start():
        hub.evening.choose(Choice("spy-behind"))
        hub.evening.admit("Ana", "joycon").ready = True
        hub.evening.start()

    def shows_both():
        blue, green, red = cv2.split(picture_of(laptop.page.locator("#television")).astype(np.int16))
        return (green > red + blue + 30).mean() > 0.02 and (red > green + 60).mean() > 0.002

    hub.on_loop(start)
    laptop.until(shows_both)
    hub.on_loop(hub.evening.stop)
    laptop.page.wait_for_selector("#television", state="hidden")


def test_a_guests_token_opens_nothing(browser, hub):
    guest = Handset(browser, permissions=())
    guest.page.goto(f"{hub.origins[0]}/console#{hub.evening.join_token}")
    guest.page.wait_for_selector("#locked")
    assert not guest.page.is_visible("#tabs")
    guest.close()
