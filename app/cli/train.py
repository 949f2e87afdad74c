"""The `train` command."""

from pathlib import Path

import click

from crossfoot.api.inputs import EPOCHS, GENERATED, Inputs
from crossfoot.cli.files import finish, output_option, paths_argument, with_inputs
from crossfoot.core.errors import UsageError
from crossfoot.output.terminal import say


@click.command()
@paths_argument()
@output_option("The .weights file to write.")
@click.option("--from-scratch", is_flag=True, help="Start from random weights, not those in use.")
@click.option(
    "--epochs",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"Passes over the tables. By default {EPOCHS[False]}, or {EPOCHS[True]} from scratch.",
)
@click.option("--seed", type=click.IntRange(0, 10**9), default=0, metavar="N", help="By default 0.")
@click.option(
    "--generated",
    type=click.IntRange(min=0),
    default=GENERATED,
    metavar="N",
    help=f"How many invented tables to draw on as well. By default {GENERATED}.",
)
@with_inputs
def train(
    inputs: Inputs,
    output: Path,
    from_scratch: bool,
    epochs: int | None,
    seed: int,
    generated: int,
    force: bool,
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
    inputs.train(output, from_scratch, epochs, seed, generated, force)
    say(f"Wrote {output}. Set CROSSFOOT_WEIGHTS to it, and crossfoot will use it.")
    finish(inputs)
