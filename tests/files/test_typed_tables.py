import pytest

from everloom.files.brought import read_table
from everloom.kernel import Refusal

WEATHER = [(1, 3, "Rain"), (4, 4, "Fog, thick"), (5, 6, "Snow")]


def read(text):
    table = read_table(text.encode())
    return table.name, table.dice, [(row.low, row.high, row.words) for row in table.rows]


@pytest.mark.parametrize(
    "text",
    [
        "1-3 Rain\n4. Fog, thick\n5-6 Snow",
        "1-3 , Rain\n4 , Fog, thick\n5-6 , Snow",
        "**1-3** Rain\n- **4.** Fog, thick\n| **5-6** | Snow |",
        "\ufeff1–3: Rain\r\n\r\n4) Fog, thick\r\n5 to 6 - Snow\r\n\r\n",
        "01-03\tRain\t\r04\tFog, thick\t\r05-06\tSnow\t",
        '1-3,Rain,\n4,"Fog, thick",\n5-6,Snow,\n,,\n',
        '"1-3";"Rain"\n"4";"Fog, thick"\n"5-6";"Snow"',
        "| d6 | Result |\n|---|---|\n| 1-3 | Rain |\n| 4 | Fog, thick |\n| 5-6 | Snow |",
        "Roll,Result\n1-3 Rain\n4 Fog,\n   thick\n5-6 Snow",
        '```\nsep=,\n1-3,Rain\n4,"Fog,\nthick"\n5-6,\x1b[32mSnow\x1b[0m\n```',
        "1-3\nRain\n4\nFog, thick\n5-6\nSnow",
        "<ul><li>1-3 <b>Rain</b></li><li>4 Fog, thick</li><li>5-6 Snow</li></ul>",
    ],
)
def test_a_numbered_table_reads_alike_however_it_was_typed(text):
    assert read(text)[2] == WEATHER
    assert read(text)[1] in ("1d6", "d6")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Rain\nFog\nSnow", ""),
        ("Rain\n\nFog\n\nSnow\n", ""),
        ("1. Rain\n1. Fog\n1. Snow", ""),
        ("Weather\n\nRain\nFog\nSnow", "Weather"),
        ("# Weather\nRain\nFog\nSnow", "Weather"),
        ("Weather:\nRain\nFog\nSnow", "Weather"),
        ("Weather\n=======\nRain\nFog\nSnow", "Weather"),
        ("Weather\n- Rain\n- Fog\n- Snow", "Weather"),
        ("Weather (1d3)\nRain\nFog\nSnow", "Weather"),
        ("1d3,Result,Remarks\n1,Rain\n2,Fog\n3,Snow", ""),
        ("Weather\n1 Rain\n2 Fog\n3 Snow", "Weather"),
    ],
)
def test_a_title_on_top_is_the_name_and_no_row(text, name):
    assert read(text) == (name, "1d3", [(1, 1, "Rain"), (2, 2, "Fog"), (3, 3, "Snow")])


@pytest.mark.parametrize(
    "rows",
    [
        ["3 goblins", "A troll", "2d6 wolves", "1,000 bees"],
        ["A troll", "A bear", "2 goblins", "3 orcs"],
        ["10 coins", "1.5 pints", "4 nails"],
        ["[[1d4]] rats", "10-foot pole"],
    ],
)
def test_a_number_that_counts_things_stays_in_its_row(rows):
    assert [words for *_, words in read("\n".join(rows))[2]] == rows


@pytest.mark.parametrize(
    ("text", "notation", "last"),
    [
        ("2-6 a\n7 b\n8-12 c", "2d6", (8, 12)),
        ("d4+d8\n2-6 a\n7 b\n8-12 c", "d4+d8", (8, 12)),
        ("11-36 a\n41-66 b", "d66", (41, 66)),
        ("01-50 a\n51-00 b", "1d100", (51, 100)),
        ("1-9 a\n0. b", "1d10", (10, 10)),
        ("0-4 a\n5-9 b", "1d10-1", (5, 9)),
        ("2d6\n6 or less: a\n7-9: b\n10+: c", "2d6", (10, 10**15)),
        ("2d2\na\nb\nc", "2d2", (4, 4)),
        ("\n".join(["word"] * 66), "1d100rr>=67", (66, 66)),
    ],
)
def test_the_dice_are_those_named_or_those_that_the_numbers_mean(text, notation, last):
    _, dice, rows = read(text)
    assert (dice, rows[-1][:2]) == (notation, last)


@pytest.mark.parametrize("text", ["1. Find 4 coins\n2. Find 5 coins\n3. Find 6 coins", "1,2 rats\n2,3 bats\n3,4 cats"])
def test_rows_whose_words_count_up_too_are_read_as_they_stand(text):
    assert [row[:2] for row in read(text)[2]] == [(1, 1), (2, 2), (3, 3)]


def test_lines_that_are_no_rows_are_reported():
    table = read_table(b"Weather\nBy Tove\n1. Rain\n# to do\n2. Fog")
    assert table.left_out == ["Line 2: “By Tove”", "Line 4: “# to do”"]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b" \n", "empty"),
        (b"just some words", "two rows or more"),
        (b"---", "two rows or more"),
        (b"1. Rain\n\nFog\n3. Snow", "Line 3 .* has no number"),
        (b"Result,d6\nRain,1-3\nFog,4\nSnow,5-6", "come after its words"),
        (b"1,2 Rain\n3,4 Fog", "Line 1 seems to list its totals.* 1-2"),
        (b"1 Sun\n2 or 3 Rain\n4 Fog", "Line 2 seems to list its totals.* 2-3"),
        (b"# Sky\n1 Rain\n2 Fog\n# Loot\n1 Gold\n2 Gems", "Line 5 starts again"),
        (b"1 Rain   4 Hail\n2 Fog   5 Snow\n3 Sun   6 Wind", "two columns"),
        (b"1-3 Rain\n6-4 Fog", "Line 2 runs from 6 down to 4"),
        (b"d0\n1. Rain\n2. Fog", "dice on line 1"),
        (b"1. Rain\n2. " + b"g" * 20_001, "Line 2 is too long"),
        (b"a\n" * 20_100, "20,000 rows at most"),
        ("1. Rain\n2. Café".encode("cp1252"), "not UTF-8 text .see line 2"),
        ("1. Rain\n2. Fog".encode("utf-16"), "save it as UTF-8"),
        (b'My table\n{\n  "name": "x",\n  "results": []\n}', "JSON cannot be read"),
        (b'game = "x2"\ntitle = "y"', "is a scenario"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(file, cause):
    with pytest.raises(Refusal, match=cause):
        read_table(file)
