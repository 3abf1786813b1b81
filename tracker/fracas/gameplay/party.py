"""Bringing the party into an encounter, and what the GM is told when that is due."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from fracas.core.characters import Character
from fracas.core.command import AnyCommand, Refusal, resolve
from fracas.core.fight import AnyFight
from fracas.core.fighter import Combatant, Fighter
from fracas.core.power_events import Rested
from fracas.core.rest import Rest
from fracas.core.roster import Edit, Join
from fracas.core.schema import fields
from fracas.dice.sources import Generator
from fracas.grammar import first_few
from fracas.ids import Id
from fracas.narration.shorten import brief
from fracas.session.party import Stale, absent, bringing, is_played, stale_copies
from fracas.session.session import Encounter, Session

RestTaken = Literal["none", "short", "long"]
MOST_NAMED = 4
PARTY, FOES, ENEMIES = "Party", "Foes", "Enemies"
"""The sides that are given to those who name none. The last is for when the players have the second."""


def marking(fighters: Iterable[Fighter], player: bool) -> list[AnyCommand]:
    """Say whether players run these."""
    return [Edit(target=each.id, changes={"player": player}) for each in fighters]


def players_side(fight: AnyFight) -> str:
    """Where a player's character belongs, if it is not among the foes."""
    sides = (each.side for each in fight.everyone if isinstance(each, Combatant) and each.player)
    return next((side for side in sides if side not in ("", FOES)), PARTY)


def _sides(fight: AnyFight, *, players: bool) -> set[str]:
    return {each.side for each in fight.everyone if isinstance(each, Combatant) and each.player == players} - {""}


def usual_side(fight: AnyFight, *, player: bool) -> str:
    """Players' characters join the players, and the rest the players' foes, where the fight has one such side."""
    ours = _sides(fight, players=True)
    theirs = _sides(fight, players=False) - ours if ours else set()
    sides, usual = (ours, PARTY) if player else (theirs, ENEMIES if FOES in ours else FOES)
    return sides.pop() if len(sides) == 1 else usual


def side_to_offer(fight: AnyFight, *, player: bool = False, count: int = 1) -> str:
    """The side for newcomers who name none. Only a single one, in a fight with no party, is left alone."""
    return usual_side(fight, player=player) if player or count > 1 or _sides(fight, players=True) else ""


def with_a_side(fight: AnyFight, join: Join) -> Join:
    """Kept combatants with no side would fight each other, and so take the one on offer."""
    sheet = join.combatant
    if sheet.get("side") or not issubclass(fight.fighter_type, Combatant):
        return join
    side = side_to_offer(fight, player=bool(sheet.get("player")), count=join.count)
    return replace(join, combatant=sheet | {"side": side})


def is_misplaced(fight: AnyFight, side: str) -> bool:
    """Whether a player's character on this side is there only because a table named no sides."""
    return side == FOES and not fight.begun


def enlisting(fight: AnyFight, fighters: Iterable[Fighter]) -> list[AnyCommand]:
    """Give these to the players. Before play, that takes them out of “Foes”."""

    def moved(each: Fighter) -> dict[str, str]:
        return {"side": players_side(fight)} if isinstance(each, Combatant) and is_misplaced(fight, each.side) else {}

    return [Edit(target=each.id, changes={"player": True, **moved(each)}) for each in fighters]


def resting(targets: Iterable[Id], rest: RestTaken) -> list[AnyCommand]:
    targets = tuple(targets)
    return [Rest(targets=targets, long=rest == "long")] if targets and rest != "none" else []


def arrival(fight: AnyFight, party: list[Character], rest: RestTaken = "none") -> list[AnyCommand]:
    """The commands of one step: the party comes as it last stood, and then rests."""
    command = bringing(fight, party)
    trial = resolve(fight, command, Generator())
    if isinstance(trial, Refusal):
        return [command]
    return [command, *resting(filter(trial.fight.find, trial.targets), rest)]


def is_due(fight: AnyFight, party: list[Character]) -> bool:
    """Whether there is a party, and the fight has no player's character and nobody of the party."""
    return bool(party) and not any(each.player for each in fight.everyone) and absent(fight, party) == party


def reminder(fight: AnyFight, party: list[Character]) -> str:
    """Who of the party is out of date in this fight, and who is missing from it; nothing if it is all there."""
    stale, missing = stale_copies(fight, party), absent(fight, party)
    sentences = []
    if stale:
        sentences.append(
            f"Out of date here: {'; '.join(first_few([_how(fight, each) for each in stale], MOST_NAMED))}."
        )
    if missing:
        names = ", ".join(first_few([brief(each.name) for each in missing], MOST_NAMED))
        sentences.append(f"{'The party is not' if len(missing) == len(party) else 'Not'} here yet: {names}.")
    return " ".join(sentences)


def rest_reminder(session: Session, encounter: Encounter) -> str:
    """Who still bears the last session's marks, until the party has rested or played in this one."""
    logs = (each.history.log for each in session.encounters if each.game is encounter.game)
    if not session.party.get(encounter.game.id) or any(map(is_played, session.encounters)):
        return ""
    if any(isinstance(entry.event, Rested) for log in logs for entry in log):
        return ""
    weary = [words for each in encounter.fight.fighters if each.player and (words := _weariness(each))]
    return f"No rest since the last session: {'; '.join(first_few(weary, MOST_NAMED))}." if weary else ""


def _weariness(fighter: Fighter) -> str:
    """Its lost health and its conditions or, where it has neither, a power that it has used."""
    name = brief(fighter.name)
    if fighter.out:
        return f"{name} is {fighter.down}"
    borne = [*dict.fromkeys(brief(each.name) for body in fighter.bodies() for each in body.conditions)]
    conditions = f" ({', '.join(first_few(borne, MOST_NAMED))})" if borne else ""
    wounds, max_wounds = fighter.wound_track
    if wounds < max_wounds:
        return f"{name} has {wounds} of {max_wounds} Wounds{conditions}"
    if fighter.hp < fighter.max_hp:
        return f"{name} has {fighter.hp} of {fighter.max_hp} {'Vitality' if max_wounds else 'HP'}{conditions}"
    if conditions:
        return f"{name} has full health{conditions}"
    return f"{name} has used {brief(fighter.used[0])}" if fighter.used else ""


def _how(fight: AnyFight, stale: Stale) -> str:
    known, down = fields(fight.fighter_type), fight.fighter_type.down
    if down in stale.latest.sheet.get("conditions", ()) and down not in stale.here.sheet.get("conditions", ()):
        return f"{brief(stale.here.name)} is {down}"
    if "hp" in stale.keys:
        here, now = (
            each.sheet.get("hp", each.sheet.get("max_hp", known["max_hp"].default))
            for each in (stale.here, stale.latest)
        )
        track = "Vitality" if stale.latest.sheet.get("max_wounds") else "HP"
        return f"{brief(stale.here.name)} has {now} {track}, not {here}"
    words = {"used": "uses", "pieces": "conditions", "ammo": "ammunition"}
    titles = [words.get(key) or (key in known and known[key].title) or key.replace("_", " ") for key in stale.keys]
    return f"{brief(stale.here.name)} ({', '.join(titles[:3])})"
