"""The figures of a party's sheet."""

from collections.abc import Iterator

from fracas.core.game import AnyGame
from fracas.dice.roller import Modifiers, bonus, signed
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.party import Party
from fracas.ids import Id
from fracas.narration.wording import explain
from fracas_ui.games.base import scores
from fracas_ui.models.fighters import Fact


def _added_up(title: str, modifiers: Modifiers) -> Fact:
    return Fact(
        signed(bonus(modifiers)), f"Added to its d20: {', '.join(map(str, modifiers)) or 'nothing'}.", aside=title
    )


def party_defence(party: Party) -> Fact:
    return _added_up("Defense", party.defense)


def party_facts(game: AnyGame, fight: LudoFight, party: Party) -> Iterator[Fact]:
    yield _added_up("Offense", party.offense)
    yield Fact(str(party.level), aside="Level")
    yield Fact(f"{party.home} of {fight.rulings.pieces_to_win}", aside="Home")
    yield from scores(("Attack", party.attack), ("Constitution", party.constitution), ("Speed", party.speed))
    if party.item:
        yield Fact(party.item, "A special combat item. (19.7) A power of its name gives it figures.", aside="Item")
    if party.perk:
        yield Fact(party.perk, explain(game, "free-perk"), aside="Perk")
    if party.out:
        yield Fact("Unconscious", explain(game, "unconscious"), "danger")
        return
    if party.wounded:
        yield Fact("Wounded", explain(game, "wounded"), "warning")
    left = party.unspent(own_turn=party.id == fight.turn)
    text = " ".join(f"{'●' if ready else '○'} {name}" for name, ready in left.items())
    yield Fact(text, "● is still to be used, and ○ is spent.", "muted")


def weapon_state(fight: LudoFight, party: Party, name: str) -> str:
    if name not in party.carried:
        return ""
    slots, weapon = [slot for slot, each in enumerate(party.carried) if each == name], fight.weapon(name)
    states = {
        f"×{len(slots)}": len(slots) > 1,
        "proficient": party.is_proficient(slots[0]),
        "spent": name in party.spent.slow,
        **{f"on space {party.lying_at(slot)}": party.lying_at(slot) is not None for slot in slots},
        f"{sum(party.ammo[slot] for slot in slots)}/{weapon.capacity * len(slots)}": weapon.uses_ammo,
    }
    return ", ".join(text for text, holds in states.items() if holds)


def side_standings(fight: LudoFight) -> list[tuple[str, str]]:
    def state(side: str) -> str:
        if side in fight.standings():
            return "finished"
        parties = [party for party in fight.fighters if party.team == side]
        home = f"{sum(each.home for each in parties)} of {len(parties) * fight.rulings.pieces_to_win} home"
        return f"unconscious, {home}" if all(each.out for each in parties) else home

    return [(side, state(side)) for side in fight.ranking()]


def shooters(fight: LudoFight, party_id: Id) -> list[int]:
    """The slots whose weapons hold ammunition."""
    party = fight.find(party_id)
    return [slot for slot, name in enumerate(party.carried if party else ()) if fight.weapon(name).capacity]
