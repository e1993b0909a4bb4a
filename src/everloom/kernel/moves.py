"""The recent moves, as undo needs them. They are worked out from commits, with no help from a game."""

from collections.abc import Iterator, Set
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from everloom.kernel.audience import Audience, together
from everloom.kernel.commit import Commit, Entry, R, Said
from everloom.kernel.records import Prompt, kind_of

DEPTH = 20
"""How many moves are kept for each audience, so that hidden moves never crowd out seen ones."""


class Move(Struct, Generic[R], frozen=True, kw_only=True):
    """One commit, or the few that are one thing to a player."""

    id: str
    at: int
    world: str
    audience: Audience
    seats: tuple[str, ...]
    label: str
    before: dict[str, Entry[R] | None]
    after: dict[str, Entry[R] | None]
    said: tuple[Said, ...]
    reads: tuple[str, ...]
    rolled: bool
    disclosed: bool
    final: bool
    undone_at: int = 0
    undone_by: str = ""

    def rests_on(self, earlier: "Move") -> bool:
        """Whether this move changed or looked at anything that the earlier one changed."""
        for record_id, after in earlier.after.items():
            if record_id in self.after or record_id in self.reads:
                return True
            entry = after or earlier.before[record_id]
            if entry and entry.world in ("", self.world):
                if kind_of(type(entry.record)) in self.reads:
                    return True
                if isinstance(entry.record, Prompt) and kind_of(Prompt) in self.reads:
                    return True
        return False

    def continued_by(self, rest: "Move") -> "Move":
        return replace(
            self,
            at=rest.at,
            audience=together(self.audience, rest.audience),
            seats=tuple(dict.fromkeys(self.seats + rest.seats)),
            before={**rest.before, **self.before},
            after={**self.after, **rest.after},
            said=self.said + rest.said,
            reads=tuple(dict.fromkeys(self.reads + rest.reads)),
            rolled=self.rolled or rest.rolled,
            disclosed=self.disclosed or rest.disclosed,
        )


def move_of(commit: Commit, before: dict[str, Entry | None]) -> Move:
    touched = [entry.audience for entry in (*before.values(), *commit.changes.values()) if entry]
    return Move(
        id=commit.move,
        at=commit.at,
        world=commit.world,
        audience=together((commit.seat,), *touched, *[said.audience for said in commit.said]),
        seats=(commit.seat,),
        label=commit.label,
        before=before,
        after=commit.changes,
        said=commit.said,
        reads=commit.reads,
        rolled=bool(commit.dice),
        disclosed=commit.disclosed,
        final=commit.step == "final",
    )


class Moves:
    def __init__(self) -> None:
        self._shelves: dict[tuple[str, Audience], dict[str, Move]] = {}

    def __iter__(self) -> Iterator[Move]:
        return (move for shelf in self._shelves.values() for move in shelf.values())

    def find(self, move_id: str) -> Move | None:
        return next((shelf[move_id] for shelf in self._shelves.values() if move_id in shelf), None)

    def seen_by(self, badges: Set[str], world: str) -> list[Move]:
        return [
            move
            for (shelved_in, audience), shelf in self._shelves.items()
            if shelved_in == world and not badges.isdisjoint(audience)
            for move in shelf.values()
        ]

    def standing_since(self, at: int) -> list[Move]:
        return [move for move in self if move.at > at and not move.undone_at]

    def keep(self, move: Move) -> None:
        shelf = self._shelves.setdefault((move.world, move.audience), {})
        shelf[move.id] = move
        if len(shelf) > DEPTH:
            del shelf[next(iter(shelf))]

    def note(self, commit: Commit, before: dict[str, Entry | None]) -> None:
        if commit.step in ("make", "final"):
            self.keep(move_of(commit, before))
        elif move := self.find(commit.move):
            del self._shelves[move.world, move.audience][move.id]
            if commit.step == "continue":
                self.keep(move.continued_by(move_of(commit, before)))
            elif commit.step == "undo":
                self.keep(replace(move, undone_at=commit.at, undone_by=commit.seat))
            else:
                self.keep(replace(move, undone_at=0, said=commit.said[: len(move.said)]))
