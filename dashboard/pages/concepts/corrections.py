"""Merging, splitting, roles and directions on the page Concepts, and taking them back."""

import difflib
from dataclasses import dataclass
from typing import get_args

import streamlit as st

from crossfoot.core.corrections import CONCEPT_ROLES, Correction
from crossfoot.core.errors import UsageError
from crossfoot.core.results import Role
from crossfoot.core.rows import Row, Rows
from crossfoot.dashboard.components import addresses, scores, widgets
from crossfoot.dashboard.components.markup import Badge, Link, inline
from crossfoot.output.terminal import counted

DIRECTION_WORDS = {True: "higher is better", False: "lower is better", None: "direction unknown"}
_OUTCOME = "outcome of the last correction"
_WORKING = "Bringing the scores up to date"
_AT_ONCE = 20
_ROLE_WORDS = {
    "method": "a method",
    "dataset": "a dataset",
    "metric": "a metric",
    "other": "something else, such as a size or a time",
}


def in_words(it: Correction) -> str:
    where = f" in {it.source}" if it.source else ""
    return {
        "merge": f"The {it.role} “{it.name}”{where} is “{it.value}”.",
        "split": f"“{it.name}”{where} is a {it.role} of its own.",
        "role": f"A header that reads “{it.name}” is {_ROLE_WORDS[it.role]}.",
        "direction": f"A {it.value} “{it.name}” is better.",
    }[it.kind]


@dataclass(frozen=True, slots=True)
class _Outcome:
    words: str
    address: str  # it is shown while the user stays at this view
    saved: Correction | None


def show_outcome() -> None:
    outcome = st.session_state.get(_OUTCOME)
    # The container is always there, or the elements after it would be drawn twice during a run.
    with st.container(horizontal=True, vertical_alignment="center", key="outcome"):
        if not outcome or outcome.address != addresses.here():
            st.session_state.pop(_OUTCOME, None)
            return
        widgets.note(outcome.words, "success")
        if outcome.saved and st.button("Undo", icon=":material/undo:", key="undo the last"):
            _undo(outcome.saved)


def _apply(correction: Correction, then: str | None) -> None:
    before = scores.version()
    try:
        with st.spinner(_WORKING):
            number = widgets.graph().correct(correction)
    except UsageError as refusal:
        widgets.note(str(refusal), "warning")
        return
    saved = _stored().get(number, correction)
    in_vain = " No score has changed." if scores.version() == before else ""
    _conclude(f"Saved. {in_words(saved)}{in_vain}", saved, then)


def _undo(correction: Correction) -> None:
    """Finds the correction by what it says, since its number may meanwhile be another's."""
    with st.spinner(_WORKING):
        for number in (at for at, it in _stored().items() if it == correction):
            widgets.graph().undo_correction(number)
    _conclude(f"Undone: {in_words(correction)}", None, st.query_params.get("concept"))


def _conclude(words: str, saved: Correction | None, concept: str | None) -> None:
    """Goes on to the concept, if it is still there."""
    is_there = concept and widgets.graph().spellings(concept)
    address = addresses.here(concept=concept if is_there else None, part=None)
    st.session_state[_OUTCOME] = _Outcome(words, address, saved)
    addresses.go(address)


def _stored() -> dict[int, Correction]:
    return {row.pop("number"): Correction(**row) for row in widgets.graph().list_corrections()}


def show_forms(concept: Row, known: dict[str, Row]) -> None:
    actions = ["merge", "split", "role", *(["direction"] if concept["role"] == "metric" else [])]
    action = widgets.switch("Correction", actions, "action", str.title)
    if action == "merge":
        _merge_form(concept, known)
    elif action == "split":
        _split_form(concept)
    elif action == "role":
        _role_form(concept)
    else:
        _direction_form(concept)


def _merging(concept: Row, into: Row) -> Correction:
    source = concept["local_to"] or ""
    return Correction("merge", concept["role"], concept["id"], into["id"], source)


def _merge_form(concept: Row, known: dict[str, Row]) -> None:
    def likeness(other: Row) -> float:
        return difflib.SequenceMatcher(None, concept["name"].lower(), other["name"].lower()).ratio()

    shared = (it for it in known.values() if it["role"] == concept["role"] and not it["local_to"])
    others = sorted((it for it in shared if it is not concept), key=likeness, reverse=True)
    widgets.note("It is the same as another, which keeps its name and gets these scores.")
    into = st.selectbox(
        "Merge into",
        [it["id"] for it in others],
        index=None,
        format_func=lambda it: f"{known[it]['name']} ({counted(known[it]['papers'], 'paper')})",
        placeholder="Choose or type a name; the most alike are first",
        key=f"merge {concept['id']} into",
    )
    if st.button("Merge", type="primary", disabled=into is None, key="merge") and into:
        _apply(_merging(concept, known[into]), then=into)


def _split_form(concept: Row) -> None:
    uses = widgets.graph().spellings(concept["id"])
    options: dict[str, tuple[str, str]] = {}  # each with its name and source
    if concept["papers"] > 1:
        options |= {
            f"What {it['source']} means by it": (concept["id"], it["document_id"]) for it in uses
        }
    if len(concept["spellings"]) > 1:
        options |= {f"The spelling “{it}”": (it, "") for it in concept["spellings"]}
    if not options:
        widgets.note("One paper prints it, in one way, so there is nothing to split off.")
        return
    widgets.note(
        f"Two things go by this name. What you split off is a {concept['role']} of its own."
    )
    part = st.selectbox("Split off", options, index=None, key=f"split {concept['id']}")
    if st.button("Split", type="primary", disabled=part is None, key="split") and part:
        name, source = options[part]
        _apply(Correction("split", concept["role"], name, source=source), then=concept["id"])


def _role_form(concept: Row) -> None:
    uses = widgets.graph().spellings(concept["id"])
    headers = list(dict.fromkeys(it["printed"] for it in uses if it["origin"] == "header"))
    if not headers:
        widgets.note("It was read from captions or the text, and only a header has a role.")
        return
    widgets.note(f"It was taken for a {concept['role']}, but isn't one.")
    header = st.selectbox("A header that reads", headers, key=f"header of {concept['id']}")
    _role_choice(header, [it for it in get_args(Role) if it != concept["role"]], concept["id"])


def _role_choice(header: str, roles: list[Role], then: str | None) -> None:
    role = st.selectbox("Its role is", roles, index=None, format_func=_ROLE_WORDS.__getitem__)
    if st.button("Set the role", type="primary", disabled=not (role and header.strip())) and role:
        _apply(Correction("role", role, header), then)


def _direction_form(concept: Row) -> None:
    widgets.note("Rankings and audits follow the direction. Without one, nothing is ranked.")
    with st.container(horizontal=True):
        pressed = [
            value
            for value, higher in (("higher", True), ("lower", False))
            if st.button(
                f"{value.title()} is better", disabled=concept["higher_is_better"] is higher
            )
        ]
    for value in pressed:
        _apply(Correction("direction", "metric", concept["id"], value), then=concept["id"])


def show_twins(known: dict[str, Row]) -> None:
    widgets.note(
        "Papers copy their baselines' scores from each other. These names have the same scores in "
        "different papers and never share a table, so each pair may be one thing."
    )
    twins = []
    for row in (it for it in _same_scores(scores.version()) if {it["a"], it["b"]} <= known.keys()):
        # The name that more papers use is kept.
        into, concept = sorted(
            (known[row["a"]], known[row["b"]]),
            key=lambda it: (bool(it["local_to"]), -it["papers"], -it["scores"]),
        )
        if not into["local_to"]:
            twins.append((concept, into, row["same"]))
    if not twins:
        widgets.empty("No possible twins", "You can still merge any two names from the graph.")
        return
    for at in widgets.window(len(twins), "part", _AT_ONCE):
        _show_twin(*twins[at])
    records = [
        {"role": one["role"], "name": one["name"], "into": other["name"], "same_scores": same}
        for one, other, same in twins
    ]
    widgets.download(Rows(list(records[0]), records), "twins")


@st.cache_data(max_entries=2, show_spinner="Comparing the scores")
def _same_scores(version: str) -> list[Row]:
    return [it for role in CONCEPT_ROLES for it in widgets.graph().same_scores(role)]


def _show_twin(concept: Row, into: Row, same: int) -> None:
    one, other = (Link(it["label"], scores.concept_address(it["id"])) for it in (concept, into))
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        st.html(
            f'<p class="twin">{inline(Badge(concept["role"]))} {inline(one)} → {inline(other)}'
            f"<small>{counted(same, 'result')} with the same score</small></p>"
        )
        pressed = st.button("Merge", key=f"merge {concept['id']} into {into['id']}")
    if pressed:
        _apply(_merging(concept, into), then=None)


def show_list() -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        stored = list(reversed(_stored().items()))
        if not stored:
            widgets.empty("No corrections yet", "Choose a concept in the graph to correct it.")
        for number, correction in (
            stored[at] for at in widgets.window(len(stored), "part", _AT_ONCE)
        ):
            with st.container(horizontal=True, vertical_alignment="center", border=True):
                st.html(f"{inline(Badge(correction.kind))} {inline(in_words(correction))}")
                pressed = st.button(
                    "Undo", icon=":material/undo:", key=f"undo {number} {correction}"
                )
            if pressed:
                _undo(correction)
        if stored:
            widgets.download(widgets.graph().list_corrections(), "corrections")
    with right, st.container(border=True):
        widgets.subheading("Give any header a role")
        widgets.note("For a header that gave no scores, and so is no concept yet.")
        _role_choice(st.text_input("A header that reads"), list(get_args(Role)), None)
