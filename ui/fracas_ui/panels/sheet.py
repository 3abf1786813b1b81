"""The sheet of whoever is selected, or else of whoever has the turn."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Protocol

from PySide6.QtWidgets import QFrame

from fracas.core.fighter import Fighter
from fracas.core.game import AnyGame
from fracas.core.saves import read_saves
from fracas.core.schema import fields
from fracas.dice.roller import signed
from fracas.gameplay.option_list import mode_of, options_of
from fracas.narration.power_text import power_figures, power_help
from fracas.narration.wording import condition_effect, condition_name, duration_text, modifier_text
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.models.fighters import Fact, FighterLooks, health_figure
from fracas_ui.models.weapons import weapon_help
from fracas_ui.platform import theme
from fracas_ui.widgets.badge import Token
from fracas_ui.widgets.layouts import STRETCH, column, row
from fracas_ui.widgets.plain import Elided, button, icon_button, tip, unbroken
from fracas_ui.widgets.rich import RichText, span

BUTTONS = (
    ("Damage", "damage", "Damage whoever is selected (−)"),
    ("Heal", "heal", "Heal whoever is selected (+)"),
    ("Condition", "condition", "Give a condition to whoever is selected (C)"),
)


class SheetLooks(FighterLooks, Protocol):
    """What the sheet uses of a game's views."""

    def facts(self, game: AnyGame, fight: Any, fighter: Any) -> Iterable[Fact]: ...
    def weapon_state(self, fight: Any, fighter: Any, name: str) -> str: ...


class SheetPanel(QFrame):
    def __init__(self, context: EncounterContext, looks: SheetLooks) -> None:
        super().__init__()
        self._context, self._looks = context, looks
        self._shown: object = None
        self.setProperty("role", "panel")
        self.token, self.name, self.text = Token(), Elided("strong"), RichText("Sheet")
        edit = icon_button("edit", "Edit whoever is selected", partial(context.action_requested.emit, "edit-fighter"))
        buttons = row(spacing=0)
        for text, action_id, help in BUTTONS:
            buttons.addWidget(made := button(text, partial(context.action_requested.emit, action_id), "link"))
            made.setToolTip(tip(help))
        head = row(self.token, self.name, STRETCH, edit)
        self.setLayout(column(head, self.text, buttons, grow=self.text, spacing=theme.UNIT, margin=2 * theme.UNIT))
        context.fight_or_selection_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        fighters, fight = self._context.selection.fighters, self._context.fight
        shown = fighters, fight, theme.colours().name
        if shown == self._shown:
            return
        self._shown, one = shown, fighters[0] if len(fighters) == 1 else None
        self.token.show_badge(self._context.badge(one.id) if one else None)
        self.name.setText(one.name if one else f"{len(fighters)} selected" if fighters else "")
        self.text.write(partial(self._one, one) if one else partial(self._several, fighters))

    def _several(self, fighters: Sequence[Fighter]) -> str:
        return _table((span(each.name), span(health_figure(each), bold=True)) for each in fighters)

    def _one(self, fighter: Fighter) -> str:
        game, fight, colours = self._context.game, self._context.fight, theme.colours()
        defence = self._looks.defence(game, fight, fighter)
        facts = (*_health(fighter), defence, *self._looks.facts(game, fight, fighter), *_resilience(fighter))
        figures = " &nbsp; ".join(map(_fact, filter(None, facts)))
        conditions = (
            span(
                f"{body.name}: " * (body.id != fighter.id) + condition_name(each),
                colours.warning,
                help=condition_effect(game, each),
                bold=True,
            )
            + span(f" {duration_text(fight, each)}", colours.muted, help=condition_effect(game, each))
            + (span(f": {modifier_text(each)}") if modifier_text(each) else "")
            for body in fighter.bodies()
            for each in body.conditions
            if each.name != fighter.down or not fighter.drained
        )
        powers = (
            (span(power.name, help=power_help(power)), span(power_figures(power, fighter), bold=True))
            for power in filter(None, map(fight.power, fighter.powers))
        )
        parts = (
            figures,
            _table((*self._weapons(fighter), *powers)),
            *conditions,
            span(fighter.note) if fighter.note else "",
        )
        return "".join(f"<div style='margin-bottom:5px'>{part}</div>" for part in parts if part)

    def _weapons(self, fighter: Fighter) -> Iterator[tuple[str, str]]:
        fight = self._context.fight
        listed = [each for each in options_of(fight, fighter) if each.option.kind != "manoeuvre"]
        shots_first = sorted((each.option.deed for each in listed), key=lambda deed: mode_of(deed) != "ranged")
        described = {deed.weapon_name: deed for deed in reversed(shots_first)}  # ammunition goes beside the shot
        for each in listed:
            name = each.option.deed.weapon_name
            help = weapon_help(self._context.game, fight.weapon(name)) if name else ""
            here = name and each.option.deed is described[name]
            state = self._looks.weapon_state(fight, fighter, name) if here else ""
            aside = span(f" {state}", theme.colours().muted, small=True) if state else ""
            yield span(each.option.label, help=help) + aside, span(each.figures, help=help, bold=True)


def _health(fighter: Fighter) -> Iterator[Fact]:
    wounds, most = fighter.wound_track
    yield Fact(f"{fighter.hp}/{fighter.max_hp}", aside="Vitality" if most else "HP")
    if most:
        yield Fact(f"{wounds}/{most}", "Damage takes them once Vitality is gone.", aside="Wounds")
    if fighter.temp_hp:
        yield Fact(str(fighter.temp_hp), "They are lost first.", aside="Temporary HP")


def _resilience(fighter: Fighter) -> Iterator[Fact]:
    """Its saves, and the types of damage that it takes differently."""
    for name, bonus in read_saves(fighter.saves).items():
        yield Fact(signed(bonus), f"Added to its {name} saves.", aside=name.capitalize())
    for field in map(fields(Fighter).__getitem__, ("resist", "immune", "vulnerable")):
        yield from (Fact(each, field.help, aside=field.title) for each in getattr(fighter, field.attribute))


def _fact(fact: Fact) -> str:
    """A name and its figure, which a line break never parts."""
    name, text = unbroken(f"{fact.aside} " if fact.aside else ""), unbroken(fact.text)
    colours = theme.colours()
    figure = span(text, getattr(colours, fact.tone), help=fact.help, bold=bool(fact.aside))
    return span(name, colours.muted, help=fact.help) + figure


def _table(rows: Iterable[tuple[str, str]]) -> str:
    cells = (
        f"<tr><td>{left}</td><td align='right' style='white-space:nowrap'>{right}</td></tr>" for left, right in rows
    )
    return f"<table width='100%' cellspacing='0' cellpadding='1'>{''.join(cells)}</table>"
