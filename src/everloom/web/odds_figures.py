"""What the odds page shows, worked out. All of it is small and plain, since it comes back from another process."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from everloom import dice
from everloom.kernel import Chances, Refusal

MOST_COLUMNS = 41
CHARACTERS_OF_LABELS = 30
"""How much can stand under a chart on the narrowest phone."""
SHOWN_BESIDE_A_FAULT = 14
TOPS = (1, 2, 4, 8, 12, 16, 20, 40, 60, 80, 100)
"""Where a chart's scale may end, in percent. Each divides into four round steps."""


class Point(NamedTuple):
    percent: float
    text: str


class Series(NamedTuple):
    """`number` gives it its colour and its mark. A point is None where there is no answer."""

    number: int
    name: str
    points: tuple[Point | None, ...]


class Chart(NamedTuple):
    title: str
    across: str
    columns: tuple[str, ...]
    ticks: dict[int, str]
    """What is written under which column."""
    series: tuple[Series, ...]
    marked: int | None = None

    @property
    def top(self) -> int:
        tallest = max((point.percent for each in self.series for point in each.points if point), default=0)
        return next((top for top in TOPS if top >= tallest), 100)


class Summary(NamedTuple):
    number: int
    name: str
    reading: str
    figures: dict[str, str]
    cut_at: int | None


class Mistake(NamedTuple):
    """Why some dice were refused, and the text before, at and after the place."""

    sentence: str
    before: str
    at: str
    after: str


class Comparison(NamedTuple):
    summaries: list[Summary]
    mistakes: dict[int, Mistake]
    exactly: Chart | None = None
    at_least: Chart | None = None
    duel: tuple[str, ...] = ()
    """For two: the chances that the first is higher, of a tie, and that the second is higher."""


def compare(typed: Sequence[str], target: int | None) -> Comparison:
    """The odds of each expression that is not blank. One that is refused does not hide the others."""
    exact, mistakes = {}, {}
    for number, text in enumerate(typed):
        try:
            if text.strip():
                exact[number] = dice.odds(text, budget=dice.SERVER_BUDGET)
        except dice.DiceError as error:
            mistakes[number] = _mistake(text, error)
    summaries = [_summary(number, odds, target) for number, odds in exact.items()]
    if not exact:
        return Comparison(summaries, mistakes)
    rows = dice.bands([*exact.values()], MOST_COLUMNS)
    lows = [low for low, _ in rows]
    marked = next(
        (place for place, (low, high) in enumerate(rows) if target is not None and low <= target <= high), None
    )
    exactly = Chart(
        "The chance of each total",
        "Total",
        tuple(f"{low:,}" if low == high else f"{low:,} to {high:,}" for low, high in rows),
        _ticks(lows),
        tuple(
            _series(each.number, each.name, (exact[each.number].between(*row) for row in rows)) for each in summaries
        ),
        marked,
    )
    at_least = exactly._replace(
        title="The chance of at least that",
        across="At least",
        columns=tuple(f"{low:,}" for low in lows),
        series=tuple(_series(each.number, each.name, map(exact[each.number].at_least, lows)) for each in summaries),
    )
    return Comparison(summaries, mistakes, exactly, at_least, _duel(*exact.values()) if len(exact) == 2 else ())


def _mistake(text: str, error: dice.DiceError) -> Mistake:
    shown, at = dice.printable(text), error.position
    start, end = max(0, at - SHOWN_BESIDE_A_FAULT), at + 1 + SHOWN_BESIDE_A_FAULT
    before, after = "…" * (start > 0) + shown[start:at], shown[at + 1 : end] + "…" * (end < len(shown))
    return Mistake(str(error), before, shown[at : at + 1] or " ", after)


def _summary(number: int, odds: dice.Odds, target: int | None) -> Summary:
    figures = {
        "Mean": f"{float(odds.mean):,.2f}",
        "Spread": f"{odds.spread:,.2f}",
        "Median": f"{odds.quantile(Fraction(1, 2)):,}",
        "Range": f"{odds.lowest:,} to {odds.highest:,}",
    }
    if target is not None:
        figures[f"At least {target:,}"] = dice.percent(odds.at_least(target))
    name = dice.printable(odds.expression.text).strip()
    name = name if len(name) <= 24 else f"{name[:23]}…"
    return Summary(number, name, dice.printable(odds.reading), figures, odds.cut_at)


def _duel(first: dice.Odds, second: dice.Odds) -> tuple[str, ...]:
    wins, losses = first.beats(second), second.beats(first)
    return tuple(map(dice.percent, (wins, 1 - wins - losses, losses)))


class Sweep(NamedTuple):
    """A game's chances over one input. `refusal` is why it has none at the marked column, if it has none."""

    chart: Chart
    refusal: str


def sweep(question: Chances, over: str, label: str, least: int, most: int) -> Sweep:
    now: int = getattr(question, over)
    values = _window(now, least, most)
    answers: dict[int, Mapping[str, Fraction]] = {}
    refusal = ""
    for value in values:
        try:
            answers[value] = replace(question, **{over: value}).figures()
        except Refusal as why:
            refusal = str(why) if value == now else refusal
    series = tuple(
        _series(number, name, (answers.get(value, {}).get(key) for value in values))
        for number, (key, name) in enumerate(question.outcomes.items())
    )
    chart = Chart(
        f"{label}, from {values[0]} to {values[-1]}",
        label,
        tuple(map(str, values)),
        _ticks(values),
        series,
        values.index(now),
    )
    return Sweep(chart, refusal)


def _window(now: int, least: int, most: int) -> range:
    """A long range is shown a stretch at a time, from near zero, so that a small change moves only the mark."""
    stretch = MOST_COLUMNS * 3 // 4
    origin = max(least, -stretch // 2)
    start = origin + max(now - origin - 1, min(0, now - origin)) // stretch * stretch
    start = max(least, min(start, most - stretch))
    return range(start, min(most, start + stretch) + 1)


def _series(number: int, name: str, chances: Iterable[Fraction | None]) -> Series:
    points = (None if each is None else Point(float(each * 100), dice.percent(each)) for each in chances)
    return Series(number, name, tuple(points))


def _ticks(values: Sequence[int]) -> dict[int, str]:
    labels = [f"{value:,}" for value in values]
    room = max(1, CHARACTERS_OF_LABELS // (max(map(len, labels)) + 0.5))
    step = next(step for step in (1, 2, 3, 5, 10, 20, MOST_COLUMNS) if len(labels) <= step * room)
    first = next((place for place, value in enumerate(values[:step]) if value % step == 0), step // 2)
    return {place: labels[place] for place in range(first, len(labels), step)}
