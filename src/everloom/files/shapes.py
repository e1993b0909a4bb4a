"""Holding a parsed file to a declared shape."""

from typing import TypeVar

import msgspec

from everloom.dice import printable
from everloom.kernel import Refusal

T = TypeVar("T")


def shaped(parsed: object, shape: type[T]) -> T:
    """A number may come as a string. A refusal names the field, such as `items[2].name`."""
    try:
        return msgspec.convert(parsed, shape, strict=False)
    except msgspec.ValidationError as error:
        fault, _, path = str(error).partition(" - at `$")
        raise unreadable(path.strip(".`"), fault[0].lower() + fault[1:].replace("`", "")) from None


def unreadable(field: str, fault: str) -> Refusal:
    """`field` is a path into the file, or empty for the file as a whole."""
    subject = f"The field “{printable(field[:200])}”" if field else "That file"
    return Refusal(f"{subject} cannot be read: {printable(fault[:300]).removesuffix('.')}.", field=field[:200])
