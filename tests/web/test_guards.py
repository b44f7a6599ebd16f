"""Tokens, origins and limits, against a real hub on loopback."""

import struct
import zlib
from contextlib import ExitStack

import msgspec
import numpy as np
import pytest
from starlette.responses import Response
from starlette.routing import Route
from websockets.exceptions import ConnectionClosed, InvalidStatus

from arsses.hub.web import limits
from arsses.hub.web.guards import host_only
from arsses.hub.web.messages import unpack
from arsses.hub.web.scenes import Scene
from arsses.hub.web.server import Hub
from tests.web.hosting import Phone, answer, ask, captured, hosted, jpeg

GREY = jpeg(np.full((180, 320, 3), 128, np.uint8))


@pytest.fixture
def ana(hub):
    phone = Phone(hub.join_addresses[0])
    assert phone.join("Ana").is_success
    yield phone
    phone.http.close()


def test_only_the_join_token_lets_a_phone_in(hub):
    phone = Phone(hub.join_addresses[0])
    for token in ("", "wrong", "é", hub.evening.host_token):
        assert phone.join(token=token).status_code == 403
    assert phone.report().status_code == 403
    assert hub.evening.lobby.guests == []


def test_the_hosts_powers_need_the_hosts_token(workers, monkeypatch):
    async def power(request):
        return Response("done")

    usual = Hub.routes
    monkeypatch.setattr(Hub, "routes", lambda hub: [Route("/power", host_only(hub.evening, power)), *usual(hub)])
    with hosted(workers) as hub:
        phone = Phone(hub.join_addresses[0])
        phone.join()
        tokens = "", phone.token, phone.key, phone.ticket, hub.evening.host_token
        answers = [phone.http.get("/power", headers={"Authorization": f"Bearer {each}".strip()}) for each in tokens]
    assert [each.status_code for each in answers] == [403, 403, 403, 403, 200]


def test_another_sites_page_gets_no_socket_and_no_answer(ana):
    for changes in ({"origin": "https://elsewhere.invalid"}, {"origin": None}, {"subprotocols": ["no.ticket"]}):
        with pytest.raises(InvalidStatus):
            ana.knock("report", **changes)
    ana.http.headers["Origin"] = "https://elsewhere.invalid"
    assert ana.report().status_code == 403


def test_pages_come_with_a_strict_policy_and_nothing_else_is_served(ana):
    assert "default-src 'none'" in ana.http.get("/").headers["content-security-policy"]
    assert ana.http.get("/pages/phone.js").headers["content-type"].startswith("text/javascript")
    for path in ("/pages/..%2Fserver.py", "/pages/messages.d.ts", "/assets/nothing", "/sounds/nothing.wav"):
        assert ana.http.get(path).status_code == 404


def test_a_phone_acts_only_as_itself_and_learns_no_other_key(hub, ana):
    ben = Phone(hub.join_addresses[0])
    ben.join("Ben")
    told = ben.report(ready=True, seat=0, guest=1)
    assert [guest.ready for guest in hub.evening.lobby.guests] == [False, True]
    assert ana.key not in told.text
    assert hub.evening.host_token not in told.text


def test_a_second_tab_takes_the_seat_from_the_first(hub, ana):
    first_ticket = ana.ticket
    ana.join("Ana")
    assert ana.report().is_success
    ana.ticket = first_ticket
    assert ana.report().status_code == 409
    assert len(hub.evening.lobby.guests) == 1


@pytest.mark.parametrize("transport", ["post", "socket"])
def test_malformed_messages_are_refused_and_the_phone_carries_on(ana, transport):
    bad = [b"", b"{", b"\xff", b"[]", b'{"stick": [9, 0]}', b'{"offset": NaN}', b'{"offset": 1e999}', b"[" * 9000]
    bad += [b'{"held": ["\xff"]}', b'{"x": ' + b"[" * 9000, msgspec.json.encode({"motion": [[0] * 7] * 129})]
    with ana.socket("report") as socket:
        send = {"post": lambda body: ana.post("report", body).status_code, "socket": lambda body: ask(socket, body)[0]}
        assert [send[transport](body) for body in [*bad, b"{}"]] == [400] * len(bad) + [200]


def test_frames_are_refused_by_their_bytes_and_by_their_decoded_size(ana):
    size_at = GREY.index(b"\xff\xc0") + 5
    huge = GREY[:size_at] + struct.pack(">HH", 60000, 60000) + GREY[size_at + 4 :]
    assert ana.frame(huge).status_code == 413
    assert ana.frame(GREY + bytes(limits.MOST_FRAME_BYTES)).status_code == 413
    assert ana.post("report", b" " * (limits.MOST_MESSAGE_BYTES + 1)).status_code == 413
    for junk in (b"", b"not a picture", GREY[:100], GREY.replace(b"\xff\xc0", b"\xff\xc2")):
        assert ana.frame(junk).status_code == 400
    assert ana.post("frame", b"\xff\xff\xff\xff").status_code == 400
    assert unpack(zlib.decompress(ana.frame(GREY).content), Scene)[0].number == 1


def test_an_oversized_message_closes_its_socket(ana):
    with ana.socket("frame") as socket, pytest.raises(ConnectionClosed):
        ask(socket, bytes(limits.MOST_FRAME_BYTES + 1))
    assert ana.report().is_success


def test_a_flood_is_cut_off_and_the_others_are_still_served(hub, ana):
    ben = Phone(hub.join_addresses[0])
    ben.join("Ben")
    with ana.socket("report", max_queue=None) as socket, pytest.raises(ConnectionClosed):
        for _ in range(20_000):
            socket.send(b"\0\0\0\0{}")
        while True:
            answer(socket)
    assert ben.report().is_success


def test_an_allowance_runs_out_and_comes_back(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits, "monotonic", lambda: now[0])
    allowance = limits.Allowance(5)
    for _ in range(10):
        allowance.spend()
    with pytest.raises(limits.Refusal, match="at most 5 a second"):
        allowance.spend()
    now[0] += 0.21
    allowance.spend()


def test_a_phone_has_only_so_many_sockets(ana):
    with ExitStack() as sockets:
        for _ in range(limits.MOST_SOCKETS):
            sockets.enter_context(ana.socket("report"))
        with pytest.raises(InvalidStatus):
            ana.knock("report")


def test_of_frames_that_come_together_the_newest_wins(ana):
    with ana.socket("frame") as socket:
        frames = [struct.pack("<I", number) + captured(GREY) for number in range(8)]
        for frame in [*frames, frames[3]]:
            socket.send(frame)
        answers = [answer(socket) for _ in range(9)]
    drawn = [number for number, _, scene in answers if scene]
    assert drawn == sorted(set(drawn))
    assert drawn[-1] == 7
