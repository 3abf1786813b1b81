"""`fracas simulate`."""

import argparse
import json
from pathlib import Path
from typing import get_args

from fracas.analysis.simulation import ROUND_LIMIT, Tally, any_seed
from fracas.analysis.tactics import with_tactics
from fracas.analysis.workers import simulate, usual_workers
from fracas.core.fight import AnyFight
from fracas.core.fighter import Tactics
from fracas.formats.position import fight_in


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="an encounter file (.toml) or a session")
    parser.add_argument("--fights", type=int, default=1000, metavar="N", help="how many to play (default: 1000)")
    parser.add_argument("--seed", type=int, metavar="S", help="roll the same dice each time")
    parser.add_argument("--workers", type=int, metavar="K", help="processes to use (default: one a core, up to 8)")
    parser.add_argument("--tactics", choices=get_args(Tactics), help="everyone's (default: each one's own)")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")


def run(arguments: argparse.Namespace) -> int:
    seed = any_seed() if arguments.seed is None else arguments.seed
    fight = fight_in(arguments.file, seed)
    fight = with_tactics(fight, arguments.tactics) if arguments.tactics else fight
    workers = usual_workers() if arguments.workers is None else arguments.workers
    tally = simulate(fight, arguments.fights, seed, workers)
    if arguments.json:
        print(json.dumps(tally.report()))
    else:
        print(_report(fight, tally, seed))
    return 0


def _report(fight: AnyFight, tally: Tally, seed: int) -> str:
    width = max(map(len, ["Undecided", *tally.wins]))

    def share(name: str, count: int) -> str:
        return f"{name:{width}}  {tally.per_fight(count):6.1%} ± {tally.margin(count):5.1%}"

    lines = [f"Fights: {tally.fights:,}. Seed: {seed}.", f"{'Side':{width}}  {'Wins':>14}  Mean HP left"]
    for side, wins in tally.wins.items():
        members = [fighter for fighter in fight.fighters if fighter.team == side]
        left = tally.per_fight(sum(tally.hp[fighter.id] for fighter in members))
        lines.append(f"{share(side, wins)}  {left:.1f} of {sum(fighter.max_life for fighter in members)}")
    lines.append(share("Undecided", tally.undecided))
    if tally.mean_rounds is not None:
        lines.append(
            f"Rounds to a win: {tally.mean_rounds:.1f} on average, {min(tally.rounds)} to {max(tally.rounds)}."
        )
    lines.append(f"Margins are at 95% confidence. Undecided: all fell, or nobody won in {ROUND_LIMIT} rounds.")
    return "\n".join(lines)
