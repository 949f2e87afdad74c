"""The page State of the art: a ranking, with the printed page beside it."""

import streamlit as st

from crossfoot.api.graph import Leaderboard
from crossfoot.core.grouping import group_by
from crossfoot.core.rows import Row, Rows
from crossfoot.dashboard.components import addresses, scores, widgets
from crossfoot.dashboard.components.markup import Figure, Link, inline, listing
from crossfoot.dashboard.pages.leaderboards import fill_ins
from crossfoot.dashboard.pages.leaderboards.dot_plot import Dot, DotPlot
from crossfoot.output.terminal import counted

_VIEWS = {"ranking": "Ranking", "questions": "Questions", "audit": "Audit a paper"}
_EVERY_METHOD = 2**31 - 1
_METHODS_AT_ONCE = 15
_MOST_DOTS = 60
_MOST_SETTINGS = 6
_LEGEND = (
    '<p class="note dots"><i class="dot best"></i>a method\'s best score'
    '<i class="dot"></i>its other scores. Click any score to see it on its page.</p>'
)


def page() -> None:
    widgets.heading("State of the art", "The best that your papers report, and where they say so.")
    boards = scores.answer("leaderboards")
    if not boards:
        scores.show_none_yet()
        return
    view = widgets.switch("View", list(_VIEWS), "view", _VIEWS.__getitem__, resets=("part",))
    if view == "questions":
        fill_ins.show_questions(boards)
    elif view == "audit":
        fill_ins.show_audit()
    else:
        _show_ranking(*_choices(boards))


def _choices(boards: Rows) -> tuple[str, str, str]:
    datasets, metrics, settings = st.columns(3)
    narrower = ("metric", "setting", "score", "part")
    with datasets:
        names = list(dict.fromkeys(row["dataset"] for row in boards))
        dataset = widgets.choose("Dataset", names, "dataset", resets=narrower)
    with metrics:
        names = [row["metric"] for row in boards if row["dataset"] == dataset]
        metric = widgets.choose("Metric", names, "metric", resets=narrower[1:])
    with settings:
        names = ["", *widgets.graph().settings_of(dataset, metric)]
        setting = widgets.choose(
            "Setting", names, "setting", lambda it: it or "The usual one", resets=narrower[2:]
        )
    for name, shown in (("dataset", dataset), ("metric", metric), ("setting", setting)):
        if (asked := st.query_params.get(name, shown)) != shown:
            widgets.warn_of(name, f"The {name} “{asked}” has no scores here, so another is shown.")
    return dataset, metric, setting


def _show_ranking(dataset: str, metric: str, setting: str) -> None:
    graph = widgets.graph()
    board = graph.leaderboard(dataset, metric, _EVERY_METHOD, setting or None)
    every = graph.leaderboard_scores(board)
    # An ingest may change the scores between the two questions.
    ids = {(it["method"], scores.cell_id(it)): it["method_id"] for it in every}
    ranking = [
        it | {"id": method_id}
        for it in board.ranking
        if (method_id := ids.get((it["method"], scores.cell_id(it))))
    ]
    if not ranking:
        widgets.nothing_left()
        widgets.empty("No score matches", "\n".join(board.ranking.notes))
        return
    of_method = group_by(every, lambda score: score["method_id"])
    by_cell = {scores.cell_id(it): it for it in reversed(every.records)}
    if (wanted := st.query_params.get("score", "")) and wanted not in by_cell:
        widgets.warn_of("score", "The score in this address is no longer in this ranking.")
    chosen = by_cell.get(wanted) or by_cell[scores.cell_id(ranking[0])]
    left, right = st.columns([7, 5], gap="medium")
    with left:
        widgets.note(" ".join([_summary(board, every), *board.ranking.notes]))
        _show_table(ranking, of_method, chosen)
        with st.container(horizontal=True):
            widgets.download(board.ranking, "leaderboard")
            widgets.download(every, "scores", "Download every score")
        _show_apart(board.apart)
    with right, st.container(key="in-view"):
        _show_source(chosen, of_method[chosen["method_id"]])


def _summary(board: Leaderboard, every: Rows) -> str:
    papers = counted(len({it["source"] for it in every}), "paper")
    direction = " Higher is better." if board.higher_is_better else ""
    return f"{counted(len(board.ranking), 'method')} from {papers}.{direction}"


def _show_table(ranking: list[Row], of_method: dict[str, list[Row]], chosen: Row) -> None:
    above = st.container()
    at_chosen = next((at for at, it in enumerate(ranking) if it["id"] == chosen["method_id"]), 0)
    shown = [
        ranking[at] for at in widgets.window(len(ranking), "part", _METHODS_AT_ONCE, at_chosen)
    ]
    plot = DotPlot(score["common_value"] for it in shown for score in of_method[it["id"]])
    lines = (
        (
            it["rank"],
            scores.stacked(Link(it["method"], _choosing(it)), _origin(it)),
            Figure(Link(it["printed"], _choosing(it))),
            plot.strip(_dots(of_method[it["id"]], chosen)),
            it["papers"],
        )
        for it in shown
    )
    marks = ["chosen" if it["id"] == chosen["method_id"] else "" for it in shown]
    table = listing(("Rank", "Method", "Score", plot.axis(), "Papers agreeing"), lines, marks)
    above.html(f'{_LEGEND}<div class="ranking">{table}</div>')


def _dots(reports: list[Row], chosen: Row) -> list[Dot]:
    """One for each value, since papers mostly copy each other's."""
    firsts = {it["common_value"]: it for it in reversed(reports)}
    return [
        Dot(
            value,
            f"{it['printed']}: {_origin(it)}",
            _choosing(it),
            ("" if at else "best")
            + (" chosen" if chosen in reports and value == chosen["common_value"] else ""),
        )
        for at, (value, it) in enumerate(reversed(firsts.items()))
    ][:_MOST_DOTS]


def _origin(score: Row) -> str:
    return " · ".join(filter(None, (scores.place(score), score["setting"])))


def _choosing(score: Row) -> str:
    return addresses.here(score=scores.cell_id(score))


def _show_source(chosen: Row, reports: list[Row]) -> None:
    st.html(scores.source_card(chosen, chosen["method"]))
    if len(reports) > 1:
        widgets.subheading(f"Every score of {chosen['method']}")
        lines = (
            (Figure(Link(it["printed"], _choosing(it))), scores.place(it), it["setting"])
            for it in reports
        )
        marks = ["chosen" if it is chosen else "" for it in reports]
        st.html(f'<div class="reports">{listing(("Score", "In", "Setting"), lines, marks)}</div>')
    concept = scores.concept_address(chosen["method_id"])
    st.html(inline(Link(f"Merge, split or explore {chosen['method']} →", concept)))


def _show_apart(apart: list[Row]) -> None:
    if not apart:
        return
    widgets.subheading("Ranked apart")
    more = " The choice of setting, above, has them all." * (len(apart) > _MOST_SETTINGS)
    widgets.note("These scores don't state the same setting." + more)
    lines = (
        (
            Link(
                it["setting"] or "The usual one",
                addresses.here(setting=it["setting"], score=None, part=None),
            ),
            it["methods"],
            it["best"],
        )
        for it in apart[:_MOST_SETTINGS]
    )
    st.html(listing(("Setting", "Methods", "Best"), lines))
    widgets.download(Rows(list(apart[0]), apart), "settings")
