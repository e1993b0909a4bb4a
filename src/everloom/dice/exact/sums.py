"""Sums of dice, as products of polynomials whose coefficients are weights."""

from collections.abc import Callable, Iterable
from itertools import repeat
from math import gcd
from struct import iter_unpack

from everloom.dice.exact.budget import Weights, product_price

_from_bytes = int.from_bytes


def from_row(low: int, row: Iterable[int]) -> Weights:
    return {outcome: weight for outcome, weight in enumerate(row, low) if weight}


def to_row(weights: Weights) -> list[int]:
    low = min(weights)
    row = [0] * (max(weights) - low + 1)
    for outcome, weight in weights.items():
        row[outcome - low] = weight
    return row


def mix(into: Weights, weights: Weights, times: int = 1) -> Weights:
    for outcome, weight in weights.items():
        into[outcome] = into.get(outcome, 0) + weight * times
    return into


def pairwise(left: Weights, right: Weights, operation: Callable[[int, int], int]) -> Weights:
    result: Weights = {}
    for second, times in right.items():
        for first, weight in left.items():
            outcome = operation(first, second)
            result[outcome] = result.get(outcome, 0) + weight * times
    return result


def convolve(left: Weights, right: Weights) -> Weights:
    """The sum, pair by pair. It is quicker with the smaller on the right."""
    result: Weights = {}
    for shift, times in right.items():
        for outcome, weight in left.items():
            outcome += shift
            result[outcome] = result.get(outcome, 0) + weight * times
    return result


def packed_sum(left: Weights, right: Weights) -> Weights:
    """Lay each row of weights out in one integer, with room for the largest result, and multiply once."""
    width = (sum(left.values()) * sum(right.values())).bit_length() // 8 + 1
    return unpack(_pack(to_row(left), width) * _pack(to_row(right), width), width, min(left) + min(right))


def packed_price(span: int, other: int, bits: float) -> float:
    width = bits + 8
    return 5 + (span + other) * (0.5 + bits / 1_500) + product_price(span * width, other * width)


def _pack(row: list[int], width: int) -> int:
    return int.from_bytes(b"".join(map(int.to_bytes, reversed(row), repeat(width))))


def unpack(packed: int, width: int, low: int) -> Weights:
    """The weights laid out in an integer, `width` bytes each, with that of the outcome `low` at its small end."""
    size = packed.bit_length() // (8 * width) + 1
    weights, outcome = {}, low + size
    for (digits,) in iter_unpack(f"{width}s", packed.to_bytes(size * width)):
        outcome -= 1
        if weight := _from_bytes(digits):
            weights[outcome] = weight
    return weights


def fair_row(count: int, sides: int) -> list[int]:
    """The weights of a sum of fair dice: a three-term recurrence for half of them, then its mirror."""
    if count == 1:
        return [1] * sides
    top = count * (sides - 1)
    row = [0] * sides + [1]
    weight = 1
    near, back, further = count - 1, sides * (count + 1), top + sides + 1
    for k in range(1, top // 2 + 1):
        weight = ((k + near) * weight + (k - back) * row[k] + (further - k) * row[k - 1]) // k
        row.append(weight)
    return row[sides:] + row[sides - 1 + (top + 1) // 2 : sides - 1 : -1]


def binomial(count: int, die: Weights) -> Weights:
    """The sum of dice with two outcomes, such as a miss and a hit."""
    (outcome, misses), (hit, hits) = die.items()
    stride, outcome, weight = hit - outcome, outcome * count, misses**count
    result = {}
    for taken in range(count + 1):
        result[outcome] = weight
        outcome += stride
        weight = weight * ((count - taken) * hits) // ((taken + 1) * misses)
    return result


def like_dice(count: int, die: Weights, thinner: Weights, *, packed: bool) -> Weights:
    """The sum of `count` of any one die. The weights may come back divided by a common factor.

    `thinner` is a short polynomial whose product with the die has few terms. It bears only on speed.
    """
    if count == 1:
        return die
    if (common := gcd(*die.values())) > 1:
        die = {outcome: weight // common for outcome, weight in die.items()}
    if len(die) == 2:
        return binomial(count, die)
    low, row = min(die), to_row(die)
    ways = sum(row)
    if ways == len(die) == len(row):
        return from_row(count * low, fair_row(count, ways))
    if packed:
        width = (ways**count).bit_length() // 8 + 1
        return unpack(_pack(row, width) ** count, width, low * count)
    return from_row(low * count, _power({outcome - low: weight for outcome, weight in die.items()}, count, thinner))


def like_dice_price(count: int, span: int, bends: int, bits: float) -> tuple[float, bool]:
    """The price of `like_dice`, and whether packing is the cheaper way. `bits` is for the whole sum."""
    size = count * (span - 1) + 1
    if count == 1:
        return 0, False
    stepped = 3 * span + size * (min(2 * bends, span + 1) + 2) * (0.05 + product_price(bits, bits / count + 30))
    packed = 1.5 * packed_price(size // 2, size // 2, bits)
    return (packed, True) if packed < stepped and span > 2 else (stepped, False)


def _power(die: Weights, count: int, thinner: Weights) -> list[int]:
    """F = P^n by J. C. P. Miller's recurrence, from F'P = nFP', both sides times `thinner` squared."""
    square = convolve(thinner, thinner)
    plain = convolve(die, square)
    sloped = convolve({place: place * weight for place, weight in die.items()}, square)
    terms = [(-j, count * sloped[j] + j * plain[j], plain[j]) for j in plain if j and (plain[j] or sloped[j])]
    lead, first = max(plain), plain[0]
    power = [0] * lead + [die[0] ** count]
    for k in range(1, count * max(die) + 1):
        total = 0
        for back, fixed, falling in terms:
            total += (fixed - k * falling) * power[back]
        power.append(total // (k * first))
    return power[lead:]
