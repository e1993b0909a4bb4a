"""Drawing odds in the terminal."""

from collections.abc import Sequence
from fractions import Fraction

from rich.console import Console
from rich.table import Table
from rich.text import Text

from everloom.dice import Odds, bands, percent, printable

ROWS = 40
COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red", "bright_cyan", "bright_magenta")
# Two percentages, and the gaps round them and a bar.
FIGURES = 21
SHORTEST_BAR, LONGEST_BAR = 10, 44


def draw(compared: Sequence[Odds], target: int | None) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    for index, exact in enumerate(compared):
        _summarise(console, exact, _name(compared, index), target)
    if len(compared) == 2:
        first, second = compared
        wins, losses = first.beats(second), second.beats(first)
        console.print(
            f"A is higher {percent(wins)}, B is higher {percent(losses)}, tied {percent(1 - wins - losses)}\n"
        )
    _chart(console, compared)


def _name(compared: Sequence[Odds], index: int) -> Text:
    return Text(f"{'ABCDEFGH'[index]}  " if len(compared) > 1 else "", f"bold {COLOURS[index]}")


def _summarise(console: Console, exact: Odds, name: Text, target: int | None) -> None:
    title = Text(printable(exact.reading), "bold")
    comment = printable(exact.expression.comment)
    console.print(Text.assemble(name, title, f"  # {comment}" if comment else ""))
    lines = [
        f"mean {float(exact.mean):,.2f}   spread {exact.spread:,.2f}   "
        f"median {exact.quantile(Fraction(1, 2)):,}   from {exact.lowest:,} to {exact.highest:,}"
    ]
    if target is not None:
        lines.append(f"at least {target:,}: {percent(exact.at_least(target))}")
    if exact.cut_at:
        lines.append(f"Explosions are cut after {exact.cut_at} from each die; --depth follows more.")
    for line in lines:
        console.print(" " * len(name) + line)
    console.print()


def _chart(console: Console, compared: Sequence[Odds]) -> None:
    """Side by side on one scale, and in several blocks when the terminal is too narrow for one."""
    rows = bands(compared, ROWS)
    labels = [f"{low:,}" if low == high else f"{low:,} to {high:,}" for low, high in rows]
    chances = [[exact.between(low, high) for low, high in rows] for exact in compared]
    tallest = max(map(max, chances))
    room = console.width - max(len("Total"), *map(len, labels))
    across = max(1, min(len(compared), room // (FIGURES + SHORTEST_BAR)))
    width = max(1, min(LONGEST_BAR, room // across - FIGURES))
    for start in range(0, len(compared), across):
        shown = range(start, min(start + across, len(compared)))
        table = Table(box=None, pad_edge=False)
        table.add_column("Total", justify="right", overflow="fold")
        for index in shown:
            table.add_column("Chance", justify="right", overflow="fold")
            table.add_column(_name(compared, index), style=COLOURS[index], width=width, no_wrap=True)
            table.add_column("At least", justify="right", overflow="fold")
        for row, (low, _) in enumerate(rows):
            cells = [labels[row]]
            for index in shown:
                chance = chances[index][row]
                bar = _bar(chance / tallest * width, plain=console.options.ascii_only)
                cells += percent(chance) if chance else "", bar, percent(compared[index].at_least(low))
            table.add_row(*cells)
        if start:
            console.print()
        console.print(table)


def _bar(length: Fraction, *, plain: bool) -> str:
    whole, eighths = divmod(round(length * 8), 8)
    return "#" * round(length) if plain else "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()
