"""Following a phrase through a history, from where it was typed to each copy that was made of it.

The same words are not always the same text: someone else may have typed them too, perhaps in a secret. So a match
is struck only where it can have come from the text that is being erased, and what happens in the eraser's sight never
depends on what lies outside it.
"""

from collections.abc import Collection, Set
from typing import NamedTuple

from everloom.common.safety import ERASED
from everloom.kernel import Commit, Entry, Seat, View
from everloom.kernel.records import kind_of
from everloom.service.erasure.phrase import Phrase
from everloom.service.erasure.rules_wording import could_be_a_choice, is_ready_made
from everloom.service.erasure.spots import (
    Place,
    Spot,
    action_of,
    spots_in,
    typed_in,
    with_lines,
    with_picked,
    with_records,
    with_typed,
)


class Source(NamedTuple):
    """The commit that brought a text to the table, and the seat that typed it, if that is known."""

    seq: int
    author: str


def _could_quote(commit: Commit, entry: Entry) -> bool:
    """Only a move keeps a list of what it read. Any other commit may have read anything."""
    record = entry.record
    has_read = record.id in commit.reads or kind_of(type(record)) in commit.reads or "prompt" in commit.reads
    return not commit.reads or has_read or record.id in commit.changes


class Sources:
    """Where each whole occurrence of a phrase came from. Show it every commit that holds the phrase, in order."""

    def __init__(self, phrase: Phrase, view: View) -> None:
        self.found: dict[Place, tuple[Spot, Source]] = {}
        self.typed: set[Source] = set()
        self.is_an_id = False
        self._phrase, self._view = phrase, view
        self._records: dict[str, tuple[Entry, Source]] = {}

    def note(self, commit: Commit) -> None:
        phrase, library = self._phrase, self._view.library
        self.is_an_id |= any(map(phrase.is_in, commit.changes))
        typed = [text for text in typed_in(commit, library) if phrase.is_in(text)]
        source = Source(commit.seq, commit.seat)
        if any(map(phrase.is_all_of, typed)):
            self.typed.add(source)
        if not typed and action_of(commit, library):
            # The latest record that it could have copied, and one in the eraser's sight before any secret.
            held = sorted(self._records.values(), key=lambda each: self._view.sees(each[0]))
            quotable = (origin for entry, origin in reversed(held) if _could_quote(commit, entry))
            source = next(quotable, Source(commit.seq, ""))
        for spot in spots_in(commit):
            if spot.sort == "words" and phrase.is_all_of(spot.text):
                own = source
                if isinstance(spot.held, Entry) and isinstance(spot.held.record, Seat) and not source.author:
                    own = Source(commit.seq, spot.held.record.id)
                own = self.found.get(spot.place, (spot, own))[1]
                self.found[spot.place] = spot, own
                if isinstance(spot.held, Entry):
                    self._records[spot.held.record.id] = spot.held, own


class Trail:
    """Strikes a phrase out of the commits that `sources` numbers, and out of the copies in later ones.

    `drafts` are records' values whose earlier versions go too, where they were much the same.
    """

    def __init__(
        self, phrase: Phrase, sources: Set[int], view: View, drafts: Collection[Place], is_an_id: bool
    ) -> None:
        self._phrase, self._sources, self._view, self._drafts = phrase, sources, view, drafts
        self._first = min(sources)
        self._is_an_id = is_an_id
        self._tainted: dict[Place, Entry] = {}
        self._moves: set[str] = set()
        self._old_drafts: set[str] = set()
        self._others: dict[str, set[str]] = {}
        """Values that hold the phrase by chance, and the worlds in which each is open to the eraser."""
        self._innocent: set[tuple[Place | str, str]] = set()
        """What was left alone, by its place in a record or its line's move. Undo and redo bring it back."""
        self._commit: Commit
        self._typed: list[str]
        self._quotable: list[Entry]

    def struck(self, commit: Commit) -> Commit:
        phrase, library = self._phrase, self._view.library
        self._commit = commit
        self._typed = [text for text in typed_in(commit, library) if phrase.may_be_in(text)]
        self._quotable = [entry for entry in self._tainted.values() if _could_quote(commit, entry)]
        if commit.seq in self._sources and commit.move:
            self._moves.add(commit.move)
        elif carried := self._carried():
            self._typed = [text for text in self._typed if text not in carried]
        struck = with_lines(with_records(commit, self._in_record), self._in_line)
        if struck != commit or self._is_source:
            struck = with_typed(struck, library, self._in_typed)
        return with_picked(struck, library, self._in_picked) if self._quotable else struck

    def _carried(self) -> set[str]:
        """What was typed only in the sense that a form was sent back with the text still in it."""
        again = [spot.text for spot in spots_in(self._commit) if spot.place in self._tainted]
        return {text for text in self._typed if text in again}

    @property
    def _is_source(self) -> bool:
        return self._commit.seq in self._sources

    def _is_open(self, spot: Spot) -> bool:
        """The eraser can see it, or could in its world, as their chronicle does."""
        return not self._view.badges.isdisjoint(spot.held.audience)

    def _is_quotation(self, spot: Spot) -> bool:
        """Someone has repeated a distinctive text, in the eraser's sight."""
        return self._phrase.is_distinctive and self._commit.seq >= self._first and self._view.sees(spot.held)

    def _in_record(self, spot: Spot) -> str:
        phrase, text, library = self._phrase, spot.text, self._view.library
        assert isinstance(spot.held, Entry)
        if spot.place in self._drafts and self._is_draft(spot):
            self._old_drafts.add(text)
            return ERASED
        if not phrase.may_be_in(text) or (spot.sort == "unmarked" and not self._is_prose(text)):
            return text
        is_seen, is_whole = self._view.sees(spot.held), phrase.is_all_of(text)
        if spot.place in self._tainted or self._is_quotation(spot) or (self._is_source and is_whole):
            struck = phrase.struck_from(text, excerpts=self._is_source)
        elif self._commit.step in ("undo", "redo") and (spot.place, text) in self._innocent:
            struck = text
        elif action_of(self._commit, library) and ((is_seen and is_whole) or not is_ready_made(text, library)):
            struck = self._copy_struck(spot, text)
        else:
            struck = text
        if struck == text:
            self._innocent.add((spot.place, text))
            self._others.setdefault(text, set()).update([spot.held.world] if self._is_open(spot) else [])
        else:
            self._tainted[spot.place] = spot.held
            self._quotable.append(spot.held)
        return struck

    def _is_draft(self, spot: Spot) -> bool:
        if spot.text in self._old_drafts:
            return True
        is_mine = self._view.is_gm or self._commit.seat == self._view.me
        is_typed = spot.text in typed_in(self._commit, self._view.library)
        return self._commit.seq < self._first and is_mine and is_typed and self._phrase.is_much_like(spot.text)

    def _is_prose(self, text: str) -> bool:
        """Whether a value that is not marked as anyone's words is surely no id, and no choice from a list."""
        return not (self._is_an_id or could_be_a_choice(text, self._view.library))

    def _in_line(self, spot: Spot) -> str:
        phrase, text = self._phrase, spot.text
        if spot.sort == "speaker":
            is_named = any(isinstance(entry.record, Seat) for entry in self._tainted.values())
            if is_named:
                return phrase.struck_from(text, self._spared(spot, twins=False))
            return self._copy_struck(spot, text) if self._quotable and phrase.may_be_in(text) else text
        if self._is_source and spot.place[1] == "why" and text and text in phrase.text and text != phrase.text:
            return ERASED  # The dice of a roll that was made in mid-sentence.
        if not phrase.may_be_in(text):
            return text
        if self._is_source and phrase.is_all_of(text):
            return ERASED
        if self._commit.step == "redo" and (self._commit.move, text) in self._innocent:
            return text
        struck = self._copy_struck(spot, phrase.struck_from(text) if self._is_quotation(spot) else text)
        if struck == text:
            self._innocent.add((self._commit.move, text))
        return struck

    def _copy_struck(self, spot: Spot, text: str) -> str:
        """Strike what the rules have copied."""
        phrase, commit = self._phrase, self._commit
        is_redone = commit.step == "redo" and commit.move in self._moves
        if not (self._is_source or is_redone or self._quotable):
            return text
        spared = self._spared(spot, twins=True)
        is_retyped = not self._is_source and any(map(phrase.is_all_of, self._typed))
        if is_retyped:
            return text
        has_twin = any(map(phrase.is_all_of, spared))
        is_sure = self._is_source or any(entry.record.id in commit.changes for entry in self._quotable)
        could_be_a_label = phrase.is_commonplace and phrase.is_all_of(text) and not isinstance(spot.held, Entry)
        if (has_twin or could_be_a_label) and not (is_sure or is_redone):
            return text
        only_set_off = phrase.is_commonplace or (has_twin and not phrase.is_distinctive)
        return phrase.struck_from(text, self._spared(spot, twins=False), only_set_off=only_set_off, excerpts=True)

    def _spared(self, spot: Spot, *, twins: bool) -> list[str]:
        """Other texts that hold the phrase. Those that are nothing but the phrase are its twins."""
        is_open, near = self._is_open(spot), {"", self._view.world, spot.held.world}
        others = [text for text, worlds in self._others.items() if worlds & near or not is_open]
        return [text for text in (*others, *self._unrelated_typed()) if twins or not self._phrase.is_all_of(text)]

    def _unrelated_typed(self) -> list[str]:
        phrase = self._phrase
        if not self._is_source:
            return self._typed
        is_typed_alone = any(map(phrase.is_all_of, self._typed)) and not phrase.is_distinctive
        return [text for text in self._typed if not phrase.is_all_of(text)] if is_typed_alone else []

    def _in_picked(self, text: str) -> str:
        return ERASED if self._phrase.is_all_of(text) and self._is_prose(text) else text

    def _in_typed(self, text: str) -> str:
        if text in self._old_drafts:
            return ERASED
        if text in self._unrelated_typed() and not self._phrase.is_distinctive:
            return text
        return self._phrase.struck_from(text)
