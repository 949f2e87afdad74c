"""Questions to the graph: from what a user typed to the parameters of a named query."""

import difflib
from collections import Counter
from typing import Any

from crossfoot.core.errors import UsageError
from crossfoot.core.results import Role, Setting
from crossfoot.core.rows import Row, Rows
from crossfoot.cypher.catalogue import NamedQuery, named_queries
from crossfoot.graph.database import Database
from crossfoot.graph.evidence import size_from_label, size_labels
from crossfoot.library import find_documents

_CONCEPT_ROLES: tuple[Role, ...] = ("method", "dataset", "metric")
# Other sizes, such as a dimension, are a method's own choice, and methods compete across them.
_SIZE_OF_THE_TASK = "training="
_MOST_NAMES_OFFERED = 8


def named_query(name: str) -> NamedQuery:
    if name not in named_queries():
        raise UsageError(f"There is no query named {name}; there are {', '.join(named_queries())}.")
    return named_queries()[name]


def ask(database: Database, name: str, given: dict[str, Any]) -> Rows:
    parameters = complete_parameters(named_query(name), given)
    for role in _CONCEPT_ROLES:
        if role in parameters:
            parameters[role] = _concept_key(database, role, parameters[role])
    if "source" in parameters:
        found = find_documents(database, parameters["source"])
        parameters["source"] = found[0]["id" if len(found) == 1 else "path"]
    return database.rows(name, **parameters)


def complete_parameters(query: NamedQuery, given: dict[str, Any]) -> dict[str, Any]:
    known = [parameter.name for parameter in query.parameters]
    for name in given.keys() - set(known):
        takes = ", ".join(known) or "none"
        raise UsageError(f"The query {query.name} has no parameter {name}; it takes {takes}.")
    for it in query.parameters:
        if it.name not in given and it.required:
            raise UsageError(f"The query {query.name} needs the parameter {it.name}: {it.meaning}.")
        wanted = str if it.required else type(it.default)
        if it.name in given and type(given[it.name]) is not wanted:
            like = "text" if it.required else f"like {str(it.default).lower()}"
            raise UsageError(f"The parameter {it.name} of {query.name} must be {like}.")
    if not 0 < given.get("k", 1) < 2**31:
        raise UsageError("k must be 1 or more.")
    return {it.name: given.get(it.name, it.default) for it in query.parameters}


def top(database: Database, dataset: str, metric: str, k: int, setting: str | None) -> Rows:
    """Ranks the scores of one setting, and notes the settings that it leaves apart."""
    from crossfoot.model.evidence.settings import parse_setting

    keys = {
        "dataset": _concept_key(database, "dataset", dataset),
        "metric": _concept_key(database, "metric", metric),
    }
    settings = database.rows("store/score_settings", **keys).records
    typed = (_stored_setting(settings, setting) or parse_setting(setting)) if setting else None
    choice = _choose_setting(settings, typed)
    parameters = complete_parameters(named_query("top_methods"), keys | choice | {"k": k})
    rows = database.rows("top_methods", **parameters)
    if not settings:
        metrics = [it["metric"] for it in database.rows("store/dataset_metrics", **keys)]
        rows.notes.append(f"{dataset} has no score in {metric}; it has {_some(metrics)}.")
    if rows and rows.records[0]["rank"] is None:
        rows.notes.append(f"It isn't known whether a higher {metric} is better, so none is ranked.")
    if apart := [it["setting"] or "usual" for it in settings if not _is_chosen(it, choice)]:
        rows.notes.append(f"Not ranked with these, as their setting differs: {_some(apart)}.")
    return rows


def settings_of(database: Database, dataset: str, metric: str) -> list[str]:
    """The settings that `top` can be asked for, the commonest first."""
    rows = database.rows("store/score_settings", dataset=dataset, metric=metric)
    return list(dict.fromkeys(it["setting"] for it in rows if it["departures"] or it["sizes"]))


def _stored_setting(settings: list[Row], text: str) -> Setting | None:
    """A setting that is typed as `top` printed it needs no parsing."""
    for it in settings:
        if it["setting"] == text:
            return Setting(text, tuple(it["departures"]), tuple(map(size_from_label, it["sizes"])))
    return None


def _choose_setting(settings: list[Row], typed: Setting | None) -> dict[str, list[str]]:
    """Where the user names no training share, the one with the most methods is taken."""
    if typed:
        departures, sizes = list(typed.departures), size_labels(typed)
    else:
        usual = not settings or any(not it["departures"] for it in settings)
        departures, sizes = [] if usual else settings[0]["departures"], []
    shares: Counter[str] = Counter()
    for it in settings:
        if it["departures"] == departures:
            stated = [size for size in it["sizes"] if size.startswith(_SIZE_OF_THE_TASK)]
            shares.update(dict.fromkeys(stated, it["methods"]))
    ranked = sorted(shares, key=lambda share: (share not in sizes, -shares[share], share))
    return {"departures": departures, "sizes": sizes, "without": ranked[1:]}


def _is_chosen(setting: Row, choice: dict[str, list[str]]) -> bool:
    stated = set(setting["sizes"])
    same_sizes = stated.issuperset(choice["sizes"]) and stated.isdisjoint(choice["without"])
    return same_sizes and setting["departures"] == choice["departures"]


def _concept_key(database: Database, role: Role, typed: str) -> str:
    from crossfoot.model.evidence.names import concept_key

    concepts = database.rows("store/concept_names", label=role.title())
    key_of = {row["name"]: str(row["key"]) for row in concepts}
    if typed in key_of:
        return key_of[typed]
    for key in (concept_key(role, typed), typed):
        if key in key_of.values():
            return key
    if not key_of:
        raise UsageError(f"The graph has no {role} yet: ingest papers with result tables first.")
    name_of = {name.lower(): name for name in key_of}
    nearest = difflib.get_close_matches(typed.lower(), name_of, n=3, cutoff=0.5)
    nearest += [name for name in name_of if typed.lower() in name and name not in nearest]
    offer = "the nearest are" if nearest else "it has"
    names = _some([name_of[name] for name in nearest or name_of])
    raise UsageError(f"The graph has no {role} named {typed}; {offer} {names}.")


def _some(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    more = len(names) - _MOST_NAMES_OFFERED
    listed = ", ".join(f'"{name}"' for name in names[:_MOST_NAMES_OFFERED])
    return listed + (f" and {more} more" if more > 0 else "") or "none"
