"""Those who are following one table on this server, and who is known to be at it on the others."""

import logging
from collections.abc import Callable, Set

from everloom.kernel import Commit, State
from everloom.service.news import Change
from everloom.service.watcher import Parting, Watcher

log = logging.getLogger("everloom")


class Gathering:
    def __init__(self, on_coming_or_going: Callable[[frozenset[str]], None]) -> None:
        self.watchers: set[Watcher] = set()
        self.on_this_server: frozenset[str] = frozenset()
        self.here: frozenset[str] = frozenset()
        self._elsewhere: frozenset[str] = frozenset()
        self._on_coming_or_going = on_coming_or_going

    def add(self, watcher: Watcher, state: State) -> None:
        watcher.start(state, self.here | watcher.seats)
        self.watchers.add(watcher)
        self._count_heads()

    def discard(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self._count_heads()

    def hear_of(self, elsewhere: frozenset[str]) -> None:
        if elsewhere != self._elsewhere:
            self._elsewhere = elsewhere
            self._count_heads()

    def announce(self, state: State, commit: Commit) -> None:
        """Apply a commit that has been stored."""
        change = Change(state, commit, state.apply(commit))
        for watcher in self.watchers:
            try:
                watcher.tell(state, change, self.here)
            except Exception:
                _give_up_on(watcher)

    def start_over(self, state: State, changed_for: Set[str]) -> None:
        """Follow a state that has been read in afresh. Only those who wear one of the badges are shown it."""
        self._each(lambda watcher: watcher.start_over(state, self.here, changed_for))

    def disperse(self, why: Parting) -> None:
        for watcher in self.watchers:
            watcher.part(why)
        self.watchers.clear()
        self._count_heads()

    def _count_heads(self) -> None:
        seats = frozenset(seat for watcher in self.watchers for seat in watcher.seats)
        if seats != self.on_this_server:
            self.on_this_server = seats
            self._on_coming_or_going(seats)
        if seats | self._elsewhere != self.here:
            self.here = seats | self._elsewhere
            self._each(lambda watcher: watcher.show_presence(self.here))

    def _each(self, show: Callable[[Watcher], None]) -> None:
        for watcher in self.watchers:
            try:
                if not watcher.parting:
                    show(watcher)
            except Exception:
                _give_up_on(watcher)


def _give_up_on(watcher: Watcher) -> None:
    """The action is stored, and a page that cannot be drawn must not make it look refused."""
    log.exception("A page could not be drawn")
    watcher.part("behind")
