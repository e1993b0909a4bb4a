"""Working out which text a seat means, whether it may erase it, and what the history is without it."""

from collections.abc import AsyncIterator, Collection

from everloom.common.safety import ERASED
from everloom.kernel import Campaign, Commit, Entry, Prompt, Record, Refusal, View
from everloom.kernel.commit import Said
from everloom.service.erasure.phrase import Phrase, squeezed
from everloom.service.erasure.spots import Place, Spot, spots_in, typed_in, with_lines
from everloom.service.erasure.trail import Source, Sources, Trail
from everloom.service.history import commits_of, encode, read_commit
from everloom.store import Listing, Store

NOT_YOURS = "Those are not your own words, so only the GM can erase them."


class Erasure:
    """It changes nothing itself. `rewritten` is each commit as it should be stored, by `seq`."""

    def __init__(self, store: Store, listing: Listing, view: View) -> None:
        self.rewritten: dict[int, bytes] = {}
        self.badges: set[str] = set()
        """Who could see any of what has been struck."""
        self.title = listing.title
        self._store, self._listing, self._view = store, listing, view

    async def carry_out(self, which: str, words: str) -> None:
        """`which` is a line's id or `RECORD.VALUE`, on offer. `words` are the whole of a text of any age."""
        owner, _, name = which.partition(".")
        if name:
            await self._erase_value((owner, name))
        elif which:
            await self._erase_line(which)
        else:
            await self._erase_words(words)

    async def _erase_value(self, place: Place) -> None:
        phrase = Phrase(getattr(self._view.get(Record, place[0]), place[1]), self._view.library)
        sources = await self._sources_of(phrase)
        _, source = sources.found[place]
        await self._strike(phrase, sources, {source.seq}, {place})

    async def _erase_line(self, line: str) -> None:
        library = self._view.library
        commit, spots = await self._commit_that_said(line)
        typed = [squeezed(text) for text in typed_in(commit, library) if squeezed(text) not in ("", ERASED)]
        shown = [spot.text for spot in spots if squeezed(spot.text) not in ("", ERASED)]
        own = [text for text in shown if any(squeezed(text) in each for each in typed)]
        own += [each for each in typed if any(Phrase(each, library).is_in(text) for text in shown)]
        if not (self._view.is_gm or await self._is_mine(commit)):
            raise Refusal(NOT_YOURS, field="which")
        for text in {squeezed(text): text for text in (*shown, *own)}.values():
            phrase = Phrase(text, library, made_by_rules=text not in own)
            sources = await self._sources_of(phrase)
            found = (sources.found[spot.place][1] for spot in spots if spot.place in sources.found)
            copied = {source.seq for source in found if self._may_erase(source)}
            if copied or text in own or self._view.is_gm:
                await self._strike(phrase, sources, {commit.seq, *copied})
            else:
                await self._unsay(commit, line, text)

    async def _unsay(self, said_in: Commit, line: str, text: str) -> None:
        """Another's words, which a player has only read out, go from that line and stay where they were written."""
        async for commit in self._commits(said_in.move or line):
            if commit.seq == said_in.seq or commit.step == "redo":
                self._keep(commit, with_lines(commit, lambda spot: ERASED if spot.text == text else spot.text))

    async def _erase_words(self, words: str) -> None:
        phrase, view = Phrase(words, self._view.library), self._view
        sources = await self._sources_of(phrase)
        seen = [(spot, source) for spot, source in sources.found.values() if view.sees(spot.held)]
        doomed = {source.seq for _, source in seen if self._may_erase(source)}
        doomed |= {source.seq for source in sources.typed if source.author == view.me}
        if not doomed:
            whose = "that you can see" if view.is_gm else "of your own"
            raise Refusal(f"No text {whose} reads just so: paste the whole of it, and nothing else.", field="words")
        values = {spot.place for spot, source in seen if source.seq in doomed and isinstance(spot.held, Entry)}
        await self._strike(phrase, sources, doomed, values)

    def _may_erase(self, source: Source) -> bool:
        return self._view.is_gm or source.author == self._view.me

    async def _is_mine(self, commit: Commit) -> bool:
        """This seat made it, or the GM did as an answer in its place."""
        if commit.seat != self._view.me and (prompt := commit.args.get("prompt")):
            held = [entry.record async for each in self._commits(prompt) if (entry := each.changes.get(prompt))]
            return any(isinstance(record, Prompt) and record.asked == self._view.me for record in held)
        return commit.seat == self._view.me

    async def _commit_that_said(self, line: str) -> tuple[Commit, list[Spot]]:
        async for commit in self._commits(line):
            places = ((line, "text"), (line, "why"))
            if spots := [spot for spot in spots_in(commit) if spot.place in places]:
                return await self._before_it_was_redone(commit, spots) if commit.step == "redo" else (commit, spots)
        raise Refusal("That is no longer on the table.")

    async def _before_it_was_redone(self, redo: Commit, spots: list[Spot]) -> tuple[Commit, list[Spot]]:
        texts = {spot.text for spot in spots if spot.text}
        async for commit in self._commits(redo.move):
            if commit.move == redo.move and (first := [spot for spot in spots_in(commit) if spot.text in texts]):
                return commit, first
        return redo, spots

    async def _sources_of(self, phrase: Phrase) -> Sources:
        sources = Sources(phrase, self._view)
        async for commit in self._commits(phrase.clue):
            sources.note(commit)
        return sources

    async def _strike(self, phrase: Phrase, sources: Sources, seqs: set[int], drafts: Collection[Place] = ()) -> None:
        trail = Trail(phrase, seqs, self._view, drafts, sources.is_an_id)
        async for commit in self._commits(phrase.clue, *(record for record, _ in drafts)):
            self._keep(commit, trail.struck(commit))

    async def _commits(self, *clues: str) -> AsyncIterator[Commit]:
        async for commit in commits_of(self._store, self._view.library, self._listing, clues=clues):
            yield self._as_it_stands(commit)

    def _as_it_stands(self, commit: Commit) -> Commit:
        body = self.rewritten.get(commit.seq)
        return read_commit(self._view.library, body) if body else commit

    def _keep(self, before: Commit, after: Commit) -> None:
        if after != before:
            self.rewritten[after.seq] = encode(after)
            self._as_it_stands(after)  # What could not be read back is refused here, and never stored.
            for old, new in zip(_held_in(before), _held_in(after), strict=True):
                if old and old != new:
                    self.badges.update(old.audience)
                    if _title_in(old) == self._listing.title:
                        self.title = _title_in(new) or self.title


def _held_in(commit: Commit) -> list[Entry | Said | None]:
    return [*commit.changes.values(), *commit.said]


def _title_in(held: Entry | Said | None) -> str | None:
    return held.record.title if isinstance(held, Entry) and isinstance(held.record, Campaign) else None
