"""Storing a decision from a form, also where another tab has decided first.

Such a form isn't drawn again, so only its button's callback still hears of what was typed.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from crossfoot.core.decisions import decider
from crossfoot.core.errors import AlreadyDecidedError, CrossfootError
from crossfoot.dashboard.components import widgets

_NAME = "decider"
_UNSAVED = "unsaved decisions"


@dataclass(frozen=True, slots=True)
class _Unsaved:
    message: str
    overrule: Callable[[], object] | None


@st.cache_resource(show_spinner=False)
def _last_name() -> dict[str, str]:
    """For a new tab, or a page that is loaded again."""
    return {_NAME: decider() or ""}


def _name() -> str:
    return str(st.session_state.setdefault(_NAME, _last_name()[_NAME]))


def name_field() -> None:
    def keep() -> None:
        st.session_state[_NAME] = _last_name()[_NAME] = st.session_state[key]

    key = f"field of {_NAME}"
    st.session_state[key] = _name()
    st.text_input("Your name", key=key, on_change=keep, width=160)


def submit(decide: Callable[..., object], note_key: str, done: str) -> None:
    """A callback. `decide` takes `note` and `by`, and `overrule` if it can come too late."""
    note = st.session_state.get(note_key, "").strip()
    mine = partial(decide, note=note, by=_name())
    yours = f"Your note: {note}" if note else ""
    try:
        mine()
    except AlreadyDecidedError as error:
        told = f"{error} That stands, and yours is kept beside it under Decisions. {yours}"
        _unsaved().append(_Unsaved(told, partial(mine, overrule=True)))
    except CrossfootError as error:
        _unsaved().append(_Unsaved(f"Your decision wasn't stored. {error} {yours}", None))
    else:
        st.session_state[widgets.DONE_KEY] = done


def show_unsaved() -> None:
    """Each stays until the user has answered it."""
    for it in list(_unsaved()):
        widgets.note(it.message.strip(), "warning")
        with st.container(horizontal=True):
            if it.overrule and st.button("Use mine instead", key=f"overrule {id(it)}"):
                it.overrule()
                _unsaved().remove(it)
                widgets.done("Your decision now stands.")
            if st.button("Leave it", key=f"leave {id(it)}"):
                _unsaved().remove(it)
                st.rerun()


def _unsaved() -> list[_Unsaved]:
    unsaved: list[_Unsaved] = st.session_state.setdefault(_UNSAVED, [])
    return unsaved
