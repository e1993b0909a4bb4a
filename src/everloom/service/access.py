"""Tokens, and the refusals that are about who is asking and how often."""

import hashlib
import secrets
import time

from everloom.kernel import Refusal

ACTIONS_A_SECOND = 20
BURST_SECONDS = 3


class NotAdmitted(Refusal):
    """A campaign that does not exist and one that is not yours read the same."""

    def __init__(self, sentence: str = "You have no seat at that table. Ask its GM for a link.") -> None:
        super().__init__(sentence)


class TooFast(Refusal):
    pass


class TooLarge(Refusal):
    pass


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:40]


def matches(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


class Pace:
    """Lets each key through `rate` times a second, with room for bursts. A rate of 0 is no limit."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._busy_until: dict[str, float] = {}

    def step(self, key: str) -> None:
        if self._rate:
            now = time.monotonic()
            busy_until = max(now, self._busy_until.get(key, now))
            if busy_until - now >= BURST_SECONDS:
                raise TooFast(f"A seat can take {self._rate} actions a second at most: wait a moment and try again.")
            self._busy_until[key] = busy_until + 1 / self._rate
