"""From a file's bytes to its text, and what sort of thing that text is."""

import json
import re
import tomllib
from typing import Any, Literal

from everloom.kernel import Refusal

LARGEST_FILE = 10_000_000

_JSON = re.compile(r'\A\s*+(?:\{|\[\s*+[{"\]])|^[ \t]*+(?:\{\s*+)?"\w++"[ \t]*+:', re.MULTILINE)
_TOML = re.compile(r"""^[ \t]*+(?:game[ \t]*+=|[a-z_]++[ \t]*+=[ \t]*+["'\[{])""", re.MULTILINE | re.IGNORECASE)
_OTHER = re.compile(r"\s*+(?:<!doctype|<html|<\?xml|%PDF|\{\\rtf)", re.IGNORECASE)


def text_of(file: bytes) -> str:
    try:
        text = file.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = file.count(b"\n", 0, error.start) + 1
        raise Refusal(f"That file is not UTF-8 text (see line {line:,}): save it as UTF-8, and try again.") from None
    if "\0" in text or _OTHER.match(text):
        raise Refusal("That file is not plain text: save it as UTF-8 text, or paste its lines.")
    if not text.strip():
        raise Refusal("That file is empty.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def form_of(text: str) -> Literal["json", "toml", "lines"]:
    """A broken document must be refused as one, and never pass for the lines of a table."""
    if text.lstrip().startswith("{"):
        return "json"
    return "toml" if _TOML.search(text) else "json" if _JSON.search(text) else "lines"


def json_object(text: str) -> dict[str, Any]:
    try:
        # Foundry's exports hold raw tabs and line breaks inside their strings.
        document = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        fault = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        raise Refusal(f"That JSON cannot be read: {fault} at line {error.lineno:,}, column {error.colno:,}.") from None
    except (RecursionError, ValueError):
        raise Refusal("That JSON cannot be read: it is nested too deeply, or holds an endless number.") from None
    if not isinstance(document, dict):
        raise Refusal("That JSON is a list: export one table or character to a file.")
    return document


def toml_table(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"That scenario is not valid TOML: {str(error)[:200]}.") from None
    except (RecursionError, ValueError):
        raise Refusal("That scenario cannot be read: it is nested too deeply, or holds an endless number.") from None
