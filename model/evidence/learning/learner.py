"""What was learnt from a corpus: for each name, the evidence for its roles."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Self

from crossfoot.core.errors import UsageError
from crossfoot.model.evidence.identity.seeds import fold
from crossfoot.model.evidence.roles.cues import Weights
from crossfoot.model.evidence.tables.labels import read_label

_FORMAT = 1


@cache
def name_key(text: str) -> str:
    """A header without its citations, conditions, case and punctuation. It may be empty."""
    label = read_label(text)
    return fold(label.name or label.whole)


@dataclass(frozen=True, slots=True)
class Learner:
    names: Mapping[str, Weights] = field(default_factory=dict)  # by `name_key`

    def source(self, text: str) -> Weights:
        """A source of roles for `find_results`. It says nothing of a name that it hasn't met."""
        return self.names.get(name_key(text), {})

    def to_json(self) -> str:
        stored = {"format": _FORMAT, "names": self.names}
        return json.dumps(stored, sort_keys=True, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> Self:
        stored = json.loads(text)
        if stored["format"] != _FORMAT:
            raise UsageError(
                "The stored learner was written by a newer crossfoot. Upgrade, or run `refresh`."
            )
        return cls(stored["names"])
