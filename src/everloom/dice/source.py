"""Where faces come from."""

import os
from collections.abc import Callable, Sequence
from typing import TypeAlias

Source: TypeAlias = Callable[[int, int], Sequence[int]]
"""Given a count and a number of sides, that many faces, each from 1 to the number of sides."""


def system_dice(count: int, sides: int) -> list[int]:
    """Faces from the operating system. Draws past the last whole multiple of `sides` are thrown away."""
    span = 1 << 8 if sides <= 128 else 1 << 32
    if not 1 <= sides <= span:
        raise ValueError(f"A die cannot have {sides} sides.")
    fair = span - span % sides
    faces: list[int] = []
    while count > 0:
        for draw in os.urandom(count) if sides <= 128 else memoryview(os.urandom(4 * count)).cast("I"):
            if draw < fair:
                faces.append(draw % sides + 1)
                count -= 1
    return faces
