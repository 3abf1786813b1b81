"""The ids by which states, commands and events refer to fighters and their bodies."""

from typing import NewType

Id = NewType("Id", str)
"""A fighter's id, such as "c2", or the id of one of its pieces, such as "c2.4"."""

NOBODY = Id("")


def owner(body_id: Id) -> Id:
    """The id of the fighter that a body belongs to."""
    return Id(body_id.partition(".")[0])


def number_of(fighter_id: Id) -> int:
    """Its place among all who have joined the fight: 2 for "c2"."""
    return int(fighter_id[1:20]) if fighter_id[1:].isdecimal() else 0
