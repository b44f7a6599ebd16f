"""The hub: one port that serves the pages and their sockets, and the loop that plays the evening."""

import asyncio
import logging
import socket
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import Future
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import TypeVar

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import BaseRoute
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.exceptions import InvalidState

from arsses.errors import UserError
from arsses.hub.keeper import Keeper
from arsses.hub.web import limits, network
from arsses.hub.web.console.desk import Desk
from arsses.hub.web.console.routes import console_routes
from arsses.hub.web.evening import Evening
from arsses.hub.web.ghastly.outings import Switchboard
from arsses.hub.web.ghastly.routes import MapDesk
from arsses.hub.web.guards import Guarded, refuse
from arsses.hub.web.keeping import write_kept
from arsses.hub.web.routes import phone_routes
from arsses.hub.web.workers import Workers
from arsses.store.rooms import default_room
from arsses.view.view import Cue

TICK_SECONDS = 1 / 30
_MOST_CONNECTIONS = 400

T = TypeVar("T")

log = logging.getLogger(__name__)


def _is_a_fault(record: logging.LogRecord) -> bool:
    """A sleeping phone never answers the hub's goodbye, and cutting it off is none."""
    cancelled = record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError)
    return not cancelled and "timeout graceful shutdown" not in record.getMessage()


logging.getLogger("uvicorn.error").addFilter(_is_a_fault)


class _Socket(WebSocketsSansIOProtocol):
    def shutdown(self) -> None:
        try:
            super().shutdown()
        except InvalidState:  # uvicorn also says goodbye on a socket that is already closing
            self.transport.close()


class Hub:
    def __init__(
        self,
        evening: Evening,
        workers: Workers,
        listener: socket.socket,
        hosts: list[str],
        room_file: Path | None = None,
    ) -> None:
        self.evening, self.phones = evening, Switchboard(evening, workers)
        self.ghastly = MapDesk(self.phones)
        bound, port = listener.getsockname()[:2]
        self.origins = [network.origin(host, port) for host in hosts]  # the likeliest first
        self.own_origin = network.origin("127.0.0.1", port) if bound in (network.EVERYWHERE, "::") else self.origins[0]
        self.desk = Desk(evening, room_file or default_room())
        self.chores: list[Callable[[], None]] = [self._keep, self.desk.watch, self.ghastly.play]  # before each tick
        self._failed_chores: set[Callable[[], None]] = set()
        self._keeper, self._unsaved = Keeper(evening.snapshot, write_kept), False
        self._loop: Future[asyncio.AbstractEventLoop] = Future()

    @property
    def join_addresses(self) -> list[str]:
        """Tokens go after the "#", which a browser never sends or passes on."""
        return [f"{origin}/#{self.evening.join_token}" for origin in self.origins]

    @property
    def console_address(self) -> str:
        return f"{self.own_origin}/console#{self.evening.host_token}"

    def on_loop(self, work: Callable[[], T]) -> T:
        """From another thread, do something with the evening."""

        async def job() -> T:
            return work()

        return asyncio.run_coroutine_threadsafe(job(), self._loop.result()).result()

    def routes(self) -> list[BaseRoute]:
        return [
            *phone_routes(self.phones),
            *console_routes(self.desk, self.join_addresses, self.phones.studio),
            *self.ghastly.routes(),
        ]

    def server(self, certificate: Path, key: Path | None = None) -> uvicorn.Server:
        """Run it with `run([listener])`; setting its `should_exit` ends it."""
        app = Starlette(
            routes=self.routes(),
            middleware=[Middleware(Guarded)],
            exception_handlers={limits.Refusal: refuse, UserError: refuse},
            lifespan=self._playing,
        )
        config = uvicorn.Config(
            app,
            ssl_certfile=certificate,
            ssl_keyfile=key,
            ws=_Socket,
            ws_max_size=limits.MOST_FRAME_BYTES + 4,
            ws_per_message_deflate=False,
            ws_ping_interval=5,
            ws_ping_timeout=10,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=1,
            proxy_headers=False,
            server_header=False,
            access_log=False,
            log_config=None,
            log_level="error",
        )
        return uvicorn.Server(config)

    @asynccontextmanager
    async def _playing(self, _: Starlette) -> AsyncIterator[None]:
        self._loop.set_result(asyncio.get_running_loop())
        playing = asyncio.create_task(self._play())
        try:
            yield
        finally:
            playing.cancel()
            self.close()

    async def _play(self) -> None:
        clock = asyncio.get_running_loop().time
        while True:
            await asyncio.sleep(TICK_SECONDS - clock() % TICK_SECONDS)
            if not self.tick():
                await asyncio.sleep(1)

    def tick(self) -> bool:
        """False if the match failed. A title's fault must not end the evening, nor a chore's the match."""
        for chore in self.chores:
            try:
                chore()
            except Exception:
                if chore not in self._failed_chores:
                    log.exception("Part of the hub failed, and play goes on.")
                self._failed_chores.add(chore)
        try:
            self.evening.tick()
        except Exception:
            log.exception("The match failed, so the evening goes back to its lobby.")
            self.evening.stop()
            return False
        return True

    def close(self) -> None:
        self._keeper.close()
        self._tell_of_the_disk()
        self.desk.close()

    def _keep(self) -> None:
        self._keeper.poll(self.evening.clock(), self.evening.milestone)
        self._tell_of_the_disk()

    def _tell_of_the_disk(self) -> None:
        if bool(problem := self._keeper.problem) != self._unsaved:
            self._unsaved = not self._unsaved
            news = "The evening is not being saved." if problem else "The evening is being saved again."
            log.warning("%s", f"{news} {problem}".strip())
            self.desk.spectator.call(Cue(speech=news))


@contextmanager
def in_background(server: uvicorn.Server, listener: socket.socket) -> Iterator[None]:
    thread = threading.Thread(target=server.run, args=([listener],))
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()
