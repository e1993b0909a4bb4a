"""A table typed or pasted as lines, with or without their numbers."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from everloom import dice
from everloom.dice.tree import D66
from everloom.files.plain import plain_text
from everloom.files.tables import FARTHEST, MOST_ROWS, Row, Table, check_length, is_tens_and_units, span_of, table_of
from everloom.kernel import Refusal
from everloom.kernel.fields import LONGEST_TEXT

_RULE = re.compile(r"""[-=_*|:+,;"\s]*|```\w*|sep=.?""")
_BULLET = re.compile(r"[-*•–·] ")
_BOLD_NUMBER = re.compile(r"^\*\*(\d[^*]{0,20})\*\*")
_NUMBER = re.compile(
    r"""["(\[]?(?P<low>[-−]?\d{1,7})
    (?:\ ?(?:[-–—−]|\.\.|to\ )\ ?(?P<high>[-−]?\d{1,7})(?=$|[\ .):\]|,;"])
      |(?P<up>\+|\ or\ (?:more|higher))|(?P<down>\ or\ (?:less|lower)))?"?
    (?:(?P<mark>[.:,](?!\d)|[)\];]|\ ?[|=]|\ [,;]|\ [-–—](?=\ )|,(?!\d{3}))|\ |$)\ ?(?P<words>.*)""",
    re.VERBOSE | re.IGNORECASE,
)
_DICE = re.compile(r"[(\[]?(?<!\w)(\d{0,3}d(?:\d{1,7}|%)(?: ?\+ ?\d{0,3}d\d{1,7})?(?:[+-]\d{1,7})?)(?!\w)[)\]]?", re.I)
_COLUMN_NAMES = re.compile(r"(?:(?:roll|result|range|dice|die|number|no|text|entry|outcome)s?\b|\W)*", re.IGNORECASE)
_CELL_BREAK = re.compile(r"[,;|]")
_NUMBER_LAST = re.compile(r"""[,;|(] ?"?(\d{1,7})(?:[-–](\d{1,7}))?[")]?$""")
_MOST_LINES = 3 * MOST_ROWS
_USUAL_SIDES = (4, 6, 8, 10, 12, 20)


class _Line(NamedTuple):
    number: int
    text: str
    set_apart: bool
    """A blank line or a rule comes before it."""
    indented: bool
    bulleted: bool
    numbering: re.Match[str] | None


def typed_table(text: str) -> Table:
    lines = list(islice(_lines(text), _MOST_LINES + 1))
    if len(lines) > _MOST_LINES:
        raise Refusal(f"A table can have {MOST_ROWS:,} rows at most, on {_MOST_LINES:,} lines.")
    comments = [line for line in lines[1:] if line.text.startswith("# ")]
    lines = [*lines[:1], *(line for line in lines[1:] if not line.text.startswith("# "))]
    is_numbered = _is_numbered(lines)
    if not is_numbered:
        _refuse_numbers_last(lines)
    top = next(place for place, line in enumerate(lines) if line.numbering) if is_numbered else _title_lines(lines)
    rows = _numbered_rows(lines[top:]) if is_numbered else _in_order([line.text for line in lines[top:]])
    check_length(len(rows))
    if len(rows) < 2:
        raise Refusal("That is no table, scenario or export: a typed table needs two rows or more, one on each line.")
    name, notation, unused = _heading(lines[:top])
    if notation and not is_numbered and len(totals := _totals(notation)) == len(rows):
        rows = [Row(total, total, row.words) for total, row in zip(totals, rows, strict=True)]
    remarks = []
    if not notation and (notation := _usual_dice(rows)):
        remarks.append(f"Its numbers look like {notation}. To use other dice, name them on the first line")
    left_out = [f"Line {line.number:,}: “{line.text[:60]}”" for line in (*unused, *comments)]
    more = [f"{len(left_out) - 10:,} more lines that are no rows"] if len(left_out) > 10 else []
    return table_of(name, notation, rows, remarks, left_out[:10] + more)


def _lines(text: str) -> Iterator[_Line]:
    number, end, set_apart = 1, 0, False
    for typed in re.finditer(r"^[^\S\n]*+\S.*", text, re.MULTILINE):
        breaks = text.count("\n", end, typed.start())
        number, end, set_apart = number + breaks, typed.end(), set_apart or breaks > 1
        if len(typed[0]) > LONGEST_TEXT:
            raise Refusal(f"Line {number:,} is too long: a row can be {LONGEST_TEXT:,} characters at most.")
        for words in plain_text(typed[0].strip().replace("\t", " | ")).splitlines():
            if _RULE.fullmatch(words):
                set_apart = True
                continue
            bullet = _BULLET.match(words)
            words = _BOLD_NUMBER.sub(r"\1", words[bullet.end() if bullet else 0 :].strip("| "))
            yield _Line(number, words, set_apart, typed[0][0].isspace(), bool(bullet), _NUMBER.match(words))
            set_apart = False


def _is_numbered(lines: Sequence[_Line]) -> bool:
    """In "3 goblins" the number is one of the words, unless the lines around it count up."""
    found = [line.numbering for line in lines if line.numbering]
    if len(found) < 2:
        return bool(found and found[0]["mark"] and found[0]["words"] and len(lines) <= 3)
    if sum(bool(each["mark"] or each["high"]) for each in found) >= max(2, len(lines) / 4):
        return True
    ends = [_ends(each) for each in found]
    if len(found) >= len(lines) - 1 and ends[0][0] == 1 and all(a[0] < b[0] for a, b in pairwise(ends)):
        return True
    in_step = sum(b[0] == a[1] + 1 for a, b in pairwise(ends))
    return in_step >= len(found) / 2 and (ends[0][0] <= 1 or len(found) > 3 or len(found) == len(lines))


def _refuse_numbers_last(lines: Sequence[_Line]) -> None:
    found = [each for line in lines if (each := _NUMBER_LAST.search(line.text))]
    if len(found) > len(lines) / 2 > 1 and all(int(b[1]) == int(a[2] or a[1]) + 1 for a, b in pairwise(found)):
        raise Refusal("The numbers of that table come after its words: put them first on each line.")


def _ends(numbering: re.Match[str]) -> tuple[int, int]:
    low, high = (int(each.replace("−", "-")) for each in (numbering["low"], numbering["high"] or numbering["low"]))
    return -FARTHEST if numbering["down"] else low, FARTHEST if numbering["up"] else high


def _numbered_rows(lines: Sequence[_Line]) -> list[Row]:
    ends: list[tuple[int, int]] = []
    words: list[list[str]] = []
    marks: list[str] = []
    for line in lines:
        if found := line.numbering:
            low, high = _ends(found)
            if high == 0 and (low > 0 or (low == 0 and ends and ends[-1][1] in (9, 99, 999))):
                # Dice show their ten as 0, and their hundred as 00.
                high = 10 ** len(found["high"] or found["low"])
                low = low or high
            if low > high:
                raise Refusal(f"Line {line.number:,} runs from {low} down to {high}: put the lower number first.")
            ends.append((low, high))
            words.append([found["words"]] if found["words"] else [])
            marks.append((found["mark"] or "").strip())
        elif not words[-1] or (not line.set_apart and (line.indented or line.text[:1].islower())):
            words[-1].append(line.text)
        else:
            raise Refusal(
                f"Line {line.number:,} (“{line.text[:40]}”) has no number, and other lines do: "
                "give it one, or indent it to go on from the line above."
            )
    joined = [_cells(" ".join(each), mark) for each, mark in zip(words, marks, strict=True)]
    if len(set(ends)) == 1:
        return _in_order(joined)
    rows = [Row(*span, text) for span, text in zip(ends, joined, strict=True)]
    _refuse_misnumbered(rows, [line.number for line in lines if line.numbering])
    return rows


def _refuse_misnumbered(rows: Sequence[Row], line_numbers: Sequence[int]) -> None:
    """Layouts that would pass for another table than the one that was meant."""
    for (row, after), (number, next_number) in zip(pairwise(rows), pairwise(line_numbers), strict=True):
        if after.low > row.high + 1 and re.match(rf"(?:or |and |& )?{row.high + 1}(?!\w)", row.words):
            example = f"{row.low}-{after.low - 1}"
            raise Refusal(f"Line {number:,} seems to list its totals: write them as a range, as in {example}.")
        if after.low == rows[0].low == 1 < row.low:
            raise Refusal(f"Line {next_number:,} starts again from 1: bring one table at a time.")
    beside = [re.search(rf" {rows[-1].high + place}[.):]? (.+)", row.words) for place, row in enumerate(rows, 1)]
    if len(rows) > 2 and len({each[1] for each in beside if each}) == len(rows):
        raise Refusal("That table is in two columns: put each row on a line of its own.")


def _cells(words: str, mark: str) -> str:
    """What follows a number, less what a spreadsheet puts round it."""
    words = words.lstrip("| ")
    if mark in (",", ";", "|"):
        words = words.rstrip(mark)
        if re.fullmatch(r'"(?:[^"]|"")*+"', words):
            return words[1:-1].replace('""', '"')
    return words


def _in_order(words: Sequence[str]) -> list[Row]:
    return [Row(place, place, each) for place, each in enumerate(words, start=1)]


def _title_lines(lines: Sequence[_Line]) -> int:
    """How many of a list's first lines are above its rows. With no numbers to go by, they must look the part."""
    if len(lines) < 3:
        return 0
    first, named = lines[0], _DICE.search(lines[0].text)
    if _DICE.fullmatch(lines[1].text):
        return 2
    for top in range(1, min(4, len(lines) - 1)):
        above, rest = lines[:top], lines[top:]
        if all(line.bulleted for line in rest) and not any(line.bulleted for line in above):
            return top
    return int(
        first.text.startswith("#")
        or first.text.endswith(":")
        or bool(named and (named[0] == first.text or len(_totals(named[1])) == len(lines) - 1))
        or (lines[1].set_apart and not any(line.set_apart for line in lines[2:]))
    )


def _heading(lines: Sequence[_Line]) -> tuple[str, str, list[_Line]]:
    """The name and the dice in the lines above the rows, and the lines that give neither."""
    name, notation, unused = "", "", []
    for line in lines:
        named = None if notation else _DICE.search(line.text)
        words = " ".join(line.text.replace(named[0], "", 1).split()) if named else line.text
        if named:
            notation = named[1].lower()
            try:
                dice.parse(notation)
            except dice.DiceError as error:
                raise Refusal(f"The dice on line {line.number:,} cannot be rolled. {error}") from None
        if _COLUMN_NAMES.fullmatch(_CELL_BREAK.split(words.lstrip(',;|" '))[0]):
            continue
        if not name:
            name = words.strip('#*|:,;"-– ')
        elif not named:
            unused.append(line)
    return name, notation, unused


def _totals(notation: str) -> list[int]:
    try:
        return list(dice.odds(notation, budget=dice.SERVER_BUDGET))
    except dice.DiceError:
        return []


def _usual_dice(rows: Sequence[Row]) -> str:
    """Rows from 2 to 12 mean 2d6, and rows from 11 to 66 that skip the sevens mean d66."""
    low, high = span_of(rows)
    if (low, high) == (D66[0], D66[-1]) and is_tens_and_units(rows):
        return "d66"
    return f"{low}d{high // low}" if 2 <= low <= 4 and high % low == 0 and high // low in _USUAL_SIDES else ""
