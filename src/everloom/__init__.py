"""A self-hosted table for story games. Importing it gives the dice, and loads nothing of the server."""

from everloom.dice import DiceError, odds, roll

__all__ = ["DiceError", "odds", "roll"]
