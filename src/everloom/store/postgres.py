"""PostgreSQL, which any number of servers can share. The key of the commits table settles every race between them."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from typing import Any, TypeVar

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg_pool import AsyncConnectionPool, PoolTimeout

from everloom.store.protocol import FORMAT, StoreError
from everloom.store.sql import INSERT, TABLES, SqlStore, Step, check_format

T = TypeVar("T")
Connection = psycopg.AsyncConnection[Any]

CONNECTIONS = 10
PATIENCE_SECONDS = 3
DEFAULTS: dict[str, Any] = {
    "application_name": "everloom",
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "tcp_user_timeout": 15_000,
}
"""So that a database that has gone silent is noticed in seconds. The URL can set each of them otherwise."""

SCHEMA = f"""
{TABLES.format(key="BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY", bytes="BYTEA")}
CREATE UNLOGGED TABLE presence (
    campaign TEXT,
    server TEXT,
    seats TEXT NOT NULL,
    until TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (campaign, server)
);
CREATE TABLE everloom (format INTEGER NOT NULL);
INSERT INTO everloom VALUES ({FORMAT});
""".replace(" IF NOT EXISTS", "")

log = logging.getLogger("everloom")


class PostgresStore(SqlStore):
    _share_lock = "FOR SHARE"

    def __init__(self, url: str) -> None:
        try:
            self.address = make_conninfo("", **{**DEFAULTS, **conninfo_to_dict(url)})
        except psycopg.Error:
            # The library's own message would quote the password.
            raise StoreError("That database address cannot be read: write postgresql://USER@HOST/NAME.") from None
        try:
            _prepare(self.address)
        except psycopg.Error as error:
            raise StoreError(f"The database cannot be opened: {_gist(error)}.") from error
        self._pool = AsyncConnectionPool(
            self.address,
            kwargs={"autocommit": True},
            configure=_configure,
            open=False,
            min_size=1,
            max_size=CONNECTIONS,
            timeout=PATIENCE_SECONDS,
            reconnect_timeout=1,  # Then the next request tries afresh, instead of waiting out a long back-off.
        )
        self.peers = PostgresPeers(self.address, self._write)

    async def append(self, key: int, seq: int, request: str, commit: bytes) -> bool:
        try:
            await self._write(INSERT, key, seq, request or None, commit)
        except psycopg.IntegrityError:
            return await self._holds(key, seq, commit)
        return True

    async def sweep(self) -> None:
        """Its files are PostgreSQL's own to clear, by vacuuming."""

    async def close(self) -> None:
        await self._pool.close()

    async def _read(self, query: str, *values: object) -> list[Any]:
        return await self._run(lambda db: _ask(db, query, values), is_writing=False)

    async def _write(self, query: str, *values: object) -> list[Any]:
        return await self._run(lambda db: _ask(db, query, values), is_writing=True)

    async def _together(self, *steps: Step) -> bool:
        async def transact(db: Connection) -> None:
            async with db.transaction(), db.cursor() as cursor:
                for statement, rows in steps:
                    await cursor.executemany(statement.replace("?", "%s"), rows)

        try:
            await self._run(transact, is_writing=True)
        except psycopg.IntegrityError:
            return False
        return True

    async def _run(self, job: Callable[[Connection], Awaitable[T]], *, is_writing: bool) -> T:
        """A connection that turns out to be broken is replaced, and the job done again."""
        if self._pool.closed:
            await self._pool.open()
        outcome = "so nothing was changed"
        for _ in range(CONNECTIONS + 1):
            try:
                async with self._pool.connection() as db:
                    return await job(db)
            except psycopg.IntegrityError:
                raise
            except PoolTimeout:
                break
            except psycopg.Error as error:
                if not db.broken:
                    log.warning("The database refused: %s", _gist(error))
                    raise StoreError(f"The host’s database cannot be used just now, {outcome}.") from error
                if is_writing:
                    outcome = "so that may not have been saved: see what the table shows once it is back"
        raise StoreError(f"The host’s database cannot be reached just now, {outcome}.")


class PostgresPeers:
    def __init__(self, address: str, ask: Callable[..., Awaitable[list[Any]]]) -> None:
        self._address = address
        self._ask = ask
        self._me = secrets.token_hex(8)

    async def nudge(self, campaigns: Collection[str]) -> None:
        notes = [f"{self._me} {campaign}" for campaign in campaigns]
        await self._ask("SELECT pg_notify('everloom', note) FROM unnest(?::text[]) AS note", notes)

    async def listen(self, nudged: Callable[[str], None]) -> None:
        while True:
            with suppress(psycopg.Error):
                async with await psycopg.AsyncConnection.connect(self._address, autocommit=True) as db:
                    await db.execute("LISTEN everloom")
                    async for note in db.notifies():
                        sender, _, campaign = note.payload.partition(" ")
                        if sender != self._me:
                            nudged(campaign)
            await asyncio.sleep(1)

    async def post_presence(self, here: Mapping[str, Collection[str]], seconds: float) -> None:
        query = """INSERT INTO presence
            SELECT campaign, ?, seats, now() + ? * interval '1 second'
            FROM unnest(?::text[], ?::text[]) AS posted (campaign, seats)
            ON CONFLICT (campaign, server) DO UPDATE SET seats = excluded.seats, until = excluded.until"""
        await self._ask(query, self._me, seconds, list(here), [" ".join(seats) for seats in here.values()])
        await self._ask("DELETE FROM presence WHERE until < now() - interval '1 minute'")

    async def presence(self, campaigns: Collection[str]) -> dict[str, frozenset[str]]:
        query = """SELECT campaign, string_agg(seats, ' ') FROM presence
            WHERE campaign = ANY(?) AND server != ? AND until > now() GROUP BY campaign"""
        rows = await self._ask(query, list(campaigns), self._me)
        return {campaign: frozenset(seats.split()) for campaign, seats in rows}


def _prepare(address: str) -> None:
    """Servers that start together take turns, so that one of them makes the tables."""
    with psycopg.connect(address) as db:
        db.execute("SELECT pg_advisory_xact_lock(hashtext('everloom'))")
        if not db.execute(
            "SELECT 1 FROM pg_tables WHERE tablename = 'everloom' AND schemaname = current_schema"
        ).rowcount:
            db.execute(SCHEMA)
        for (version,) in db.execute("SELECT format FROM everloom"):
            check_format(version, "The database")


async def _configure(db: Connection) -> None:
    """A commit must be on disk when it is acknowledged, whatever the database's own default."""
    await db.execute(
        "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"
    )


async def _ask(db: Connection, query: str, values: tuple[object, ...]) -> list[Any]:
    cursor = await db.execute(query.replace("?", "%s"), values, binary=True)
    return await cursor.fetchall() if cursor.description else []


def _gist(error: psycopg.Error) -> str:
    return " ".join(str(error).partition("\n")[0].split()).removesuffix(".")
