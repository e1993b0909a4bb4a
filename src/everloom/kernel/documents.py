"""How a game reads a JSON document that someone brings from another program, such as a character."""

from typing import Any, NamedTuple, Protocol, TypeVar

from everloom.kernel.play import Play

T = TypeVar("T")


class Report(NamedTuple):
    """What an import took and what it left out, each as short phrases for a list."""

    taken: tuple[str, ...]
    left_out: tuple[str, ...] = ()


class DocumentReader(Protocol[T]):
    """One kind of document. A game lists its readers in `Game.documents`."""

    @property
    def what(self) -> str:
        """Such as "a kid exported from Foundry"."""

    def read(self, document: dict[str, Any]) -> T | None:
        """All the slow work: None if the document is of another kind, and a `Refusal` that names a bad field.

        It may run in another process, so it sees no table, and gives something small that can be pickled.
        """

    def take(self, play: Play, read: T) -> Report:
        """Put it on the table for `play.me`, who may be any seat. A refusal leaves nothing."""
