"""The built-in web server."""

import multiprocessing
import os
import socket
import sys
import threading
from collections.abc import Callable
from multiprocessing.process import BaseProcess

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.servers.basehttp import get_internal_wsgi_application
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

# Granian counts idle keep-alive connections against this, and every phone in the room holds one.
CONNECTIONS_PER_WORKER = 4096
THREADS_PER_WORKER = 8
SECONDS_TO_FINISH_REQUESTS = 3


def claimable_address(host: str, port: int) -> str:
    """Return the host's IP address, or raise OSError if the port cannot be had there.

    Granian would share a port with another copy of itself, and each would get half the visitors.
    """
    family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    socket.create_server(address[:2], family=family).close()
    return str(address[0])


def run(address: str, port: int, workers: int, on_start: Callable[[], None]) -> None:
    """Serve until SIGTERM or Ctrl-C."""
    get_internal_wsgi_application()  # a fault shows here, once, and forked workers start warm
    server = Granian(
        settings.WSGI_APPLICATION,  # only a label, since `_load_in_worker` loads it
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        blocking_threads=THREADS_PER_WORKER,
        backlog=CONNECTIONS_PER_WORKER,
        backpressure=CONNECTIONS_PER_WORKER,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH_REQUESTS,
        log_level=LogLevels.error,
    )
    server.on_startup(on_start)
    server.serve(target_loader=_load_in_worker, wrap_loader=False)


def _load_in_worker() -> WSGIHandler:
    # After each query a thread waits this long for one that is rendering. The default is 5 ms.
    sys.setswitchinterval(0.001)
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_exit_with, args=[parent], daemon=True).start()
    return get_internal_wsgi_application()


def _exit_with(parent: BaseProcess) -> None:
    """A worker that outlived a killed server would keep the port from the next one."""
    parent.join()
    os._exit(1)
