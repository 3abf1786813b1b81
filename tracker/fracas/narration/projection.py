"""All that the player screen is handed: the fight, its latest lines and what is under way, with no secret in them."""

from collections.abc import Sequence
from functools import singledispatch
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from fracas.core.events import Damaged, DiceRolled, Entered
from fracas.core.grid import Square
from fracas.core.outcomes import DONE, USED
from fracas.core.power_events import IDLING, Used
from fracas.dice.roller import signed
from fracas.games.ludo.events import EarnedMove, Finished, Moved, RolledToMove, SpeedSaved
from fracas.games.ludo.fight import ANNUSTAR_LIMIT
from fracas.games.secret_wars.events import BARE_HANDS
from fracas.ids import NOBODY, Id, owner
from fracas.narration.audience import Audience
from fracas.narration.board_view import BoardView
from fracas.narration.fight_view import FightView, Scene, fight_view
from fracas.narration.headings import awaits_initiative
from fracas.narration.log_text import HealthChange, RollLine, headline, log_line, summary
from fracas.narration.map_view import MapView, with_no_turn, with_picture
from fracas.narration.move_text import why_no_move
from fracas.narration.names import Names
from fracas.narration.phrases import Phrase, Tone, is_bookkeeping, names_of_the_fallen, phrases, strongest, tone_of
from fracas.narration.players_log import seen_entries, shown_turn
from fracas.narration.recap import StoryLine, story
from fracas.narration.sentences.powers import power_on_a_crowd
from fracas.narration.turn_lines import TurnLine, summed_up
from fracas.session.history import History, LogEntry
from fracas.session.session import Encounter, Session

RECENT = 50
"""The player screen looks back over so many entries of the log, and on to the start of that round if it is near."""
LINES = 5
REASONS = 2  # why no piece moved: more would not be read from across a room


class Moment(Struct, frozen=True, kw_only=True):
    """The last thing that happened."""

    round: int
    text: str
    side: str  # of whoever did it
    name: str  # of that fighter
    tone: Tone
    outcome: str  # of an attack or a check with one target; else empty
    damage: int  # that its blows did together
    rolls: tuple[RollLine, ...]
    health: tuple[HealthChange, ...]
    turns: tuple[StoryLine, ...] = ()  # where one step had several deeds that told: all of it, the most striking last
    fallen: tuple[str, ...] = ()  # by name
    fallen_in_turns: tuple[str, ...] = ()


class Aim(Struct, frozen=True, kw_only=True):
    """What is about to be rolled. A part that the players may not know is empty."""

    by: str
    side: str
    targets: tuple[str, ...] = ()
    bodies: tuple[Id, ...] = ()  # the attacker and then the targets, by their ids in the view
    area: tuple[Square, ...] = ()  # that it would fill on a map
    weapon: str = ""  # or the power
    roll: str = ""  # such as “1d20 +7”
    kept: str = ""  # of two dice, the “higher” or the “lower”
    chance: str = ""
    cause: str = ""  # why dice are asked for where nobody aims: a trap, say
    rolled: tuple[RollLine, ...] = ()  # so far
    asked: str = ""  # the real dice that the table is waiting for, and who is to throw them
    thrower: Id = NOBODY  # by its id in the view


class Aside(Struct, frozen=True):
    """What a scene says in words, beside its picture."""

    gauges: tuple[tuple[str, str], ...] = ()  # such as the wind, each with its reading
    choices: tuple[tuple[str, str], ...] = ()  # for whoever has the turn: each piece's number, and what it would do
    has_health: bool = False  # the picture shows everyone's health, so there is no need of cards


class Projection(Struct, frozen=True):
    system: str
    fight: FightView
    story: tuple[StoryLine, ...]
    moment: Moment | None
    aside: Aside
    aim: Aim | None = None
    gathering: bool = False  # the order is not yet known, so nobody is shown to have the turn


def view_now(history: History, audience: Audience) -> FightView:
    round, turn = shown_turn(history, audience)
    return fight_view(replace(audience.masked(history.fight), round=round, turn=turn), audience)


def project(encounter: Encounter, session: Session | None = None, aim: Aim | None = None) -> Projection:
    """`session` gives the sides their colours, and keeps the secret names of its other encounters."""
    audience, history = Audience.of(encounter, session, players=True), encounter.history
    recent, fight = seen_entries(history, audience, _start(history.log)), view_now(history, audience)
    undecided = history.fight.setting_up or not fight.over
    aiming = aim is not None and bool(aim.targets)  # and not only waiting for dice, such as those of initiative
    if gathering := not aiming and undecided and awaits_initiative(audience.masked(history.fight)):
        fight = replace(fight, turn=NOBODY, coming=())
    if isinstance(fight.scene, MapView):
        scene = with_picture(fight.scene, encounter.pictures)
        fight = replace(fight, scene=with_no_turn(scene) if gathering or fight.over else scene)
    lines, moment = story(recent)[-LINES:], _moment(recent, audience)
    return Projection(encounter.game.id, fight, lines, moment, aside(fight.scene), aim, gathering)


def _start(log: Sequence[LogEntry]) -> int:
    """From the start of a round and of a step, the attacks of a numbered kind are all counted."""
    start = max(0, len(log) - RECENT)
    while start > max(0, len(log) - 4 * RECENT) and _go_together(log[start - 1], log[start]):
        start -= 1
    return start


def _go_together(entry: LogEntry, later: LogEntry) -> bool:
    return entry.before.round == later.before.round or entry.step == later.step


def _moment(recent: Sequence[LogEntry], audience: Audience) -> Moment | None:
    shown = [each for each in recent if _is_news(each)]
    if (index := _highlight(shown)) is None:
        return None
    entry = shown[index]
    line, record, told = log_line(entry, audience), entry.record, phrases(entry)
    short = line.kind == "turn-ended" or isinstance(entry.event, Entered)
    said = [each.text for each in told] if short else [headline(entry), *_falls(told[1:], entry)]
    rolls, names = _as_called(line.rolls), Names(entry.before, entry.after)
    if isinstance(entry.event, Used) and (power_on_a_crowd(entry.event) or _one_of_two_saved(entry.event)):
        said[0] = f"{names(told[0].by)} {told[0].text}" if told[0].by else told[0].text
    elif isinstance(entry.event, Damaged):
        said[0] = told[0].text
    elif record.weapon == BARE_HANDS:  # which a hound has not
        said[0] = summary(entry)
    last, kinds = shown[max(0, index - 1)], {type(each) for each in entry.details}
    if isinstance(entry.event, Moved) and isinstance(last.event, RolledToMove) and not last.event.wasted:
        rolls = (*log_line(last, audience).rolls, *rolls)
    said[1:1] = [reason.removesuffix(".") for reason in why_no_move(entry)[:REASONS]]
    saved = any(isinstance(each, SpeedSaved) and each.passed for each in entry.details)
    if entry is shown[-1] and (saved or EarnedMove in kinds) and Finished not in kinds:
        said.append("roll again")
    step = [each for each in shown if each.step == entry.step]
    return Moment(
        round=line.round,
        text="; ".join(said),
        side=names.side(record.actor),
        name=names(owner(record.actor)) if record.actor else "",
        tone=strongest(each.tone for each in told),
        outcome="" if record.outcome in (DONE, USED) or len(record.degrees) > 1 else record.outcome,
        damage=sum(blow.damage or 0 for each in told for blow in each.blows),
        rolls=rolls,
        health=line.health,
        turns=_turns(step),
        fallen=tuple(names_of_the_fallen(entry)),
        fallen_in_turns=tuple([name for each in step for name in names_of_the_fallen(each)]),
    )


def _as_called(rolls: Sequence[RollLine]) -> tuple[RollLine, ...]:
    """Damage that was called as one total is one roll again. The log's shares of it are not what the dice showed."""
    shown: list[RollLine] = []
    for roll in rolls:
        called = shown and all(each.real and not each.faces for each in (shown[-1], roll))
        if called and shown[-1].purpose == "damage" and roll.purpose in ("precision", "critical"):
            first = shown[-1]
            dice, modifiers = f"{first.dice}+{roll.dice}", first.modifiers + roll.modifiers
            natural, total = first.natural + roll.natural, first.total + roll.total
            shown[-1] = replace(first, dice=dice, natural=natural, modifiers=modifiers, total=total, arithmetic="")
        else:
            shown.append(roll)
    return tuple(shown)


def _turns(step: Sequence[LogEntry]) -> tuple[StoryLine, ...]:
    if sum(tone_of(each) not in ("quiet", "miss") for each in step) < 2:
        return ()
    lines = sorted(summed_up(step), key=lambda line: get_args(Tone).index(line.tone))
    names = Names(step[0].before, step[-1].after)
    return tuple([each for line in lines for each in _broken_up(line, names)])


def _broken_up(line: TurnLine, names: Names) -> list[StoryLine]:
    """A kind's line, last, and before it one for each striking deed that is not in its count, such as a Detriment."""
    of_a_kind = line.actor and line.name and line.name != names(line.actor)
    apart = [text for text, tone in line.parts if of_a_kind and tone == "critical"]
    rest = "; ".join(text for text, _ in line.parts if text not in apart)
    told = [*(("", text) for text in reversed(apart)), (line.name, rest)]
    return [StoryLine(line.round, name, text, line.side, line.tone) for name, text in told if text]


def _one_of_two_saved(event: Used) -> bool:
    """Then its phrase says which, and its headline does not."""
    return len(event.touches) == len({each.degree for each in event.touches}) == 2


def _is_news(entry: LogEntry) -> bool:
    idle = isinstance(entry.event, Used) and entry.event.power == IDLING
    return not (idle or is_bookkeeping(entry) or isinstance(entry.event, DiceRolled))


def _highlight(log: Sequence[LogEntry]) -> int | None:
    """The last entry that has something to tell. Of all that was played in one step, the most striking."""
    best: int | None = None
    for index in reversed(range(len(log))):
        if best is not None and log[index].step != log[best].step:
            break
        if phrases(log[index]) and (best is None or _outdoes(log[index], log[best])):
            best = index
    return best


def _outdoes(entry: LogEntry, other: LogEntry) -> bool:
    return strongest((tone_of(entry), tone_of(other))) != tone_of(other)


def _falls(consequences: Sequence[Phrase], entry: LogEntry) -> list[str]:
    """What befell another than the actor has its name. A victory has the banner to itself."""
    names, unnamed = Names(entry.before, entry.after), ("", entry.record.actor)
    told = (each for each in consequences if each.tone != "victory")
    return [each.text if each.by in unnamed else f"{names(each.by)} {each.text}" for each in told]


@singledispatch
def aside(scene: Scene | None) -> Aside:
    return Aside()


@aside.register
def _beside_the_board(scene: BoardView) -> Aside:
    sky = (("Wind", scene.wind), ("Weather", scene.weather))
    gauges = (
        *((name, signed(value) if value else "0") for name, value in sky),
        ("Annustar", f"{scene.annustar}/{ANNUSTAR_LIMIT}"),
    )
    alike: dict[str, list[str]] = {}
    for move in scene.moves:
        alike.setdefault(move.text, []).append(move.piece[-1])
    choices = tuple(
        [(first, f"or {' or '.join(others)} {text}" if others else text) for text, (first, *others) in alike.items()]
    )
    return Aside(gauges, choices, has_health=True)
