"""Turns that the app plays by their holders' tactics, as one step of history, and its suggestion for the next deed."""

from collections.abc import Container, Generator, Iterator, Sequence
from typing import Self, TypeVar

from msgspec.structs import asdict, replace

from fracas.analysis.tactics import turn_of
from fracas.core.command import AnyCommand, Refusal, resolve
from fracas.core.fight import AnyFight
from fracas.core.fighter import Fighter, Tactics
from fracas.core.gm_commands import EndTurn
from fracas.core.options import NoDice, is_allowed
from fracas.core.power_events import Used
from fracas.core.skirmish import Skirmish
from fracas.core.tactic import Wish
from fracas.core.use import Use
from fracas.core.walking import Walk, Walker
from fracas.core.ways import feet_along
from fracas.dice.roller import Choice
from fracas.gameplay.pending import PendingAction
from fracas.games import game_of
from fracas.grammar import possessive
from fracas.ids import Id, owner
from fracas.narration.shorten import brief
from fracas.narration.turn_lines import summed_up
from fracas.session.history import LogEntry
from fracas.session.records import Step
from fracas.session.session import Encounter

T = TypeVar("T")
MOST_NAMED = 4
"""How many lines of its summary a step's name has."""
NOBODY_TO_PLAY = Refusal("There is nobody to take a turn.")
NOTHING_TO_PLAY = Refusal("The fight is won, and there is nothing to play. To go on, end the turn.")

Commands = Generator[AnyCommand, AnyFight, AnyFight]
"""Commands that the rules allow. It is sent the fight after each, and gives the fight after the last."""


def _wishes(fight: AnyFight, tactics: Tactics | None, spent: Container[str]) -> Generator[Wish, AnyFight, None]:
    """What a tactic wishes and the rules allow. The powers that are `spent` are not used again."""
    turn, after = turn_of(fight, tactics), None
    while True:
        try:
            wish = turn.send(after)
        except StopIteration:
            return
        again = isinstance(wish.command, Use) and wish.command.power in spent
        after = None if again or not _is_granted(fight, wish) else (yield wish)
        fight = after or fight


def _is_granted(fight: AnyFight, wish: Wish) -> bool:
    for command in wish.first:
        if isinstance(result := resolve(fight, command, NoDice()), Refusal):
            return False
        fight = result.fight
    return is_allowed(fight, wish.command)


def _spent(fight: AnyFight, log: Sequence[LogEntry]) -> Iterator[str]:
    """The powers that cost no action, and have been used in this turn. No rule limits those, but a tactic does."""
    for entry in reversed(log):
        if (entry.before.turn, entry.before.round) != (fight.turn, fight.round):
            return
        if isinstance(entry.event, Used) and owner(entry.event.by) == fight.turn:
            power = fight.power(entry.record.weapon)
            yield from [power.name] if power and power.cost != "action" else []


def rest_of_the_turn(fight: AnyFight, log: Sequence[LogEntry] = ()) -> Commands:
    """The holder's tactic, and then the end of the turn, if anyone is left to take the next."""
    wishes = _wishes(fight, None, set(_spent(fight, log)))
    wish = next(wishes, None)
    while wish:
        for command in (*wish.first, wish.command):
            fight = yield command
        wish = following(wishes, fight)
    return fight if fight.nobody_left else (yield EndTurn())


def _up_to_victory(commands: Commands, fight: AnyFight) -> Commands:
    """At the table a winning blow is the last thing played, as it is by hand, so the round stays the one that won."""
    command, was_over = next(commands, None), fight.is_over
    while command:
        fight = yield command
        command = None if fight.is_over and not was_over else following(commands, fight)
    return fight


def following(steps: Generator[T, AnyFight, object], fight: AnyFight) -> T | None:
    """What comes next, now that the last one has led to this fight."""
    try:
        return steps.send(fight)
    except StopIteration:
        return None


def suggestion(fight: AnyFight, log: Sequence[LogEntry] = ()) -> Wish:
    """What the smart tactic would do next with the present turn."""
    return next(_wishes(fight, "smart", set(_spent(fight, log))), Wish(EndTurn(), "It has nothing better to do"))


def wish_text(fight: AnyFight, wish: Wish) -> str:
    """What taking a wish does next, in the words of a button."""
    command, names = next(iter(wish.first), wish.command), {body.id: brief(body.name) for body in fight.bodies()}
    if isinstance(command, Walk) and isinstance(fight, Skirmish):
        return f"Walk {feet_along(Walker(fight, command.by).way(command.to) or ())} ft"
    legal = game_of(fight).legal_commands(fight, fight.turn, kinds=("untargeted", "move", "end-turn"))
    label = next(option.label for option in legal if option.command == command)
    piece = asdict(command).get("by", fight.turn)
    return f"{names[piece]}: {label.lower()}" if piece in names and piece != fight.turn else label


def players_of(fight: AnyFight) -> set[Id]:
    """Those whose turns the app does not play unasked.

    They are those marked as players' or, if none is, those who throw real dice. Where that tells nobody apart, they
    are all who are not on the side that has the turn.
    """
    marked = [each for each in fight.fighters if each.player] or [each for each in fight.fighters if each.real_dice]
    if len(marked) in (0, len(fight.fighters)) and not any(each.player for each in marked):
        team = fight.fighter(fight.turn).team
        marked = [each for each in fight.fighters if each.team != team or (fight.all_play and each.id != fight.turn)]
    return {each.id for each in marked if not each.autoplay}


def _until_a_players_turn(fight: AnyFight, log: Sequence[LogEntry]) -> Commands:
    """It also stops at a victory, and before anyone would have a second turn."""
    stops = players_of(fight)
    while fight.turn not in stops:
        stops.add(fight.turn)
        fight, log = (yield from rest_of_the_turn(fight, log)), ()
        if fight.is_over or fight.nobody_left:
            break
    return fight


def _chooses(holder: Fighter) -> bool:
    return (holder.player or holder.real_dice) and not holder.autoplay


class AutoAction(PendingAction):
    """It asks for real dice as any action does. Of choices it asks only a player's, and takes the others' defaults."""

    @classmethod
    def playing(cls, encounter: Encounter, *, play_on: bool = False) -> Self | Refusal:
        """The rest of the present turn or, with `play_on`, all turns up to a player's."""
        fight, log = encounter.fight, encounter.history.log
        if fight.nobody_left:
            return NOBODY_TO_PLAY
        commands = _until_a_players_turn(fight, log) if play_on else rest_of_the_turn(fight, log)
        commands = _up_to_victory(commands, fight)
        if (first := next(commands, None)) is None:
            return Refusal(f"It is {possessive(fight.fighter(fight.turn).name)} turn, and that is a player's.")
        if isinstance(first, EndTurn) and fight.is_over and not (fight.standings() or fight.reserves):
            return NOTHING_TO_PLAY
        return cls(encounter, fight, [first], then=lambda fight, done: following(commands, fight))

    def advance(self) -> Step | Refusal | None:
        while (outcome := super().advance()) is None:
            if not isinstance(self.question, Choice) or _chooses(self.fight.fighter(self.fight.turn)):
                return None
            self.answer(self.question.options[0])
        return outcome if isinstance(outcome, Refusal) else automatic(self.encounter, outcome)

    @property
    def so_far(self) -> str:
        return automatic(self.encounter, Step(tuple(self.records))).label if self.records else ""


def automatic(encounter: Encounter, step: Step) -> Step:
    """The step as one that the app played, named by its summary."""
    lines = summed_up(encounter.history.entries(step))
    label = ". ".join(map(str, lines[:MOST_NAMED])) + (" …" if lines[MOST_NAMED:] else "")
    return replace(step, label=label, automatic=True)
