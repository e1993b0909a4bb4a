"""Running the site on uvicorn."""

import asyncio
import gc
import socket
from collections.abc import Callable
from functools import partial
from typing import cast

import uvicorn

from everloom.web.app import application
from everloom.web.site import Site
from everloom.web.sockets import door
from everloom.web.wire import SocketWire


class Server(uvicorn.Server):
    def __init__(self, site: Site, on_start: Callable[[], None] = lambda: None) -> None:
        app = application(site)
        config = uvicorn.Config(
            app,
            lifespan="off",
            access_log=False,
            log_level="warning",
            server_header=False,
            timeout_graceful_shutdown=2,
            ws=cast(type[asyncio.Protocol], partial(SocketWire, partial(door, app))),
        )
        super().__init__(config)
        self._site = site
        self._on_start = on_start
        self._tending: asyncio.Task[None]
        site.network.serve_on = self._serve_on

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._tending = asyncio.create_task(self._site.tables.tend())
        self._on_start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
        self._tending.cancel()
        await asyncio.wait([self._tending])
        await self._site.tables.store.close()

    async def _serve_on(self, listener: socket.socket) -> None:
        running = self.servers
        await super().startup([listener])
        self.servers += running


def settle_memory() -> None:
    """What is loaded by now lives for good, and a table makes no cycles: rarer collections mean no long pauses.

    Closed connections do leave some, so the older generations must still get their turn.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 2, 2)
