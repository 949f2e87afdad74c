"""Which methods are best under one setting, and on which scores papers disagree."""

import hashlib
from collections import Counter
from dataclasses import dataclass
from typing import Any

from crossfoot.core.errors import UsageError
from crossfoot.core.results import Setting
from crossfoot.core.rows import Row, Rows
from crossfoot.graph.database import Database
from crossfoot.graph.records.evidence import size_from_label, size_labels
from crossfoot.leaderboards.lookup import find_concept, some
from crossfoot.library.corpus import staleness
from crossfoot.output.terminal import counted

# Other sizes, such as a dimension, are a method's own choice, and methods compete across them.
_SIZE_OF_THE_TASK = "training="
_MOST_SETTINGS_SHOWN = 8


def check_count(k: object) -> None:
    """Refuses a count of methods at which a ranking can't be cut."""
    if type(k) is not int or not 0 < k < 2**31:
        raise UsageError("k must be a whole number from 1 to two thousand million.")


def conflicts(database: Database, everything: bool) -> Rows:
    rows = database.rows("conflicting_scores", all=bool(everything))
    rows.notes += staleness(database)
    side = ["source", "page", "score", "printed", "setting", "table_id", "cell"]
    rows.parts = {"a": side, "b": side}
    return rows


def scores_version(database: Database) -> str:
    """Changes whenever the scores or their staleness do: until then, an answer can be kept."""
    basis = database.rows("evidence/score_digests").records, staleness(database)
    return hashlib.sha256(ascii(basis).encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Leaderboard:
    ranking: Rows
    higher_is_better: bool | None
    apart: list[Row]  # the settings whose scores aren't ranked with these
    parameters: dict[str, Any]  # what `top_methods` was asked


def leaderboard_scores(database: Database, board: Leaderboard) -> Rows:
    """Every score that competed, of which the ranking has each method's best."""
    return database.rows("evidence/leaderboard_scores", **board.parameters)


def leaderboard(
    database: Database, dataset: str, metric: str, k: int, setting: str | None
) -> Leaderboard:
    from crossfoot.model.evidence.identity.settings import parse_setting

    check_count(k)
    on = find_concept(database, "dataset", dataset)
    measure = find_concept(database, "metric", metric)
    concepts = {"dataset": on.id, "metric": measure.id}
    settings = database.rows("settings", **concepts).records
    typed = (_stored_setting(settings, setting) or parse_setting(setting)) if setting else None
    choice = _choose_setting(settings, typed)
    parameters = concepts | choice | {"k": k}
    rows = database.rows("top_methods", **parameters)
    if not settings:
        metrics = [it["metric"] for it in database.rows("evidence/dataset_metrics", **concepts)]
        rows.notes.append(f"{dataset} has no score in {metric}; it has {some(metrics)}.")
    if rows and measure.higher_is_better is False:
        rows.notes.append(f"A lower {metric} is better.")
    if rows and measure.higher_is_better is None:
        rows.notes.append(f"It isn't known whether a higher {metric} is better, so none is ranked.")
    rows.notes += _describe_share(settings, choice) + staleness(database)
    apart = [it for it in settings if not _is_chosen(it, choice)]
    return Leaderboard(rows, measure.higher_is_better, apart, parameters)


def top(database: Database, dataset: str, metric: str, k: int, setting: str | None) -> Rows:
    """Ranks the scores of one setting, and notes the settings that it leaves apart."""
    board = leaderboard(database, dataset, metric, k, setting)
    if board.apart:
        board.ranking.notes.append(_describe_apart(board.apart))
    return board.ranking


def _describe_share(settings: list[Row], choice: dict[str, list[str]]) -> list[str]:
    """Says which training share was taken, if the user named none."""
    sizes = {size for it in settings if _is_chosen(it, choice) for size in it["sizes"]}
    return [
        f"These are the scores for {size.replace('=', ' ')}, and those that state no share."
        for size in sizes - set(choice["sizes"])
        if size.startswith(_SIZE_OF_THE_TASK)
    ]


def _describe_apart(settings: list[Row]) -> str:
    lines = ["Not ranked with these, as they don't state the same setting:"]
    for it in settings[:_MOST_SETTINGS_SHOWN]:
        best = f", the best {it['best']}" if it["best"] else ""
        lines.append(
            f"  {it['setting'] or 'the usual one'}: {counted(it['methods'], 'method')}{best}"
        )
    if len(settings) > _MOST_SETTINGS_SHOWN:
        more = len(settings) - _MOST_SETTINGS_SHOWN
        lines.append(f"  and {more:,} more, which the query `settings` lists")
    return "\n".join(lines)


def settings_of(database: Database, dataset: str, metric: str) -> list[str]:
    """The settings that `top` can be asked for, the commonest first."""
    rows = database.rows("settings", dataset=dataset, metric=metric)
    return list(dict.fromkeys(it["setting"] for it in rows if it["setting"]))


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
