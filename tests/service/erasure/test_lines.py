"""A line that is spoken in a player's name, in words that the player did not type."""

import pytest

from everloom.common.safety import erasable
from everloom.common.talk import Say
from everloom.games.x2 import game
from everloom.games.x2.records import Place
from everloom.kernel import EVERYONE, Play
from everloom.service.erasure import Erasure
from everloom.service.history import encode, read_commit
from everloom.store import Listing, Row
from everloom.store.sqlite import SqliteStore
from everloom.testing import Table


@pytest.mark.anyio
async def test_a_player_who_read_out_anothers_words_erases_only_the_reading(tmp_path):
    table, store = Table(game, "Ana", example=True), SqliteStore(tmp_path)
    ana = table["Ana"]
    play, place = Play(table.state, ana.id, table.outside), ana.view.first(Place)
    play.change(place, name="Visited")
    play.say(EVERYONE, place.description, style="talk", speaker="Ana")
    table.keep(reading := play.commit("x2.go_to"))
    ana.does(Say, text="Oh")

    async def history():
        yield [Row(commit.seq, "", encode(commit)) for commit in table.commits]

    await store.restore(Listing("a", "A", game.name, 0), history())
    erasure = Erasure(store, await store.listing("a"), ana.view)
    await erasure.carry_out(list(erasable(ana.view))[1].id, "")
    await store.close()
    (struck,) = [read_commit(table.library, body) for body in erasure.rewritten.values()]
    assert (struck.changes, struck.said[0].line.text) == (reading.changes, "[erased]")
