"""Runs the product on granian, in this one process, tuned for a laptop and a full hall."""

import asyncio
import gc
import os
import signal
import socket
import sys
from importlib import import_module

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server.embed import Server

from tournament.jobs.dispatch import start_working
from tournament.jobs.timekeeping import start_timekeeping
from tournament.server.gateway import Gateway

# Every screen in the hall holds a connection open, and granian counts the idle ones too.
CONNECTIONS = 4096
# For pages, and on PostgreSQL as many for the tables' writes. Python runs one thread at a time, so
# more of them only make each request wait longer.
THREADS = 2
# A hand lets go of the GIL at every call to the database, and each time waits this long for a busy
# thread to give it back. Python's own 5 ms would add up to most of a second.
SWITCH_SECONDS = 0.0002
SECONDS_TO_FINISH = 5


def claim_port(address: str, port: int) -> None:
    """Raise `OSError` if the port is taken. Granian would share it with another copy, silently."""
    # Windows and macOS let a server on every address start beside one on localhost.
    usual = ["127.0.0.1", "0.0.0.0"]
    for each in usual if address in usual else [address]:
        with socket.socket() as probe:
            # Without it, a port stays taken for a minute. On Windows it means something else.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
            probe.bind((each, port))


def run_server(address: str, port: int) -> None:
    _allow_many_open_files()
    connections.close_all()
    gateway = Gateway(WSGIHandler(), threads=THREADS, most_waiting=CONNECTIONS)
    # Django would leave this to the first request.
    import_module(settings.ROOT_URLCONF)
    # What is loaded by now stays for good. A collection that walked it would stall the hall.
    gc.collect()
    gc.freeze()
    sys.setswitchinterval(SWITCH_SECONDS)
    if not settings.REDIS_URL:
        start_working()
    start_timekeeping()
    server = Server(
        gateway,
        address=address,
        port=port,
        interface=Interfaces.RSGI,
        http=HTTPModes.http1,
        backlog=CONNECTIONS,
        backpressure=CONNECTIONS,
        websockets=False,
        runtime_blocking_threads=THREADS,
        log_level=LogLevels.error,
        # With no handler of its own, granian logs through ours, which leaves out secrets.
        log_dictconfig={"loggers": {}},
    )
    asyncio.run(_serve_until_told_to_stop(server, gateway))


async def _serve_until_told_to_stop(server: Server, gateway: Gateway) -> None:
    loop, told = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        if sys.platform == "win32":
            signal.signal(number, lambda *_details: loop.call_soon_threadsafe(told.set))
        else:
            loop.add_signal_handler(number, told.set)
    serving, waiting = asyncio.create_task(server.serve()), asyncio.create_task(told.wait())
    await asyncio.wait([serving, waiting], return_when=asyncio.FIRST_COMPLETED)
    if serving.done():
        raise OSError(f"granian has stopped: {serving.exception() or 'see the log'}")
    server.stop()  # type: ignore[no-untyped-call]
    gateway.stop_waiting()
    await asyncio.wait([serving], timeout=SECONDS_TO_FINISH)
    # Python would wait for a thread that is stuck. Whatever was acknowledged is on the disk.
    os._exit(0)


def _allow_many_open_files() -> None:
    """Each connection is an open file, and macOS starts a process with room for 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * CONNECTIONS if hard == resource.RLIM_INFINITY else min(2 * CONNECTIONS, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
