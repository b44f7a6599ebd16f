"""What every request passes through: the origin check, the browser's policies, and limits on what is read."""

import asyncio
from collections.abc import Awaitable, Callable

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arsses.errors import UserError
from arsses.hub.web.evening import Evening
from arsses.hub.web.limits import MOST_MESSAGE_BYTES, SLOWEST_REQUEST_S, Refusal
from arsses.hub.web.lobby import same_secret

Endpoint = Callable[[Request], Awaitable[Response]]

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guarded:
    """Refuses other sites' pages, and gives every answer the policies."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policies(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if scope["type"] == "lifespan" or _is_own(scope):
            await self._app(scope, receive, send_with_policies)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse("Another site's page may not call the hub.", 403)(
                scope, receive, send_with_policies
            )


def _is_own(scope: Scope) -> bool:
    """A browser names the origin of every socket and POST, and of no page that it is sent to."""
    headers = Headers(scope=scope)
    if "origin" not in headers:
        return bool(scope["type"] == "http")
    return headers["origin"] == f"https://{headers.get('host')}"


def bearer(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


def host_only(evening: Evening, endpoint: Endpoint) -> Endpoint:
    """The endpoint, for requests that bear the host's token."""

    async def guarded(request: Request) -> Response:
        if not same_secret(bearer(request), evening.host_token):
            raise Refusal(403, "Only the host may do that: open the console's address that the hub printed.")
        return await endpoint(request)

    return guarded


async def body_of(request: Request, most_bytes: int = MOST_MESSAGE_BYTES) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(SLOWEST_REQUEST_S):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most_bytes:
                    raise Refusal(413, f"A message may have {most_bytes} bytes.")
    except (TimeoutError, ClientDisconnect):
        raise Refusal(408, "The request was not finished.") from None
    return bytes(body)


async def refuse(_: Request, error: Exception) -> Response:
    assert isinstance(error, Refusal | UserError)
    return (
        PlainTextResponse(error.reason, error.status)
        if isinstance(error, Refusal)
        else PlainTextResponse(str(error), 400)
    )
