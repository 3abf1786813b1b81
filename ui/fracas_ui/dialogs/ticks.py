"""A check list for choosing several fighters."""

from collections import defaultdict

from fracas.core.fight import AnyFight
from fracas_ui.widgets.editors import Editor, some_of


def fighters(fight: AnyFight) -> Editor:
    sides: defaultdict[str, list[str]] = defaultdict(list)
    choices = []
    for each in fight.order:
        sides[each.team].append(each.id)
        choices.append((f"{each.name}  ({each.hp}/{each.max_hp}{f', {each.down}' * each.out})", each.id))
    return some_of(choices, {side: ids for side, ids in sides.items() if ids[1:]})
