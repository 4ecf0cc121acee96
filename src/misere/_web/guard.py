"""What every request must pass before it reaches a route, and the headers of every response."""

from __future__ import annotations

import asyncio
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from misere._web.settings import MOST_BYTES, MOST_REQUESTS, SECONDS_TO_SEND

_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-cache"),  # Or a browser might mix the files of two versions.
]


class _Refusal(Exception):
    def __init__(self, status: int, why: str) -> None:
        headers = {"Retry-After": "1"} if status == 503 else None
        self.response = JSONResponse({"error": why}, status, headers)


_TOO_LARGE = 413, f"a request may have at most {MOST_BYTES >> 20} MB"


class Guard:
    """If `hosts` are given, a request must name one of them.

    Otherwise a foreign site could point its own name at this machine, and read the answers.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str] | None) -> None:
        self._app, self._hosts = app, hosts
        self._requests = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        # The page's own files are not counted: a whole class may load them in the same second.
        is_counted = scope["path"].startswith("/api/")
        self._requests += is_counted
        try:
            self._check(scope, is_counted)
            unread = [await _whole_body(receive)]
            await self._app(scope, replay, send_with_headers)
        except _Refusal as refusal:
            await refusal.response(scope, receive, send_with_headers)
        finally:
            self._requests -= is_counted

    def _check(self, scope: Scope, is_counted: bool) -> None:
        headers = Headers(scope=scope)
        if self._hosts is not None and _host_name(headers.get("host", "")) not in self._hosts:
            raise _Refusal(403, "this server answers only to localhost; see misere serve --help")
        if is_counted and self._requests > MOST_REQUESTS:
            raise _Refusal(503, f"the server already has {MOST_REQUESTS} requests; try again")
        if int(headers.get("content-length", 0)) > MOST_BYTES:
            raise _Refusal(*_TOO_LARGE)
        # A foreign page may post a form anywhere, but needs the server's leave to post JSON.
        kind = headers.get("content-type", "").partition(";")[0].strip().lower()
        if scope["method"] == "POST" and kind != "application/json":
            raise _Refusal(415, "send JSON, with the header Content-Type: application/json")


def _host_name(header: str) -> str | None:
    try:
        return None if "@" in header else urlsplit(f"//{header}").hostname
    except ValueError:
        return None


async def _whole_body(receive: Receive) -> Message:
    body = bytearray()
    try:
        async with asyncio.timeout(SECONDS_TO_SEND):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > MOST_BYTES:
                    raise _Refusal(*_TOO_LARGE)
                if not message.get("more_body"):
                    return {"type": "http.request", "body": bytes(body)}
    except TimeoutError:
        pass
    raise _Refusal(408, f"the request did not arrive whole within {SECONDS_TO_SEND} s")
