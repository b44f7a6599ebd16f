"""The addresses that the map page uses. pages/ghastly/messages.d.ts mirrors their messages."""

import asyncio
from functools import lru_cache
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route

from arsses.devices import gpx_file
from arsses.hub.ghastly.league import KEY_DIGITS, TOO_FAST, Act, League, Metres
from arsses.hub.ghastly.walker import laid_on
from arsses.hub.web import limits
from arsses.hub.web.ghastly.almanac import almanac, portrait
from arsses.hub.web.ghastly.outings import Outing, Switchboard
from arsses.hub.web.guards import bearer, body_of
from arsses.hub.web.limits import Allowance, Refusal
from arsses.hub.web.lobby import same_secret
from arsses.hub.web.messages import Word, decode
from arsses.hub.web.routes import PAGES, page
from arsses.titles.ghastly.kinds import KINDS, Brief
from arsses.titles.ghastly.world.outlook import Billing, Outlook, billing
from arsses.titles.ghastly.world.visit import Encounter
from arsses.town.town import Place, Position, Tile

_REQUESTS_A_SECOND = 60  # from one address
_CHALLENGE_S = 5.0  # a page that seeks a battle says so in every call
_LOST_M = 2000  # from any haunt
_OUTING_HEAD = """<link rel="stylesheet" href="/pages/ghastly/outing.css" />
<script type="module" src="/pages/ghastly/outing.js"></script>"""


class Enrolment(Struct):
    token: Word  # from the join code
    key: Annotated[str, Meta(pattern=rf"\A[0-9a-f]{{{KEY_DIGITS}}}\Z")]
    name: Annotated[str, Meta(max_length=200)]
    starter: Word


class Call(Struct):
    """Sent every second, and with each act."""

    fix: tuple[Annotated[float, Meta(ge=-90, le=90)], Annotated[float, Meta(ge=-180, le=180)], Metres] | None = None
    stroll: tuple[Metres, Metres] | None = None  # on a generated map, in place of a fix
    halted: bool = False  # a recorded walk waits, as while a sheet is open
    dismissing: bool = False  # a recorded walk ends
    act: Act | None = None
    challenging: bool = False  # seeks a battle with another player
    indoors: bool = False
    playing: bool = False  # from a match's page, which shows no news
    back: bool = False  # the map has just been opened, so any match is abandoned


class Answer(Struct):
    outlook: Outlook
    place: Place | None
    centre: Place
    real: bool
    replaying: bool
    warning: str
    news: list[str]
    outing: str  # the join code of the player's match
    billing: Billing | None
    challengers: list[str]
    room: bool  # the hub has one to play in


class MapDesk:
    def __init__(self, phones: Switchboard) -> None:
        self.league, self._phones = League(), phones
        self._challenges: dict[int, tuple[float, str]] = {}  # by player: when it lapses, and their name
        self._allowance = lru_cache(maxsize=256)(lambda _: Allowance(_REQUESTS_A_SECOND))

    def play(self) -> None:
        self._phones.play(self.league.settle)

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/ghastly", page("ghastly/map.html")),
            Route("/ghastly/play", _match_page),
            Route("/ghastly/almanac", _almanac),
            Route("/ghastly/portraits/{name}.svg", _portrait),
            Route("/ghastly/enrol", self._enrol, methods=["POST"]),
            Route("/ghastly/tile", self._tile, methods=["POST"]),
            Route("/ghastly/walk", self._walk, methods=["POST"]),
            Route("/ghastly/call", self._call, methods=["POST"]),
        ]

    async def _enrol(self, request: Request) -> Response:
        self._spend(request)
        form = decode(await body_of(request), Enrolment)
        if not same_secret(form.token, self._phones.evening.join_token):
            raise Refusal(403, "This join code is out of date: scan the one that the hub shows now.")
        name = "".join(filter(str.isprintable, form.name)).strip()[: limits.LONGEST_NAME]
        self.league.enrol(form.key, name or "Boothkaros", form.starter)
        return Response()

    async def _tile(self, request: Request) -> Response:
        self._player(request)
        tile = self.league.town.tiles.get(decode(await body_of(request), tuple[int, int]), Tile())
        return _json(tile.shapes)

    async def _walk(self, request: Request) -> Response:
        """A GPX file, which is held in memory until it has been walked."""
        player, content = self._player(request), await body_of(request, gpx_file.MOST_BYTES)
        fixes, notes = await asyncio.to_thread(laid_on, self.league.town, content, "That file")
        self.league.follow(player, fixes)
        self.league.news[player] += notes
        return _json(None)

    async def _call(self, request: Request) -> Response:
        player, league = self._player(request), self.league
        call, town = decode(await body_of(request), Call), league.town
        if call.back:
            self._phones.leave(player)
        if call.dismissing:
            league.follow(player, ())
        if not (replaying := league.walk_on(player, call.halted or call.playing)):
            self._locate(player, call)
        if call.act and (encounter := league.act(player, call.act)):
            self._open(encounter, [player], call.indoors and (call.act.verb == "search" or not encounter.thing))
        look = league.look(player)
        self._challenge(player, look.name, call)
        outing, place = self._phones.outing_of(player), league.place(player)
        if outing and outing.match and league.too_fast(player) and not outing.match.state.menu:
            outing.match.pause()
        code, bill = (outing.guests[player].key, billing(outing.encounter)) if outing else ("", None)
        others = [name for other, (_, name) in self._challenges.items() if other != player]
        news = [] if outing or call.playing else league.news.pop(player, [])  # kept for the map
        whereabouts = place, town.centre, town.real, replaying, self._warning(player, call.playing)
        return _json(Answer(look, *whereabouts, news, code, bill, others, self._has_room))

    def _locate(self, player: int, call: Call) -> None:
        league, town = self.league, self.league.town
        if not town.real:
            league.locate(player, call.stroll or league.place(player) or town.centre)
        elif call.fix:
            league.locate(player, town.origin.place_of(Position(*call.fix[:2])), max(call.fix[2], 0.0))

    @property
    def _has_room(self) -> bool:
        room = self._phones.evening.room
        return bool(room and room.anchors)

    def _warning(self, player: int, playing: bool) -> str:
        place = self.league.place(player)
        if self.league.too_fast(player):
            return TOO_FAST
        if playing:
            return ""
        if place is None:
            return "Looking for you. Allow location and go outdoors, or play from Camp."
        off_the_map = next(self.league.town.haunts_near(place, _LOST_M), None) is None
        return "You are outside the hub's map. The host can import one of this place." if off_the_map else ""

    def _challenge(self, player: int, name: str, call: Call) -> None:
        """The first two who seek a battle are given one."""
        now = self._phones.evening.clock()
        others = {who: each for who, each in self._challenges.items() if who != player and each[0] > now}
        self._challenges = others
        if not call.challenging or self._phones.outing_of(player):
            return
        if rival := next(iter(others), None):
            del others[rival]
            teams = tuple(self.league.profile(who).members for who in (rival, player))
            self._open(Encounter("battle", Brief(teams=teams)), [rival, player], call.indoors)
        else:
            others[player] = now + _CHALLENGE_S, name

    def _open(self, encounter: Encounter, players: list[int], indoors: bool) -> None:
        names = {player: self.league.profile(player).name for player in players}
        self._phones.open(Outing(encounter, names, self._phones.evening if indoors and self._has_room else None))

    def _spend(self, request: Request) -> None:
        self._allowance(request.client.host if request.client else "").spend()

    def _player(self, request: Request) -> int:
        """Nothing but the key says whose request it is."""
        self._spend(request)
        player = self.league.player_with(bearer(request))
        if player is None:
            raise Refusal(403, "This hub knows no such key.")
        return player


def _json(content: object) -> Response:
    return Response(msgspec.json.encode(content), media_type="application/json")


async def _match_page(_: Request) -> Response:
    """The phone's usual page, with a script that leads back to the map."""
    return HTMLResponse((PAGES / "phone.html").read_text("utf-8").replace("</head>", f"{_OUTING_HEAD}</head>"))


async def _almanac(_: Request) -> Response:
    return Response(almanac(), media_type="application/json")


async def _portrait(request: Request) -> Response:
    if request.path_params["name"] not in KINDS:
        raise Refusal(404, "There is no such Ghastly.")
    picture = await asyncio.to_thread(portrait, request.path_params["name"])
    return Response(picture, headers={"Cache-Control": "max-age=86400"}, media_type="image/svg+xml")
