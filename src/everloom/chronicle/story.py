"""Which lines belong in a seat's chronicle, and how each stands now.

A line can be undone long after it was said, so the commits are gone through twice: a survey, and then a reading.
Both take them a page at a time, and keep nothing of a page but the ids of the lines that were undone.
"""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from math import inf
from typing import NamedTuple, Self

from everloom.common.scenes import Timeline
from everloom.kernel import Commit, Line, Seat, View, World


class Passage(NamedTuple):
    """A line, numbered among those that this seat may know. `opens` names the World that the story moves to here."""

    number: int
    line: Line
    erased: bool
    opens: str

    @property
    def is_heading(self) -> bool:
        return self.line.style == "heading"

    def mentions(self, words: Iterable[str]) -> bool:
        """Whether it holds all of these words, which are in folded case."""
        line, throw = self.line, self.line.throw
        text = f"{line.speaker} {line.text} {f'{throw.why} {throw.result} {throw.verdict}' if throw else ''}".casefold()
        return all(word in text for word in words)


class _Erased:
    """The erased timelines of one world."""

    def __init__(self, timelines: Iterable[Timeline]) -> None:
        spans = sorted((timeline.since, timeline.until) for timeline in timelines)
        self._starts = [since for since, _ in spans]
        self._reach = list(accumulate((until for _, until in spans), max, initial=0))

    def __contains__(self, at: int) -> bool:
        return at < self._reach[bisect_right(self._starts, at)]


class Chronicle:
    """It takes all that it needs of the view at once, so that play can go on while it is read."""

    def __init__(self, view: View) -> None:
        worlds = view.all(World)
        self.title = view.campaign.title
        self.reader = view.name(view.seat) if view.seat else ""
        self.names = {world.id: _name(view, world) for world in worlds} if len(worlds) > 1 else {}
        self.erased = {world.id: _Erased(view.within(world.id).all(Timeline)) for world in worlds}
        self.badges = view.badges
        self.undone: set[str] = set()
        self._seat, self._here = view.seat, view.world
        self._sat_in = ""
        self._joined = 0
        self._left: dict[str, int] = {}
        self._begun: dict[str, int] = {}

    @classmethod
    def of(cls, view: View, commits: Iterable[Commit]) -> Self:
        chronicle = cls(view)
        chronicle.survey(commits)
        return chronicle

    def survey(self, commits: Iterable[Commit]) -> None:
        for commit in commits:
            self.undone.update(commit.retracted)
            self._begun.setdefault(commit.world, commit.at)
            entry = commit.changes.get(self._seat)
            if entry and isinstance(entry.record, Seat) and entry.record.world != self._sat_in:
                self._joined = self._joined or commit.at
                self._left[self._sat_in] = commit.at
                self._sat_in = entry.record.world

    def known_until(self, world: str) -> float:
        """A seat may know all that came before it joined, and after that what it was there for or came back to."""
        return inf if world in ("", self._here) else self._left.get(world, self._joined)

    def knows(self, world: str) -> bool:
        return world == self._here or world in self._left or self._begun.get(world, inf) <= self._joined


def _name(view: View, world: World) -> str:
    game = view.library.game(world.game).title
    return world.title if world.title == game else f"{world.title} ({game})"


class Reading:
    """One way through a surveyed chronicle, from its first commit."""

    def __init__(self, chronicle: Chronicle) -> None:
        self._chronicle = chronicle
        self._count = 0
        self._world = ""

    def passages(self, commits: Iterable[Commit]) -> list[Passage]:
        chronicle, passages = self._chronicle, []
        for commit in commits:
            if commit.step == "undo":
                continue
            for said in commit.said:
                line = said.line
                if chronicle.badges.isdisjoint(said.audience) or line.id in chronicle.undone:
                    continue
                if line.at > chronicle.known_until(said.world):
                    continue
                opens = chronicle.names.get(said.world, "") if said.world != self._world else ""
                self._world = said.world or self._world
                passages.append(Passage(self._count, line, line.at in chronicle.erased.get(self._world, ()), opens))
                self._count += 1
        return passages
