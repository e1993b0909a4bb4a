import sys
from collections import Counter
from itertools import islice

import pytest

from everloom.dice import system_dice


def feed(monkeypatch, data):
    stream = iter(data)
    monkeypatch.setattr("os.urandom", lambda size: bytes(islice(stream, size)) or pytest.fail("Out of bytes."))


@pytest.mark.parametrize("sides", [1, 2, 3, 6, 20, 100, 128])
def test_every_byte_once_gives_every_face_equally_often(sides, monkeypatch):
    feed(monkeypatch, reversed(range(256)))
    each = 256 // sides
    assert Counter(system_dice(each * sides, sides)) == dict.fromkeys(range(1, sides + 1), each)


def test_large_dice_throw_away_the_draws_that_would_favour_low_faces(monkeypatch):
    draws = [2**32 - 1, 4_294_000_000, 4_293_999_999, 0]
    feed(monkeypatch, b"".join(draw.to_bytes(4, sys.byteorder) for draw in draws))
    assert system_dice(2, 1_000_000) == [1_000_000, 1]


def test_no_dice_are_no_faces_and_no_sides_is_an_error():
    assert system_dice(0, 6) == []
    with pytest.raises(ValueError, match="0 sides"):
        system_dice(1, 0)
