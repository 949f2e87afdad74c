"""Write the two pages of the docs that come from the code.

python scripts/write_reference.py
"""

import json
from collections.abc import Iterator
from pathlib import Path

import click

from crossfoot.cli.main import main
from crossfoot.cypher.catalogue import NamedQuery, named_queries

DOCS = Path(__file__).parents[1] / "docs"

COMMANDS_OPENING = """\
# Commands

Results go to standard output; progress and warnings go to standard error. A `PATH` is a file or a
folder. In a folder, subfolders are read too, hidden files are passed over, and files of other types
are skipped and counted.

`--json` prints a list of objects and `--csv` a table with a header; both may have more columns than
the table for people. In CSV, a text that a spreadsheet would run, such as `=1+2`, gets a leading
apostrophe.

`scripts/write_reference.py` writes this page from `--help`.
"""
QUERIES_OPENING = """\
# Named queries

Run one with `crossfoot query NAME --param K=V`, or with `store.query(NAME, params={...})` in
Python; names of methods, datasets and metrics may then be in any usual spelling. Each is a file in
[`cypher/`](../cypher) that also runs as it is in any Neo4j client, given every parameter and names
spelt as in the graph.

`scripts/write_reference.py` writes this page from the files' comments.
"""


def command_sections(context: click.Context) -> Iterator[str]:
    yield f"## {context.command_path}\n\n```text\n{context.get_help()}\n```\n"
    if isinstance(group := context.command, click.Group):
        for name in group.list_commands(context):
            if command := group.get_command(context, name):
                yield from command_sections(click.Context(command, context, name))


def query_section(query: NamedQuery) -> str:
    lines = [f"## {query.name}", "", query.purpose, ""]
    for it in query.parameters:
        default = "" if it.required else f" (by default `{json.dumps(it.default)}`)"
        lines.append(f"- `{it.name}`: {it.meaning}{default}")
    lines.append("- Columns: " + ", ".join(f"`{column}`" for column in query.columns))
    return "\n".join(lines) + "\n"


def pages() -> dict[Path, str]:
    root = click.Context(main, info_name="crossfoot", terminal_width=96, **main.context_settings)
    queries = map(query_section, named_queries().values())
    return {
        DOCS / "commands.md": "\n".join([COMMANDS_OPENING, *command_sections(root)]),
        DOCS / "queries.md": "\n".join([QUERIES_OPENING, *queries]),
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
