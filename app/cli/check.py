"""The `check` and `unchecked` commands."""

from itertools import groupby

import click

from crossfoot.api.inputs import Inputs
from crossfoot.cli.connection import open_graph
from crossfoot.cli.files import (
    finish,
    paths_argument,
    refuse_rounding,
    rounding_option,
    with_inputs,
)
from crossfoot.cli.printing import Form, form_options, show
from crossfoot.core.display.findings import (
    explain_decision,
    explain_figures,
    explain_finding,
    name_figure,
)
from crossfoot.core.display.wording import name_page
from crossfoot.core.errors import UsageError
from crossfoot.core.findings import ReportedFinding, StoredFinding
from crossfoot.core.grouping import group_by
from crossfoot.core.materiality import Materiality
from crossfoot.core.refs import from_ref
from crossfoot.core.rows import Row, Rows
from crossfoot.output.terminal import printable, say

HAS_FINDINGS = 1
_MOST_LIKEWISE = 10


@click.command()
@paths_argument(required=False)
@click.option(
    "--materiality",
    metavar="SIZE",
    callback=lambda _context, _option, text: Materiality.parse(text),
    help="Count, but don't list, differences below an amount as printed (500), an amount with "
    "its scale (5m), or a share of the computed figure (0.5%).",
)
@click.option("--strict", is_flag=True, help="Let queries set the exit code too.")
@click.option(
    "--queries",
    is_flag=True,
    help="Add the queries to --json and --csv, with the column kind to tell them from findings.",
)
@click.option("--all", "dismissed", is_flag=True, help="List what was dismissed in the graph too.")
@click.option(
    "--document",
    metavar="SOURCE",
    help="List only the graph's document of this name, path or id, such as an earlier draft.",
)
@rounding_option
@with_inputs
@form_options
def check(
    inputs: Inputs,
    materiality: Materiality | None,
    strict: bool,
    queries: bool,
    dismissed: bool,
    document: str | None,
    form: Form,
) -> None:
    """List the figures that don't add up, and those to look at.

    Findings come first, largest first. Then come queries, likeliest errors first: figures that
    should have been checked, but whose formula or reading is in doubt. It ends with how much was
    and wasn't checked.

    Files and folders need no database; with no PATH it lists what the graph holds, with your
    decisions, and of several drafts the latest. The exit code is 1 if there is a finding, or an
    accepted query, that is neither dismissed nor below the materiality.

    \b
    Example:
      crossfoot check annual-report.pdf --materiality 0.5%
    """
    if inputs.given and document:
        raise UsageError("Give either a PATH or --document.")
    if inputs.given:
        outcome = inputs.check(materiality)
    else:
        refuse_rounding(inputs)
        graph = open_graph()
        outcome = graph.check(
            materiality, dismissed, document and graph.find_document(document)["id"]
        )
    if not (inputs.given or outcome.coverage.documents):
        empty = "The graph holds no document: give a PATH, or ingest some first."
        raise UsageError(f"{empty} {outcome.never_read()}".strip())
    rows = outcome.rows(queries or form == "table")
    show(rows, form, lambda _: _print_listing(outcome.findings, outcome.queries))
    if outcome.coverage.documents:
        (print if form == "table" else say)(outcome.summary())
    if inputs.given:
        finish(inputs)
    if not outcome.passes(strict):
        raise click.exceptions.Exit(HAS_FINDINGS)


def _print_listing(findings: list[ReportedFinding], queries: list[ReportedFinding]) -> None:
    """One wrong figure can raise several queries in its table, so those stand together."""
    for finding in findings:
        print(_block(finding), end="\n\n")
    if queries:
        print("Queries, likeliest errors first:", end="\n\n")
    for of_table in group_by(queries, _table_of).values():
        alike = group_by(of_table, lambda it: (it.page, it.reason, it.formula)).values()
        print("\n".join(_block(first, *others) for first, *others in alike), end="\n\n")


def _table_of(query: ReportedFinding) -> object:
    return query.table_id if isinstance(query, StoredFinding) else query.as_row()["table"]


def _block(finding: ReportedFinding, *alike: ReportedFinding) -> str:
    place, *details = explain_finding(finding)
    for it in alike[:_MOST_LIKEWISE]:
        told = ". ".join(filter(None, (explain_figures(it), explain_decision(it))))
        details.append(f"Likewise {_id_of(it)}{name_figure(it)}: {told}")
    if more := len(alike[_MOST_LIKEWISE:]):
        details.append(f"And {more:,} more like it, which --queries --csv lists")
    return printable("\n  ".join((_id_of(finding) + place, *details)))


def _id_of(finding: ReportedFinding) -> str:
    return f"[{finding.id}] " if isinstance(finding, StoredFinding) else ""


@click.command()
@paths_argument(required=False)
@rounding_option
@with_inputs
@form_options
def unchecked(inputs: Inputs, form: Form) -> None:
    """List the numbers that nothing guards.

    An error in one of these would give no finding. It takes part in no formula, or only in those
    that are in doubt, or it is a total that couldn't be confirmed. With no PATH it lists those of
    the graph.

    \b
    Example:
      crossfoot unchecked annual-report.pdf --csv
    """
    if not inputs.given:
        refuse_rounding(inputs)
    show(inputs.unchecked() if inputs.given else open_graph().unchecked(), form, _print_unchecked)
    if inputs.given:
        finish(inputs)


def _print_unchecked(rows: Rows) -> None:
    """A block for each table, with a line for each of its rows."""

    def place(row: Row) -> tuple[str, str]:
        where = name_page(row["page"], row["page_label"]) or row["sheet"]
        return row["table"], ", ".join(filter(None, (row["source"], where, row["caption"])))

    def figure(row: Row) -> str:
        cause = "" if row["cause"] == "no formula" else f", {row['cause']}"
        return f"{row['printed']} ({row['sheet_ref'] or row['cell']}{cause})"

    def line(row: Row) -> tuple[int, str]:
        return from_ref(row["cell"])[0], row["row"]

    for (_, heading), of_table in groupby(rows, place):
        lines = (
            ": ".join(filter(None, (label, "; ".join(map(figure, of_row)))))
            for (_, label), of_row in groupby(of_table, line)
        )
        print(printable("\n  ".join((heading, *lines))), end="\n\n")
