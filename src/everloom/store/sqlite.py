"""One SQLite file. Commits that arrive together share one sync, off the event loop."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from everloom.store.protocol import FORMAT, Listing, StoreError

T = TypeVar("T")
Row = tuple[str, int, str | None, bytes]

LARGEST_BATCH = 240
"""Four values a row, under the 999 that any SQLite takes in one statement."""

SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS campaigns (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    game TEXT NOT NULL,
    created INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS commits (
    campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    request TEXT,
    body BLOB NOT NULL,
    PRIMARY KEY (campaign, seq),
    UNIQUE (campaign, request)
);
CREATE TABLE IF NOT EXISTS snapshots (
    campaign TEXT PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    body BLOB NOT NULL
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class SqliteStore:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path = folder / "everloom.sqlite3"
        self.path.touch(mode=0o600)
        try:
            self._writer, self._reader = _Connection(self.path), _Connection(self.path)
        except sqlite3.Error as error:
            raise StoreError(f"{self.path} cannot be opened: {error}.") from error
        self._waiting: list[tuple[Row, asyncio.Future[bool]]] = []
        self._flushing: asyncio.Task[None] | None = None

    async def create(self, listing: Listing, first_commit: bytes) -> None:
        def write(db: sqlite3.Connection) -> None:
            with db:
                db.execute("BEGIN IMMEDIATE")
                db.execute(
                    "INSERT INTO campaigns VALUES (?, ?, ?, ?)",
                    (listing.id, listing.title, listing.game, listing.created),
                )
                db.execute("INSERT INTO commits VALUES (?, 1, NULL, ?)", (listing.id, first_commit))

        await self._writer.run(write)

    async def append(self, campaign: str, seq: int, request: str, commit: bytes) -> bool:
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append(((campaign, seq, request or None, commit), stored))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        return bool(await stored)

    async def has_request(self, campaign: str, request: str) -> bool:
        return bool(
            await self._reader.ask("SELECT 1 FROM commits WHERE campaign = ? AND request = ?", campaign, request)
        )

    async def commits(self, campaign: str, after: int, most: int) -> list[bytes]:
        query = "SELECT body FROM commits WHERE campaign = ? AND seq > ? ORDER BY seq LIMIT ?"
        return [body for (body,) in await self._reader.ask(query, campaign, after, most)]

    async def snapshot(self, campaign: str) -> bytes | None:
        rows = await self._reader.ask("SELECT body FROM snapshots WHERE campaign = ?", campaign)
        return rows[0][0] if rows else None

    async def keep_snapshot(self, campaign: str, snapshot: bytes) -> None:
        await self._writer.ask("INSERT OR REPLACE INTO snapshots VALUES (?, ?)", campaign, snapshot)

    async def listings(self, ids: Sequence[str] | None = None) -> list[Listing]:
        which = "" if ids is None else f"WHERE id IN ({', '.join('?' * len(ids))})"
        rows = await self._reader.ask(f"SELECT * FROM campaigns {which} ORDER BY created DESC", *ids or ())
        return [Listing(*row) for row in rows]

    async def close(self) -> None:
        if self._flushing:
            await self._flushing
        await self._reader.close()
        await self._writer.close()

    async def _flush(self) -> None:
        while batch := self._waiting[:LARGEST_BATCH]:
            del self._waiting[:LARGEST_BATCH]
            rows = [row for row, _ in batch]
            for (_, stored), outcome in zip(batch, await self._writer.run(_insert, rows), strict=True):
                if stored.cancelled():
                    continue
                if isinstance(outcome, StoreError):
                    stored.set_exception(outcome)
                else:
                    stored.set_result(outcome)
        self._flushing = None


def _insert(db: sqlite3.Connection, rows: list[Row]) -> list[bool | StoreError]:
    """One statement is one transaction and one sync. If any row clashes, each is tried alone."""
    try:
        db.execute(f"INSERT INTO commits VALUES {', '.join(['(?, ?, ?, ?)'] * len(rows))}", [*chain(*rows)])
    except sqlite3.IntegrityError:
        return [False] if len(rows) == 1 else [outcome for row in rows for outcome in _insert(db, [row])]
    except sqlite3.Error as error:
        return [_trouble(error) for _ in rows]
    return [True] * len(rows)


def _trouble(error: sqlite3.Error) -> StoreError:
    return StoreError(f"The host’s store cannot be used just now ({error}), so nothing was changed.")


class _Connection:
    """A connection with a thread of its own."""

    def __init__(self, path: Path) -> None:
        self._db = sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
        self._thread = ThreadPoolExecutor(1, "sqlite")
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise StoreError(f"{path} is in format {version}, from a newer Everloom: upgrade to open it.")
        for setting in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
            self._db.execute(f"PRAGMA {setting}")
        if version == 0:
            self._db.executescript(SCHEMA)

    async def run(self, job: Callable[..., T], *args: object) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job, self._db, *args)
        except sqlite3.Error as error:
            raise _trouble(error) from error

    async def ask(self, query: str, *values: object) -> list[Any]:
        rows: list[Any] = await self.run(lambda db: db.execute(query, values).fetchall())
        return rows

    async def close(self) -> None:
        await self.run(sqlite3.Connection.close)
        self._thread.shutdown()
