"""Turns the engine's next step into the card's hint and buttons."""

from collections.abc import Callable
from functools import partial
from typing import assert_never

from fracas.core.gm_commands import EndTurn
from fracas.gameplay.next_step import next_step
from fracas.gameplay.offers import AimAt, Do, EditFighter, Intent, Offer, Open, Release
from fracas.gameplay.party import is_due
from fracas.session.party import party_of
from fracas_ui.actions.order_actions import bring_party
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.widgets.notice import LabelledAction, Prompt
from fracas_ui.widgets.plain import short


def next_step_prompt(context: EncounterContext) -> Prompt:
    def labelled(offer: Offer) -> LabelledAction:
        return f"{short(offer.text, 36)} ({offer.key})" if offer.key else offer.text, _action(context, offer.intent)

    log, fight = context.controller.encounter.history.log, context.fight
    due = not (fight.begun or fight.all_play) and is_due(fight, party_of(context.controller.session, context.game))
    step = next_step(context.selection, log[-1] if log else None, party_due=due)
    return Prompt(step.hint, labelled(step.default) if step.default else None, tuple(map(labelled, step.others)))


def _action(context: EncounterContext, intent: Intent) -> Callable[[], object]:
    match intent:
        case Do(EndTurn()):  # the menu's action also gives the game's reminder
            return partial(context.action_requested.emit, "end-turn")
        case Do(command):
            return partial(context.do, command)
        case AimAt(by, target):
            return partial(context.selector.aim, by, target)
        case Release():
            return context.selector.release
        case EditFighter(fighter_id):
            return partial(context.edit_requested.emit, fighter_id)
        case Open("bring-party"):
            return partial(bring_party, context, "none")
        case Open(action_id):
            return partial(context.action_requested.emit, action_id)
        case _:
            assert_never(intent)
