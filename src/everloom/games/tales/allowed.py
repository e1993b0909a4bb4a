"""A pick that can say why a choice is closed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from everloom.kernel import Option, Pick, Refusal, View


@dataclass(frozen=True, eq=False, kw_only=True)
class Allowed(Pick):
    """Only those that `why_not` has nothing against are on offer. Asking for another gets its sentence."""

    why_not: Callable[[View, str], str]

    def options(self, view: View) -> Iterator[Option]:
        return (option for option in super().options(view) if not self.why_not(view, option.id))

    def check_open(self, view: View) -> None:
        if next(self.options(view), None) is None:
            first = next(super().options(view), None)
            raise Refusal(self.why_not(view, first.id) if first else self.none)

    def check_asked(self, value: object, view: View) -> None:
        for option in super().options(view):
            if option.id == value:
                refuse(self.why_not(view, option.id))

    def read(self, value: object, view: View) -> Any:
        self.check_asked(value, view)
        return super().read(value, view)


def refuse(why_not: str) -> None:
    if why_not:
        raise Refusal(why_not)
