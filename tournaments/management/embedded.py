"""The web server inside this very process, for `open` and for `serve` with one web process.

Granian's own main process would hold a second copy of the program, and on Windows it waits in a
way that Ctrl-C cannot interrupt.
"""

import asyncio
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress

from django.conf import settings
from granian.server.embed import Server

from tournaments.laptop.backups.scheduler import start_backups
from tournaments.laptop.database import put_away
from tournaments.management import server
from tournaments.publishing import job as publishing
from tournaments.publishing.quitting import send_what_waits
from tournaments.web import jobs

STARTING_SECONDS = 30


class Site:
    """Listens on one address for good, and on another for as long as phones are let in."""

    def __init__(self, port: int) -> None:
        self.port, self._gateway = port, server.gateway()
        self._listeners: dict[str, tuple[Server, Future[None]]] = {}
        self._for_phones: str | None = None
        self._changing = threading.Lock()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, name="server", daemon=True).start()

    def listen(self, address: str) -> None:
        """May raise OSError."""
        server.claimable_address(address, self.port)
        listener = Server(self._gateway, address=address, port=self.port, **server.OPTIONS)
        serving = asyncio.run_coroutine_threadsafe(listener.serve(), self._loop)
        self._listeners[address] = listener, serving
        deadline = time.monotonic() + STARTING_SECONDS
        while not _answers(address, self.port):
            if serving.done() or time.monotonic() > deadline:
                del self._listeners[address]
                raise OSError(f"{address}:{self.port}: {serving.done() and serving.exception()}")
            time.sleep(0.05)

    def listen_for_phones(self, address: str | None) -> None:
        with self._changing:
            if address == self._for_phones:
                return
            if self._for_phones:
                self._stop(self._for_phones)
                settings.ALLOWED_HOSTS.remove("*")
                self._for_phones = None
            if address:
                self.listen(address)
                settings.ALLOWED_HOSTS.append("*")
                self._for_phones = address

    def close(self) -> None:
        for address in list(self._listeners):
            self._stop(address)
        self._gateway.lanes.close()

    def _stop(self, address: str) -> None:
        listener, serving = self._listeners.pop(address)
        self._loop.call_soon_threadsafe(listener.stop)
        with suppress(TimeoutError):  # a phone has stalled in the middle of a request
            serving.result(server.SECONDS_TO_FINISH_REQUESTS + 1)


@contextmanager
def serving(address: str, port: int, warn: Callable[[str], None]) -> Iterator[Site]:
    """`warn` is told what could not be published on quitting."""
    server.allow_many_connections()
    site = Site(port)
    site.listen(address)
    scheduler = start_backups()
    try:
        yield site
    finally:
        site.close()
        jobs.runner.stop()
        publishing.runner.stop()
        if unsent := send_what_waits():
            warn(unsent)
        scheduler.stop()
        put_away()


@contextmanager
def asked_to_stop() -> Iterator[threading.Event]:
    """Set by Ctrl-C, by a signal, or by closing the console. Wait for it with a timeout."""
    asked, done = threading.Event(), threading.Event()
    under_nohup = sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
    for name in ("SIGINT", "SIGTERM", "SIGBREAK", *([] if under_nohup else ["SIGHUP"])):
        if number := getattr(signal, name, None):
            signal.signal(number, lambda *_signal: asked.set())
    if sys.platform == "win32":
        import ctypes

        @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)
        def on_console_event(event: int) -> int:
            asked.set()
            return done.wait()  # once this returns, Windows may end the process

        ctypes.windll.kernel32.SetConsoleCtrlHandler(on_console_event, True)
    try:
        yield asked
    finally:
        done.set()


def _answers(address: str, port: int) -> bool:
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    with suppress(OSError), socket.create_connection((address, port), timeout=1):
        return True
    return False
