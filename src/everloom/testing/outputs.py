"""Everything that a seat can be sent, as bytes. Whatever is listed here is held to the check on secrets."""

from collections.abc import Callable, Iterator
from random import Random

import msgspec

from everloom.common.whose_move import whose_move
from everloom.kernel import Game, Offer, Refusal, View, offers
from everloom.testing.filling import Filler


def outputs(view: View) -> dict[str, bytes]:
    return {name: _as_bytes(make) for name, make in _makers(view)}


def _makers(view: View) -> Iterator[tuple[str, Callable[[], object]]]:
    """A new export of a seat's view gets a line here."""
    yield "the JSON", lambda: (view.everything(), view.log(), [(each.name, each.schema()) for each in offers(view)])
    yield "whose move it is", lambda: whose_move(view)
    if type(view.game).save is not Game.save:
        yield "the saved scenario", lambda: view.game.save(view)
    for offer in offers(view):
        name = f"{offer.name} for {offer.prompt.id}" if offer.prompt else offer.name
        yield f"the preview of {name}", lambda offer=offer: _preview(offer)  # type: ignore[misc]


def _preview(offer: Offer) -> object:
    arguments = Filler(Random(offer.name), marking=False).arguments(offer.schema())
    return offer.fill(arguments).preview(offer.view)


def _as_bytes(make: Callable[[], object]) -> bytes:
    try:
        return msgspec.json.encode(make())
    except Refusal as refusal:
        return str(refusal).encode()
