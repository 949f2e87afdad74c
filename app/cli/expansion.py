"""Expanding `~` and wildcards in paths, which Windows' shells leave to the program.

click would do that to every argument, and `$name` too, which spoils passwords and Cypher.
"""

import glob
import os
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import click

ON_WINDOWS = sys.platform == "win32"


def expand_paths_of(command: click.Command) -> None:
    """A list of arguments counts too: it names files, or stored documents by their paths."""
    for parameter in command.params:
        if isinstance(parameter.type, click.Path) or parameter.nargs == -1:
            parameter.callback = partial(_expand, parameter.callback)
    if isinstance(command, click.Group):
        for subcommand in command.commands.values():
            expand_paths_of(subcommand)


def _expand(
    then: Callable[..., Any] | None, context: click.Context, parameter: click.Parameter, value: Any
) -> Any:
    if ON_WINDOWS and value:
        given = value if isinstance(value, tuple) else (value,)
        found = tuple(match for it in given for match in _matches(it))
        if len(found) > len(given) and parameter.nargs != -1 and not parameter.multiple:
            raise click.BadParameter(f"it matches {len(found)} files, and takes {len(given)}.")
        value = found if isinstance(value, tuple) else found[0]
    return then(context, parameter, value) if then else value


def _matches(given: Any) -> list[Any]:
    """Of the type given. As in Windows, only `*` and `?` are wild: `[final].pdf` is a name."""
    path = os.path.expanduser(given)  # noqa: PTH111  (Path's own raises for "~$book.xlsx")
    found = glob.glob(path.replace("[", "[[]"), recursive=True)  # noqa: PTH207
    return [type(given)(it) for it in sorted(found) or [path]]
