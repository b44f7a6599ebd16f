"""The phone's page in real Chromium, with the demo's table for its camera."""

import base64
import io

import cv2
import numpy as np
import pytest
import zxingcpp
from PIL import Image

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose, turn_about
from arsses.hub.web.evening import Evening
from arsses.hub.web.keeping import read_kept
from arsses.hub.web.lobby import Choice
from arsses.hub.web.messages import Screen
from arsses.hub.web.scenes import Outlook, Projector
from arsses.render.context import headless_context
from arsses.render.light import LightMeter
from arsses.render.renderer import Renderer
from arsses.room.room import quick_room, square
from arsses.signals.frames import Frame
from arsses.view.hud import Meter, Panel, Text
from arsses.view.scene import Burst, Label, Line, Node, Prism
from arsses.view.view import Cue, View
from tests.web.browsing import CHROMIUM, Handset, chromium
from tests.web.hosting import hosted, table_frames

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("camera") / "table.mjpeg", table_frames()) as browser:
        yield browser


@pytest.fixture
def phone(browser, hub):
    handset = Handset(browser, size=(480, 260))
    yield handset
    handset.close()
    assert handset.complaints == []
    assert all(address.startswith(hub.origins[0]) for address in handset.requested)


def recorded_pulls(hub):
    """Every pull that reaches seat 0 from now on."""
    pulls = []

    def note():
        if player := hub.evening.inputs.players.get(0):
            pulls.extend(player.pulls)

    hub.chores.append(note)
    return pulls


@pytest.mark.parametrize("sockets", ["open", "blocked"])
def test_a_guest_joins_tracks_shoots_reloads_and_carries_on(hub, phone, sockets):
    evening, page, pulls = hub.evening, phone.page, recorded_pulls(hub)
    hub.on_loop(lambda: evening.choose(Choice("cardfighter")))
    evening.starts_itself = True
    if sockets == "blocked":
        page.route_web_socket("**/phone/*", lambda socket: socket.close())
    phone.join(hub.join_addresses[0], "<img src=x>")
    phone.until(lambda: len(evening.inputs.cards) >= 3)
    phone.until(lambda: page.inner_text("#players") == "<img src=x>")
    page.tap("#ready")
    phone.until(lambda: evening.match and evening.match.time > 0)
    phone.shows("buffered")
    phone.until(lambda: page.tap("#trigger button") or pulls)
    match, (ana,) = evening.match, evening.lobby.guests

    page.reload()
    page.tap("#start")
    phone.shows("buffered")
    pulls.clear()
    phone.until(lambda: page.touchscreen.tap(240, 130) or pulls)
    assert (evening.match, evening.lobby.guests, ana.seat) == (match, [ana], 0)

    def captioned():
        ana.device.cues.append((evening.clock(), Cue("hit", "Sealed!", "hit")))
        return page.text_content("#caption") == "Sealed!"

    phone.until(captioned)


def test_in_a_room_motion_reaches_the_hub_and_the_gyro_carries_the_scene(hub, phone):
    picture = cv2.imdecode(np.frombuffer(table_frames()[0], np.uint8), cv2.IMREAD_GRAYSCALE)
    room = quick_room(zxingcpp.read_barcodes(picture)[0].text, 0.045, side=8)
    felt, evening, pulls = [], hub.evening, recorded_pulls(hub)
    hub.on_loop(lambda: (evening.set_room(room), evening.choose(Choice("super-lasercon", seats=2))))
    evening.onlookers.append(lambda guest, picture, sight: felt.extend(picture.imu))
    phone.move(gyro=(0, 0.005, 0), accel=(0, 7.4, 6.4))  # upright, and tipped towards the table
    phone.join(hub.join_addresses[0])
    phone.shows("predicted")
    phone.until(lambda: felt)
    assert felt[-1].gyro == pytest.approx((0, -0.005, 0), abs=0.002)
    assert felt[-1].accel == pytest.approx((0, -7.4, -6.4), abs=0.1)

    phone.until(lambda: not hub.on_loop(evening.lacking))
    hub.on_loop(evening.start)
    phone.until(lambda: phone.page.tap("text=Fire") or any(pull.wand for pull in pulls))


def test_a_page_finds_its_seat_again_when_the_hub_comes_back(browser, workers):
    handset = Handset(browser)
    with hosted(workers) as hub:
        handset.join(hub.join_addresses[0], role="wand")
        handset.page.wait_for_selector("#players li")
    handset.page.wait_for_selector("text=Reconnecting")
    evening = Evening(read_kept())
    with hosted(workers, evening, port=int(hub.origins[0].rpartition(":")[2])):
        (ana,) = evening.lobby.guests
        handset.until(lambda: ana.device.connected(evening.clock()))
        handset.page.tap("#open-settings")
        handset.page.tap("#leave")
        handset.page.wait_for_selector("#start")
        handset.until(lambda: evening.lobby.guests == [])
        handset.close()


def test_a_refused_camera_is_explained(browser, hub):
    handset = Handset(browser, permissions=())
    handset.join(hub.join_addresses[0])
    assert "camera" in handset.page.wait_for_selector("#trouble").inner_text()
    assert hub.evening.lobby.guests == []
    handset.close()


_DRAW = """async ([scene, picture, arrays, screen, turning]) => {
    const [{ Display }, { Motion }, { unpack }] = await Promise.all(
        ["display", "motion", "uplink"].map((name) => import(`/pages/${name}.js`)));
    const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer;
    const display = (window.display ??= new Display(document.createElement("canvas"), arrays));
    const bitmap = await createImageBitmap(new Blob([bytes(picture)]));
    const motion = new Motion();
    motion.samples = Array.from({ length: 30 }, (_, step) => [step / 60, ...(turning ?? [0, 0, 0]), 0, 0, 0]);
    const lead = turning && { seconds: 0.1, turn: motion.turn(0.2, 0.3) };
    for (;;) {
        display.show(screen, bitmap, Symbol(), unpack(bytes(scene)), lead);
        if (!display.assets.loading.size) return display.canvas.toDataURL().split(",")[1];
        await Promise.all(display.assets.loading.values());
    }
}"""
EVERYTHING = View(
    time=1.0,
    nodes=(
        Node("near", "cinder", pose=Pose((-0.6, 0, 0)), velocity=(0.5, 0, 0)),
        Node("ghost", "frost", pose=Pose((0.6, 0, 0)), tint=(1, 1, 1, 0.6), clip="move"),
    ),
    labels=(Label("name", "Cinder", position=(-0.6, 0, 1.2), height=0.15, meter=0.6),),
    bursts=(Burst("sparks", 0.7, position=(0, 0, 0.8), radius=0.6),),
    hud=(Panel("top-left", (Text("Wave 2", 0.08), Meter(0.4, "Hp"))),),
    vignette=(1, 0, 0, 0.4),
    prisms=(
        Prism("wall", square(2.2), top=0.4, colour=(0.3, 0.8, 1, 1)),
        Prism("zone", square(1.0), "zone", colour=(0.2, 1, 0.4, 1)),
        Prism("box", ((0.5, -0.6), (1.0, -0.6), (1.0, -0.4), (0.5, -0.4)), "occluder", top=0.6),
    ),
    lines=(Line("beam", ((-1.2, 0, 0.2), (1.2, 0.5, 1.2)), width=0.03),),
)


def test_the_page_and_moderngl_draw_the_same_view_and_agree_after_a_turn(hub, phone):
    size, pose, turning = (480, 270), Pose.looking((0, -3, 1.5), (0, 0, 0.5)), (0.2, 0.5, 0.1)
    rgb = np.dstack([*np.indices(size[::-1]) // 3 + 40, np.full(size[::-1], 90)]).astype(np.uint8)
    png = base64.b64encode(cv2.imencode(".png", rgb[..., ::-1])[1]).decode()
    camera, studio = Camera.typical(*size), hub.phones.studio
    outlook = Outlook(EVERYTHING, camera, pose, {}, LightMeter().measure(rgb), predicted=True)
    scene = base64.b64encode(hub.on_loop(lambda: Projector(studio).scene(outlook, Screen(*size)))).decode()
    renderer = Renderer(headless_context(), multisample=True)
    phone.page.goto(hub.join_addresses[0])

    def on_phone(turning):
        arrays, screen = {"picture": studio.picture, "warp": studio.warp}, {"width": size[0], "height": size[1]}
        drawn = phone.page.evaluate(_DRAW, [scene, png, arrays, screen, turning])
        return np.asarray(Image.open(io.BytesIO(base64.b64decode(drawn))).convert("RGB"))

    def on_hub(pose, time):
        renderer.draw(EVERYTHING, Frame.from_rgb(0.0, rgb), camera, pose, {}, time)
        return renderer.read()

    def unlike(one, other):
        """The share of pixels, once blurred a little, since rasterisers sample edges in different places."""
        return (cv2.absdiff(cv2.blur(one, (3, 3)), cv2.blur(other, (3, 3))).max(axis=2) > 24).mean()

    now = on_hub(pose, 1.0)
    later = on_hub(pose @ Pose(rotation=turn_about(turning, 0.1 * np.linalg.norm(turning))), 1.1)
    assert unlike(now, later) > 0.08
    assert unlike(on_phone(None), now) < 0.001
    assert unlike(on_phone(turning), later) < 0.01
