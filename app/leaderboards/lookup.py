"""From a name that a user typed to the method, dataset or metric that it stands for."""

import difflib
from dataclasses import dataclass

from crossfoot.core.errors import UsageError
from crossfoot.core.results import Role
from crossfoot.graph.database import Database

_MOST_NAMES_OFFERED = 8


@dataclass(frozen=True, slots=True)
class Concept:
    id: str
    key: str
    local: bool
    higher_is_better: bool | None
    spelling: str  # a name from which the evidence model arrives at the key


def find_concept(database: Database, role: Role, typed: str) -> Concept:
    from crossfoot.model.evidence.identity.corrections import own_key
    from crossfoot.model.evidence.identity.names import concept_key

    label, keys = role.title(), [concept_key(role, typed), typed]
    concepts = database.rows("evidence/concepts_named", label=label, name=typed, keys=keys).records
    matches = (
        [it for it in concepts if typed in (it["name"], it["id"])]
        or concepts
        # A spelling that was merged away, or that a paper defines, is on the scores' edges alone.
        or database.rows("evidence/concepts_printed", label=label, printed=typed).records
    )
    if not matches:
        names = [it["name"] for it in database.rows("evidence/concept_names", label=label)]
        raise _unknown(role, typed, names)
    best = matches[0]  # one that papers share, if there is any
    names = sorted({it["name"] for it in matches})
    if best["local"] and len(names) > 1 and role != "method":
        raise UsageError(f"Several papers have a {role} {typed} of their own: {some(names)}.")
    leads_to_key = best["key"] in (concept_key(role, best["name"]), own_key(best["name"]))
    spelling = best["name" if leads_to_key else "key"]
    return Concept(best["id"], best["key"], best["local"], best["higher_is_better"], spelling)


def _unknown(role: Role, typed: str, names: list[str]) -> UsageError:
    if not names:
        return UsageError(f"The graph has no {role} yet: ingest papers with result tables first.")
    name_of = {name.lower(): name for name in names}
    nearest = difflib.get_close_matches(typed.lower(), name_of, n=3, cutoff=0.6)
    nearest += [name for name in name_of if typed.lower() in name and name not in nearest]
    offer = "the nearest are" if nearest else "it has"
    offered = some([name_of[name] for name in nearest or name_of])
    return UsageError(f"The graph has no {role} named {typed}; {offer} {offered}.")


def some(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    more = len(names) - _MOST_NAMES_OFFERED
    listed = ", ".join(f'"{name}"' for name in names[:_MOST_NAMES_OFFERED])
    return listed + (f" and {more} more" if more > 0 else "") or "none"
