"""What the GM is offered as a next step. An intent is a plain value, which the window carries out."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from fracas.core.command import AnyCommand
from fracas.core.fight import AnyFight, S
from fracas.core.gm_commands import EndTurn
from fracas.core.options import Option
from fracas.gameplay.selection import Selection
from fracas.games import game_of
from fracas.ids import Id
from fracas.narration.shorten import brief
from fracas.session.records import Record


class Do(Struct, frozen=True):
    command: AnyCommand


class AimAt(Struct, frozen=True):
    by: Id
    target: Id


class Release(Struct, frozen=True):
    """Drop what is selected."""


class EditFighter(Struct, frozen=True):
    fighter_id: Id


class Open(Struct, frozen=True):
    dialog: Literal["add-fighter", "bring-party", "type-initiatives", "amend", "review", "next-encounter", "export"]


Intent = Do | AimAt | Release | EditFighter | Open


class Offer(Struct, frozen=True):
    text: str
    intent: Intent
    key: str = ""  # its own key, if it has one

    @classmethod
    def of(cls, option: Option[S]) -> "Offer":
        return cls(option.label, Do(option.command))


class NextStep(Struct, frozen=True):
    """A hint in words, the offer that Enter takes, and the other offers."""

    hint: str
    default: Offer | None = None
    others: tuple[Offer, ...] = ()


class Guide(Struct, frozen=True):
    """How a game's turns are stepped through."""

    next_step: Callable[[Selection, Record | None], NextStep]  # given the latest record of the log
    follow_up: Callable[[AnyFight, AnyCommand], AnyCommand | None] = lambda fight, done: None


END_TURN = Offer("End turn", Do(EndTurn()))
NEVER_MIND = Offer("Never mind", Release())


def add_fighter(fight: AnyFight) -> Offer:
    return Offer(f"Add a {game_of(fight).fighter_key}…", Open("add-fighter"))


def next_attack(selection: Selection, last: Record | None) -> Offer | None:
    """The offer to aim a legal attack. It prefers the selected attacker, and the target that this just attacked."""
    fight, game, legal = selection.fight, game_of(selection.fight), selection.legal_targets
    again = [target for target in last.targets if target in legal] if last and last.actor == selection.by else []
    own = (
        each for target in (*again, *legal) for each in game.legal_commands(fight, selection.by, target, ("attack",))
    )
    option = next(own, None) or next(game.attacks(fight), None)
    if option is None:
        return None
    names = {body.id: brief(body.name, 18) for body in fight.bodies()}
    by, target = option.deed.by, option.deed.target
    text = f"Aim at {names[target]}" if by == selection.by else f"Aim {names[by]} at {names[target]}"
    return Offer(text, AimAt(by, target))
