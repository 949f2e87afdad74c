"""crossfoot reads tables into a Neo4j graph, finds their formulas and compares papers' results.

The names below are the public API. They load on first use, so that the command line starts fast.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from crossfoot.api.public.files import check, compare, export, extract, unchecked
    from crossfoot.api.public.store import Store, connect
    from crossfoot.core.documents import Document, Table
    from crossfoot.core.errors import CrossfootError, DatabaseError, RefusedFileError, UsageError

__all__ = [
    "CrossfootError",
    "DatabaseError",
    "Document",
    "RefusedFileError",
    "Store",
    "Table",
    "UsageError",
    "check",
    "compare",
    "connect",
    "export",
    "extract",
    "unchecked",
]
_MODULE_OF = {
    **dict.fromkeys(("check", "compare", "export", "extract", "unchecked"), "api.public.files"),
    **dict.fromkeys(("connect", "Store"), "api.public.store"),
    **dict.fromkeys(("Document", "Table"), "core.documents"),
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'crossfoot' has no attribute {name!r}")
    return getattr(import_module(f"crossfoot.{_MODULE_OF.get(name, 'core.errors')}"), name)


def __dir__() -> list[str]:
    return __all__
