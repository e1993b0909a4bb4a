"""Short cuts for fair dice numbered in a row, which are most of what is ever rolled."""

from collections.abc import Sequence
from itertools import accumulate
from math import comb, log2
from operator import sub

from everloom.dice.exact.budget import Budget, Plan, Weights, product_price, sum_price
from everloom.dice.exact.sums import binomial, fair_row
from everloom.dice.tree import Dice, Keep


def plan_sum(pools: list[tuple[int, int]], low: int, budget: Budget, position: int) -> Plan:
    """Pools of (count, sides) added together, with `low` as the lowest total."""
    pools.sort()
    count, sides = pools.pop()
    size, bits, others = count * (sides - 1) + 1, count * log2(sides), 0
    for more, each in pools:
        size, bits, others = size + more * (each - 1), bits + more * log2(each), others + more
    budget.spend((size + 5) * (2.5 + others) * sum_price(bits), bits, position)

    def work() -> Weights:
        row = fair_row(count, sides)
        for more, each in pools:
            gap = [0] * each
            for _ in range(more):
                row = list(accumulate(map(sub, row + gap[1:], gap + row)))
        return dict(enumerate(row, low))

    return Plan(low, low + size - 1, size, bits, work)


def plan_successes(dice: Dice, hits: int, budget: Budget) -> Plan:
    count, sides = dice.count, len(dice.faces)
    bits = count * log2(sides)
    budget.spend(count * 4 * sum_price(bits), bits, dice.position)
    return Plan(0, count, count + 1, bits, lambda: binomial(count, {0: sides - hits, 1: hits}))


def plan_keep(dice: Dice, keep: Keep, budget: Budget) -> Plan:
    count, sides = dice.count, len(dice.faces)
    start, stop = keep.window(count)
    kept, bits = stop - start, count * log2(sides)
    low, size = kept * dice.faces[0], kept * (sides - 1) + 1
    each = product_price(bits, bits if kept < 3 else bits / 2 / kept + count)
    budget.spend((sides + 1) * (2 + kept * kept) * each, bits, dice.position)

    def work() -> Weights:
        if kept == 1:
            return _extreme(count, dice.faces if start else dice.faces[::-1])
        row = _highest(count, sides, kept)
        return dict(enumerate(row if start else reversed(row), low))

    return Plan(low, low + size - 1, size, bits, work)


def _extreme(count: int, worst_first: Sequence[int]) -> Weights:
    """The best of `count` dice is the t-th worst face in t^n - (t - 1)^n ways."""
    weights, worse = {}, 0
    for rank, face in enumerate(worst_first, 1):
        up_to = rank**count
        weights[face] = up_to - worse
        worse = up_to
    return weights


def _highest(count: int, sides: int, kept: int) -> list[int]:
    """The method of `ranks`, where each power of (1 - x)U is a row of Pascal's triangle."""
    spare = count - kept
    ways = [face**spare for face in range(1, sides + 1)]
    overflows = [face * way for face, way in enumerate([0, *ways[:-1]])]
    row = [0] * (kept * (sides - 1) + 1)
    for ahead in reversed(range(kept)):
        choices = comb(count - 1 - ahead, spare)
        for face in range(sides):
            ways[face] = ways[face] * (face + 1) - choices * overflows[face]
        row = list(accumulate(row[:-1], initial=0))
        times = comb(count, ahead)
        for topped in range(ahead + 1):
            place, stride = topped * (sides - 1), kept - topped
            for way in ways:
                row[place] += times * way
                place += stride
            times = times * (topped - ahead) // (topped + 1)
    return row if kept else [1]
