"""Questions whose blanks the user fills in, after Tablepedia's, and the audit of one paper."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from crossfoot.core.rows import Row, Rows
from crossfoot.dashboard.components import named_query_view, scores, widgets
from crossfoot.dashboard.components.markup import Badge, Figure, Link, inline, listing
from crossfoot.dashboard.pages import conflicts
from crossfoot.output.terminal import counted

_ROWS_AT_ONCE = 8
_HOW_MANY = ("1", "3", "5", "10", "20")
_VERDICTS = {
    "survives": Badge("survives", "good"),
    "tied": Badge("tied", "warn"),
    "beaten": Badge("beaten", "bad"),
}


def show_questions(boards: Rows) -> None:
    datasets = list(dict.fromkeys(row["dataset"] for row in boards))
    with st.container(border=True):
        _how_many(datasets)
    with st.container(border=True):
        _top(datasets, boards)
    with st.container(border=True):
        _conflicting(datasets)
    with st.container(border=True):
        _used_together(datasets)
    with st.container(border=True):
        _of_method()


def _sentence(name: str) -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", key=f"sentence-{name}")


def _words(text: str) -> None:
    st.html(f'<p class="asked">{inline(text)}</p>', width="content")


def _blank(
    label: str,
    options: Sequence[str],
    in_address: str,
    width: int = 220,
    resets: Sequence[str] = (),
) -> str:
    """A blank for a dataset starts with the one that the ranking showed."""
    ranked = st.query_params.get(label.lower())
    with st.container(width=width):
        default = ranked if ranked in options else None
        return widgets.choose(label, options, in_address, default=default, resets=resets)


def _footer(rows: Rows, name: str, parameters: dict[str, object]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.download(rows, name)
        link = Link("The Cypher that answers this →", named_query_view.address(name, parameters))
        st.html(inline(link))


def _how_many(datasets: list[str]) -> None:
    with _sentence("summary"):
        _words("How many methods and metrics were used on")
        dataset = _blank("Dataset", datasets, "used_on")
        _words("?")
    rows = scores.answer("dataset_summary", dataset=dataset)
    (row,) = rows
    lines = [
        (Figure(counted(row[f"{kind}_count"], kind)), ", ".join(row[f"{kind}s"]))
        for kind in ("method", "metric", "paper")
    ]
    st.html(listing(("How many", "Which"), lines))
    _footer(rows, "dataset_summary", {"dataset": dataset})


def _top(datasets: list[str], boards: Rows) -> None:
    with _sentence("top"):
        _words("What are the top")
        with st.container(width=90):
            k = int(widgets.choose("How many", _HOW_MANY, "top", default="3"))
        _words("methods on")
        dataset = _blank("Dataset", datasets, "top_on", resets=["top_in"])
        _words("if the metric is")
        metrics = [it["metric"] for it in boards if it["dataset"] == dataset]
        metric = _blank("Metric", metrics, "top_in", width=180)
        _words("?")
    board = widgets.graph().leaderboard(dataset, metric, k, None)
    lines = (
        (it["rank"], it["method"], _score(it), it["setting"], scores.to_cell(scores.place(it), it))
        for it in board.ranking
    )
    st.html(listing(("Rank", "Method", "Score", "Setting", "Source"), lines))
    apart = [f"{counted(len(board.apart), 'other setting')} ranked apart."] if board.apart else []
    widgets.note(" ".join(board.ranking.notes + apart))
    _footer(board.ranking, "top_methods", board.parameters | {"dataset": dataset, "metric": metric})


def _conflicting(datasets: list[str]) -> None:
    with _sentence("conflicts"):
        _words("Are there conflicting numbers on")
        dataset = _blank("Dataset", datasets, "conflicts_on")
        _words("? What are they?")
    every = scores.answer("conflicting_scores", all=False)
    pairs = Rows(every.columns, [it for it in every if it["dataset"] == dataset])
    widgets.note(f"Yes: {counted(len(pairs), 'pair')}." if pairs else "None was found.", "caption")
    lines = (
        (
            *(it["method"], it["metric"], _score(it["a"]), scores.place(it["a"])),
            *(_score(it["b"]), scores.place(it["b"])),
            Link("Both pages", conflicts.address(it["a"], it["b"], dataset=dataset)),
        )
        for it in pairs
    )
    scores.show_listing(
        ("Method", "Metric", "Score", "In", "Against", "In", ""),
        lines,
        "conflicts_part",
        _ROWS_AT_ONCE,
    )
    _footer(pairs, "conflicting_scores", {})


def _used_together(datasets: list[str]) -> None:
    with _sentence("together"):
        _words("Which datasets are used together with")
        dataset = _blank("Dataset", datasets, "together_with")
        _words("?")
    rows = scores.answer("datasets_used_together", dataset=dataset)
    widgets.note("" if rows else "None.", "caption")
    lines = ((it["dataset"], it["paper_count"], ", ".join(it["papers"])) for it in rows)
    scores.show_listing(("Dataset", "Papers", "Which"), lines, "together_part", _ROWS_AT_ONCE)
    _footer(rows, "datasets_used_together", {"dataset": dataset})


def _of_method() -> None:
    methods = widgets.graph().list_concepts("method")
    with _sentence("method"):
        _words("What did")
        method = _blank("Method", list(dict.fromkeys(it["name"] for it in methods)), "scores_of")
        _words("score, and according to whom?")
    rows = scores.answer("method_scores", method=method)
    lines = (
        (it["dataset"], it["metric"], _score(it), it["setting"], scores.place(it)) for it in rows
    )
    scores.show_listing(
        ("Dataset", "Metric", "Score", "Setting", "Source"), lines, "scores_part", _ROWS_AT_ONCE
    )
    _footer(rows, "method_scores", {"method": method})


def _score(score: Row) -> Figure:
    return Figure(scores.to_cell(score["printed"], score))


def _theirs(row: Row, prefix: str) -> Row:
    return {it: row[f"{prefix}_{it}"] for it in ("printed", "source", "page", "table_id", "cell")}


def show_audit() -> None:
    papers = widgets.document_names([it for it in widgets.graph().list_documents() if it["scores"]])
    with st.container(width=420):
        parts = ("audit_best", "audit_baselines")
        paper = widgets.choose("Paper", list(papers), "paper", papers.__getitem__, resets=parts)
    with st.container(border=True):
        _best_scores(paper)
    with st.container(border=True):
        _baselines(paper)


def _best_scores(paper: str) -> None:
    _words("Do its best scores survive the best that other papers report?")
    rows = scores.answer("audit_best_scores", source=paper)
    lines = []
    for it in sorted(rows, key=lambda it: it["rival"] is None):
        rival = _theirs(it, "rival")
        lines.append(
            (
                *(scores.stacked(it["dataset"], it["setting"]), it["metric"], it["method"]),
                *(_score(it), _VERDICTS.get(it["verdict"], Badge(it["verdict"]))),
                it["rival"] and scores.stacked(it["rival"], scores.place(rival)),
                it["rival"] and _score(rival),
            )
        )
    headings = ("Dataset", "Metric", "Method", "Score", "Verdict", "Strongest rival", "Score")
    widgets.note("" if rows else "None of its scores states both a dataset and a metric.")
    scores.show_listing(headings, lines, "audit_best", _ROWS_AT_ONCE)
    _footer(rows, "audit_best_scores", {"source": paper})


def _baselines(paper: str) -> None:
    _words("Do its baselines have the scores that other papers give them?")
    rows = scores.answer("audit_baselines", source=paper)
    widgets.note(" ".join([*rows.notes, "These differ:" if rows else "None differs."]))
    here = {True: Badge("worse here", "bad"), False: Badge("better here"), None: None}
    lines = []
    for it in rows:
        other = _theirs(it, "other")
        lines.append(
            (
                *(it["method"], scores.stacked(it["dataset"], it["setting"]), it["metric"]),
                *(_score(it), _score(other), scores.place(other), here[it["understated"]]),
                Link("Both pages", conflicts.address(it, other)),
            )
        )
    headings = ("Baseline", "Dataset", "Metric", "Here", "Elsewhere", "In", "", "")
    scores.show_listing(headings, lines, "audit_baselines", _ROWS_AT_ONCE)
    _footer(rows, "audit_baselines", {"source": paper})
