"""In every game, played at random with texts of many sorts: each erasure on offer works, and harms nothing."""

import gzip
import io
import json
from random import Random

import pytest

from everloom.chronicle import as_markdown
from everloom.common.safety import ERASED, erasable
from everloom.common.seating import Pass, admit
from everloom.installed import library
from everloom.kernel import Play, Request
from everloom.service.backups import back_up
from everloom.service.erasure.spots import typed_in
from everloom.service.history import commits_of, encode
from everloom.service.seat_json import whole_view
from everloom.service.tables import Tables
from everloom.store import Listing, Row
from everloom.store.sqlite import SqliteStore
from everloom.testing import Table
from everloom.testing.filling import MARKER, Filler
from everloom.testing.random_players import MEDDLING, RandomPlayers
from everloom.web.book import as_book

STEPS, ERASURES, SEEDS = 120, 10, (0, 1)
WEIGHTS = MEDDLING | {"erase": 0, "close_story": 0, "say": 0.2}
SORTS = (
    "@",
    "the @",
    "@?!",
    "@.",
    '“@”, "she" said \\ (.*)',
    "<b>@</b> & co",
    "İß @ Ünï 🜁",
    "雨が降る@と思う",
    "  @\tspaced   out ",
    "@ on one line\r\n\r\nand on another",
    "@ " + "and on it goes, " * 30,
)


class Typist(Filler):
    def _text(self, schema):
        text = super()._text(schema)
        return self._chance.choice(SORTS).replace("@", text)[: schema["maxLength"]] if MARKER.match(text) else text


async def played_and_stored(game, seed, store):
    others = [each for each in library().games.values() if each is not game]
    table = Table(game, *game.cast, example=seed % 2 == 0, seed=seed, others=others)
    players = RandomPlayers(table, seed, WEIGHTS)
    players.filler = Typist(players.chance)
    list(players.play(STEPS))
    play = Play(table.state, "", table.outside)
    for view in players.views():
        admit(play, view.me, view.me)
    table.keep(play.commit("admit"))

    async def history():
        yield [Row(commit.seq, "", encode(commit)) for commit in table.commits]

    await store.restore(Listing("a", game.title, game.name, 0), history())
    return players


def differences(old, new):
    """Each pair of texts that differ. Nothing else may."""
    if old == new:
        return []
    if isinstance(old, dict):
        assert old.keys() == new.keys()
        assert old.get("id") == new.get("id")
        old, new = list(old.values()), list(new.values())
    if isinstance(old, list):
        return [pair for each in zip(old, new, strict=True) for pair in differences(*each)]
    assert isinstance(old, str)
    return [(old, new)]


def is_a_draft(text, of):
    return MARKER.sub("", text).split()[:8] == MARKER.sub("", of).split()[:8]


def markers(text):
    return set(MARKER.findall(text.lower()))


@pytest.mark.anyio
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", library().games.values(), ids=library().games)
async def test_erased_words_are_gone_and_the_campaign_plays_on(game, seed, tmp_path):
    chance, store = Random(seed), SqliteStore(tmp_path)
    players = await played_and_stored(game, seed, store)
    table, gone = players.table, set()
    live = await Tables(store, table.library, table.outside, rate=0).open("a")
    tickets = {entry.record.seat: entry.record for entry in live.state.drawer("", Pass).values()}
    typed = [(each.seat, text) for each in table.commits for text in typed_in(each, table.library)]
    typed = [(seat, text) for seat, text in typed if seat in tickets and markers(text)]
    texts = {text for _, text in typed}

    async def stored():
        return [json.loads(body) for body in await store.commits("a", 0, len(table.commits))]

    for _ in range(ERASURES):
        seat, words = chance.choice(typed)
        offered, before = list(erasable(live.view(tickets[seat]))), await stored()
        if markers(words) & gone or chance.random() < 0.5:
            if not offered:
                continue
            option = chance.choice(offered)
            args, words = {"which": option.id}, ""
            if "." in option.id:
                record, _, name = option.id.partition(".")
                words = getattr(live.state.entries[record].record, name)
        else:
            args = {"words": words}
        await live.act(tickets[seat], Request("erase", args))
        after = await stored()
        changed = differences(before, after)
        assert changed, args
        assert all(ERASED in new for _, new in changed)
        if len(markers(words)) == 1:
            others = [(old, new) for old, new in changed if markers(old) - markers(new) != markers(words)]
            assert all(old in texts and is_a_draft(old, words) for old, _ in others), (words, others)
            gone |= markers(words) if "words" in args else set()
        gone |= set().union(*(markers(old) for old, new in changed if old in texts and new == ERASED))
        assert not gone & markers(str(after)), (args, words, changed)

    backup = io.BytesIO()
    await back_up(store, await store.listing("a"), backup)
    copies = [gzip.decompress(backup.getvalue()), *(file.read_bytes() for file in tmp_path.iterdir())]
    table.commits = [each async for each in commits_of(store, table.library, await store.listing("a"))]
    await store.close()
    table.restart()
    players.weights |= {"undo": 5}
    list(players.play(players.steps + STEPS // 3))
    for view in players.views():
        copies += [whole_view(view), (as_markdown(view, table.commits) + as_book(view, table.commits)).encode()]
    assert gone
    assert not gone & markers(b"".join(copies).decode("latin-1"))
