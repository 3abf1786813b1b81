"""The agents of Secret Wars: their actions, their Armor Class and their proficiency."""

from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from fracas.core.command import Referee, Sum
from fracas.core.conditions import find, own_modifiers
from fracas.core.fight import Rulings
from fracas.core.fighter import Combatant, Fighter, Lying, Weapon
from fracas.core.grid import Speed
from fracas.core.schema import about, score
from fracas.core.skirmish import Skirmish
from fracas.dice.roller import Modifiers, Roller, bonus, listed
from fracas.games.secret_wars.checks import circumstance
from fracas.games.secret_wars.weapons import HUMAN_SIZE, Group, SecretWeapon
from fracas.grammar import possessive

Feat = Literal[
    "advanced-weapons", "archery", "martial-arts", "grenades", "handguns", "heavy-firearms", "longarms",
    "simple-weapons", "weapon-finesse",
]  # fmt: skip
FEAT_GROUPS: dict[Feat, tuple[Group, ...]] = {
    "advanced-weapons": (
        "axes",
        "clubs",
        "flails",
        "hammers",
        "heavy-blades",
        "light-blades",
        "polearms",
        "spears",
        "tech",
    ),
    "archery": ("bows", "slings", "thrown"),
    "martial-arts": ("unarmed",),
    "grenades": ("grenades",),
    "handguns": ("handguns",),
    "heavy-firearms": ("heavy-firearms",),
    "longarms": ("longarms",),
    "simple-weapons": ("simple-melee", "simple-ranged"),
    "weapon-finesse": (),
}
BASIC_TRAINING = ("handguns", "simple-melee")
EXPOSED = ("flat-footed", "prone", "grabbed", "restrained")
ACTIONS = 3


class Spent(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """What an agent has used since its turn last started."""

    actions: Annotated[int, Meta(ge=0, le=ACTIONS)] = 0
    attacks: Annotated[int, Meta(ge=0)] = 0
    reaction: bool = False


class Agent(Combatant, frozen=True, kw_only=True):
    reset_by_rest: ClassVar[tuple[str, ...]] = (*Combatant.reset_by_rest, "spent")

    ac: Annotated[int, about("AC", "Armor Class.", ge=0, le=999, also=("armor class", "armour class"))] = 10
    defense: Annotated[int, about("Defense", "What manoeuvres must reach.", ge=0, le=999, also=("defence", "def"))] = 10
    size: Annotated[int, about("Size", "A human is 5.", ge=1, le=20)] = HUMAN_SIZE
    strength: Annotated[int, score("STR", None, "strength")] = field(default=0, name="str")
    dex: Annotated[int, score("DEX", None, "dexterity")] = 0
    melee: Annotated[int, score("Melee", "Ranks in Melee Weapons.", "melee weapons")] = 0
    ranged: Annotated[int, score("Ranged", "Ranks for ranged attacks.", "ranged weapons")] = 0
    athletics: Annotated[int, score("Athletics", "Ranks, used to throw.")] = 0
    unarmed: Annotated[int, score("Unarmed", "Ranks for unarmed and natural weapons.")] = 0
    stealth: Annotated[int, score("Stealth", "Ranks, used to conceal a weapon.")] = 0
    feats: Annotated[tuple[Feat, ...], about("Feats", also=("feat",))] = ()
    untrained: Annotated[bool, about("Untrained", "It lacks the usual handguns and simple melee weapons.")] = False
    speed: Speed = 25
    spent: Spent = Spent()

    @property
    def actions_left(self) -> int:
        return ACTIONS - self.spent.actions

    @property
    def walks_left(self) -> int:
        return self.actions_left

    def renewed(self) -> Self:
        return replace(self, spent=Spent())

    def is_proficient(self, weapon: SecretWeapon) -> bool:
        """Weapon Proficiency."""
        if weapon.group == "natural" or (weapon.group in BASIC_TRAINING and not self.untrained):
            return True
        return any(weapon.group in FEAT_GROUPS[feat] for feat in self.feats)

    def letting_go(self, weapon: str, lands: Lying | None = None) -> Self:
        """Ruling: after dropping or throwing its weapon, it wields nothing."""
        return replace(self.dropping(weapon, lands), wielding="")


class SecretRulings(Rulings, frozen=True, kw_only=True):
    critical_margin: Annotated[int, about("Critical margin", ge=1, le=99)] = 10
    defensive_penalty: Annotated[int, about("Fighting defensively: attack penalty", ge=0, le=99)] = 4
    defensive_bonus: Annotated[int, about("Fighting defensively: AC bonus", ge=0, le=99)] = 2


class SecretFight(Skirmish[Agent, SecretWeapon], frozen=True, kw_only=True):
    fighter_type: ClassVar[type[Fighter]] = Agent
    weapon_type: ClassVar[type[Weapon]] = SecretWeapon
    condition_names: ClassVar[tuple[str, ...]] = (
        *EXPOSED, "concealed", "defending", "stabilized", "loose-grip", "gravity-weapon", "defeated",
    )  # fmt: skip

    rulings: SecretRulings = SecretRulings()

    def pay(self, combatant: Agent, referee: Referee, *, attack: bool = False, reaction: bool = False) -> Agent:
        """Ruling: three actions a turn, and one reaction outside it. A reaction is not counted among the attacks."""
        own_turn, spent = self.may_act(combatant, referee, reaction=reaction), combatant.spent
        if reaction:
            if own_turn:
                referee.refuse(f"It is {possessive(combatant.name)} own turn: a reaction falls outside it.")
            elif spent.reaction:
                referee.refuse(f"{combatant.name} has used its reaction.")
            spent = replace(spent, reaction=True)
        elif own_turn:
            if not combatant.actions_left:
                referee.refuse(f"{combatant.name} has used all three actions.")
            spent = replace(spent, actions=min(ACTIONS, spent.actions + 1), attacks=spent.attacks + attack)
        return replace(combatant, spent=spent)

    def wielded(self, agent: Agent) -> SecretWeapon | None:
        return self.weapon(agent.in_hand) if agent.in_hand and agent.holds(agent.in_hand) else None

    def has_free_hand(self, agent: Agent) -> bool:
        """Ruling: a hand is free unless the wielded weapon's effective bulk is 2 or more."""
        weapon = self.wielded(agent)
        return weapon is None or weapon.effective_bulk(agent.size) < 2

    def parrying_weapon(self, agent: Agent) -> str:
        weapon = self.wielded(agent)
        return weapon.name if weapon and "parrying" in weapon.traits else ""

    def defences(self, agent: Agent) -> Modifiers:
        if not agent.conditions:
            return ()
        defending = find(agent.conditions, "defending")
        # The action fixes the parry when it is taken; a stance that the GM sets goes by what is in hand.
        parries = defending is not None and bool(defending.weapon if defending.ends else self.parrying_weapon(agent))
        return (
            listed(("defending", self.rulings.defensive_bonus if defending else 0))
            + circumstance(("parrying", 2 if parries else 0), *((name, -2) for name in EXPOSED if agent.has(name)))
            + own_modifiers(agent.conditions, "defense")
        )

    def armor_class(self, agent: Agent) -> int:
        return agent.ac + bonus(self.defences(agent))

    def armor_sum(self, agent: Agent) -> Sum:
        return Sum("AC", str(agent.ac), self.defences(agent))

    def bulk_carried(self, agent: Agent) -> tuple[int, int]:
        """The bulk of the weapons that it holds, and how many light ones come on top. The limit is the GM's call."""
        held = list(agent.weapons)
        for name in agent.dropped:
            held.remove(name)
        bulks = [weapon.sized_bulk for weapon in map(self.weapon, held) if not weapon.bodily]
        return sum(bulks), bulks.count(0)

    def turn_started(self, fighter: Agent, roller: Roller) -> Self:
        return self.put(fighter.renewed())

    def initiative_bonus(self, fighter: Agent) -> tuple[str, int]:
        return "DEX", fighter.dex
