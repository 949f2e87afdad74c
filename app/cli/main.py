"""The command line's entry point: its commands, and what each error means for the exit code."""

import io
import os
import sys
from functools import cache
from importlib import import_module
from typing import Any

import click

from crossfoot.cli.expansion import expand_paths_of
from crossfoot.core.errors import CrossfootError, DatabaseError
from crossfoot.output.terminal import say

BAD_USAGE = 2
NO_DATABASE = 3
INTERRUPTED = 130

# Each command's module, loaded on use: checking a file doesn't wait for the database driver.
_MODULE_OF = {
    "check": "check",
    "unchecked": "check",
    "compare": "compare",
    "export": "export",
    "extract": "extract",
    "draw": "draw",
    "ingest": "library",
    "documents": "library",
    "unread": "library",
    "remove": "library",
    "refresh": "library",
    "reread": "library",
    "drafts": "drafts",
    "decide": "decide",
    "top": "questions",
    "conflicts": "questions",
    "query": "questions",
    "correct": "correct",
    "dashboard": "dashboard",
    "demo": "dashboard",
    "db": "server",
    "train": "train",
}


class Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        return super().main(*arguments, windows_expand_args=False, **options)

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except CrossfootError as error:
            say(str(error))
            context.exit(NO_DATABASE if isinstance(error, DatabaseError) else BAD_USAGE)
        except KeyboardInterrupt:
            say("Interrupted.")
            context.exit(INTERRUPTED)

    def list_commands(self, context: click.Context) -> list[str]:
        return list(_MODULE_OF)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        return _load(name) if name in _MODULE_OF else None


@cache
def _load(name: str) -> click.Command:
    command: click.Command = getattr(import_module(f"crossfoot.cli.{_MODULE_OF[name]}"), name)
    expand_paths_of(command)
    return command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="crossfoot")
def main() -> None:
    """Read the tables of documents into a Neo4j graph, and find what they mean.

    \b
    Exit codes:
      0  done
      1  check has findings or, with --strict, queries; compare has changes
      2  bad usage, or a file was refused (the others are still processed)
      3  the database can't be reached or started
    130  interrupted
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Our arrays are too small for threads.
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe gets UTF-8 on every platform, and a terminal what it can show.
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
