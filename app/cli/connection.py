"""The commands' way to the graph. One that needs none doesn't wait for the driver to load."""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from crossfoot.api.graph import Graph


def open_graph() -> "Graph":
    """It is closed when the command ends."""
    from crossfoot.api.graph import Graph

    graph = Graph()
    click.get_current_context().call_on_close(graph.close)
    return graph
