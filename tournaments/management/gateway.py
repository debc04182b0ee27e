"""Hands requests to Django's threads, but only once they have arrived whole.

Under Granian's own WSGI a thread reads the body, so a few phones that lose the Wi-Fi in the middle
of a POST would hold every thread. Here a body is awaited in the event loop, which costs no thread.
"""

import asyncio
import time
from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import closing, suppress
from io import BytesIO
from typing import Any, NamedTuple

from django.core.exceptions import SuspiciousOperation
from django.core.handlers.wsgi import WSGIRequest
from django.db import close_old_connections
from django.http import StreamingHttpResponse
from granian.rsgi import ProtocolClosed, ProtocolError, Scope  # type: ignore[attr-defined]

from tournaments.management.lanes import Lanes
from tournaments.web.live.kept import ARRIVED, Page, kept_for

MEGABYTE = 1024 * 1024
# The largest file that the site takes, a tournament's, with room for the form around it.
LARGEST_BODY = 21 * MEGABYTE
SILENCE_SECONDS = 60  # after which a body is given up
# Many clients read no answer until they have sent everything, so this much is read and dropped.
LARGEST_HEARD_OUT = 64 * MEGABYTE
# All the bodies that are on their way share this much memory. A form never has to wait for room.
ROOM_FOR_BODIES = 128 * MEGABYTE
LARGEST_FORM = 32 * 1024

Headers = list[tuple[str, str]]
Answer = tuple[int, Headers, bytes]


class NoRoomError(Exception):
    pass


class Stream(NamedTuple):
    """Sends an answer of unknown length from the thread that is making it."""

    protocol: Any
    loop: asyncio.AbstractEventLoop

    def send(self, headers: Headers, pieces: Iterable[bytes]) -> None:
        """It stops if the reader has gone, or has stalled."""

        async def deliver(piece: bytes) -> None:
            await asyncio.wait_for(transport.send_bytes(piece), SILENCE_SECONDS)

        with suppress(TimeoutError, ProtocolClosed, ProtocolError):
            transport = self.protocol.response_stream(200, headers)
            for piece in pieces:
                asyncio.run_coroutine_threadsafe(deliver(piece), self.loop).result()


class Gateway:
    """An RSGI application around a WSGI one."""

    def __init__(self, application: Any) -> None:
        self.application = application
        self.lanes = Lanes()
        self.room = ROOM_FOR_BODIES
        self._next_check: dict[Page, asyncio.Task[bool]] = {}
        self._checking = asyncio.Lock()

    async def __call__(self, scope: Scope, protocol: Any) -> None:
        environ, pieces = _environ(scope), list[bytes]()
        try:
            if "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ:
                await self._receive(protocol, environ, pieces)
            environ["wsgi.input"] = BytesIO(b"".join(pieces))
            loop, threads = asyncio.get_running_loop(), self.lanes.for_request(environ)
            answer = await self._unchanged(environ, threads) or await loop.run_in_executor(
                threads, self._answer, environ, Stream(protocol, loop)
            )
        except NoRoomError:
            answer = 503, [("Retry-After", "10"), ("Connection", "close")], b""
        except (TimeoutError, EOFError, ProtocolClosed, ProtocolError):
            answer = 408, [("Connection", "close")], b""
        finally:
            self.room += sum(map(len, pieces))
        if answer:
            with suppress(ProtocolClosed):
                protocol.response_bytes(*answer)

    async def _unchanged(self, environ: dict[str, Any], threads: Executor) -> Answer | None:
        """A crowd shares one thread and one query, begun after the last of them came."""
        if not (kept := kept_for(request := WSGIRequest(environ))):
            return None
        address, page = kept
        if not address.rendering.locked():
            if page not in self._next_check:
                self._next_check[page] = asyncio.create_task(self._check(page, threads))
            if not await asyncio.shield(self._next_check[page]):
                return None
        with suppress(SuspiciousOperation):  # Django refuses it
            status, headers, body = page.reply(request, address.headers)
            return status, list(headers.items()), body
        return None

    async def _check(self, page: Page, threads: Executor) -> bool:
        async with self._checking:
            del self._next_check[page]
            return await asyncio.get_running_loop().run_in_executor(threads, _holds, page)

    async def _receive(self, protocol: Any, environ: dict[str, Any], pieces: list[bytes]) -> None:
        """Of a body that is too large only the length is passed on, for Django to refuse."""
        stated, length = int(environ.get("CONTENT_LENGTH", 0)), 0
        async with asyncio.timeout(SILENCE_SECONDS) as silence:
            async for piece in protocol:
                silence.reschedule(asyncio.get_running_loop().time() + SILENCE_SECONDS)
                length += len(piece)
                if max(stated, length) > LARGEST_HEARD_OUT:
                    break
                if max(stated, length) <= LARGEST_BODY:
                    pieces.append(piece)
                    self.room -= len(piece)
                    if self.room < 0 and length > LARGEST_FORM:
                        raise NoRoomError
        if length < stated <= LARGEST_HEARD_OUT:
            raise EOFError
        environ["CONTENT_LENGTH"] = str(max(stated, length))

    def _answer(self, environ: dict[str, Any], stream: Stream) -> Answer | None:
        """None if it has been streamed."""
        started: list[Any] = []
        response: Iterable[bytes] = self.application(environ, lambda *head: started.extend(head))
        status, headers = int(started[0][:3]), started[1]
        with closing(response):  # type: ignore[type-var]
            if isinstance(response, StreamingHttpResponse) and _lacks_length(response):
                stream.send(headers, response)
                return None
            return status, headers, b"".join(response)


def _holds(page: Page) -> bool:
    try:
        return bool(page.stamp.holds())
    finally:
        close_old_connections()  # as the end of a request does


def _lacks_length(response: StreamingHttpResponse) -> bool:
    return response.status_code == 200 and not response.has_header("Content-Length")


def _environ(scope: Scope) -> dict[str, Any]:
    host, _, port = scope.server.rpartition(":")
    environ: dict[str, Any] = {
        "REQUEST_METHOD": scope.method,
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string,
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "wsgi.url_scheme": scope.scheme,
        ARRIVED: time.perf_counter(),
    }
    for name, value in scope.headers.items():
        if "_" in name:  # it could pass for a header that the proxy sets
            continue
        key = name.upper().replace("-", "_")
        key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
        joint = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = environ[key] + joint + value if key in environ and key[0] == "H" else value
    return environ
