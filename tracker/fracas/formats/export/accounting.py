"""Makes the account of an encounter, for the GM or for the players."""

from collections.abc import Iterable

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from fracas.analysis.statistics import statistics
from fracas.formats.export.account import Account, Stored
from fracas.narration import recap as recaps
from fracas.narration.audience import Audience
from fracas.narration.log_text import log_line
from fracas.narration.map_view import MapView, with_picture
from fracas.narration.names import Names
from fracas.narration.phrases import tone_of
from fracas.narration.players_log import seen_entries
from fracas.narration.projection import view_now
from fracas.session.session import Encounter, Session


def account_of(
    encounter: Encounter,
    *,
    brief: bool = False,
    players: bool = False,
    recap: bool = False,
    session: Session | None = None,
) -> Account:
    """`session` gives the sides their colours, and keeps the secret names of its other encounters."""
    history, game = encounter.history, encounter.game
    audience = Audience.of(encounter, session, players=players, whole_log=True)
    log = seen_entries(history, audience, reveals=recap)
    lines = (log_line(entry, audience) for entry in log)
    stored = None
    if not (players or brief or recap):
        start, end = (Raw(msgspec.json.encode(each)) for each in (history.start, history.fight))
        stored = Stored(start, end, [(entry.record.command, entry.record.changes) for entry in log])
    counted, now = statistics(history, audience, log), view_now(history, audience)
    if recap and isinstance(now.scene, MapView):
        now = replace(now, scene=with_picture(now.scene, encounter.pictures))
    known = {each.fighter.name: each.fighter.weapons for each in counted.tallies if not each.left}
    fighters = tuple(replace(each, weapons=known.get(each.name, ())) for each in now.fighters)
    return Account(
        title="Encounter" if audience.net.catches(encounter.title) else encounter.title,
        system=game.id,
        game=game.title,
        credit=game.handbook.credit,
        for_players=players,
        brief=brief,
        health_as=audience.health,
        end=replace(now, fighters=fighters) if players else now,
        lines=[replace(line, lines=()) for line in lines] if brief else list(lines),
        marks=[(Names(entry.after, entry.before).side(entry.before.turn), tone_of(entry)) for entry in log],
        recap=recaps.recap(log) if recap else None,
        statistics=counted,
        stored=stored,
    )


def accounts(
    encounters: Iterable[Encounter],
    *,
    brief: bool = False,
    players: bool = False,
    recap: bool = False,
    session: Session | None = None,
) -> list[Account]:
    """Of several encounters, the players are not told those that the GM has only prepared."""
    wanted = list(encounters)
    session = session or Session(*wanted)
    found = [account_of(each, brief=brief, players=players, recap=recap, session=session) for each in wanted]
    return [each for each in found if each.begun] if players and len(found) > 1 else found
