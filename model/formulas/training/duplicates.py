"""Tables that nearly repeat each other, as an issuer's do from year to year."""

import zlib
from collections import defaultdict
from collections.abc import Sequence

from crossfoot.core.documents import Table
from crossfoot.model.formulas.network.words import normalised

_ALIKE = 0.7  # the share of their headers that two tables have in common
_KEYS = 3  # a table is looked up by its headers of least hash, which like tables mostly share


def families(tables: Sequence[Table]) -> list[list[int]]:
    """The tables' positions, in groups of those that are like the group's first."""
    found: list[tuple[set[int], list[int]]] = []
    by_key: dict[int, list[int]] = defaultdict(list)
    for position, table in enumerate(tables):
        own = _headers(table)
        keys = sorted(own)[:_KEYS]
        for headers, members in (found[it] for key in keys for it in by_key[key]):
            if len(own & headers) >= _ALIKE * len(own | headers):
                members.append(position)
                break
        else:
            for key in keys:
                by_key[key].append(len(found))
            found.append((own, [position]))
    return [members for _, members in found]


def _headers(table: Table) -> set[int]:
    texts = (normalised(cell.text) for cell in table.cells if table.is_header(cell))
    return {zlib.crc32(text.encode(errors="replace")) for text in texts}
