"""What this game's templates can use, as `tales`."""

from everloom.games.tales.calling import still_to_act, why_no_turn, why_not_help
from everloom.games.tales.conditions import next_conditions
from everloom.games.tales.experience import spenders
from everloom.games.tales.making import PARTS, blanks, kid_type
from everloom.games.tales.mystery import NEXT_STAGE, act_title, stage
from everloom.games.tales.named import Location
from everloom.games.tales.pending import Called, Thrown
from everloom.games.tales.pool import helpers_of, names, paying_helpers, pool, pool_for, why_no_item, why_no_pride
from everloom.games.tales.records import (
    Clue,
    Hideout,
    Kid,
    Mystery,
    Npc,
    Place,
    Stashed,
    Trouble,
    Truth,
    gm_note,
    kid_of,
    kids,
    locations,
    met,
    my_kid,
)
from everloom.games.tales.recovery import ailments, why_no_anchor, why_no_rest
from everloom.games.tales.tables import ACTS, ATTRIBUTES, CONDITIONS_AND_BROKEN, KID_TYPES, SKILLS
from everloom.games.tales.trouble import round_of

__all__ = [
    "ACTS",
    "ATTRIBUTES",
    "CONDITIONS_AND_BROKEN",
    "KID_TYPES",
    "NEXT_STAGE",
    "PARTS",
    "SKILLS",
    "Called",
    "Clue",
    "Hideout",
    "Kid",
    "Location",
    "Mystery",
    "Npc",
    "Place",
    "Stashed",
    "Thrown",
    "Trouble",
    "Truth",
    "act_title",
    "ailments",
    "blanks",
    "gm_note",
    "helpers_of",
    "kid_of",
    "kid_type",
    "kids",
    "locations",
    "met",
    "my_kid",
    "names",
    "next_conditions",
    "paying_helpers",
    "pool",
    "pool_for",
    "round_of",
    "spenders",
    "stage",
    "still_to_act",
    "why_no_anchor",
    "why_no_item",
    "why_no_pride",
    "why_no_rest",
    "why_no_turn",
    "why_not_help",
]
