"""Write the two pages of the docs that come from the code.

python scripts/write_reference.py
"""

import json
from collections import Counter
from collections.abc import Iterator
from inspect import cleandoc
from pathlib import Path

import click

from crossfoot.cli.main import main
from crossfoot.cypher.catalogue import NamedQuery, named_queries

REFERENCE = Path(__file__).parents[1] / "docs" / "reference"

COMMANDS_OPENING = """\
# Commands

<!-- scripts/write_reference.py writes this page from --help. -->

Results go to standard output; progress and warnings go to standard error. A `PATH` is a file or a
folder, which is read with its subfolders but without hidden files. `--json` and `--csv` may have
more columns than the table for people. In CSV, a text that a spreadsheet would run, such as
`=1+2`, gets a leading apostrophe. Every command takes `-h` or `--help`.
"""
QUERIES_OPENING = """\
# Named queries

<!-- scripts/write_reference.py writes this page from the files' comments. -->

Run one with `crossfoot query NAME --param K=V` or `store.query(NAME, params={...})`, with names in
any usual spelling. Each is a file in [`cypher/`](../../cypher) that also runs in any Neo4j client,
given every parameter and names spelt as in the graph.
"""

Option = tuple[str, str]  # its flags and its help


def commands_under(context: click.Context) -> Iterator[click.Context]:
    yield context
    if isinstance(group := context.command, click.Group):
        for name in group.list_commands(context):
            if command := group.get_command(context, name):
                yield from commands_under(click.Context(command, context, name))


def options_of(context: click.Context) -> list[Option]:
    options = (it for it in context.command.params if isinstance(it, click.Option))
    return [record for it in options if (record := it.get_help_record(context))]


def option_lines(options: list[Option]) -> str:
    return "\n".join(f"- `{flags}`: {' '.join(text.split())}" for flags, text in options)


def command_section(context: click.Context, shared: list[Option]) -> str:
    """Click marks a paragraph that keeps its line breaks with a backspace."""
    usage = [it for it in context.command.collect_usage_pieces(context) if it != "[OPTIONS]"]
    options = options_of(context)
    named = [f"`{flags.split()[0]}`" for flags, text in options if (flags, text) in shared]
    parts = [
        f"## {context.command_path.removeprefix('crossfoot ')}",
        f"`{' '.join([context.command_path, *usage])}`",
        *(
            f"```text{it[1:]}\n```" if it.startswith("\b") else it
            for it in cleandoc(context.command.help or "").split("\n\n")
        ),
        option_lines([it for it in options if it not in shared]),
        f"[Shared options](#shared-options): {', '.join(named)}" if named else "",
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def commands_page() -> str:
    root, *commands = commands_under(click.Context(main, info_name="crossfoot"))
    uses = Counter(option for it in commands for option in options_of(it))
    shared = [option for option, count in uses.items() if count > 3]
    return "\n".join(
        [
            COMMANDS_OPENING,
            command_section(root, shared),
            f"## Shared options\n\n{option_lines(shared)}\n",
            *(command_section(it, shared) for it in commands),
        ]
    )


def query_section(query: NamedQuery) -> str:
    lines = [f"## {query.name}", "", query.purpose, ""]
    for it in query.parameters:
        default = "" if it.required else f" (by default `{json.dumps(it.default)}`)"
        lines.append(f"- `{it.name}`: {it.meaning}{default}")
    lines.append("- Columns: " + ", ".join(f"`{column}`" for column in query.columns))
    return "\n".join(lines) + "\n"


def pages() -> dict[Path, str]:
    queries = map(query_section, named_queries().values())
    return {
        REFERENCE / "commands.md": commands_page(),
        REFERENCE / "queries.md": "\n".join([QUERIES_OPENING, *queries]),
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
