"""The sum of some of a pool's dice, chosen by rank."""

from itertools import accumulate
from math import comb
from operator import add
from typing import TypeAlias

from everloom.dice.exact.budget import Weights, product_price, sum_price
from everloom.dice.exact.sums import convolve, from_row, mix

Ranked: TypeAlias = list[tuple[int, int]]
"""A die as (score, weight) pairs, in the order in which its faces rank."""


def window(die: Ranked, count: int, start: int, stop: int) -> Weights:
    """Sort `count` dice, and add up the scores from place `start` up to place `stop`."""
    if start == stop:
        return {0: sum(weight for _, weight in die) ** count}
    if start > count - stop:
        die, start, stop = die[::-1], count - stop, count - start
    return _middle(die, count, start, stop) if start else _first(die, count, stop)


def window_price(faces: int, span: int, bends: int, count: int, start: int, stop: int, bits: float) -> float:
    """`bends` bounds how often the weight changes from one score to the next, both ends included."""
    kept = stop - start
    powers = faces * (1 + 3 * product_price(bits / 2, bits / 2))
    if kept < 2:
        price = powers
    else:
        terms = min(kept * span / 2, comb(kept + bends - 1, min(bends, kept - 1)) / kept) + 1
        each = terms * (bends * sum_price(bits) + product_price(bits * kept / count / 2, bits))
        rows = kept * kept * (span + 1) * sum_price(bits)
        price = powers + faces * kept * (1 + 4 * sum_price(bits) + each) + rows
    if start == stop or start == 0 or stop == count:
        return 3 + price
    skipped = min(start, count - stop) + 1
    return 3 + faces * (kept * (3 + price / 2) + (kept + 1) * skipped * (0.5 + 2 * product_price(bits, bits)))


def _first(die: Ranked, count: int, kept: int) -> Weights:
    """The first `kept` dice, by conditioning on the last of them and on how many rank strictly before it.

    Those that rank before it add U(x)^j, where U is the die cut short. (1 - x)U has few terms, so its
    powers are gathered instead, in one row for each j, and running sums then divide the (1 - x)^j out.
    """
    behind = sum(weight for _, weight in die)
    if kept == 1:
        return _very_first(die, count, behind)
    low, high = min(die)[0], max(die)[0]
    rows = [[0] * (kept * (high - low + 1) + 1) for _ in range(kept)]
    spare = count - kept
    placings = [comb(count, ahead) for ahead in range(kept)]
    overflows = [comb(rest, spare) for rest in range(spare, count)]
    edges: Weights = {}
    for score, weight in die:
        score -= low
        # ways[-1 - j]: the ways for all but j dice to show this face or a later one, at most `spare` later.
        level, behind = behind, behind - weight
        way, overflow, ways = level**spare, behind ** (spare + 1), []
        for choices in overflows:
            way = way * level - choices * overflow
            overflow *= weight
            ways.append(way)
        power = {0: 1}
        for ahead, row in enumerate(rows):
            if ahead:
                power = convolve(power, edges)
            times, shift = placings[ahead] * ways.pop(), (kept - ahead) * score
            for place, term in power.items():
                row[place + shift] += times * term
        for place, change in (score, weight), (score + 1, -weight):
            if term := edges.pop(place, 0) + change:
                edges[place] = term
    total = rows.pop()
    while rows:
        total = list(map(add, accumulate(total), rows.pop()))
    return from_row(kept * low, total[: kept * (high - low) + 1])


def _very_first(die: Ranked, count: int, behind: int) -> Weights:
    result: Weights = {}
    ways = behind**count
    for score, weight in die:
        behind -= weight
        missed = behind**count
        result[score] = result.get(score, 0) + ways - missed
        ways = missed
    return result


def _middle(die: Ranked, count: int, start: int, stop: int) -> Weights:
    """Condition on the face in place `start`, and on how many dice show it or rank before it."""
    result: Weights = {}
    before, behind = 0, sum(weight for _, weight in die)
    for index, (score, weight) in enumerate(die):
        behind -= weight
        # The ways for place `start` to hold this face, less those where a later face is kept too.
        alone = _at_most(start, count, before, weight + behind) - _at_most(start, count, before + weight, behind)
        for level in range(start + 1, stop) if behind else ():
            ways = comb(count, level) * _at_most(start, level, before, weight)
            rest = _first(die[index + 1 :], count - level, stop - level)
            mix(result, {total + (level - start) * score: each for total, each in rest.items()}, ways)
            alone -= ways * behind ** (count - level)
        mix(result, {(stop - start) * score: alone})
        before += weight
    return result


def _at_most(most: int, count: int, hits: int, misses: int) -> int:
    return sum(comb(count, taken) * hits**taken * misses ** (count - taken) for taken in range(most + 1))
