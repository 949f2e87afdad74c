"""The commands that ask the graph."""

import json
from typing import Any

import click

from crossfoot.api import queries
from crossfoot.cli.connection import open_graph
from crossfoot.cli.printing import Form, form_options, print_table, show
from crossfoot.core.errors import UsageError
from crossfoot.core.rows import Row, Rows
from crossfoot.output.terminal import printable

_EXPLANATIONS = {
    "conflict": "",
    "setting": " (the settings differ)",
    "same paper": " (two tables of one paper)",
}


@click.command()
@click.option("--dataset", required=True, help="The dataset's name, such as Cora.")
@click.option("--metric", required=True, help="The metric's name, such as accuracy.")
@click.option(
    "-k", type=click.IntRange(min=1), default=10, metavar="N", help="How many; 10 by default."
)
@click.option("--setting", help='Rank the scores under this setting, such as "80%" or "dev".')
@form_options
def top(dataset: str, metric: str, k: int, setting: str | None, form: Form) -> None:
    """Rank the best methods on a dataset.

    Each method has one row, with its best score and how many papers agree on it. Only scores of
    comparable settings are ranked together; a note names the other settings.

    \b
    Example:
      crossfoot top --dataset Cora --metric accuracy -k 5
    """
    rows = open_graph().top(dataset, metric, k, setting)
    show(rows, form, _print_leaderboard, empty="No score matches.")


def _print_leaderboard(rows: Rows) -> None:
    columns = ["rank", "method", "score", "setting", "source", "page", "papers"]
    print_table(Rows(columns, [row | {"score": row["printed"]} for row in rows]))


@click.command()
@click.option(
    "--all",
    "everything",
    is_flag=True,
    help="Also the differences that a setting explains, and those within one paper.",
)
@form_options
def conflicts(everything: bool, form: Form) -> None:
    """List the scores on which papers disagree.

    Two scores of one method, dataset and metric conflict when their settings are compatible and
    they differ by more than rounding. The largest relative difference is first.
    """
    rows = open_graph().conflicts(everything)
    show(rows, form, _print_conflicts, empty="No scores conflict.")


def _print_conflicts(pairs: Rows) -> None:
    """One block for a method, dataset, metric and setting, with each of its scores once."""
    groups: dict[str, dict[tuple[str, str, float], Row]] = {}
    for pair in pairs:
        heading = f"{pair['method']} on {pair['dataset']}, {pair['metric']}"
        if pair["conditions"] and pair["kind"] != "setting":
            heading += f" [{'; '.join(pair['conditions'])}]"
        sides = groups.setdefault(heading + _EXPLANATIONS[pair["kind"]], {})
        sides |= {(it["table_id"], it["cell"], it["score"]): it for it in (pair["a"], pair["b"])}
    for heading, sides in groups.items():
        print(printable(heading))
        width = max(len(side["printed"]) for side in sides.values())
        for side in sorted(sides.values(), key=lambda it: (it["setting"] or "", it["score"])):
            page = f", page {side['page']}" if side["page"] else ""
            setting = f" [{side['setting']}]" if side["setting"] else ""
            print(printable(f"  {side['printed']:<{width}}  {side['source']}{page}{setting}"))


@click.command()
@click.argument("name", required=False)
@click.option("--cypher", metavar="TEXT", help="Your own Cypher, in place of a NAME.")
@click.option("--param", "pairs", metavar="K=V", multiple=True, help="A parameter; repeatable.")
@click.option(
    "--timeout",
    type=float,
    default=queries.DEFAULT_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="The time limit of --cypher.",
)
@click.option(
    "--max-rows",
    type=click.IntRange(min=1),
    default=queries.DEFAULT_MAX_ROWS,
    show_default=True,
    metavar="N",
    help="The row cap of --cypher.",
)
@form_options
def query(
    name: str | None,
    cypher: str | None,
    pairs: tuple[str, ...],
    timeout: float,
    max_rows: int,
    form: Form,
) -> None:
    """Run a named query, or your own Cypher.

    With neither, list the named queries. Your own is read-only and can't reach files or the
    network; its parameters are read as JSON where they are JSON, and otherwise as text.

    \b
    Examples:
      crossfoot query formulas --param source=annual-report.pdf
      crossfoot query --cypher 'MATCH (c:Cell {value: $v}) RETURN c.id' --param v=1514
    """
    if name is not None and cypher is not None:
        raise UsageError("Give a query's NAME or --cypher, not both.")
    if cypher is not None:
        rows = open_graph().cypher(cypher, _parameters(pairs), timeout, max_rows)
    elif name is not None:
        named = queries.named_query(name)
        given = _parameters(pairs, texts={it.name for it in named.parameters if it.required})
        queries.complete_parameters(named, given)  # before a server is started in vain
        rows = open_graph().ask(name, given)
    else:
        rows = queries.catalogue()
    show(rows, form, print_table, empty="No rows.")


def _parameters(pairs: tuple[str, ...], texts: set[str] | None = None) -> dict[str, Any]:
    parameters = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not (name and equals):
            raise UsageError(f"--param takes NAME=VALUE, not {pair}.")
        try:
            parameters[name] = text if name in (texts or ()) else json.loads(text)
        except ValueError:
            parameters[name] = text
    return parameters
