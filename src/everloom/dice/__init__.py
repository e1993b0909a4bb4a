"""Dice notation, rolling and exact odds."""

from everloom.dice.errors import DiceError
from everloom.dice.notation import parse
from everloom.dice.rolling import Die, Roll, roll
from everloom.dice.source import Source, system_dice

__all__ = ["DiceError", "Die", "Roll", "Source", "parse", "roll", "system_dice"]
