"""A scenario file, held to whatever its game declares."""

from collections.abc import Iterator, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec.structs import fields, replace

from everloom.dice import printable
from everloom.files.shapes import shaped, unreadable
from everloom.kernel import Allocation, Pick, Picks, Refusal, Scenario, Text, View
from everloom.kernel.fields import Field
from everloom.kernel.records import TITLE

LONGEST_LIST = 1_000
MOST_PARTS = 5_000

S = TypeVar("S", bound=Scenario)
_WORDS = Text("Text", long=True)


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
    """The length of every list."""
    if isinstance(value, list | dict):
        if len(value) > LONGEST_LIST or depth > 20:
            raise unreadable(path, f"it can hold {LONGEST_LIST:,} entries at most, 20 levels deep")
        yield len(value) if isinstance(value, list) else 0
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _parts(each, _within(path, key), depth + 1)


def checked(scenario: S, view: View) -> S:
    """Every value as its field reads it. Words that have no field are still held to the limit of a text."""
    result: S = _checked(scenario, type(scenario), None, "", view)
    return replace(result, title=_checked(scenario.title, str, TITLE, "title", view))


def _checked(value: Any, hint: Any, field: Field | None, path: str, view: View) -> Any:
    hint, field = _unwrapped(hint, field)
    if isinstance(value, msgspec.Struct):
        given = (each for each in fields(value) if getattr(value, each.name) != each.default)
        read = {
            each.name: _checked(getattr(value, each.name), each.type, None, _within(path, each.encode_name), view)
            for each in given
        }
        return replace(value, **read)
    if isinstance(value, tuple | list | dict) and not isinstance(field, Picks | Allocation):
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


def _unwrapped(hint: Any, field: Field | None) -> tuple[Any, Field | None]:
    if get_origin(hint) is Annotated:
        return _unwrapped(hint.__origin__, next((f for f in hint.__metadata__ if isinstance(f, Field)), field))
    if get_origin(hint) in (Union, UnionType) and len(others := set(get_args(hint)) - {NoneType}) == 1:
        return _unwrapped(others.pop(), field)
    return hint, field


def _within(path: str, key: str | int) -> str:
    return f"{path}[{key}]" if isinstance(key, int) else f"{path}.{key}".removeprefix(".")
