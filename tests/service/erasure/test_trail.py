"""In every game, played at random: erasing a text changes each copy of it, and not one byte more."""

import re
from functools import cache
from random import Random
from types import SimpleNamespace

import pytest

from everloom.installed import library
from everloom.kernel import View
from everloom.service.erasure import Erasure
from everloom.service.erasure.spots import spots_in, typed_in
from everloom.service.history import encode
from everloom.store import Listing
from everloom.testing import Table
from everloom.testing.filling import MARKER
from everloom.testing.random_players import MEDDLING, RandomPlayers

STEPS, TEXTS, SEEDS = 300, 15, (6, 7)

pytestmark = [
    pytest.mark.anyio,
    pytest.mark.parametrize("seed", SEEDS),
    pytest.mark.parametrize("padding", ["", "-and-so-on-and-on"], ids=["short", "distinctive"]),
    pytest.mark.parametrize("game", library().games.values(), ids=library().games),
]


@cache
def played(game, seed):
    """A table, and who typed each marker at it."""
    others = [each for each in library().games.values() if each is not game]
    table = Table(game, *game.cast, example=seed % 2 == 1, seed=seed, others=others)
    weights = MEDDLING | {"erase": 0, "close_story": 0, "whisper": 0.2, "write_note": 0.2}
    list(RandomPlayers(table, seed, weights).play(STEPS))
    typed = [(commit.seat, text) for commit in table.commits for text in typed_in(commit, table.library)]
    return table, [(seat, text) for seat, text in typed if seat and MARKER.fullmatch(text)]


def padded(table, padding):
    return [MARKER.sub(rf"\g<0>{padding}", encode(commit).decode()) for commit in table.commits]


def replaced(bodies, words, by):
    copies = re.compile(words, re.IGNORECASE)
    return [copies.sub(by, body) for body in bodies]


async def erased(table, bodies, seat, words):
    """The history, once a seat has erased some words from it."""

    async def commits(campaign, after, most):
        return [body.encode() for body in bodies[after : after + most]]

    erasure = Erasure(
        SimpleNamespace(commits=commits), Listing("a", "", "", 0, head=len(bodies)), View(table.state, seat)
    )
    await erasure.carry_out("", words)
    return [erasure.rewritten.get(seq, body.encode()).decode() for seq, body in enumerate(bodies, 1)]


def changes(before, after):
    return [(old, new) for old, new in zip(before, after, strict=True) if old != new]


async def test_erasing_what_a_seat_typed_changes_exactly_its_copies(game, padding, seed):
    table, typed = played(game, seed)
    bodies = padded(table, padding)
    for seat, marker in Random(seed).choices(typed, k=TEXTS):
        text = marker + padding
        assert not changes(await erased(table, bodies, seat, text), replaced(bodies, text, "[erased]"))


async def test_a_secret_that_holds_the_same_words_stays_whole_and_changes_nothing_in_sight(game, padding, seed):
    table, typed = played(game, seed)
    bodies, chance = padded(table, padding), Random(seed)
    spots = [spot for commit in table.commits for spot in spots_in(commit) if MARKER.search(spot.text)]

    def spots_of(body):
        return spots_in(table.library.commits.decode(body))

    for seat, marker in chance.choices(typed, k=TEXTS):
        badges, text = table.state.badges(seat), marker + padding
        seen = " ".join(spot.text.lower() for spot in spots if not badges.isdisjoint(spot.held.audience))
        hidden = {spot.text for spot in spots if spot.text not in seen}
        if secrets := [each for author, each in typed if author != seat and each in hidden]:
            secret = chance.choice(secrets)
            outcome = await erased(table, replaced(bodies, secret, marker), seat, text)
            for expected, body in zip(replaced(bodies, text, "[erased]"), outcome, strict=True):
                for old, new in zip(spots_of(expected), spots_of(body), strict=True) if body != expected else ():
                    if secret in old.text or not badges.isdisjoint(old.held.audience):
                        assert new.text == old.text.replace(secret, marker)
