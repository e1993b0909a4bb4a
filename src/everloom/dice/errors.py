"""The one error that dice raise."""


class DiceError(ValueError):
    """Why some dice were refused, in one sentence. `position` counts characters from 0."""

    def __init__(self, sentence: str, position: int = 0) -> None:
        super().__init__(sentence)
        self.position = position


def printable(text: str) -> str:
    """Typed text on one line, with nothing in it that a terminal would obey."""
    return "".join(char if char.isprintable() else " " if char.isspace() else "\ufffd" for char in text)


def quoted(text: str) -> str:
    """Typed text, short enough for a refusal."""
    return f"“{printable(text[:40])}{'…' if len(text) > 40 else ''}”"
