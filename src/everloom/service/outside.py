"""The real outside world: the operating system's dice, ids and clock."""

import os
import time
from base64 import b64encode

from everloom.dice import system_dice
from everloom.kernel import Outside


def new_id() -> str:
    """About 70 random bits, as letters and digits."""
    return b64encode(os.urandom(9), b"Aa").decode()


SYSTEM = Outside(system_dice, new_id, lambda: time.time_ns() // 1000)
