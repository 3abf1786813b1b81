"""What every format tells of an encounter, already sifted for its audience."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from msgspec import Raw

from fracas.analysis.statistics import Statistics, Tally
from fracas.core.fight import Health
from fracas.core.outcomes import Outcomes
from fracas.grammar import possessive
from fracas.narration.fight_view import FightView
from fracas.narration.log_text import LogLine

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


@dataclass(frozen=True)
class Stored:
    """States, commands and patches as a session file writes them. They cannot be sifted, so only the GM gets them."""

    start: Raw
    end: Raw
    records: list[tuple[Raw, Raw]]  # for each line, its command and its changes


@dataclass(frozen=True)
class Account:
    """The writers of every format are given this, and nothing else."""

    title: str
    system: str
    game: str
    credit: str
    outcomes: Outcomes
    for_players: bool
    brief: bool
    health_as: Health
    end: FightView
    lines: list[LogLine]
    statistics: Statistics
    stored: Stored | None

    @property
    def empty(self) -> bool:
        return not self.lines

    @property
    def begun(self) -> bool:
        return any(not line.setting_up for line in self.lines)

    @property
    def result(self) -> str:
        winner, number = self.end.winner, self.end.round
        return f"Victory to {winner}, in round {number:,}." if winner else f"Undecided in round {number:,}."

    def rounds(self) -> Iterator[tuple[str, list[tuple[str, list[LogLine]]]]]:
        """The lines under the headings of their rounds and turns."""
        for heading, lines in groupby(self.lines, _round_heading):
            yield heading, [(turn, list(group)) for turn, group in groupby(lines, _turn_heading)]

    def conditions(self, tally: Tally) -> list[str]:
        """Those that it ends with. One that its bodies do not all share says whose it is."""
        conditions = tally.fighter.conditions
        return [f"{each.name} ({', '.join(each.bearers)})" if each.bearers else each.name for each in conditions]

    def roster(self) -> TextTable | None:
        tallies = self.statistics.tallies
        columns: dict[str, list[Cell]] = {
            "Name": [each.fighter.name for each in tallies],
            "Side": [each.fighter.side for each in tallies],
            "Weapons": [", ".join(each.fighter.weapons) for each in tallies],
            "At the end": [self._fate(each) for each in tallies],
        }
        if columns["Side"] == columns["Name"]:
            del columns["Side"]
        columns["Note"] = [" ".join(each.fighter.note.split()) for each in tallies]
        filled: dict[str, Sequence[Cell]] = {title: cells for title, cells in columns.items() if any(cells)}
        return TextTable("Who fought", filled) if tallies else None

    def _fate(self, tally: Tally) -> str:
        words = [tally.fighter.health, *self.conditions(tally)]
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


def _round_heading(line: LogLine) -> str:
    return "Setting up" if line.setting_up else f"Round {line.round:,}"


def _turn_heading(line: LogLine) -> str:
    return line.heading or (f"{possessive(line.turn)} turn" if line.turn and not line.setting_up else "")
