"""The party: each of the players' characters as it last stood, worked out from the session's histories.

Nothing is stored but the party that the session began with, so an undo or a correction anywhere changes it at once.
"""

from collections.abc import Iterator
from typing import NamedTuple

from fracas.core.characters import BringParty, Character, copies
from fracas.core.fight import AnyFight
from fracas.core.fighter import IN_THE_WINDOW, Fighter
from fracas.core.game import AnyGame
from fracas.core.sheets import fighter_sheet
from fracas.games import GAMES, game_of
from fracas.ids import Id
from fracas.session import new_fight
from fracas.session.history import History
from fracas.session.pictures import used_by
from fracas.session.session import Encounter, Session


class _Sighting(NamedTuple):
    """A character came into an encounter, began to fight there, or changed."""

    sitting: int
    was: Character | None
    now: Character
    played: bool


def party_of(session: Session, game: AnyGame) -> list[Character]:
    """Whatever befalls a character in play counts. Before play, a change counts only if that copy was up to date."""
    kind = game.fight_type.fighter_type
    histories = [each.history for each in session.encounters if each.game is game]
    latest = {each.identity: each for each in session.party.get(game.id, ())}
    sightings = (sighting for history in histories for sighting in _sightings(history))
    for _, was, now, played in sorted(sightings, key=lambda each: each.sitting):
        known = latest.get(now.identity)
        if played or known is None or (was and not was.differences(known, kind)):
            latest[now.identity] = now
    for fight in (history.fight for history in histories):
        for each in fight.everyone:
            if each.player and each.identity not in latest:
                latest[each.identity] = Character.of(fight, each)
    return [each for each in latest.values() if each.sheet.get("player")]


def _moments(history: History) -> Iterator[tuple[int, AnyFight]]:
    """The states that matter, each with its sitting. In play, that is where a sitting ends or somebody leaves."""
    log = history.log
    for entry, following in zip(log, [*log[1:], None], strict=False):
        if (
            following is None
            or following.record.sitting != entry.record.sitting
            or len(following.after.fighters) < len(entry.after.fighters)
            or not entry.after.begun
        ):
            yield entry.record.sitting, entry.after


def _sightings(history: History) -> Iterator[_Sighting]:
    moments = list(_moments(history))
    prepared = next((fight for _, fight in reversed(moments) if not fight.begun), history.start)
    before, playing = history.start, False
    for sitting, after in moments:
        opening = after.begun and not playing
        same_figures = after.armoury is before.armoury and after.powers is before.powers
        olds = {each.id: each for each in before.everyone}
        for fighter in after.everyone:
            old = olds.get(fighter.id)
            if not (fighter.player or (old and old.player)) or (old is fighter and same_figures and not opening):
                continue
            was, now = Character.of(before, old) if old and old.player else None, Character.of(after, fighter)
            played = after.begun and not fighter.in_reserve
            if (opening or was != now) and (after.begun or prepared.listed(fighter.id)):
                yield _Sighting(sitting, was, now, played)
        before, playing = after, after.begun


class Stale(NamedTuple):
    """A copy of a character that is not as the character last stood."""

    id: Id
    here: Character
    latest: Character
    keys: list[str]


def stale_copies(fight: AnyFight, party: list[Character]) -> list[Stale]:
    found = []
    for latest, copy in zip(party, copies(fight, party), strict=True):
        if copy and (keys := latest.differences(here := Character.of(fight, copy), type(copy))):
            found.append(Stale(copy.id, here, latest, keys))
    return found


def absent(fight: AnyFight, party: list[Character]) -> list[Character]:
    return [each for each, copy in zip(party, copies(fight, party), strict=True) if not copy]


def bringing(fight: AnyFight, party: list[Character]) -> BringParty:
    """The command that brings the party into a fight. It takes the seats that a new game was filled with."""
    found = copies(fight, party)
    blank = [
        each.id
        for each in fight.fighters
        if fight.fewest and fight.setting_up and each not in found and _is_blank(fight, each)
    ]
    return BringParty(characters=tuple(party), replacing=tuple(blank[: found.count(None)]))


def _is_blank(fight: AnyFight, fighter: Fighter) -> bool:
    return fighter_sheet(fight, fighter, rested=True).keys() <= (IN_THE_WINDOW | game_of(fight).newcomer(fight)).keys()


def is_played(encounter: Encounter) -> bool:
    return encounter.fight.begun and bool(encounter.history.log)


def next_session(session: Session) -> Session:
    """A new session with the party, and with the encounters that have not been played, as they are set up."""
    party = {game.id: tuple(members) for game in GAMES.values() if (members := party_of(session, game))}
    encounters = [
        Encounter.new(each.title, each.fight, used_by([each.fight], session.pictures))
        for each in session.encounters
        if not is_played(each)
    ]
    if not encounters and session.current:
        game = session.current.game
        members = list(party.get(game.id, ()))
        start = new_fight.started(game)
        encounters = [
            Encounter.new("Encounter 1", new_fight.after(start, bringing(start, members)) if members else start)
        ]
    return Session(*encounters, party=party, side_colours=dict(session.side_colours.places))
