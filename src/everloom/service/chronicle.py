"""A chronicle, read from the store a page at a time, with a turn for every other table between pages."""

from collections import deque
from collections.abc import AsyncIterator
from typing import NamedTuple

from msgspec.structs import replace

from everloom.chronicle import Chronicle, Passage, Reading
from everloom.common.seating import Pass
from everloom.service.history import pages_of
from everloom.service.live_table import LiveTable
from everloom.store import Store

PASSAGES_A_LEAF = 200


class Leaf(NamedTuple):
    """Some of the passages that a search found: `found` in all, of which `start` come before these."""

    passages: list[Passage]
    start: int
    found: int
    contents: list[Passage]


class StoredChronicle:
    """The story up to the moment at which it was asked for."""

    def __init__(self, store: Store, table: LiveTable, ticket: Pass) -> None:
        self.chronicle = Chronicle(table.view(ticket))
        self._store, self._library = store, table.state.library
        self._listing = replace(table.listing, head=table.state.seq)

    async def survey(self) -> None:
        async for commits in pages_of(self._store, self._library, self._listing, clues=self.chronicle.clues):
            self.chronicle.survey(commits)

    async def passages(self) -> AsyncIterator[list[Passage]]:
        reading = Reading(self.chronicle)
        async for commits in pages_of(self._store, self._library, self._listing):
            if passages := reading.passages(commits):
                yield passages

    async def leaf(self, search: str, start: int | None) -> Leaf:
        """With no `start`, the latest."""
        words, found, contents = set(search.casefold().split()), 0, []
        shown: deque[Passage] = deque(maxlen=PASSAGES_A_LEAF)
        end = 0
        async for passages in self.passages():
            for passage in passages:
                if passage.is_heading or passage.opens:
                    contents.append(passage)
                if not words or passage.mentions(words):
                    found += 1
                    if start is None or found <= start + PASSAGES_A_LEAF:
                        shown.append(passage)
                        end = found
        return Leaf(list(shown), end - len(shown), found, contents)
