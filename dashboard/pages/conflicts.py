"""The page Conflicts: two scores that disagree, each on its printed page."""

import math
from collections.abc import Callable
from html import escape

import streamlit as st

from crossfoot.core.grouping import group_by
from crossfoot.core.results import Role
from crossfoot.core.rows import Row, Rows
from crossfoot.dashboard.components import addresses, scores, widgets
from crossfoot.dashboard.components.markup import Badge, Figure, Link, inline, listing
from crossfoot.output.terminal import counted

_RESULTS_AT_ONCE = 100
_PAIRS_AT_ONCE = 10
_CHOICE = ("a", "b", "part", "pairs")
_KINDS = {
    "conflict": Badge("conflict", "bad"),
    "setting": Badge("the settings differ"),
    "same paper": Badge("two tables of one paper", "warn"),
}
_FILTERS: dict[str, Callable[[Row], set[str]]] = {
    "dataset": lambda pair: {pair["dataset"]},
    "method": lambda pair: {pair["method"]},
    "paper": lambda pair: {pair["a"]["source"], pair["b"]["source"]},
}


def address(one: Row, other: Row, **filters: str) -> str:
    return addresses.of_page("conflicts", a=scores.cell_id(one), b=scores.cell_id(other), **filters)


def page() -> None:
    widgets.heading("Conflicts", "One method, dataset and metric, but two different scores.")
    if not scores.answer("leaderboards"):
        scores.show_none_yet()
        return
    pairs = _filtered()
    widgets.note("\n".join(pairs.notes), "warning")
    chosen = _chosen(pairs)
    if not chosen:
        widgets.empty(
            "No scores conflict",
            "Only scores of the same method, dataset and metric are compared. If papers spell one "
            "of these differently, merge the names under Concepts.",
        )
        return
    by_result = group_by(pairs, lambda pair: (pair["method"], pair["dataset"], pair["metric"]))
    results = list(by_result.values())
    siblings = by_result[chosen["method"], chosen["dataset"], chosen["metric"]]
    left, right = st.columns([1, 3.2], gap="medium")
    with left:
        widgets.note(f"{counted(len(pairs), 'pair')}, on {counted(len(results), 'result')}")
        around = next(at for at, it in enumerate(results) if it is siblings)
        shown = (
            results[at] for at in widgets.window(len(results), "part", _RESULTS_AT_ONCE, around)
        )
        # The container scrolls, and keeps its place when the entries are drawn anew.
        st.container(key="conflict-index").html(
            f'<nav class="index">{"".join(_entry(it, it is siblings) for it in shown)}</nav>'
        )
        widgets.download(pairs, "conflicts")
    with right:
        _show_pair(chosen)
        _show_siblings(siblings, chosen)


def _filtered() -> Rows:
    *columns, last = st.columns([1, 1, 1, 1.1], vertical_alignment="bottom")
    with last:
        everything = widgets.toggle("Also those that a setting may explain", "all", _CHOICE)
    every = scores.answer("conflicting_scores", all=everything)
    pairs = every.records
    for column, (name, values) in zip(columns, _FILTERS.items(), strict=True):
        # What the address asks for stays a choice, or it would seem to have all these conflicts.
        offered = {"", st.query_params.get(name, "")}.union(*map(values, pairs))
        with column:
            wanted = widgets.choose(
                name.title(),
                sorted(offered, key=str.casefold),
                name,
                lambda it: it or "All",
                resets=_CHOICE,
            )
        pairs = [it for it in pairs if not wanted or wanted in values(it)]
        if wanted and not pairs and wanted not in _stored(name):
            widgets.no_longer_there(name, "it has no conflicts")
    return Rows(every.columns, pairs, every.notes, every.parts)


def _stored(kind: str) -> set[str]:
    if kind == "paper":
        return {it["source"] for it in widgets.graph().list_documents()}
    role: Role = "dataset" if kind == "dataset" else "method"
    return {it["name"] for it in widgets.graph().list_concepts(role)}


def _chosen(pairs: Rows) -> Row | None:
    wanted = {st.query_params.get("a"), st.query_params.get("b")}
    for pair in pairs:
        if {scores.cell_id(pair["a"]), scores.cell_id(pair["b"])} == wanted:
            return pair
    if any(wanted):
        widgets.warn_of("pair", "The two scores in this address aren't among these conflicts.")
    return next(iter(pairs), None)


def _choosing(pair: Row) -> str:
    return addresses.here(a=scores.cell_id(pair["a"]), b=scores.cell_id(pair["b"]), pairs=None)


def _entry(pairs: list[Row], is_chosen: bool) -> str:
    first = pairs[0]
    return (
        f'<a class="{"chosen" * is_chosen}" href="{escape(_choosing(first))}">'
        f"<b>{escape(first['method'])}</b>"
        f"<span>{escape(first['a']['printed'])} ≠ {escape(first['b']['printed'])}</span>"
        f"<small>{escape(first['dataset'])} · {escape(first['metric'])}</small>"
        f"<small>{counted(len(pairs), 'pair') if len(pairs) > 1 else ''}</small></a>"
    )


def _show_pair(pair: Row) -> None:
    title = f"{pair['method']} on {pair['dataset']}, {pair['metric']}"
    st.html(
        f'<h2 class="subheading pair">{escape(title)} {inline(_KINDS[pair["kind"]])}'
        f"<small>{_apart(pair)}</small></h2>"
        f'<div class="side-by-side">{scores.source_card(pair["a"])}'
        f"{scores.source_card(pair['b'])}</div>"
    )
    method = widgets.graph().find_concept("method", pair["method"])
    split = Link("Split it", addresses.of_page("concepts", concept=method.id, action="split"))
    st.html(
        '<p class="note">A paper may have run the method again, and say so in its text. '
        f"Do the two mean different things by this name? {inline(split)}.</p>"
    )


def _apart(pair: Row) -> str:
    as_printed = abs(pair["a"]["score"] - pair["b"]["score"])
    rescaled = not math.isclose(as_printed, pair["difference"], rel_tol=1e-4)
    return f"{pair['difference']:,g} apart" + " when both are on one scale" * rescaled


def _show_siblings(pairs: list[Row], chosen: Row) -> None:
    if len(pairs) == 1:
        return
    widgets.subheading(f"All {len(pairs):,} pairs of this result")
    above = st.container()
    part = widgets.window(len(pairs), "pairs", _PAIRS_AT_ONCE, pairs.index(chosen))
    shown = [pairs[at] for at in part]
    lines = (
        (*_side(it, "a"), *_side(it, "b"), Figure(f"{it['difference']:,g}"), _kind(it))
        for it in shown
    )
    marks = ["chosen" if it is chosen else "" for it in shown]
    above.html(listing(("Score", "In", "Against", "In", "Apart", ""), lines, marks))


def _kind(pair: Row) -> Badge | None:
    return _KINDS[pair["kind"]] if "all" in st.query_params else None


def _side(pair: Row, name: str) -> tuple[object, object]:
    side = pair[name]
    where = scores.stacked(Link(scores.place(side), _choosing(pair)), side["setting"])
    return Figure(side["printed"]), where
