"""A game that is at fault is left out, and takes no other with it."""

from types import SimpleNamespace

import pytest

from everloom import installed
from everloom.games.x2 import game as x2
from everloom.kernel import Game, Record


class Impostor(Record, tag="x2.loop"):
    pass


class Clashing(Game):
    name = "clashing"
    records = (Impostor,)


def broken():
    raise ImportError("a library is missing")


@pytest.mark.parametrize(
    ("load", "why"),
    [(broken, "a library is missing"), (Clashing, "unlike “x2.loop”"), (lambda: x2, "already called x2")],
)
def test_a_faulty_game_is_left_out_with_the_reason(load, why, monkeypatch, caplog):
    entries = [SimpleNamespace(name="x2", load=lambda: x2), SimpleNamespace(name="other", load=load)]
    monkeypatch.setattr(installed, "entry_points", lambda group: entries)
    assert installed.library.__wrapped__().games == {"x2": x2}
    assert why in caplog.text
