"""One campaign, open in memory. It takes one action at a time, and tells nobody until that is stored."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import msgspec

from everloom.common.seating import Pass
from everloom.kernel import Commit, Library, Outside, Play, Refusal, Request, State, View, act
from everloom.kernel.acting import request_key
from everloom.service.access import NotAdmitted, Pace, digest
from everloom.service.news import Change
from everloom.service.watcher import Watcher
from everloom.store import Store, StoreError

T = TypeVar("T")

SNAPSHOT_EVERY = 500
PAGE = 500
LONGEST_REQUEST_ID = 100

log = logging.getLogger("everloom")
_encode = msgspec.json.Encoder().encode


class LiveTable:
    def __init__(self, campaign: str, store: Store, library: Library, outside: Outside, rate: int) -> None:
        self.id = campaign
        self.state = State(library)
        self.pace = Pace(rate)
        self.watchers: set[Watcher] = set()
        self.here: frozenset[str] = frozenset()
        self.used_at = time.monotonic()
        self._store = store
        self._outside = outside
        self._turn = asyncio.Lock()

    async def load(self) -> None:
        """Read the campaign in, unless that has been done."""
        if self.state.seq:
            return
        async with self._turn:
            if self.state.seq:
                return
            state, library = State(self.state.library), self.state.library
            if stored := await self._store.snapshot(self.id):
                with suppress(msgspec.DecodeError):  # A snapshot is only a cache.
                    state = State.restored(library, library.snapshots.decode(stored))
            while commits := await self._commits_after(state.seq):
                for commit in commits:
                    state.apply(commit)
            self.state = state

    # Who is asking

    def tickets(self, token: str) -> list[Pass]:
        """The passes that a token holds here. One device can hold several seats."""
        wanted = digest(token)
        passes = (entry.record for entry in self.state.drawer("", Pass).values())
        return [held for held in passes if isinstance(held, Pass) and held.digest == wanted]

    def ticket(self, token: str, seat: str | None = None) -> Pass:
        for held in self.tickets(token):
            if not held.once and seat in (None, held.seat):
                return held
        raise NotAdmitted

    def view(self, ticket: Pass) -> View:
        return View(self.state, ticket.seat)

    def view_for_all(self) -> View:
        return View(self.state, "")

    # Acting

    async def act(self, ticket: Pass, request: Request) -> None:
        """Return once the action is on disk, whether this call or an earlier one with the same id put it there."""
        self.pace.step(ticket.seat)
        if len(request.request_id) > LONGEST_REQUEST_ID or not request.request_id.isprintable():
            raise Refusal(f"A request id can be {LONGEST_REQUEST_ID} printable characters at most.")
        async with self._turn:
            while True:
                self._check(ticket)
                try:
                    commit = act(self.state, ticket.seat, request, self._outside)
                except Refusal:
                    if await self._has_seen(request_key(ticket.seat, request)):
                        return
                    if await self._has_seen(request_key(ticket.seat, request, anonymous=True)):
                        return
                    raise
                if await self._save(commit) or await self._has_seen(commit.request):
                    return

    async def arrange(self, action: str, work: Callable[[Play], T], by: Pass | None = None, *, label: str = "") -> T:
        """Do something that is no seat's action, such as seating a newcomer. With a `label`, moves can rest on it."""
        async with self._turn:
            while True:
                if by:
                    self._check(by)
                play = Play(self.state, by.seat if by else "", self._outside)
                outcome = work(play)
                if await self._save(play.commit(action, label=label, final=True)):
                    return outcome

    def _check(self, ticket: Pass) -> None:
        if ticket.id not in self.state.entries:
            raise NotAdmitted

    async def _has_seen(self, request: str) -> bool:
        return bool(request) and await self._store.has_request(self.id, request)

    async def _save(self, commit: Commit) -> bool:
        """False if the store already had something in its place, which has now been caught up with."""
        self.used_at = time.monotonic()
        if not await self._store.append(self.id, commit.seq, commit.request, _encode(commit)):
            if not await self._catch_up() and not await self._has_seen(commit.request):
                raise NotAdmitted("This campaign is no longer here.")
            return False
        self._announce(commit)
        if commit.seq % SNAPSHOT_EVERY == 0:
            with suppress(StoreError):  # The commit is safe without it.
                await self._store.keep_snapshot(self.id, _encode(self.state.snapshot()))
        return True

    async def _catch_up(self) -> bool:
        seq = self.state.seq
        while commits := await self._commits_after(self.state.seq):
            for commit in commits:
                self._announce(commit)
        return self.state.seq > seq

    async def _commits_after(self, seq: int) -> list[Commit]:
        try:
            return [self.state.library.commits.decode(body) for body in await self._store.commits(self.id, seq, PAGE)]
        except msgspec.DecodeError as error:
            raise Refusal(f"This campaign cannot be read here. Is one of its games missing? ({error})") from None

    # Telling

    def watch(self, watcher: Watcher) -> None:
        self._check(watcher.ticket)
        watcher.start(self.state, self.here | watcher.seats)
        self.watchers.add(watcher)
        self._count_heads()

    def leave(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self.used_at = time.monotonic()
        self._count_heads()

    def _count_heads(self) -> None:
        here = frozenset(seat for watcher in self.watchers for seat in watcher.seats)
        if here != self.here:
            self.here = here
            for watcher in self.watchers:
                watcher.show_presence(here)

    def _announce(self, commit: Commit) -> None:
        change = Change(self.state, commit, self.state.apply(commit))
        for watcher in self.watchers:
            try:
                watcher.tell(self.state, change, self.here)
            except Exception:
                # The action is stored, and a page that cannot be drawn must not make it look refused.
                log.exception("A page could not be drawn")
                watcher.part("behind")
