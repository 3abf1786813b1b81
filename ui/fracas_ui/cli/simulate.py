"""`fracas simulate`."""

import argparse
import json
import secrets
from pathlib import Path

from fracas.analysis.simulation import ROUND_LIMIT, Tally
from fracas.analysis.workers import simulate, usual_workers
from fracas.core.fight import AnyFight
from fracas.errors import BadInputError
from fracas.formats import encounter_file
from fracas.formats.play import play_file
from fracas.session import file

INTERRUPTED = 130


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="an encounter file (.toml) or a session")
    parser.add_argument("--fights", type=int, default=1000, metavar="N", help="how many to play (default: 1000)")
    parser.add_argument("--seed", type=int, metavar="S", help="roll the same dice each time")
    parser.add_argument("--workers", type=int, metavar="K", help="processes to use (default: one a core, up to 8)")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")


def run(arguments: argparse.Namespace) -> int:
    seed = secrets.randbelow(10**6) if arguments.seed is None else arguments.seed
    fight = _fight_in(arguments.file, seed)
    workers = usual_workers() if arguments.workers is None else arguments.workers
    try:
        tally = simulate(fight, arguments.fights, seed, workers)
    except KeyboardInterrupt:
        return INTERRUPTED
    if arguments.json:
        print(json.dumps({"fights": tally.fights, "wins": tally.wins, "undecided": tally.undecided}))
    else:
        print(_report(fight, tally, seed))
    return 0


def _fight_in(path: Path, seed: int) -> AnyFight:
    """An encounter file after its steps, or a session's current encounter where it stands."""
    if path.suffix.lower() == encounter_file.SUFFIX:
        return play_file(path, seed).encounter.fight
    encounter = file.load(path).current
    if encounter is None:
        raise BadInputError("this session has no encounter", place=path.name)
    return encounter.fight


def _report(fight: AnyFight, tally: Tally, seed: int) -> str:
    width = max(map(len, ["Undecided", *tally.wins]))

    def share(name: str, count: int) -> str:
        return f"{name:{width}}  {tally.per_fight(count):6.1%} ± {tally.margin(count):5.1%}"

    lines = [f"Fights: {tally.fights:,}. Seed: {seed}.", f"{'Side':{width}}  {'Wins':>14}  Mean HP left"]
    for side, wins in tally.wins.items():
        members = [fighter for fighter in fight.fighters if fighter.team == side]
        left = tally.per_fight(sum(tally.hp[fighter.id] for fighter in members))
        lines.append(f"{share(side, wins)}  {left:.1f} of {sum(fighter.max_hp for fighter in members)}")
    lines.append(share("Undecided", tally.undecided))
    if tally.mean_rounds is not None:
        lines.append(
            f"Rounds to a win: {tally.mean_rounds:.1f} on average, {min(tally.rounds)} to {max(tally.rounds)}."
        )
    lines.append(f"Margins are at 95% confidence. Undecided: all fell, or nobody won in {ROUND_LIMIT} rounds.")
    return "\n".join(lines)
