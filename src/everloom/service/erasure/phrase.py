"""Finding the words that are to go, inside longer texts."""

import re
from collections.abc import Iterable, Iterator
from os.path import commonprefix

from everloom.common.safety import ERASED
from everloom.kernel import Library
from everloom.service.erasure.rules_wording import is_everyday, is_in_the_code

DISTINCTIVE = 20
"""From this many characters on, the same words again are taken for a copy and not for chance."""
SHORTEST_EXCERPT = 30
"""The rules shorten a long text by cutting off its end, and never to less than this."""

Span = tuple[int, int]


def squeezed(text: str) -> str:
    return " ".join(text.split())


class Phrase:
    """It matches as whole words, however spaced, and with a capital too. A distinctive one matches in either case."""

    def __init__(self, text: str, library: Library, *, made_by_rules: bool = False) -> None:
        self.text = squeezed(text)
        rules_say_it = is_everyday(self.text, library) or is_in_the_code(self.text.lower(), library)
        self.is_commonplace = rules_say_it or not any(map(str.isalpha, self.text))
        self.is_distinctive = len(self.text) >= DISTINCTIVE and not (rules_say_it or made_by_rules)
        self.clue: str = max(re.findall(r"[A-Za-z0-9]+", self.text[:SHORTEST_EXCERPT]), key=len, default="")
        """ASCII that any copy holds, for passing over most commits unread."""
        self._long_forms = {text, self.text} if len(self.text) > SHORTEST_EXCERPT else set()
        flags = re.IGNORECASE if self.is_distinctive else re.NOFLAG
        initial, rest = self.text[:1], r"\s+".join(map(re.escape, self.text[1:].split(" ")))
        words = f"(?:{re.escape(initial)}|{re.escape(initial if self.is_commonplace else initial.upper())}){rest}"
        self._whole = re.compile(words if self.is_distinctive else rf"(?<!\w){words}(?!\w)", flags)
        self._set_off = re.compile(rf"(?:^|(?<=“)|(?<=: )){words}(?=”|\.?$)", flags)

    def is_all_of(self, text: str) -> bool:
        return bool(self._whole.fullmatch(text.strip()))

    def is_in(self, text: str) -> bool:
        return bool(self._whole.search(text))

    def may_be_in(self, text: str) -> bool:
        return self.is_in(text) or any(self._excerpts_in(text))

    def is_much_like(self, text: str) -> bool:
        words = set(text.lower().split())
        return 2 * len(words.intersection(self.text.lower().split())) > len(words)

    def struck_from(
        self, text: str, sparing: Iterable[str] = (), *, only_set_off: bool = False, excerpts: bool = False
    ) -> str:
        """`sparing` are other texts that hold the phrase, and are left whole where `text` quotes them.

        `only_set_off` strikes it only where it stands alone, in quotation marks, or after a colon.
        """
        spared = [span for other in (*sparing, ERASED) for span in _spans_of(other, text)]
        found = [match.span() for match in (self._set_off if only_set_off else self._whole).finditer(text)]
        if excerpts:
            found += self._excerpts_in(text)
        pieces, done = [], 0
        for start, end in sorted(found, key=lambda span: (span[0], -span[1])):
            if start >= done and not any(first <= start and end <= last for first, last in spared):
                pieces += [text[done:start], ERASED]
                done = end
        return "".join(pieces) + text[done:]

    def _excerpts_in(self, text: str) -> Iterator[Span]:
        for whole in self._long_forms:
            for start, _ in _spans_of(whole[:SHORTEST_EXCERPT], text):
                yield start, start + len(commonprefix([whole, text[start:]]))  # noqa: RUF071


def _spans_of(part: str, text: str) -> Iterator[Span]:
    start = text.find(part)
    while start >= 0:
        yield start, start + len(part)
        start = text.find(part, start + len(part))
