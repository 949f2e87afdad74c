"""What a DataFrame remembers of the table that it was made of."""

from typing import Self

from crossfoot.core.documents import Table

ORIGIN = "crossfoot"
"""The key of a `FrameOrigin` in the frame's `attrs`."""


class FrameOrigin(str):
    """A text, since pandas compares `attrs` when it joins frames, and saves them as JSON."""

    table: Table
    printed: bool

    @classmethod
    def of(cls, table: Table, printed: bool) -> Self:
        origin = cls("made by to_frame")
        origin.table, origin.printed = table, printed
        return origin

    def __deepcopy__(self, _: object) -> Self:
        return self  # pandas would copy the table with every operation
