"""Who may see a record or a line.

An audience is a set of badges, and a viewer who wears any one of them is admitted. Every seat wears
its own id. The GM's badge belongs to a world's chair, so its secrets go to whoever sits there.
"""

from typing import Final

Audience = tuple[str, ...]

GM: Final = "gm"
"""The GM of the world in which the record or line is made."""
EVERY_GM: Final = "gms"

EVERYONE: Final[Audience] = ("*",)
NOBODY: Final[Audience] = ()


def only(*who: str) -> Audience:
    """An audience of seats, `GM` and `EVERY_GM`."""
    return tuple(sorted(set(who)))


def chair(world: str) -> str:
    return f"{GM}:{world}"


def in_world(audience: Audience, world: str) -> Audience:
    return only(*(chair(world) if who == GM else who for who in audience)) if GM in audience else audience


def together(*audiences: Audience) -> Audience:
    return EVERYONE if EVERYONE in audiences else only(*(who for audience in audiences for who in audience))


def is_wider(audience: Audience, than: Audience) -> bool:
    return than != EVERYONE and not set(audience) <= set(than)
