"""For those who write games: a table to play from Python, random players, and the conformance kit."""

from everloom.testing.table import Player, Table

__all__ = ["Player", "Table"]
