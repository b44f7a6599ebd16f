"""A person with a phone on the map page. `benchmarks/ghastly.py page` has one play the matches too."""

import math
from collections import Counter
from functools import partial

import numpy as np

from arsses.engine.dice import Dice
from arsses.geometry.pose import conjugate, rotate
from arsses.hub.ghastly.walker import wanted
from arsses.hub.web.scenes import filling
from arsses.titles.ghastly.bout import INTERCHANGE, MOVE, WAIT
from arsses.titles.ghastly.tactics import advice
from benchmarks.ghastly import DEEDS, MORNING, helsinki_walk
from tests.web.browsing import Handset

_DEVICE_FROM_CAMERA = np.array((1, -1, -1))


def handset(browser, size):
    phone = Handset(browser, size, permissions=("camera", "accelerometer", "gyroscope", "geolocation"))
    phone.page.emulate_media(reduced_motion="reduce")
    phone.move()  # a page that opens without sensors never hears them
    return phone


def meet_jack(phone, hub, name):
    page = phone.page
    page.goto(hub.join_addresses[0])
    page.tap("#to-the-map")
    for _ in range(5):
        page.tap("#story .primary")
    page.fill("#name", name)
    page.tap("text=Take Rejkna")
    page.tap("text=To the map")
    page.wait_for_selector("#who:not(:empty)")


def walk_helsinki(hub, phone, maps, play):
    """Until each deed is done. The hub's clock follows the walk's, and the phone stops wherever it can do one."""
    league, page, now, tried, deeds = hub.ghastly.league, phone.page, MORNING, set(), Counter()
    town, fixes = helsinki_walk(maps)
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
            play(hub.phones.outing_of(1))
            page.wait_for_selector("#who:not(:empty)")
        if len(deeds) == len(DEEDS):
            break
    return deeds


class Hands:
    """They know where things are from the match, as eyes would, but act only by turning the phone and touching it."""

    def __init__(self, phone, outing):
        self.phone, self.page, self.guest = phone, phone.page, outing.guests[1]
        self._middle = np.array([*phone.page.viewport_size.values()]) / 2
        phone.move()
        self.page.tap("text=Raise your phone")
        self.match = phone.until(lambda: outing.match)
        phone.until(lambda: self.match.game.chase or self.match.game.bout)

    def play(self):
        (self._battle if self.match.game.bout else self._capture)()

    def _capture(self):
        match, chase = self.match, self.match.game.chase
        while not match.outcome:
            point = next(iter(chase.points), None)
            lead = match.time + 0.4
            if self._turn(chase.goal if point is None else chase.focus(point, lead)) < 0.04:
                self.page.touchscreen.tap(*self._middle)

    def _battle(self):
        """A press that is lost, as one is while a starved browser holds the match up, is made again."""
        match, bout, luck, turn = self.match, self.match.game.bout, Dice.seeded(1), None
        self._aim((0.0, 1.9, 0.0))
        while not match.outcome:
            self.page.wait_for_timeout(500)
            if not bout.laid:
                self._press("trigger")
            elif (menu := bout.menu) and not (bout.duel.actor.side or match.paused):
                if turn != bout.turn_began:
                    turn, order = bout.turn_began, advice(bout.duel, luck)
                item = MOVE if order.is_move else order.technique or (WAIT if order.reserve is None else INTERCHANGE)
                if steps := menu.items.index(item) - menu.cursor:
                    self._press("down" if steps > 0 else "up")
                elif order.cell:
                    self._touch(bout.boards[0].world_from_board.apply((*bout.boards[0].centre(order.cell), 0.0)))
                else:
                    self._press("trigger")

    def _turn(self, target):
        """A moment's turning towards it. Returns the angle that was left."""
        self.page.wait_for_timeout(20)
        if not (head := self.match.state.inputs.players[0].head):
            return math.inf
        camera_from_world = conjugate(head.pose.rotation)
        x, y, z = rotate(camera_from_world, np.subtract(target, head.pose.position))
        up = np.array(rotate(camera_from_world, (0.0, 0.0, 1.0)))
        pitch, yaw = -math.atan2(y, math.hypot(x, z)), math.atan2(x, z)
        spin = np.clip(2.5 * (np.array((pitch, 0, up[0])) - yaw * up), -1.5, 1.5)
        self._gravity = (9.81 * up * _DEVICE_FROM_CAMERA).tolist()
        self.phone.move((spin * _DEVICE_FROM_CAMERA).tolist(), self._gravity)
        return math.hypot(pitch, yaw)

    def _aim(self, target):
        self.phone.until(lambda: self._turn(target) < 0.01)
        self.phone.move(accel=self._gravity)

    def _touch(self, target):
        """Where it is drawn."""
        look, screen = self.guest.device.look, self.guest.device.screen
        pixel = filling(look.camera, screen).project(np.array(look.pose.inverse().apply(target)))
        self.page.touchscreen.tap(*(2 * self._middle * pixel / (screen.width, screen.height)).tolist())

    def _press(self, button):
        self.page.tap(f".pad[data-button={button}]")
