"""The lines of a party's card."""

from collections.abc import Iterator

from fracas.core.game import AnyGame
from fracas.dice.roller import signed
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.party import Party
from fracas.narration.wording import condition_help, condition_name, explain
from fracas_ui.models.fighters import Fact
from fracas_ui.models.weapons import weapon_help

ABILITIES = ("attack", "dexterity", "constitution", "adaptability", "accuracy", "armor")


def party_facts(game: AnyGame, fight: LudoFight, party: Party) -> Iterator[Fact]:
    yield from _weapons(game, fight, party)
    if party.item:
        yield Fact(party.item, "A special combat item: its effects are the GM's. (19.7)", aside="item")
    if party.perk:
        yield Fact(party.perk, explain(game, "free-perk"), aside="perk")
    if party.out:
        yield Fact("Unconscious", explain(game, "unconscious"), "danger")
        return
    yield _actions(fight, party)
    if party.wounded:
        yield Fact("Wounded", explain(game, "wounded"), "warning", "+1 HP a turn")
    for number, piece in enumerate(party.pieces, 1):
        if piece.conditions:
            help = "\n".join(condition_help(game, fight, each) for each in piece.conditions)
            yield Fact(f"Piece {number}: {', '.join(map(condition_name, piece.conditions))}", help, "warning")


def _weapons(game: AnyGame, fight: LudoFight, party: Party) -> Iterator[Fact]:
    if not party.carried:
        yield Fact("No weapon", "It can only punch. Double-click the party to arm it.", "muted")
    for slot, name in enumerate(party.carried):
        weapon, lying = fight.weapon(name), party.lying_at(slot)
        states = {
            "looted": party.is_looted(slot),
            "spent": name in party.spent.slow,
            f"on space {lying}": lying is not None,
            f"{party.ammo[slot]}/{weapon.capacity}": weapon.uses_ammo,
        }
        help = weapon_help(game, weapon) + f"\nProficient: {explain(game, 'proficiency')}" * party.is_proficient(slot)
        useless = lying is not None or (weapon.uses_ammo and not party.ammo[slot])
        yield Fact(
            name, help, "danger" if useless else "text", ", ".join(text for text, holds in states.items() if holds)
        )


def _actions(fight: LudoFight, party: Party) -> Fact:
    left = party.unspent(own_turn=party.id == fight.turn)
    text = "  ".join(f"{'●' if ready else '○'} {name}" for name, ready in left.items())
    scores = ", ".join(f"{name} {signed(getattr(party, name))}" for name in ABILITIES)
    help = f"● is still to be used, and ○ is spent.\nLevel {party.level}: {scores}."
    return Fact(text, help, "accent" if party.id == fight.turn else "muted")
