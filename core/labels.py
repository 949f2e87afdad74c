"""The formulas that a file itself states for a table, for the network to learn from."""

from dataclasses import dataclass, field

from crossfoot.core.formulas import Formula


@dataclass(slots=True)
class Labels:
    formulas: list[Formula] = field(default_factory=list)
    ignored: set[str] = field(default_factory=set)  # cells that may hold a formula not known here
