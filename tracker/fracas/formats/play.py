"""Plays an encounter file's steps, through the same commands, rules and history as the window."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from fracas.analysis.odds import Odds, odds
from fracas.core.command import AnyCommand, Deed, Refusal
from fracas.core.fight import AnyFight
from fracas.core.map_events import Caught, Measured
from fracas.core.power_events import Used
from fracas.core.schema import Lookups, Sheet, fields, read, with_keys
from fracas.dice.distribution import TooLargeError
from fracas.dice.notation import MAX_SIDES
from fracas.dice.sources import Script, check_face
from fracas.errors import BadInputError, at, fold, match
from fracas.formats import encounter_file
from fracas.formats.encounter_file import EncounterFile, name_of, value_of
from fracas.formats.step_corrections import CORRECTIONS, Amend, FileSteps, Strike
from fracas.gameplay.autoplay import NOBODY_TO_PLAY, automatic, following, rest_of_the_turn
from fracas.gameplay.corrections import ABSENT, with_changes
from fracas.gameplay.replay import command_of
from fracas.narration.log_text import summary
from fracas.session.history import LogEntry, applied, perform
from fracas.session.records import Step
from fracas.session.session import Encounter

SHARED_PURPOSES = {"initiative": 20, "save": 20} | dict.fromkeys(
    ("roll", "hp", "damage", "heal", "temp", "ongoing", "regain")
)


class Played(Struct):
    encounter: Encounter
    steps: list[Sheet] = field(default_factory=list)

    def report(self) -> Sheet:
        fight = self.encounter.fight
        own = self.encounter.game.report(_with_reserves(fight))
        for fighter in fight.everyone:
            left = {power.name: fighter.uses_left(power) for power in fight.powers if power.name in fighter.powers}
            uses = {name: count for name, count in left.items() if count is not None}
            own["who"][fighter.name] |= {"temp_hp": fighter.temp_hp, "uses": uses}
        return {
            "steps": self.steps,
            "round": fight.round,
            "turn": holder.name if (holder := fight.find(fight.turn)) else None,
            "order": [fighter.name for fighter in fight.order],
            "winner": fight.winner(),
            "markers": sorted(marker.name for marker in fight.markers),
        } | own


def _with_reserves(fight: AnyFight) -> AnyFight:
    """The fight as if its reserves stood last in the order, so that the game describes them too."""
    seats = [seat for seat in fight.seats if fight.find(seat.id)]
    return replace(fight, fighters=fight.everyone, seats=(*seats, *fight.reserve_seats), reserves=(), reserve_seats=())


def play_file(path: Path, seed: int | None = None) -> Played:
    with at(path.name):
        return play(encounter_file.load(path), seed)


def play(file: EncounterFile, seed: int | None = None) -> Played:
    player = _Player(file, Random(seed))
    played = Played(player.encounter)
    for number, step in enumerate(file.steps, 1):
        with at(f"step {number}"):
            played.steps.append(player.step(step, number))
    return played


def _refused(reason: str) -> Sheet:
    return {"outcome": "refused", "message": reason}


def _on_the_map(entry: LogEntry) -> Sheet:
    told: Sheet = {}
    for event in entry.details:
        if isinstance(event, Measured):
            told["distance"] = event.feet
        elif isinstance(event, Caught):
            told["caught"] = [entry.before.fighter(each).name for each in event.who]
    return told


def _step_name(do: str, known: Iterable[str]) -> str:
    return match(fold(do).replace(" ", "-").replace("_", "-"), known, "step")


def _result(entry: LogEntry) -> Sheet:
    record = entry.record
    extras = {"effect": record.effect, "degrees": record.degrees, "overridden": entry.overridden}
    return (
        {"outcome": record.outcome, "summary": summary(entry)}
        | _on_the_map(entry)
        | ({"degrees": ()} if isinstance(entry.event, Used) and entry.event.save else {})
        | {key: value for key, value in extras.items() if value}
    )


class _Player:
    def __init__(self, file: EncounterFile, rng: Random) -> None:
        self.encounter = Encounter.new(file.title, file.start, file.pictures)
        self.rng = rng
        self.played = FileSteps(self.encounter, rng)
        # Everyone and everything that the file defines at any point: naming one at another point is only a refusal.
        self.named = dict.fromkeys(filter(None, (name_of(value_of(step, "combatant")) for step in file.steps)), ABSENT)
        self.bodies = dict(self.named)
        self.conditions = {*file.start.condition_names}
        self.conditions |= {name for step in file.steps if isinstance(name := value_of(step, "add"), str)}
        self.conditions |= {name_of(value_of(value_of(step, "power"), "condition")) for step in file.steps} - {""}

    def lookups(self, fight: AnyFight) -> Lookups:
        fighters = self.named | {fighter.name: fighter.id for fighter in fight.everyone}
        bodies = self.bodies | {body.name: body.id for fighter in fight.everyone for body in fighter.bodies()}
        self.named, self.bodies = dict.fromkeys(fighters, ABSENT), dict.fromkeys(bodies, ABSENT)
        self.conditions |= {condition.name for body in fight.bodies() for condition in body.conditions}
        self.conditions |= {power.condition.name for power in fight.powers if power.condition}
        self.conditions |= {name for fighter in fight.fighters for name in fighter.track_conditions}
        return {
            "fighter": lambda name: fighters[match(name, fighters, self.encounter.game.fighter_key)],
            "body": lambda name: bodies[match(name, bodies, "name")],
            "weapon": lambda name: match(name, (weapon.name for weapon in fight.armoury), "weapon"),
            "power": lambda name: match(name, (power.name for power in fight.powers), "power"),
            "condition": self.condition,
        }

    def condition(self, name: str) -> str:
        hyphened = fold(name).replace(" ", "-")
        known = self.encounter.fight.condition_names
        return hyphened if hyphened in known else match(name, sorted(self.conditions), "condition")

    def step(self, step: object, number: int) -> Sheet:
        game, history = self.encounter.game, self.encounter.history
        if not isinstance(do := value_of(step, "do"), str):
            raise BadInputError('say what the step does, as in do = "attack"', "do")
        do = _step_name(do, [*game.commands, *CORRECTIONS, "auto", "undo", "redo"])
        if do in CORRECTIONS:
            return self.correct(CORRECTIONS[do], step)
        keys = with_keys(
            step, ["do", "dice", "odds", *(fields(game.commands[do]) if do in game.commands else ["force"])]
        )
        del keys["do"]
        script = Script(self.faces(keys.pop("dice", {})), self.rng)
        for flag in ("odds", "force"):
            if not isinstance(keys.get(flag, False), bool):
                raise BadInputError("expected true or false", flag)
        wants_odds = keys.pop("odds", False)
        command = read(game.commands[do], keys, self.lookups(history.fight)) if do in game.commands else None
        if wants_odds:
            result = self.odds(command)
        elif command:
            result = self.do(command, script, number)
        elif do == "auto":
            result, script = self.auto(script, number)
        elif 0 <= (cursor := history.cursor + (1 if do == "redo" else -1)) <= len(history.steps):
            history.seek(cursor)
            result = {"outcome": "done"}
        else:
            result = _refused(f"There is nothing to {do}.")
        return result | ({"unused_dice": script.unused} if script.unused else {})

    def faces(self, dice: object) -> dict[str, list[int]]:
        purposes = self.encounter.game.purposes | SHARED_PURPOSES
        with at("dice"):
            faces = with_keys(dice, purposes)
            for purpose, given in faces.items():
                if not isinstance(given, list) or any(type(face) is not int for face in given):
                    raise BadInputError("expected a list of whole numbers, as in [3, 4]", purpose)
                for face in given:
                    if sides := purposes[purpose]:
                        check_face(face, sides, purpose)
                    elif not 1 <= face <= MAX_SIDES:
                        raise BadInputError(f"no die has a face {face}", purpose)
        return faces

    def do(self, command: AnyCommand, script: Script, number: int) -> Sheet:
        record = perform(self.encounter.fight, command, script)
        if isinstance(record, Refusal):
            return _refused(record.reason)
        self.encounter.history.push(Step((record,)))
        self.played.remember(record, number, script)
        return _result(self.encounter.history.log[-1])

    def auto(self, script: Script, number: int) -> tuple[Sheet, Script]:
        """Play the rest of the turn. Each action takes up the step's faces where the last left off."""
        fight, history, records = self.encounter.fight, self.encounter.history, []
        if not fight.fighters:
            return _refused(NOBODY_TO_PLAY.reason), script
        commands = rest_of_the_turn(fight, history.log)
        command: AnyCommand | None = next(commands)
        while command:
            record = perform(fight, command, script := Script(script.unused, self.rng))
            if isinstance(record, Refusal):
                return _refused(record.reason), script
            records.append(record)
            self.played.remember(record, number, script, automatic=True)
            command = following(commands, fight := applied(fight, record))
        history.push(step := automatic(self.encounter, Step(tuple(records))))
        return {"outcome": "done", "summary": step.label or summary(history.log[-1])}, script

    def correct(self, kind: type[Strike], step: object) -> Sheet:
        keys = with_keys(step, ["do", "dice", "force", *fields(kind)])
        asked = read(kind, {key: value for key, value in keys.items() if key in fields(kind)})
        changes = {fold(key): value for key, value in asked.changes.items()} if isinstance(asked, Amend) else {}
        faces = self.faces(changes.pop("dice", {})) | self.faces(keys.get("dice", {}))
        changes |= {"force": keys["force"]} if "force" in keys else {}
        if kind is Amend and "changes" not in keys and not (changes or faces):
            raise BadInputError("give “changes”, “dice” or both")
        done = self.played.correct(asked.step, partial(self.changed, changes) if kind is Amend else None, faces)
        if isinstance(done, Refusal):
            return _refused(done.reason) | {"dropped": []}
        struck = {"outcome": "done", "summary": done.correction.label}
        result = _result(done.correction.played[0][1]) if kind is Amend and not done.automatic else struck
        return result | {"dropped": done.dropped} | ({"unused_dice": done.unused} if done.unused else {})

    def changed(self, changes: Sheet, entry: LogEntry) -> AnyCommand:
        """An entry's command with some keys changed. They name everyone as they were called then."""
        game = self.encounter.game
        old = command_of(game, entry.record)
        assert old is not None
        with at("changes"):
            kind = game.commands[_step_name(str(changes["do"]), game.commands)] if "do" in changes else None
            keys = {key: value for key, value in changes.items() if key != "do"}
            return with_changes(old, keys, self.lookups(entry.before), kind)

    def odds(self, command: AnyCommand | None) -> Sheet:
        if not isinstance(command, Deed):
            raise BadInputError("only an attack, a punch, a manoeuvre or a power has odds", "odds")
        fight = self.encounter.fight
        try:
            found = odds(fight, command)
        except TooLargeError as error:
            return _refused(str(error))
        if isinstance(found, Refusal):
            return _refused(found.reason)
        if not found:
            return {"outcome": "odds", "outcomes": {"used": "1"}, "damage": {"0": "1"}, "effects": {}, "drop": "0"}
        names = {body.id: body.name for body in fight.bodies()}
        several = {"targets": {names[each.target]: _fractions(each) for each in found}} if len(found) > 1 else {}
        return {"outcome": "odds"} | _fractions(found[0]) | several


def _fractions(chances: Odds) -> Sheet:
    tables: dict[str, Mapping[Any, object]] = {
        "outcomes": chances.outcomes,
        "damage": chances.damage,
        "effects": chances.effects,
        **({"healing": chances.healing} if chances.healing else {}),
    }
    written = {name: {str(key): str(chance) for key, chance in table.items()} for name, table in tables.items()}
    return written | {"drop": str(chances.drop)}
