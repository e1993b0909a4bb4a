"""Saying in words how an expression was read."""

from everloom.dice.tree import D66, FAR, FUDGE, Chain, Clamp, Dice, Explode, Keep, Modifier, Negative, Node

_SIGNS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}


def in_words(node: Node) -> str:
    if isinstance(node, int):
        return str(node)
    if isinstance(node, Dice):
        return ", ".join(_phrases(node))
    if isinstance(node, Chain):
        words = [_operand(node.first)]
        for step in node.steps:
            words += _SIGNS[step.sign], _operand(step.operand)
            if step.sign == "/":
                words.append("(rounded down)")
        return " ".join(words)
    if isinstance(node, Negative):
        return f"minus {_operand(node.inner)}"
    return f"{_operand(node.inner)} [{node.label}]"


def _operand(node: Node) -> str:
    if isinstance(node, Dice):
        name, *rest = _phrases(node)
        return f"{name} ({', '.join(rest)})" if rest else name
    return f"({in_words(node)})" if isinstance(node, Chain | Negative) else in_words(node)


def _phrases(dice: Dice) -> list[str]:
    phrases = [f"{dice.count}{dice.name}"]
    if dice.faces is FUDGE:
        phrases = [f"{dice.count} Fudge {'die' if dice.count == 1 else 'dice'}"]
    elif dice.faces is D66:
        phrases.append("as tens and units")
    phrases += map(_modifier, dice.modifiers)
    if dice.success is not None:
        phrases.append(f"counting dice that show {_faces(dice.success)}")
    return phrases


def _modifier(modifier: Modifier) -> str:
    if isinstance(modifier, Keep):
        verb, end = "dropping" if modifier.drop else "keeping", "highest" if modifier.highest else "lowest"
        return f"{verb} the {end}" if modifier.number == 1 else f"{verb} the {end} {modifier.number}"
    if isinstance(modifier, Clamp):
        return f"each at {'least' if modifier.minimum else 'most'} {modifier.limit}"
    if isinstance(modifier, Explode):
        return f"exploding {'once ' if modifier.once else ''}on {_faces(modifier.test)}"
    return f"rerolling {_faces(modifier.test)} {'once' if modifier.once else 'until clear'}"


def _faces(test: range) -> str:
    if test.start == -FAR:
        return f"{test.stop - 1} or less"
    return f"{test.start} or more" if test.stop == FAR else str(test.start)
