"""What to write instead, where an expression stops making sense."""

import re

from everloom.dice.modifiers import FLAGS

_IN_PLACE_OF_DICE = (
    (r"[/!][a-z]|roll\b", "leave out the command"),
    (r"\[\[", "leave out the double brackets"),
    (r"floor\b", "/ rounds down by itself, so write 1d6/2"),
    (r"ceil\b|round\b", "to halve and round up, write (1d6+1)/2"),
    (r"\{", "groups are not supported, but 2d20kh1 keeps the better of two"),
    (r"[@?]", "type the number itself"),
    (r"(?:adv|dis)(?:\b|a)", "it follows the dice, as in 1d20+5 adv"),
    (r"\[|[a-z]{2}", "words follow the dice, as in 1d20+5 stealth"),
)
_JOINED_TO_DICE = (
    (r"adv|dis", "leave a space before adv or dis"),
    (r"\.\d", "numbers are whole, so write *3/2 for *1.5"),
    (r",\d{3}", "write numbers with no commas"),
    (r"[,;]\s*\d*d[\d%f]", "make one roll at a time, or add them with +"),
    (r"[≥≤]|=[<>]", "write >= or <="),
    (r"[<>=]", "only dice can be counted, as in 6d6>=5"),
    (r"[(x]", "write * to multiply"),
    (r"s[ad]?\b", "dice are shown as they fell, so leave out the sorting"),
    (r"d|w\d", "dice are a plain count and sides, as in 2d6"),
    (r"", "modifiers look like 4d6kh3 or 2d6ro1, and a comment starts after a space"),
)


def in_place_of_dice(rest: str) -> str:
    """Advice on text that stands where a number or dice should, ready to end a sentence. It may be empty."""
    return _first_that_fits(_IN_PLACE_OF_DICE, rest)


def joined_to_dice(rest: str) -> str:
    """Advice on text that follows a number or dice with no space, ready to end a sentence."""
    return _first_that_fits(_JOINED_TO_DICE, rest)


def _first_that_fits(table: tuple[tuple[str, str], ...], rest: str) -> str:
    return next((f": {advice}" for pattern, advice in table if re.match(pattern, rest, FLAGS)), "")
