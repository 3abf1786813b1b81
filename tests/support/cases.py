"""Worked cases: encounter files with a `name`, and an `expect` table of what `fracas play --json` must say.

`expect.steps` has an entry for each step: its outcome, or a table of keys that its result must have. The other keys of
`expect` are those of the JSON line, and only the ones given are compared. `error` expects a bad file: it is `true`, or
a list of words that the message must hold.
"""

import json
import tomllib
from pathlib import Path

from fracas.formats import encounter_file
from fracas.formats.play import play

FOLDER = Path(__file__).parent.parent / "cases"


def all_cases():
    return [
        (path.stem, case)
        for path in sorted(FOLDER.glob("*.toml"))
        for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]
    ]


def document_of(case):
    return {key: value for key, value in case.items() if key not in ("name", "expect")}


def line_of(document, seed=0):
    """What `fracas play --json` prints for a document."""
    return json.loads(json.dumps(play(encounter_file.read(document), seed).report()))


def narrowed(got, wanted):
    """`got` with only the keys that `wanted` has. A distribution stays whole, since an extra entry is wrong too."""
    if not (isinstance(got, dict) and isinstance(wanted, dict)):
        return got
    return {
        key: got.get(key) if key in ("outcomes", "damage") else narrowed(got.get(key), value)
        for key, value in wanted.items()
    }
