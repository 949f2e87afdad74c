"""The `train` command."""

from dataclasses import replace
from pathlib import Path

import click

from crossfoot.cli.files import finish, paths_argument, with_reading
from crossfoot.core.errors import UsageError
from crossfoot.output.terminal import say
from crossfoot.pipeline import training
from crossfoot.pipeline.inputs import list_files
from crossfoot.pipeline.reading import Reading

_EPOCHS = {True: 40, False: 12}  # from scratch or not


@click.command()
@paths_argument()
@click.option(
    "--output",
    "-o",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The .weights file to write.",
)
@click.option("--from-scratch", is_flag=True, help="Start from random weights, not those in use.")
@click.option(
    "--epochs",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"Passes over the tables. By default {_EPOCHS[False]}, or {_EPOCHS[True]} from scratch.",
)
@click.option("--seed", type=click.IntRange(0, 10**9), default=0, metavar="N", help="By default 0.")
@click.option(
    "--generated",
    type=click.IntRange(min=0),
    default=training.GENERATED,
    metavar="N",
    help=f"How many invented tables to draw on as well. By default {training.GENERATED}.",
)
@with_reading
def train(
    paths: tuple[Path, ...],
    output: Path,
    from_scratch: bool,
    epochs: int | None,
    seed: int,
    generated: int,
    reading: Reading,
) -> None:
    """Train the formula network on your own tables.

    It learns from the formulas of .xlsx workbooks and of interchange files, and from those that
    arithmetic is sure of in any file. Run again after an interruption, it goes on from the last
    epoch. It needs the train extra. Set CROSSFOOT_WEIGHTS to the output to use it.

    \b
    Example:
      crossfoot train workbooks/ --output ours.weights
    """
    if output.suffix != ".weights":
        raise UsageError(f"--output must name a .weights file, not {output.name}.")
    files = [it for it in list_files(paths) if it.named or ".weights" not in it.path.suffixes]
    # The network must not learn from a hierarchy that the values gave away.
    reading.options = replace(reading.options, tables_only=True, blind=True)
    hyperparameters = training.Hyperparameters(
        epochs or _EPOCHS[from_scratch], seed, generated, from_scratch
    )
    training.train(files, reading, hyperparameters, output)
    say(f"Wrote {output}. Set CROSSFOOT_WEIGHTS to it, and crossfoot will use it.")
    finish(reading, files)
