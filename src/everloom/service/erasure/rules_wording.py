"""Telling the games' own wording from people's, when someone has typed the same words."""

import re
import sys
from functools import cache
from pathlib import Path

from msgspec.json import encode

from everloom.kernel import Library
from everloom.kernel.actions import describe

_KEY = re.compile(r"[\d-]+|[a-z0-9]+([_.:/][a-z0-9]+)+")


def is_everyday(words: str, library: Library) -> bool:
    """Whether the games use these words to describe their actions, and so are likely to in their lines too."""
    return f" {words.lower()} " in _descriptions(library)


def is_ready_made(text: str, library: Library) -> bool:
    return encode(text) in _ready_settings(library)


def could_be_a_choice(text: str, library: Library) -> bool:
    """Whether a rule may go by this very value: it is spelt out in a game's code, or it is shaped like a key."""
    return bool(_KEY.fullmatch(text)) or is_in_the_code(text, library)


def is_in_the_code(text: str, library: Library) -> bool:
    return any(f"{quote}{text}{quote}" in _code(library) for quote in "\"'")


@cache
def _descriptions(library: Library) -> str:
    actions = [action for game in (library.common, *library.games.values()) for action in game.actions.values()]
    words = re.findall(r"\w+", " ".join(f"{action.label} {describe(action)}" for action in actions).lower())
    return f" {' '.join(words)} "


@cache
def _ready_settings(library: Library) -> bytes:
    return encode([game.examples for game in library.games.values()])


@cache
def _code(library: Library) -> str:
    packages = tuple(game.package for game in (library.common, *library.games.values()))
    files = [module.__file__ for name, module in sys.modules.copy().items() if name.startswith(packages)]
    return "".join(Path(file).read_text("utf-8", "replace") for file in files if file)
