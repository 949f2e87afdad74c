"""What a user has said about names. It is kept apart from what the models derive."""

from dataclasses import dataclass
from typing import get_args

from crossfoot.core.errors import UsageError
from crossfoot.core.results import Role

CONCEPT_ROLES: tuple[Role, ...] = ("method", "dataset", "metric")
DIRECTIONS = ("higher", "lower")
Seeds = dict[Role, list[str]]


@dataclass(frozen=True, slots=True)
class Correction:
    """A correction, of one of four kinds:

    merge      the `name` of this `role` is the concept named `value`
    split      that spelling is a concept of its own
    role       a header that reads `name` has this `role`
    direction  for the metric `name`, `value` ("higher" or "lower") is better

    With a `source`, a merge or a split is of what that one paper means by the name.
    """

    kind: str
    role: Role
    name: str
    value: str = ""
    source: str = ""

    def __post_init__(self) -> None:
        roles = {
            "merge": CONCEPT_ROLES,
            "split": CONCEPT_ROLES,
            "role": get_args(Role),
            "direction": ("metric",),
        }
        if self.kind not in roles:
            raise UsageError(f"The kind must be one of {', '.join(roles)}, not {self.kind!r}.")
        if self.role not in roles[self.kind]:
            allowed = ", ".join(roles[self.kind])
            raise UsageError(
                f"The role for {self.kind} must be one of {allowed}, not {self.role!r}."
            )
        if not self.name.strip():
            raise UsageError("The name is empty.")
        if self.kind == "merge" and not self.value.strip():
            raise UsageError("A merge needs the name to merge into, as its value.")
        if self.value and self.kind in ("split", "role"):
            raise UsageError(f"A {self.kind} takes no value.")
        if self.source and self.kind in ("role", "direction"):
            raise UsageError(f"A {self.kind} holds for every paper, so it takes no source.")
        if self.kind == "direction" and self.value not in DIRECTIONS:
            raise UsageError(f"A direction is higher or lower, not {self.value!r}.")
