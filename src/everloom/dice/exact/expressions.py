"""Pricing a whole expression, term by term."""

from collections.abc import Callable
from functools import partial

from everloom.dice.exact.budget import Budget, Plan, Weights, product_price, sum_price
from everloom.dice.exact.pools import constant, plan_pool
from everloom.dice.exact.sums import convolve, packed_price, packed_sum, pairwise
from everloom.dice.tree import ARITHMETIC, Chain, Dice, Negative, Node, bounds_after


def plan(node: Node, budget: Budget) -> Plan:
    if isinstance(node, Dice):
        return plan_pool(node, budget)
    if isinstance(node, int):
        return constant(node)
    if isinstance(node, Chain):
        return _chain(node, budget)
    inner = plan(node.inner, budget)
    return _negated(inner, budget) if isinstance(node, Negative) else inner


def _negated(inner: Plan, budget: Budget) -> Plan:
    budget.spend(inner.size * sum_price(0), 0, 0)
    return Plan(
        -inner.high,
        -inner.low,
        inner.size,
        inner.bits,
        lambda: {-outcome: weight for outcome, weight in inner.work().items()},
    )


def _chain(chain: Chain, budget: Budget) -> Plan:
    first = plan(chain.first, budget)
    low, high, size, bits = first.low, first.high, first.size, first.bits
    stages: list[tuple[Callable[[Weights, Weights], Weights], Plan]] = []
    for step in chain.steps:
        sign, right = step.sign, plan(step.operand, budget)
        if sign == "-":
            sign, right = "+", _negated(right, budget)
        price = size * right.size * (0.05 + product_price(bits, right.bits))
        bits += right.bits
        join: Callable[[Weights, Weights], Weights] = convolve
        if sign != "+":
            join, price = partial(pairwise, operation=ARITHMETIC[sign]), 2 * price
        elif (packed := packed_price(high - low + 1, right.high - right.low + 1, bits)) < price:
            join, price = packed_sum, packed
        low, high = bounds_after(sign, low, high, right.low, right.high)
        size = min(size * right.size, high - low + 1)
        budget.spend(price + size * sum_price(bits), bits, step.position)
        stages.append((join, right))

    def work() -> Weights:
        weights = first.work()
        for join, right in stages:
            weights = join(weights, right.work())
        return weights

    return Plan(low, high, size, bits, work)
