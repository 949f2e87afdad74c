"""The pages on papers' results: leaderboards and conflicts."""

import streamlit as st

from crossfoot import questions
from crossfoot.core.rows import Row
from crossfoot.dashboard import addresses, widgets
from crossfoot.dashboard.markup import Figure, Link, listing

_USUAL = "the usual one"
_MOST_METHODS = 100


def leaderboards() -> None:
    st.header("Leaderboards", anchor=False)
    database = widgets.database()
    boards = database.rows("leaderboards")
    if not boards:
        widgets.note("There are no scores yet. They come from the result tables of papers.")
        return
    first, second, third = st.columns(3)
    with first:
        datasets = list(dict.fromkeys(row["dataset"] for row in boards))
        dataset = widgets.choose("Dataset", datasets, "dataset")
    with second:
        metrics = [row["metric"] for row in boards if row["dataset"] == dataset]
        metric = widgets.choose("Metric", metrics, "metric")
    with third:
        settings = [_USUAL, *questions.settings_of(database, dataset, metric)]
        setting = widgets.choose("Setting", settings, "setting")
    chosen = None if setting == _USUAL else setting
    rows = questions.top(database, dataset, metric, _MOST_METHODS, chosen)
    lines = (
        (it["rank"], it["method"], Figure(it["printed"]), it["papers"], it["setting"], _source(it))
        for it in rows
    )
    st.html(listing(("Rank", "Method", "Score", "Papers agreeing", "Setting", "Source"), lines))
    widgets.note("\n".join(rows.notes))
    widgets.download(rows, "leaderboard")


def conflicts() -> None:
    st.header("Conflicts", anchor=False)
    widgets.note("Scores of one method, dataset and metric that differ by more than rounding.")
    everything = st.toggle("Also those that a setting explains, and those within one paper")
    rows = questions.conflicts(widgets.database(), everything)
    if not rows:
        widgets.note("No scores conflict.")
        return
    shown = (rows.records[at] for at in widgets.window(len(rows), "Pairs"))
    lines = (
        (it["method"], it["dataset"], it["metric"], *_side(it["a"]), *_side(it["b"]), it["kind"])
        for it in shown
    )
    headings = ("Method", "Dataset", "Metric", "Score", "In", "Against", "In", "Kind")
    st.html(listing(headings, lines))
    widgets.download(rows, "conflicts")


def _side(side: Row) -> tuple[Figure, Link]:
    setting = f" [{side['setting']}]" if side["setting"] else ""
    return Figure(side["printed"]), _source(side, setting)


def _source(score: Row, suffix: str = "") -> Link:
    page = f", page {score['page']}" if score["page"] else ""
    return Link(
        score["source"] + page + suffix, addresses.of_cell(score["table_id"], score["cell"])
    )
