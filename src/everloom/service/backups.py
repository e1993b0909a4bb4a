"""Taking a campaign out of a store, and putting one in. Both hold a page of commits at a time."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import IO

from everloom.kernel import Library, Refusal, State, View
from everloom.service.history import keep_snapshot, read_commit
from everloom.store import Listing, Row, Store, StoreError, pages
from everloom.store.backup_file import BackupError, Heading, Packer, Unpacker
from everloom.store.protocol import PAGE

Progress = Callable[[int, int], None]
"""So many commits are done, out of so many."""


def _quietly(done: int, total: int) -> None:
    pass


async def back_up(store: Store, listing: Listing, file: IO[bytes], progress: Progress = _quietly) -> None:
    """Write the campaign as it was when `listing` was read. Play can go on meanwhile."""
    packer, done = Packer(), 0
    heading = Heading(
        id=listing.id, title=listing.title, game=listing.game, created=listing.created, commits=listing.head
    )
    file.write(packer.begin(heading))
    async for page in pages(store, listing):
        await asyncio.to_thread(file.write, await asyncio.to_thread(packer.add, page))
        done += len(page)
        progress(done, listing.head)
    now = await store.listing(listing.id)
    if now is None or (now.key, now.erased) != (listing.key, listing.erased):
        raise StoreError("Something was erased from that campaign while it was being backed up: try again.")
    file.write(packer.end())


async def restore(store: Store, library: Library, file: IO[bytes], progress: Progress = _quietly) -> Listing:
    """All of the campaign or none of it, and never in place of one that is here."""
    heading = await asyncio.to_thread(_checked, file)
    taken = BackupError(f"The campaign {heading.id} is already here, and a restore never overwrites: delete it first.")
    if await store.listing(heading.id):
        raise taken
    if heading.game not in library.games:
        raise BackupError(f"That campaign is a game of {heading.game!r}, which is not installed here.")
    state = State(library)

    async def history() -> AsyncIterator[list[Row]]:
        for page in Unpacker(file).pages():
            rows = []
            for body in page:
                rows.append(_replayed(state, body))
                if state.seq % PAGE == 0:
                    await asyncio.sleep(0)  # The tables in play have their turn.
            yield rows
            progress(state.seq, heading.commits)
        try:
            _ = View(state, "").games
        except Refusal as refusal:
            raise BackupError(f"That backup cannot be played here. {refusal}") from None

    if not await store.restore(Listing(heading.id, heading.title, heading.game, heading.created), history()):
        raise taken
    listing = await store.listing(heading.id)
    if listing is None:
        raise StoreError("That campaign was deleted as soon as it was restored.")
    if not listing.erased:
        await keep_snapshot(store, listing, state)
    return listing


def _checked(file: IO[bytes]) -> Heading:
    unpacker = Unpacker(file)
    for _ in unpacker.pages():
        pass
    return unpacker.heading


def _replayed(state: State, body: bytes) -> Row:
    commit = read_commit(state.library, body)
    is_filed_right = all(entry is None or entry.record.id == key for key, entry in commit.changes.items())
    if commit.seq != state.seq + 1 or not is_filed_right:
        raise BackupError(f"That backup has been altered: action {state.seq + 1:,} is out of place.")
    state.apply(commit)
    return Row(commit.seq, commit.request, body)
