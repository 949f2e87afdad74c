"""From the user's files to a weights file for the formula network."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from crossfoot.core.documents import Table
from crossfoot.core.errors import RefusedFileError, UsageError
from crossfoot.core.files import reporting_write_errors, sha256_of
from crossfoot.core.outputs import check_replaceable
from crossfoot.output import terminal
from crossfoot.pipeline.inputs import InputFile
from crossfoot.pipeline.reading import Reading

if TYPE_CHECKING:
    from crossfoot.model.formulas.training.examples import Example

GENERATED = 4000

_EXTRA = ("torch", "torch_geometric", "onnx")
_MOST_CELLS = 20_000  # A table is learnt in one piece, so memory grows with it.
_LEARNING_RATES = {True: 0.003, False: 0.001}  # from scratch, as in the paper, or not


@dataclass(frozen=True)
class Hyperparameters:
    epochs: int
    seed: int
    generated: int  # how many invented tables join the user's
    from_scratch: bool


def train(
    files: Sequence[InputFile],
    reading: Reading,
    hyperparameters: Hyperparameters,
    output: Path,
    force: bool = False,
) -> None:
    if missing := [name for name in _EXTRA if find_spec(name) is None]:
        raise UsageError(f"Training needs {', '.join(missing)}: pip install 'crossfoot[train]'.")
    from crossfoot.model.formulas.network.weights import (
        PARAMETERS,
        is_weights,
        read_members,
        weights_in_use,
    )

    # What would end the run is tried first, since labelling and an epoch can take long.
    start = None if hyperparameters.from_scratch else weights_in_use()
    if start:
        read_members(start, [PARAMETERS])
    check_replaceable(output, "a file of weights", is_weights, force)
    examples = gather_examples(files, reading, hyperparameters.generated, hyperparameters.seed)

    from crossfoot.model.formulas.training.export import read_parameters, write_weights
    from crossfoot.model.formulas.training.fitting import Plan, fit

    sources = {example.source for example in examples}
    notes = asdict(hyperparameters) | {
        "started_from": start and sha256_of(start),
        "files": [
            {"name": it.path.name, "sha256": sha256_of(it.path)}
            for it in files
            if str(it.path) in sources
        ],
    }
    # Named for all that the run depends on, so that no other run goes on from it.
    run = hashlib.sha256(json.dumps(notes).encode()).hexdigest()[:8]
    checkpoint = output.with_name(f"{output.name}.{run}.checkpoint")
    plan = Plan(
        hyperparameters.epochs, hyperparameters.seed, _LEARNING_RATES[hyperparameters.from_scratch]
    )
    with reporting_write_errors(output):
        network = fit(
            examples, plan, checkpoint, terminal, read_parameters(start) if start else None
        )
        check_replaceable(output, "a file of weights", is_weights, force)
        write_weights(network, output, notes)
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
                if len(table.cells) > _MOST_CELLS:
                    terminal.say(f"{table.id}: left out, as it has over {_MOST_CELLS:,} cells")
                elif example := labelled(table, labels, str(file.path)):
                    yield example
                advance(1)
