"""Printing rows: as a table for people, or as JSON or CSV for programs."""

import functools
import io
import sys
from collections.abc import Callable
from typing import Any, Literal

import click

from crossfoot.core.errors import UsageError
from crossfoot.core.rows import Rows
from crossfoot.output.flat_rows import to_csv, to_json
from crossfoot.output.terminal import printable, say

Form = Literal["table", "json", "csv"]
_WIDTH_OF_A_PIPE = 10_000  # Nothing wraps, so each row stays one line for grep.


def form_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --json and --csv, and passes the command their choice as `form`."""

    @click.option("--json", "as_json", is_flag=True, help="Print a JSON list of objects.")
    @click.option("--csv", "as_csv", is_flag=True, help="Print CSV with a header.")
    @functools.wraps(command)
    def with_form(as_json: bool, as_csv: bool, **arguments: Any) -> None:
        if as_json and as_csv:
            raise UsageError("Choose one of --json and --csv.")
        command(form="json" if as_json else "csv" if as_csv else "table", **arguments)

    return with_form


def show(rows: Rows, form: Form, for_people: Callable[[Rows], None], empty: str = "") -> None:
    if form == "json":
        print(to_json(rows.records, indent=2))
    elif form == "csv":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="")  # The text has its own line ends.
        sys.stdout.write(to_csv(rows))
    elif rows:
        for_people(rows)
    sys.stdout.flush()
    if empty and not rows:
        say(empty)
    for note in rows.notes:
        say(note)


def print_table(rows: Rows, columns: list[str] | None = None) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    columns = columns or rows.columns
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in columns:
        numeric = all(type(row[column]) in (int, float, type(None)) for row in rows)
        heading = Text(printable(column))
        table.add_column(heading, justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(_text(row[column]))) for column in columns))
    Console(width=None if sys.stdout.isatty() else _WIDTH_OF_A_PIPE).print(table)


def _text(value: Any) -> str:
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        return ", ".join(map(_text, value))
    return "" if value is None else value if isinstance(value, str) else to_json(value)
