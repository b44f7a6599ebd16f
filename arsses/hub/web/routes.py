"""The addresses that a phone uses."""

import asyncio
import io
import logging
import struct
import wave
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import font_source_sans_pro
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from arsses.art.sounds import NAMES, RATE
from arsses.hub.web import limits
from arsses.hub.web.guards import Endpoint, bearer, body_of
from arsses.hub.web.limits import Allowance, Refusal
from arsses.hub.web.phones import Phones, Visit
from arsses.render.sound import samples

PAGES = Path(__file__).with_name("pages")
_MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_FOR_EVER = {"Cache-Control": "max-age=31536000, immutable"}
_POLICY_VIOLATION = 1008

log = logging.getLogger(__name__)


class Channel:
    """One kind of question, asked by POST or over a socket. There each message starts with a number of the page's
    choosing, and its answer with that number and an HTTP status."""

    def __init__(
        self,
        phones: Phones,
        answer: Callable[[Visit, bytes], Awaitable[bytes]],
        allowance: Callable[[Visit], Allowance],
        most_bytes: int,
    ) -> None:
        self._phones, self._answer, self._allowance, self._most_bytes = phones, answer, allowance, most_bytes

    def routes(self, path: str) -> list[BaseRoute]:
        return [Route(path, self._post, methods=["POST"]), WebSocketRoute(path, self._socket)]

    async def _post(self, request: Request) -> Response:
        self._allowance(self._phones.visit(bearer(request))).spend()
        message = await body_of(request, self._most_bytes)
        answer = await self._answer(self._phones.visit(bearer(request)), message)
        return Response(answer, media_type="application/octet-stream")

    async def _socket(self, socket: WebSocket) -> None:
        ticket = socket.headers.get("sec-websocket-protocol", "")
        try:
            visit = self._phones.visit(ticket)
        except Refusal:
            visit = None
        if visit is None or visit.sockets >= limits.MOST_SOCKETS:
            return await socket.close()
        visit.sockets += 1
        try:
            await socket.accept(ticket)
            async with asyncio.TaskGroup() as replies:
                await self._listen(socket, ticket, visit, replies)
        finally:
            visit.sockets -= 1

    async def _listen(self, socket: WebSocket, ticket: str, visit: Visit, replies: asyncio.TaskGroup) -> None:
        """A socket that breaks a limit is closed; its page carries on by POST, where the same limits hold."""
        room = asyncio.Semaphore(limits.MOST_IN_FLIGHT)
        while (event := await socket.receive())["type"] == "websocket.receive":
            message = event.get("bytes") or b""
            try:
                self._allowance(visit).spend()
                if not 4 <= len(message) <= 4 + self._most_bytes:
                    raise Refusal(413, f"A message is binary, with 4 to {self._most_bytes} bytes.")
            except Refusal as refusal:
                with suppress(WebSocketDisconnect, RuntimeError):
                    await socket.close(_POLICY_VIOLATION, refusal.reason)
                return
            await room.acquire()
            replies.create_task(self._reply(socket, ticket, message)).add_done_callback(lambda _: room.release())

    async def _reply(self, socket: WebSocket, ticket: str, message: bytes) -> None:
        try:
            status, answer = 200, await self._answer(self._phones.visit(ticket), message[4:])
        except Refusal as refusal:
            status, answer = refusal.status, refusal.reason.encode(errors="replace")
        except Exception:
            log.exception("A phone could not be answered.")
            status, answer = 500, b"The hub failed to answer."
        with suppress(WebSocketDisconnect, RuntimeError):  # the phone has gone
            await socket.send_bytes(message[:4] + struct.pack("<I", status) + answer)


def phone_routes(phones: Phones) -> list[BaseRoute]:
    @lru_cache(maxsize=256)
    def allowance_of(address: str) -> Allowance:
        return Allowance(limits.JOINS_A_SECOND)

    async def join(request: Request) -> Response:
        allowance_of(request.client.host if request.client else "").spend()
        return Response(phones.join(await body_of(request)), media_type="application/json")

    async def asset(request: Request) -> Response:
        content = phones.studio.recorder.assets.get(request.path_params["name"])
        if content is None:
            raise Refusal(404, "There is no such asset.")
        return Response(
            content, headers={"Content-Encoding": "gzip", **_FOR_EVER}, media_type="application/octet-stream"
        )

    return [
        Route("/", page("phone.html")),
        Route("/pages/{name:path}", _page_file),
        Route("/font.ttf", _font),
        Route("/sounds/{name}.wav", _sound),
        Route("/assets/{name}", asset),
        Route("/phone/join", join, methods=["POST"]),
        *Channel(phones, phones.report, lambda visit: visit.reports, limits.MOST_MESSAGE_BYTES).routes("/phone/report"),
        *Channel(phones, phones.frame, lambda visit: visit.frames, limits.MOST_FRAME_BYTES).routes("/phone/frame"),
    ]


def page(name: str) -> Endpoint:
    async def endpoint(_: Request) -> Response:
        return _file(name)

    return endpoint


async def _page_file(request: Request) -> Response:
    return _file(request.path_params["name"])


def _file(name: str) -> Response:
    if name not in _page_files():
        raise Refusal(404, "There is no such page.")
    return FileResponse(PAGES / name, media_type=_MEDIA_TYPES[Path(name).suffix])


@cache
def _page_files() -> set[str]:
    return {path.relative_to(PAGES).as_posix() for path in PAGES.rglob("*") if path.suffix in _MEDIA_TYPES}


async def _font(_: Request) -> Response:
    return FileResponse(font_source_sans_pro.font_files_ttf["SourceSansProBold"], media_type="font/ttf")


async def _sound(request: Request) -> Response:
    if request.path_params["name"] not in NAMES:
        raise Refusal(404, "There is no such sound.")
    return Response(await asyncio.to_thread(_wav, request.path_params["name"]), media_type="audio/wav")


@cache
def _wav(name: str) -> bytes:
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples(name) * 32767).astype("i2").tobytes())
    return content.getvalue()
