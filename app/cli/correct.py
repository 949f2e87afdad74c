"""The `correct` commands, for what the user knows about names and the models don't."""

from pathlib import Path
from typing import get_args

import click

from crossfoot.api.lists import read_corrections
from crossfoot.cli.connection import open_graph
from crossfoot.cli.printing import Form, form_options, print_table, show
from crossfoot.core.corrections import CONCEPT_ROLES, DIRECTIONS, Correction
from crossfoot.core.results import Role
from crossfoot.output.terminal import counted, say

_concept_role = click.argument("role", type=click.Choice(CONCEPT_ROLES))
_source = click.option("--source", default="", help="Only what this one paper means by NAME.")


@click.group()
def correct() -> None:
    """Merge or split names, or set a role or a direction.

    Corrections are stored apart from what the models derive. They outlive refresh, remove and
    later ingests, and each can be undone.
    """


def _store(correction: Correction) -> None:
    number = open_graph().correct(correction)
    say(f"Corrected; `crossfoot correct undo {number}` takes it back.")


@correct.command()
@_concept_role
@click.argument("name")
@click.argument("into")
@_source
def merge(role: Role, name: str, into: str, source: str) -> None:
    """Say that NAME is another name of INTO."""
    _store(Correction("merge", role, name, into, source))


@correct.command()
@_concept_role
@click.argument("name")
@_source
def split(role: Role, name: str, source: str) -> None:
    """Set the spelling NAME apart from those that it was joined with."""
    _store(Correction("split", role, name, source=source))


@correct.command("role")
@click.argument("header")
@click.argument("role", type=click.Choice(get_args(Role)))
def set_role(header: str, role: Role) -> None:
    """Say what the headers that read HEADER name. `other` gives no scores."""
    _store(Correction("role", role, header))


@correct.command()
@click.argument("metric")
@click.argument("better", type=click.Choice(DIRECTIONS))
def direction(metric: str, better: str) -> None:
    """Say whether a higher or a lower score in METRIC is better."""
    _store(Correction("direction", "metric", metric, better))


@correct.command()
@click.argument("file", type=click.Path(path_type=Path))
def load(file: Path) -> None:
    """Add the corrections of a CSV file, such as `correct list --csv` prints.

    \b
    kind,role,name,value,source
    merge,method,Label prop.,LP,
    split,method,MLP,,paper.pdf
    role,other,Epochs,,
    direction,metric,Regret,lower,
    """
    corrections = read_corrections(file)
    open_graph().correct_from_list(corrections)
    say(f"Loaded {counted(len(corrections), 'correction')}.")


@correct.command("list")
@form_options
def list_corrections(form: Form) -> None:
    """List the corrections, in the order in which they count."""
    show(open_graph().list_corrections(), form, print_table, empty="There are no corrections.")


@correct.command()
@click.argument("number", type=int)
def undo(number: int) -> None:
    """Take back the correction with this NUMBER in the list."""
    open_graph().undo_correction(number)
    say(f"Correction {number} is undone.")
