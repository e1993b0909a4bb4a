"""All the campaigns on a server: founding them, opening them, and letting idle ones go."""

import asyncio
import time
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from everloom.common.seating import Invite, admit, found_campaign, take_seat
from everloom.kernel import Library, Outside, Play, State
from everloom.service.access import ACTIONS_A_SECOND, NotAdmitted, digest
from everloom.service.live_table import LiveTable
from everloom.service.outside import SYSTEM
from everloom.store import Listing, Store

IDLE_SECONDS = 120


class Founded(NamedTuple):
    campaign: str
    invite: str
    seats: list[str]
    """The GM's, then any others."""


class Tables:
    def __init__(self, store: Store, library: Library, outside: Outside = SYSTEM, rate: int = ACTIONS_A_SECOND) -> None:
        self.store = store
        self.library = library
        self._outside = outside
        self._rate = rate
        self._live: dict[str, LiveTable] = {}

    async def found(
        self, game: str, title: str, name: str, token: str, *, ready_made: bool = False, company: Sequence[str] = ()
    ) -> Founded:
        """Start a campaign whose GM holds `token`. With `company`, that token holds those seats too."""
        play = Play(State(self.library), "", self._outside)
        gm = found_campaign(play, self.library.game(game), title, name, ready_made=ready_made)
        play = play.within(gm.world)
        play.change(play.campaign, alone=bool(company))
        seats = [gm.id, *(take_seat(play, each).id for each in company)]
        for seat in seats:
            admit(play, seat, digest(token))
        listing = Listing(self._outside.new_id(), play.campaign.title, game, play.now)
        await self.store.create(listing, msgspec.json.encode(play.commit("found")))
        return Founded(listing.id, f"{listing.id}-{play.one(Invite).secret}", seats)

    async def open(self, campaign: str) -> LiveTable:
        if not (campaign.isascii() and campaign.isalnum()):
            raise NotAdmitted
        if campaign not in self._live:
            self._live[campaign] = LiveTable(campaign, self.store, self.library, self._outside, self._rate)
        table = self._live[campaign]
        table.used_at = time.monotonic()
        await table.load()
        if not table.state.seq:
            self._live.pop(campaign, None)
            raise NotAdmitted
        return table

    async def tend(self) -> None:
        """Run for as long as the server does."""
        while True:
            await asyncio.sleep(IDLE_SECONDS / 4)
            self.let_go(time.monotonic() - IDLE_SECONDS)

    def let_go(self, unused_since: float) -> None:
        self._live = {key: table for key, table in self._live.items() if table.watchers or table.used_at > unused_since}
