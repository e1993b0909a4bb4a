"""One SQLite file. Commits that arrive together share one sync, off the event loop."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from everloom.store.protocol import FORMAT, StoreError
from everloom.store.sql import TABLES, SqlStore, Step, check_format

T = TypeVar("T")
Values = tuple[int, int, str | None, bytes]

FILE = "everloom.sqlite3"
LARGEST_BATCH = 240
"""Four values a row, under the 999 that any SQLite takes in one statement."""
REST_AFTER_SWEEP = 9
"""Every write waits for a sweep. Resting this many times as long leaves them nine tenths of the time, at the least."""

SCHEMA = f"""
BEGIN IMMEDIATE;
{TABLES.format(key="INTEGER PRIMARY KEY AUTOINCREMENT", bytes="BLOB")}
CREATE TABLE IF NOT EXISTS unswept (campaign BIGINT);
CREATE TRIGGER IF NOT EXISTS erasing AFTER UPDATE OF erased ON campaigns WHEN new.erased != old.erased
    BEGIN INSERT INTO unswept VALUES (old.key); END;
CREATE TRIGGER IF NOT EXISTS deleting AFTER DELETE ON campaigns WHEN old.id IS NOT NULL
    BEGIN INSERT INTO unswept VALUES (old.key); END;
PRAGMA user_version = {FORMAT};
COMMIT;
"""
"""`unswept` remembers, through a crash too, that the files still hold something that should be gone."""


class SqliteStore(SqlStore):
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path = folder / FILE
        self.path.touch(mode=0o600)
        try:
            self._writer, self._reader = _Connection(self.path, "cache_size = -8000"), _Connection(self.path)
        except sqlite3.Error as error:
            raise StoreError(f"{self.path} cannot be opened: {error}.") from error
        self._waiting: list[tuple[Values, asyncio.Future[bool]]] = []
        self._flushing: asyncio.Task[None] | None = None
        self._sweeping = asyncio.Lock()
        self._rested_at = 0.0

    async def append(self, key: int, seq: int, request: str, commit: bytes) -> bool:
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append(((key, seq, request or None, commit), stored))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        return await stored or await self._holds(key, seq, commit)

    async def sweep(self) -> None:
        async with self._sweeping:
            if await self._read("SELECT 1 FROM unswept LIMIT 1"):
                await asyncio.sleep(self._rested_at - time.monotonic())
                began = time.monotonic()
                try:
                    await self._writer.run(_sweep)
                finally:
                    self._rested_at = began + (time.monotonic() - began) * (1 + REST_AFTER_SWEEP)

    async def close(self) -> None:
        if self._flushing:
            await self._flushing
        await self._reader.close()
        await self._writer.close()

    async def _read(self, query: str, *values: object) -> list[Any]:
        return await self._reader.run(_ask, query, values)

    async def _write(self, query: str, *values: object) -> list[Any]:
        return await self._writer.run(_ask, query, values)

    async def _together(self, *steps: Step) -> bool:
        return await self._writer.run(_transact, steps)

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


def _ask(db: sqlite3.Connection, query: str, values: Sequence[object]) -> list[Any]:
    return db.execute(query, values).fetchall()


def _transact(db: sqlite3.Connection, steps: Sequence[Step]) -> bool:
    try:
        with db:
            db.execute("BEGIN IMMEDIATE")
            for statement, rows in steps:
                db.executemany(statement, rows)
    except sqlite3.IntegrityError:
        return False
    return True


def _insert(db: sqlite3.Connection, rows: list[Values]) -> list[bool | StoreError]:
    """One statement is one transaction and one sync. If it fails, each row is tried alone."""
    try:
        db.execute(f"INSERT INTO commits VALUES {', '.join(['(?, ?, ?, ?)'] * len(rows))}", [*chain(*rows)])
    except sqlite3.IntegrityError:
        return [False] if len(rows) == 1 else [outcome for row in rows for outcome in _insert(db, [row])]
    except sqlite3.Error as error:
        return [_trouble(error) for _ in rows]
    return [True] * len(rows)


def _sweep(db: sqlite3.Connection) -> None:
    """Old bytes linger in free pages, between a page's cells, and in the WAL. Only writing the file anew is sure."""
    db.execute("VACUUM")
    [(blocked, _, _)] = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    if not blocked:
        db.execute("DELETE FROM unswept")


def _trouble(error: sqlite3.Error) -> StoreError:
    return StoreError(f"The host’s store cannot be used just now ({error}), so nothing was changed.")


class _Connection:
    """A connection with a thread of its own."""

    def __init__(self, path: Path, *settings: str) -> None:
        self._db = sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
        self._thread = ThreadPoolExecutor(1, "sqlite")
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        check_format(version, path)
        for setting in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", *settings):
            self._db.execute(f"PRAGMA {setting}")
        if version == 0:
            self._db.executescript(SCHEMA)

    async def run(self, job: Callable[..., T], *args: object) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job, self._db, *args)
        except sqlite3.Error as error:
            raise _trouble(error) from error

    async def close(self) -> None:
        await self.run(sqlite3.Connection.close)
        self._thread.shutdown()
