"""What the GM would most likely do next, and what else is worth offering."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from msgspec.structs import replace

from fracas.core import initiative
from fracas.core.command import AnyCommand
from fracas.core.fight import AnyFight
from fracas.core.game import AnyGame
from fracas.core.roster import RollInitiative
from fracas.core.skirmish import Retrieve, Skirmish, Stand
from fracas.gameplay.map_play import closing_in
from fracas.gameplay.offers import (
    END_TURN,
    NEVER_MIND,
    AimAt,
    Do,
    Guide,
    NextStep,
    Offer,
    Open,
    add_fighter,
    next_attack,
)
from fracas.gameplay.selection import Selection
from fracas.games import game_of
from fracas.games.secret_wars.escape import Escape
from fracas.grammar import ordinal
from fracas.session.history import LogEntry
from fracas.session.records import Record

AFTER_VICTORY = (
    Offer("After the fight…", Open("review")),
    Offer("Next encounter…", Open("next-encounter")),
    Offer("Export a recap or the log…", Open("export")),
)
AMEND = Offer("Amend…", Open("amend"))


@cache
def guide_of(game: AnyGame) -> Guide:
    """The `GUIDE` of the module named for the game. One without it is guided as any game of combatants."""
    name = f"{__package__}.{game.id.replace('-', '_')}"
    guide: Guide = import_module(name).GUIDE if find_spec(name) else Guide(_skirmish)
    return guide


def next_step(selection: Selection, last: LogEntry | None = None, *, party_due: bool = False) -> NextStep:
    """`last` is the latest entry of the log. The party is due where none of it has come yet."""
    fight, record = selection.fight, last.record if last else None
    step = guide_of(game_of(fight)).next_step(selection, record)
    if party_due:
        others = (step.default, *step.others) if step.default else step.others
        return NextStep("The party is not here yet.", Offer("Bring the party", Open("bring-party")), others)
    if (places := len(fight.standings())) and not fight.is_over:
        step = replace(step, hint=f"The race is on for {ordinal(places + 1)} place. {step.hint}")
    elif (winner := fight.winner()) and not fight.setting_up:
        playing_on = (step.default,) if step.default else ()
        more = "The game is over" if all(map(fight.sits_out, fight.fighters)) else "Play can go on, if you wish"
        step = NextStep(f"Victory to {winner}. {more}.", None, (*AFTER_VICTORY, *playing_on))
    if last and last.rolls and last.record.outcome != "done" and last.record.targets:
        step = replace(step, others=(*step.others, AMEND))
    return step


def follow_up(fight: AnyFight, done: AnyCommand) -> AnyCommand | None:
    """What comes after a command by itself, since it leaves nothing to decide."""
    return guide_of(game_of(fight)).follow_up(fight, done)


def _initiative(fight: AnyFight) -> NextStep | None:
    """Before play, the players' initiatives are typed and the rest rolled. A file with neither is ready as listed."""
    blanks = initiative.blanks(fight)
    players, nobody = [each for each in fight.fighters if each.player], len(blanks) == len(fight.fighters)
    if fight.begun or not blanks or (nobody and not players and not fight.setting_up):
        return None
    roll = Offer("Roll initiative" if nobody else "Roll the rest", Do(RollInitiative(blanks=True)))
    if players and all(each in blanks for each in players):
        hint = "Ask the players for initiative. Fracas rolls the rest."
        typed = Offer("Type the players' initiatives", Open("type-initiatives"))
        return NextStep(hint, typed, (Offer("Roll them too", roll.intent, "I"), add_fighter(fight)))
    others = Offer("Type them", Open("type-initiatives")), add_fighter(fight)
    return NextStep("Roll the missing initiatives, type them down the list, or just start.", roll, others)


def _skirmish(selection: Selection, last: Record | None) -> NextStep:
    """The next step in any game of combatants."""
    fight = selection.fight
    if len({each.team for each in fight.fighters}) < 2:
        return NextStep("A fight needs two sides. You can also paste a table, or use the library.", add_fighter(fight))
    if step := _initiative(fight):
        return step
    name = fight.fighter(selection.by or fight.turn).name
    if selection.by and selection.by != fight.turn:
        return NextStep(f"Click the one that {name} reacts against.", None, (NEVER_MIND,))
    others = tuple(map(Offer.of, game_of(fight).legal_commands(fight, fight.turn, kinds=("untargeted",))))
    if attack := next_attack(selection, last):
        return NextStep(f"Click the one that {name} attacks.", attack, (*others, END_TURN))
    if others and isinstance(others[0].intent, Do) and isinstance(others[0].intent.command, Escape | Stand | Retrieve):
        return NextStep(f"{name} cannot attack as it is.", others[0], (*others[1:], END_TURN))
    if walk := closing_in(fight):
        how = "click an enemy to walk up" if isinstance(walk.intent, AimAt) else "walk nearer"
        return NextStep(f"Nobody is within reach. Drag {name}, or {how}.", walk, (*others, END_TURN))
    if isinstance(fight, Skirmish) and any(game_of(fight).attacks(fight.elsewhere())):
        return NextStep(f"Nobody is within reach, and {name} can get no nearer.", END_TURN, others)
    return NextStep(f"{name} has no attack left.", END_TURN, others)
