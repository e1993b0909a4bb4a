"""A scenario file, held to whatever its game declares."""

from collections.abc import Iterator, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Meta
from msgspec.structs import FieldInfo, fields, replace

from everloom.dice import printable
from everloom.files.shapes import shaped, unreadable
from everloom.kernel import Allocation, Pick, Picks, Refusal, Scenario, Text, View
from everloom.kernel.fields import Field
from everloom.kernel.records import TITLE

USUAL_LIST = 500
"""A scenario is laid out while other tables wait. A game that is quick about it gives a list `Meta(max_length=...)`."""
MOST_PARTS = 40_000
DEEPEST = 20
FIELDS_OF_A_PART = 30

S = TypeVar("S", bound=Scenario)
_WORDS = Text("Text", long=True)
_fields = cache(fields)


def scenario_in(table: dict[str, Any], shapes: Mapping[str, type[Scenario]]) -> Scenario:
    """`shapes` are the types of scenario that the table's games take, by the name of the game."""
    if not isinstance(game := table.get("game"), str):
        example = next(iter(shapes), "name")
        raise unreadable("game", f'a scenario must name its game, in lower case, as in game = "{example}"')
    game = game.strip().lower()
    if game not in shapes:
        takes = f"takes one for “{'” or “'.join(shapes)}”" if shapes else "takes none"
        raise Refusal(f"That scenario is for “{printable(game[:40])}”, and this table {takes}.", field="game")
    if sum(_parts(table, "")) > MOST_PARTS:
        raise Refusal(f"A scenario can hold {MOST_PARTS:,} entries at most, in all of its lists together.")
    return shaped({**table, "game": game}, shapes[game])


def _parts(value: object, path: str, depth: int = 0) -> Iterator[int]:
    """The length of every list, and of every table that is too long to be a single part."""
    if isinstance(value, list | dict):
        if depth > DEEPEST:
            raise unreadable(path, "it is nested too deeply")
        yield len(value) if isinstance(value, list) or len(value) > FIELDS_OF_A_PART else 0
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _parts(each, _within(path, key), depth + 1)


def checked(scenario: S, view: View) -> S:
    """Every value as its field reads it. Words that have no field are still held to the limit of a text."""
    result: S = _checked(scenario, type(scenario), None, "", view)
    return replace(result, title=_checked(scenario.title, str, TITLE, "title", view))


def _checked(value: Any, hint: Any, field: Field | None, path: str, view: View) -> Any:
    hint, marks = _unwrapped(hint)
    field = next((mark for mark in marks if isinstance(mark, Field)), field)
    if isinstance(value, msgspec.Struct):
        given = (each for each in _fields(type(value)) if getattr(value, each.name) != _default(each))
        read = {
            each.name: _checked(getattr(value, each.name), each.type, None, _within(path, each.encode_name), view)
            for each in given
        }
        return replace(value, **read)
    if isinstance(value, tuple | list | dict) and not isinstance(field, Picks | Allocation):
        if len(value) > USUAL_LIST and not any(isinstance(mark, Meta) and mark.max_length for mark in marks):
            raise unreadable(path, f"it can hold {USUAL_LIST:,} entries at most")
        hints = [each for each in get_args(hint) if each is not ...] or [Any]
        if isinstance(value, dict):
            return {
                _checked(key, hints[0], None, path, view): _checked(each, hints[-1], field, _within(path, key), view)
                for key, each in value.items()
            }
        return type(value)(
            _checked(each, hints[place % len(hints)], field, _within(path, place), view)
            for place, each in enumerate(value)
        )
    if isinstance(field, Pick) and isinstance(value, str):
        value = next((each.id for each in field.options(view) if each.id.casefold() == value.casefold()), value)
    field = field or (_WORDS if isinstance(value, str) and value.strip() else None)
    try:
        return field.read(value, view) if field and value is not None else value
    except Refusal as refusal:
        raise unreadable(path, _fault(refusal, field, view)) from None


def _fault(refusal: Refusal, field: Field | None, view: View) -> str:
    """Someone who writes a file has no form in front of them to show the choices."""
    schema = field.schema(view) if field else {}
    if choices := schema.get("enum"):
        return f"it must be one of {', '.join(choices[:30])}"
    if shares := schema.get("properties"):
        return f"{str(refusal).removesuffix('.')} (its keys are {', '.join(shares)})"
    return str(refusal)


def _default(member: FieldInfo) -> object:
    return member.default if member.default_factory is msgspec.NODEFAULT else member.default_factory()


def _unwrapped(hint: Any) -> tuple[Any, tuple[object, ...]]:
    """A type without its `| None`, and what it is annotated with."""
    if get_origin(hint) is Annotated:
        inner, marks = _unwrapped(hint.__origin__)
        return inner, (*hint.__metadata__, *marks)
    if get_origin(hint) in (Union, UnionType) and len(others := set(get_args(hint)) - {NoneType}) == 1:
        return _unwrapped(others.pop())
    return hint, ()


def _within(path: str, key: str | int) -> str:
    return f"{path}[{key}]" if isinstance(key, int) else f"{path}.{key}".removeprefix(".")
