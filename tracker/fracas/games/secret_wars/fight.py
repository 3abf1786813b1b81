"""The agents of Secret Wars: their actions, their Armor Class and their proficiency."""

from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from fracas.core.command import Referee, Sum
from fracas.core.conditions import Condition, Conditions, find, own_modifiers, without
from fracas.core.fight import Rulings
from fracas.core.fighter import Combatant, Fighter, Lying, Weapon
from fracas.core.grid import Speed
from fracas.core.outcomes import Outcome
from fracas.core.powers import Cost
from fracas.core.schema import MAX_NUMBER, Amount, about, score
from fracas.core.skirmish import Skirmish
from fracas.dice.formula import die
from fracas.dice.roller import Label, Modifiers, Roll, Roller, bonus, listed
from fracas.errors import BadInputError
from fracas.games.secret_wars import checks
from fracas.games.secret_wars.checks import circumstance
from fracas.games.secret_wars.weapons import HUMAN_SIZE, MAX_SIZE, SIZES_HELP, Group, SecretWeapon
from fracas.grammar import possessive
from fracas.ids import Id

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
OF_THE_SCENE = (*EXPOSED, "concealed", "defending", "stabilized", "loose-grip")
ACTIONS = 3
WOUNDED = "wounded"
NEW_VITALITY, NEW_WOUNDS = 25, 10
SHORT_REST = die(8)
Load = Literal["free", "encumbered", "overloaded"]


class Spent(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """What an agent has used since its turn last started."""

    actions: Annotated[int, Meta(ge=0, le=ACTIONS)] = 0
    attacks: Annotated[int, Meta(ge=0)] = 0
    reaction: bool = False


class Agent(Combatant, frozen=True, kw_only=True):
    reset_by_rest: ClassVar[tuple[str, ...]] = (*Combatant.reset_by_rest, "spent", "wounds")
    abilities: ClassVar[tuple[str, ...]] = ("str", "dex", "con")

    max_wounds: Annotated[
        int, about("Max Wounds", "The second track, behind Vitality (HP). With 0 there is one.", ge=0, le=MAX_NUMBER)
    ] = 0
    wounds: Annotated[Amount | None, about("Wounds", "What is left of them. Blank for all.")] = None
    ac: Annotated[int, about("AC", "Armor Class.", ge=0, le=999, also=("armor class", "armour class"))] = 10
    defense: Annotated[int, about("Defense", "What manoeuvres must reach.", ge=0, le=999, also=("defence", "def"))] = 10
    size: Annotated[int, about("Size", SIZES_HELP, ge=1, le=MAX_SIZE)] = HUMAN_SIZE
    strength: Annotated[int, score("STR", None, "strength")] = field(default=0, name="str")
    dex: Annotated[int, score("DEX", None, "dexterity")] = 0
    con: Annotated[int, score("CON", "Adds to the Vitality of a short rest.", "constitution")] = 0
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

    def between_fights(self) -> Self:
        """Ruling: holds, stances and cover stay behind with the place and the foes."""
        agent = super().between_fights()
        return agent.with_conditions(self.id, tuple(each for each in agent.conditions if each.name not in OF_THE_SCENE))

    # Vitality and Wounds. Without `max_wounds` there is one track, as in the other games.

    @property
    def wounds_left(self) -> int:
        return self.max_wounds if self.wounds is None else self.wounds

    @property
    def wound_track(self) -> tuple[int, int]:
        return self.wounds_left, self.max_wounds

    @property
    def drained(self) -> bool:
        return not (self.wounds_left if self.max_wounds else self.hp)

    @property
    def wounded(self) -> bool:
        """At half its Wounds or fewer. Ruling: the half is rounded down."""
        return bool(self.max_wounds) and self.wounds_left <= self.max_wounds // 2

    @property
    def track_conditions(self) -> dict[str, bool]:
        return {WOUNDED: self.wounded} if self.max_wounds else {}

    def hurt(self, damage: int, wounds: bool = False) -> Self:
        """Damage takes Vitality, and what is left over takes Wounds. Ruling: `wounds` passes temporary HP too."""
        if not self.max_wounds:
            return Combatant.hurt(self, damage)
        over = damage if wounds else damage - self.temp_hp - self.hp
        agent = self if wounds else Combatant.hurt(self, damage)
        return agent.with_wounds(self.wounds_left - over) if over > 0 else agent

    def healed(self, amount: int, wounds: bool = False) -> Self:
        """Nothing carries over from one track to the other."""
        if wounds and self.max_wounds:
            return self.with_wounds(self.wounds_left + amount)
        return self.with_hp(self.hp + amount)

    def with_hp(self, hp: int) -> Self:
        return replace(self, hp=max(0, min(hp, self.max_hp))) if self.max_wounds else Combatant.with_hp(self, hp)

    def with_wounds(self, wounds: int) -> Self:
        return replace(self, wounds=None if wounds >= self.max_wounds else max(0, wounds)).following(self)

    def following(self, before: "Agent") -> Self:
        """The agent with the conditions that its Wounds now give it, and without those that they gave it before."""
        conditions = self.conditions
        if before.wounded and not self.wounded:
            conditions = without(conditions, WOUNDED)
        if before.drained and not self.drained:
            conditions = without(conditions, self.down)
        agent = self.with_conditions(self.id, conditions)
        return agent.suffering(Condition(name=self.down)) if self.drained else agent

    def with_conditions(self, body_id: Id, conditions: Conditions) -> Self:
        if self.max_wounds and self.wounded and not find(conditions, WOUNDED):
            conditions = (*conditions, Condition(name=WOUNDED))
        return replace(self, conditions=conditions)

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
    condition_names: ClassVar[tuple[str, ...]] = (*OF_THE_SCENE, "gravity-weapon", "defeated")

    naturals: ClassVar[tuple[tuple[int, int], ...]] = checks.NATURALS
    actions_a_turn: ClassVar[int] = ACTIONS

    rulings: SecretRulings = SecretRulings()

    def pay(
        self, combatant: Agent, referee: Referee, *, attack: bool = False, reaction: bool = False, actions: int = 1
    ) -> Agent:
        """The book gives three actions a turn. Ruling: one reaction outside it, not counted among the attacks."""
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
            elif combatant.actions_left < actions:
                referee.refuse(f"That takes {actions} actions, and {combatant.name} has {combatant.actions_left} left.")
            spent = replace(spent, actions=min(ACTIONS, spent.actions + actions), attacks=spent.attacks + attack)
        return replace(combatant, spent=spent)

    def pay_for(self, body_id: Id, cost: Cost, actions: int, referee: Referee) -> Self:
        if cost in ("action", "reaction"):
            return self.put(self.pay(self.fighter(body_id), referee, reaction=cost == "reaction", actions=actions))
        return super().pay_for(body_id, cost, actions, referee)

    def degree(self, total: int, dc: int) -> Outcome:
        return checks.degree(total, dc, self.rulings.critical_margin)

    def recuperated(self, fighter: Agent, long: bool, roller: Roller) -> Agent:
        """A short rest gives 1d8 + CON Vitality; a long one all Vitality and 1 Wound (Rest and Healing)."""
        if long:
            return fighter.with_hp(fighter.max_hp).healed(1, wounds=True)
        if fighter.hp >= fighter.max_hp:
            return fighter
        roll = Roll("heal", Label("rest", fighter.id), fighter.id, SHORT_REST, listed(("CON", fighter.con)))
        return fighter.healed(max(0, roller.total(roll) + fighter.con))

    def admit(self, fighter: Agent, old: Agent | None, given: frozenset[str]) -> Agent:
        agent = super().admit(fighter, old, given)
        if "wounds" in given and agent.wounds_left > agent.max_wounds:
            raise BadInputError(f"{agent.wounds} is more than the maximum of {agent.max_wounds}", "wounds")
        if not (agent.max_wounds or (old and old.max_wounds)):
            return replace(agent, wounds=None)
        agent = replace(agent, wounds=None) if agent.wounds_left >= agent.max_wounds else agent
        return agent.following(old or agent)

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
        """The bulk of the weapons that it holds, and how many light ones come on top."""
        held = list(agent.weapons)
        for name in agent.dropped:
            held.remove(name)
        bulks = [weapon.sized_bulk for weapon in map(self.weapon, held) if not weapon.bodily]
        return sum(bulks), bulks.count(0)

    def load(self, agent: Agent) -> Load:
        """Ten L weapons make 1. Above 5 + STR it is encumbered, and 10 + STR is the most (Size and Bulk)."""
        bulk, light = self.bulk_carried(agent)
        over = bulk + light // 10 - agent.strength
        return "overloaded" if over > 10 else "encumbered" if over > 5 else "free"

    def turn_started(self, fighter: Agent, roller: Roller) -> Self:
        return self.put(fighter.renewed())

    def initiative_bonus(self, fighter: Agent) -> tuple[str, int]:
        return "DEX", fighter.dex
