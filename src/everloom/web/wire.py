"""A WebSocket that uvicorn has handed over, run on the `websockets` library with no ASGI in between.

Under ASGI an idle socket holds a task, a queue and a dozen stack frames, which is half of a table's memory, and each
message costs a trip round the event loop. Here an idle socket holds none, and sending never waits.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import lru_cache
from http import HTTPStatus
from typing import Any, Protocol, cast

from uvicorn.server import ServerState
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from everloom.service.watcher import Parting
from everloom.web.messages import LARGEST_REQUEST

CLOSE_CODES = {"revoked": 4001, "behind": 1013}
LARGEST_MESSAGE = 4 * LARGEST_REQUEST
"""Room above the limit, so that a message just past it is refused in words."""
MOST_UNSENT = 8_000_000
"""Bytes that may wait for a slow socket. Past that it is dropped, and catches up when it comes back."""
SECONDS_BETWEEN_PINGS = 20
WORTH_COMPRESSING = 16_000
"""Bytes. A whole page shrinks to a fifth, but for a small patch the work costs more than it saves."""

# Each message is compressed by itself, so that an idle socket holds no buffers for it.
_DEFLATE = ServerPerMessageDeflateFactory(
    server_no_context_takeover=True, client_no_context_takeover=True, compress_settings={"level": 1}
)
log = logging.getLogger("everloom")
_library_log = logging.getLogger("everloom.websockets")
_library_log.setLevel(logging.WARNING)  # At its debug level it logs each handshake's headers, tokens and all.


class Listener(Protocol):
    async def hear(self, message: bytes) -> None: ...

    def leave(self) -> None: ...


class SocketWire(asyncio.Protocol):
    """`door` is asked about the handshake. It calls `accept` to let the socket in, and gives whatever will listen."""

    def __init__(
        self,
        door: Callable[["SocketWire", Request], Awaitable[Listener | None]],
        server_state: ServerState,
        **others: Any,
    ) -> None:
        self._door, self._server = door, server_state
        self._protocol = ServerProtocol(extensions=[_DEFLATE], max_size=LARGEST_MESSAGE, logger=_library_log)
        self._listener: Listener | None = None
        self._partial = bytearray()
        self._unheard: list[bytes] = []
        self._is_busy = self._is_silent = False

    # What the table does

    def accept(self, request: Request) -> None:
        self._protocol.send_response(self._protocol.accept(request))
        self._flush()

    def send(self, message: bytes) -> None:
        if not self._is_open:
            return
        if self._transport.get_write_buffer_size() > MOST_UNSENT:
            self.hang_up("behind")
        elif len(message) > WORTH_COMPRESSING:
            self._protocol.send_text(message)
            self._flush()
        else:
            self._transport.write(_text_frame(message))

    def hang_up(self, why: Parting) -> None:
        self._close(CLOSE_CODES[why])

    # What uvicorn and the event loop do

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._server.connections.add(self)  # type: ignore[arg-type]
        self._ping = asyncio.get_running_loop().call_later(SECONDS_BETWEEN_PINGS, self._check_pulse)

    def data_received(self, data: bytes) -> None:
        self._is_silent = False
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Request):
                self._start(event)
            elif isinstance(event, Frame) and event.opcode in DATA_OPCODES:
                self._partial += event.data
                if event.fin:
                    self._unheard.append(bytes(self._partial))
                    self._partial.clear()
        self._flush()
        if self._unheard and self._is_busy:
            self._transport.pause_reading()
        elif self._unheard:
            self._start()

    def connection_lost(self, error: Exception | None) -> None:
        self._server.connections.discard(self)
        self._ping.cancel()
        self._leave()

    def shutdown(self) -> None:
        self._close(CloseCode.SERVICE_RESTART)
        self._transport.close()

    @property
    def _is_open(self) -> bool:
        return self._protocol.state is State.OPEN and not self._transport.is_closing()

    def _start(self, handshake: Request | None = None) -> None:
        self._is_busy = True
        task = asyncio.create_task(self._work(handshake))
        self._server.tasks.add(task)
        task.add_done_callback(self._server.tasks.discard)

    async def _work(self, handshake: Request | None) -> None:
        """One thing at a time, in the order in which they came."""
        try:
            if handshake:
                self._listener = await self._door(self, handshake)
                handshake.headers.clear()
                if self._protocol.state is State.CONNECTING:
                    self._protocol.send_response(self._protocol.reject(HTTPStatus.FORBIDDEN, ""))
                    self._flush()
            while self._unheard and self._listener and self._is_open:
                await self._listener.hear(self._unheard.pop(0))
        except Exception:
            log.exception("A socket failed")
            self._transport.abort()
        self._unheard.clear()
        self._is_busy = False
        if self._transport.is_closing():
            self._leave()
        else:
            self._transport.resume_reading()

    def _leave(self) -> None:
        listener, self._listener = self._listener, None
        if listener:
            listener.leave()

    def _close(self, code: int) -> None:
        if self._is_open:
            self._protocol.send_close(code)
            self._flush()

    def _flush(self) -> None:
        """The library asks for the connection to be closed by giving nothing to write."""
        for data in self._protocol.data_to_send():
            if not data:
                self._transport.close()
            elif not self._transport.is_closing():
                self._transport.write(data)

    def _check_pulse(self) -> None:
        """A socket that has not answered the last ping, or has not gone when told to, is cut off."""
        if self._is_silent:
            self._transport.abort()
            return
        self._is_silent = True
        self._ping = asyncio.get_running_loop().call_later(SECONDS_BETWEEN_PINGS, self._check_pulse)
        if self._is_open:
            self._protocol.send_ping(b"")
            self._flush()


@lru_cache(1)
def _text_frame(message: bytes) -> bytes:
    """One frame serves every seat that is sent the same thing."""
    return Frame(Opcode.TEXT, message).serialize(mask=False)
