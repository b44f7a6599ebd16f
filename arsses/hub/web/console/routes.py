"""The console's addresses. The page itself holds no secret; everything behind it needs the host's token."""

import asyncio
import tempfile
from pathlib import Path

import msgspec
import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from arsses.art.sounds import NAMES
from arsses.codes.payload import new_batch
from arsses.codes.printables import sheets_named
from arsses.errors import UserError
from arsses.hub.web.console.desk import Desk
from arsses.hub.web.console.gallery import cover_of
from arsses.hub.web.console.orders import Ask, Print, Tune
from arsses.hub.web.console.television import Television
from arsses.hub.web.guards import body_of, host_only
from arsses.hub.web.limits import Refusal
from arsses.hub.web.messages import decode
from arsses.hub.web.routes import page
from arsses.hub.web.scenes import Studio
from arsses.titles.registry import all_titles, find_title

_PRIVATE = {"Cache-Control": "no-store"}


def console_routes(desk: Desk, join_addresses: list[str], studio: Studio) -> list[BaseRoute]:
    television = Television(desk.evening, studio)

    async def welcome(_: Request) -> Response:
        titles = [cover_of(title) for title in await asyncio.to_thread(all_titles)]
        codes = [(address, _code(address)) for address in join_addresses]
        return _json({"titles": titles, "codes": codes, "sounds": NAMES, "arrays": television.arrays})

    async def ask(request: Request) -> Response:
        asked = decode(await body_of(request), Ask)
        if asked.order:
            await desk.obey(asked.order)
        return _json(desk.report(asked.heard))

    async def replay(_: Request) -> Response:
        if not desk.spectator.replay:
            raise Refusal(409, "There is a replay only once a match is over.")
        return _json(desk.spectator.replay)

    async def poster(request: Request) -> Response:
        return Response(await desk.posters.jpeg(request.path_params["title"]), media_type="image/jpeg")

    async def preview(_: Request) -> Response:
        return Response(desk.measurement.preview if desk.measurement else b"", 200, _PRIVATE, "image/jpeg")

    async def scene(request: Request) -> Response:
        has = decode(await body_of(request), Tune).has
        return Response(television.scene(has), 200, _PRIVATE, "application/octet-stream")

    async def pdf(request: Request) -> Response:
        wanted = decode(await body_of(request), Print)
        return Response(
            await asyncio.to_thread(_pdf, wanted, desk.evening.briefs.get(wanted.name, b"")),
            200,
            _PRIVATE,
            "application/pdf",
        )

    powers = {
        "welcome": welcome,
        "ask": ask,
        "replay": replay,
        "poster/{title}": poster,
        "preview": preview,
        "television": scene,
        "pdf": pdf,
    }
    return [
        Route("/console", page("console.html")),
        *(
            Route(f"/console/{path}", host_only(desk.evening, power), methods=["POST"])
            for path, power in powers.items()
        ),
    ]


def _json(content: object) -> Response:
    return Response(
        msgspec.json.encode(content, enc_hook=lambda value: value.tolist()), 200, _PRIVATE, "application/json"
    )


def _code(address: str) -> list[list[int]]:
    return [list(row) for row in segno.make_qr(address, error="l").matrix]


def _pdf(wanted: Print, brief: bytes) -> bytes:
    from arsses.paper.pdf import write_pdf

    printables = sheets_named(wanted.name, wanted.count) or find_title(wanted.name).paper(brief=brief)
    if not printables:
        raise UserError(f"{wanted.name} needs nothing printed.")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "pages.pdf")
        write_pdf(printables, path, wanted.paper, new_batch())
        return path.read_bytes()
