"""Running the site on uvicorn."""

import asyncio
import gc
import socket
from collections.abc import Callable

import uvicorn

from everloom.web.app import application
from everloom.web.messages import LARGEST_REQUEST
from everloom.web.site import Site
from everloom.web.wire import WiredProtocol


class Server(uvicorn.Server):
    def __init__(self, site: Site, on_start: Callable[[], None] = lambda: None) -> None:
        config = uvicorn.Config(
            application(site),
            lifespan="off",
            access_log=False,
            log_level="warning",
            server_header=False,
            timeout_graceful_shutdown=2,
            ws=WiredProtocol,
            # Room above the limit, so that a message just past it is refused in words.
            ws_max_size=4 * LARGEST_REQUEST,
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
    """What is loaded by now lives for good, and a table makes few cycles: rarer collections mean no long pauses."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
