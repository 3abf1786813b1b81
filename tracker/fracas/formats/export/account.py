"""What every format tells of an encounter, already sifted for its audience."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby

from msgspec import Raw, Struct

from fracas.analysis.statistics import Statistics, Tally
from fracas.core.fight import Health
from fracas.core.sheets import stem
from fracas.formats.export.inks import side_ink
from fracas.grammar import ordinal, plural, possessive
from fracas.narration.fight_view import FightView
from fracas.narration.log_text import LogLine
from fracas.narration.names import by_kind
from fracas.narration.phrases import Tone
from fracas.narration.recap import Recap, StoryLine

NOTHING_YET = "Nothing has happened yet."
Cell = str | int


class TextTable(Struct, frozen=True):
    title: str
    columns: dict[str, Sequence[Cell]]

    @property
    def rows(self) -> list[list[str]]:
        cells = ([f"{cell:,}" if isinstance(cell, int) else cell for cell in each] for each in self.columns.values())
        return [list(row) for row in zip(*cells, strict=True)]

    @property
    def numeric(self) -> list[bool]:
        return [isinstance(cells[0], int) for cells in self.columns.values()]


class Stored(Struct, frozen=True):
    """States, commands and patches as a session file writes them. They cannot be sifted, so only the GM gets them."""

    start: Raw
    end: Raw
    records: list[tuple[Raw, Raw]]  # for each line, its command and its changes


class Turn(Struct, frozen=True):
    """The lines under one heading, each with its tone."""

    name: str  # of whoever had it; there is none while setting up
    side: str
    lines: list[tuple[LogLine, Tone]]

    @property
    def heading(self) -> str:
        """A phase that is nobody's turn has a name, and no side."""
        return f"{possessive(self.name)} turn" if self.side else self.name


class Account(Struct, frozen=True, dict=True):
    """The writers of every format are given this, and nothing else."""

    title: str
    system: str
    game: str
    credit: str
    for_players: bool
    brief: bool
    health_as: Health
    end: FightView
    lines: list[LogLine]
    marks: list[tuple[str, Tone]]  # for each line, the side that had the turn, and its tone
    recap: Recap | None  # where there is one, it is written in place of the lines
    statistics: Statistics
    stored: Stored | None

    @property
    def empty(self) -> bool:
        return not (self.recap.lines if self.recap else self.lines)

    @property
    def begun(self) -> bool:
        return any(not line.setting_up for line in self.lines)

    @property
    def result(self) -> str:
        winner, number = self.end.winner, self.end.round
        if not winner:
            return f"Undecided in round {number:,}."
        won = (line.round for line, (_, tone) in zip(self.lines, self.marks, strict=True) if tone == "victory")
        result = f"Victory to {self._team(winner)}, in round {max(won, default=number):,}."  # play may have gone on
        others = [f"{place}: {self._team(side)}." for side, place in self._places.items()][1:]
        return " ".join([result, *others])

    @property
    def _places(self) -> dict[str, str]:
        """Those that are settled, in a race."""
        placed = self.end.ranking if self.end.over else self.end.standings
        return {side: ordinal(place).capitalize() for place, side in enumerate(placed, 1)}

    def _team(self, side: str) -> str:
        """A side in a race, with its players."""
        players = [each.name for each in self.end.fighters if each.side == side]
        return f"{side} ({' and '.join(players)})" if self.end.ranking and players not in ([], [side]) else side

    @property
    def kicker(self) -> str:
        """What stands above the title. A recap is for handing on, so one that may hold secrets says so."""
        return f"{self.game} (the GM's copy)" if self.recap and not self.for_players else self.game

    @cached_property
    def inks(self) -> dict[str, str]:
        """Each side's colour."""
        fighters = [each.fighter for each in self.statistics.tallies]
        return {each.side: side_ink(each.place, each.colour) for each in reversed((*self.end.fighters, *fighters))}

    def rounds(self) -> Iterator[tuple[str, list[Turn]]]:
        """The lines under the headings of their rounds and turns."""
        for heading, marked in groupby(zip(self.lines, self.marks, strict=True), lambda pair: _round_heading(pair[0])):
            turns = groupby(marked, lambda pair: _whose(pair[0], pair[1][0]))
            yield heading, [Turn(*whose, [(line, tone) for line, (_, tone) in lines]) for whose, lines in turns]

    def story(self) -> Iterator[tuple[str, list[StoryLine]]]:
        """The recap's lines under the headings of their rounds."""
        for number, lines in groupby(self.recap.lines if self.recap else (), lambda line: line.round):
            yield f"Round {number:,}", list(lines)

    def conditions(self, tally: Tally) -> list[str]:
        """Those that it ends with. One that its bodies do not all share says whose it is."""
        conditions = tally.fighter.conditions
        return [f"{each.name} ({', '.join(each.bearers)})" if each.bearers else each.name for each in conditions]

    def _by_side(self) -> dict[str, list[Tally]]:
        """In a recap the players' side comes first, whoever was entered first."""
        sides = self.statistics.sides()
        if not self.recap:
            return sides
        return dict(sorted(sides.items(), key=lambda pair: not any(each.fighter.own for each in pair[1])))

    def roster(self) -> TextTable | None:
        sides = self._by_side().values()
        tallies = [each for side in sides for each in by_kind(side, lambda tally: tally.fighter.name)]
        rows = _kinds(tallies) if self.recap else [[each] for each in self.statistics.tallies]
        columns: dict[str, list[Cell]] = {
            "Name": [plural(stem(row[0].fighter.name)) if row[1:] else row[0].fighter.name for row in rows],
            "Side": [row[0].fighter.side for row in rows],
            "Weapons": [", ".join(_weapons(row)) for row in rows],
            "At the end": [_standing(row) if row[1:] else self._fate(row[0]) for row in rows],
        }
        if columns["Side"] == columns["Name"]:
            del columns["Side"]
        if self.recap and self.for_players and any(columns["Weapons"]):  # a foe's are known only once it uses them
            columns["Weapons"] = [each or "none seen" for each in columns["Weapons"]]
        notes = (dict.fromkeys(each.fighter.note for each in row) for row in rows)
        columns["Note"] = [" ".join(" ".join(each).split()) for each in notes]
        filled: dict[str, Sequence[Cell]] = {title: cells for title, cells in columns.items() if any(cells)}
        return TextTable("Who fought", filled) if rows else None

    def _fate(self, tally: Tally) -> str:
        """A recap says only of the fallen that they fell, and no condition repeats a word of the health."""
        health, fell = tally.fighter.health, self.recap and not (tally.standing or tally.left)
        if self.recap and tally.fighter.wounds is not None:
            health = health.replace("HP", "Vitality")
        conditions = [each for each in self.conditions(tally) if each not in health.split()]
        words = [health, *(each for each in conditions if not fell or each == tally.fighter.down)]
        words += [word for word, true in (("hidden", tally.fighter.hidden), ("left the fight", tally.left)) if true]
        return ", ".join(dict.fromkeys(filter(None, words)))

    def totals(self, tallies: Sequence[Tally]) -> dict[str, int]:
        """What some fighters did together. Damage taken and healing would give their HP away, so go with it."""
        totals = {
            "attacks": sum(each.attacks for each in tallies),
            "damage_dealt": sum(each.dealt for each in tallies),
            "felled": sum(each.felled for each in tallies),
        }
        totals |= {key: sum(each.scores[key] for each in tallies) for key in tallies[0].scores}
        if self.statistics.in_numbers:
            totals["damage_taken"] = sum(each.taken for each in tallies)
            totals["healed"] = sum(each.healed for each in tallies)
        return totals

    def sides(self) -> TextTable | None:
        sides = self._by_side()
        if not sides:
            return None
        if self.recap:  # in a race, the first place comes first
            sides = {side: sides[side] for side in (*self.end.ranking, *sides) if side in sides}
        totals = [self.totals(tallies) for tallies in sides.values()]
        columns: dict[str, Sequence[Cell]] = {
            "Side": list(sides),
            "Standing": [f"{sum(each.standing for each in side)} of {len(side)}" for side in sides.values()],
        }
        if self.recap and self.end.ranking:  # in a race, a standing of “2 of 2” would read as the last place
            del columns["Standing"]
            if places := self._places:
                columns["Place"] = [places.get(side, "Racing") for side in sides]
        elif self.recap and all(len(side) == 1 for side in sides.values()):
            del columns["Standing"]
        columns |= {key.replace("_", " ").capitalize(): [side[key] for side in totals] for key in totals[0]}
        return TextTable("Totals for each side", columns)


def _kinds(tallies: list[Tally]) -> list[list[Tally]]:
    """Those of one side whose names differ only by a number. They stand together already."""
    return [list(kind) for _, kind in groupby(tallies, lambda each: (each.fighter.side, stem(each.fighter.name)))]


def _weapons(row: list[Tally]) -> Iterable[str]:
    return dict.fromkeys(name for each in row for name in each.fighter.weapons) if row[1:] else row[0].fighter.weapons


def _standing(kind: list[Tally]) -> str:
    gone = sum(each.left for each in kind)
    stayed = f"{sum(each.standing for each in kind)} of {len(kind) - gone} standing" if gone < len(kind) else ""
    return ", ".join(filter(None, (stayed, f"{gone} left the fight" if gone else "")))


def _round_heading(line: LogLine) -> str:
    return "Setting up" if line.setting_up else f"Round {line.round:,}"


def _whose(line: LogLine, side: str) -> tuple[str, str]:
    return (line.heading, "") if line.heading or line.setting_up else (line.turn, side)
