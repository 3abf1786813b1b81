"""Who has just lost or gained health, for the numbers that float over the cards and the map."""

from fracas.core.events import PartyArrived
from fracas.ids import Id
from fracas_ui.controller.encounter_context import EncounterContext


class HealthChanges:
    def __init__(self, context: EncounterContext) -> None:
        self._context = context
        self._health = self._now()

    def _now(self) -> dict[Id, int]:
        return {each.id: each.life + each.temp_hp for each in self._context.fight.fighters}

    def take(self) -> dict[Id, int]:
        """Each change since the last call. The wounds that a party arrives with are old ones, and do not count."""
        before, self._health = self._health, self._now()
        history = self._context.controller.encounter.history
        latest = history.entries_of(history.cursor - 1) if history.cursor else ()
        if latest and isinstance(latest[0].event, PartyArrived):
            return {}
        return {who: now - before[who] for who, now in self._health.items() if before.get(who, now) != now}
