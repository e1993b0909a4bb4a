"""Writing to a WebSocket without waiting for it.

ASGI's `send` must be awaited, which costs each socket a task and each message a trip round the event loop. Frames
written straight to the transport cost neither, and one frame serves every seat that is sent the same thing.
"""

import asyncio
from functools import lru_cache

from starlette.websockets import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.frames import Close, Frame, Opcode

from everloom.service.watcher import Parting

CLOSE_CODES = {"revoked": 4001, "behind": 1013}
MOST_UNSENT = 8_000_000
"""Bytes that may wait for a slow socket. Past that it is dropped, and catches up when it comes back."""
SECONDS_TO_LEAVE = 30
WORTH_COMPRESSING = 16_000
"""Bytes. A whole page shrinks to a fifth, but for a small patch the work costs more than it saves."""

# Each message is compressed by itself, so that an idle socket holds no buffers for it.
_DEFLATE = ServerPerMessageDeflateFactory(
    server_no_context_takeover=True, client_no_context_takeover=True, compress_settings={"level": 1}
)


class WiredProtocol(WebSocketsSansIOProtocol):
    """Hands itself to the application, in the scope's state."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.app_state = {**self.app_state, "protocol": self}
        self.conn.available_extensions = [_DEFLATE]
        super().connection_made(transport)


class SocketWire:
    """For a socket that has been accepted."""

    def __init__(self, socket: WebSocket) -> None:
        protocol: WiredProtocol = socket.state.protocol
        self._transport, self._extensions = protocol.transport, protocol.conn.extensions

    def send(self, message: bytes) -> None:
        if self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > MOST_UNSENT:
            self.hang_up("behind")
        elif len(message) > WORTH_COMPRESSING:
            self._transport.write(Frame(Opcode.TEXT, message).serialize(mask=False, extensions=self._extensions))
        else:
            self._transport.write(_text_frame(message))

    def hang_up(self, why: Parting) -> None:
        if not self._transport.is_closing():
            self._transport.write(Frame(Opcode.CLOSE, Close(CLOSE_CODES[why], "").serialize()).serialize(mask=False))
            self._transport.close()
            asyncio.get_running_loop().call_later(SECONDS_TO_LEAVE, self._transport.abort)


@lru_cache(1)
def _text_frame(message: bytes) -> bytes:
    return Frame(Opcode.TEXT, message).serialize(mask=False)
