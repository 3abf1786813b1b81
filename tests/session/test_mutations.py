"""A session file with something changed at random either opens and works, or is refused with a cause."""

import json
import os
from contextlib import suppress
from random import Random

import pytest

from fracas.core.gm_commands import EndTurn
from fracas.core.roster import RollInitiative
from fracas.core.schema import fields
from fracas.errors import FracasError
from fracas.formats import export
from fracas.formats.encounter_file import document_of, text_of
from fracas.gameplay.corrections import corrected
from fracas.games import GAMES
from fracas.session import file
from fracas.session.session import Session
from support.evenings import evening, next_command, play, state_of

ROUNDS = int(os.environ.get("FRACAS_MUTATIONS", 250))
STRANGERS = [None, True, 0, -1, 1, 3, 99, 10**30, 1.5, "", "x", "c9", "c1.9", "1d0", "\0", "Ñ" * 5000, [], [[]], {}]
FILES = {each.game.id: file.encode(Session(each)) for each in evening().encounters}


def places(value):
    """Each container in a document, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def add_field(encounter, rng):
    """Files leave out the fields that hold their default, so changing what is there would never reach those."""
    fight_type, start = GAMES[encounter["system"]].fight_type, encounter["start"]
    fighter = rng.choice(start["fighters"])
    weapon = rng.choice([each for each in start["armoury"] if each["name"] in fighter["weapons"]])
    table, struct = rng.choice(
        [(start, fight_type), (fighter, fight_type.fighter_type), (weapon, fight_type.weapon_type)]
    )
    field = rng.choice(list(fields(struct).values()))
    condition = {"name": rng.choice(fight_type.condition_names), "ends": "end", "of": "c9", "weapon": "x"}
    values = {
        "number": [field.low, field.high],
        "flag": [True, False],
        "choice": field.choices,
        "list": [[], ["x"], [condition], *([choice] for choice in field.choices)],
    }
    table[field.key] = rng.choice(values.get(field.kind, ["", "x", "c9", "1d0", "2d6", weapon["name"]]))


def mutate_document(data, rng):
    document = json.loads(data)
    everywhere = list(places(document))
    parent, key = rng.choice(everywhere)
    source, source_key = rng.choice(everywhere)
    match rng.randrange(7):
        case 0:
            del parent[key]
        case 1 if isinstance(parent, list):
            parent.insert(key, parent[key])
        case 1 if isinstance(source, dict):
            parent[source_key] = json.loads(json.dumps(source[source_key]))
        case 2:
            alike = [each[name] for each, name in everywhere if type(each[name]) is type(parent[key])]
            parent[key] = json.loads(json.dumps(rng.choice(alike)))
        case 3 | 4:
            add_field(document["encounters"][0], rng)
        case _:
            parent[key] = rng.choice(STRANGERS)
    return json.dumps(document).encode()


def mutate_bytes(data, rng):
    start = rng.randrange(len(data))
    end = rng.choice([start, start + 1, start + rng.randrange(40), len(data)])
    return data[:start] + rng.choice([b"", rng.randbytes(1), b"9", data[start:end] * 2]) + data[end:]


def use(session, rng):
    """Do with it what the window would. A clear refusal is allowed; any other exception is a crash."""
    assert state_of(file.decode(file.encode(session))) == state_of(session)
    for encounter in session.encounters:
        history = encounter.history
        for cursor in (rng.randint(0, len(history.steps)), len(history.steps)):
            history.seek(cursor)
            encounter.game.report(encounter.fight)
            text_of(document_of(encounter.title, encounter.fight))
        for format in ("md", "txt", "html", "csv", "json"):
            assert export.render([encounter], format, players=rng.random() < 0.5).encode()
        with suppress(FracasError):
            if history.log:
                history.push(corrected(encounter, rng.randrange(len(history.log)), keep_turns=True, rng=rng).step)
            history.seek(rng.randint(0, len(history.steps)))
            for _ in range(3):
                play(session, next_command(encounter, rng), rng)
                play(session, EndTurn(), rng)
            play(session, RollInitiative(), rng)


@pytest.mark.parametrize("game", FILES)
def test_a_mutated_file_opens_and_works_or_is_refused(game):
    opened = 0
    for seed in range(ROUNDS):
        rng = Random(seed)
        data = (mutate_document if seed % 5 else mutate_bytes)(FILES[game], rng)
        try:
            session = file.decode(data)
        except FracasError as error:
            assert 0 < len(str(error)) < 600, f"seed {seed}"
            continue
        opened += 1
        try:
            use(session, rng)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    assert ROUNDS / 10 < opened < ROUNDS * 0.9
