"""From typed text to a tree."""

import re
from functools import lru_cache
from typing import TypeGuard

from msgspec.structs import replace

from everloom.dice import limits
from everloom.dice.comments import read_comment
from everloom.dice.errors import DiceError, quoted
from everloom.dice.modifiers import FLAGS, MODIFIER, number, only_modifiers, read_modifier
from everloom.dice.tree import (
    D66,
    FUDGE,
    Chain,
    Dice,
    Explode,
    Expression,
    Keep,
    Labelled,
    Negative,
    Node,
    Step,
)

# One character for one, so that positions hold. Phones and word processors type these.
_PLAIN = str.maketrans("×÷−–\u00a0\u2009\u202f\u3000\ufeff", "*/--     ")
_OPERAND = re.compile(r"([-+\s]*)(?:(\d*)d(\d+|%|f)|(\d+)|(\()|)", FLAGS)
_SPACE = re.compile(r"\s*", FLAGS)
_ADVANTAGE = re.compile(r"(?:(adv)(?:antage)?|dis(?:adv(?:antage)?)?)(?=[\s)#]|[-+*/]\s*[\d(d]|$)", FLAGS)
_TIMES_OR_COMMENT = re.compile(r"x\s+[\d(]|!\s+[a-z]", FLAGS)
_D20 = range(1, 21)


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """Read an expression, or raise `DiceError`. What this returns can be rolled."""
    if len(text) > limits.CHARACTERS:
        raise DiceError(f"An expression can have at most {limits.CHARACTERS:,} characters.", limits.CHARACTERS)
    reader = _Reader(text)
    expression = reader.expression()
    if reader.advantage:
        expression = _Reader(text, reader.advantaged_d20()).expression()
    limits.check(expression.root)
    return expression


class _Reader:
    """Recursive descent. Each method leaves `at` past what it read and past any spaces after it."""

    __slots__ = ("advantage", "at", "d20s", "end", "labels", "swap", "text", "typed")

    def __init__(self, typed: str, swap: Dice | None = None) -> None:
        self.typed = typed
        self.text = typed if typed.isascii() else typed.translate(_PLAIN)
        self.swap = swap
        self.at, self.end = 0, len(typed)
        self.labels: list[str] = []
        self.d20s: list[Dice] = []
        self.advantage: list[re.Match[str]] = []

    def expression(self) -> Expression:
        root = self.sum(0)
        comment = self.comment() if self.at < self.end else ""
        return Expression(self.typed, root, comment, tuple(self.labels))

    def sum(self, depth: int) -> Node:
        first = self.product(depth)
        steps = []
        while (at := self.at) < self.end and self.text[at] in "+-":
            self.at += 1
            steps.append(Step(at, self.text[at], self.product(depth)))
        return Chain(first, tuple(steps)) if steps else first

    def product(self, depth: int) -> Node:
        first = self.operand(depth)
        steps = []
        while (at := self.at) < self.end and self.text[at] in "*/":
            self.at += 1
            steps.append(Step(at, self.text[at], self.operand(depth)))
        return Chain(first, tuple(steps)) if steps else first

    def operand(self, depth: int) -> Node:
        found = _OPERAND.match(self.text, self.at)
        assert found  # Every part of the pattern is optional.
        signs, count, sides, digits, bracket = found.groups()
        start, self.at = found.end(1), found.end()
        node: Node
        if sides:
            node = _plain_dice(count, sides, start)
        elif digits:
            node = number(digits, start)
        elif bracket:
            node = self.bracketed(start, depth + 1)
        else:
            raise self.expected_operand()
        if self.at < self.end and self.text[self.at] not in "+-*/)":
            node = self.suffixes(node, bare_dice=bool(sides))
        elif sides and _is_d20(node):
            node = self.noted(node)
        return Negative(node) if signs and signs.count("-") % 2 else node

    def bracketed(self, start: int, depth: int) -> Node:
        if depth > limits.BRACKETS:
            raise DiceError(f"Brackets can nest at most {limits.BRACKETS} deep.", start)
        inner = self.sum(depth)
        if self.at == self.end:
            raise DiceError("This ( is never closed.", start)
        if self.text[self.at] != ")":
            raise DiceError(f"Expected ) or one of + - * / before {self.word()}.", self.at)
        self.at += 1
        return inner

    def suffixes(self, node: Node, *, bare_dice: bool) -> Node:
        """The modifiers, labels and `adv` or `dis` that follow an operand."""
        text, labels = self.text, []
        while self.at < self.end and text[self.at] not in "+-*/)":
            spaced = text[self.at].isspace() and self.skip_space()
            if text[self.at : self.at + 1] == "[":
                labels.append(self.label())
            elif spaced and (found := _ADVANTAGE.match(text, self.at)):
                if len(found[0]) > 3 and not self.d20s and not _is_d20(node):
                    break
                self.advantage.append(found)
                self.at = found.end()
            elif bare_dice and isinstance(node, Dice) and (found := self.modifier(spaced)):
                node = _modified(node, found, spaced)
                self.at = found.end()
            else:
                break
        if bare_dice and _is_d20(node):
            node = self.noted(node)
        return Labelled(node, ", ".join(labels)) if labels else node

    def modifier(self, spaced: bool) -> re.Match[str] | None:
        if not spaced:
            return MODIFIER.match(self.text, self.at)
        if not only_modifiers(self.text, self.at):
            return None
        if _TIMES_OR_COMMENT.match(self.text, self.at):
            other = "# to start a comment" if self.text[self.at] == "!" else "* to multiply"
            raise DiceError(
                f"A lone {self.word()} is unclear: join it to the dice to explode, or write {other}.", self.at
            )
        return MODIFIER.match(self.text, self.at)

    def noted(self, d20: Dice) -> Dice:
        """Remember a lone d20, in case `adv` follows. On the second reading, swap it for two."""
        self.d20s.append(d20)
        return self.swap or d20

    def advantaged_d20(self) -> Dice:
        better = {bool(found[1]) for found in self.advantage}
        at = self.advantage[-1].start()
        if len(better) > 1:
            raise DiceError("Advantage and disadvantage cancel out: leave out both, or keep one.", at)
        if len(self.d20s) != 1 or any(isinstance(each, Keep | Explode) for each in self.d20s[0].modifiers):
            raise DiceError("adv and dis need exactly one plain d20: otherwise write 2d20kh1 or 3d6kl2.", at)
        return replace(self.d20s[0], count=2, modifiers=(*self.d20s[0].modifiers, Keep(1, better.pop())))

    def label(self) -> str:
        end = self.text.find("]", self.at)
        if end < 0:
            raise DiceError("This [ is never closed.", self.at)
        self.labels.append(self.typed[self.at + 1 : end].strip())
        self.at = end + 1
        return self.labels[-1]

    def comment(self) -> str:
        text, at = self.text, self.at
        if text[at] == "#":
            return self.typed[at + 1 :].strip()
        if text[at] == ")":
            raise DiceError("This ) closes nothing.", at)
        if not text[at - 1].isspace():
            raise DiceError(f"Cannot read {self.word()} here: {_advice(text[at:].lower())}.", at)
        comment, advantage = read_comment(text, self.typed, at, has_d20=bool(self.d20s))
        self.advantage += advantage
        return comment

    def skip_space(self) -> bool:
        found = _SPACE.match(self.text, self.at)
        assert found
        start, self.at = self.at, found.end()
        return self.at > start

    def word(self) -> str:
        return quoted(self.typed[self.at :].split(" ", 1)[0])

    def expected_operand(self) -> DiceError:
        if not self.text.strip():
            return DiceError("Type some dice, such as 2d6+1.")
        where = f"in place of {self.word()}" if self.at < self.end else "at the end"
        return DiceError(f"Expected a number or dice, such as 2d6, {where}.", self.at)


def _is_d20(node: Node) -> TypeGuard[Dice]:
    return isinstance(node, Dice) and node.count == 1 and node.faces == _D20


def _plain_dice(count: str, sides: str, position: int) -> Dice:
    how_many = int(count) if count else 1
    if how_many > limits.DICE:
        raise limits.too_many_dice(position)
    if sides in "fF":
        return Dice(position, how_many, FUDGE)
    top = 100 if sides == "%" else int(sides)
    if not 1 <= top <= limits.SIDES:
        raise DiceError(f"A die needs from 1 to {limits.SIDES:,} sides.", position + len(count) + 1)
    return Dice(position, how_many, D66 if top == 66 else range(1, top + 1))


def _modified(dice: Dice, found: re.Match[str], spaced: bool) -> Dice:
    modifier = read_modifier(found, dice, spaced)
    if dice.success is not None:
        raise DiceError("Successes are counted once and last, as in 6d6!cs>=5 or 6d6kh3cs6.", found.start())
    if isinstance(modifier, range):
        return Dice(dice.position, dice.count, dice.faces, dice.modifiers, modifier)
    limits.check_modifier(dice, modifier, found.start())
    return Dice(dice.position, dice.count, dice.faces, (*dice.modifiers, modifier))


def _advice(rest: str) -> str:
    character = rest[0]
    if rest.startswith(("adv", "dis")):
        return "leave a space before adv or dis"
    if character == ".":
        return "numbers are whole, so write *3/2 for *1.5"
    if character in "<>=":
        return "only dice can be counted, as in 6d6>=5"
    if character in "(x":
        return "write * to multiply"
    if character == "d":
        return "dice are a plain count and sides, as in 2d6"
    return "modifiers look like 4d6kh3 or 2d6ro1, and a comment starts after a space"
