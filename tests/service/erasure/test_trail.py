"""In every game, played at random: erasing a text changes each copy of it, and not one byte more."""

import re
from random import Random

import pytest

from everloom.installed import library
from everloom.kernel import View
from everloom.service.erasure import Erasure
from everloom.service.erasure.spots import typed_in
from everloom.service.history import encode, state_of
from everloom.store import Listing, Row
from everloom.store.sqlite import SqliteStore
from everloom.testing import Table
from everloom.testing.filling import MARKER
from everloom.testing.random_players import MEDDLING, RandomPlayers

STEPS, TEXTS, SEEDS = 300, 25, (1, 2)


@pytest.mark.anyio
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("padding", ["", " and so on and on"], ids=["short", "distinctive"])
@pytest.mark.parametrize("game", library().games.values(), ids=library().games)
async def test_erasing_what_a_seat_typed_changes_exactly_its_copies(game, padding, seed, tmp_path):
    others = [each for each in library().games.values() if each is not game]
    for attempt in range(seed, 100, len(SEEDS)):
        table = Table(game, *game.cast, example=attempt % 2 == 1, seed=attempt, others=others)
        if len(list(RandomPlayers(table, attempt, MEDDLING | {"erase": 0}).play(STEPS))) > STEPS / 5:
            break
    bodies = [MARKER.sub(rf"\g<0>{padding}", encode(commit).decode()) for commit in table.commits]

    async def history():
        yield [Row(seq, "", body.encode()) for seq, body in enumerate(bodies, 1)]

    store = SqliteStore(tmp_path)
    await store.restore(Listing("a", "A", game.name, 0), history())
    listing = await store.listing("a")
    state = await state_of(store, table.library, listing)
    typed = [
        (commit.seat, text + padding)
        for commit in table.commits
        for text in typed_in(commit, table.library)
        if commit.seat and MARKER.fullmatch(text)
    ]
    assert typed
    for seat, text in Random(seed).sample(typed, min(TEXTS, len(typed))):
        erasure = Erasure(store, listing, View(state, seat))
        await erasure.carry_out("", text)
        copies = re.compile(text, re.IGNORECASE)
        expected = {seq: copies.sub("[erased]", body) for seq, body in enumerate(bodies, 1) if copies.search(body)}
        assert {seq: body.decode() for seq, body in erasure.rewritten.items()} == expected
    await store.close()
