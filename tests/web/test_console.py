"""The console's server side: in simulated time where it can be, and otherwise over HTTPS on a loopback port."""

import asyncio
import io
import time
from itertools import cycle, islice

import msgspec
import numpy as np
import pytest
from PIL import Image

from arsses import folders
from arsses.codes.payload import Kind, Payload
from arsses.devices.live import paced
from arsses.devices.saved_cameras import camera_for
from arsses.devices.sources import open_source
from arsses.engine.party.game import Party as PartyTitle
from arsses.engine.setup import FIELD
from arsses.errors import UserError
from arsses.geometry.pose import Pose
from arsses.hub.web.console import measuring, orders, spectating
from arsses.hub.web.console.desk import Desk
from arsses.hub.web.console.gallery import cover_of
from arsses.hub.web.guests import Look
from arsses.hub.web.lobby import Choice
from arsses.render.model import load_model
from arsses.room.room import Object, Proposals, Room, quick_room, square
from arsses.signals.controller import ControllerState
from arsses.signals.frames import Frame
from arsses.signals.tracking import Marker
from arsses.store.rooms import default_room, read_room, write_room
from arsses.titles.registry import all_titles
from arsses.view.view import Cue
from tests.vision.test_calibration import LENSES, SIZE, photographs
from tests.web.hosting import Phone, jpeg, until
from tests.web.test_evening import CAMERA, Party

HIDEOUT = (1.234, -2.345)
POWERS = "welcome", "ask", "replay", "poster/specters", "preview", "television", "pdf"


class Night(Party):
    """Everyone stands at the hideout."""

    def __init__(self, title=None, **choice):
        super().__init__(title, **choice)
        self.desk = Desk(self.evening, default_room())

    def order(self, order):
        asyncio.run(self.desk.obey(order))
        return self.desk.report(0)

    def run(self, seconds):
        for _ in range(round(10 * seconds)):
            self.now += 0.101
            for guest in self.evening.lobby.guests:
                guest.device.hear(ControllerState(), self.now)
                guest.device.see(Look(self.now, self.now, CAMERA, Pose.looking((*HIDEOUT, 1.5), (0, 0, 1.5))))
            self.desk.watch()
            self.evening.tick()
        return self.desk.report(0)


def said(report):
    return [call.speech for call in report.calls if call.speech]


class Host:
    def __init__(self, hub, token=None):
        self.http, self.token = Phone(hub.join_addresses[0]).http, hub.evening.host_token if token is None else token

    def post(self, path, **message):
        return self.http.post(f"/console/{path}", json=message, headers={"Authorization": f"Bearer {self.token}"})

    def order(self, do, **fields):
        return self.post("ask", order={"do": do, **fields})

    @property
    def progress(self):
        return self.post("ask").json()["progress"]


def test_only_the_hosts_token_works_the_console(hub):
    phone = Phone(hub.join_addresses[0])
    phone.join()
    for token in "wrong", hub.evening.join_token, phone.key, phone.ticket:
        assert {Host(hub, token).post(power).status_code for power in POWERS} == {403}
    report = Host(hub).post("ask")
    assert report.json()["guests"][0]["name"] == "Ana"
    assert phone.key not in report.text
    assert hub.evening.join_token not in phone.http.get("/console").text


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ({"do": "fly"}, "Malformed"),
        ({"do": "choose", "choice": {"title": "chess"}}, "no title called"),
        ({"do": "choose", "choice": {"title": "spy-behind", "options": {"suspension": 0}}}, "cannot be 0"),
        ({"do": "referee", "call": "start"}, "No title"),
        ({"do": "rename", "guest": 9, "name": "Zed"}, "has left"),
        ({"do": "edit", "step": "use", "at": [1e99, 0]}, "500"),
        ({"do": "quick", "batch": "../x"}, "not a print batch"),
        ({"do": "measure", "job": "room", "webcam": "walk.mp4"}, "Malformed"),
    ],
)
def test_a_bad_order_is_refused_in_a_line(hub, order, words):
    answer = Host(hub).post("ask", order=order)
    assert (answer.status_code, words in answer.text, "\n" in answer.text) == (400, True, False)


def test_every_title_has_a_cover():
    for cover in map(cover_of, all_titles()):
        assert cover.caption
        assert cover.summary
        assert cover.equipment


def test_posters_differ_and_are_painted_once(hub, home):
    host = Host(hub)
    first, second = (host.post(f"poster/{name}").content for name in ("cardfighter", "spy-behind"))
    pictures = [np.asarray(Image.open(io.BytesIO(poster)), float) for poster in (first, second)]
    assert np.abs(pictures[0] - pictures[1]).mean() > 10
    (kept,) = (home / "posters").glob("cardfighter-*.jpg")
    kept.write_bytes(b"kept")
    assert host.post("poster/cardfighter").content == b"kept"
    assert host.post("poster/chess").status_code == 400


def test_every_game_on_foot_poses_a_poster_of_its_own():
    on_foot = [title for title in all_titles() if issubclass(title, PartyTitle) and not title.needs_tracking()]
    casts = {tuple(sorted(node.model for node in title.poster.nodes)) for title in on_foot}
    assert len(casts) == len(on_foot) == 9
    assert all(load_model(model) for cast in casts for model in cast)


def test_the_lobby_says_who_is_missing_what():
    night = Night("super-lasercon")
    for name, kind in ("Ana", "held"), ("Ben", "joycon"), ("Cai", "held"):
        night.admit(name, kind)
    night.run(1)
    ana, ben, cai = night.evening.lobby.guests
    ben.device.hear(ControllerState(battery=0.1), night.now)
    cai.device.look = None
    health = night.desk.report(0).guests
    assert [each.wants for each in health] == [[], ["Needs a camera to look through."], ["Sees no anchor yet."]]
    assert health[1].troubles == ["The battery is low."]
    assert (health[0].tracking, health[0].frame_rate) == (True, 5)
    with pytest.raises(UserError, match="no such team"):
        night.order(orders.Side(ana.id, 0))


def test_a_phone_reads_the_first_anchors_batch_for_the_host():
    night = Night()
    anchors = tuple(
        Marker(Payload(Kind.ANCHOR, n, batch).text, 0.15, None, None, True, False)
        for n, batch in ((2, "WXYZ"), (1, "TEST"))
    )
    night.admit("Ana").device.see(Look(night.now, night.now, CAMERA, None, anchors))
    assert night.desk.report(0).batch_in_sight == "TEST"


def test_a_hidden_player_shows_only_in_the_replay():
    night = Night("spy-behind", seats=2)
    night.admit("Ana")
    night.order(orders.Referee("start"))
    report = night.run(2)
    assert report.board.moment.time > 1
    assert str(HIDEOUT[0]).encode() not in msgspec.json.encode(report)
    assert night.order(orders.Referee("pause")).board.paused
    assert night.desk.spectator.replay == []

    assert night.order(orders.Referee("stop")).board.result == "Stopped"
    assert [pin.place for pin in night.desk.spectator.replay[-1].plan.pins if pin.label == "Ana"] == [HIDEOUT]
    night.order(orders.Referee("again"))
    assert night.desk.spectator.replay == []


def test_the_clock_of_a_match_that_was_kept_carries_on():
    night = Night("spy-behind", seats=2)
    night.admit("Ana")
    night.order(orders.Referee("start"))
    before = night.run(5).board.moment.time
    night.desk = Desk(night.evening, default_room())
    assert night.run(1).board.moment.time == pytest.approx(before + 1, abs=0.3)


def test_the_referee_calls_a_match_to_its_end(monkeypatch):
    monkeypatch.setattr(spectating, "MOST_MOMENTS", 20)
    title = next(title for title in all_titles() if title.name == "spy-behind")
    night = Night("spy-behind", options={option.name: option.least for option in title.options})
    night.admit("Ana"), night.admit("Ben")
    assert said(night.run(0.2)) == ["Ana joined.", "Ben joined."]
    night.order(orders.Referee("start"))
    assert said(night.run(1))[-2:] == ["Spy Behind.", title.summary]
    night.order(orders.Referee("pause"))
    paused_at = night.run(1).board.moment.time
    assert night.run(1).board.moment.time == paused_at
    assert said(night.order(orders.Referee("resume")))[-2:] == ["Paused.", "Play on."]
    report = until(lambda: (report := night.run(1)).board.result and report, wait=lambda _: None)
    assert report.board.result.rstrip(".") in said(report)[-1]
    replay = night.desk.spectator.replay
    assert 10 <= len(replay) <= 20
    assert replay[-1].time == report.board.moment.time
    assert night.desk.report(None).calls == []
    assert night.order(orders.Choose(Choice("specters"))).board == report.board


def test_a_seats_own_cue_is_not_spoken_to_the_room():
    night = Night("spy-behind", seats=2)
    night.admit("Ana")
    night.order(orders.Referee("start"))
    night.evening.match._cues[0].append(Cue(speech="Your secret"))
    assert "Your secret" not in said(night.run(1))


def test_a_fixed_cameras_coverage_stops_at_the_furniture():
    night = Night()
    night.evening.set_room(msgspec.structs.replace(FIELD, anchors=quick_room("a", 0.15).anchors))
    camera = night.admit("Shelf", "camera")
    camera.device.see(Look(night.now, night.now, CAMERA, Pose.looking((-4.4, -1, 1.5), (-4.4, 3, 1.5))))
    (sightline,) = night.desk.report(0).sightlines
    assert sightline.outline[17] == pytest.approx((-4.4, 2.1), abs=0.1)  # the shed's near wall
    assert sightline.outline[-1][1] == pytest.approx(5)


def test_an_edit_is_saved_with_the_feature_map_and_a_quick_room_keeps_the_old_one():
    night, room = Night(), Room(proposals=Proposals(square(4), objects=(Object("Table", square(1), 0.7),)))
    write_room(default_room(), room, {"points": np.arange(3)})
    night.evening.set_room(room)
    assert night.order(orders.Edit("accept", name="outline")).draft.proposals == ["Table"]
    saved, feature_map = read_room(default_room())
    assert (saved, saved.outline, list(feature_map)) == (night.evening.room, square(4), ["points"])

    assert night.order(orders.Quick("k7qx")).draft.anchors == [("Anchor 1", (0, 0))]
    assert read_room(default_room().with_name("room-old-1.zip"))[0] == saved
    with pytest.raises(UserError, match="nothing to undo"):
        night.order(orders.Edit("undo"))


def test_a_phone_is_calibrated_and_then_tracked_with_that_lens(hub):
    host, phone, pictures = Host(hub), Phone(hub.join_addresses[0]), [jpeg(each, 92) for each in photographs("webcam")]
    phone.join()
    (ana,) = hub.evening.lobby.guests
    host.order("measure", job="camera", guest=ana.id)
    assert "Too little" in host.order("finish", keep=True).text
    for picture in islice(cycle(pictures), 200):
        for _ in range(4):  # held still
            phone.frame(picture)
        if host.progress["guidance"]["sound"]:
            break
        time.sleep(0.1)
    assert host.post("preview").content in pictures
    assert phone.report().json()["status"]["advice"] != ""
    host.order("finish", keep=True)
    until(lambda: host.progress["stage"] == "saved")
    assert ana.camera.fx == pytest.approx(LENSES["webcam"].fx, rel=0.03)
    until(lambda: phone.frame(pictures[0]) and ana.device.look.camera.fx == pytest.approx(ana.camera.fx))
    assert camera_for("0", SIZE) is None


class Replayed:
    """In a webcam's place: pictures forwards and backwards, for ever."""

    live = True

    def __init__(self, pictures):
        self.pictures = pictures

    def __iter__(self):
        pictures = cycle(self.pictures + self.pictures[::-1])
        return paced(Frame.from_rgb(number / 15, rgb) for number, rgb in enumerate(pictures))

    def close(self):
        pass


def test_the_hubs_camera_surveys_a_room_which_then_is_in_play(hub, monkeypatch):
    walk = [frame.rgb for frame in islice(open_source(folders.bundled("samples", "walk.mp4")), 20)]
    monkeypatch.setattr(measuring, "open_source", lambda _: Replayed(walk))
    host = Host(hub)
    host.order("measure", job="room")
    until(lambda: host.progress["guidance"]["sound"], 120)
    assert "Anchor 1" in [meter["text"] for meter in host.progress["guidance"]["meters"]]
    hub.on_loop(lambda: hub.evening.choose(Choice("specters")))
    assert "finish or cancel" in host.order("referee", call="start").text
    host.order("finish", keep=True)
    until(lambda: host.progress["stage"] != "looking" and host.progress["notes"], 120)
    assert host.progress["stage"] == "saved"
    assert hub.evening.landmarks.anchors == read_room(default_room())[0].anchors != ()


def test_a_camera_that_cannot_be_opened_is_explained(hub, monkeypatch):
    def refuse(_):
        raise UserError("Camera 0 is busy.")

    monkeypatch.setattr(measuring, "open_source", refuse)
    host = Host(hub)
    host.order("measure", job="camera")
    assert until(lambda: host.progress["notes"]) == ["Camera 0 is busy."]
    assert host.order("finish", keep=False).json()["progress"] is None
