"""The command line's entry point: its commands, and what each error means for the exit code."""

import io
import sys
from typing import Any

import click

from crossfoot.cli.extract import extract
from crossfoot.terminal import say
from crossfoot.core.errors import CrossfootError, DatabaseError

BAD_USAGE = 2
NO_DATABASE = 3
INTERRUPTED = 130


class Commands(click.Group):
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
        return list(self.commands)  # in the order of use, not of the alphabet


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="crossfoot")
def main() -> None:
    """Read the tables of documents into a Neo4j graph, and find what they mean.

    \b
    Exit codes:
      0  done
      1  check has findings
      2  bad usage, or a file was refused (the others are still processed)
      3  the database can't be reached or started
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe gets UTF-8 on every platform, and a terminal what it can show.
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")


for command in (extract,):
    main.add_command(command)
