"""Keeping several servers in step. A nudge makes that quick, and looking for oneself makes it sure."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import TYPE_CHECKING

from everloom.kernel import Refusal
from everloom.store import Peers, Store, StoreError

if TYPE_CHECKING:
    from everloom.service.live_table import LiveTable

ROUND_SECONDS = 2.0
"""How often every watched table is checked, nudge or no nudge."""
PRESENCE_ROUNDS = 4
"""How long the seats on a server that has died still count as here."""
AT_ONCE = 500


class _Pending:
    """Campaigns that want seeing to. Those that come up while one lot is being dealt with make the next lot."""

    def __init__(self) -> None:
        self._campaigns: set[str] = set()
        self._any = asyncio.Event()

    def add(self, campaign: str) -> None:
        self._campaigns.add(campaign)
        self._any.set()

    async def take(self) -> list[str]:
        await self._any.wait()
        taken = [self._campaigns.pop() for _ in range(min(AT_ONCE, len(self._campaigns)))]
        if not self._campaigns:
            self._any.clear()
        return taken


class Relay:
    def __init__(self, store: Store, peers: Peers, live: Callable[[], Mapping[str, LiveTable]]) -> None:
        self._store, self._peers, self._live = store, peers, live
        self._to_nudge, self._to_post, self._to_check = _Pending(), _Pending(), _Pending()
        self._seats: dict[str, frozenset[str]] = {}
        self._catching_up: dict[str, asyncio.Task[None]] = {}
        self._moved: set[str] = set()

    def nudge(self, campaign: str) -> None:
        self._to_nudge.add(campaign)

    def post(self, campaign: str, seats: frozenset[str]) -> None:
        """Someone has come to, or gone from, this server."""
        self._seats[campaign] = seats
        self._moved.add(campaign)
        self._to_post.add(campaign)
        self._to_check.add(campaign)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as jobs:
            jobs.create_task(self._peers.listen(self._to_check.add))
            for job in (self._go_round, self._send_nudges, self._send_presence, self._check):
                jobs.create_task(_forever(job))

    async def _go_round(self) -> None:
        await asyncio.sleep(ROUND_SECONDS)
        for campaign, table in self._live().items():
            if table.gathering.watchers:
                self._seats[campaign] = table.gathering.on_this_server
                self._to_post.add(campaign)
                self._to_check.add(campaign)

    async def _send_nudges(self) -> None:
        await self._peers.nudge(await self._to_nudge.take())

    async def _send_presence(self) -> None:
        here = {campaign: self._seats.pop(campaign) for campaign in await self._to_post.take()}
        moved = self._moved & here.keys()
        self._moved -= moved
        await self._peers.post_presence(here, ROUND_SECONDS * PRESENCE_ROUNDS)
        for campaign in moved:
            self.nudge(campaign)

    async def _check(self) -> None:
        due, live = await self._to_check.take(), self._live()
        watched = {each: live[each] for each in due if each in live and live[each].gathering.watchers}
        if not watched:
            return
        listings = {listing.id: listing for listing in await self._store.listings(list(watched))}
        for campaign, table in watched.items():
            if table.is_behind(listings.get(campaign)):
                self._catch_up(table)
        elsewhere = await self._peers.presence(watched)
        for campaign, table in watched.items():
            table.gathering.hear_of(elsewhere.get(campaign, frozenset()))

    def _catch_up(self, table: LiveTable) -> None:
        """Each table does so by itself, so that one with far to go holds up no other."""

        async def catch_up() -> None:
            try:
                await table.catch_up()
                self._to_check.add(table.id)  # A nudge may have come meanwhile.
            except StoreError:
                pass
            except Refusal:
                table.gathering.disperse("behind")
            finally:
                del self._catching_up[table.id]

        if table.id not in self._catching_up:
            self._catching_up[table.id] = asyncio.create_task(catch_up())


async def _forever(job: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await job()
        except StoreError:
            pass  # The next round makes up for it.
        except Exception:
            logging.getLogger("everloom").exception("Keeping in step with the other servers failed")
