"""A power before it is used: whom it would catch, their odds, and what the GM should know first."""

from msgspec import Struct, field
from msgspec.structs import replace

from fracas.analysis.odds import Odds
from fracas.core.command import Explanation, Refusal, prepare
from fracas.core.fight import AnyFight
from fracas.core.powers import Power
from fracas.core.skirmish import Skirmish
from fracas.core.use import Use, Using
from fracas.gameplay.proposal import odds_of, propose
from fracas.gameplay.routes import Approach, approach
from fracas.ids import Id, owner


class PowerProposal(Struct, frozen=True):
    """Where the GM may override `refusal`, `use` is forced."""

    use: Use
    power: Power | None = None
    refusal: Refusal | None = None
    explanation: Explanation | None = None
    odds: list[Odds] | Refusal = field(default_factory=list)
    names: dict[Id, str] = field(default_factory=dict)  # of those whom it would reach
    warned: dict[Id, str] = field(default_factory=dict)  # those of them who may not be meant, each with a word
    hint: str = ""
    aimed: bool = False  # it has all the targets that it needs
    approach: Approach | None = None  # the walk that it would begin with

    @property
    def caught(self) -> tuple[Id, ...]:
        return tuple(self.names)


def propose_power(fight: AnyFight, use: Use) -> PowerProposal:
    """One that is out of range on a map is proposed from the end of a walk."""
    here = _from_here(fight, use)
    near = approach(fight, use) if here.refusal and here.refusal.overridable else None
    return replace(_from_here(near.fight, use), approach=near) if near else here


def _from_here(fight: AnyFight, use: Use) -> PowerProposal:
    proposal = propose(fight, use)
    assert isinstance(proposal.deed, Use)
    use = proposal.deed
    plan = prepare(fight, use) if proposal.explanation else None
    if not isinstance(plan, Using):
        return PowerProposal(use, fight.power(use.power) if isinstance(use.power, str) else use.power, proposal.refusal)
    power, names = plan.power, {body.id: body.name for body in (*plan.targets, *plan.fallen)}
    aimed = bool(names or use.at) or not power.needs_targets
    passed = [body.name for body in map(fight.body, use.aimed_at) if body and body.id not in names]
    hint = f"Passed over, for being out: {', '.join(passed)}." if passed and not plan.in_area else ""
    if not aimed:
        mapped = isinstance(fight, Skirmish) and fight.map
        hint = hint or ("Click where it is aimed." if mapped and use.area(fight) else "Click each target.")
    hint = hint or _left_down(plan)
    found = odds_of(fight, use) if names else []
    return PowerProposal(use, power, proposal.refusal, proposal.explanation, found, names, _warned(plan), hint, aimed)


def _left_down(plan: Using) -> str:
    """Healing that goes to Vitality brings nobody back from 0 Wounds."""
    fallen = (plan.fight.fighter(owner(body.id)) for body in plan.fallen)
    down = [each.name for each in fallen if plan.power.heal and each.healed(1, plan.power.wounds).drained]
    return f"{', '.join(down)} would stay down: only a power that heals Wounds brings one back." if down else ""


def _warned(plan: Using) -> dict[Id, str]:
    """Friends who would be harmed, and foes who would be helped."""
    user = plan.fight.find(owner(plan.by))
    if user is None:
        return {}
    sides = {body.id: plan.fight.fighter(owner(body.id)).team for body in (*plan.targets, *plan.fallen)}
    harmful = plan.power.harmful
    return {who: "friend" if harmful else "foe" for who, side in sides.items() if (side == user.team) == harmful}
