"""The `check` command."""

from pathlib import Path

import click

from crossfoot.checking import Check, check_documents, check_graph
from crossfoot.cli.files import finish, paths_argument, reading_options
from crossfoot.cli.output import Form, form_options, show
from crossfoot.core.errors import UsageError
from crossfoot.core.rows import Rows
from crossfoot.core.wording import explain_finding
from crossfoot.files import list_files
from crossfoot.pipeline import Options
from crossfoot.reading import Reading
from crossfoot.terminal import printable, say

HAS_FINDINGS = 1


@click.command()
@paths_argument(required=False)
@reading_options
@form_options
def check(
    paths: tuple[Path, ...], workers: int, password: str | None, pdf_reader: str, form: Form
) -> None:
    """List the figures that don't add up.

    It ends with how much was and wasn't checked. Files and folders need no database; with no PATH
    it lists the findings in the graph. The exit code is 1 if there are any.

    \b
    Example:
      crossfoot check annual-report.pdf
    """
    if paths:
        files = list_files(paths)
        reading = Reading(Options(password, pdf_reader), workers)
        outcome = check_documents(reading.documents(files))
        _report(outcome, form)
        finish(reading, files)
    else:
        outcome = _check_the_graph()
        _report(outcome, form)
    if outcome.findings:
        raise click.exceptions.Exit(HAS_FINDINGS)


def _check_the_graph() -> Check:
    from crossfoot.connection import open_database

    with open_database() as database:
        outcome = check_graph(database)
    if not outcome.coverage.documents:
        raise UsageError("The graph holds no document: give a PATH, or ingest some first.")
    return outcome


def _report(outcome: Check, form: Form) -> None:
    show(outcome.findings, form, _print_findings)
    if outcome.coverage.documents:
        (print if form == "table" else say)(outcome.summary())


def _print_findings(findings: Rows) -> None:
    for finding in findings:
        print(printable("\n  ".join(explain_finding(finding))), end="\n\n")
