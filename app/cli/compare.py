"""The `compare` command."""

from itertools import groupby
from pathlib import Path

import click

from crossfoot.api.inputs import Inputs
from crossfoot.cli.connection import open_graph
from crossfoot.cli.files import REFUSED, refuse_rounding, rounding_option, with_inputs
from crossfoot.cli.printing import Form, form_options, show
from crossfoot.core.comparison import Change, Comparison
from crossfoot.core.display.changes import STATUSES, as_printed, name_cell, name_place, summarise
from crossfoot.core.display.findings import explain_figures, name_figure
from crossfoot.core.display.wording import name_page
from crossfoot.output.terminal import printable, say

DIFFERS = 1


@click.command()
@click.argument(
    "paths", nargs=2, metavar="OLD NEW", type=click.Path(path_type=Path, readable=False)
)
@click.option(
    "--stored",
    is_flag=True,
    help="Compare the graph's documents of these names, paths or ids, with your decisions.",
)
@click.option(
    "--findings",
    is_flag=True,
    help="List only the findings and queries, each with its status, as for --json or --csv.",
)
@rounding_option
@with_inputs
@form_options
def compare(inputs: Inputs, stored: bool, findings: bool, form: Form) -> None:
    """List the figures that changed, came or went between two drafts.

    It follows tables that moved, rows and columns that were added, and labels that were reworded,
    and says which findings are new, still open or cleared. Only --stored needs the database.

    As with diff, the exit code is 1 if a figure differs and 0 if none does. It is 2 if a file was
    refused, or if no difference was found but a part of a draft couldn't be read.

    \b
    Example:
      crossfoot compare accounts.pdf accounts_v2.pdf
    """
    if stored:
        refuse_rounding(inputs)
    comparison = open_graph().compare(*map(str, inputs.given)) if stored else inputs.compare()
    if comparison is None:
        raise click.exceptions.Exit(REFUSED)
    if form == "table":
        _print_changes([] if findings else comparison.changes)
        _print_findings(comparison)
        print(printable("\n".join([*comparison.remarks, summarise(comparison)])))
    else:
        show(comparison.finding_rows() if findings else comparison.rows(), form, print)
        say(summarise(comparison))
    if comparison.changes or comparison.gaps:
        raise click.exceptions.Exit(DIFFERS if comparison.changes else REFUSED)


def _print_changes(changes: list[Change]) -> None:
    for heading, own in groupby(changes, _heading):
        lines = (
            f"{it.kind:8} {name_cell(it.figure)}: {' -> '.join(filter(None, as_printed(it)))}"
            for it in own
        )
        print(printable("\n  ".join((heading, *lines))), end="\n\n")


def _heading(change: Change) -> str:
    old, new = change.sides
    if not (old and new):
        return f"{name_place(change.figure)} (only in the {'old' if old else 'new'} draft)"
    was = name_page(old.page, old.page_label) if old.page != new.page else ""
    return name_place(new) + (f" (was on {was})" if was else "")


def _print_findings(comparison: Comparison) -> None:
    for status, words in STATUSES.items():
        lines = []
        for finding in (it.finding for it in comparison.findings if it.status == status):
            page = name_page(finding.page, finding.page_label)
            place = ", ".join(filter(None, (finding.location.source, page)))
            told = f"{place}: {name_figure(finding)}. {explain_figures(finding)}"
            lines.append(f"{finding.kind:8} {told}")
        if lines:
            print(printable("\n  ".join((words.capitalize(), *lines))), end="\n\n")
