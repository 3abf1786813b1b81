"""Who is looking, and so what they may know. The GM knows everything; the players know nothing of the hidden."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from fracas.core.fight import AnyFight, Health, Secrets
from fracas.core.fighter import Fighter
from fracas.core.powers import Marker
from fracas.ids import NOBODY, Id, owner
from fracas.narration.name_net import NameNet
from fracas.session.session import Encounter, Session


class Audience(Struct, frozen=True):
    """`Audience()` is the GM. The players' is made from how things stand now, and applies to the whole log."""

    is_players: bool = False
    health: Health = "numbers"  # of their foes
    own_health: Health = "numbers"
    defences: bool = True  # whether they know their foes'
    own: frozenset[Id] = frozenset()  # those on a side with a player
    hidden: frozenset[Id] = frozenset()  # those who are hidden now, or were when they left
    aliases: Mapping[Id, str] = field(default_factory=dict)
    net: NameNet = field(default_factory=NameNet)
    places: Mapping[Id, int] = field(default_factory=dict)  # of each one's side in the palette, even under an alias

    @classmethod
    def of(
        cls, encounter: Encounter, session: Session | None = None, *, players: bool, whole_log: bool = False
    ) -> "Audience":
        """The players or the GM, with the colours and the secrets of the session that the encounter is in."""
        session = session or Session(encounter)
        audience = cls.players(encounter, session.encounters, whole_log=whole_log) if players else cls()
        places = {each.id: session.side_colours.place(each.team) for each in encounter.fight.fighters}
        return replace(audience, places=places)

    @classmethod
    def players(cls, encounter: Encounter, among: Iterable[Encounter] = (), *, whole_log: bool = False) -> "Audience":
        """The players of an encounter. A name that is secret in one of `among` is secret here too.

        `whole_log` also looks at every name that anyone has ever had, and at those who have left.
        """
        fight, cast = encounter.fight, _Cast(encounter, whole_log)
        secret = cast.secret.union(*(_Cast(each, whole_log).secret for each in among if each is not encounter))
        seen = [each for each in cast.latest.values() if each.id not in cast.hidden]
        sides = {each.team for each in seen if each.player}
        weapons = frozenset(name for each in seen for name in (*each.carried, *(each.powers if each.player else ())))
        return cls(
            is_players=True,
            health=fight.players_see,
            own_health=fight.players_see if fight.players_see_own == "same" or not sides else fight.players_see_own,
            defences=fight.players_see_defences,
            own=frozenset(each.id for each in seen if each.team in sides or (fight.all_play and not sides)),
            hidden=cast.hidden,
            aliases={each.id: each.alias for each in seen if each.alias},
            net=NameNet(secret - cast.public, cast.public, weapons),
        )

    def sees(self, fighter: Fighter) -> bool:
        return not (self.is_players and (fighter.out_of_sight or fighter.id in self.hidden))

    def health_of(self, who: Id) -> Health:
        return self.own_health if owner(who) in self.own else self.health

    def knows_defences(self, who: Id) -> bool:
        return self.defences or owner(who) in self.own

    def masked(self, fight: AnyFight) -> AnyFight:
        """The fight with the hidden taken out, and aliases for names. It still has exact HP, so no view is given it."""
        if not self.is_players:
            return fight
        fighters = tuple([self._disguised(each) for each in fight.fighters if self.sees(each)])
        ids = {each.id for each in fighters}
        seats = tuple([seat for seat in fight.seats if seat.id in ids])
        turn = fight.turn if fight.turn in ids else NOBODY
        return replace(
            fight,
            fighters=fighters,
            seats=seats,
            reserves=(),
            reserve_seats=(),
            turn=turn,
            secrets=Secrets(),
            markers=self._markers(fight),
        )

    def _markers(self, fight: AnyFight) -> tuple[Marker, ...]:
        """Those in plain sight, without what they do or whom they spare."""
        seen = (each for each in fight.markers if not (each.hidden or self.net.catches(each.name)))
        return tuple([replace(each, power="", owner="", once=True) for each in seen])

    def _disguised(self, fighter: Fighter) -> Fighter:
        if alias := fighter.alias or self.aliases.get(fighter.id):
            fighter = replace(fighter, name=alias, alias="")
        for body in fighter.bodies() if self.net.secret else ():
            told = tuple([each for each in body.conditions if not (each.own and self.net.catches(each.name))])
            if len(told) < len(body.conditions):
                fighter = fighter.with_conditions(body.id, told)
        return fighter


GM = Audience()


class _Cast:
    """Everyone who has been in an encounter, and which of their names the players have heard."""

    def __init__(self, encounter: Encounter, whole_log: bool) -> None:
        self.latest: dict[Id, Fighter] = {}
        guises: set[tuple[Id, str, str, str, bool]] = set()
        for fight in _states(encounter, whole_log):
            for each in fight.everyone:
                if self.latest.get(each.id) is not each:
                    self.latest[each.id] = each
                    guises.add((each.id, each.name, each.team, each.alias, each.out_of_sight))
        secrets = encounter.fight.secrets
        self.hidden = frozenset([*secrets.ids, *(each.id for each in self.latest.values() if each.out_of_sight)])
        secret, public = set(secrets.names), set[str]()
        for who, name, side, alias, was_hidden in guises:
            if was_hidden or who in self.hidden:
                secret.update((name, side, alias))
            elif alias := alias or self.latest[who].alias:
                secret.add(name)
                public.update((alias, "" if side == name else side))
            else:
                public.update((name, side))
        self.public, self.secret = frozenset(public - {""}), frozenset(secret - public - {""})


def _states(encounter: Encounter, whole_log: bool) -> Iterator[AnyFight]:
    history = encounter.history
    yield history.start if whole_log else history.fight
    if whole_log:
        yield from (
            entry.after
            for entry in history.log
            if entry.after.fighters is not entry.before.fighters or entry.after.reserves is not entry.before.reserves
        )
