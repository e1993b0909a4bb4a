"""What every store promises."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

FORMAT = 1


class StoreError(Exception):
    """The store cannot be used just now. The message is one sentence for a person."""


class Listing(Struct, frozen=True):
    """What is known of a campaign without opening it."""

    id: str
    title: str
    game: str
    created: int


class Store(Protocol):
    """When a method that writes returns, what it wrote is on disk."""

    async def create(self, listing: Listing, first_commit: bytes) -> None: ...

    async def append(self, campaign: str, seq: int, request: str, commit: bytes) -> bool:
        """False, with nothing written, if the campaign already has this `seq` or this `request`."""

    async def has_request(self, campaign: str, request: str) -> bool: ...

    async def commits(self, campaign: str, after: int, most: int) -> list[bytes]: ...

    async def snapshot(self, campaign: str) -> bytes | None: ...

    async def keep_snapshot(self, campaign: str, snapshot: bytes) -> None: ...

    async def listings(self, ids: Sequence[str] | None = None) -> list[Listing]:
        """Those campaigns, or all of them, newest first."""

    async def close(self) -> None: ...
