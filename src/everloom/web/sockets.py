"""The live sockets. Both take the same actions: one answers in JSON, the other in fragments of the page."""

import asyncio
import logging
from collections.abc import Set

import msgspec
from msgspec.json import encode
from starlette.websockets import WebSocket

from everloom.common.seating import Pass
from everloom.kernel import Refusal, Request
from everloom.service.access import NotAdmitted
from everloom.service.live_table import LiveTable
from everloom.service.news import Change, News
from everloom.service.watcher import Watcher, Wire
from everloom.store import StoreError
from everloom.web.messages import check_size, decoded, refusal_json
from everloom.web.screen import Patch, Screen
from everloom.web.site import device, seated
from everloom.web.ui import Room
from everloom.web.wire import CLOSE_CODES, SocketWire

PAUSE_AFTER_REFUSAL = 0.005
"""Seconds. A refusal waits for nothing else, so without this a flood of them would keep the server to itself."""

log = logging.getLogger("everloom")


class PageWatcher(Watcher):
    def __init__(self, ticket: Pass, wire: Wire, on_device: tuple[str, ...]) -> None:
        super().__init__(ticket, wire)
        self.seats.update(on_device)
        self._on_device = on_device
        self._screen: Screen

    def show_all(self, here: Set[str]) -> None:
        self._screen = Screen(self.view, Room(here, self._on_device))
        games = [game.name for game in self.view.games]
        self.post(encode({"world": self.view.world, "games": " ".join(games).strip(), "patches": self._screen.whole()}))

    def show_news(self, news: News, change: Change) -> None:
        self._patch(self._screen.after(news, change.drawn))

    def show_presence(self, here: Set[str]) -> None:
        self._patch(self._screen.with_presence(here))

    def _patch(self, patches: list[Patch]) -> None:
        if patches:
            self.post(encode({"patches": patches}))


async def json_socket(socket: WebSocket) -> None:
    """Sends the view, then what changes. Takes the same messages as `act`, and answers each with its `request_id`."""
    try:
        table, ticket = await seated(socket)
    except (Refusal, StoreError):
        await socket.close()
        return
    await socket.accept()
    await _serve(socket, table, Watcher(ticket, SocketWire(socket)))


async def page_socket(socket: WebSocket) -> None:
    """It is accepted even to be refused, as a browser can only read a close code from an open socket."""
    await socket.accept()
    try:
        table, ticket = await seated(socket)
    except (Refusal, StoreError) as error:
        await socket.close(CLOSE_CODES["revoked" if isinstance(error, NotAdmitted) else "behind"])
        return
    on_device = tuple(held.seat for held in table.tickets(device(socket))) if ticket.seat else ()
    await _serve(socket, table, PageWatcher(ticket, SocketWire(socket), on_device))


async def _serve(socket: WebSocket, table: LiveTable, watcher: Watcher) -> None:
    try:
        table.watch(watcher)
        while not watcher.parting and (message := await socket.receive())["type"] == "websocket.receive":
            answer = await _answer(table, watcher.ticket, message.get("text") or message.get("bytes") or "")
            watcher.post(encode(answer))
            if "error" in answer:
                await asyncio.sleep(PAUSE_AFTER_REFUSAL)
    except NotAdmitted:
        watcher.part("revoked")
    finally:
        table.leave(watcher)


class _Envelope(msgspec.Struct):
    request_id: object = ""


async def _answer(table: LiveTable, ticket: Pass, message: str | bytes) -> dict[str, object]:
    try:
        check_size(len(message))
        request = decoded(message, Request)
        await table.act(ticket, request)
    except (Refusal, StoreError) as error:
        return {"request_id": _request_id(message), **refusal_json(error)}
    except Exception:
        log.exception("An action failed")
        return {
            "request_id": _request_id(message),
            "error": "Something went wrong on the server, and nothing was changed.",
        }
    return {"request_id": request.request_id, "ok": True}


def _request_id(message: str | bytes) -> object:
    try:
        return decoded(message, _Envelope).request_id
    except Refusal:
        return ""
