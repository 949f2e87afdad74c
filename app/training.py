"""From the user's files to a weights file for the formula network."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from crossfoot import terminal
from crossfoot.core.documents import Table
from crossfoot.core.errors import RefusedFileError, UsageError
from crossfoot.files import InputFile
from crossfoot.reading import Reading

if TYPE_CHECKING:
    from crossfoot.model.formulas.training.examples import Example

GENERATED = 4000

_EXTRA = ("torch", "torch_geometric", "onnx", "openpyxl")
_LEARNING_RATES = {True: 0.003, False: 0.001}  # from scratch, as in the paper, or not


@dataclass(frozen=True)
class Recipe:
    epochs: int
    seed: int
    generated: int  # how many invented tables join the user's
    from_scratch: bool


def train(files: Sequence[InputFile], reading: Reading, recipe: Recipe, output: Path) -> None:
    if missing := [name for name in _EXTRA if find_spec(name) is None]:
        raise UsageError(f"Training needs {', '.join(missing)}: pip install 'crossfoot[train]'.")
    if not output.parent.is_dir():
        raise UsageError(f"{output} can't be written: its folder doesn't exist.")
    examples = gather_examples(files, reading, recipe.generated, recipe.seed)

    from crossfoot.model.formulas.network.weights import weights_in_use
    from crossfoot.model.formulas.training.export import read_parameters, write_weights
    from crossfoot.model.formulas.training.fitting import Plan, fit

    start = None if recipe.from_scratch else weights_in_use()
    notes = asdict(recipe) | {
        "started_from": start and _hash_of(start),
        "files": [
            {"name": it.path.name, "sha256": _hash_of(it.path)} for it in _read(files, reading)
        ],
    }
    # Named for all that the run depends on, so that no other run goes on from it.
    run = hashlib.sha256(json.dumps(notes).encode()).hexdigest()[:8]
    checkpoint = output.with_name(f"{output.name}.{run}.checkpoint")
    plan = Plan(recipe.epochs, recipe.seed, _LEARNING_RATES[recipe.from_scratch])
    try:
        network = fit(examples, plan, checkpoint, terminal, start and read_parameters(start))
        write_weights(network, output, notes)
    except OSError as error:
        raise UsageError(f"{output} can't be written: {error.strerror}.") from error
    checkpoint.unlink()


def gather_examples(
    files: Sequence[InputFile], reading: Reading, generated_count: int, seed: int
) -> "list[Example]":
    from crossfoot.ingest.structure.interpret import interpret
    from crossfoot.model.formulas.training.examples import generated

    tables = {
        file: [table for document in outcome.documents for table in document.tables]
        for file, outcome in reading.outcomes(files)
        if outcome.refusal is None
    }
    examples = list(_labelled(tables, reading))
    if not (formulas := sum(len(example.labels.formulas) for example in examples)):
        raise UsageError("The files hold no table with a formula to learn from.")
    terminal.say(
        f"{terminal.counted(len(examples), 'table')} with {terminal.counted(formulas, 'formula')}: "
        f"{sum(it.stated for it in examples):,} labelled by their files, the rest by arithmetic."
    )
    return [*examples, *generated(generated_count, seed, partial(interpret, blind=True))]


def _labelled(tables: dict[InputFile, list[Table]], reading: Reading) -> "Iterator[Example]":
    from crossfoot.ingest.labels import read_labels
    from crossfoot.model.formulas.training.examples import labelled

    with terminal.progress("Labelling", sum(map(len, tables.values()))) as advance:
        for file, own in tables.items():
            try:
                stated = read_labels(file.path, own)
            except RefusedFileError as refusal:
                reading.refuse(file, refusal.cause)
                continue
            for table, labels in zip(own, stated, strict=True):
                if example := labelled(table, labels, str(file.path)):
                    yield example
                advance(1)


def _read(files: Sequence[InputFile], reading: Reading) -> list[InputFile]:
    return [file for file in files if file not in reading.refusals]


def _hash_of(path: Path) -> str:
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
