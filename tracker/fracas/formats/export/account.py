"""What every format tells of an encounter, already sifted for its audience."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from msgspec.structs import replace

from fracas.analysis.audience import GM, Audience, health_text
from fracas.analysis.statistics import Statistics, Tally, statistics
from fracas.formats.telling import Told, tell
from fracas.session.history import LogEntry
from fracas.session.session import Encounter

NOTHING_YET = "Nothing has happened yet."
Cell = str | int


@dataclass(frozen=True)
class TextTable:
    title: str
    columns: dict[str, Sequence[Cell]]

    @property
    def rows(self) -> list[list[str]]:
        cells = ([f"{cell:,}" if isinstance(cell, int) else cell for cell in each] for each in self.columns.values())
        return [list(row) for row in zip(*cells, strict=True)]

    @property
    def numeric(self) -> list[bool]:
        return [isinstance(cells[0], int) for cells in self.columns.values()]


class Account:
    def __init__(self, encounter: Encounter, *, brief: bool = False, players: bool = False) -> None:
        self.encounter = encounter
        self.brief = brief
        self.audience = Audience.players(encounter, whole_log=True) if players else GM
        self._sight = self.audience.sight(encounter.fight)
        self.title = "Encounter" if self._sight.betrays(encounter.title, loosely=True) else encounter.title
        self.game = encounter.game.title
        self.outcomes = encounter.game.outcomes
        self.credit = encounter.game.handbook.credit
        self.winner = self._sight.winner(encounter.fight)

    @cached_property
    def statistics(self) -> Statistics:
        return statistics(self.encounter.history, self.audience)

    @property
    def empty(self) -> bool:
        return not any(self.events())

    @property
    def begun(self) -> bool:
        return any(not told.setting_up for _, told in self.events())

    @property
    def result(self) -> str:
        number = self.encounter.fight.round
        return f"Victory to {self.winner}, in round {number:,}." if self.winner else f"Undecided in round {number:,}."

    def events(self) -> Iterator[tuple[LogEntry, Told]]:
        for entry in self.encounter.history.log:
            if told := tell(entry, self.audience):
                yield entry, replace(told, lines=()) if self.brief else told

    def rounds(self) -> Iterator[tuple[str, list[tuple[str, list[Told]]]]]:
        """The events under the headings of their rounds and turns."""
        for heading, events in groupby((told for _, told in self.events()), _round_heading):
            yield heading, [(turn, list(group)) for turn, group in groupby(events, _turn_heading)]

    def weapons(self, tally: Tally) -> list[str]:
        return [name for name in tally.fighter.carried if self._sight.shows(name)]

    def conditions(self, tally: Tally) -> list[str]:
        """Those that it ends with. Where it has several bodies, one that they do not all share says whose it is."""
        bodies = tally.fighter.bodies()
        bearers: dict[str, list[str]] = {}
        for body in bodies:
            for condition in body.conditions:
                if self._sight.shows(condition.name):
                    bearers.setdefault(condition.name, []).append(body.name)
        return [name if len(who) == len(bodies) else f"{name} ({', '.join(who)})" for name, who in bearers.items()]

    def roster(self) -> TextTable | None:
        tallies = self.statistics.tallies
        columns: dict[str, list[Cell]] = {
            "Name": [each.fighter.name for each in tallies],
            "Side": [each.fighter.team for each in tallies],
            "Weapons": [", ".join(self.weapons(each)) for each in tallies],
            "At the end": [self._fate(each) for each in tallies],
        }
        if columns["Side"] == columns["Name"]:
            del columns["Side"]
        if not self.audience.is_players:
            columns["Note"] = [" ".join(each.fighter.note.split()) for each in tallies]
        filled: dict[str, Sequence[Cell]] = {title: cells for title, cells in columns.items() if any(cells)}
        return TextTable("Who fought", filled) if tallies else None

    def _fate(self, tally: Tally) -> str:
        words = [health_text(tally.fighter, self.audience.health), *self.conditions(tally)]
        words += [word for word, true in (("hidden", tally.fighter.hidden), ("left the fight", tally.left)) if true]
        return ", ".join(dict.fromkeys(filter(None, words)))

    def totals(self, tallies: Sequence[Tally]) -> dict[str, int]:
        """What some fighters did together. Damage taken and healing would give their HP away, so go with it."""
        totals = {
            "attacks": sum(each.attacks for each in tallies),
            "damage_dealt": sum(each.dealt for each in tallies),
            "felled": sum(each.felled for each in tallies),
        }
        if self.audience.health == "numbers":
            totals["damage_taken"] = sum(each.taken for each in tallies)
            totals["healed"] = sum(each.healed for each in tallies)
        return totals

    def sides(self) -> TextTable | None:
        sides = self.statistics.sides()
        if not sides:
            return None
        totals = [self.totals(tallies) for tallies in sides.values()]
        columns: dict[str, Sequence[Cell]] = {
            "Side": list(sides),
            "Standing": [f"{sum(each.standing for each in side)} of {len(side)}" for side in sides.values()],
        }
        columns |= {key.replace("_", " ").capitalize(): [side[key] for side in totals] for key in totals[0]}
        return TextTable("Totals for each side", columns)


def accounts(encounters: Iterable[Encounter], *, brief: bool = False, players: bool = False) -> list[Account]:
    """Of several encounters, the players are not told those that the GM has only prepared."""
    found = [Account(encounter, brief=brief, players=players) for encounter in encounters]
    return [each for each in found if each.begun] if players and len(found) > 1 else found


def _round_heading(told: Told) -> str:
    return "Setting up" if told.setting_up else f"Round {told.round:,}"


def _turn_heading(told: Told) -> str:
    """A turn that is not to be known needs a heading too, or its events would seem part of the one before."""
    if told.setting_up:
        return ""
    return f"{told.turn}'s turn" if told.turn else "Between turns"
