"""The map's addresses, and the matches that they lead to."""

import asyncio
import math

import msgspec
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from arsses.engine.simulation import simulate
from arsses.geometry.pose import conjugate, rotate
from arsses.hub.web.evening import Evening
from arsses.hub.web.ghastly.outings import Outing, Switchboard
from arsses.hub.web.messages import Capture, Screen, pack
from arsses.room.room import quick_room
from arsses.titles.ghastly.kinds import Brief
from arsses.titles.ghastly.world.visit import Encounter
from benchmarks.ghastly import MORNING, NO_TRACKERS, killed
from tests.ghastly.test_town import gpx
from tests.web.hosting import Phone, jpeg, until

GREY = jpeg(np.full((120, 160, 3), 128, np.uint8))


class Hunter(Phone):
    def __init__(self, hub, name):
        super().__init__(hub.join_addresses[0])
        self.profile_key = name.encode().hex().ljust(20, "0")
        self.enrolled = self.enrol(name)

    def enrol(self, name, **changes):
        form = {"token": self.token, "key": self.profile_key, "name": name, "starter": "Rejkna", **changes}
        return self.http.post("/ghastly/enrol", json=form)

    def send_walk(self, content):
        return self.http.post("/ghastly/walk", content=content, headers={"Authorization": f"Bearer {self.profile_key}"})

    def call(self, **fields):
        return self.http.post("/ghastly/call", json=fields, headers={"Authorization": f"Bearer {self.profile_key}"})


def test_only_the_join_code_enrols_and_only_a_key_acts(hub):
    ana = Hunter(hub, "Ana")
    assert ana.enrol("Eve", token="stale", key="1" * 20).status_code == 403
    assert [
        ana.enrol("Eve", **bad).status_code for bad in ({"key": "1"}, {"key": "1" * 20, "starter": "Umbrasol"})
    ] == [400] * 2
    assert ana.call(fix=[91, 0, 5]).status_code == 400
    assert ana.call().json()["outlook"]["name"] == "Ana"
    ana.profile_key = "1" * 20
    assert ana.call().status_code == 403


def test_the_host_replaces_a_lost_key_and_the_old_one_stops_working(hub, arsses, refusal):
    ana = Hunter(hub, "Ana")
    assert "1  Ana" in arsses("ghastly", "key").stdout
    assert "no player 2" in refusal("ghastly", "key", 2)
    printed = arsses("ghastly", "key", 1).stdout
    assert ana.call().status_code == 403
    ana.profile_key = "".join(printed.split()[-5:])
    assert ana.call().json()["outlook"]["name"] == "Ana"


def test_a_gpx_file_walks_one_player_at_thrice_its_pace_and_waits_for_sheets_and_matches(hub):
    def after_a_second(**call):
        nonlocal now
        now = now._replace(time=now.time + 1)
        return ana.call(**call).json()

    now, ana, ben = MORNING, Hunter(hub, "Ana"), Hunter(hub, "Ben")
    hub.ghastly.league.clock = lambda: now
    assert "give a GPX file" in ana.send_walk(b"a shopping list").text
    ana.send_walk(gpx([(0, north) for north in range(0, 1400, 7)], seconds=5))
    start = ana.call().json()
    assert "moved onto the map" in start["news"][0]
    walked = [after_a_second(stroll=[0, 0]) for _ in range(50)][-1]
    assert (math.dist(start["place"], walked["place"]), walked["warning"]) == (pytest.approx(3 * 1.4 * 50, abs=4), "")
    assert after_a_second(halted=True)["place"] == after_a_second(playing=True)["place"] == walked["place"]
    assert (ben.call().json()["replaying"], after_a_second(dismissing=True)["replaying"]) == (False, False)

    ana.send_walk(gpx([(0, north) for north in range(0, 1400, 50)], seconds=5))
    assert "too fast" in [after_a_second() for _ in range(20)][-1]["warning"]
    assert after_a_second(dismissing=True)["warning"] == ""


def test_no_answer_tells_of_another_player_or_where_they_are(hub):
    ana, ben = Hunter(hub, "Ana"), Hunter(hub, "Ben")
    ana.call(stroll=[12.345, 6.789])
    assert not any(word in ben.call(stroll=[10, 5]).text for word in ("Ana", "12.345", "6.789"))


def test_players_hunt_at_the_same_time_in_matches_of_their_own_and_opening_the_map_abandons_one(hub):
    ana, ben = Hunter(hub, "Ana"), Hunter(hub, "Ben")
    for phone in (ana, ben):
        phone.token = phone.call(act={"serial": 0, "verb": "search"}).json()["outing"]
        phone.join("Eve")
    assert [[player["name"] for player in each.report().json()["status"]["players"]] for each in (ana, ben)] == [
        ["Ana"],
        ["Ben"],
    ]
    assert (ana.call(back=True).json()["outing"], ben.call().json()["outing"]) == ("", ben.token)
    assert (ana.report().status_code, hub.evening.lobby.guests) == (403, [])


def test_two_who_seek_a_battle_fight_it_with_their_own_teams(hub):
    ana, ben = Hunter(hub, "Ana"), Hunter(hub, "Ben")
    hub.evening.clock = lambda: 0.0  # a challenge lapses in a few seconds
    ana.call(challenging=True)
    assert ben.call().json()["challengers"] == ["Ana"]
    ben.call(challenging=True)
    for phone in (ana, ben):
        phone.token = phone.call().json()["outing"]
        phone.join()
    outing = hub.phones.outing_of(1)
    match = hub.on_loop(lambda: (setattr(outing, "lacking", list), outing.start())[1])
    ending = hub.on_loop(lambda: simulate(match))
    assert ending.reason == {(0,): "Ana wins", (1,): "Ben wins", (0, 1): "A draw"}[ending.winners]
    assert [fighter.member.level for fighter in match.game.bout.duel.fighters] == [3, 3]
    until(lambda: not ana.call().json()["outing"])


def test_indoors_the_match_is_in_the_hubs_room(hub):
    room = quick_room("AR1A01TEST", 0.15)
    hub.on_loop(lambda: hub.evening.set_room(room))
    Hunter(hub, "Ana").call(act={"serial": 0, "verb": "search"}, indoors=True)
    outing = hub.phones.outing_of(1)
    assert (outing.room, outing.landmarks.anchors) == (room, room.anchors)


def test_a_phone_captures_by_its_gyro_alone():
    """The player sees where the points are and turns the phone; the hub gets only its samples and a blank picture."""
    phones, outing = (
        Switchboard(Evening(), NO_TRACKERS),
        Outing(Encounter("capture", Brief("Morrel")), {1: "Ana"}, None),
    )
    now, results, camera = 0.0, [], Rotation.from_euler("x", -90, degrees=True)
    outing.clock, guest = lambda: now, outing.guests[1]
    phones.open(outing)
    phones.join(msgspec.json.encode({"token": guest.key, "visit": "one-visit"}))
    visit = phones.visit(f"{guest.key}.one-visit")

    async def frame(number):
        nonlocal now, camera
        spin, edges, match = np.zeros(3), [], outing.match
        if match and (chase := match.game.chase) and chase.points:
            head = match.state.inputs.players[0].head.pose
            target = chase.goal if match.state.phase == "hunt" else chase.focus(chase.points[0], match.time)
            x, y, z = rotate(conjugate(head.rotation), np.subtract(target, head.position))
            spin = np.clip(8 * np.array((-math.atan2(y, math.hypot(x, z)), math.atan2(x, z), 0)), -2.5, 2.5)
            edges = [(2 * number + up, now, "trigger", not up) for up in (0, 1)] * (math.hypot(x, y) < 0.06)
        motion = []
        for _ in range(4):
            now, camera = now + 1 / 60, camera * Rotation.from_rotvec(spin / 60)
            motion.append((now, *spin.tolist(), *camera.inv().apply((0, 0, 9.81)).tolist()))
        await phones.report(visit, msgspec.json.encode({"offset": 0, "motion": motion, "edges": edges}))
        await phones.frame(visit, pack(Capture(now, Screen(160, 120), motion), GREY))
        phones.play(lambda player, encounter, won: results.append((player, won)))

    async def play():
        for number in range(1, 600):
            if not outing.over:
                await frame(number)

    asyncio.run(play())
    assert (results, outing.over) == ([(1, True)], True)


def test_killing_the_hub_loses_nothing_that_it_confirmed():
    assert killed(2)["captures"]
