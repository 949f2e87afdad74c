"""The page Concepts: the graph of methods, datasets and metrics, and how papers spell them."""

from itertools import islice

import streamlit as st

from crossfoot.api.graph import Neighbourhood
from crossfoot.core.corrections import CONCEPT_ROLES
from crossfoot.core.results import Role
from crossfoot.core.rows import Row, Rows
from crossfoot.dashboard.components import addresses, scores, widgets
from crossfoot.dashboard.components.graph_view import Colour, Edge, Node, graph_view
from crossfoot.dashboard.components.markup import Badge, Link, inline
from crossfoot.dashboard.pages.concepts import corrections
from crossfoot.output.terminal import counted

_VIEWS = {
    "graph": "Graph",
    "names": "All names",
    "twins": "Possible twins",
    "corrections": "Corrections",
}
_COLOURS: dict[Role, Colour] = {"method": "blue", "dataset": "green", "metric": "amber"}
_MOST_OF_A_ROLE = 14
_DATASETS_IN_OVERVIEW = 9
_NAMES_AT_ONCE = 25
_SPELLINGS_AT_ONCE = 12
_ORIGINS = {"header": "a header", "caption": "the caption", "text": "the text"}


def page() -> None:
    widgets.heading(
        "Concepts", "Methods, datasets and metrics, and the names that papers give them."
    )
    known = _known(scores.version())
    if not (known or widgets.graph().list_corrections()):
        scores.show_none_yet()
        return
    resets = ("concept", "action", "part")
    view = widgets.switch("View", list(_VIEWS), "view", _VIEWS.__getitem__, resets)
    corrections.show_outcome()
    if view == "names":
        _show_names(known)
    elif view == "twins":
        corrections.show_twins(known)
    elif view == "corrections":
        corrections.show_list()
    else:
        _show_explorer(known)


@st.cache_data(max_entries=2, show_spinner=False)
def _known(version: str) -> dict[str, Row]:
    """Every concept by its id, with its role and a label that tells it from its namesakes."""
    known = {}
    for role in CONCEPT_ROLES:
        for it in widgets.graph().list_concepts(role):
            of_paper = it["local_to"] and role == "method"
            label = f"{it['name']} (in {it['local_to']})" if of_paper else it["name"]
            known[it["id"]] = it | {"role": role, "label": label}
    return known


def _show_explorer(known: dict[str, Row]) -> None:
    def describe(it: str) -> str:
        return f"{known[it]['label']} · {known[it]['role']}" if it else "The most widely used"

    ids = ["", *sorted(known, key=lambda it: -known[it]["papers"])]
    left, right = st.columns([3, 2], gap="medium")
    with left:
        chosen = widgets.choose(
            "Find a concept", ids, "concept", describe, resets=("action", "part"), noun="concept"
        )
        if st.query_params.get("concept", chosen) != chosen:
            widgets.warn_of(
                "concept", "The concept in this address has been merged away or removed."
            )
        datasets = (it for it in known if known[it]["role"] == "dataset")
        centre = [chosen] if chosen else list(islice(datasets, _DATASETS_IN_OVERVIEW))
        around = widgets.graph().neighbourhood(centre or ids[1:_MOST_OF_A_ROLE])
        _show_graph(around, known, chosen)
    with right:
        if chosen:
            _show_concept(known[chosen], known)
        else:
            _show_overview(known)
    if chosen:
        with left:
            _show_spellings(known[chosen])


def _show_graph(around: Neighbourhood, known: dict[str, Row], chosen: str) -> None:
    nodes, legend = [], []
    for role, colour in _COLOURS.items():
        of_role = [it for it in around.concepts if it.role == role]
        shown = around.foremost(role, _MOST_OF_A_ROLE)
        nodes += [
            Node(
                it.id,
                it.name,
                colour,
                chosen=it.id == chosen,
                tip=f"{known.get(it.id, {}).get('label', it.name)}: {counted(it.papers, 'paper')}",
                address=scores.concept_address(it.id),
            )
            for it in shown
        ]
        cut = f"{len(shown)} of " if len(shown) < len(of_role) else ""
        legend.append(f'<i class="dot {colour}"></i>{cut}{counted(len(of_role), role)}')
    graph_view(nodes, [Edge(*it, arrow=False) for it in around.links], "concepts", layout="columns")
    st.html(f'<p class="note dots">{"".join(legend)}</p>')


def _show_overview(known: dict[str, Row]) -> None:
    roles = [it["role"] for it in known.values()]
    widgets.tiles((f"{role.title()}s", roles.count(role)) for role in CONCEPT_ROLES)
    widgets.note(
        "A line joins two concepts that meet in a score. Click one to see how each paper spells "
        "it, and to merge it, split it, or set its role or direction.\n\nYour corrections are "
        "kept apart from the papers. They also apply to papers that you add later, and each can "
        "be undone."
    )
    st.html(inline(Link("Look for one thing under two names →", addresses.here(view="twins"))))


def _show_concept(concept: Row, known: dict[str, Row]) -> None:
    facts = [counted(concept["scores"], "score") + " in " + counted(concept["papers"], "paper")]
    if concept["role"] == "metric":
        facts.append(corrections.DIRECTION_WORDS[concept["higher_is_better"]])
    if concept["local_to"]:
        facts.append(f"means nothing outside {concept['local_to']}")
    st.html(
        f'<h2 class="subheading pair">{inline(concept["name"])} {inline(Badge(concept["role"]))}'
        f"<small>{inline(' · '.join(facts))}</small></h2>"
    )
    if concept["role"] == "dataset":
        ranking = addresses.of_page("leaderboards", dataset=concept["name"])
        st.html(inline(Link("The best methods on it →", ranking)))
    with st.container(border=True):
        corrections.show_forms(concept, known)


def _show_spellings(concept: Row) -> None:
    widgets.subheading("As the papers print it")
    rows = widgets.graph().spellings(concept["id"])
    lines = (
        (it["printed"], scores.to_cell(scores.place(it), it), _ORIGINS[it["origin"]], it["scores"])
        for it in rows
    )
    scores.show_listing(
        ("Printed", "First in", "Read from", "Scores"), lines, "part", _SPELLINGS_AT_ONCE
    )
    widgets.download(rows, "spellings")


def _show_names(known: dict[str, Row]) -> None:
    roles, search, _ = st.columns([1, 2, 1])
    with roles:
        role = widgets.choose("Role", CONCEPT_ROLES, "role", str.title, resets=("part",))
    with search:
        part = widgets.typed("Containing", "containing", "Part of a name", ("part",)).casefold()
    found = [
        it
        for it in known.values()
        if it["role"] == role and any(part in s.casefold() for s in (it["label"], *it["spellings"]))
    ]
    lines = (
        (
            Link(it["label"], scores.concept_address(it["id"])),
            *(it["papers"], it["scores"]),
            " · ".join(spelling for spelling in it["spellings"] if spelling != it["name"]),
            corrections.DIRECTION_WORDS[it["higher_is_better"]] if role == "metric" else "",
        )
        for it in found
    )
    headings = (
        role.title(),
        "Papers",
        "Scores",
        "Also printed as",
        "Direction" * (role == "metric"),
    )
    widgets.note("" if found else f"No {role} has such a name.")
    scores.show_listing(headings, lines, "part", _NAMES_AT_ONCE)
    columns = ["name", "role", "papers", "scores", "spellings", "local_to", "higher_is_better"]
    widgets.download(Rows(columns, found), "concepts")
