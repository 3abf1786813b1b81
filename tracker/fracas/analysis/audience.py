"""Who is looking, and so what may be shown. The GM sees everything; the players see nothing of whoever is hidden."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from fracas.core.fight import AnyFight, Secrets
from fracas.core.fighter import Fighter, owner
from fracas.core.sheets import stem
from fracas.dice.sources import Line, Rolled
from fracas.errors import fold
from fracas.session.history import LogEntry
from fracas.session.session import Encounter

Health = Literal["numbers", "words", "nothing"]
HEALTH_WORDS = ("down", "badly wounded", "wounded", "hurt", "unhurt")
RECENT = 50
"""How many entries the player screen looks back for an attack to show."""

_LETTER = "[0-9a-zß-öø-ӿ]"  # of the scripts that put spaces between words
_SMALL_WORDS = frozenset({"the", "and", "for", "with", "from"})


def health_level(fighter: Fighter) -> int:
    """Its place in HEALTH_WORDS: wounded is half its HP or less, and badly wounded a quarter."""
    if fighter.out:
        return 0
    return 1 + (fighter.hp * 4 > fighter.max_hp) + (fighter.hp * 2 > fighter.max_hp) + (fighter.hp == fighter.max_hp)


def health_text(fighter: Fighter, players_see: Health) -> str:
    if players_see == "numbers":
        return f"{fighter.hp}/{fighter.max_hp} HP"
    if players_see == "words":
        return fighter.down if fighter.out else HEALTH_WORDS[health_level(fighter)]
    return ""


@dataclass(frozen=True)
class Sight:
    """What an audience may know at one moment of a fight."""

    hidden: frozenset[str] = frozenset()  # fighters' ids
    secret: frozenset[str] = frozenset()  # names that must not be spoken
    public: frozenset[str] = frozenset()  # names that may be, though a secret one is part of them

    def hides(self, body_or_fighter_id: str) -> bool:
        return owner(body_or_fighter_id) in self.hidden

    def betrays(self, text: str, *, loosely: bool = False) -> bool:
        """Whether a text names one who is hidden; `loosely`, even by one word of the name, as a GM's note would."""
        if not self.secret:
            return False
        secret, public = _patterns(self.secret, self.public, loosely)
        text = fold(text)
        found = [match.span(1) for match in secret.finditer(text)]
        allowed = [match.span(1) for match in public.finditer(text)] if found else []
        return not all(any(left <= start and end <= right for left, right in allowed) for start, end in found)

    def shows(self, line: Line) -> bool:
        if not self.secret:
            return True
        return not (isinstance(line, Rolled) and self.hides(line.who)) and not self.betrays(str(line))

    def veils(self, entry: LogEntry) -> bool:
        """Whether the deed itself must go untold, because one who is hidden did it, met it or is named in it."""
        record = entry.record
        return bool(self.secret) and (
            any(map(self.hides, (record.actor, *record.targets)))
            or self.betrays(record.summary, loosely=record.summary.startswith("Note: "))
            or self.betrays(record.weapon)
        )

    def witnessed(self, entry: LogEntry) -> dict[str, str]:
        """Of an attack that is veiled, though its maker is in sight: the outcome for each target that is too."""
        record = entry.record
        if not (record.actor and record.weapon) or record.outcome == "done" or self.hides(record.actor):
            return {}
        outcomes = zip(record.targets, record.degrees or (record.outcome,), strict=False)
        return {target: outcome for target, outcome in outcomes if not self.hides(target)}

    def winner(self, fight: AnyFight) -> str | None:
        """The winner, unless it is only one who is hidden that still stands for that side."""
        winner = fight.winner()
        standing = (each for each in fight.fighters if each.team == winner and not each.out)
        return None if self.hidden and all(each.id in self.hidden for each in standing) else winner


_EVERYTHING = Sight()


@dataclass(frozen=True)
class Audience:
    """`Audience()` is the GM."""

    is_players: bool = False
    health: Health = "numbers"
    hidden: frozenset[str] = frozenset()  # the ids of those who are hidden now, or were when they left
    secret: frozenset[str] = frozenset()  # every name that is known only to the GM

    @classmethod
    def players(cls, source: AnyFight | Encounter, *, whole_log: bool = False) -> "Audience":
        """The players of a fight as it stands. `whole_log` adds every name that the hidden have ever had."""
        fights = _states(source, whole_log) if isinstance(source, Encounter) else [source]
        latest: dict[str, Fighter] = {}
        aliases: set[tuple[str, str, str, bool]] = set()
        for fight in fights:
            for fighter in fight.fighters:
                if latest.get(fighter.id) is not fighter:
                    latest[fighter.id] = fighter
                    aliases.add((fighter.id, fighter.name, fighter.team, fighter.hidden))
        hidden = frozenset(each.id for each in latest.values() if each.hidden) | set(fight.secrets.ids)
        secret = set(fight.secrets.names)
        public: set[str] = set()
        for fighter_id, name, team, was_hidden in aliases:
            (secret if was_hidden or fighter_id in hidden else public).update((name, team))
        return cls(True, fight.players_see, hidden, frozenset(secret - public))

    def sight(self, *fights: AnyFight) -> Sight:
        """What may be known of these states, such as the two on either side of an entry."""
        if not self.is_players:
            return _EVERYTHING
        hidden = self.hidden | {each.id for fight in fights for each in fight.fighters if each.hidden}
        if not (hidden or self.secret):
            return _EVERYTHING
        secret: set[str] = set(self.secret)
        public: set[str] = set()
        for fight in fights:
            for fighter in fight.fighters:
                (secret if fighter.id in hidden else public).update((fighter.name, fighter.team))
        return Sight(hidden, frozenset(secret), frozenset(public))

    def sees(self, fighter: Fighter) -> bool:
        return not (self.is_players and (fighter.hidden or fighter.id in self.hidden))

    def visible(self, fight: AnyFight) -> list[Fighter]:
        """Those who may be shown, in turn order."""
        return [each for each in fight.order if self.sees(each)]

    def view(self, fight: AnyFight) -> AnyFight:
        """The fight without whoever is hidden, or any trace of them. It is only for showing."""
        sight, fighters = self.sight(fight), []
        for fighter in filter(self.sees, fight.fighters):
            for body in fighter.bodies():
                safe = (each for each in body.conditions if not (each.own and sight.betrays(each.name, loosely=True)))
                fighter = fighter.with_conditions(body.id, tuple(safe))
            fighters.append(fighter)
        seen = replace(fight, fighters=tuple(fighters), secrets=Secrets())
        return seen.without_traces() if len(fighters) < len(fight.fighters) else seen


GM = Audience()


def _states(encounter: Encounter, whole_log: bool) -> Iterable[AnyFight]:
    history = encounter.history
    return (history.start, *(entry.after for entry in history.log)) if whole_log else (history.fight,)


@lru_cache(maxsize=64)
def _patterns(secret: frozenset[str], public: frozenset[str], loosely: bool) -> tuple[re.Pattern[str], re.Pattern[str]]:
    allowed = set(_spellings(public, loosely))
    return _any_of(set(_spellings(secret, loosely)) - allowed), _any_of(allowed)


def _spellings(names: Iterable[str], loosely: bool) -> Iterator[str]:
    """Each name, and the name of its series: “Bandit” gives “Bandit 2” away, unless Bandit 1 is in plain sight."""
    for name in names:
        yield from (fold(name), fold(stem(name)))
        if loosely:
            yield from (word for word in re.findall(r"[^\W\d_]{3,}", fold(name)) if word not in _SMALL_WORDS)


def _any_of(names: set[str]) -> re.Pattern[str]:
    """Finds the longest of the names at each place, as whole words or their plural; matches may overlap."""
    choices = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True))) or "(?!)"
    return re.compile(f"(?<!{_LETTER})(?=({choices})(?:e?s)?(?!{_LETTER}))")
