"""Loading the Neo4j driver without the libraries that it would bring along."""

import sys
from importlib import import_module

_OPTIONAL = ("numpy", "pandas", "pyarrow")


def import_lean_driver() -> None:
    """The driver imports these if it finds them, which takes longer than most questions do.

    It then can't send their values for the rest of the process, so this is for commands alone.
    """
    hidden = [name for name in _OPTIONAL if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("neo4j")
    finally:
        for name in hidden:
            del sys.modules[name]
