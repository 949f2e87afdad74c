"""The `check` command."""

import click

from crossfoot.api.inputs import Inputs
from crossfoot.cli.connection import open_graph
from crossfoot.cli.files import finish, paths_argument, with_inputs
from crossfoot.cli.printing import Form, form_options, show
from crossfoot.core.display.findings import explain_finding
from crossfoot.core.errors import UsageError
from crossfoot.core.findings import ReportedFinding, StoredFinding
from crossfoot.core.materiality import Materiality
from crossfoot.output.terminal import printable, say

HAS_FINDINGS = 1


@click.command()
@paths_argument(required=False)
@click.option(
    "--materiality",
    metavar="SIZE",
    callback=lambda _context, _option, text: Materiality.parse(text),
    help="Count, but don't list, differences below an amount as printed (500), an amount with "
    "its scale (5m), or a share of the computed figure (0.5%).",
)
@click.option("--all", "dismissed", is_flag=True, help="List the graph's dismissed findings too.")
@with_inputs
@form_options
def check(inputs: Inputs, materiality: Materiality | None, dismissed: bool, form: Form) -> None:
    """List the figures that don't add up, largest first.

    It ends with how much was and wasn't checked. Files and folders need no database; with no PATH
    it lists the findings in the graph, with your decisions on them. The exit code is 1 if there
    are any that are neither dismissed nor below the materiality.

    \b
    Example:
      crossfoot check annual-report.pdf --materiality 0.5%
    """
    outcome = (
        inputs.check(materiality) if inputs.given else open_graph().check(materiality, dismissed)
    )
    if not (inputs.given or outcome.coverage.documents):
        raise UsageError("The graph holds no document: give a PATH, or ingest some first.")
    show(outcome.rows(), form, lambda _: _print_findings(outcome.findings))
    if outcome.coverage.documents:
        (print if form == "table" else say)(outcome.summary())
    if inputs.given:
        finish(inputs)
    if not outcome.passes:
        raise click.exceptions.Exit(HAS_FINDINGS)


def _print_findings(findings: list[ReportedFinding]) -> None:
    for finding in findings:
        place, *details = explain_finding(finding)
        heading = f"[{finding.id}] {place}" if isinstance(finding, StoredFinding) else place
        print(printable("\n  ".join((heading, *details))), end="\n\n")
