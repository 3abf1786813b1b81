"""Tunes the fight in a file, and gives the encounter file of the result."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from fracas.analysis.simulation import any_seed
from fracas.analysis.tuning import Tuning
from fracas.analysis.workers import Workers
from fracas.errors import BadInputError, FracasError
from fracas.formats import encounter_file
from fracas.formats.position import encounter_in
from fracas.session.disk import write_atomic


def balance(
    path: Path,
    side: str,
    percent: float,
    seed: int | None,
    workers: int,
    output: Path | None = None,
    progress: Callable[[Tuning], None] | None = None,
) -> tuple[str, list[str]]:
    """The file's text, which is also written to any `output`, and the lines of its comment on what changed."""
    seed = any_seed() if seed is None else seed
    encounter = encounter_in(path, seed)
    if output and path.suffix.lower() != encounter_file.SUFFIX and output.resolve() == path.resolve():
        raise BadInputError(f"“{output.name}” is the session itself; give the output another name")
    tuning = Tuning(encounter.fight, side, percent, seed)
    with closing(Workers.asked_for(workers)) as pool:
        for _ in tuning.steps(pool):
            if progress:
                progress(tuning)
    if not tuning.reached:
        raise FracasError("\n".join([tuning.outcome, *tuning.changes]))
    told = [*tuning.changes, tuning.outcome]
    document = encounter_file.document_of(encounter.title, tuning.best.fight, encounter.pictures)
    text = "".join(f"# {line}\n" for line in told) + encounter_file.text_of(document)
    if output:
        write_atomic(output, text.encode())
    return text, told
