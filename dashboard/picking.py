"""Links in our own HTML and SVG that choose something without loading the page anew."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib import resources

import streamlit as st

# Until the script listens, a click would be lost.
_STYLE = '[class*="st-key-picks-"]:not([data-listening]) a { pointer-events: none; }'


def pick_address(choice: str) -> str:
    """The `href` of a link that picks `choice`. It holds none of the choice's text."""
    return "#pick-" + hashlib.sha256(ascii(choice).encode()).hexdigest()[:16]


@contextmanager
def picks(key: str, choices: Iterable[str], on_pick: Callable[[str], None]) -> Iterator[None]:
    """A frame for such links. `on_pick` runs before the page does, so it may change the address."""
    frame = "picks-" + re.sub(r"[\W_]+", "-", key)
    by_address = {pick_address(choice): choice for choice in choices}

    def picked() -> None:
        if (address := st.session_state[f"listener-{frame}"].get("pick")) in by_address:
            on_pick(by_address[address])

    script = resources.files("crossfoot.dashboard").joinpath("picking.js").read_text("utf-8")
    st.html(f"<style>{_STYLE}</style>")
    with st.container(key=frame, gap=None):
        listener = st.components.v2.component("picking", js=script)
        listener(key=f"listener-{frame}", data=frame, on_pick_change=picked, height=0)
        yield
