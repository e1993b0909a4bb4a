"""The games on this machine: ours and anyone's, found alike through the `everloom.games` entry point."""

import logging
from functools import cache
from importlib.metadata import entry_points

from everloom.common import common
from everloom.kernel import Game, Library
from everloom.kernel.records import kind_of


@cache
def library() -> Library:
    """A game that fails to load is left out, so that it cannot take the others' tables down with it."""
    games: list[Game] = []
    for entry in entry_points(group="everloom.games"):
        try:
            games.append(_checked(entry.load(), games))
        except Exception as error:
            logging.getLogger("everloom").warning("The game %s could not be loaded: %s", entry.name, error)
    return Library(common, sorted(games, key=lambda game: (game.shelf, game.name)))


def _checked(game: Game, others: list[Game]) -> Game:
    """One game's kinds must never be read as another's."""
    if any(other.name == game.name for other in others):
        raise ValueError(f"another game is already called {game.name}")
    kinds = [kind_of(kind) for kind in game.records]
    if stray := [kind for kind in kinds if not kind.startswith(f"{game.name}.") or kinds.count(kind) > 1]:
        raise ValueError(f"each record needs a tag of its own that begins with “{game.name}.”, unlike “{stray[0]}”")
    return game
