"""Erasing a text from a campaign's whole history: where it was typed, and wherever it was copied to."""

from everloom.service.erasure.erasure import Erasure

__all__ = ["Erasure"]
