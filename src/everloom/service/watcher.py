"""Someone who is following a table as it changes."""

import asyncio
from collections import deque
from collections.abc import Set
from typing import Literal

from everloom.common.seating import Pass
from everloom.kernel import State, View
from everloom.service.news import Change, News
from everloom.service.seat_json import what_changed, whole_view

MOST_UNSENT = 8_000_000
"""Characters that may wait for a slow socket. Past that it is dropped, and catches up when it comes back."""

Parting = Literal["revoked", "behind"]


class Watcher:
    """Messages wait in an outbox of its own, so that the table never waits for a socket."""

    def __init__(self, ticket: Pass) -> None:
        self.ticket = ticket
        self.seats = {ticket.seat} if ticket.seat else set()
        """The seats that count as here while it watches."""
        self.parting: Parting | None = None
        self.view: View
        self._outbox: deque[str] = deque()
        self._unsent = 0
        self._is_muted = False
        self._stirred: asyncio.Future[None] | None = None

    def show_all(self, here: Set[str]) -> None:
        self.post(whole_view(self.view).decode())

    def show_news(self, news: News, change: Change) -> None:
        if news:
            self.post(what_changed(news))

    def show_presence(self, here: Set[str]) -> None:
        """Someone has come or gone."""

    def start(self, state: State, here: Set[str]) -> None:
        self.view = View(state, self.ticket.seat)
        self.show_all(here)

    def start_over(self, state: State, here: Set[str], changed_for: Set[str]) -> None:
        """A seat for which nothing has changed is sent nothing."""
        self._is_muted = changed_for.isdisjoint(self.view.badges)
        self.start(state, here)
        self._is_muted = False

    def tell(self, state: State, change: Change, here: Set[str]) -> None:
        if self.parting:
            return
        if self.ticket.id not in state.entries:
            self.part("revoked")
        elif change.reseats and not self.view.sees_as(View(state, self.ticket.seat)):
            self.start(state, here)
        else:
            self.show_news(change.news_for(self.view), change)

    def post(self, message: str) -> None:
        if self._unsent > MOST_UNSENT:
            self.part("behind")
        elif not (self.parting or self._is_muted):
            self._outbox.append(message)
            self._unsent += len(message)
            self._stir()

    def part(self, why: Parting) -> None:
        self.parting = self.parting or why
        self._outbox.clear()
        self._stir()

    async def next_message(self) -> str | None:
        """None once it has been parted from the table."""
        while not self._outbox:
            if self.parting:
                return None
            self._stirred = asyncio.get_running_loop().create_future()
            await self._stirred
        message = self._outbox.popleft()
        self._unsent -= len(message)
        return message

    def _stir(self) -> None:
        if self._stirred and not self._stirred.done():
            self._stirred.set_result(None)
