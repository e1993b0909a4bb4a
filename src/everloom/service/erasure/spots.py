"""The places in a commit where people's words can be. Ids, choices and numbers are not among them."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from everloom.kernel import Action, Commit, Entry, Library, Text, Throw
from everloom.kernel.commit import Said
from everloom.kernel.fields import inputs

Place = tuple[str, str]
"""A record's or a line's id, and the name of one of its values."""


class Spot(NamedTuple):
    place: Place
    text: str
    held: Entry | Said
    sort: Literal["words", "speaker", "unmarked"]
    """An unmarked value may be a copy of someone's words, or something that the rules go by."""


def with_records(commit: Commit, edit: Callable[[Spot], str]) -> Commit:
    return replace(commit, changes={key: entry and _entry(entry, edit) for key, entry in commit.changes.items()})


def with_lines(commit: Commit, edit: Callable[[Spot], str]) -> Commit:
    return replace(commit, said=tuple(_said(said, edit) for said in commit.said))


def with_typed(commit: Commit, library: Library, edit: Callable[[str], str]) -> Commit:
    """Edit the arguments that someone typed."""
    return _with_args(commit, library, edit, typed=True)


def with_picked(commit: Commit, library: Library, edit: Callable[[str], str]) -> Commit:
    """Edit the arguments that someone chose. Most are ids, but a text can stand for itself."""
    return _with_args(commit, library, edit, typed=False)


def _with_args(commit: Commit, library: Library, edit: Callable[[str], str], *, typed: bool) -> Commit:
    def within(value: object) -> object:
        return [*map(within, value)] if isinstance(value, list) else edit(value) if isinstance(value, str) else value

    action = action_of(commit, library)
    texts = {name for name, each in inputs(action).items() if isinstance(each.field, Text)} if action else set()
    args = {name: within(value) if (name in texts) == typed else value for name, value in commit.args.items()}
    return replace(commit, args=args)


def spots_in(commit: Commit) -> list[Spot]:
    spots: list[Spot] = []

    def note(spot: Spot) -> str:
        spots.append(spot)
        return spot.text

    with_lines(with_records(commit, note), note)
    return spots


def typed_in(commit: Commit, library: Library) -> list[str]:
    typed: list[str] = []

    def note(text: str) -> str:
        typed.append(text)
        return text

    with_typed(commit, library, note)
    return typed


def action_of(commit: Commit, library: Library) -> type[Action] | None:
    game = library.games.get(commit.action.rpartition(".")[0], library.common)
    return game.actions.get(commit.action)


def _said(said: Said, edit: Callable[[Spot], str]) -> Said:
    line = said.line
    throw = line.throw and replace(
        line.throw,
        why=edit(Spot((line.id, "why"), line.throw.why, said, "words")),
        result=edit(Spot((line.id, "result"), line.throw.result, said, "words")),
        verdict=edit(Spot((line.id, "verdict"), line.throw.verdict, said, "words")),
    )
    text = edit(Spot((line.id, "text"), line.text, said, "words"))
    speaker = edit(Spot((line.id, "speaker"), line.speaker, said, "speaker"))
    return replace(said, line=replace(line, text=text, speaker=speaker, throw=throw))


def _entry(entry: Entry, edit: Callable[[Spot], str]) -> Entry:
    def within(value: Any, name: str, is_words: bool) -> Any:
        if isinstance(value, str):
            return edit(Spot((entry.record.id, name), value, entry, "words" if is_words else "unmarked"))
        if isinstance(value, tuple | list | frozenset):
            make = getattr(value, "_make", type(value))  # A named tuple has a way of its own.
            return make(within(each, name, is_words) for each in value)
        if isinstance(value, dict):
            return {key: within(each, name, is_words) for key, each in value.items()}
        if not isinstance(value, Struct):
            return value
        marked = inputs(type(value))
        members = {
            member: within(
                getattr(value, member), f"{name}.{member}".lstrip("."), member in marked or isinstance(value, Throw)
            )
            for member in value.__struct_fields__
            if member != "id" and (member not in marked or isinstance(marked[member].field, Text))
        }
        return replace(value, **members)

    return replace(entry, record=within(entry.record, "", is_words=False))
