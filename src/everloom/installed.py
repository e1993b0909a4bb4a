"""The games on this machine: ours and anyone's, found alike through the `everloom.games` entry point."""

import logging
from functools import cache
from importlib.metadata import entry_points

from everloom.common import common
from everloom.kernel import Library


@cache
def library() -> Library:
    """A game that fails to load is left out, so that it cannot take the others' tables down with it."""
    games = []
    for entry in entry_points(group="everloom.games"):
        try:
            games.append(entry.load())
        except Exception as error:
            logging.getLogger("everloom").warning("The game %s could not be loaded: %s", entry.name, error)
    return Library(common, sorted(games, key=lambda game: (game.shelf, game.name)))
