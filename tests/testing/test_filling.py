from random import Random

import jsonschema
from hypothesis import given, settings
from hypothesis import strategies as st

from everloom.kernel import Allocation, Choice, Flag, Number, Picks, Text
from everloom.testing.filling import MARKER, Filler

FRUIT = {"fig": "Fig", "plum": "Plum", "pear": "Pear"}


def schema_of(field):
    return {"type": "object", "properties": {"it": field.schema(None)}, "required": ["it"]}


@settings(derandomize=True, deadline=None)
@given(seed=st.integers(), least=st.integers(-20, 20), room=st.integers(0, 30), data=st.data())
def test_what_is_made_up_from_a_schema_is_what_its_field_accepts(seed, least, room, data):
    most, filler = least + room, Filler(Random(seed))
    total = data.draw(st.integers(3 * least, 3 * most))
    for field in (
        Text("It", most=room),
        Number("It", least, most),
        Flag("It"),
        Choice("It", FRUIT),
        Picks("It", FRUIT, least=room % 4),
        Allocation("It", FRUIT, least=least, most=most),
        Allocation("It", FRUIT, least=least, most=most, total=total),
    ):
        arguments = filler.arguments(schema_of(field))
        jsonschema.Draft202012Validator(schema_of(field)).validate(arguments)
        field.read(arguments["it"], None)


def test_text_is_the_example_or_a_marker_that_is_never_used_again():
    filler = Filler(Random(0))
    typed = [filler.arguments(schema_of(Text("It", example="2d6")))["it"] for _ in range(100)]
    markers = [text for text in typed if text != "2d6"]
    assert 20 < len(markers) == len(set(markers)) < 80
    assert all(MARKER.fullmatch(marker) for marker in markers)
